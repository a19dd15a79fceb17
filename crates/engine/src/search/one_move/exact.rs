//! The exact search: every move to the same depth, pruned only by bounds, so that its value is that
//! of a textbook expectiminimax. The bounds are Ballard's Star1, and trying one move for each roll
//! first is his Star2.

use std::cmp::Reverse;
use std::sync::Mutex;

use aleator_base::lock;
use aleator_rules::{RollSet, Rules};

use super::chance;
use super::chance::{Chance, leaders};
use super::leaf::static_value;
use super::path::SearchPath;
use super::searcher::{Searcher, Worker};
use crate::eval::handmade::gain;
use crate::eval::{INFINITE, Value};
use crate::search::candidate::Candidate;
use crate::search::limits::Searched;
use crate::search::table::{Bound, TableEntry};

/// Shallower nodes are too quick to be worth sharing between threads.
const SPLIT_DEPTH: u32 = 3;

/// Collects the values of a node's moves, and says which values could still matter.
pub(super) trait Tally: Send {
    /// The values between which a move with these rolls matters, or `None` if no move does.
    fn window(&self, rolls: RollSet) -> Option<(Value, Value)>;
    fn record(&mut self, rolls: RollSet, value: Value);
    /// The node's value at which the remaining moves are cut off.
    fn beta(&self) -> Value {
        INFINITE
    }
}

/// A chance node whose value matters only between two bounds.
pub(super) struct Bounded {
    pub chance: Chance,
    pub alpha: Value,
    pub beta: Value,
}

impl Tally for Bounded {
    #[inline(always)]
    fn window(&self, rolls: RollSet) -> Option<(Value, Value)> {
        (self.chance.value() < self.beta).then(|| self.chance.window(rolls, self.alpha, self.beta))
    }

    #[inline(always)]
    fn record(&mut self, rolls: RollSet, value: Value) {
        self.chance.record(rolls, value);
    }

    fn beta(&self) -> Value {
        self.beta
    }
}

impl Searcher<'_> {
    /// The node's value if that lies within `window`, and otherwise a bound on the far side of it.
    fn exact(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        depth: u32,
        (alpha, beta): (Value, Value),
    ) -> Searched<Value> {
        self.visit(worker)?;
        let board = &path.board;
        if path.is_drawn(self.rules, &self.played) || self.rules.is_dead(board) {
            return Ok(0);
        }
        if let Some(value) = self.endgame_value(board)
            && (depth == 0 || !path.is_near_repetition())
        {
            return Ok(value);
        }
        if depth == 0 {
            return self.leaf(worker, board, path.ply, (alpha, beta));
        }
        // A result is shared between histories only where nothing that depends on one is in reach.
        let reach = 2 + if self.config.quiescence { self.quiescence_turns() as u16 } else { 0 };
        let shareable =
            depth <= 2 && !path.is_near_repetition() && !self.clock_matters(path, reach);
        let key = if shareable { board.table_key() } else { path.private_key() };
        worker.with_list(|worker, known| {
            let entry = self.config.table.load(key, path.ply, known);
            // A deeper entry would change the value.
            if let Some(TableEntry { value, bound, .. }) =
                entry.filter(|e| u32::from(e.depth) == depth)
                && (bound != Bound::Upper || value <= alpha)
                && (bound != Bound::Lower || value >= beta)
            {
                return Ok(value);
            }
            if entry.is_none() && !shareable {
                self.config.table.load(board.table_key(), path.ply, known);
            }
            worker.with_list(|worker, list| {
                let chance = chance::list(self.rules, board, path.ply, list);
                self.order(worker, path, depth, known, list)?;
                let mut tally = Bounded { chance, alpha, beta };
                self.sweep(worker, path, depth, list, &mut tally)?;

                let value = tally.chance.value();
                let bound = match (value <= alpha, value >= beta) {
                    (true, _) if !self.rules.has_dice() => Bound::Upper,
                    (_, true) => Bound::Lower,
                    _ => Bound::Exact,
                };
                list.retain(|candidate| candidate.value > -INFINITE);
                let entry = TableEntry { value, bound, depth: depth as u8, complete: false };
                self.config.table.store(key, path.ply, entry, &leaders(self.rules, list));
                Ok(value)
            })
        })
    }

    /// Sorts by promise, with the moves `known` from an earlier visit above all.
    fn order(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        depth: u32,
        known: &[Candidate],
        list: &mut [Candidate],
    ) -> Searched<()> {
        let board = &path.board;
        for candidate in list.iter_mut() {
            candidate.value = if known.iter().any(|other| other.same_play(candidate)) {
                INFINITE
            } else if depth > 1 && self.config.evaluator.sees_threats() {
                self.visit(worker)?;
                let child = self.child(path, candidate);
                candidate.orient(static_value(
                    self.rules,
                    &mut worker.evaluator,
                    &child.board,
                    child.ply,
                ))
            } else {
                candidate.mv.map_or(0, |mv| gain(board, mv))
            };
        }
        put_leaders_first(self.rules, list);
        Ok(())
    }

    /// How many candidates are searched before other threads may join in.
    fn searched_alone(
        &self,
        path: &SearchPath,
        depth: u32,
        list: &[Candidate],
        tally: &impl Tally,
    ) -> usize {
        // Where no cut can come, no helper's work is wasted, so smaller nodes are worth sharing.
        let open = path.ply <= 1 && tally.beta() == INFINITE;
        match list {
            _ if self.config.threads == 1 || depth < SPLIT_DEPTH - u32::from(open) => list.len(),
            // The first move sets bounds for the second, unless that has rolls of its own.
            [first, second, ..] => usize::from(!open || (second.rolls & !first.rolls).is_empty()),
            _ => list.len(),
        }
    }

    /// Searches the candidates of a node `depth` turns deep, in order, until none could matter.
    /// Each is left with its value, with less if it could not matter, or with `-INFINITE` if it was
    /// not reached.
    pub(super) fn sweep(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        depth: u32,
        list: &mut [Candidate],
        tally: &mut impl Tally,
    ) -> Searched<()> {
        list.iter_mut().for_each(|candidate| candidate.value = -INFINITE);
        let search = |worker: &mut Worker, candidate: &Candidate, window| {
            let child = self.child(path, candidate);
            let value = self.exact(worker, &child, depth - 1, candidate.child_window(window))?;
            Ok(candidate.orient(value))
        };
        // A bound that equals the best value must not pass for a move that attains it.
        let marked = |value: Value, window: (Value, Value)| value - Value::from(value <= window.0);

        let alone = self.searched_alone(path, depth, list, tally);
        let (alone, rest) = list.split_at_mut(alone);
        for candidate in alone {
            let Some(window) = tally.window(candidate.rolls) else { return Ok(()) };
            let value = search(worker, candidate, window)?;
            tally.record(candidate.rolls, value);
            candidate.value = marked(value, window);
        }
        if rest.is_empty() {
            return Ok(());
        }
        let (count, node) = (rest.len(), Mutex::new((rest, tally)));
        self.split(worker, count, |worker, index| {
            let guard = lock(&node);
            let candidate = guard.0[index];
            let Some(window) = guard.1.window(candidate.rolls) else { return Ok(()) };
            drop(guard);
            let value = search(worker, &candidate, window)?;
            let (rest, tally) = &mut *lock(&node);
            tally.record(candidate.rolls, value);
            rest[index].value = marked(value, window);
            Ok(())
        })
    }
}

/// Sorts by value, then brings the best move for each roll to the front.
pub(in crate::search) fn put_leaders_first(rules: &'static Rules, list: &mut [Candidate]) {
    list.sort_by_key(|candidate| Reverse(candidate.value));
    let (mut open, mut placed) = (rules.all_rolls(), 0);
    for index in 0..list.len() {
        if !(list[index].rolls & open).is_empty() {
            open = open & !list[index].rolls;
            list[placed..=index].rotate_right(1);
            placed += 1;
        }
    }
    // A move that many rolls allow raises the node's lower bound soonest.
    list[..placed].sort_by_key(|candidate| Reverse(rules.weight(candidate.rolls)));
}
