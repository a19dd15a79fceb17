//! The search of games whose turns have several moves. Its branches are whole turns.
//!
//! A roll has about a hundred distinct results and a chance node thousands, so `ranker` picks the
//! few of each roll that are worth valuing, and `selective` deepens the best of those. `exact`
//! leaves nothing out. `root` drives either, and `solver` counts exact chances of taking the king.

mod exact;
mod greedy;
mod ranker;
mod root;
mod searcher;
mod selective;
mod solver;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use greedy::greedy;
pub(crate) use root::{search, turn_values};
pub(crate) use solver::solve;
pub(crate) use worker::{TurnWorker, evaluate};

use crate::board::Move;
use crate::error::{Result, refuse};
use crate::eval::{Value, clamped, is_certain};
use crate::rules::turn::{Hand, WholeTurn};
use crate::rules::{Position, Roll};
use crate::search::Limits;

/// What a position's value is worth to the player whose turn led there. Certain results count their
/// distance from the position in hand, not from the root.
#[inline(always)]
fn backed_up(value: Value) -> Value {
    if is_certain(value) { value.signum() - value } else { -value }
}

/// The value before the roll, from that of each roll.
fn average(values: &[Value]) -> Value {
    let all = |sign: Value| values.iter().all(|&value| is_certain(value) && value.signum() == sign);
    if let Some(slowest) = values.iter().min_by_key(|value| value.abs()).filter(|v| all(v.signum()))
    {
        return *slowest;
    }
    let weighted = |(&value, hand): (&Value, Hand)| clamped(value) * hand.weight() as Value;
    values.iter().zip(Hand::ROLLS).map(weighted).sum::<Value>() / Hand::OUTCOMES as Value
}

/// For each move or start of a turn that `limits` ask for, the turns that begin so. It is empty if
/// they ask for all. Refuses what `roll` does not allow.
fn wanted_turns(position: &Position, roll: Roll, limits: &Limits) -> Result<Vec<Vec<WholeTurn>>> {
    position.check_roll(roll)?;
    let mut starts: Vec<&[Move]> = limits.turns.iter().map(Vec::as_slice).collect();
    for mv in limits.moves.chunks(1) {
        if !starts.contains(&mv) {
            starts.push(mv);
        }
    }
    let completions = |start: &[Move]| {
        let mut state = position.rolled_state(roll);
        for &mv in start {
            let Some(left) = Roll::of_pieces(state.hand().pieces()) else {
                refuse!(Illegal, "the turn is over before {mv}")
            };
            Position::of_turn_state(position.variant, &state).check_move(Some(left), mv)?;
            state = state.play(Some(mv)).0;
        }
        let mut turns = match state.hand().is_empty() {
            true => vec![WholeTurn { moves: Default::default(), end: state }],
            false => state.whole_turns(false),
        };
        for turn in &mut turns {
            turn.moves = start.iter().chain(&turn.moves).copied().collect();
        }
        Ok(turns)
    };
    starts.into_iter().map(completions).collect()
}
