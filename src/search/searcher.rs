//! What one search shares among its threads, and what each thread keeps to itself.

use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use super::chance::Candidate;
use super::path::{GameHistory, SearchPath};
use super::selective::Scratch;
use super::shares::Costs;
use super::{Limits, TranspositionTable, Tuning};
use crate::board::Board;
use crate::eval::{Evaluator, FADE_FROM, Value};
use crate::game::Game;
use crate::host::Instant;
use crate::rules::{Choice, Rules};
use crate::sync::lock;
use crate::tablebase::TableSet;

/// The means that a search works with.
#[derive(Clone, Copy)]
pub(crate) struct SearchConfig<'a> {
    pub table: &'a TranspositionTable,
    pub evaluator: &'a Evaluator,
    pub endgames: &'a TableSet,
    /// With more than one, the search must be run inside a rayon pool of this size.
    pub threads: usize,
    /// Turns off everything that could change the value of a search to a given depth.
    pub exact: bool,
    /// Whether captures and checks are played out at the leaves.
    pub quiescence: bool,
    pub tuning: Tuning,
    /// Whether a clock is spent by how close the choice is, and not in even shares.
    pub soft_limit: bool,
}

impl<'a> SearchConfig<'a> {
    /// The strongest way to search with one thread.
    pub fn new(table: &'a TranspositionTable, evaluator: &'a Evaluator) -> SearchConfig<'a> {
        SearchConfig {
            table,
            evaluator,
            endgames: TableSet::NONE,
            threads: 1,
            exact: false,
            soft_limit: false,
            quiescence: !evaluator.sees_threats(),
            tuning: if evaluator.has_ranker() { Tuning::RANKED } else { Tuning::FULL_WIDTH },
        }
    }
}

/// A limit was reached, and the node in hand has no value.
pub(super) struct Halt;

pub(super) type Searched<T> = Result<T, Halt>;

/// How many nodes a thread visits between looks at the limits.
const NODES_PER_LOOK: u64 = 128;

/// One thread's own state.
pub(super) struct Worker {
    pub evaluator: Evaluator,
    /// Nodes not yet added to the shared count.
    nodes: u64,
    spare_lists: Vec<Vec<Candidate>>,
    pub scratch: Vec<Scratch>,
    /// The moves that are being ranked, their scores and their costs.
    pub choices: Vec<Choice>,
    pub scores: Vec<f32>,
    pub ranks: Costs,
}

impl Worker {
    pub fn new(evaluator: &Evaluator) -> Worker {
        Worker {
            evaluator: evaluator.clone(),
            nodes: 0,
            spare_lists: Vec::new(),
            scratch: Vec::new(),
            choices: Vec::new(),
            scores: Vec::new(),
            ranks: Costs::default(),
        }
    }

    /// Lends `job` an empty list. Lists grow as needed, so no position has too many moves.
    #[inline(always)]
    pub fn with_list<T>(&mut self, job: impl FnOnce(&mut Worker, &mut Vec<Candidate>) -> T) -> T {
        let mut list = self.spare_lists.pop().unwrap_or_else(|| Vec::with_capacity(256));
        list.clear();
        let result = job(self, &mut list);
        self.spare_lists.push(list);
        result
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
    }
}

pub(super) struct Searcher<'a, R> {
    pub config: SearchConfig<'a>,
    pub played: GameHistory,
    pub started: Instant,
    limits: &'a Limits,
    deadline: Option<Instant>,
    nodes: AtomicU64,
    halted: AtomicBool,
    idle_workers: Mutex<Vec<Worker>>,
    rules: PhantomData<R>,
}

impl<'a, R: Rules> Searcher<'a, R> {
    pub fn new(config: SearchConfig<'a>, game: &Game, limits: &'a Limits) -> Self {
        let started = Instant::now();
        Searcher {
            config,
            played: GameHistory::new(game),
            started,
            limits,
            deadline: limits.allowance().and_then(|time| started.checked_add(time)),
            nodes: AtomicU64::new(0),
            halted: AtomicBool::new(false),
            idle_workers: Mutex::default(),
            rules: PhantomData,
        }
    }

    /// Puts `time` in place of the clock's even share. A fixed time still holds.
    pub fn allow(&mut self, time: Duration) {
        let time = self.limits.time.map_or(time, |fixed| fixed.min(time));
        self.deadline = self.started.checked_add(time);
    }

    #[inline(always)]
    pub fn child<'t>(&self, path: &'t SearchPath, candidate: &Candidate) -> SearchPath<'t> {
        path.child::<R>(candidate.mv, candidate.again, &self.played)
    }

    /// Whether the halfmove clock may bear on values within `turns` of a node.
    #[inline(always)]
    pub fn clock_matters(&self, path: &SearchPath, turns: u16) -> bool {
        path.board.halfmove_clock > FADE_FROM - turns || !self.config.endgames.is_empty()
    }

    /// A position's value from an endgame table. A mate is left to the search, which counts its
    /// distance.
    #[inline(always)]
    pub fn endgame_value(&self, board: &Board) -> Option<Value> {
        let mated = || board.in_check() && R::movable(board).is_empty();
        self.config.endgames.value(board).filter(|_| !mated())
    }

    /// Adds a worker's nodes to the count, and returns the total.
    pub fn nodes(&self, worker: &mut Worker) -> u64 {
        let own = std::mem::take(&mut worker.nodes);
        self.nodes.fetch_add(own, Relaxed) + own
    }

    /// Counts a node, and now and then looks at the limits.
    #[inline(always)]
    pub fn visit(&self, worker: &mut Worker) -> Searched<()> {
        worker.count_node();
        if worker.nodes < NODES_PER_LOOK { Ok(()) } else { self.check_limits(worker) }
    }

    #[inline(never)]
    pub fn check_limits(&self, worker: &mut Worker) -> Searched<()> {
        let nodes = self.nodes(worker);
        if self.halted.load(Relaxed)
            || self.limits.stop.is_stopped()
            || self.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.halted.store(true, Relaxed);
            return Err(Halt);
        }
        Ok(())
    }

    /// Runs `job` on each index below `count`, starting them in order, on this thread and on any
    /// that fall idle meanwhile. Calls may nest: that is how the node below the root is split too.
    pub fn split(
        &self,
        worker: &mut Worker,
        count: usize,
        job: impl Fn(&mut Worker, usize) -> Searched<()> + Sync,
    ) -> Searched<()> {
        let next = AtomicUsize::new(0);
        let work = |worker: &mut Worker| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            // A halt is also left in `self.halted`.
            let wanted = |&index: &usize| index < count && !self.halted.load(Relaxed);
            let _ = indices.take_while(wanted).try_for_each(|i| job(worker, i));
        };
        let help = |_: &rayon::Scope| {
            if next.load(Relaxed) < count {
                let idle = lock(&self.idle_workers).pop();
                let mut helper = idle.unwrap_or_else(|| Worker::new(self.config.evaluator));
                work(&mut helper);
                self.nodes(&mut helper);
                lock(&self.idle_workers).push(helper);
            }
        };
        rayon::in_place_scope(|scope| {
            (1..self.config.threads.min(count)).for_each(|_| scope.spawn(help));
            work(worker);
        });
        if self.halted.load(Relaxed) { Err(Halt) } else { Ok(()) }
    }
}
