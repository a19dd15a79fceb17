//! What a search reports.

use std::time::Duration;

use aleator_rules::{Move, Play, Roll, Token};

use crate::eval::Score;

/// What a search has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The turns looked ahead.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// The value for the side to move: with a roll that of the first line, else the average.
    pub score: Score,
    /// With a roll, its moves, best first. Before the roll, each roll's best, in the order of
    /// [`Variant::rolls`](crate::Variant::rolls). Never empty.
    pub lines: Vec<Line>,
    /// Whether endgame tables gave every value.
    pub from_tables: bool,
    /// Whether those values are true under all of the game's rules, as they are unless it has draws by
    /// repetition. What those cost is an estimate.
    pub exact: bool,
}

/// One roll, a move for it, and where that leads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The roll.
    pub roll: Roll,
    /// The move, or `None` when the roll allows none.
    pub mv: Option<Move>,
    /// The value for the side to move.
    pub score: Score,
    /// This roll and move, then the best play for the likeliest rolls after it.
    pub pv: Vec<Token>,
    /// Whether endgame tables gave the value.
    pub from_tables: bool,
    /// As [`Analysis::exact`].
    pub exact: bool,
}

impl Line {
    /// `pv` is not empty.
    pub(super) fn new(pv: Vec<Token>, score: Score, from_tables: bool) -> Line {
        let Token { roll, mv } = pv[0];
        Line { roll, mv, score, pv, from_tables, exact: false }
    }

    /// The moves of its first turn: [`Line::mv`], and where each die pays for a move the rest.
    pub fn moves(&self) -> Vec<Move> {
        self.play().to_vec()
    }

    #[doc(hidden)]
    pub fn play(&self) -> Play {
        Token::first_turn(&self.pv)
    }
}
