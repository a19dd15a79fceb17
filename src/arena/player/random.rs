//! The weakest opponent.

use std::time::Duration;

use super::{Choice, Failure, Player, Turn};
use crate::rules::Dice;

/// Plays each legal move with equal chance.
pub(super) struct RandomMover(Dice);

impl RandomMover {
    pub fn new() -> RandomMover {
        RandomMover(Dice::new(0))
    }
}

impl Player for RandomMover {
    fn new_game(&mut self, dice: Dice) -> Result<(), Failure> {
        self.0 = dice;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Choice, Failure> {
        // Sorted, so that a seed's games do not change with the move generator's order.
        let mut moves = turn.legal.to_vec();
        moves.sort_by_cached_key(ToString::to_string);
        let mv = moves[self.0.below(moves.len())];
        Ok(Choice { mv, charged: Duration::ZERO, taken: Duration::ZERO, expect: None })
    }
}
