//! A review put together again from its figures, with no search.

use aleator_base::{Result, refuse};
use aleator_record::{Record, RollStyle, Turn};
use aleator_rules::Color;
use serde::Deserialize;

use super::{Review, ReviewedTurn, earlier};

/// What must be kept of a review besides its game.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KeptReview {
    /// White's expected score before the first roll.
    start: f64,
    /// One for each turn that was not skipped.
    turns: Vec<KeptTurn>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct KeptTurn {
    best_moves: Vec<String>,
    loss: f64,
    skip_loss: f64,
    luck: f64,
    unforced: bool,
    white: f64,
}

impl KeptReview {
    pub fn restore(&self, record: &Record) -> Result<Review> {
        let turns = record.turns();
        let taken = turns.iter().filter(|turn| !turn.is_skip()).count();
        if taken != self.turns.len() {
            refuse!(Syntax, "the review has {} turns, and its game {taken}", self.turns.len());
        }
        let (mut kept, mut end) = (self.turns.iter(), checked(self.start, 0.0, 1.0)?);
        let judge = |turn: Turn| {
            let skipped = KeptTurn::skipped(end);
            let figures = if turn.is_skip() { None } else { kept.next() }.unwrap_or(&skipped);
            end = figures.white;
            let place = turn.label();
            figures.judge(turn).map_err(|error| error.at(format_args!("the review of {place}")))
        };
        Ok(Review {
            turns: turns.into_iter().map(judge).collect::<Result<_>>()?,
            record: earlier::cleared(record),
            start: self.start,
            end,
            roll_style: RollStyle::default(),
            bottom: Color::White,
            roughness: aleator_engine::Engine::new().roughness(record.game.variant()),
        })
    }
}

impl KeptTurn {
    fn skipped(white: f64) -> KeptTurn {
        let best_moves = Vec::new();
        KeptTurn { best_moves, loss: 0.0, skip_loss: 0.0, luck: 0.0, unforced: false, white }
    }

    fn judge(&self, turn: Turn) -> Result<ReviewedTurn> {
        // The best move is for the last roll, which may follow failed ones.
        let read = |roll| turn.before.read_turn(roll, &self.best_moves.join(" "));
        let best_moves = turn.roll.map_or_else(|| Ok(turn.moves.clone()), read)?;
        Ok(ReviewedTurn {
            best: best_moves.first().copied(),
            best_moves,
            // A poor move and an overlooked skip add up, as does the luck of several rolls.
            loss: checked(self.loss, 0.0, 2.0)?,
            skip_loss: checked(self.skip_loss, 0.0, 1.0)?,
            luck: checked(self.luck, -3.0, 3.0)?,
            unforced: self.unforced,
            white_expect: checked(self.white, 0.0, 1.0)?,
            rollout: None,
            turn,
        })
    }
}

fn checked(figure: f64, least: f64, most: f64) -> Result<f64> {
    if !(least..=most).contains(&figure) {
        refuse!(Syntax, "{figure} is not between {least} and {most}");
    }
    Ok(figure)
}
