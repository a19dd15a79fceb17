//! `play`, with the player's lines piped in.

use crate::{command, feed, run, run_with};

const TWO: &str = "play --two-players --own-dice --variant";

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in {text}")).1;
    }
}

#[test]
fn skips_passes_and_a_forfeit_are_explained() {
    let text = run_with(&format!("{TWO} diced"), "11\ne4\n51\nf2f3\n54\n54\n").ok();
    assert_in_order(
        &text,
        &["plays e4, which makes Black skip a turn", "plays f3", "the turn passes"],
    );
    let text = run_with(&format!("{TWO} diced --moves 'f3 e5 a3 Qh4'"), "QR\n32\n43\ne4\n").ok();
    let parts =
        ["rolls again", "in check on try 2 of 3", "rolls again", "0-1 forfeit", "the game is over"];
    assert_in_order(&text, &parts);
    // Moves with no rolls are written so that they read back.
    let record = text.split_once("not saved:").unwrap().1;
    assert_eq!(run_with("convert - --json", record).json()["reason"], "forfeit");
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let text = run_with(
        &format!("{TWO} sixspells"),
        b"7\nhint\n1\nQc3\n\xff\nundo\n2\nmoves\nhint\nQc3\n",
    )
    .ok();
    let parts = [
        "not a roll",
        "roll first",
        "does not allow",
        "not a move",
        "Taken back",
        "Qc3 Qe3",
        "Hint: ",
        "plays Qc3",
    ];
    assert_in_order(&text, &parts);
    run_with(&format!("{TWO} diced"), "x".repeat(5000)).refused("limit of 4096");
    run("play --game -").refused("standard input");
    run("play --variant diced --eval-file networks/sixspells.net").refused("is for sixspells");
}

#[test]
fn the_same_rolls_come_again_after_undo() {
    let play = |lines: &str| {
        let text = run_with("play --variant sixspells --seed 5 --two-players", lines).ok();
        text.split_once("not saved:").unwrap().1.to_owned()
    };
    let straight = play("a3\na6\nh3\n");
    assert!(straight.contains("2.("), "{straight}");
    assert_eq!(play("Nf3\nNc6\nundo\nundo\nundo\na3\na6\nresign\nundo\nh3\n"), straight);
}

#[test]
fn the_engine_plays_either_side_to_the_end() {
    let mate = "play --variant diced --fen '6k1/5ppp/8/8/8/8/8/R3K3 w' --own-dice --depth 1";
    assert_in_order(
        &run_with(&format!("{mate} --color black"), "41\n").ok(),
        &["plays Ra8#", "1-0 checkmate"],
    );
    assert_in_order(
        &run_with(&format!("{mate} --level 1"), "41\nRa2\n61\nresign\n").ok(),
        &["Black rolls 61", "0-1 resignation"],
    );
}

#[test]
fn a_saved_game_goes_on_and_no_other_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let play = |arguments: &str, lines: &str| {
        let mut command = command(arguments);
        command.current_dir(&folder);
        feed(command, lines.as_bytes()).ok()
    };
    let text = play(&format!("{TWO} diced"), "51\ne4\nsave my game.pgn\n51\ne5\nsave\nquit\n");
    assert!(!text.contains("not saved"));
    let saved = || std::fs::read_to_string(folder.path().join("my game.pgn")).unwrap();
    let before = saved();
    assert!(before.contains("1. e4 {[%roll 51]} e5 {[%roll 51]} *"));

    let text =
        play("play --game 'my game.pgn' --two-players --own-dice", "21\nNf3\nsave my game.pgn\n");
    assert_in_order(&text, &["exists already", "1.(QP)e4 (QP)e5 2.(NP)Nf3"]);
    assert_eq!(saved(), before);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_game_that_would_be_lost() {
    use std::io::{BufRead, BufReader};

    let mut child = command(&format!("{TWO} diced --moves 51:e4")).spawn().unwrap();
    let (_input, mut out) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
    out.skip_until(b'>').unwrap();
    crate::interrupt(&child);
    let said = child.wait_with_output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("1.(QP)e4 *"));
}
