//! The selective search: each move is followed as far as it is likely to be played.
//!
//! A node has a *fractional depth*, the logarithm of the work to spend on it. Its moves are first valued
//! statically. A softmax of those values within each roll, times the roll's chance, gives each
//! move's share of the turn, and a move with half the share gets half the work. As values change,
//! shares are dealt again. The table keeps each node's best moves, so deepening repeats little.

use std::sync::Mutex;

use aleator_base::lock;
use aleator_rules::RollSet;

use super::chance::Chance;
use super::path::SearchPath;
use super::searcher::{Searcher, Worker};
use super::shares::Costs;
use crate::eval::{ONE, Value, is_certain};
use crate::search::candidate::Candidate;
use crate::search::limits::Searched;
use crate::search::table::{Bound, KEPT, TableEntry};

/// The fractional depth that doubles the work.
pub(super) const DOUBLING: i32 = 4;
/// The depth that takes the likely lines about one turn further.
pub(super) const TURN: i32 = 3 * DOUBLING;
/// The depth of a move whose value is final.
pub(super) const SETTLED: u8 = u8::MAX;

/// Work with less depth than this is too quick to be worth sharing between threads.
const SPLIT_DEPTH: i32 = 3 * DOUBLING;
/// About how many turns below a node its value is settled, for telling whether the clock matters.
const REACH: u16 = 8;

/// Room for pricing a node's moves, which is lent to each node in turn.
#[derive(Default)]
pub(super) struct Scratch {
    costs: Costs,
    /// The moves that are owed depth, and how much.
    due: Vec<(usize, i32)>,
    ranks: Vec<i32>,
}

/// A node in hand.
pub(super) struct Node<'l> {
    pub list: &'l mut Vec<Candidate>,
    /// The chance node with no move recorded.
    pub empty: Chance,
    /// Whether `list` holds every move.
    pub complete: bool,
    /// Whether some value rests on a repetition or the fifty moves, and so on the way here.
    pub private: bool,
}

impl<'l> Node<'l> {
    pub fn whole(list: &'l mut Vec<Candidate>, empty: Chance) -> Self {
        Node { list, empty, complete: true, private: false }
    }

    fn replace(&mut self, index: usize, (candidate, private): (Candidate, bool)) {
        self.list[index] = candidate;
        self.private |= private;
    }

    /// Keeps the candidates that a slot has room for: every roll's best, then the cheapest.
    fn narrow(&mut self, scratch: &mut Scratch, best: &Chance) {
        if self.list.len() <= KEPT {
            return;
        }
        let (costs, mut open) = (&mut scratch.costs.costs, best.rules.all_rolls());
        let least = best.least_of(best.rules.all_rolls());
        for (index, (candidate, cost)) in self.list.iter().zip(costs.iter_mut()).enumerate() {
            let rolls =
                if candidate.value < least { RollSet::NONE } else { candidate.rolls & open };
            let led = best.led_by(rolls, candidate.value);
            open = open & !led;
            let rank = if led.is_empty() { *cost + 1 } else { 0 };
            // The index makes every rank different.
            *cost = rank << 12 | index as i32;
        }
        scratch.ranks.clone_from(costs);
        let (last, mut kept) = (*scratch.ranks.select_nth_unstable(KEPT - 1).1, 0);
        for (index, &rank) in costs.iter().enumerate() {
            self.list[kept] = self.list[index];
            kept += usize::from(rank <= last);
        }
        self.list.truncate(kept);
        self.complete = false;
    }
}

impl Searcher<'_> {
    /// Searches a node with some depth above 0. Gives its value, and whether that is private.
    fn deepen(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        depth: i32,
    ) -> Searched<(Value, bool)> {
        self.visit(worker)?;
        worker.with_list(|worker, list| {
            let (entry, private) = self.probe(path, list);
            let mut reached = entry.map_or(0, |entry| entry.depth.into());
            if let Some(entry) = entry.filter(|entry| reached >= depth || is_certain(entry.value)) {
                return Ok((entry.value, private));
            }
            let moves = list.iter().filter(|candidate| candidate.mv.is_some());
            let movable = moves.fold(RollSet::NONE, |rolls, candidate| rolls | candidate.rolls);
            // A node that is new gets its true chances when its moves are listed.
            let movable = if entry.is_some() { movable } else { self.rules.all_rolls() };
            let empty = Chance::new(self.rules, &path.board, path.ply, movable);
            let complete = entry.is_some_and(|entry| entry.complete);
            let mut node = Node { list, empty, complete, private };
            if entry.is_none() || !complete && self.widens(reached, depth) {
                self.widen(worker, path, &mut node, depth)?;
            }

            let (tuning, mut scratch) =
                (&self.config.tuning, worker.scratch.pop().unwrap_or_default());
            let price =
                |node: &Node, costs: &mut Costs| costs.by_value(tuning, node.list, &node.empty);
            while reached < depth {
                // Shallow values first, so that the deep work goes to the right moves.
                reached = depth.min(reached + tuning.step);
                self.spend(worker, path, &mut node, reached, &mut scratch, price)?;
            }
            let mut best = node.empty.clone().record_all(node.list);
            if best.value() < -ONE && !node.complete {
                // A loss is not certain while some move has not been tried.
                self.widen(worker, path, &mut node, i32::MAX)?;
                self.spend(worker, path, &mut node, depth, &mut scratch, price)?;
                best = node.empty.clone().record_all(node.list);
            }

            node.narrow(&mut scratch, &best);
            worker.scratch.push(scratch);
            let (value, depth, complete) = (best.value(), depth as u8, node.complete);
            let key = if node.private { path.private_key() } else { self.shared_key(path) };
            let entry = TableEntry { value, bound: Bound::Exact, depth, complete };
            self.config.table.store(key, path.ply, entry, node.list);
            Ok((value, node.private))
        })
    }

    fn shared_key(&self, path: &SearchPath) -> u64 {
        path.shared_key(self.clock_matters(path, REACH))
    }

    /// Loads a node from the table, and says whether it is private to this history.
    pub(super) fn probe(
        &self,
        path: &SearchPath,
        list: &mut Vec<Candidate>,
    ) -> (Option<TableEntry>, bool) {
        let entry = self.config.table.load(path.private_key(), path.ply, list);
        if entry.is_some() {
            return (entry, true);
        }
        (self.config.table.load(self.shared_key(path), path.ply, list), false)
    }

    /// Searches each candidate with `depth` less its cost, until the costs call for no more.
    pub(super) fn spend<'l>(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        node: &mut Node<'l>,
        depth: i32,
        Scratch { costs, due, .. }: &mut Scratch,
        price: impl Fn(&Node<'l>, &mut Costs),
    ) -> Searched<()> {
        loop {
            price(node, costs);
            due.clear();
            for (index, (candidate, cost)) in node.list.iter().zip(&costs.costs).enumerate() {
                if depth - cost > candidate.depth.into() && !is_certain(candidate.value) {
                    due.push((index, depth - cost));
                }
            }
            due.sort_unstable_by_key(|&(index, depth)| (-depth, index));
            match due.first() {
                None => return Ok(()),
                Some(&(_, most)) if self.config.threads > 1 && most >= SPLIT_DEPTH => {
                    let node = Mutex::new(&mut *node);
                    self.split(worker, due.len(), |worker, turn| {
                        let (index, depth) = due[turn];
                        let candidate = lock(&node).list[index];
                        let searched = self.search_move(worker, path, candidate, depth)?;
                        lock(&node).replace(index, searched);
                        Ok(())
                    })?;
                }
                Some(_) => {
                    for &(index, depth) in due.iter() {
                        node.replace(
                            index,
                            self.search_move(worker, path, node.list[index], depth)?,
                        );
                    }
                }
            }
        }
    }

    /// A candidate once it has been given `depth`, and whether its value is private.
    fn search_move(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        candidate: Candidate,
        depth: i32,
    ) -> Searched<(Candidate, bool)> {
        let (value, private) = self.deepen(worker, &self.child(path, &candidate), depth)?;
        let (mut value, tuning) = (candidate.orient(value), &self.config.tuning);
        if !is_certain(value) {
            let memory = if candidate.depth == 0 { tuning.first_memory } else { tuning.memory };
            value += (memory * f64::from(candidate.value - value)) as Value;
        }
        Ok((Candidate { value, depth: depth as u8, ..candidate }, private))
    }
}
