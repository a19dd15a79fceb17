//! Long calls, which let other threads run and obey Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use aleator_base::Stop;
use pyo3::prelude::*;

/// How often Python's signal handlers get their turn.
const HEARTBEAT: Duration = Duration::from_millis(20);
/// A search needs more than some systems give a thread.
const STACK: usize = 8 << 20;

/// Runs `job` on a thread of its own. If a signal's handler raises an exception meanwhile, the job
/// is stopped and the exception passed on.
pub fn interruptibly<T: Send>(py: Python, job: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let stop = &Stop::default();
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the job ends, even by a panic.
        let (running, mut ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let _running = running;
            job(stop)
        })?;
        let mut signals = Ok(());
        loop {
            let ended = &mut ended;
            if py.detach(move || ended.recv_timeout(HEARTBEAT)) != Err(RecvTimeoutError::Timeout) {
                break;
            }
            signals = signals.and_then(|()| py.check_signals().inspect_err(|_| stop.stop()));
        }
        let done = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        signals.map(|()| done)
    })
}
