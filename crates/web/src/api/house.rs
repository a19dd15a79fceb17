//! The form for house rules: its fields, and the game that they make.

use std::collections::BTreeMap;

use aleator_base::{Error, Result};
use aleator_rules::Variant;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::variants::VariantInfo;

const FACES: &[(&str, &str)] = &[
    ("pawn", "Pawn"),
    ("knight", "Knight"),
    ("bishop", "Bishop"),
    ("rook", "Rook"),
    ("queen", "Queen"),
    ("king", "King"),
    ("any", "Any piece"),
    ("sidestep", "Pawn sidestep"),
    ("jump", "Knight jump"),
    ("cannon", "Cannon"),
    ("drop", "Put back"),
    ("must-capture", "Must capture"),
    ("no-capture", "No capture"),
];

/// A key of a game's file, its label, and each value with its words. With none, any text will do.
type Key = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const KEYS: [Key; 13] = [
    ("dice", "Dice", &[("1", "One"), ("2", "Two")]),
    ("faces", "Faces, from 1 to 6", FACES),
    (
        "double",
        "A double lets you move",
        &[("any-piece", "Any piece"), ("plain", "Only its piece")],
    ),
    ("extra_turn", "Its piece earns another turn", &[("true", "Yes"), ("false", "No")]),
    ("king", "You win by", &[("checkmate", "Checkmate"), ("capture", "Taking the king")]),
    ("check_rolls", "Rolls in check", &[("1", "One"), ("2", "Two"), ("3", "Three")]),
    (
        "in_check",
        "With no roll to escape",
        &[("lose", "You lose"), ("pass", "You pass"), ("free", "You escape anyway")],
    ),
    (
        "no_move",
        "With no move",
        &[("pass", "You pass"), ("roll-again", "You roll again"), ("stalemate", "It is stalemate")],
    ),
    (
        "stalemate",
        "Stalemate comes",
        &[("at-once", "Before the roll"), ("rolled", "Only on some rolls")],
    ),
    ("castling", "Castling needs", &[("king", "A king"), ("king-or-rook", "A king or a rook")]),
    ("promotion", "Promotion needs", &[("free", "A pawn"), ("rolled", "A pawn or the new piece")]),
    ("repetition", "Repetition draws", &[("true", "Yes"), ("false", "No")]),
    ("start", "Starting position (FEN)", &[]),
];

/// A built-in game, and what is changed in it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HouseRequest {
    base: String,
    title: String,
    /// The values of each field, by its key. One that is left out keeps those of the base.
    values: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HouseAnswer {
    variant: VariantInfo,
    fields: Vec<HouseField>,
}

/// A rule that can be changed.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HouseField {
    key: &'static str,
    label: &'static str,
    /// One value, or one for each face.
    values: Vec<String>,
    /// Each value that it can have, with its words. With none, it is text.
    choices: &'static [(&'static str, &'static str)],
}

impl HouseRequest {
    pub fn answer(&self) -> Result<HouseAnswer> {
        // Text is quoted as in JSON, which TOML reads too.
        let value = |word: &String| match word.parse::<Value>() {
            Ok(plain @ (Value::Bool(_) | Value::Number(_))) => plain,
            _ => word.as_str().into(),
        };
        let mut file =
            format!("base = {}\ntitle = {}\n", Value::from(&*self.base), Value::from(&*self.title));
        for (key, words) in &self.values {
            let values = if let [word] = &words[..] {
                value(word)
            } else {
                words.iter().map(value).collect()
            };
            file += &format!("{} = {values}\n", Value::from(&**key));
        }
        let variant = Variant::from_toml(&file, "house-rules").map_err(for_the_form)?;
        let whole = variant.to_toml().unwrap_or_default();
        let field = |&(key, label, choices): &Key| {
            let written =
                whole.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "))?;
            let word =
                |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let written: Value = written.parse().ok()?;
            let values = written
                .as_array()
                .map_or_else(|| vec![word(&written)], |all| all.iter().map(word).collect());
            Some(HouseField { key, label, values, choices })
        };
        Ok(HouseAnswer {
            variant: VariantInfo::of(variant),
            fields: KEYS.iter().filter_map(field).collect(),
        })
    }
}

/// Whoever fills in the form has seen no file, and so no line of one.
fn for_the_form(error: Error) -> Error {
    let text = error.to_string();
    let cause = text.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    Error::new(error.kind(), cause.map_or(&*text, |parts| parts.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(base: &str, key: &str, words: &[&str]) -> Result<HouseAnswer> {
        let values = [(key.to_owned(), words.iter().map(|&word| word.to_owned()).collect())];
        HouseRequest { base: base.to_owned(), title: "Ours".to_owned(), values: values.into() }
            .answer()
    }

    #[test]
    fn every_choice_makes_a_game_that_has_it() {
        for (key, _, choices) in KEYS {
            for &(word, _) in choices {
                let words = vec![word; if key == "faces" { 6 } else { 1 }];
                let fields = ask(if key == "faces" { "sixspells" } else { "diced" }, key, &words)
                    .unwrap()
                    .fields;
                assert_eq!(fields.iter().find(|field| field.key == key).unwrap().values, words);
            }
        }
    }

    #[test]
    fn three_dice_have_only_their_start_and_a_bad_mixture_is_explained() {
        assert_eq!(ask("threedice", "start", &["4k3/8/8/8/8/8/8/Q3K3 w"]).unwrap().fields.len(), 1);
        assert!(
            ask("sixspells", "dice", &["2"])
                .unwrap_err()
                .to_string()
                .starts_with("dice: spells need")
        );
    }
}
