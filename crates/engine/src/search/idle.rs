//! Workers that wait for more work with the same evaluator and tables.

use std::sync::Mutex;

use aleator_base::lock;

use super::multi_move::TurnWorker;
use super::one_move::Worker;

/// Setting a worker up costs a fifth of a search of one turn, so a playout keeps them from turn to turn.
#[derive(Default)]
pub struct IdleWorkers {
    pub(super) one_move: Idle<Worker>,
    pub(super) multi_move: Idle<TurnWorker>,
}

/// The idle workers of one kernel.
pub(super) struct Idle<W>(Mutex<Vec<W>>);

impl<W> Default for Idle<W> {
    fn default() -> Self {
        Idle(Mutex::default())
    }
}

impl<W> Idle<W> {
    /// An idle worker, or else a `new` one.
    pub fn hire(&self, new: impl FnOnce() -> W) -> W {
        let idle = lock(&self.0).pop();
        idle.unwrap_or_else(new)
    }

    pub fn release(&self, worker: W) {
        lock(&self.0).push(worker);
    }
}
