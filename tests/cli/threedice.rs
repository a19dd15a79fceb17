//! Every command with three-dice chess, where a decision is a whole turn.

use serde_json::{Value, json};

use crate::{each, number, run, run_with};

/// White's second roll takes the king in two moves, and White overlooks it.
const GAME: &str = "[White \"Ann\"] 1.(QBP)e4 Bc4 Qh5 (KQR)-- 2.(QQP)a3 Qh4 Qxh7 (RRN)Rxh7 Nf6 Rh8";
const KNIGHT: &str = "--variant threedice --fen '4k3/8/8/8/4N3/8/8/K7 w'";

fn fraction(value: &Value) -> f64 {
    let text = value.as_str().unwrap();
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
}

#[test]
fn analyse_ranks_whole_turns_and_values_every_roll() {
    let analyse = |more: &str| run(&format!("analyse --depth 1 {more}"));
    let ranked =
        analyse("--variant threedice --roll QBP --json --candidates 'e4 Bc4 Qh5, e4 Qh5 Bc4, d4'");
    let ranked = ranked.json();
    let mut turns = each(&ranked["moves"], "sans");
    turns.sort_by_key(|sans| sans.to_string());
    assert_eq!(
        (turns.len(), &turns[0][0], turns[1]),
        (2, &json!("d4"), &json!(["e4", "Bc4", "Qh5"]))
    );
    let firsts = analyse("--variant threedice --roll QBP --json --candidates 'e4 d4'").json();
    assert_eq!(each(&firsts["moves"], "move").len(), 2);
    analyse("--variant threedice --roll QBP --candidates 'e4 Bc4 Nf3'").refused("knight move");

    let rolls = analyse("--variant threedice --json").json();
    let rolls = rolls["rolls"].as_array().unwrap();
    assert_eq!(rolls.len(), 56);
    assert!((rolls.iter().map(|row| number(&row["chance"])).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(analyse("--moves '(QBP)e4'").ok().contains("White has QB left"));
    analyse("--moves '(QBP)e4' --roll 531").refused("QB still to play");
    let at = run_with("analyse --depth 1 --game - --at 2. --json", GAME).json();
    assert_eq!((&at["roll"], &at["moves"][0]["mate"]), (&json!("551"), &json!(1)));
}

#[test]
fn perft_and_diagram_know_the_dice_that_are_left() {
    let fen = "--fen '4k3/8/8/8/8/8/8/K7 w - - 0 1 KK'";
    assert_eq!(run(&format!("perft 2 {fen} --json")).json()["nodes"], 18);
    let svg = run("diagram --moves '531:e4' --arrow 'Qh5 Bc4'").ok();
    assert!(svg.contains("roll QB"), "{svg}");
    run("diagram --variant threedice --roll 531 --arrow 'e4 Bc4 Qh5'").ok();
    run("xboard --variant threedice").refused("only turns of one move");
    let said = run_with("", "xboard\nprotover 2\nnew\nvariant threedice\n").ok();
    assert!(said.contains("tellusererror XBoard knows only") && !said.contains(",threedice"));
}

/// Checks that a node's branches share out the rolls and add up to it, all the way down.
fn check_node(node: &Value) {
    let branches = node["branches"].as_array().unwrap();
    let sum = |part: &dyn Fn(&Value) -> f64| branches.iter().map(part).sum::<f64>();
    assert!((sum(&|branch| fraction(&branch["weight"])) - 1.0).abs() < 1e-9);
    let whole = sum(&|branch| fraction(&branch["weight"]) * fraction(&branch["fraction"]));
    assert!((whole - fraction(&node["fraction"])).abs() < 1e-9);
    for branch in branches.iter().filter(|branch| !branch["next"].is_null()) {
        assert_eq!(branch["fraction"], branch["next"]["fraction"]);
        check_node(&branch["next"]);
    }
}

#[test]
fn solve_gives_the_chance_of_taking_the_king_and_a_tree_that_adds_up() {
    // Two knights among three dice: 16 ways in 216.
    assert!(
        run(&format!("solve {KNIGHT} --mate 1")).ok().contains("taking the king in 1 turn: 2/27")
    );
    let solved = run(&format!("solve {KNIGHT} --mate 1 --roll NNQ --json")).json();
    assert_eq!((&solved["fraction"], solved["turns"].as_array().unwrap().len()), (&json!("1"), 2));
    for problem in ["--mate 1", "--mate 2 --roll 621", "--mate 1 --for black", "--mate 2"] {
        let plain = run(&format!("solve {KNIGHT} {problem} --json")).json();
        let whole = run(&format!("solve {KNIGHT} {problem} --tree --json")).json();
        assert_eq!([&whole["fraction"], &whole["tree"]["fraction"]], [&plain["fraction"]; 2]);
        check_node(&whole["tree"]);
    }
    let text = run(&format!("solve {KNIGHT} --mate 1 --tree")).ok();
    assert!(text.contains("(NN*) 1. N") && text.contains("Nxe8"), "{text}");
    let line = "4k3/8/8/8/4N3/8/8/K7 w - - 0 1 NNQ dm 1;";
    assert_eq!(run_with("solve - --json", line).json()["roll"], "522");
}

#[test]
fn a_review_judges_each_turn_once_and_can_be_made_again() {
    let review = run_with("review - --depth 1 --json", GAME).json();
    let turns = review["turns"].as_array().unwrap();
    assert_eq!((turns.len(), &turns[1]["unforced"]), (4, &json!(false)));
    assert_eq!(
        (&turns[2]["move_mark"], &turns[2]["best_sans"][1]),
        (&json!("blunder"), &json!("Qxe8"))
    );
    assert!(number(&turns[2]["luck"]) > 0.0 && review["summary"]["white"]["decisions"] == 2);

    let once = run_with("review - --depth 1 --to pgn", GAME).ok();
    assert!(once.replace('\n', " ").contains("(2. Qxf7 {[%roll 551]} Qxe8"), "{once}");
    assert_eq!(run_with("review - --depth 1 --to pgn", &once).ok(), once);
    assert!(run_with("review - --depth 1 --to html", GAME).ok().contains("the red arrows"));
    // A game that begins and ends in mid-turn.
    let part = "[FEN \"4k3/8/8/8/4N3/8/8/K7 w - - 0 1 NN\"] 1.(NN)Nc3";
    let turn = &run_with("review - --depth 1 --json", part).json()["turns"][0];
    assert_eq!((number(&turn["luck"]), &turn["move_mark"]), (0.0, &json!("blunder")));

    let stats = run_with("stats - --depth 1 --player Ann --json", GAME).json();
    assert_eq!((&stats["decisions"], &stats["rolls"]), (&json!(2), &json!(2)));
    assert_eq!(stats["mistakes"][0]["kind"], "missed king");
    assert!((1.0..9.0).contains(&number(&stats["level"])), "{stats}");
}

#[test]
fn a_rollout_compares_whole_turns_and_its_shards_add_up() {
    let rollout = format!(
        "rollout {KNIGHT} --roll NNQ --candidates 'Nc3 Nb1, Nf6' --games 40 --cutoff 2 --depth 1"
    );
    let whole = run(&format!("{rollout} --json")).json();
    assert_eq!(each(&whole["moves"], "sans"), [&json!(["Nf6", "Nxe8"]), &json!(["Nc3", "Nb1"])]);
    assert!(whole["expect"] == 1.0 && number(&whole["moves"][1]["behind"]) > 0.0);
    let shards = ["1/2", "2/2"].map(|shard| run(&format!("{rollout} --shard {shard}")).ok());
    assert_eq!(run_with("rollout --combine - --json", shards.concat()).json(), whole);
}

#[test]
fn puzzles_have_whole_turns_for_keys() {
    let found = run("puzzles --variant threedice --mate 1 --count 2 --seed 1 --json").ok();
    let built_in = run("puzzles --variant threedice --built-in --mate 1 --json").ok();
    let puzzles = found + &built_in;
    let solved = run_with("solve - --json", &puzzles).lines();
    assert!(solved.len() > 40);
    for (solved, puzzle) in solved.iter().zip(puzzles.lines()) {
        let puzzle: Value = serde_json::from_str(puzzle).unwrap();
        assert_eq!(
            (&solved["fraction"], &solved["turns"]),
            (&json!("1"), &json!([puzzle["moves"]]))
        );
    }
    run("puzzles --variant threedice --mate 2").refused("in 1 turn");
}

#[test]
fn a_turn_is_typed_move_by_move_or_whole_and_taken_back_move_by_move() {
    let typed = "531\ne4\nBc4 Qh5\nundo\nfen\nQh5\n654\nQQP\ntutor\nQh4 a3 Qg3\nhint\nQxf7, Qxe8\n";
    let said = run_with("play --variant threedice --two-players --own-dice --depth 1", typed).ok();
    let mut rest = said.as_str();
    for expected in [
        "White rolls QBP (queen, bishop, pawn) and plays e4.",
        "White has QB left",
        "White plays Bc4.\nWhite plays Qh5.",
        "KQkq - 1 1 Q\n",
        "so the turn passes",
        "Qh4 a3 Qg3 looks costly",
        "Hint: Qxf7 Qxe8 (100.0%)",
        "White takes the king.",
        "1.(QBP)e4 Bc4 Qh5 (KQR)-- 2.(QQP)Qxf7 Qxe8 1-0",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("no {expected:?} in {said}")).1;
    }
}

/// Fifteen queens have over a million ways to play three queens' dice.
#[test]
fn a_roll_with_too_many_turns_is_sampled_by_the_search_and_refused_by_the_solver() {
    let queens = "--variant threedice --roll 555 --fen \
                  'krb5/ppp5/ppp2Q1Q/pppQ4/5Q1Q/1Q1Q4/Q4Q1Q/1Q1QQQKQ w'";
    let found = run(&format!("analyse {queens} --time 1ms --json")).json();
    assert_eq!(found["moves"].as_array().unwrap().len(), 256);
    run(&format!("solve {queens} --mate 2 --tree")).refused("too many ways");
}
