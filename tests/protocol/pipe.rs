//! The program at the other end of a real pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pipe {
    pub child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Pipe {
    pub fn open() -> Pipe {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));
        Pipe { input: child.stdin.take(), child, output }
    }

    /// Sends commands parted by `; `, all in one write.
    pub fn send(&mut self, commands: &str) {
        self.write((commands.replace("; ", "\n") + "\n").as_bytes());
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// The next line, or `None` when the output has ended.
    pub fn line(&mut self) -> Option<String> {
        match self.output.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            other => other.ok(),
        }
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.line().unwrap_or_else(|| panic!("no {prefix:?} after {lines:#?}"));
            lines.push(line);
        }
        lines
    }

    /// Ends the input, and gives the rest of the output once the program has exited happily.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        let lines = std::iter::from_fn(|| self.line()).collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
