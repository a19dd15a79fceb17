//! The part of UCI that engines with and without dice share.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use aleator_base::{Stop, quoted};
use aleator_engine::options;
use aleator_engine::options::OptionKind;
use aleator_protocol::{BEST_MOVE, Command, Declaration, READY_OK, UCI_OK, USES_LIMITS};
use aleator_rules::Variant;
use anyhow::{Context, Result, ensure};

use super::Failure;
use super::process::Process;
use super::response::Response;
use crate::log::Log;
use crate::spec::{Protocol, Spec};

/// How long an engine has to answer `uci`, unless `timeout` says otherwise.
const TIME_TO_START: Duration = Duration::from_secs(10);

/// Where an engine's program is.
pub struct Launcher(PathBuf);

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
pub(crate) struct Launch<'a> {
    pub spec: &'a Spec,
    pub launcher: &'a Launcher,
    pub variant: Variant,
    pub log: Log,
    pub stop: Stop,
}

impl Launch<'_> {
    fn spawn(&self) -> Result<Process> {
        let program = &self.launcher.0;
        let mut command = std::process::Command::new(program);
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
pub(super) struct Connection {
    process: Process,
    declared: Vec<Declaration>,
    patience: Duration,
}

impl Connection {
    pub fn open(launch: &Launch) -> Result<Connection, Failure> {
        let Launch { spec, variant, .. } = *launch;
        let mut process = launch.spawn().map_err(Failure::Fatal)?;
        let greeting =
            process.ask(&[Command::Uci], UCI_OK, spec.timeout.unwrap_or(TIME_TO_START))?;
        let declared = greeting.declarations();
        let mut connection = Connection { process, declared, patience: spec.patience() };

        let mut commands = Vec::new();
        // No engine can list a game from a file, so it is sent the rules and may refuse them.
        let choice = match variant.house_rules() {
            Some(rules) => Ok(Command::SetOption(options::VARIANT, Some(rules))),
            None => connection.setting(options::VARIANT, &variant.to_string()),
        };
        match (spec.protocol, variant == Variant::ORTHODOX) {
            // An engine for other variants would play on in one of those.
            (Protocol::Uci, false) => commands.push(choice?),
            (Protocol::Uci, true) if connection.kind_of(options::VARIANT).is_some() => {
                commands.extend(choice)
            }
            _ => {}
        }
        for (name, value) in &spec.options {
            commands.push(match spec.command {
                Some(_) => connection.setting(name, value)?,
                // This program refuses for itself, and takes more than it can declare.
                None => Command::SetOption(name, Some(value.clone())),
            });
        }
        connection.carry_out(commands)?;
        Ok(connection)
    }

    fn kind_of(&self, option: &str) -> Option<&OptionKind> {
        let named =
            self.declared.iter().find(|declared| declared.name.eq_ignore_ascii_case(option));
        named.map(|declared| &declared.kind)
    }

    /// The command that sets an option, in the engine's own spelling of the value. Most engines
    /// pass over a value that they do not take without a word.
    fn setting<'a>(&self, name: &'a str, value: &str) -> Result<Command<'a>, Failure> {
        let value =
            match self.kind_of(name) {
                None => Some(value.to_owned()),
                Some(OptionKind::Button) => None,
                Some(kind) => Some(kind.spelling(name, value).map_err(|error| {
                    Failure::Fault(format!("does not take its settings: {error}"))
                })?),
            };
        Ok(Command::SetOption(name, value))
    }

    /// Whether it would search for ever without a limit, as it is taken to unless it says otherwise.
    pub fn uses_limits(&self) -> bool {
        self.kind_of(USES_LIMITS) != Some(&OptionKind::Check { default: false })
    }

    /// Whether the engine lists options, but not this one. A bare guest may list none.
    pub fn omits(&self, option: &str) -> bool {
        !self.declared.is_empty() && self.kind_of(option).is_none()
    }

    pub fn warnings(&self, spec: &Spec) -> Vec<String> {
        let unknown = spec.options.iter().filter(|option| self.omits(&option.0));
        let mut warnings: Vec<_> = unknown
            .map(|option| format!("does not list the option {}", quoted(&option.0)))
            .collect();
        let is_set = |name| spec.options.iter().any(|option| option.0.eq_ignore_ascii_case(name));
        if is_set("UCI_Elo") && !is_set("UCI_LimitStrength") {
            warnings.push("UCI_Elo has no effect without option.UCI_LimitStrength=true".to_owned());
        }
        warnings
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.process.log.new_game();
        self.carry_out(vec![Command::NewGame])
    }

    /// Sends commands that have no answer, and waits until they are done.
    fn carry_out(&mut self, mut commands: Vec<Command>) -> Result<(), Failure> {
        commands.push(Command::IsReady);
        let response = self.process.ask(&commands, READY_OK, self.patience)?;
        let Some(refusal) = response.refusal() else { return Ok(()) };
        let orthodox = refusal.strip_prefix("No such option: ") == Some(options::VARIANT);
        let hint = if orthodox { "; an ordinary chess engine needs proto=orthodox" } else { "" };
        Err(Failure::Fault(format!("refused its settings, saying {}{hint}", quoted(refusal))))
    }

    /// Sends commands that end in `go`, and waits for the `bestmove`.
    pub fn search(&mut self, commands: &[Command], limit: Duration) -> Result<Response, Failure> {
        self.process.ask(commands, BEST_MOVE, limit)
    }
}
