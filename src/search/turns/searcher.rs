//! What one search over whole turns shares among its threads: the limits and the table.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::worker::TurnWorker;
use crate::board::Move;
use crate::eval::Value;
use crate::host::Instant;
use crate::rules::RollSet;
use crate::rules::turn::TurnState;
use crate::search::chance::Candidate;
use crate::search::searcher::{Halt, Searched};
use crate::search::table::{Bound, TableEntry};
use crate::search::{Limits, SearchConfig};
use crate::sync::lock;

/// A searched position's value, and a typical roll with its best turn.
pub(super) struct Found {
    pub value: Value,
    pub roll: usize,
    pub moves: ArrayVec<Move, 3>,
}

pub(super) struct TurnSearcher<'a> {
    pub config: SearchConfig<'a>,
    pub limits: &'a Limits,
    pub started: Instant,
    deadline: Option<Instant>,
    nodes: AtomicU64,
    idle_workers: Mutex<Vec<TurnWorker>>,
}

impl<'a> TurnSearcher<'a> {
    pub fn new(config: SearchConfig<'a>, limits: &'a Limits) -> Self {
        let started = Instant::now();
        let deadline = limits.allowance().and_then(|time| started.checked_add(time));
        let (nodes, idle_workers) = Default::default();
        TurnSearcher { config, limits, started, deadline, nodes, idle_workers }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Lends `job` a worker that has turned to `state`.
    pub fn at<T>(&self, state: &TurnState, job: impl FnOnce(&mut TurnWorker) -> T) -> T {
        let idle = lock(&self.idle_workers).pop();
        let mut worker = idle.unwrap_or_else(|| TurnWorker::new(self.config.evaluator));
        worker.start(state);
        let result = job(&mut worker);
        self.count_nodes(&mut worker);
        lock(&self.idle_workers).push(worker);
        result
    }

    pub fn count_nodes(&self, worker: &mut TurnWorker) {
        self.nodes.fetch_add(std::mem::take(&mut worker.valuer.nodes), Relaxed);
    }

    pub fn check_limits(&self) -> Searched<()> {
        let reached = self.limits.is_reached(self.nodes(), self.deadline);
        if reached { Err(Halt) } else { Ok(()) }
    }

    /// Runs `job` on each item, on all the threads. Calls may nest.
    pub fn each<T: Send>(
        &self,
        items: &mut [T],
        job: impl Fn(&mut T) -> Searched<()> + Send + Sync,
    ) -> Searched<()> {
        match self.config.threads {
            1 => items.iter_mut().try_for_each(job),
            _ => items.par_iter_mut().with_max_len(1).try_for_each(job),
        }
    }

    /// Each level has its own entry. So a value follows from the position and the level alone, and
    /// neither threads nor earlier searches change it.
    fn key(&self, state: &TurnState, level: usize) -> u64 {
        let clock = if self.config.exact { u64::from(state.halfmove_clock()) + 1 } else { 0 };
        state.key() ^ (clock << 8 | level as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    pub fn load(&self, state: &TurnState, level: usize) -> Option<Found> {
        let mut list = Vec::new();
        let entry = self.config.table.load(self.key(state, level), 0, &mut list)?;
        let moves = list.iter().filter_map(|candidate| candidate.mv).take(3).collect();
        Some(Found { value: entry.value, roll: list.first()?.rolls.0 as usize, moves })
    }

    /// The turn takes the places of three candidates, each with the roll's number for its rolls.
    pub fn store(&self, state: &TurnState, level: usize, found: &Found) {
        let roll = RollSet(found.roll as u32);
        let list = [0, 1, 2].map(|i| Candidate::new(found.moves.get(i).copied(), roll, false));
        let entry = TableEntry {
            value: found.value,
            bound: Bound::Exact,
            depth: level as u8,
            complete: false,
        };
        self.config.table.store(self.key(state, level), 0, entry, &list);
    }
}
