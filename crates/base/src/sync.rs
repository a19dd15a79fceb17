//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in one thread reaches the caller anyway, so poisoning has nothing to add.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Workers that are costly to set up, and so wait here for any thread's next job.
pub struct Idle<W>(Mutex<Vec<W>>);

impl<W> Default for Idle<W> {
    fn default() -> Self {
        Idle(Mutex::default())
    }
}

impl<W> Idle<W> {
    pub fn hire(&self) -> Option<W> {
        lock(&self.0).pop()
    }

    pub fn release(&self, worker: W) {
        lock(&self.0).push(worker);
    }
}
