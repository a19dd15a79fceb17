//! Pressing Ctrl-C at a program.

use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// Starts a program that will hear Ctrl-C, even from tests that a script runs in the background.
/// Those ignore the signal, and a child inherits an ignored signal but not a caught one.
pub fn spawn(command: &mut Command) -> Child {
    flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true))).unwrap();
    command.spawn().unwrap()
}

pub fn press(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}
