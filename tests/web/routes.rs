//! What each route answers.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::Server;

pub const FIRST_GAME: &[u8] = include_bytes!("../data/diced-first-game.txt");

/// A line from tokens such as `51:e2e4` and `54:--`.
pub fn line(variant: &str, fen: Option<&str>, tokens: &str) -> Value {
    let steps = tokens.split_whitespace().map(|token| {
        let (roll, mv) = token.split_once(':').unwrap();
        json!({ "roll": roll, "move": (mv != "--" && mv != "0000").then_some(mv) })
    });
    json!({ "variant": variant, "fen": fen, "steps": steps.collect::<Value>() })
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("not a list: {list}"))
}

fn last_fen(view: &Value) -> &str {
    items(&view["positions"]).last().unwrap()["fen"].as_str().unwrap()
}

#[test]
fn every_sample_game_is_refereed_and_survives_pgn() {
    let server = Server::start();
    for sample in include_str!("../data/games.jsonl").lines() {
        let sample: Value = serde_json::from_str(sample).unwrap();
        let text = |field: &str| sample[field].as_str().unwrap();
        let line = line(text("variant"), Some(text("start")), text("tokens"));
        let view = server.call("game", &line);
        assert_eq!(last_fen(&view), text("fen"));
        let result = view["outcome"]["result"].as_str().unwrap_or("*");
        assert!(text("status").starts_with(result), "{result} for {sample}");

        let saved = server.call("export", &json!({ "line": line, "white": "A", "black": "B" }));
        let loaded = server.post("import", saved["pgn"].as_str().unwrap().as_bytes()).answer();
        assert_eq!(server.call("game", &loaded["games"][0]["line"]), view);
    }
}

#[test]
fn the_games_are_described_for_a_page_that_names_none() {
    let answer = Server::start().call("variants", &json!({}));
    let variants = items(&answer["variants"]);
    let spells = variants.iter().find(|variant| variant["name"] == "sixspells").unwrap();
    assert_eq!((&variants[0]["name"], &variants[0]["faces"]), (&json!("diced"), &json!("pieces")));
    assert_eq!((&spells["reserves"], items(&spells["faceRules"]).len()), (&json!(true), 6));
    for (path, text) in crate::page_files() {
        for variant in variants.iter().filter(|variant| variant["dice"] != 0) {
            let names = ["name", "title"].map(|field| variant[field].as_str().unwrap());
            assert!(!names.iter().any(|name| text.contains(name)), "{path:?}");
        }
    }
}

#[test]
fn spells_and_skips_are_told_from_ordinary_moves() {
    let server = Server::start();
    let kind = |variant: &str, roll: &str, mv: &str| {
        let turn = server.call("turn", &json!({ "line": { "variant": variant }, "roll": roll }));
        let choice = items(&turn["choices"]).iter().find(|choice| choice["move"] == mv);
        choice.map_or(Value::Null, |choice| choice["kind"].clone())
    };
    assert_eq!(kind("sixspells", "2", "d1c3"), "spell");
    assert_eq!(kind("sixspells", "2", "b1c3"), "ordinary");
    assert_eq!(kind("sixspells", "1", "d1c3"), Value::Null);
    assert_eq!(kind("diced", "11", "e2e4"), "skip");
    assert_eq!(kind("diced", "11", "b1c3"), "ordinary");
}

#[test]
fn a_turn_with_no_roll_throws_one() {
    let server = Server::start();
    let request = json!({ "line": { "variant": "sixspells" } });
    let rolls = (0..200).map(|_| server.call("turn", &request)["roll"].to_string());
    assert_eq!(rolls.collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn a_search_ranks_moves_or_maps_rolls_and_reports_as_it_deepens() {
    let server = Server::start();
    let mate = line("diced", Some("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), "");
    let ranking = server.call("search", &json!({ "line": mate, "roll": "41", "ms": 50 }));
    assert_eq!(ranking["lines"][0]["san"], "Ra8#");
    assert_eq!(items(&ranking["lines"]).len(), 10);

    let answers = server.begin("search", &json!({ "line": mate, "ms": 50 })).answers();
    assert!(answers.len() > 1);
    assert_eq!(items(&answers.last().unwrap()["lines"]).len(), 21);
}

#[test]
fn the_first_game_keeps_its_overlooked_skip_and_its_resignation() {
    let server = Server::start();
    let loaded = &server.post("import", FIRST_GAME).answer()["games"][0];
    assert!(loaded["warnings"][0].as_str().unwrap().contains("15"));
    let view = server.call("game", &loaded["line"]);
    assert!(last_fen(&view).starts_with("6k1/8/4K3/7r/1B1q4/8/8/8 w"));
    assert_eq!(view["outcome"]["says"], "White resigned.");
}

#[test]
fn a_faulty_game_does_not_hide_the_others_in_its_file() {
    let file = b"[White \"Andr\xe9\"]\r\n\r\n1.(QP)e4 *\r\n\r\n[White \"B\"]\r\n\r\n1.(QR)e4 *\r\n";
    let games = &Server::start().post("import", file).answer()["games"];
    assert_eq!(games[0]["white"], "André");
    assert!(games[1]["fault"].as_str().unwrap().starts_with("game 2"), "{games}");
}

#[test]
fn a_name_cannot_break_out_of_its_tag() {
    let server = Server::start();
    let name = "<script>\"]\\ [Result \"1-0\"]";
    let record = json!({ "line": line("diced", None, "51:e4"), "white": name, "black": "B" });
    let saved = server.call("export", &record);
    let loaded = server.post("import", saved["pgn"].as_str().unwrap().as_bytes()).answer();
    assert_eq!(loaded["games"][0]["white"], name);
    assert_eq!(loaded["games"][0]["line"]["ending"], Value::Null);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::start();
    let start = line("diced", None, "");
    let over = line("diced", Some("4k3/8/8/8/8/8/8/4K3 w - -"), "");
    let ending = json!({ "variant": "diced", "ending": { "reason": "boredom" } });
    for (route, request, cause) in [
        ("game", json!({ "variant": "go" }), "unknown variant"),
        ("game", line("diced", Some("8/8/8/8/8/8/8/8 w"), ""), "no king"),
        ("game", line("diced", None, "51:e4 54:e5"), "step 2: roll QR does not allow"),
        ("game", line("diced", None, "51:--"), "may not pass"),
        ("game", line("diced", None, &"54:-- ".repeat(5001)), "at most 5000 rolls"),
        ("game", ending, "'boredom' is not a way"),
        ("turn", json!({ "line": start, "roll": "7" }), "not a roll"),
        ("turn", json!({ "line": over }), "the game is over"),
        ("search", json!({ "line": over, "ms": 1 }), "the game is over"),
        ("search", json!({ "line": start, "roll": "21", "ms": 1, "level": 0 }), "from 1 to 10"),
        ("import", json!("no game here"), "no game found"),
    ] {
        let refusal = server.refusal(route, &request);
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    let deep = "[".repeat(100_000);
    for (route, body) in [("game", ""), ("game", &deep), ("turn", "{\"line\":1}"), ("dance", "{}")]
    {
        assert_eq!(server.post(route, body.as_bytes()).status, 400, "{route}");
    }
    assert_eq!(server.get("/api/game").status, 405);
}
