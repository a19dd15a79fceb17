//! The subcommands that analyse, convert, review and play, run as a user runs them.

mod analyse;
mod annotations;
mod awkward;
mod bench;
mod coach;
mod convert;
#[cfg(unix)]
mod ctrl_c;
mod diagram;
mod files;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod parsers;
mod play;
#[cfg(target_os = "linux")]
mod playtest;
mod position;
mod puzzles;
mod review;
mod rollout;
mod solve;
mod stats;
#[cfg(unix)]
mod stopping;
mod tables;
mod threedice;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// What a run of the program did.
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one line of JSON from a run that must have succeeded.
    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    fn refused(&self, cause: &str) {
        assert_eq!(self.code, Some(2), "expected {cause:?}; got {}{}", self.out, self.err);
        assert!(self.err.contains(cause), "{cause:?} is not in {:?}", self.err);
    }
}

/// The program with arguments, which are split as a shell would split them.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command.args(shlex::split(arguments).unwrap()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn feed(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading before the end.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), out, err }
}

fn run_with(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    feed(command(arguments), input.as_ref())
}

fn run(arguments: &str) -> Run {
    run_with(arguments, "")
}

/// The text of a file in `tests/data`.
fn data(name: &str) -> String {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// One field of each member of an array.
fn each<'a>(array: &'a Value, field: &str) -> Vec<&'a Value> {
    array.as_array().unwrap().iter().map(|member| &member[field]).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_help_has_examples() {
    let help = run("--help").ok();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let entries =
        listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = entries.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"match") && names.contains(&"completions"), "{help}");
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = run(&format!("{name} --help")).ok();
        let examples = help.split_once("\nExample").map_or("", |parts| parts.1);
        assert!(examples.contains(&format!("aleator {name}")), "{help}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in [
        "convert tests/data/records/sample.pgn --to json",
        "review tests/data/records/sample.pgn --depth 1",
        "analyse --variant diced --depth 1",
        "rollout --variant diced --games 1",
        "solve --variant diced --mate 1",
        "puzzles --variant diced --mate 1",
        "perft 2 --variant diced --divide",
        "play --variant diced",
        "rate tests/arena/saved.pgn",
        "serve --port 0 --no-open",
        "completions bash",
        "--help",
        "",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(arguments);
        command.stdout(writer);
        let run = feed(command, b"uci\n");
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""), "{arguments}");
    }
}
