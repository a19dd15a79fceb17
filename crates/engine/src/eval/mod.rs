//! What a position is worth without searching it.

mod fifty;
pub mod handmade;
pub mod network;
mod score;
mod turns;

use std::sync::Arc;

use aleator_rules::{Board, Choice, Rules};
pub use fifty::FADE_FROM;
pub(crate) use score::{INFINITE, LOGIT, ONE, WIN, clamped, from_logit};
pub use score::{Score, Value, centipawns_of, is_certain};

use self::network::{Kernel, Network, NetworkEvaluator};

/// A way to value positions, with whatever one thread keeps between calls.
#[derive(Clone)]
pub enum Evaluator {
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
    pub fn evaluate(&mut self, rules: &Rules, board: &Board) -> Value {
        let value = match self {
            Evaluator::HandMade => handmade::evaluate(rules, board),
            Evaluator::Network(network) if rules.has_skips() && !rules.king_can_be_taken() => {
                from_logit(network.logit::<true>(board))
            }
            Evaluator::Network(network) => from_logit(network.logit::<false>(board)),
        };
        if self.fades_at(board.halfmove_clock) { fifty::fade(value, board) } else { value }
    }

    /// Whether the clock matters, and this evaluation does not see it.
    #[inline(always)]
    pub fn fades_at(&self, clock: u16) -> bool {
        clock > FADE_FROM && !matches!(self, Evaluator::Network(network) if network.sees_clock())
    }

    pub fn has_policy(&self) -> bool {
        matches!(self, Evaluator::Network(network) if network.has_policy())
    }

    /// If there is a policy network, gives each choice the base-2 logarithm of its odds of being a roll's best.
    #[inline(always)]
    pub fn rank(&mut self, board: &Board, choices: &[Choice], scores: &mut Vec<f32>) {
        if let Evaluator::Network(network) = self {
            network.rank(board, choices, scores);
        }
    }

    /// One word that differs between evaluators that give different values.
    pub fn name(&self) -> String {
        match self {
            Evaluator::HandMade => "handmade".to_owned(),
            Evaluator::Network(network) => format!("network-{}", network.name()),
        }
    }

    /// Whether it takes account of pieces that can be captured.
    pub fn sees_threats(&self) -> bool {
        !matches!(self, Evaluator::HandMade)
    }
}
