//! No command writes to one of its inputs, or to a file that it did not make.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};

use crate::{command, feed};

const GAME: &str = "1.(QP)e4 (QP)e5 *\n";

#[test]
fn output_is_never_appended_to_the_input() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("game.txt");
    fs::write(&path, GAME).unwrap();
    for arguments in ["convert ./game.txt", "review game.txt", "rate game.txt", "convert -"] {
        let mut command = command(arguments);
        command.current_dir(&dir).stdin(File::open(&path).unwrap());
        command.stdout(File::options().append(true).open(&path).unwrap());
        let message = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(message.contains("both the input and the output"), "{arguments}: {message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), GAME);
    }
}

#[test]
fn a_match_logs_only_to_a_log() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("book"), GAME).unwrap();
    fs::hard_link(dir.path().join("book"), dir.path().join("link")).unwrap();
    let play = |more: &str| {
        let engines = "--engine depth=1 option.Hash=1 --engine proto=random";
        let mut command = command(&format!("match --variant diced {engines} --games 2 {more}"));
        command.current_dir(&dir);
        feed(command, b"")
    };
    play("--pgn a.pgn --openings book --log link").refused("is an input");
    play("--pgn link --openings book").refused("is an input");
    play("--pgn a.pgn --log book").refused("did not make it");
    assert_eq!(fs::read_to_string(dir.path().join("book")).unwrap(), GAME);
    play("--pgn a.pgn --log a.log").ok();
    play("--pgn b.pgn --log a.log").ok();
}

#[test]
fn a_saved_game_that_was_edited_since_is_not_saved_over() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("mine.pgn");
    let mut child = command("play --variant sixspells --seed 1").current_dir(&dir).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"save mine.pgn\nsave ./mine.pgn\n").unwrap();
    let mut said = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let second = said.find(|line| line.contains("./mine.pgn")).unwrap();
    assert!(!second.contains("exists"), "{second}");
    fs::write(&path, "my notes").unwrap();
    stdin.write_all(b"save\n").unwrap();
    drop(stdin);
    assert!(said.collect::<String>().contains("exists already"));
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}
