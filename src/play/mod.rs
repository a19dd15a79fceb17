//! Playing games, with no input or output.
//!
//! [`LiveGame`] is the one game loop for people and engines, and `narration` its one set of words.
//! `playout` is the fast loop for play without people.

mod clock;
mod dice;
mod live;
pub(crate) mod narration;
pub(crate) mod playout;

pub(crate) use clock::{TimeControl, Timer};
pub(crate) use dice::DiceQueues;
pub use live::{LiveGame, Need, PlayerKind};
pub use narration::Event;
