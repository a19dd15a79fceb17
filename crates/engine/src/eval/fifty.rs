//! Seeing the fifty moves coming: a lead fades as the time to use it runs out.
//!
//! This is a guess, for the hand-made evaluation and for networks that do not see the clock.

use aleator_rules::{Board, Color, FIFTY_MOVE_LIMIT, Piece};

use super::{ONE, Value};

/// Up to this halfmove clock, an evaluation does not depend on it.
pub const FADE_FROM: u16 = 20;

/// The chances that one move resets the clock in good time, by what could do it.
const OWN_PAWN: f64 = 0.2;
const RESERVE: f64 = 0.08;
const EACH_OTHER_MAN: f64 = 0.004;

/// What is left of `value` at a halfmove clock above [`FADE_FROM`].
///
/// If nothing resets the clock, a lead is taken to be the chance of a win that is equally likely on
/// each of the moves left. The tables of three men bear that out. A reset restores all of it.
#[inline(never)]
pub(super) fn fade(value: Value, board: &Board) -> Value {
    let left = f64::from(FIFTY_MOVE_LIMIT.saturating_sub(board.halfmove_clock).max(1));
    let lead = f64::from(value.abs()) / f64::from(ONE);
    // Unlike the standard library's, this power is the same on every machine.
    let unaided = 1.0 - libm::pow(1.0 - lead, left / f64::from(FIFTY_MOVE_LIMIT - FADE_FROM));
    let leader = if value > 0 { board.turn() } else { !board.turn() };
    let no_reset = libm::pow(1.0 - reset_rate(board, leader), left);
    ((lead - no_reset * (lead - unaided)) * f64::from(ONE)) as Value * value.signum()
}

fn reset_rate(board: &Board, leader: Color) -> f64 {
    let pushes = board.of(leader, Piece::Pawn).advance(leader) & !board.occupied();
    if pushes.any() {
        OWN_PAWN
    } else if Piece::RESERVE.iter().any(|&piece| board.reserve(leader, piece) > 0) {
        RESERVE
    } else {
        EACH_OTHER_MAN * f64::from(board.occupied().len().saturating_sub(3))
    }
}
