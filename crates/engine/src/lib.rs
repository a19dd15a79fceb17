//! The engine: evaluation, endgame tables, search, and the two game loops.

mod engine;
pub mod eval;
pub mod play;
pub mod playout;
pub mod search;
pub mod tablebase;

pub use engine::*;
