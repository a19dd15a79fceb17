//! Ending a piece of work at a deadline, or sooner at the user's wish.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use aleator_base::Stop;

const POLL: Duration = Duration::from_millis(10);

/// Runs `work` with a signal that is set at `deadline`, or as soon as `stop` is.
pub(crate) fn until<T>(deadline: Instant, stop: &Stop, work: impl FnOnce(&Stop) -> T) -> T {
    let (halt, (working, watching)) = (&Stop::default(), mpsc::channel::<()>());
    let is_over = move || stop.is_stopped() || Instant::now() >= deadline;
    if is_over() {
        halt.stop();
    }
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while !is_over() && watching.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {}
            halt.stop();
        });
        let _working = working;
        work(halt)
    })
}
