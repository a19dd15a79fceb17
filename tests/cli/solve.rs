//! `solve` and `perft`, which give exact numbers.

use serde_json::json;

use crate::{number, run};

const SMOTHERED: &str = "solve --mate 1 --roll 4 --fen 'kr6/pp6/8/8/8/8/8/4K3[N] w - - 0 1'";

#[test]
fn solve_gives_the_fraction_the_keys_and_the_saving_rolls() {
    let solution = run(&format!("{SMOTHERED} --json")).json();
    assert_eq!(solution["fraction"], "5/6");
    assert!((number(&solution["winchance"]) - 5.0 / 6.0).abs() < 1e-12);
    assert_eq!(solution["keys"], json!(["N@c7"]));
    assert_eq!(solution["saving_rolls"], json!({"N@c7": ["2"]}));
    let text = run(SMOTHERED).ok();
    assert!(text.contains("mate in 1: 5/6 (83.3333%)\nKey: N@c7+ (rolls that can save Black: 2)"));
}

#[test]
fn solve_shows_a_second_solution_and_the_other_sides_chance() {
    let two = run("solve --variant diced --fen '4k3/8/8/8/8/8/8/K6R w' --roll 42 --mate 1").ok();
    assert!(two.contains("125/729") && two.contains("Key: Re1+") && two.contains("Key: Rh8+"));
    let checked = "solve --fen 'kr6/ppN5/8/8/8/8/8/4K3[] b' --mate 1 --json";
    assert_eq!(run(&format!("{checked} --for white")).json()["fraction"], "5/6");
    assert_eq!(run(checked).json()["fraction"], "0");
    run("solve --variant diced --mate 0").refused("mate must be in 1 to");
}

#[test]
fn perft_counts_in_all_and_by_first_token() {
    assert!(run("perft 2 --variant diced").ok().ends_with("Nodes searched: 51499\n"));
    assert!(run("perft 2 --variant chess --divide").ok().contains("e2e4: 20\n"));
    let mut lines = run("perft 2 --variant diced --divide --json").lines();
    assert_eq!(lines.pop().unwrap()["nodes"], 51499);
    assert_eq!(lines.iter().map(|line| number(&line["nodes"])).sum::<f64>(), 51499.0);
    run("perft 17 --variant diced").refused("limit of 16");
}
