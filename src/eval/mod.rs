//! What a position is worth without searching it.

pub(crate) mod handmade;
pub(crate) mod network;
mod score;

pub use score::Score;
pub(crate) use score::{INFINITE, LOGIT, ONE, Value, WIN, clamped, from_logit, is_certain};

use std::sync::Arc;

use self::network::{Kernel, Network, NetworkEvaluator};
use crate::board::Board;
use crate::rules::Rules;

/// A way to value positions, with whatever one thread keeps between calls.
#[derive(Clone)]
pub(crate) enum Evaluator {
    HandMade,
    Network(NetworkEvaluator),
}

impl Evaluator {
    pub fn with_network(network: Arc<Network>) -> Evaluator {
        Evaluator::Network(NetworkEvaluator::new(network, Kernel::detect()))
    }

    /// The value before the roll, for a mover who is not about to lose to a roll in check: the
    /// search counts that risk exactly.
    #[inline(always)]
    pub fn evaluate<R: Rules>(&mut self, board: &Board) -> Value {
        match self {
            Evaluator::HandMade => handmade::evaluate::<R>(board),
            Evaluator::Network(network) if R::RESERVES => from_logit(network.logit::<true>(board)),
            Evaluator::Network(network) => from_logit(network.logit::<false>(board)),
        }
    }

    /// Whether it takes account of pieces that can be captured.
    pub fn sees_threats(&self) -> bool {
        !matches!(self, Evaluator::HandMade)
    }
}
