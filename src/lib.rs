//! An engine for Six Spells Chess and Diced Chess, two chess games played with dice.
//!
//! A [`Game`] referees, [`Dice`] roll, and an [`Engine`] thinks. Here the engine plays a whole
//! game against itself:
//!
//! ```
//! use aleator::{Dice, Engine, Game, Limits, Token, Variant};
//!
//! let mut game = Game::new(Variant::Diced);
//! let (mut dice, mut engine) = (Dice::new(2020), Engine::new());
//! let mut limits = Limits::default();
//! limits.depth = Some(2);
//! while game.outcome().is_none() {
//!     let roll = dice.roll(game.variant());
//!     let analysis = engine.search(&game, Some(roll), &limits, |_| {})?;
//!     let token = Token { roll, mv: analysis.lines[0].mv };
//!     println!("{token} expects {:.0}%", 100.0 * analysis.score.expect());
//!     game.play(token)?;
//! }
//! # Ok::<(), aleator::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod arena;
mod board;
mod cli;
mod engine;
mod error;
mod eval;
mod game;
mod notation;
mod protocol;
mod record;
mod review;
mod rules;
mod search;
mod shard;
mod train;
mod uci;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;
mod web;
mod xboard;

pub use board::{Color, Move, Piece, Square};
#[doc(hidden)]
pub use cli::run_program;
pub use engine::{Analysis, Clock, Engine, Limits, Line, Score, Stop};
pub use error::{Error, ErrorKind};
pub use game::{Game, Outcome, Reason};
pub use rules::{Dice, Position, Roll, Token, Variant};
