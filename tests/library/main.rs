//! The public library, against the reference data and awkward input.

mod coach;
mod conformance;
mod dice;
mod endgames;
mod engine;
mod fuzz;
mod games;
mod notation;
mod refusals;
mod rules;
mod threedice;
mod turns;
mod typed_records;

use aleator::{Game, Position, Variant};
use serde_json::Value;

/// The lines of one of the JSON files in `tests/data`.
fn cases(name: &str) -> Vec<Value> {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

fn text<'a>(case: &'a Value, field: &str) -> &'a str {
    case[field].as_str().unwrap()
}

fn game(variant: Variant, fen: &str) -> Game {
    Game::from_position(Position::from_fen(variant, fen).unwrap())
}

fn game_of(case: &Value, field: &str) -> Game {
    let from_file = |keys: &serde_json::Map<_, _>| {
        let lines = keys.iter().map(|(key, value)| format!("{key} = {value}\n"));
        Variant::from_toml(&lines.collect::<String>(), "").unwrap()
    };
    let variant =
        case["rules"].as_object().map_or_else(|| text(case, "variant").parse().unwrap(), from_file);
    game(variant, text(case, field))
}
