//! The best turns of single rolls, for games in which valuing every roll costs too much.

use aleator_rules::{Position, Roll, Variant};

use super::multi_move::TurnWorker;
use super::{RollValue, turn_cost};
use crate::eval::{Evaluator, Score};
use crate::tablebase::TableSet;

/// Values turns by the positions that they lead to, with no search.
pub struct Glance(TurnWorker);

impl Glance {
    /// `None` for a game in which one roll costs nearly as much as all of them.
    pub fn new(variant: Variant, evaluator: &Evaluator, endgames: &TableSet) -> Option<Glance> {
        (turn_cost(variant) > 1).then(|| Glance(TurnWorker::new(evaluator).with_endgames(endgames)))
    }

    /// Gives a function that values so many of a roll's likeliest turns in `position`, best first.
    /// The roll must not take the king.
    pub fn at(&mut self, position: &Position) -> impl FnMut(Roll, usize) -> Vec<RollValue> {
        self.0.start(&position.turn_state());
        move |roll, count| {
            let turns = self.0.best_turns(position.rolled_state(roll).hand(), count);
            turns.map(|(turn, value)| (turn.moves, Score::of(value).expect())).collect()
        }
    }
}
