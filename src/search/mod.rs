//! Expectiminimax, in expected score.
//!
//! There are two searches over the same chance node and table. The exact one (`exact`) visits every
//! move to one depth and prunes only by bounds. The selective one (`selective`) follows each move
//! as far as it is likely to be played. `root` deepens either; `solver` counts exact win chances.

mod chance;
mod endgame;
#[cfg(any(test, feature = "unstable"))]
pub(crate) mod enumeration;
mod exact;
mod expand;
mod fraction;
mod leaf;
mod limits;
mod pace;
mod path;
mod report;
mod roll_values;
mod root;
mod searcher;
mod selective;
mod shares;
mod solution;
mod solver;
mod table;
#[cfg(test)]
mod textbook;
mod tuning;
pub(crate) mod turns;

pub use crate::stop::Stop;
pub use fraction::Fraction;
pub(crate) use leaf::{evaluate, valued_moves};
pub(crate) use limits::MAX_DEPTH;
pub use limits::{Clock, Limits};
pub use report::{Analysis, Line};
pub(crate) use roll_values::{RollValue, roll_values};
pub(crate) use root::search;
pub(crate) use searcher::SearchConfig;
pub(crate) use shares::{find_runs, openness, share_out};
pub(crate) use solution::solve_within;
pub use solution::{Key, Solution, solve};
pub(crate) use solver::{MAX_MATE, MateSolver, Precision, ValuedMove};
pub(crate) use table::TranspositionTable;
pub(crate) use tuning::Tuning;
pub(crate) use turns::{greedy, turn_values};
