//! Tournaments of three-dice chess.

use crate::support::{Folder, SHALLOW};

#[test]
fn the_greedy_mover_beats_a_random_one_and_the_engine_has_its_luck_taken_out() {
    let folder = Folder::new();
    let play = |engines: &str, games| {
        let line = format!("match --variant threedice {engines} --games {games} --seed 3 --json");
        folder.run(&format!("{line} --pgn {games}.pgn"))
    };
    let said = play("--engine proto=greedy --engine proto=random", 20);
    assert!(said.json()["first"] == "greedy" && said.number("score") >= 0.75, "{}", said.out);
    let said = play(&format!("--engine {SHALLOW} --engine proto=greedy"), 4);
    assert_eq!(folder.run("rate --strict --json 4.pgn").out, said.out);
    let records = folder.run("convert 4.pgn --to json").lines();
    for (game, record) in folder.games("4.pgn").iter().zip(records) {
        assert_eq!(game.tag("Termination"), "king-captured");
        assert_ne!(game.tag("Luck").parse::<f64>().unwrap(), 0.0);
        // The moves of one turn count as one.
        let turns = record["turns"].as_array().unwrap().iter().step_by(2);
        let moved = turns.filter(|turn| turn["move"] != "0000").count();
        assert_eq!(game.tag("WhiteMoves"), moved.to_string());
    }
}

#[test]
fn a_clock_gains_its_increment_once_a_turn() {
    let folder = Folder::new();
    folder.write("start.fen", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1 PPP\n");
    let engines = format!("--engine tc=100+1000 {SHALLOW} --engine proto=random");
    folder.run(&format!(
        "match --variant threedice {engines} --openings start.fen --games 2 --concurrency 1 --seed 1 --log log --pgn a.pgn"
    ));
    let log = folder.read("log");
    let words: Vec<&str> = log.split_whitespace().collect();
    let clocks = words.windows(2).filter(|pair| pair[0] == "wtime");
    let increments: Vec<u64> =
        clocks.map(|pair| pair[1].parse::<u64>().unwrap() / 1_000_000).collect();
    assert_eq!(increments[..4], [1, 1, 1, 2]);
}

#[test]
fn a_player_that_cannot_play_the_game_is_refused() {
    let folder = Folder::new();
    let line = |variant, engine| {
        format!(
            "match --variant {variant} --engine {engine} --engine proto=random --games 2 --pgn a.pgn"
        )
    };
    folder.refuse(&line("threedice", "proto=orthodox depth=1"), "only turns of one move");
    for variant in ["diced", "onedie"] {
        folder.refuse(&line(variant, "proto=greedy"), "only three-dice chess");
    }
}
