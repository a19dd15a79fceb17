//! `solve` and `perft`, which give exact numbers.

use serde_json::{Value, json};

use crate::{each, number, run, run_with};

const SMOTHERED: &str = "solve --mate 1 --roll 4 --fen 'kr6/pp6/8/8/8/8/8/4K3[N] w - - 0 1'";

#[test]
fn solve_gives_the_fraction_the_keys_and_the_saving_rolls() {
    let solution = run(&format!("{SMOTHERED} --json")).json();
    assert_eq!(solution["fraction"], "5/6");
    assert!((number(&solution["winchance"]) - 5.0 / 6.0).abs() < 1e-12);
    assert_eq!(solution["keys"], json!(["N@c7"]));
    assert_eq!(solution["saving_rolls"], json!({"N@c7": ["2"]}));
    let text = run(SMOTHERED).ok();
    assert!(
        text.contains("mate in 1: 5/6 (83.3333%)\nKey: N@c7+ (Black can escape only by rolling 2)")
    );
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

const MORPHY: &str = "solve --mate 2 --tree --fen 'kbK5/pp6/1P6/8/8/8/8/R7[] w'";

fn fraction(value: &Value) -> f64 {
    let text = value.as_str().unwrap();
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
}

/// The chance that a tree's last branches add up to, with none of its inner figures believed.
fn add_up(node: &Value) -> f64 {
    let branches = node["branches"].as_array().unwrap();
    let weights: f64 = branches.iter().map(|branch| fraction(&branch["weight"])).sum();
    assert!((weights - 1.0).abs() < 1e-12, "{node}");
    let value = |branch: &Value| {
        let is_lost = ["checkmate", "forfeit"].contains(&branch["kind"].as_str().unwrap());
        let mates = branch["moves"][0]["san"].as_str().is_some_and(|san| san.ends_with('#'));
        let found = match &branch["next"] {
            // The attacker is White.
            Value::Null if node["side"] == "white" => f64::from(u8::from(mates)),
            Value::Null => f64::from(u8::from(is_lost)),
            next => add_up(next),
        };
        assert!((found - fraction(&branch["fraction"])).abs() < 1e-12, "{branch}");
        fraction(&branch["weight"]) * found
    };
    let variations = node["variations"].as_array().into_iter().flatten();
    branches.iter().chain(variations).map(value).sum()
}

#[test]
fn morphys_tree_adds_up_and_fits_on_a_screen() {
    let solved = run(&format!("{MORPHY} --roll 6 --json")).json();
    assert_eq!(solved["fraction"], "125/216");
    assert!((add_up(&solved["tree"]) - 125.0 / 216.0).abs() < 1e-12);
    let chances: Vec<f64> = each(&solved["moves"], "fraction").into_iter().map(fraction).collect();
    assert!(chances.len() > 10 && chances.is_sorted_by(|a, b| a >= b));
    assert_eq!(solved["moves"][0]["move"], solved["keys"][0]);
    let text = run(&format!("{MORPHY} --roll 6")).ok();
    let tree = text.lines().skip_while(|line| !line.starts_with("Solution"));
    let manual = include_str!("../../docs/problems.md");
    assert!(tree.clone().count() > 8 && tree.clone().all(|line| manual.contains(line)), "{text}");
    assert!(
        text.lines().count() < 80 && text.lines().all(|line| line.chars().count() <= 120),
        "{text}"
    );
}

#[test]
fn a_tree_equals_the_plain_answer_through_skips_passes_and_tries() {
    for position in [
        "--variant diced --fen '4k3/8/8/8/4N3/8/8/4K3 w'",
        "--variant diced --fen '6k1/5ppp/8/8/8/8/1R6/4K3 w' --roll 44",
        "--variant diced --fen '4k3/8/8/8/8/8/8/K6R w' --roll 32",
        "--variant diced --fen '4k3/8/8/8/8/8/8/K3R3 b' --for white",
        "--variant diced --fen '4k3/8/8/8/8/8/8/K3R3 b - - 0 1 1' --for white --roll 21",
        "--variant diced --fen '4k3/8/8/8/8/8/8/K3R3 b - - 0 1 2' --for white --roll 21",
        "--variant diced --fen '4k3/8/8/8/8/8/6Q1/K3r3 w'",
        "--variant diced --fen 'k7/8/1Q6/8/8/8/8/K7 b' --for white",
        "--variant diced --fen 'k6R/8/1K6/8/8/8/8/8 b' --for white",
        "--fen 'kr6/pp6/8/8/8/8/8/4K3[Nq] w'",
        "--variant chess --fen '4k3/8/8/8/8/8/8/K6R w'",
    ] {
        let plain = run(&format!("solve --mate 2 --json {position}")).json();
        let solved = run(&format!("solve --mate 2 --json --tree {position}")).json();
        assert_eq!((&solved["fraction"], &solved["keys"]), (&plain["fraction"], &plain["keys"]));
        assert!(
            (add_up(&solved["tree"]) - number(&plain["winchance"])).abs() < 1e-12,
            "{position}"
        );
        run(&format!("solve --mate 2 --tree {position}")).ok();
    }
}

#[test]
fn without_dice_the_tree_is_the_problemists() {
    let text = run("solve --mate 2 --tree --variant chess --fen 'kbK5/pp6/1P6/8/8/8/8/R7 w'").ok();
    for line in ["1. Ra6!\n", "   1... bxa6\n      2. b7#\n", "      2. Rxa7#\n", "1. Ra5? but a6!"]
    {
        assert!(text.contains(line), "no {line:?} in {text}");
    }
    let text = run("solve --mate 1 --tree --variant diced --fen 'k7/2K5/8/8/8/8/7R/6R1 w'").ok();
    assert!(text.contains("[duals: R"), "{text}");
}

#[test]
fn each_roll_has_a_row_that_is_its_own_solution() {
    let checked = "solve --fen 'kr6/ppN5/8/8/8/8/8/4K3[] b' --mate 1 --for white --tree --json";
    let rolls = &run(checked).json()["rolls"];
    assert_eq!(each(rolls, "fraction"), ["1", "0", "1", "1", "1", "1"]);
    for row in run(&format!("{MORPHY} --json")).json()["rolls"].as_array().unwrap() {
        let alone = run(&format!("{MORPHY} --json --roll {}", row["roll"])).json();
        assert_eq!((&row["fraction"], &row["keys"]), (&alone["fraction"], &alone["keys"]));
    }
}

#[test]
fn a_key_needs_its_spell_only_if_ordinary_moves_would_solve_otherwise() {
    let needs = |fen: &str, roll: u8| {
        let solved =
            run(&format!("solve --mate 1 --tree --json --fen '{fen}' --roll {roll}")).json();
        solved["moves"][0]["needs_spell"].as_bool().unwrap()
    };
    assert!(needs("kr6/pp6/8/8/8/8/8/4K3[N] w", 4));
    assert!(!needs("kr6/pp6/8/3N4/8/8/8/4K3[] w", 4));
    assert!(!needs("kr6/pp6/8/3N4/8/8/8/4K3[] w", 6));
    // The 6 forbids the other mate, Rxa7.
    assert!(needs("kr6/pp6/1P6/3N4/8/8/8/R3K3[] w", 6));
}

#[test]
fn time_gives_the_longest_mate_that_was_solved() {
    let cut = run("solve --variant sixspells --mate 20 --time 300ms --tree --json");
    assert!(cut.err.contains("the time ran out"));
    let cut = cut.json();
    assert!(cut["finished"] == false && number(&cut["mate"]) < 20.0);
    assert_eq!(run(&format!("{SMOTHERED} --time 1h --json")).json()["finished"], true);
}

#[test]
fn a_file_of_problems_is_solved_past_a_bad_line() {
    let file = "\u{feff}# Morphy\r\nkbK5/pp6/1P6/8/8/8/8/R7[] w - - dm 2; roll 6; id \"dm 9\";\r\n\r\n\
        nonsense\r\nkr6/pp6/8/8/8/8/8/4K3[N] w roll 4\r\n\
        {\"variant\": \"diced\", \"fen\": \"4k3/8/8/8/8/8/8/K6R w\", \"roll\": 42}";
    let solved = run_with("solve - --mate 1 --json", file);
    solved.refused("line 4");
    assert_eq!(each(&solved.lines().into(), "fraction"), ["125/216", "5/6", "125/729"]);
    run_with("solve -", "k7/8/8/8/8/8/8/K7[] w").refused("names no mate");
    run_with("solve -", "k7/8/8/8/8/8/8/K7[] w - - dm two;").refused("not 'two'");
    run_with("solve -", "").refused("no problems");
    run_with("solve -", "x".repeat(70_000)).refused("limit of 65536");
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

#[test]
fn a_mate_may_be_stated_as_other_collections_do() {
    let file = ["w - - bm #1;", "w - - bm Ra8#; dm 1;", "w #1"]
        .map(|end| format!("6k1/5ppp/8/8/8/8/8/R3K3 {end}\n"));
    let solved = crate::run_with("solve - --variant chess --json", file.concat());
    assert_eq!(crate::each(&solved.lines().into(), "mate"), [1; 3], "{}", solved.err);
}

#[test]
fn problems_in_json_may_have_been_through_other_tools() {
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 w";
    let problems =
        serde_json::json!([{"fen": fen, "roll": 41.0, "mate": "1"}, {"fen": fen, "mate": 1.0}]);
    let cut = format!("{{\"fen\": \"6k1\n{problems}");
    for file in [format!("// a note\n{problems:#}"), problems.to_string(), cut] {
        let solved = crate::run_with("solve - --variant diced --json", &file);
        assert_eq!(crate::each(&solved.lines().into(), "mate"), [1; 2], "{}", solved.err);
        assert_eq!(solved.err.contains("line 1: "), file.starts_with('{'), "{}", solved.err);
    }
}

#[test]
fn a_roll_that_is_thrown_again_refutes_no_try() {
    let fen = "8/8/8/P2B2p1/6P1/p1p5/1k1K1P2/2R5 b";
    let text = run(&format!("solve --variant onedie --fen '{fen}' --roll 6 --mate 2 --tree")).ok();
    assert!(
        text.contains("Kc2? 1/2 (50.0%), because of")
            && !text.contains("stalemate")
            && !text.contains("again"),
        "{text}"
    );
}
