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

pub use aleator_analysis::cube::{Cube, CubeAction, CubeAdvice, CubeRollout};
pub use aleator_analysis::review::{
    LuckMark, MoveMark, Review, ReviewedTurn, RolloutCheck, Totals,
};
pub use aleator_analysis::rollout::{RolledMove, Rollout, RolloutOptions, rollout};
pub use aleator_analysis::stats::{
    GameStats, Grade, MistakeKind, MistakeTotal, PlayerStats, Statistics, Trend,
};
pub use aleator_analysis::{
    Branch, BranchKind, CostlyMove, Explanation, Goal, Opening, OpeningTurn, Problem, Puzzle,
    PuzzleFinder, PuzzleKind, SolutionTree, SolvedMove, SolvedRoll, Threat, TreeMove, TreeNode,
    Try,
};
pub use aleator_base::{Error, ErrorKind, Stop};
pub use aleator_engine::play::{Event, LiveGame, Need, PlayerKind};
pub use aleator_engine::tablebase::{Material, Tablebases};
pub use aleator_engine::{
    Analysis, Clock, Engine, Fraction, Key, Limits, Line, Score, Solution, solve,
};
pub use aleator_record::diagram::{Arrow, ArrowColor, Diagram};
pub use aleator_record::{
    Annotation, ReadOptions, Record, RecordReader, RollStyle, Tags, Turn, Variation,
};
pub use aleator_rules::{
    Color, Dice, Effect, Game, HouseRules, Move, Outcome, Piece, Position, Reason, Roll, Square,
    Step, Token, Variant,
};
