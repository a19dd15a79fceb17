//! Expectiminimax, in expected score.
//!
//! `root` deepens a search of any game within its `limits`, over one of two kernels: `one_move` for a
//! turn of one move, and `multi_move` where each die pays for a move. Both use the one `table`.
//! `solver` counts exact chances of a win.

mod candidate;
mod glance;
mod limits;
pub mod multi_move;
mod one_move;
mod report;
mod root;
mod solver;
mod table;
mod tuning;

pub use glance::Glance;
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use multi_move::greedy;
pub use one_move::{find_runs, openness, share_out, valued_moves};
pub use report::{Analysis, Line};
pub(crate) use root::is_ending;
pub use root::{
    ENDING_MEN, IdleWorkers, RollValue, SearchConfig, evaluate, roll_values, search, turn_cost,
};
pub use solver::{
    Fraction, Key, MAX_MATE, MateSolver, Precision, Solution, ValuedPlay, enumerate, solve,
    solve_within,
};
pub use table::TranspositionTable;
pub use tuning::Tuning;
