//! Ctrl-C and the requests to end, for every command.
//!
//! A command that does not ask to hear of them is simply ended by them. Either way a signal that
//! the program was started to ignore, as under `nohup`, stays ignored.

use aleator_base::Stop;
use anyhow::{Context, Result};

/// What a shell reports for a program that Ctrl-C ended.
pub(super) const INTERRUPTED: i32 = 130;

/// Signals that come closer together than this are one request, as when `timeout` sends one to a
/// program and then to its group.
#[cfg(unix)]
const ECHO: std::time::Duration = std::time::Duration::from_millis(50);

/// Calls `action` on another thread at the first signal. A second one ends the program, whatever
/// it or `action` is doing. A hang-up never does, since a closed terminal can send two. A process
/// calls this once.
pub(super) fn on_interrupt(action: impl FnOnce() + Send + 'static) -> Result<()> {
    listen(action).context("cannot catch Ctrl-C")
}

/// A stop that the first signal sets.
pub(super) fn stop_on_interrupt() -> Result<Stop> {
    let stop = Stop::default();
    let signal = stop.clone();
    on_interrupt(move || signal.stop()).map(|()| stop)
}

#[cfg(unix)]
fn listen(action: impl FnOnce() + Send + 'static) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let all = [(SIGINT, "INT"), (SIGTERM, "TERM"), (SIGHUP, "HUP")];
    let mut signals = Signals::new(all.iter().filter(|s| !is_ignored(s.1)).map(|s| s.0))?;
    std::thread::Builder::new().spawn(move || {
        signals.forever().next();
        let asked = std::time::Instant::now();
        std::thread::spawn(action);
        if signals.forever().any(|signal| signal != SIGHUP && asked.elapsed() > ECHO) {
            signal_hook::low_level::exit(INTERRUPTED);
        }
    })?;
    Ok(())
}

/// Safe Rust cannot read a signal's disposition. But a child inherits an ignored signal, and so
/// survives sending it to itself.
#[cfg(unix)]
fn is_ignored(name: &str) -> bool {
    let script = format!("kill -s {name} $$");
    let shell = std::process::Command::new("/bin/sh").args(["-c", &script]).output();
    shell.is_ok_and(|shell| shell.status.success())
}

#[cfg(not(unix))]
fn listen(action: impl FnOnce() + Send + 'static) -> Result<()> {
    let mut action = Some(action);
    Ok(ctrlc::set_handler(move || match action.take() {
        Some(action) => drop(std::thread::spawn(action)),
        None => std::process::exit(INTERRUPTED),
    })?)
}
