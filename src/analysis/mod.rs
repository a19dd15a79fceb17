//! What the engine can tell of a position or a game, beyond its best move.

mod luck;
pub(crate) mod review;

pub(crate) use luck::{LuckJudge, luck_in};
