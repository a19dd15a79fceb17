//! A scratch folder to run the program in, and a look into the PGN that it writes.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const ALEATOR: &str = env!("CARGO_BIN_EXE_aleator");
/// Two random movers, whose games take next to no time.
pub const RANDOM: &str = "--engine name=a --engine name=b --each proto=random";
/// The cheapest search, with a table that is quick to clear.
pub const SHALLOW: &str = "depth=1 option.Hash=1";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// A program to run here, which finds ours in `$ALEATOR`.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("ALEATOR", ALEATOR).stdin(Stdio::null());
        command
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.program(ALEATOR);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn spawn(&self, line: &str) -> Child {
        self.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, child: &Child, name: &str) {
        let script = format!("kill -s {name} {}", child.id());
        assert!(self.program("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Runs a command that must succeed.
    pub fn run(&self, line: &str) -> Said {
        Said::from(self.command(line).output().unwrap(), 0)
    }

    /// Runs a command that must be refused for this `cause`.
    pub fn refuse(&self, line: &str, cause: &str) {
        let said = Said::from(self.command(line).output().unwrap(), 2);
        assert!(said.err.contains(cause), "{line}\nshould name {cause:?}, but says: {}", said.err);
    }

    /// The games of a file, by their numbers.
    pub fn games(&self, name: &str) -> Vec<Pgn> {
        let text = self.read(name);
        let mut games: Vec<_> =
            text.split("[Event ").skip(1).map(|text| Pgn(text.into())).collect();
        games.sort_by_key(Pgn::number);
        games
    }

    /// What was played in some files, by number, without the dates and times.
    pub fn stories(&self, names: &[&str]) -> Vec<String> {
        let mut games: Vec<_> = names.iter().flat_map(|name| self.games(name)).collect();
        games.sort_by_key(Pgn::number);
        let kept = |line: &&str| {
            !["[Date", "Seconds \"", "[MatchSchedule"].iter().any(|tag| line.contains(tag))
        };
        games
            .iter()
            .map(|game| game.0.lines().filter(kept).collect::<Vec<_>>().join("\n"))
            .collect()
    }
}

pub struct Said {
    pub out: String,
    pub err: String,
}

impl Said {
    pub fn from(output: Output, code: i32) -> Said {
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(code), "{out}{err}");
        Said { out, err }
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one line of JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn number(&self, field: &str) -> f64 {
        self.json()[field].as_f64().unwrap()
    }
}

pub struct Pgn(pub String);

impl Pgn {
    pub fn tag(&self, name: &str) -> &str {
        let opening = format!("[{name} \"");
        let value =
            self.0.lines().find_map(|line| line.strip_prefix(&opening)?.strip_suffix("\"]"));
        value.unwrap_or("")
    }

    pub fn number(&self) -> u64 {
        self.tag("Round").parse().unwrap()
    }
}

pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
