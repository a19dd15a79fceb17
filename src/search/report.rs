//! What a search reports: its ranked moves and their principal variations.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use super::chance::{Candidate, Chance, leaders};
use super::path::SearchPath;
use super::searcher::Searcher;
use super::selective::SETTLED;
use crate::board::Move;
use crate::eval::{Score, Value, is_certain};
use crate::rules::{Roll, Rules, Token};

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
    /// Whether endgame tables gave every value, which is then true but for repetition.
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
    pub exact: bool,
}

impl Line {
    /// The moves of its first turn: [`Line::mv`], and where each die pays for a move the rest.
    pub fn moves(&self) -> Vec<Move> {
        Token::first_turn(&self.pv)
    }
}

/// The root's moves as they stand, and the means to follow them through the table.
pub(super) struct Report<'a, R> {
    pub searcher: &'a Searcher<'a, R>,
    pub path: &'a SearchPath<'a>,
    pub list: &'a [Candidate],
    pub depth: u32,
}

impl<R: Rules> Report<'_, R> {
    /// Whether the root is in an endgame table, and no move's value is an estimate.
    pub fn is_exact(&self) -> bool {
        let known = |c: &Candidate| c.effort == SETTLED || is_certain(c.value);
        self.searcher.config.endgames.covers(&self.path.board) && self.list.iter().all(known)
    }

    /// The best `count` moves, when the list holds only those of `roll`.
    pub fn ranked_moves(&self, roll: usize, count: usize) -> Vec<Line> {
        let mut ranked = self.list.to_vec();
        ranked.sort_by_key(|candidate| Reverse(candidate.value));
        let all = self.is_exact();
        let exact = |candidate: &Candidate| {
            let child = self.searcher.child(self.path, candidate);
            all || !child.is_near_repetition()
                && self.searcher.endgame_value(&child.board).is_some()
        };
        ranked[..count].iter().map(|c| self.line(roll, Some(c), c.value, exact(c))).collect()
    }

    /// The best move for each of `rolls`.
    pub fn best_moves(&self, rolls: Range<usize>, chance: &Chance<R>) -> Vec<Line> {
        let (best, exact) = (leaders::<R>(self.list), self.is_exact());
        let line = |roll: usize| {
            self.line(
                roll,
                best.iter().find(|c| c.rolls.contains(roll)),
                chance.value_of(roll),
                exact,
            )
        };
        rolls.map(line).collect()
    }

    fn line(&self, roll: usize, candidate: Option<&Candidate>, value: Value, exact: bool) -> Line {
        let (roll, mv) = (R::ROLLS[roll], candidate.and_then(|candidate| candidate.mv));
        let mut pv = vec![Token { roll, mv }];
        if let Some(candidate) = candidate {
            self.follow(&self.searcher.child(self.path, candidate), &mut pv);
        }
        Line { roll, mv, score: Score(value), pv, exact }
    }

    /// Extends a line from the table with the move that is best for the most rolls.
    fn follow(&self, path: &SearchPath, pv: &mut Vec<Token>) {
        if pv.len() >= self.depth as usize || path.is_drawn::<R>() || R::is_dead(&path.board) {
            return;
        }
        let mut list = Vec::new();
        if self.searcher.probe(path, &mut list).0.is_none() {
            self.searcher.config.table.load(path.board.table_key(), path.ply, &mut list);
        }
        let Some(&next) = leaders::<R>(&list).first() else { return };
        if let Some(roll) = next.rolls.iter().max_by_key(|&roll| R::WEIGHTS[roll]) {
            pv.push(Token { roll: R::ROLLS[roll], mv: next.mv });
            self.follow(&self.searcher.child(path, &next), pv);
        }
    }
}
