//! The weakest opponent.

use std::time::Duration;

use aleator_rules::Dice;

use super::{ChosenMove, Failure, MoveRequest, Player};

/// Plays each legal move with equal chance.
pub(super) struct RandomMover(Dice);

impl RandomMover {
    pub fn new() -> RandomMover {
        RandomMover(Dice::new(0))
    }
}

impl Player for RandomMover {
    fn new_game(&mut self, rng: Dice) -> Result<(), Failure> {
        self.0 = rng;
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<ChosenMove, Failure> {
        // Sorted, so that a seed's games do not change with the move generator's order.
        let mut moves = request.legal.to_vec();
        moves.sort_by_cached_key(ToString::to_string);
        let mv = moves[self.0.below(moves.len())];
        Ok(ChosenMove { mv, charged: Duration::ZERO, taken: Duration::ZERO, expect: None })
    }
}
