//! A record as one JSON object.

use serde_json::{Map, Value, json};

use super::{Record, Turn};
use crate::board::Move;

impl Record {
    pub fn to_json(&self) -> Value {
        let tags: Map<_, _> =
            self.tags.iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
        json!({
            "variant": self.game.variant().to_string(),
            "tags": tags,
            "start": self.game.start().to_string(),
            "turns": self.turns().iter().map(Turn::to_json).collect::<Value>(),
            "fen": self.game.position().to_string(),
            "result": self.result(),
            "reason": self.game.outcome().map(|outcome| outcome.reason.to_string()),
            "warnings": self.warnings,
        })
    }
}

impl Turn {
    fn to_json(&self) -> Value {
        json!({
            "side": self.side().pick("white", "black"),
            "rolls": self.written_rolls(|roll| roll.to_string()),
            "move": Move::text(self.mv),
            "san": self.san(),
            "fen": self.after.to_string(),
        })
    }
}
