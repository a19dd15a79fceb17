//! What the engine can tell of a position or a game, beyond its best move.

mod comparison;
mod luck;
mod puzzles;
pub(crate) mod review;
pub(crate) mod rollout;
mod solving;
pub(crate) mod stats;
mod student;
mod tutor;

pub(crate) use luck::{LuckJudge, luck_in};
pub use puzzles::{Goal, Puzzle, PuzzleFinder, PuzzleKind};
pub(crate) use solving::Stipulation;
pub use solving::{
    Branch, BranchKind, Problem, SolutionTree, SolvedMove, SolvedRoll, TreeMove, TreeNode, Try,
};
pub(crate) use student::student;
pub use tutor::CostlyMove;
