//! What is done is kept when a command is stopped.

use std::io::{BufRead, BufReader, Read, Write};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{command, ctrl_c};

#[test]
fn puzzles_end_with_their_answers_and_their_seed() {
    let mut child = ctrl_c::spawn(&mut command("puzzles --variant diced --mate 1 --count 100000"));
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    ctrl_c::press(&child);
    out.read_to_string(&mut text).unwrap();
    let end = child.wait_with_output().unwrap();
    assert!(text.contains("Answers\n  1. "), "{text}");
    assert!(String::from_utf8_lossy(&end.stderr).contains("--seed "));
    assert_eq!(end.status.code(), Some(130));
}

#[test]
fn stats_sum_up_the_games_so_far_even_after_a_second_hang_up() {
    let mut child = ctrl_c::spawn(&mut command("stats - --depth 1 --json"));
    let mut input = child.stdin.take().unwrap();
    // The second game's warning shows that the first has been counted.
    let games = "[White \"Ann\"] 1.(QP)e4 1-0\n[White \"Ben\"] 1.(QP)e4 (QP)e5 3.(QP)d4 1-0\n";
    input.write_all(format!("{games}[White \"Cy\"]\n").as_bytes()).unwrap();
    let mut err = BufReader::new(child.stderr.take().unwrap());
    err.read_line(&mut String::new()).unwrap();
    ctrl_c::press(&child);
    for _ in 0..2 {
        sleep(Duration::from_millis(100));
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    }
    sleep(Duration::from_millis(100));
    drop(input);
    let end = child.wait_with_output().unwrap();
    assert!(end.stdout.starts_with(br#"{"player":"Ann","games":1,"#));
    assert_eq!(end.status.code(), Some(130));
}
