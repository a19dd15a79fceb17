//! What the engine can tell of a position or a game, beyond its best move.

mod luck;
pub(crate) mod review;
mod tutor;

pub(crate) use luck::{LuckJudge, luck_in};
pub use tutor::CostlyMove;
