//! A child process that answers questions within a time limit, and never outlives the manager.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use aleator_base::{Lines, Stop, quoted};
use aleator_protocol::{BEST_MOVE, Command, READY_OK, UCI_OK, first_word};

use super::Failure;
use super::guard::Guard;
use super::response::Response;
use crate::log::Log;

/// Longer lines from an engine are cut to this many bytes.
const MAX_LINE_LENGTH: usize = 16 << 10;
/// How many of the lines before an answer are kept.
const MAX_LINES: usize = 1000;
/// The words that end an answer.
const ANSWERS: [&str; 3] = [BEST_MOVE, READY_OK, UCI_OK];
/// How often a wait looks whether the engine has died or the tournament was called off. An answer ends it at once.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// How long an engine has to obey `quit`.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    responses: Receiver<Response>,
    /// The last line of its standard error, which often explains a crash.
    complaint: Arc<Mutex<String>>,
    pub log: Log,
    stop: Stop,
    _guard: Guard,
}

impl Process {
    pub fn spawn(mut command: std::process::Command, log: Log, stop: Stop) -> io::Result<Process> {
        let guard = Guard::over(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three were piped")
        };
        let (sender, responses) = mpsc::sync_channel(4);
        let process = Process {
            child,
            input,
            responses,
            complaint: Arc::default(),
            log,
            stop,
            _guard: guard,
        };
        // An engine that stops reading must not block the manager.
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&process.input, true)?;

        let log = process.log.clone();
        thread::Builder::new().spawn(move || gather_responses(output, &sender, &log))?;
        let (log, complaint) = (process.log.clone(), Arc::clone(&process.complaint));
        thread::Builder::new().spawn(move || {
            for line in lines(errors) {
                log.quote('!', &line);
                if let Ok(mut last) = complaint.lock() {
                    *last = line;
                }
            }
        })?;
        Ok(process)
    }

    /// Sends `commands` in one write, and waits for the line that starts with `answer`.
    pub fn ask(
        &mut self,
        commands: &[Command],
        answer: &str,
        limit: Duration,
    ) -> Result<Response, Failure> {
        let deadline = Instant::now() + limit;
        if self.send(commands, deadline).is_err_and(|error| !is_transient(&error)) {
            return Err(self.crash());
        }
        // Something that the engine started may hold its pipes open after its death.
        let mut has_failed = false;
        while !self.stop.is_stopped() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.responses.recv_timeout(left.min(HEARTBEAT)) {
                Ok(response) if response.answer.starts_with(answer) => return Ok(response),
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                _ => {}
            }
            let exit = self.child.try_wait().ok().flatten();
            // One that ended well may have been a launcher, so its time is waited out.
            if has_failed || left.is_zero() && exit.is_some() {
                return Err(self.crash());
            }
            if left.is_zero() {
                let seconds = limit.as_secs_f64();
                return Err(Failure::Silent(format!("hung: no {answer} within {seconds:.3} s")));
            }
            // Its last words get one more beat to arrive.
            has_failed = exit.is_some_and(|status| !status.success());
        }
        Err(Failure::CalledOff)
    }

    fn send(&mut self, commands: &[Command], deadline: Instant) -> io::Result<()> {
        let commands: String = commands.iter().map(|command| format!("{command}\n")).collect();
        self.log.write('<', &commands);
        let mut rest = commands.as_bytes();
        while !rest.is_empty() {
            match self.input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error)
                    if is_transient(&error)
                        && Instant::now() < deadline
                        && !self.stop.is_stopped() =>
                {
                    thread::sleep(Duration::from_millis(1));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Describes the end of an engine that has exited or closed a pipe.
    fn crash(&mut self) -> Failure {
        // A signal to the whole job may reach the engine first. That is no fault of the engine's.
        thread::sleep(Duration::from_millis(50));
        if self.stop.is_stopped() {
            return Failure::CalledOff;
        }
        let mut cause = match self.child.try_wait() {
            Ok(Some(status)) => format!("crashed ({status})"),
            _ => "crashed (it closed its pipe)".to_owned(),
        };
        if let Some(last) = self.complaint.lock().ok().filter(|last| !last.is_empty()) {
            cause += &format!(", saying {}", quoted(&last));
        }
        Failure::Fault(cause)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let deadline = Instant::now() + TIME_TO_QUIT;
        if self.send(&[Command::Quit], deadline).is_ok() {
            // The responses end when the engine does.
            while let Some(left) = deadline.checked_duration_since(Instant::now())
                && self.responses.recv_timeout(left).is_ok()
            {}
        }
        // Both fail only if the process has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

/// Wakes the manager once for each answer, however much the engine says on the way.
fn gather_responses(output: impl Read, responses: &SyncSender<Response>, log: &Log) {
    let mut said = VecDeque::new();
    for line in lines(output) {
        let arrived = Instant::now();
        log.quote('>', &line);
        if ANSWERS.contains(&first_word(&line).0) {
            let response = Response { lines: std::mem::take(&mut said), answer: line, arrived };
            if responses.send(response).is_err() {
                return;
            }
        } else {
            if said.len() == MAX_LINES {
                said.pop_front();
            }
            said.push_back(line);
        }
    }
}

/// The trimmed lines of a pipe, whatever bytes they hold.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut lines = Lines::new(pipe, MAX_LINE_LENGTH);
    std::iter::from_fn(move || Some(lines.read().ok()??.text()))
}
