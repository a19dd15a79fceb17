//! An engine for Six Spells Chess and Diced Chess, two chess games played with dice.
//!
//! A [`Game`] referees, [`Dice`] roll, and an `Engine` thinks.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod arena;
mod board;
mod cli;
mod error;
mod game;
mod notation;
mod protocol;
mod record;
mod review;
mod rules;
mod train;
mod uci;
mod web;
mod xboard;

pub use board::{Color, Move, Piece, Square};
#[doc(hidden)]
pub use cli::run_program;
pub use error::{Error, ErrorKind};
pub use game::{Game, Outcome, Reason};
pub use rules::{Dice, Position, Roll, Token, Variant};
