//! Reading back our own JSON.

use aleator_base::{Result, quoted, refuse};
use aleator_rules::is_null_move;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::parsed::{
    Fallback, NO_MOVE, ParsedGame, ParsedLine, ParsedTurn, ParsedVariation, check_words,
};
use super::results::{self, USUAL_RESULTS};
use super::section::Section;
use crate::Remark;

/// The fields from which the others follow.
#[derive(Deserialize)]
struct WrittenGame {
    variant: String,
    rules: Option<String>,
    #[serde(default)]
    tags: Map<String, Value>,
    start: Option<String>,
    comment: Option<String>,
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
    mv: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    #[serde(default)]
    glyphs: Vec<u8>,
    comment: Option<String>,
    #[serde(default)]
    remarks: Vec<Remark>,
    #[serde(default)]
    variations: Vec<WrittenVariation>,
}

#[derive(Deserialize)]
struct WrittenVariation {
    comment: Option<String>,
    turns: Vec<WrittenTurn>,
}

pub(super) fn read(section: Section) -> ParsedGame {
    let (mut game, line) = (section.game, section.line);
    game.source = section.body.trim_end().into();
    // Values take many times the room of their text, so they are counted before they are built.
    if let Err(error) = check_words(count_values(&game.source)) {
        game.fail(line, error);
        return game;
    }
    let written: WrittenGame = match serde_json::from_str(&game.source) {
        Ok(written) => written,
        Err(error) => {
            game.reject(line, format!("this JSON is not a game: {error} of the object"));
            return game;
        }
    };
    for (name, value) in written.tags.iter().filter(|tag| !tag.1.is_null()) {
        game.add_tag(line, name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    let result = written.result.as_deref().unwrap_or("*");
    game.result = results::in_tag(result);
    if game.result.is_none() {
        game.reject(line, format!("{} is not a result: {USUAL_RESULTS}", quoted(result)));
    }
    match parsed_line(line, written.comment, written.turns) {
        Ok(moves) => game.moves = moves,
        Err(error) => game.fail(line, error),
    }
    game.stated.set("Variant", written.variant);
    for (name, value) in
        [("Rules", written.rules), ("FEN", written.start), ("Termination", written.reason)]
    {
        value.into_iter().for_each(|value| game.stated.set(name, value));
    }
    game
}

fn parsed_line(line: u64, comment: Option<String>, turns: Vec<WrittenTurn>) -> Result<ParsedLine> {
    let mut parsed = ParsedLine::default();
    parsed.opening.add_comment(&comment.unwrap_or_default());
    for (written, number) in turns.into_iter().zip(1..) {
        let moves = match (written.mv, written.moves) {
            (Some(first), moves) if moves.first().is_some_and(|own| *own != first) => {
                refuse!(Syntax, "turn {number}: its `move` is not the first of its `moves`")
            }
            (first, moves) if moves.is_empty() => Vec::from_iter(first),
            (_, moves) => moves,
        };
        let word =
            |mv: &String| ParsedTurn::new(line, None, if is_null_move(mv) { NO_MOVE } else { mv });
        let mut words: Vec<ParsedTurn> = moves.iter().map(word).collect();
        if words.is_empty() && !written.rolls.is_empty() {
            words.push(ParsedTurn::bare(line, None));
        }
        let whole = Remark { glyphs: written.glyphs, comment: written.comment.unwrap_or_default() };
        let remarks = placed(whole, written.remarks, words.len());
        for (word, remark) in words.iter_mut().rev().zip(remarks.into_iter().rev()) {
            word.annotation.glyphs.extend(remark.glyphs);
            word.annotation.add_comment(&remark.comment);
        }
        let Some(mut last) = words.pop() else {
            refuse!(Syntax, "this JSON is not a game: turn {number} is missing field `move`")
        };
        let first = words.first_mut().unwrap_or(&mut last);
        first.rolls = written.rolls;
        first.black = written.side.map(|side| side.starts_with(['b', 'B']));
        for WrittenVariation { comment, turns } in written.variations {
            let moves = Ok(parsed_line(line, comment, turns)?);
            last.variations.push(ParsedVariation { moves, fallback: Fallback::Refusal });
        }
        parsed.turns.extend(words.into_iter().chain([last]));
    }
    Ok(parsed)
}

/// What is said of a turn's last moves: each move's part, unless the whole has been edited since.
fn placed(whole: Remark, parts: Vec<Remark>, moves: usize) -> Vec<Remark> {
    let words = parts.iter().flat_map(|part| part.comment.split_whitespace());
    let agrees = parts.len() == moves
        && parts.iter().flat_map(|part| &part.glyphs).eq(&whole.glyphs)
        && words.eq(whole.comment.split_whitespace());
    if agrees { parts } else { vec![whole] }
}

/// About how many values a text of JSON has.
pub(super) fn count_values(json: &str) -> usize {
    let (mut bytes, mut in_string, mut count) = (json.bytes(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b',' | b'[' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}
