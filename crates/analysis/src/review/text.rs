//! A review as plain text.

use aleator_base::printable;
use aleator_record::{RollStyle, annotated_turns};

use super::{HEADINGS, Review};

/// The characters in the bar that graphs White's expected score.
const BAR: usize = 20;

impl Review {
    /// A row for each turn, the players' totals and the verdict.
    pub fn to_text(&self) -> String {
        let game = &self.record.game;
        let ending = game.outcome().map_or("unfinished".to_owned(), |outcome| outcome.to_string());
        let mut text =
            format!("{} ({}, {ending})\n\n", printable(&self.title()), game.variant().title());
        text += &self.row(HEADINGS.map(str::to_owned), "");
        let (_, annotated) = annotated_turns(self.record.turns(), &self.record.annotations);
        for (reviewed, annotated) in self.turns.iter().zip(annotated) {
            let bar = "#".repeat((reviewed.white_expect * BAR as f64).round() as usize);
            let authors = Some(annotated.signs()).filter(|signs| !signs.is_empty());
            let remarks = [
                Some(reviewed.remarks()).filter(|ours| !ours.is_empty()),
                authors.map(|signs| format!("author's {signs}")),
            ];
            let remarks = Vec::from_iter(remarks.into_iter().flatten()).join(", ");
            text += &self.row(reviewed.cells(self.roll_style), &format!("{bar:.<BAR$}  {remarks}"));
        }
        text += &format!("\n{:20}{:>8}{:>8}\n", "", "White", "Black");
        for (heading, [white, black]) in self.comparison() {
            text += &format!("{heading:20}{white:>8}{black:>8}\n");
        }
        text + &format!(
            "\nA game is 100 points. {}\n{}\n",
            self.account(),
            printable(&self.verdict())
        )
    }

    fn row(
        &self,
        [label, rolls, played, best, loss, luck, expect]: [String; 7],
        rest: &str,
    ) -> String {
        let width = if self.roll_style == RollStyle::Digits { 9 } else { 13 };
        let best_width = self.record.game.variant().turn_width();
        let played_width = best_width + 2;
        let row = format!(
            "{label:7}{rolls:width$}{played:played_width$}{best:best_width$}{loss:>5}{luck:>7}{expect:>8}  {rest}"
        );
        row.trim_end().to_owned() + "\n"
    }
}
