//! Turns of several moves: three dice, each of which pays for one move by a man of its kind.
//!
//! [`TurnState`] has the rules move by move. [`TurnLister`] lists whole turns for the search, and
//! [`TurnState::king_captures`] finds the winning rolls without listing any.

mod capture;
mod en_passant;
mod hand;
mod legal;
pub mod reference;
mod results;
pub mod samples;
mod state;
#[cfg(test)]
mod tests;

pub use en_passant::EnPassant;
pub use hand::{Hand, HandSet};
pub use legal::{Progress, WholeTurn};
pub use results::TurnLister;
pub use state::{TurnExtra, TurnState};
