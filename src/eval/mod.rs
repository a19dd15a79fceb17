//! What a position is worth without searching it.

pub(crate) mod handmade;
mod score;

pub use score::Score;
pub(crate) use score::{INFINITE, LOGIT, ONE, Value, WIN, clamped, from_logit, is_certain};

use crate::board::Board;
use crate::rules::Rules;

/// A way to value positions, with whatever one thread keeps between calls.
#[derive(Clone)]
pub(crate) enum Evaluator {
    HandMade,
}

impl Evaluator {
    /// The value before the roll, for a mover who is not about to lose to a roll in check: the
    /// search counts that risk exactly.
    #[inline(always)]
    pub fn evaluate<R: Rules>(&mut self, board: &Board) -> Value {
        match self {
            Evaluator::HandMade => handmade::evaluate::<R>(board),
        }
    }

    /// Whether it takes account of pieces that can be captured.
    pub fn sees_threats(&self) -> bool {
        !matches!(self, Evaluator::HandMade)
    }
}
