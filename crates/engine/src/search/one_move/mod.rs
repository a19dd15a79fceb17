//! The search of games whose turn is one move.
//!
//! There are two searches over the same chance node. The `exact` one visits every move to one depth,
//! and prunes only by the bounds of Star1 and Star2. The `selective` one follows each move as far as
//! it is likely to be played, to a fractional depth.

mod chance;
mod endgame;
mod exact;
mod expand;
mod leaf;
mod likely;
mod path;
mod report;
mod root;
mod searcher;
mod selective;
mod shares;
#[cfg(test)]
mod textbook;

pub(super) use exact::put_leaders_first;
pub(super) use leaf::static_value;
pub use leaf::valued_moves;
pub(super) use root::OneMoveRoot;
pub(super) use searcher::Worker;
pub use shares::{find_runs, openness, share_out};
