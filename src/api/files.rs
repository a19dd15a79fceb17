//! Games to and from the user's files.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::line::Line;
use crate::error::{Result, refuse};
use crate::record::{MAX_TAGS, ReadOptions, Record, RecordReader};

/// The most games of one file that the page offers to choose from.
const MAX_IMPORTED: usize = 200;
/// Tags that a line says for itself, or that would be wrong once it was played differently.
const DERIVED_TAGS: [&str; 8] =
    ["White", "Black", "Result", "Termination", "Variant", "FEN", "SetUp", "PlyCount"];

/// A line with its players and other tags.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Sheet {
    line: Line,
    white: String,
    black: String,
    #[serde(default)]
    tags: Vec<(String, String)>,
    #[serde(skip_deserializing)]
    warnings: Vec<String>,
}

impl Sheet {
    fn of(mut record: Record) -> Result<Sheet> {
        if record.game.variant().dice() == 0
            && record.game.steps().iter().any(|step| step.mv.is_none())
        {
            refuse!(Illegal, "it has a null move, which ordinary chess does not allow");
        }
        if record.has_comments() || record.had_variations {
            let loss = "the board keeps only the moves, and not the comments or variations";
            record.warnings.push(loss.to_owned());
        }
        let name = |side: &str| record.tags.known(side).unwrap_or(side).to_owned();
        let is_derived = |name: &str| DERIVED_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        let tags = record.tags.iter().filter(|(name, _)| !is_derived(name));
        Ok(Sheet {
            line: Line::of(&record.game)?,
            white: name("White"),
            black: name("Black"),
            tags: tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            warnings: record.warnings,
        })
    }

    pub fn record(&self) -> Result<Record> {
        if self.tags.len() > MAX_TAGS {
            refuse!(Limit, "a game may have at most {MAX_TAGS} tags");
        }
        let mut record = Record::new(self.line.replay()?);
        self.tags.iter().for_each(|(name, value)| record.tags.set(name, value));
        record.tags.set("White", &self.white);
        record.tags.set("Black", &self.black);
        Ok(record)
    }

    pub fn export(&self) -> Result<Value> {
        Ok(json!({ "pgn": self.record()?.to_pgn() }))
    }
}

/// The games of a file in any of our formats and encodings, each read or refused by itself.
pub(super) fn import(file: &[u8]) -> Result<Value> {
    let mut reader = RecordReader::new(file, ReadOptions::default());
    let entry = |(index, read): (usize, Result<Record>)| {
        let place = format!("game {}", index + 1);
        match read.and_then(|record| Sheet::of(record).map_err(|error| error.at(place))) {
            Ok(sheet) => json!(sheet),
            Err(error) => json!({ "fault": error.to_string() }),
        }
    };
    let games: Vec<Value> = reader.by_ref().take(MAX_IMPORTED).enumerate().map(entry).collect();
    if games.is_empty() {
        return Err(Record::none_found());
    }
    Ok(json!({ "games": games, "more": reader.next().is_some() }))
}
