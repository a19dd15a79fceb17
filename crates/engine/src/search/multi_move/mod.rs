//! The search of games whose turns have several moves. Its branches are whole turns.
//!
//! A roll has about a hundred distinct results and a chance node thousands, so `ordering` picks the
//! few of each roll that are worth valuing, and `selective` deepens the best of those. `exact`
//! leaves nothing out. `root` drives either.

mod exact;
mod greedy;
mod ordering;
mod root;
mod searcher;
mod selective;
#[cfg(test)]
mod tests;
mod worker;

use aleator_rules::multi_move::Hand;
pub use greedy::greedy;
pub(super) use root::MultiMoveRoot;
pub use worker::{TurnWorker, evaluate};

use crate::eval::{Value, clamped, is_certain};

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
