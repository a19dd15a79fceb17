//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in one thread reaches the caller anyway, so poisoning has nothing to add.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
