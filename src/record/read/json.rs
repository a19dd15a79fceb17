//! Reading back a line of our own JSON.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::draft::{Draft, Entry, NO_MOVE, check_words};
use super::sections::Section;
use super::words::{self, Word};
use crate::error::quoted;
use crate::notation::is_null_move;

/// The fields from which the others follow.
#[derive(Deserialize)]
struct Written {
    variant: String,
    #[serde(default)]
    tags: Map<String, Value>,
    start: Option<String>,
    turns: Vec<WrittenTurn>,
    result: Option<String>,
    reason: Option<String>,
}

#[derive(Deserialize)]
struct WrittenTurn {
    side: Option<String>,
    #[serde(default)]
    rolls: Vec<String>,
    #[serde(rename = "move")]
    mv: String,
}

pub(super) fn read(section: Section) -> Draft {
    let (mut draft, line) = (section.draft, section.line);
    // Values take many times the room of their text, so they are counted before they are built.
    if let Err(error) = check_words(section.body.matches([',', '[']).count()) {
        draft.fail(line, error);
        return draft;
    }
    let written: Written = match serde_json::from_str(&section.body) {
        Ok(written) => written,
        Err(error) => {
            draft.reject(line, format!("this JSON is not a game: {error} of the object"));
            return draft;
        }
    };
    for (name, value) in written.tags.iter().filter(|tag| !tag.1.is_null()) {
        draft.add_tag(line, name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    let result = written.result.as_deref().unwrap_or("*");
    match words::next(result) {
        (Word::Result(result), "") => draft.result = Some(result),
        _ => draft.reject(line, format!("{} is not a result", quoted(result))),
    }
    for turn in written.turns {
        let mv = if is_null_move(&turn.mv) { NO_MOVE } else { &turn.mv };
        let black = turn.side.map(|side| side.starts_with(['b', 'B']));
        draft.entries.push(Entry { rolls: turn.rolls, black, ..Entry::new(line, None, mv) });
    }
    draft.stated.set("Variant", written.variant);
    for (name, value) in [("FEN", written.start), ("Termination", written.reason)] {
        value.into_iter().for_each(|value| draft.stated.set(name, value));
    }
    draft
}
