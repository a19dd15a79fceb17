//! A review as plain text.

use super::{Review, ReviewedTurn};

/// The characters in the bar that graphs White's expected score.
const BAR: usize = 20;

impl Review<'_> {
    pub fn to_text(&self) -> String {
        let mut text = format!("{} ({})\n\n", self.title(), self.subtitle());
        let heading =
            ["Move", "Roll", "Played", "Best", "Cost", "Luck", "White"].map(str::to_owned);
        text += &row(heading, "");
        for judged in &self.turns {
            text += &turn_row(judged);
        }
        text += &format!("\n{:20}{:>8}{:>8}\n", "", "White", "Black");
        for (heading, [white, black]) in self.comparison() {
            text += &format!("{heading:20}{white:>8}{black:>8}\n");
        }
        text + &format!("\nA game is 100 points. {}\n{}\n", self.account(), self.verdict())
    }
}

fn turn_row(judged: &ReviewedTurn) -> String {
    let filled = (judged.white_expect * BAR as f64).round() as usize;
    row(judged.cells(), &format!("{:.<BAR$}  {}", "#".repeat(filled), judged.remarks()))
}

fn row([label, rolls, played, best, loss, luck, expect]: [String; 7], rest: &str) -> String {
    let row = format!("{label:7}{rolls:9}{played:11}{best:9}{loss:>5}{luck:>7}{expect:>8}  {rest}");
    row.trim_end().to_owned() + "\n"
}
