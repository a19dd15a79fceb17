//! The reference positions, games and mates, asked for over the protocol.

use serde_json::Value;

use crate::*;

/// Calls `check` for each case of a file, with the engine set to its variant.
fn for_each_case(file: &str, check: impl Fn(&mut Pipe, &Value)) {
    let mut pipe = Pipe::open();
    for line in file.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        pipe.send(&format!("setoption name UCI_Variant value {}", text(&case["variant"])));
        check(&mut pipe, &case);
    }
    assert_eq!(pipe.finish(), [""; 0]);
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn words(value: &Value) -> Vec<&str> {
    match value.as_array() {
        Some(words) => words.iter().map(text).collect(),
        None => text(value).split_whitespace().collect(),
    }
}

fn ask(pipe: &mut Pipe, commands: &str) -> String {
    pipe.send(commands);
    pipe.line().unwrap()
}

fn assert_status(pipe: &mut Pipe, case: &Value) {
    let status = ask(pipe, "status");
    assert!(status.starts_with(&format!("status {} ", text(&case["status"]))), "{status}: {case}");
}

#[test]
fn positions() {
    for_each_case(include_str!("../data/positions.jsonl"), |pipe, case| {
        pipe.send(&format!("position fen {}", text(&case["fen"])));
        assert_status(pipe, case);
        for (roll, moves) in case["legal"].as_object().into_iter().flatten() {
            let mut moves = words(moves);
            moves.sort_unstable();
            let moves = if moves.is_empty() { "0000".to_owned() } else { moves.join(" ") };
            let playing = text(&case["status"]).starts_with('*');
            let expected = if playing { format!("legal {moves}") } else { "legal".to_owned() };
            assert_eq!(ask(pipe, &format!("roll {roll}; legal")), expected, "{case}");
        }
        pipe.send("go perft 2");
        let mut lines = pipe.until("Nodes searched");
        assert_eq!(lines.pop().unwrap(), format!("Nodes searched: {}", case["perft"][1]));
        let counts = lines.iter().filter_map(|line| line.split_once(": "));
        let counts: Vec<u64> = counts.map(|(_, count)| count.parse().unwrap()).collect();
        assert_eq!(case["perft"][0], counts.len());
        assert_eq!(case["perft"][1], counts.iter().sum::<u64>());
    });
}

#[test]
fn games_sent_a_token_at_a_time() {
    for_each_case(include_str!("../data/games.jsonl"), |pipe, case| {
        let mut position = format!("position fen {} moves", text(&case["start"]));
        for token in words(&case["tokens"]) {
            position = format!("{position} {token}");
            pipe.send(&position);
        }
        assert_eq!(ask(pipe, "fen"), format!("fen {}", text(&case["fen"])));
        assert_status(pipe, case);
    });
}

#[test]
fn mates_in_one_and_two() {
    for_each_case(include_str!("../data/mates.jsonl"), |pipe, case| {
        if case["mate"].as_u64() > Some(2) {
            return;
        }
        let roll = case["roll"].as_str().map(|roll| format!("roll {roll}")).unwrap_or_default();
        pipe.send(&format!(
            "position fen {}; {roll}; go mate {}",
            text(&case["fen"]),
            case["mate"]
        ));
        let [info, best] = &pipe.until("bestmove")[..] else { panic!("{case}") };
        let chance: f64 = field(info, "winchance").unwrap().parse().unwrap();
        assert!((chance - case["winchance"].as_f64().unwrap()).abs() < 2e-9, "{info}: {case}");
        assert_eq!(best == NO_MOVE, roll.is_empty());
        if !case["keys"].is_null() {
            assert!(words(&case["keys"]).contains(&field(best, "bestmove").unwrap()), "{case}");
        }
    });
}
