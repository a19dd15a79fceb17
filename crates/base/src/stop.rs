//! Ending a long job early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::host::Instant;

/// A signal that ends a search from another thread. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>, Option<Instant>);

impl Stop {
    /// Asks the search to return its best answer so far.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Stop::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed) || self.1.is_some_and(|end| Instant::now() >= end)
    }

    /// The same signal, which also counts as given from `deadline` on.
    #[doc(hidden)]
    pub fn until(&self, deadline: Option<Instant>) -> Stop {
        Stop(self.0.clone(), self.1.into_iter().chain(deadline).min())
    }
}
