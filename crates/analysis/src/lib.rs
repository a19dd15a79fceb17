//! What the engine can tell of a position or a game, beyond its best move.

mod comparison;
mod luck;
mod puzzles;
pub mod review;
pub mod rollout;
mod sample;
mod solving;
pub mod stats;
mod tutor;

pub use luck::{LuckJudge, luck_in};
pub use puzzles::{Goal, Puzzle, PuzzleFinder, PuzzleKind};
pub use sample::{Sample, student, upset};
pub use solving::{
    Branch, BranchKind, Problem, SolutionTree, SolvedMove, SolvedRoll, Stipulation, TreeMove,
    TreeNode, Try,
};
pub use tutor::CostlyMove;
