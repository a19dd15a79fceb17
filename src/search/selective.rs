//! The selective search: each move is followed as far as it is likely to be played.
//!
//! A node is given an *effort*, the logarithm of the work to spend on it. Its moves are first valued
//! statically. A softmax of those values within each roll, times the roll's chance, gives each
//! move's share of the turn, and a move with half the share gets half the work. As values change,
//! shares are dealt again. The table keeps each node's best moves, so deepening repeats little.

use std::sync::Mutex;

use super::chance::{self, Candidate, Chance};
use super::leaf::static_value;
use super::path::SearchPath;
use super::searcher::{Searched, Searcher, Worker, lock};
use super::table::{Bound, KEPT, TableEntry};
use crate::eval::{INFINITE, ONE, Value, clamped, is_certain};
use crate::rules::{MAX_ROLLS, RollSet, Rules};

/// The effort that doubles the work.
pub(super) const DOUBLING: i32 = 4;
/// The effort that takes the likely lines about one turn further.
pub(super) const TURN: i32 = 3 * DOUBLING;
/// The effort of a move whose value is final.
pub(super) const SETTLED: u8 = u8::MAX;

/// What even a forced move costs, so that every line ends.
const TOLL: i32 = 2;
/// The loss in expected score that halves a move's share, in an even position.
const TEMPERATURE: f64 = 0.008;
/// From this effort on, a node takes back the moves that did not fit in the table.
const WIDENING_EFFORT: i32 = 7 * DOUBLING;
/// Work with less effort than this is too quick to be worth sharing between threads.
const SPLIT_EFFORT: i32 = 3 * DOUBLING;
/// About how many turns below a node its value is settled, for telling whether the clock matters.
const REACH: u16 = 8;

/// 2 to the power `x`, linear between whole powers. Unlike `exp2` it is the same on every machine.
#[inline(always)]
fn rough_exp2(x: f64) -> f64 {
    f64::from_bits(((x.max(-1000.0) + 1023.0) * (1u64 << 52) as f64) as i64 as u64)
}

/// The effort that a share of the work gives up: the inverse of [`rough_exp2`], negated.
#[inline(always)]
fn cost_of(share: f64) -> i32 {
    ((1f64.to_bits() as i64 - share.to_bits() as i64) / ((1 << 52) / i64::from(DOUBLING))) as i32
}

/// How many halvings of its share a move suffers for each unit of value that it falls short, near
/// `value`. Values crowd together as a game nears its result, and so do their errors.
pub(super) fn sharpness(value: Value) -> f64 {
    let lead = f64::from(clamped(value)) / f64::from(ONE);
    1.0 / (TEMPERATURE * f64::from(2 * ONE) * (1.0 - 0.9 * lead * lead))
}

/// A node in hand.
pub(super) struct Node<'l, R> {
    pub list: &'l mut Vec<Candidate>,
    /// The chance node with no move recorded.
    pub empty: Chance<R>,
    /// Whether `list` holds every move.
    complete: bool,
    /// Whether some value rests on a repetition or the fifty moves, and so on the way here.
    private: bool,
}

impl<'l, R: Rules> Node<'l, R> {
    pub fn whole(list: &'l mut Vec<Candidate>, empty: Chance<R>) -> Self {
        Node { list, empty, complete: true, private: false }
    }

    /// What each candidate's share of the turn costs in effort.
    fn costs(&self, costs: &mut Vec<i32>) {
        let top = self.list.iter().map(|c| clamped(c.value)).max().unwrap_or(0);
        let sharpness = sharpness(top);
        let appeal = |c: &Candidate| rough_exp2(f64::from(clamped(c.value) - top) * sharpness);
        // Neighbours in the list mostly have the same rolls, so the rolls are walked once a run.
        let runs = || self.list.chunk_by(|a, b| a.rolls == b.rolls);
        let mut rates = [0.0; MAX_ROLLS];
        for run in runs() {
            let total: f64 = run.iter().map(appeal).sum();
            run[0].rolls.iter().for_each(|roll| rates[roll] += total);
        }
        for (roll, rate) in rates.iter_mut().enumerate().take(R::ROLLS.len()) {
            *rate = self.empty.chance_of(RollSet::only(roll)) / *rate;
        }
        costs.clear();
        for run in runs() {
            let rate: f64 = run[0].rolls.iter().map(|roll| rates[roll]).sum();
            costs.extend(run.iter().map(|c| TOLL + cost_of(appeal(c) * rate)));
        }
    }

    /// Keeps the candidates that a slot has room for: every roll's best, then the cheapest.
    fn narrow(&mut self, costs: &mut [i32], best: &Chance<R>) {
        if self.list.len() <= KEPT {
            return;
        }
        let mut open = R::ALL_ROLLS;
        for (index, (candidate, cost)) in self.list.iter().zip(costs.iter_mut()).enumerate() {
            let led = best.led_by(candidate.rolls & open, candidate.value);
            open = open & !led;
            let rank = if led.is_empty() { *cost + 1 } else { 0 };
            // The index makes every rank different.
            *cost = rank << 12 | index as i32;
        }
        let last = *costs.to_vec().select_nth_unstable(KEPT - 1).1;
        let mut ranks = costs.iter();
        self.list.retain(|_| ranks.next().is_some_and(|&rank| rank <= last));
        self.complete = false;
    }
}

impl<R: Rules> Searcher<'_, R> {
    /// Searches a node with some effort above 0. Gives its value, and whether that is private.
    fn deepen(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        effort: i32,
    ) -> Searched<(Value, bool)> {
        self.visit(worker)?;
        worker.with_list(|worker, list| {
            let (entry, private) = self.probe(path, list);
            let mut reached = entry.map_or(0, |entry| entry.depth.into());
            if let Some(entry) = entry.filter(|entry| reached >= effort || is_certain(entry.value))
            {
                return Ok((entry.value, private));
            }
            let moves = list.iter().filter(|candidate| candidate.mv.is_some());
            let movable = moves.fold(RollSet::NONE, |rolls, candidate| rolls | candidate.rolls);
            // A node that is new gets its true chances when its moves are listed.
            let movable = if entry.is_some() { movable } else { R::ALL_ROLLS };
            let empty = Chance::new(&path.board, path.ply, movable);
            let complete = entry.is_some_and(|entry| entry.complete);
            let mut node = Node { list, empty, complete, private };
            if effort >= WIDENING_EFFORT {
                self.widen(worker, path, &mut node)?;
            } else if entry.is_none() {
                (node.empty, node.complete) =
                    chance::list_likely::<R>(&path.board, path.ply, node.list);
                for candidate in node.list.iter_mut() {
                    node.private |= self.evaluate_quiescent(worker, path, candidate)?;
                }
            }

            let mut costs = Vec::with_capacity(node.list.len());
            while reached < effort {
                // Shallow values first, so that the deep work goes to the right moves.
                reached = effort.min(reached + 2 * DOUBLING);
                self.spend(worker, path, &mut node, reached, &mut costs, Node::costs)?;
            }
            let mut best = node.empty.clone().record_all(node.list);
            if best.value() < -ONE && !node.complete {
                // A loss is not certain while some move has not been tried.
                self.widen(worker, path, &mut node)?;
                self.spend(worker, path, &mut node, effort, &mut costs, Node::costs)?;
                best = node.empty.clone().record_all(node.list);
            }

            node.narrow(&mut costs, &best);
            let (value, depth, complete) = (best.value(), effort as u8, node.complete);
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

    /// Adds the moves that a node lacks, with their values at the horizon.
    fn widen(&self, worker: &mut Worker, path: &SearchPath, node: &mut Node<R>) -> Searched<()> {
        if std::mem::replace(&mut node.complete, true) {
            return Ok(());
        }
        worker.with_list(|worker, known| {
            std::mem::swap(known, node.list);
            node.empty = chance::list::<R>(&path.board, path.ply, node.list);
            for candidate in node.list.iter_mut() {
                match known.iter().find(|other| other.same_play(candidate)) {
                    Some(other) => *candidate = *other,
                    None => node.private |= self.evaluate_quiescent(worker, path, candidate)?,
                }
            }
            Ok(())
        })
    }

    /// Gives a candidate its value at the horizon, and says whether that is private.
    #[inline(always)]
    pub(super) fn evaluate_quiescent(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        candidate: &mut Candidate,
    ) -> Searched<bool> {
        let drawn = self.evaluate_statically(worker, path, candidate);
        if self.config.quiescence && candidate.effort != SETTLED {
            let child = self.child(path, candidate);
            let value = self.leaf(worker, &child.board, child.ply, (-INFINITE, INFINITE))?;
            candidate.value = candidate.orient(value);
        }
        Ok(drawn)
    }

    /// Gives a candidate its static value, and says whether it draws by repetition or the fifty
    /// moves. No limit stops this.
    #[inline(always)]
    pub(super) fn evaluate_statically(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        candidate: &mut Candidate,
    ) -> bool {
        worker.count_node();
        let child = self.child(path, candidate);
        let drawn = child.is_drawn::<R>();
        if drawn || R::is_dead(&child.board) {
            (candidate.value, candidate.effort) = (0, SETTLED);
        } else if let Some(value) = self.endgame_value(&child.board) {
            candidate.value = candidate.orient(value);
            // Tables know nothing of repetition, so the search goes on where one is near.
            candidate.effort = if child.is_near_repetition() { 0 } else { SETTLED };
        } else {
            let value = static_value::<R>(&mut worker.evaluator, &child.board, child.ply);
            candidate.value = candidate.orient(value);
        }
        drawn
    }

    /// Searches each candidate with `effort` less its cost, until the costs call for no more.
    pub(super) fn spend<'l>(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        node: &mut Node<'l, R>,
        effort: i32,
        costs: &mut Vec<i32>,
        price: impl Fn(&Node<'l, R>, &mut Vec<i32>),
    ) -> Searched<()> {
        loop {
            price(node, costs);
            let mut due: Vec<(usize, i32)> = (costs.iter().map(|cost| effort - cost).enumerate())
                .filter(|&(i, due)| {
                    due > node.list[i].effort.into() && !is_certain(node.list[i].value)
                })
                .collect();
            if due.is_empty() {
                return Ok(());
            }
            due.sort_by_key(|&(_, due)| -due);
            let node = Mutex::new(&mut *node);
            let job = |worker: &mut Worker, turn: usize| {
                let (index, effort) = due[turn];
                let candidate = lock(&node).list[index];
                let (value, private) =
                    self.deepen(worker, &self.child(path, &candidate), effort)?;
                let (value, effort) = (candidate.orient(value), effort as u8);
                let mut node = lock(&node);
                node.list[index] = Candidate { value, effort, ..candidate };
                node.private |= private;
                Ok(())
            };
            if self.config.threads > 1 && due[0].1 >= SPLIT_EFFORT {
                self.split(worker, due.len(), job)?;
            } else {
                (0..due.len()).try_for_each(|turn| job(worker, turn))?;
            }
        }
    }
}
