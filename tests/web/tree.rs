//! Variations and comments, between the page's tree and PGN.

use std::collections::BTreeSet;

use aleator::{Dice, Game, Token, Variant};
use serde_json::{Value, json};

use crate::client::Server;
use crate::routes::{items, line};

fn import(server: &Server, pgn: &str) -> Value {
    server.post("import", pgn.as_bytes()).answer()["games"][0].take()
}

fn export(server: &Server, record: &Value) -> String {
    let answer = server.call("export", record);
    answer["pgn"].as_str().unwrap_or_else(|| panic!("{answer}")).to_owned()
}

/// Each node as the steps that lead to it, which does not depend on their order.
fn paths(tree: &Value) -> BTreeSet<String> {
    let mut paths: Vec<String> = Vec::new();
    for node in tree["nodes"].as_array().into_iter().flatten() {
        let before = node["parent"].as_u64().map_or("", |parent| &paths[parent as usize]);
        paths.push(format!("{before} {}:{}", node["step"]["roll"], node["step"]["move"]));
    }
    paths.into_iter().collect()
}

#[test]
fn comments_marks_and_variations_come_in_and_go_out() {
    let server = Server::start();
    let moves = "{Opening.} 1. e4 $1 {[%roll 51] Bold.} ({Or} 1. d4 {[%roll 51] Calm.} 1... d5 \
                 {[%roll 21]} (1... Nf6 {[%roll 21]})) 1... e5 {[%roll 61]} *";
    let game = import(&server, moves);
    assert_eq!((&game["warnings"], items(&game["tree"]["nodes"]).len()), (&json!([]), 5));
    assert!(export(&server, &game).replace('\n', " ").contains(moves));
    assert_eq!(import(&server, "1. e4 {[%roll 51]} *")["tree"], Value::Null);
}

/// A main line with others that part from anywhere: in mid-turn, at its end, and from each other.
fn random_game(variant: Variant, fen: &str, seed: u64) -> Value {
    let (mut dice, mut state) = (Dice::new(seed), seed);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let start = Game::from_position(aleator::Position::from_fen(variant, fen).unwrap());
    let (mut games, mut nodes, mut steps) = (vec![start], Vec::new(), Vec::new());
    for count in 0..40 {
        let is_main = count < 8 && steps.len() == count;
        let from = if is_main || below(3) > 0 { games.len() - 1 } else { below(games.len()) };
        let mut game = games[from].clone();
        let roll = game.position().dice_left().unwrap_or_else(|| dice.roll(variant));
        let moves = game.position().legal_moves(roll);
        let mv = (!moves.is_empty()).then(|| moves[below(moves.len())]);
        let step = json!({ "roll": roll.to_string(), "move": mv.map(|mv| mv.to_string()) });
        let node = json!({ "parent": from.checked_sub(1), "step": step });
        if !nodes.contains(&node) && game.play(Token { roll, mv }).is_ok() {
            steps.extend(is_main.then_some(step));
            games.push(game);
            nodes.push(node);
        }
    }
    let line = json!({ "variant": variant.to_string(), "fen": fen, "steps": steps });
    json!({ "line": line, "white": "A", "black": "B", "tree": { "comment": "", "nodes": nodes } })
}

#[test]
fn any_tree_survives_pgn() {
    let server = Server::start();
    for seed in 0..60 {
        for (variant, fen) in [
            (Variant::Diced, "3qk3/pp6/8/8/8/8/PP1N4/r3K2R w K - 0 1"),
            (Variant::SixSpells, "3qk3/pp6/8/8/8/8/PP1N4/4K2R[Nb] b K - 0 1"),
            (Variant::ThreeDice, "1n1qk3/pp6/8/8/8/8/PP1N4/2B1K2R w K - 0 1"),
        ] {
            let game = random_game(variant, fen, seed);
            let pgn = export(&server, &game);
            let again = import(&server, &pgn);
            assert_eq!(paths(&again["tree"]), paths(&game["tree"]), "{pgn}{again}");
            assert_eq!(again["line"]["steps"], game["line"]["steps"], "{pgn}");
            let view = server.call("tree", &again);
            assert_eq!(items(&view["nodes"]).len(), items(&game["tree"]["nodes"]).len());
        }
    }
}

#[test]
fn a_tree_that_cannot_be_is_refused() {
    let server = Server::start();
    let node =
        |parent: Value, mv| json!({ "parent": parent, "step": { "roll": "21", "move": mv } });
    for (nodes, cause) in [
        (vec![node(json!(0), "e2e4")], "after its parent"),
        (vec![node(Value::Null, "e2e5")], "in a variation"),
        (vec![node(Value::Null, "e2e4"); 20_001], "at most 20000"),
    ] {
        let tree = json!({ "comment": "", "nodes": nodes });
        let request = json!({ "line": line("diced", None, ""), "tree": tree });
        assert!(server.refusal("tree", &request).contains(cause), "{cause}");
    }
}

#[test]
fn a_long_file_is_read_in_parts() {
    let server = Server::start();
    let game = |round| format!("[Round \"{round}\"]\n\n1. e4 {{[%roll 51]}} 1-0\n\n");
    let file: String = (1..=205).map(game).collect();
    assert_eq!(server.post("import", file.as_bytes()).answer()["more"], true);
    let rest = server.post("import?skip=200", file.as_bytes()).answer();
    assert_eq!((items(&rest["games"]).len(), &rest["more"]), (5, &json!(false)));
    assert_eq!(rest["games"][0]["tags"], json!([["Round", "201"]]));
    assert_eq!(server.post("import?skip=all", b"").status, 400);
}
