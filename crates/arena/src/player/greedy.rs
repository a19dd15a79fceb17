//! The usual baseline of games that are won by taking the king.

use std::collections::VecDeque;
use std::time::Duration;

use aleator_engine::search::greedy;
use aleator_rules::{Dice, Move};

use super::{ChosenMove, Failure, MoveRequest, Player};

/// Takes the king if it can, and otherwise the most material. Ties fall at random.
pub(super) struct GreedyMover {
    rng: Dice,
    /// The rest of the turn that it has chosen.
    plan: VecDeque<Move>,
}

impl GreedyMover {
    pub fn new() -> GreedyMover {
        GreedyMover { rng: Dice::new(0), plan: VecDeque::new() }
    }
}

impl Player for GreedyMover {
    fn new_game(&mut self, rng: Dice) -> Result<(), Failure> {
        *self = GreedyMover { rng, plan: VecDeque::new() };
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<ChosenMove, Failure> {
        if self.plan.is_empty() {
            self.plan =
                greedy(request.game.position(), request.roll, &mut self.rng).to_vec().into();
        }
        let mv = self.plan.pop_front().ok_or_else(|| Failure::Fault("found no move".to_owned()))?;
        Ok(ChosenMove { mv, charged: Duration::ZERO, taken: Duration::ZERO, expect: None })
    }
}
