//! A review as plain text.

use aleator_base::printable;
use aleator_record::{RollStyle, annotated_turns};

use super::{HEADINGS, HIGHLIGHTS, Review, ReviewedTurn};

/// The characters in the bar that graphs White's expected score.
const BAR: usize = 20;
const INDENT: &str = "       ";

impl Review {
    /// The verdict, the costliest turns, a row for each turn and the players' totals.
    pub fn to_text(&self) -> String {
        let game = &self.record.game;
        let ending = game.outcome().map_or("unfinished".to_owned(), |outcome| outcome.to_string());
        let mut text =
            format!("{} ({}, {ending})\n\n", printable(&self.title()), game.variant().title());
        text += &format!("{}\n\n", printable(&self.verdict()));
        for index in self.costliest(HIGHLIGHTS) {
            let reviewed = &self.turns[index];
            let player = printable(self.record.player(reviewed.turn.side()));
            text += &format!("{} ({player})\n", self.heading(reviewed));
            text.extend(reviewed.criticism().map(|criticism| format!("{INDENT}{criticism}\n")));
            text += &(reason(reviewed) + "\n");
        }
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
            text += &reason(reviewed);
        }
        text += &format!("\n{:20}{:>8}{:>8}\n", "", "White", "Black");
        for (heading, [white, black]) in self.comparison() {
            text += &format!("{heading:20}{white:>8}{black:>8}\n");
        }
        text + &format!("\nA game is 100 points. {}\n", self.account())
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

/// The lines that say why a turn was wrong, if it was.
fn reason(reviewed: &ReviewedTurn) -> String {
    let Some(why) = reviewed.why() else { return String::new() };
    let threat = why.threat.as_ref().map(|threat| format!("{INDENT}The threat is {threat}.\n"));
    format!("{INDENT}{}\n{}", printable(&why.why), threat.unwrap_or_default())
}
