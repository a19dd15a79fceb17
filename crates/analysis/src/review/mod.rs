//! Game review: the luck of every roll and the cost of every move, in expected score.
//!
//! `reviewer` computes, `check` rolls out, `account` adds up, `earlier` clears away what a review
//! wrote before, and the other files each show the result in one format.

mod account;
mod annotate;
mod check;
mod earlier;
mod html;
mod json;
mod kept;
mod marks;
mod reviewer;
mod text;

pub use account::Totals;
use aleator_record::{Record, RollStyle, Turn};
use aleator_rules::{Color, Move};
pub use check::RolloutCheck;
pub use html::html_page;
pub use json::ReviewSummary;
pub use kept::{KeptReason, KeptReview};
pub use marks::{LuckMark, MoveMark};

use crate::Explanation;

/// A game with a judgement of each turn.
///
/// ```
/// # mod aleator { pub use {aleator_analysis::review::*, aleator_engine::*, aleator_record::*, aleator_rules::*}; }
/// use aleator::{Color, Engine, MoveMark, Record, Review};
///
/// let record: Record = "[FEN \"6k1/5ppp/8/8/7r/8/8/RK6 w\"] 1.(RP)Ra4 (RP)Rxa4".parse()?;
/// let mut limits = Review::default_limits();
/// limits.depth = Some(2);
/// let review = Review::new(&record, &Engine::new(), &limits, |_, _| {})?.expect("not stopped");
/// assert_eq!(review.turns[0].move_mark(), Some(MoveMark::Blunder));
/// assert_eq!(review.turns[0].best_san(), "Ra8#");
/// assert!(review.totals(Color::White).loss > 0.5);
/// assert!(review.to_pgn().contains("(1. Ra8#"));
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game and what its authors said, without what an earlier review added.
    pub record: Record,
    /// One for each of [`Record::turns`].
    pub turns: Vec<ReviewedTurn>,
    /// White's expected score before the first roll.
    pub start: f64,
    /// White's expected score on the board at the end, whoever may have resigned.
    pub end: f64,
    /// How text and HTML write rolls. At first it is as letters.
    pub roll_style: RollStyle,
    /// The side at the bottom of every diagram.
    pub bottom: Color,
    /// The engine's warning, if [its figures are rough](aleator_engine::Engine::roughness). The verdict ends with it.
    pub roughness: Option<String>,
}

/// One turn, and what it was worth to the side that took it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// The turn as played.
    pub turn: Turn,
    /// The best move for the last roll, which is the one played if that lost nothing.
    pub best: Option<Move>,
    /// The whole of the best turn, which begins with that move.
    pub best_moves: Vec<Move>,
    /// How much worse the move played was than the best, with `skip_loss`. Never negative.
    pub loss: f64,
    /// The worth of a skip that the move earned and the player overlooked.
    pub skip_loss: f64,
    /// How much better each roll was than the average one, summed over the turn's rolls.
    pub luck: f64,
    /// Whether the player had a choice of moves.
    pub unforced: bool,
    /// White's expected score after the turn.
    pub white_expect: f64,
    /// The rollout that `loss` rests on, after [`Review::roll_out`].
    pub rollout: Option<RolloutCheck>,
    /// Why the turn was wrong, if it has a mark.
    pub explanation: Option<Explanation>,
}

impl ReviewedTurn {
    /// The best move or moves in SAN, or `--`.
    pub fn best_san(&self) -> String {
        self.turn.before.write_turn(self.turn.roll, &self.best_moves)
    }

    /// The mark for the turn's loss, if it is great enough to have one.
    pub fn move_mark(&self) -> Option<MoveMark> {
        MoveMark::of(self.loss)
    }

    /// The mark for the turn's luck, likewise.
    pub fn luck_mark(&self) -> Option<LuckMark> {
        LuckMark::of(self.luck)
    }

    /// Gives a marked turn its reason: the skip if that cost more, and otherwise `of_move`.
    fn explain(&mut self, of_move: Option<Explanation>) {
        self.explanation = self.move_mark().map(|_| match of_move {
            Some(explanation) if 2.0 * self.skip_loss <= self.loss => explanation,
            _ => Explanation::of_overlooked_skip(self.turn.side()),
        });
    }

    /// The reason for the mark, unless the criticism has said it all.
    fn why(&self) -> Option<&Explanation> {
        self.explanation.as_ref().filter(|_| self.better().is_some())
    }

    /// The best turn, unless it was played.
    fn better(&self) -> Option<&[Move]> {
        (self.best_moves != self.turn.moves && self.best.is_some()).then_some(&self.best_moves)
    }

    /// The move's mark with its cause: `Blunder: Ra8# was 61.2 points better.`
    fn criticism(&self) -> Option<String> {
        let name = capitalised(self.move_mark()?.name());
        let by_move = self.better().map(|_| {
            format!("{} was {} points better", self.best_san(), points(self.loss - self.skip_loss))
        });
        let by_skip = (self.skip_loss > 0.0)
            .then(|| format!("overlooking the skip cost {} points", points(self.skip_loss)));
        Some(format!(
            "{name}: {}.",
            Vec::from_iter(by_move.into_iter().chain(by_skip)).join(", and ")
        ))
    }

    /// The move as played, with its mark.
    fn marked_san(&self) -> String {
        self.turn.san() + self.move_mark().map_or("", MoveMark::suffix)
    }

    /// The rolls, or that the turn was skipped.
    fn rolls(&self, style: RollStyle) -> String {
        match style {
            _ if self.turn.is_skip() => "skip".to_owned(),
            RollStyle::Digits => self.turn.written_rolls(style).join(" "),
            RollStyle::Letters => self.turn.bracketed_rolls(style),
        }
    }

    /// A row of the table of turns, under [`HEADINGS`].
    fn cells(&self, style: RollStyle) -> [String; 7] {
        let when = |shown: bool, text: String| if shown { text } else { String::new() };
        [
            self.turn.label(),
            self.rolls(style),
            self.marked_san(),
            when(self.better().is_some(), self.best_san()),
            when(self.loss > 0.0, points(self.loss)),
            when(!self.turn.rolls.is_empty(), signed_points(self.luck)),
            points(self.white_expect) + "%",
        ]
    }

    /// What the marks say, such as `great roll, blunder`.
    fn remarks(&self) -> String {
        let skip = self.turn.skip_overlooked.then_some("skip overlooked");
        let rolled = self.rollout.map(|check| check.remark());
        let remarks = [
            self.luck_mark().map(LuckMark::name),
            self.move_mark().map(MoveMark::name),
            skip,
            rolled.as_deref(),
        ];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Review {
    /// The places among [`Review::turns`] of the marked turns that cost the most, the worst first.
    pub fn costliest(&self, count: usize) -> Vec<usize> {
        let is_marked = |&index: &usize| self.turns[index].move_mark().is_some();
        let mut worst: Vec<_> = (0..self.turns.len()).filter(is_marked).collect();
        worst.sort_by(|&a, &b| self.turns[b].loss.total_cmp(&self.turns[a].loss));
        worst.truncate(count);
        worst
    }

    /// A turn with its number, rolls and mark: `9.(QP)Qd5??`
    fn heading(&self, reviewed: &ReviewedTurn) -> String {
        let turn = &reviewed.turn;
        format!(
            "{}{}{}",
            turn.label(),
            turn.bracketed_rolls(self.roll_style),
            reviewed.marked_san()
        )
    }

    fn title(&self) -> String {
        format!("{} - {}", self.record.player(Color::White), self.record.player(Color::Black))
    }
}

/// How many of the costliest turns a review begins with.
const HIGHLIGHTS: usize = 3;
const HEADINGS: [&str; 7] = ["Move", "Roll", "Played", "Best", "Cost", "Luck", "White"];

fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

/// An expected score, or a difference of two, in hundredths of a game.
fn points(score: f64) -> String {
    format!("{:.1}", 100.0 * score)
}

fn signed_points(score: f64) -> String {
    // Adding zero turns a negative zero positive.
    format!("{:+.1}", (1000.0 * score).round() / 10.0 + 0.0)
}
