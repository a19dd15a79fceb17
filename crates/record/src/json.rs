//! A record as one JSON object.

use aleator_rules::{Move, MovesJson};
use serde::{Serialize, Serializer};

use super::{AnnotatedTurn, Record, Remark, RollStyle, Tags, Variation, annotated_turns};

/// A record whose turns are `T`, so that a review can add to them.
#[derive(Serialize)]
pub struct RecordJson<'a, T> {
    variant: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(serialize_with = "as_object")]
    tags: &'a Tags,
    start: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    turns: Vec<T>,
    fen: String,
    result: &'static str,
    reason: Option<String>,
    warnings: &'a [String],
}

#[derive(Serialize)]
pub struct TurnJson {
    side: &'static str,
    rolls: Vec<String>,
    #[serde(rename = "move")]
    mv: String,
    san: String,
    #[serde(flatten)]
    whole: Option<MovesJson>,
    fen: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<Remark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<VariationJson>,
}

#[derive(Serialize)]
struct VariationJson {
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    turns: Vec<TurnJson>,
}

impl Record {
    /// The game as one JSON object, on one line with no line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.json_with(|turn, _| turn)).expect("every key is a string")
    }

    /// The fields of [`Record::to_json`], with what `extend` makes of each turn and its index.
    #[doc(hidden)]
    pub fn json_with<T>(&self, mut extend: impl FnMut(TurnJson, usize) -> T) -> RecordJson<'_, T> {
        let (comment, turns) = annotated_turns(self.turns(), &self.annotations);
        RecordJson {
            variant: self.game.variant().to_string(),
            rules: self.game.variant().house_rules(),
            tags: &self.tags,
            start: self.game.start().to_string(),
            comment,
            turns: turns
                .into_iter()
                .zip(0..)
                .map(|(turn, index)| extend(TurnJson::of(turn), index))
                .collect(),
            fen: self.game.position().to_string(),
            result: self.result(),
            reason: self.game.outcome().map(|outcome| outcome.reason.to_string()),
            warnings: &self.warnings,
        }
    }
}

impl TurnJson {
    fn of(annotated: AnnotatedTurn) -> TurnJson {
        let AnnotatedTurn { turn, glyphs, comment, variations, by_move } = annotated;
        let is_said = |remark: &Remark| !remark.glyphs.is_empty() || !remark.comment.is_empty();
        let is_in_mid_turn = by_move.iter().rev().skip(1).any(is_said);
        TurnJson {
            side: turn.side().pick("white", "black"),
            rolls: turn.written_rolls(RollStyle::Digits),
            mv: Move::text(turn.mv),
            san: turn.before.write_san(turn.roll, turn.mv),
            whole: MovesJson::of(&turn.before, turn.roll, &turn.moves),
            fen: turn.after.to_string(),
            glyphs,
            comment,
            remarks: if is_in_mid_turn { by_move } else { Vec::new() },
            variations: variations.into_iter().map(VariationJson::of).collect(),
        }
    }
}

impl VariationJson {
    fn of(variation: &Variation) -> VariationJson {
        let (comment, turns) = annotated_turns(variation.turns(), &variation.annotations);
        VariationJson { comment, turns: turns.into_iter().map(TurnJson::of).collect() }
    }
}

fn as_object<S: Serializer>(tags: &Tags, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter())
}
