//! Input that asks for more memory than there is.

use std::process::{Command, Stdio};

use crate::{Run, feed};

/// Runs the program with so many megabytes of address space.
fn capped(megabytes: u32, arguments: &str, input: &str) -> Run {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("ulimit -v {}; exec \"$0\" {arguments}", megabytes << 10));
    command.arg(env!("CARGO_BIN_EXE_aleator"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    feed(command, input.as_bytes())
}

#[test]
fn a_table_that_cannot_be_had_leaves_the_old_one() {
    // Nor is there room for a table of the default size, so only the old one can serve.
    let commands = "setoption name Hash value 1\nsetoption name Hash value 9000\ngo depth 1\n";
    let out = capped(64, "", commands).ok();
    assert!(out.starts_with("info string error: 9000 MB could not be allocated"), "{out}");
    assert!(out.matches("error").count() == 1 && out.contains("\nbestmove "), "{out}");
}

#[test]
fn a_record_of_many_small_parts_is_refused_before_it_fills_the_memory() {
    let json = |tag: &str, turns: &str| {
        format!(r#"{{"variant":"diced","tags":{{"a":[{tag}0]}},"turns":[{turns}{{"move":""}}]}}"#)
    };
    for (text, cause) in [
        (json(&"0,".repeat(3 << 20), ""), "limit of 500000 words"),
        (json("", &r#"{"move":""},"#.repeat(600_000)), "limit of 500000 words"),
        (
            format!("1. e4 {{{}}} *", "[%roll 1 1 1 1 1 1 1 1 1]".repeat(300_000)),
            "limit of 500000 words",
        ),
    ] {
        capped(128, "convert -", &text).refused(cause);
    }
}

#[test]
fn an_endgame_table_that_would_not_fit_is_refused_before_it_is_begun() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("tables KQvKR --threads 1 --tables '{}'", folder.path().display());
    capped(600, &line, "").refused("KQvKR needs about");
}

#[test]
fn openings_are_read_a_line_at_a_time() {
    let line = "match --variant diced --engine --engine --each proto=random --games 1 --pgn /dev/null --openings";
    capped(128, &format!("{line} /dev/zero"), "").refused("not plain text");
    for (fields, cause) in [(3 << 20, "line 1: FEN"), (5 << 20, "line 1: the line is longer")] {
        let fen = format!("4k3/8/8/8/8/8/8/R3K3 w{}", " 1".repeat(fields));
        capped(128, &format!("{line} -"), &fen).refused(cause);
    }
}
