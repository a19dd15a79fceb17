//! Turns of several moves: three dice, each of which pays for one move by a man of its kind.
//!
//! [`TurnState`] has the rules move by move. [`Turns`] lists whole turns for the search, and
//! [`TurnState::king_captures`] finds the winning rolls without listing any.

mod capture;
mod en_passant;
mod hand;
mod legal;
#[cfg(any(test, feature = "unstable"))]
pub(crate) mod reference;
mod results;
mod state;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use en_passant::EnPassant;
pub(crate) use hand::{Hand, HandSet};
pub(crate) use legal::{Progress, WholeTurn};
pub(crate) use results::Turns;
pub(crate) use state::{TurnExtra, TurnState};
