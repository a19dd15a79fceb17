//! Game review: the luck of every roll and the cost of every move, in expected score.
//!
//! `judge` computes, `account` adds up, and the other files each show the result in one format.

mod account;
mod html;
mod json;
mod judge;
mod marks;
mod pgn;
mod text;

pub(crate) use html::{HTML_END, html_start};
pub(crate) use judge::{default_limits, review};
pub(crate) use marks::{LuckMark, MoveMark};

use crate::board::{Color, Move};
use crate::record::{Record, Turn};

/// A record with a judgement of each turn.
pub(crate) struct Review<'a> {
    pub record: &'a Record,
    /// One for each of [`Record::turns`].
    pub turns: Vec<ReviewedTurn>,
    /// White's expected score before the first roll.
    pub start: f64,
    /// White's expected score on the board at the end, whoever may have resigned.
    pub end: f64,
}

/// One turn, and what it was worth to the side that took it.
#[derive(Clone, Debug)]
pub(crate) struct ReviewedTurn {
    pub turn: Turn,
    /// The best move for the last roll, which is the one played if that lost nothing.
    pub best: Option<Move>,
    /// How much worse the move played was than the best, with the worth of any skip that the
    /// player let go. Never negative.
    pub loss: f64,
    /// How much better each roll was than the average one, summed over the turn's rolls.
    pub luck: f64,
    /// Whether the player had a choice of moves.
    pub unforced: bool,
    /// White's expected score after the turn.
    pub white_expect: f64,
}

impl ReviewedTurn {
    pub fn best_san(&self) -> String {
        self.turn.before.write_san(self.turn.rolls.last().copied(), self.best)
    }

    pub fn move_mark(&self) -> Option<MoveMark> {
        MoveMark::of(self.loss)
    }

    pub fn luck_mark(&self) -> Option<LuckMark> {
        LuckMark::of(self.luck)
    }

    /// What would have been better than the turn as played.
    fn better(&self) -> String {
        let skip = if self.turn.skip_overlooked { " with its skip" } else { "" };
        self.best_san() + skip
    }

    /// The move as played, with its mark.
    fn marked_san(&self) -> String {
        self.turn.san() + self.move_mark().map_or("", MoveMark::suffix)
    }

    /// The rolls, or that the turn was skipped.
    fn rolls(&self) -> String {
        match self.turn.is_skip() {
            true => "skip".to_owned(),
            false => self.turn.written_rolls(|roll| roll.to_string()).join(" "),
        }
    }

    /// A row of the table of turns: move number, rolls, played, best, cost, luck, White's score.
    fn cells(&self) -> [String; 7] {
        let when = |shown: bool, text: String| if shown { text } else { String::new() };
        [
            self.turn.label(),
            self.rolls(),
            self.marked_san(),
            when(self.best != self.turn.mv, self.best_san()),
            when(self.loss > 0.0, points(self.loss)),
            when(!self.turn.rolls.is_empty(), signed_points(self.luck)),
            points(self.white_expect) + "%",
        ]
    }

    /// What the marks say, such as `great roll, blunder`.
    fn remarks(&self) -> String {
        let skip = self.turn.skip_overlooked.then_some("skip overlooked");
        let remarks =
            [self.luck_mark().map(LuckMark::name), self.move_mark().map(MoveMark::name), skip];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Review<'_> {
    /// The player's name, or else the colour.
    fn player(&self, color: Color) -> String {
        let side = color.to_string();
        self.record.tags.known(&side).map_or(side, str::to_owned)
    }

    fn title(&self) -> String {
        format!("{} - {}", self.player(Color::White), self.player(Color::Black))
    }

    /// The variant and how the game ended.
    fn subtitle(&self) -> String {
        let game = &self.record.game;
        let ending = game.outcome().map_or("unfinished".to_owned(), |outcome| outcome.to_string());
        format!("{}, {ending}", game.variant().title())
    }
}

/// An expected score, or a difference of two, in hundredths of a game.
fn points(score: f64) -> String {
    format!("{:.1}", 100.0 * score)
}

fn signed_points(score: f64) -> String {
    // Adding zero turns a negative zero positive.
    format!("{:+.1}", (1000.0 * score).round() / 10.0 + 0.0)
}
