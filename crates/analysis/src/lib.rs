//! What the engine can tell of a position or a game, beyond its best move.

pub mod cube;
mod explanation;
mod judgement;
mod luck;
mod opening;
mod puzzles;
pub mod review;
pub mod rollout;
mod sample;
mod solving;
pub mod stats;
mod tutor;

pub use explanation::{Explanation, Threat};
pub use luck::{LuckJudge, luck_in};
pub use opening::{Opening, OpeningTurn};
pub use puzzles::{Goal, Puzzle, PuzzleFinder, PuzzleKind};
pub use sample::{Sample, elo_of, student, upset};
pub use solving::{
    Branch, BranchKind, Problem, SolutionTree, SolvedMove, SolvedRoll, Stipulation, TreeMove,
    TreeNode, Try, with_percent,
};
pub use tutor::CostlyMove;
