//! Games to and from the user's files.

use aleator_base::{Result, refuse};
use aleator_record::{MAX_TAGS, ReadOptions, Record, RecordReader};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::line::GameLine;
use super::tree::MoveTree;

/// The most games of one file in one answer.
const MAX_IMPORTED: usize = 200;
/// Tags that a line says for itself, or that would be wrong once it was played differently.
const DERIVED_TAGS: [&str; 8] =
    ["White", "Black", "Result", "Termination", "Variant", "FEN", "SetUp", "PlyCount"];

/// A line with its players and other tags.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameRecord {
    line: GameLine,
    white: String,
    black: String,
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// Comments and variations. It holds the line's steps too.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    tree: Option<MoveTree>,
}

/// One game of a file, or why it could not be read.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "each is written out as soon as it is made")]
enum ImportedGame {
    Read {
        #[serde(flatten)]
        record: GameRecord,
        result: &'static str,
        warnings: Vec<String>,
    },
    Refused {
        fault: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ImportAnswer {
    // Each is written as soon as it is read, since its text is a quarter of its size in memory.
    #[cfg_attr(test, ts(as = "Vec<ImportedGame>"))]
    games: Vec<Box<RawValue>>,
    /// Whether the file has more games than are listed.
    more: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExportAnswer {
    pgn: String,
}

impl ImportedGame {
    fn of(record: Record) -> Result<ImportedGame> {
        if !record.game.variant().has_dice()
            && record.game.steps().iter().any(|step| step.mv.is_none())
        {
            refuse!(Illegal, "it has a null move, which ordinary chess does not allow");
        }
        let mut warnings = record.warnings.clone();
        let name = |side: &str| record.tags.known(side).unwrap_or(side).to_owned();
        let is_derived = |name: &str| DERIVED_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        let tags = record.tags.iter().filter(|(name, _)| !is_derived(name));
        let read = GameRecord {
            line: GameLine::of(&record.game)?,
            white: name("White"),
            black: name("Black"),
            tags: tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            tree: MoveTree::of(&record, &mut warnings)?,
        };
        Ok(ImportedGame::Read { record: read, result: record.result(), warnings })
    }
}

impl GameRecord {
    pub fn record(&self) -> Result<Record> {
        if self.tags.len() > MAX_TAGS {
            refuse!(Limit, "a game may have at most {MAX_TAGS} tags");
        }
        let mut record = Record::new(self.line.replay()?);
        self.tags.iter().for_each(|(name, value)| record.tags.set(name, value));
        record.tags.set("White", &self.white);
        record.tags.set("Black", &self.black);
        self.tree.iter().try_for_each(|tree| tree.annotate(&mut record))?;
        Ok(record)
    }

    pub fn export(&self) -> Result<ExportAnswer> {
        Ok(ExportAnswer { pgn: self.record()?.to_pgn() })
    }
}

/// The games of a file in any of our formats and encodings, each read or refused by itself.
/// The first `skip` are passed over.
pub(super) fn import(file: &[u8], skip: usize) -> Result<ImportAnswer> {
    let mut reader = RecordReader::new(file, ReadOptions::default());
    std::iter::from_fn(|| reader.next_tags()).take(skip).for_each(drop);
    let written = |(index, read): (usize, Result<Record>)| {
        let place = format!("game {}", skip + index + 1);
        let game = read
            .and_then(|record| ImportedGame::of(record).map_err(|error| error.at(place)))
            .unwrap_or_else(|error| ImportedGame::Refused { fault: error.to_string() });
        to_raw_value(&game).expect("a game has no keys but its fields' names")
    };
    let games: Vec<_> = reader.by_ref().take(MAX_IMPORTED).enumerate().map(written).collect();
    if games.is_empty() {
        return Err(Record::none_found());
    }
    Ok(ImportAnswer { games, more: reader.next().is_some() })
}
