//! `puzzles`, from self-play, from games and built in.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{each, number, run, run_with};

#[test]
fn a_hundred_mates_in_one_need_every_spell_and_have_one_key_each() {
    let found = run("puzzles --variant sixspells --mate 1 --count 100 --seed 1 --json");
    let puzzles = found.lines();
    let fens: HashSet<_> = puzzles.iter().map(|puzzle| puzzle["fen"].to_string()).collect();
    assert_eq!(fens.len(), 100);
    let solved = run_with("solve - --tree --json", found.ok()).lines();
    assert_eq!(solved.len(), 100);
    let mut needed = HashSet::new();
    for (puzzle, solved) in puzzles.iter().zip(&solved) {
        assert_eq!(
            (&solved["keys"], &solved["fraction"]),
            (&json!([puzzle["key"]]), &puzzle["fraction"])
        );
        if solved["moves"][0]["needs_spell"] == true {
            needed.insert(puzzle["roll"].to_string());
        }
    }
    assert_eq!(needed.len(), 6);
}

#[test]
fn a_seed_repeats_and_the_kinds_take_turns() {
    let command = "puzzles --variant diced --count 3 --seed 4 --json";
    let puzzles = run(command).lines();
    assert_eq!(puzzles, run(command).lines());
    assert_eq!(each(&puzzles.clone().into(), "mate"), [&json!(1), &json!(2), &Value::Null]);
    let Value::Object(best) = &puzzles[2] else { panic!() };
    let (fen, roll) = (&best["fen"], &best["roll"]);
    let deeper = format!(
        "analyse --variant diced --fen {fen} --roll {roll} --lines 2 --nodes 500000 --json"
    );
    assert_eq!(run(&deeper).json()["moves"][0]["move"], best["key"]);
    assert!(number(&best["gap"]) >= 0.1);
}

#[test]
fn a_players_games_give_each_puzzle_once() {
    let game =
        "[Variant \"Diced\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w\"]\n\n1. Ra2 {[%roll 41]} *\n\n";
    let found = run_with("puzzles - --json", game.repeat(2)).json();
    assert_eq!(
        (&found["key"], &found["roll"], &found["mate"]),
        (&json!("a1a8"), &json!("41"), &json!(1))
    );
    let text = run_with("puzzles -", game).ok();
    assert!(
        text.starts_with("1. Mate in 1") && text.ends_with("Answers\n  1. Ra8# (certain)\n"),
        "{text}"
    );
}

#[test]
fn built_in_puzzles_are_picked_by_kind_and_theme() {
    let picked =
        run("puzzles --variant diced --built-in --theme Skip --mate 2 --count 3 --json").lines();
    assert_eq!(picked.len(), 3);
    assert!(picked.iter().all(|puzzle| puzzle["mate"] == 2 && puzzle["themes"][0] == "skip"));
    assert!(run("puzzles --variant chess --built-in").err.contains("no such puzzle"));
}

#[test]
fn what_cannot_be_found_is_refused() {
    run("puzzles").refused("--variant");
    run("puzzles --variant diced --mate 4").refused("1 to 3");
    run("puzzles --variant diced --theme cannon").refused("only: skip, forfeit");
}
