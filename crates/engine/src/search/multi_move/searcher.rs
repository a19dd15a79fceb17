//! What one search over whole turns shares among its threads: the limits and the table.

use aleator_base::Idle;
use aleator_rules::multi_move::TurnState;
use aleator_rules::{Play, RollSet};
use rayon::prelude::*;

use super::worker::{TurnWorker, known_value};
use crate::eval::Value;
use crate::search::SearchConfig;
use crate::search::candidate::Candidate;
use crate::search::limits::{Budget, Searched};
use crate::search::table::{Bound, TableEntry};

/// A searched position's value, and a typical roll with its best turn.
pub(super) struct Found {
    pub value: Value,
    pub roll: usize,
    pub moves: Play,
}

pub(super) struct TurnSearcher<'a> {
    pub config: SearchConfig<'a>,
    pub budget: &'a Budget<'a>,
    /// Serves if the caller keeps none.
    own_idle: Idle<TurnWorker>,
}

impl<'a> TurnSearcher<'a> {
    pub fn new(config: SearchConfig<'a>, budget: &'a Budget<'a>) -> Self {
        TurnSearcher { config, budget, own_idle: Idle::default() }
    }

    /// Lends `job` a worker that has turned to `state`.
    pub fn at<T>(&self, state: &TurnState, job: impl FnOnce(&mut TurnWorker) -> T) -> T {
        let idle = self.config.idle.map_or(&self.own_idle, |idle| &idle.multi_move);
        let SearchConfig { evaluator, endgames, .. } = self.config;
        let mut worker =
            idle.hire().unwrap_or_else(|| TurnWorker::new(evaluator).with_endgames(endgames));
        worker.start(state);
        let result = job(&mut worker);
        self.budget.spend(&mut worker.valuer.nodes);
        idle.release(worker);
        result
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

    /// The value of a game that is over or in an endgame table.
    #[inline]
    pub fn known(&self, state: &TurnState) -> Option<Value> {
        known_value(self.config.endgames, state)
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
        let roll = RollSet(found.roll as u64);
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
