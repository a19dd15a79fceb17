//! The part of UCI that engines with and without dice share.

use std::fmt::Write;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::process::{Process, Reply};
use super::{Failure, Turn};
use crate::arena::log::Log;
use crate::arena::spec::{Protocol, Spec};
use crate::board::Move;
use crate::engine::Stop;
use crate::error::quoted;
use crate::rules::Variant;

/// How long an engine has to answer `uci`, unless `timeout` says otherwise.
const TIME_TO_START: Duration = Duration::from_secs(10);

/// Where an engine's program is.
pub(in crate::arena) struct Launcher(PathBuf);

impl Launcher {
    /// A relative path is looked for in the engine's directory first, and a bare name there before
    /// the `PATH`.
    pub fn find(spec: &Spec) -> Result<Launcher> {
        let directory = spec.directory.as_deref().map(Path::new);
        if let Some(directory) = directory {
            ensure!(directory.is_dir(), "there is no directory {}", directory.display());
        }
        let Some(command) = spec.command.as_deref() else {
            return Ok(Launcher(std::env::current_exe().context("cannot find this program")?));
        };
        let beside = directory.map(|directory| directory.join(command));
        Ok(Launcher(match beside.filter(|program| program.is_file()) {
            Some(program) => path::absolute(program)?,
            None if command.contains(path::is_separator) => path::absolute(command)?,
            None => command.into(),
        }))
    }
}

/// All that it takes to start an engine, or to start it again.
pub(super) struct Setup<'a> {
    pub spec: &'a Spec,
    pub launcher: &'a Launcher,
    pub variant: Variant,
    pub log: Log,
    pub stop: Stop,
}

impl Setup<'_> {
    fn spawn(&self) -> Result<Process> {
        let program = &self.launcher.0;
        let mut command = Command::new(program);
        command.args(&self.spec.arguments);
        if let Some(directory) = &self.spec.directory {
            command.current_dir(directory);
        }
        Process::spawn(command, self.log.clone(), self.stop.clone()).with_context(|| {
            let spaced = self.spec.command.as_ref().is_some_and(|command| command.contains(' '));
            let hint = if spaced { " (give each argument as arg=)" } else { "" };
            format!("cannot be started as {}{hint}", quoted(&program.to_string_lossy()))
        })
    }
}

/// A running engine with its options set.
pub(super) struct Session {
    process: Process,
    /// The names of the options that it lists.
    options: Vec<String>,
    patience: Duration,
}

impl Session {
    pub fn start(setup: &Setup) -> Result<Session, Failure> {
        let spec = setup.spec;
        let mut process = setup.spawn().map_err(Failure::Fatal)?;
        let greeting = process.ask("uci\n", "uciok", spec.timeout.unwrap_or(TIME_TO_START))?;
        let options = greeting.lines.iter().filter_map(|line| option_name(line)).collect();
        let mut session = Session { process, options, patience: spec.patience() };

        let mut commands = String::new();
        let has_dice = setup.variant != Variant::Chess;
        if spec.protocol == Protocol::Uci && (has_dice || session.lists("UCI_Variant")) {
            let _ = writeln!(commands, "setoption name UCI_Variant value {}", setup.variant);
        }
        for (name, value) in &spec.options {
            let _ = writeln!(commands, "setoption name {name} value {value}");
        }
        session.carry_out(&commands)?;
        Ok(session)
    }

    fn lists(&self, option: &str) -> bool {
        self.options.iter().any(|name| name.eq_ignore_ascii_case(option))
    }

    /// Whether the engine lists options, but not this one. A bare guest may list none.
    pub fn omits(&self, option: &str) -> bool {
        !self.options.is_empty() && !self.lists(option)
    }

    pub fn doubts(&self, spec: &Spec) -> Vec<String> {
        let unknown = spec.options.iter().filter(|option| self.omits(&option.0));
        unknown.map(|option| format!("does not list the option {}", quoted(&option.0))).collect()
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.carry_out("ucinewgame\n")
    }

    /// Sends commands that have no answer, and waits until they are done.
    fn carry_out(&mut self, commands: &str) -> Result<(), Failure> {
        let reply = self.process.ask(&format!("{commands}isready\n"), "readyok", self.patience)?;
        let Some(refusal) = refusal(&reply) else { return Ok(()) };
        let orthodox = refusal.starts_with("No such option: UCI_Variant");
        let hint = if orthodox { "; an ordinary chess engine needs proto=orthodox" } else { "" };
        Err(Failure::Fault(format!("refused its settings, saying {}{hint}", quoted(refusal))))
    }

    /// Sends commands that end in `go`, and waits for the `bestmove`.
    pub fn search(&mut self, commands: &str, limit: Duration) -> Result<Reply, Failure> {
        self.process.ask(commands, "bestmove", limit)
    }
}

fn option_name(line: &str) -> Option<String> {
    let words = line.strip_prefix("option")?.split_whitespace().skip(1);
    Some(words.take_while(|&word| word != "type").collect::<Vec<_>>().join(" "))
}

/// The line in which an engine refuses a command, in our words or in Stockfish's.
fn refusal(reply: &Reply) -> Option<&str> {
    reply.lines.iter().find_map(|line| {
        let ours = line.strip_prefix("info string error: ");
        ours.or(line.starts_with("No such option").then_some(line))
    })
}

/// The `go` command for a turn, with no end of line.
pub(super) fn go(spec: &Spec, turn: &Turn) -> String {
    let mut go = String::from("go");
    let clock = turn.clock();
    if let Some(own) = clock.reading() {
        // An opponent with no clock is shown as having the same.
        let [white, black] = turn.clocks.map(|clock| clock.reading().unwrap_or(own));
        let [wtime, btime] = [white.0, black.0].map(|time| time.as_millis().max(1));
        let [winc, binc] = [white.1, black.1].map(|time| time.as_millis());
        let _ = write!(go, " wtime {wtime} btime {btime} winc {winc} binc {binc}");
    } else if let Some(time) = clock.allowance() {
        let _ = write!(go, " movetime {}", time.as_millis());
    }
    let moves_to_go = clock.moves_to_go().map(u64::from);
    for (word, count) in [("movestogo", moves_to_go), ("depth", spec.depth), ("nodes", spec.nodes)]
    {
        if let Some(count) = count {
            let _ = write!(go, " {word} {count}");
        }
    }
    go
}

/// The move in a `bestmove`, which must be one of those `allowed`.
pub(super) fn best_move(reply: &Reply, allowed: &[Move]) -> Result<Move, Failure> {
    let text = reply.answer.split_whitespace().nth(1).unwrap_or("");
    text.parse().ok().filter(|mv| allowed.contains(mv)).ok_or_else(|| {
        let why = refusal(reply).map(|line| format!(", saying {}", quoted(line)));
        Failure::Fault(format!("made the illegal move {}{}", quoted(text), why.unwrap_or_default()))
    })
}

/// The `info` lines about the best move, latest first.
pub(super) fn main_lines(reply: &Reply) -> impl Iterator<Item = &str> {
    reply.lines.iter().rev().map(String::as_str).filter(|line| {
        line.starts_with("info")
            && word_after(line, "info") != Some("string")
            && word_after(line, "multipv").is_none_or(|rank| rank == "1")
    })
}

pub(super) fn word_after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_whitespace().skip_while(|&word| word != key).nth(1)
}
