//! Game records: reading and writing PGN, the inventor's notation for Diced Chess, and JSON.

mod json;
mod read;
mod tags;
mod turns;
mod write;

use std::collections::BTreeMap;

pub(crate) use read::{LineReader, ReadOptions, RecordReader, variant_of_roll};
pub(crate) use tags::{MAX_TAGS, Tags, pgn_date};
pub(crate) use turns::{Turn, replay_step};

use crate::game::Game;

/// What stands for a roll that nobody wrote down.
const FORGOTTEN_ROLL: &str = "?";
/// The marks that may follow a move, in the order of their numbers in PGN, from 1.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A game, with what is said about it.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The writers take `Variant`, `FEN`, `SetUp`, `Result` and `Termination` from the game.
    pub tags: Tags,
    pub game: Game,
    /// The players' and writers' slips that were forgiven in reading.
    pub warnings: Vec<String>,
    /// Each note, under the number of steps played before it.
    pub annotations: BTreeMap<usize, Annotation>,
    /// Whether its text had variations. They are not kept.
    pub had_variations: bool,
}

/// What an annotator says of a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotation {
    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    pub comment: String,
}

impl Annotation {
    pub fn add_comment(&mut self, comment: &str) {
        for word in comment.split_whitespace() {
            if !self.comment.is_empty() {
                self.comment.push(' ');
            }
            self.comment.push_str(word);
        }
    }

    fn is_empty(&self) -> bool {
        self.glyphs.is_empty() && self.comment.is_empty()
    }
}

impl Record {
    /// A record with no tags.
    pub fn new(game: Game) -> Record {
        Record {
            tags: Tags::default(),
            game,
            warnings: Vec::new(),
            annotations: BTreeMap::new(),
            had_variations: false,
        }
    }

    pub fn has_comments(&self) -> bool {
        self.annotations.values().any(|note| !note.comment.is_empty())
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game that is not over.
    pub fn result(&self) -> &'static str {
        self.game.outcome().map_or("*", |outcome| outcome.result())
    }
}
