//! What one search shares among its threads, and what each thread keeps to itself.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use aleator_base::Idle;
use aleator_rules::{Board, Choice, Game, Rules};

use super::path::{GameHistory, SearchPath};
use super::selective::Scratch;
use super::shares::Costs;
use crate::eval::{Evaluator, FADE_FROM, Value};
use crate::search::SearchConfig;
use crate::search::candidate::Candidate;
use crate::search::limits::{Budget, Halt, Searched};

/// How many nodes a thread visits between looks at the limits.
const NODES_PER_LOOK: u64 = 128;
/// Few positions have more moves.
pub(super) const USUAL_MOVES: usize = 256;

/// One thread's own state.
pub(in crate::search) struct Worker {
    pub evaluator: Evaluator,
    /// Nodes not yet added to the shared count.
    nodes: u64,
    spare_lists: Vec<Vec<Candidate>>,
    pub(super) scratch: Vec<Scratch>,
    /// The moves that are being ranked, their scores and their costs.
    pub choices: Vec<Choice>,
    pub scores: Vec<f32>,
    pub(super) ranks: Costs,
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
        let mut list = self.spare_lists.pop().unwrap_or_else(|| Vec::with_capacity(USUAL_MOVES));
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

pub(super) struct Searcher<'a> {
    pub config: SearchConfig<'a>,
    pub played: GameHistory,
    pub rules: &'static Rules,
    budget: &'a Budget<'a>,
    /// Serves if the caller keeps none.
    own_idle: Idle<Worker>,
}

impl<'a> Searcher<'a> {
    pub fn new(config: SearchConfig<'a>, game: &Game, budget: &'a Budget<'a>) -> Self {
        let (played, rules) = (GameHistory::new(game), game.variant().rules());
        Searcher { config, played, rules, budget, own_idle: Idle::default() }
    }

    fn idle(&self) -> &Idle<Worker> {
        self.config.idle.map_or(&self.own_idle, |idle| &idle.one_move)
    }

    pub fn hire(&self) -> Worker {
        self.idle().hire().unwrap_or_else(|| Worker::new(self.config.evaluator))
    }

    pub fn release(&self, mut worker: Worker) {
        self.count_nodes(&mut worker);
        self.idle().release(worker);
    }

    #[inline(always)]
    pub fn child<'t>(&self, path: &'t SearchPath, candidate: &Candidate) -> SearchPath<'t> {
        path.child(self.rules, candidate.mv, candidate.again, &self.played)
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
        let mated = || board.in_check() && self.rules.movable(board).is_empty();
        self.config.endgames.value(board).filter(|_| !mated())
    }

    /// Adds a worker's nodes to the count.
    pub fn count_nodes(&self, worker: &mut Worker) {
        self.budget.spend(&mut worker.nodes);
    }

    /// Counts a node, and now and then looks at the limits.
    #[inline(always)]
    pub fn visit(&self, worker: &mut Worker) -> Searched<()> {
        worker.count_node();
        if worker.nodes < NODES_PER_LOOK { Ok(()) } else { self.check_limits(worker) }
    }

    #[inline(never)]
    pub fn check_limits(&self, worker: &mut Worker) -> Searched<()> {
        self.count_nodes(worker);
        self.budget.check()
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
            // A halt is also left in the budget.
            let wanted = |&index: &usize| index < count && !self.budget.is_halted();
            let _ = indices.take_while(wanted).try_for_each(|i| job(worker, i));
        };
        let help = |_: &rayon::Scope| {
            if next.load(Relaxed) < count {
                let mut helper = self.hire();
                work(&mut helper);
                self.release(helper);
            }
        };
        rayon::in_place_scope(|scope| {
            (1..self.config.threads.min(count)).for_each(|_| scope.spawn(help));
            work(worker);
        });
        if self.budget.is_halted() { Err(Halt) } else { Ok(()) }
    }
}
