//! An engine for Six Spells Chess and Diced Chess, two chess games played with dice.
//!
//! A [`Game`] referees, [`Dice`] roll, and an `Engine` thinks.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod board;
mod error;
mod game;
mod notation;
mod rules;

pub use board::{Color, Move, Piece, Square};
pub use error::{Error, ErrorKind};
pub use game::{Game, Outcome, Reason};
pub use rules::{Dice, Position, Roll, Token, Variant};
