//! An engine for chess played with dice: Six Spells Chess, Diced Chess and three-dice chess.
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
//!     // Where each die pays for a move, some may be left from the last.
//!     let roll = game.position().dice_left().unwrap_or_else(|| dice.roll(game.variant()));
//!     let analysis = engine.search(&game, Some(roll), &limits, |_| {})?;
//!     let token = Token { roll, mv: analysis.lines[0].mv };
//!     println!("{token} expects {:.0}%", 100.0 * analysis.score.expect());
//!     game.play(token)?;
//! }
//! # Ok::<(), aleator::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]
// Some of the core serves only the front ends. The default build still reports what nothing uses.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod board;
mod diagram;
mod engine;
mod error;
mod eval;
mod game;
mod host;
mod notation;
mod play;
mod record;
mod rules;
mod search;
mod shard;
mod stop;
mod sync;
mod tablebase;
mod text;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "serve")]
mod server;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod uci;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;
#[cfg(feature = "cli")]
mod xboard;

pub use analysis::CostlyMove;
pub use analysis::review::{LuckMark, MoveMark, Review, ReviewedTurn, RolloutCheck, Totals};
pub use analysis::rollout::{RolledMove, Rollout, RolloutOptions, rollout};
pub use analysis::stats::{
    GameStats, Grade, MistakeKind, MistakeTotal, PlayerStats, Statistics, Trend,
};
pub use analysis::{
    Branch, BranchKind, Goal, Problem, Puzzle, PuzzleFinder, PuzzleKind, SolutionTree, SolvedMove,
    SolvedRoll, TreeMove, TreeNode, Try,
};
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use api::browser;
pub use board::{Color, Move, Piece, Square};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_program;
pub use diagram::{Arrow, ArrowColor, Diagram};
pub use engine::{
    Analysis, Clock, Engine, Fraction, Key, Limits, Line, Score, Solution, Stop, solve,
};
pub use error::{Error, ErrorKind};
pub use game::{Effect, Game, Outcome, Reason, Step};
pub use play::{Event, LiveGame, Need, PlayerKind};
pub use record::{Annotation, ReadOptions, Record, RecordReader, RollStyle, Tags, Turn, Variation};
pub use rules::{Dice, Position, Roll, Token, Variant};
pub use tablebase::{Material, Tablebases};
