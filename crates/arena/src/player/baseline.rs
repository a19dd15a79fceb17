//! The weakest opponents, which need no program.

use std::collections::VecDeque;
use std::time::Duration;

use aleator_rules::{Dice, Move, Play, Position, Roll};

use super::{ChosenMove, Failure, MoveRequest, Player};

/// Chooses a turn, or its first moves, with a roll that allows some. The dice are its own.
type Strategy = fn(&Position, Roll, &mut Dice) -> Play;

/// Plays each legal move with equal chance.
pub(super) fn random(position: &Position, roll: Roll, rng: &mut Dice) -> Play {
    // Sorted, so that a seed's games do not change with the move generator's order.
    let mut moves = position.legal_moves(roll);
    moves.sort_by_cached_key(Move::to_string);
    moves[rng.below(moves.len())].into()
}

pub(super) struct Baseline {
    strategy: Strategy,
    rng: Dice,
    /// The rest of the turn that it has chosen.
    plan: VecDeque<Move>,
}

impl Baseline {
    pub fn new(strategy: Strategy) -> Baseline {
        Baseline { strategy, rng: Dice::new(0), plan: VecDeque::new() }
    }
}

impl Player for Baseline {
    fn new_game(&mut self, rng: Dice) -> Result<(), Failure> {
        *self = Baseline { rng, ..Baseline::new(self.strategy) };
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<ChosenMove, Failure> {
        if self.plan.is_empty() {
            let play = (self.strategy)(request.game.position(), request.roll, &mut self.rng);
            self.plan.extend(play.iter());
        }
        let mv = self.plan.pop_front().ok_or_else(|| Failure::Fault("found no move".to_owned()))?;
        Ok(ChosenMove { mv, charged: Duration::ZERO, taken: Duration::ZERO, expect: None })
    }
}
