//! The lessons, checked against the rules.

use serde_json::{Value, json};

use crate::client::Server;
use crate::routes::items;

/// Plays `answer`, and then the first legal move for as long as the turn goes on. Gives the view.
fn play_out(server: &Server, variant: &Value, part: &Value, answer: &[Value]) -> Value {
    let mut line = json!({ "variant": variant, "fen": part["fen"], "steps": [] });
    let (mut roll, mut steps) = (part["roll"].clone(), Vec::new());
    loop {
        let turn = server.call("turn", &json!({ "line": line, "roll": roll }));
        let mv = answer.get(steps.len()).unwrap_or(&turn["choices"][0]["move"]);
        steps.push(json!({ "roll": roll, "move": mv }));
        line["steps"] = json!(steps);
        let view = server.call("game", &line);
        assert_eq!(view["error"], Value::Null, "{part}");
        if view["played"][steps.len() - 1]["effect"] != "continue" {
            assert!(steps.len() >= answer.len(), "{part}");
            return view;
        }
        roll = view["positions"][steps.len()]["roll"].clone();
    }
}

#[test]
fn every_game_has_a_lesson_whose_answers_show_what_it_says() {
    let server = Server::start();
    let written: Value =
        serde_json::from_str(include_str!("../../crates/web/src/api/lessons.json")).unwrap();
    let variants = server.call("variants", &json!({}));
    for variant in items(&variants["variants"]).iter().filter(|variant| variant["dice"] != 0) {
        let name = &variant["name"];
        let lesson = server.call("learn", &json!({ "variant": name }))["lesson"].take();
        assert!(items(&lesson).len() >= 5, "{name}");
        let own = items(&written).iter().filter(|part| part["variant"] == *name);
        for (part, written) in items(&lesson).iter().zip(own) {
            let mut answers: Vec<&[Value]> = items(&part["answers"]).iter().map(items).collect();
            assert!(written["any"].is_null() || !answers.is_empty(), "{part}");
            answers.extend(answers.is_empty().then_some(&[][..]));
            for answer in answers {
                let view = play_out(&server, name, part, answer);
                let last = items(&view["played"]).last().unwrap();
                let shown = match (view["outcome"]["winner"].is_string(), last["spell"] == true) {
                    (true, _) => json!("win"),
                    (_, true) => json!("spell"),
                    _ => last["effect"].clone(),
                };
                assert_eq!(shown, written["shows"], "{part}");
            }
        }
    }
}

#[test]
fn the_built_in_puzzles_are_set_with_their_keys() {
    let answer = Server::start().call("learn", &json!({ "variant": "diced" }));
    assert_eq!(items(&answer["puzzles"]).len(), 300);
    assert_eq!(answer["puzzles"][0]["answers"], json!([["d1d8"]]));
    assert!(items(&answer["themes"]).contains(&json!("skip")));
}
