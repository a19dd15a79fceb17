//! The root's ranked moves and their principal variations.

use std::cmp::Reverse;
use std::ops::Range;

use aleator_rules::Token;

use super::chance::{Chance, leaders};
use super::path::SearchPath;
use super::searcher::Searcher;
use super::selective::SETTLED;
use crate::eval::{Score, Value, is_certain};
use crate::search::Line;
use crate::search::candidate::Candidate;

/// The root's moves as they stand, and the means to follow them through the table.
pub(super) struct Report<'a> {
    pub searcher: &'a Searcher<'a>,
    pub path: &'a SearchPath<'a>,
    pub list: &'a [Candidate],
    pub depth: u32,
}

impl Report<'_> {
    /// Whether the root is in an endgame table, and no move's value is an estimate.
    pub fn is_from_tables(&self) -> bool {
        let known = |c: &Candidate| c.depth == SETTLED || is_certain(c.value);
        self.searcher.config.endgames.covers(&self.path.board) && self.list.iter().all(known)
    }

    /// The best `count` moves, when the list holds only those of `roll`.
    pub fn ranked_moves(&self, roll: usize, count: usize) -> Vec<Line> {
        let mut ranked = self.list.to_vec();
        ranked.sort_by_key(|candidate| Reverse(candidate.value));
        let all = self.is_from_tables();
        let from_tables = |candidate: &Candidate| {
            let child = self.searcher.child(self.path, candidate);
            all || self.searcher.endgame_value(&child.board).is_some()
        };
        ranked[..count].iter().map(|c| self.line(roll, Some(c), c.value, from_tables(c))).collect()
    }

    /// The best move for each of `rolls`.
    pub fn best_moves(&self, rolls: Range<usize>, chance: &Chance) -> Vec<Line> {
        let (best, from_tables) = (leaders(self.searcher.rules, self.list), self.is_from_tables());
        let line = |roll: usize| {
            self.line(
                roll,
                best.iter()
                    .find(|c| c.rolls.contains(roll))
                    .filter(|c| c.mv.is_some() || !chance.may_roll_again(&self.path.board)),
                chance.value_of(&self.path.board, roll),
                from_tables,
            )
        };
        rolls.map(line).collect()
    }

    fn line(
        &self,
        roll: usize,
        candidate: Option<&Candidate>,
        value: Value,
        from_tables: bool,
    ) -> Line {
        let (roll, mv) =
            (self.searcher.rules.rolls()[roll], candidate.and_then(|candidate| candidate.mv));
        let mut pv = vec![Token { roll, mv }];
        if let Some(candidate) = candidate {
            self.follow(&self.searcher.child(self.path, candidate), &mut pv);
        }
        Line::new(pv, Score(value), from_tables)
    }

    /// Extends a line from the table with the move that is best for the most rolls.
    fn follow(&self, path: &SearchPath, pv: &mut Vec<Token>) {
        if pv.len() >= self.depth as usize
            || path.is_drawn(self.searcher.rules, &self.searcher.played)
            || self.searcher.rules.is_dead(&path.board)
        {
            return;
        }
        let mut list = Vec::new();
        if self.searcher.probe(path, &mut list).0.is_none() {
            self.searcher.config.table.load(path.board.table_key(), path.ply, &mut list);
        }
        let is_played = |c: &Candidate| c.mv.is_some() || !path.board.in_check();
        let Some(next) = leaders(self.searcher.rules, &list).into_iter().find(is_played) else {
            return;
        };
        if let Some(roll) = next.rolls.iter().max_by_key(|&roll| self.searcher.rules.ways(roll)) {
            pv.push(Token { roll: self.searcher.rules.rolls()[roll], mv: next.mv });
            self.follow(&self.searcher.child(path, &next), pv);
        }
    }
}
