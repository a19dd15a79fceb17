//! Reading records, one game at a time, in stages:
//!
//! 1. `lines` decodes the bytes;
//! 2. `sections` cuts the text where a game plainly starts, and tells the format;
//! 3. `pgn`, `spanton` or `json` turns a section into drafts, which know nothing of the rules;
//! 4. `replay` plays a draft through the referee.

mod draft;
mod json;
mod lines;
mod pgn;
mod prose;
mod replay;
mod sections;
mod spanton;
mod tag_line;
mod words;

use std::io::Read;

use draft::Draft;
pub(crate) use lines::LineReader;
use sections::{Format, Sections};
pub(crate) use words::variant_of_roll;

use super::{Record, Tags};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::rules::Variant;

/// The most text in one line or one game, in bytes. A real game has a few thousand.
const MAX_TEXT: usize = 8 << 20;
/// The most moves, move numbers, rolls and results in one game's text.
const MAX_WORDS: usize = 500_000;
/// How deep the variations of PGN may nest.
const MAX_NESTING: usize = 1000;

/// What the user says about the records to be read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The variant of a game that does not show its own. A game that shows another is refused.
    pub variant: Option<Variant>,
    /// Whether a game that would get a warning is refused.
    pub strict: bool,
}

/// The games of a text in any of our formats. After a game that is refused, the next is read.
pub(crate) struct RecordReader<R> {
    sections: Sections<R>,
    drafts: std::vec::IntoIter<Draft>,
    options: ReadOptions,
    games: u64,
}

impl<R: Read> RecordReader<R> {
    /// The input needs no buffer.
    pub fn new(input: R, options: ReadOptions) -> RecordReader<R> {
        RecordReader {
            sections: Sections::new(input),
            drafts: Vec::new().into_iter(),
            options,
            games: 0,
        }
    }

    /// The tags of the next game, whose moves are not checked. A game that has no result after its
    /// moves, as when a file is cut short, is refused.
    pub fn next_tags(&mut self) -> Option<Result<Tags>> {
        self.read_next(|draft, _| match draft.result {
            Some(_) => Ok(draft.tags),
            None => {
                refuse!(Syntax, "line {}: the game is cut short: no result ends it", draft.line)
            }
        })
    }

    /// Passes over games up to the one with this number, counted from 1, and reads it.
    pub fn game(&mut self, number: u64) -> Result<Record> {
        while self.games + 1 < number && self.next_tags().is_some() {}
        match (self.next(), self.games) {
            (Some(record), _) => record,
            (None, 0) => Err(Record::none_found()),
            (None, last) => refuse!(Syntax, "there is no game {number}: the last is game {last}"),
        }
    }

    /// The number of the game last read or refused, from 1.
    pub fn games(&self) -> u64 {
        self.games
    }

    fn read_next<T>(&mut self, finish: fn(Draft, ReadOptions) -> Result<T>) -> Option<Result<T>> {
        let mut draft = match self.next_draft()? {
            Ok(draft) => draft,
            Err(error) => return Some(Err(error)),
        };
        self.games += 1;
        let game = match draft.fault.take() {
            Some(fault) => Err(fault),
            None => finish(draft, self.options),
        };
        Some(game.map_err(|error| error.at(format_args!("game {}", self.games))))
    }

    fn next_draft(&mut self) -> Option<Result<Draft>> {
        loop {
            if let Some(draft) = self.drafts.next() {
                return Some(Ok(draft));
            }
            let section = match self.sections.next()? {
                Ok(section) => section,
                Err(error) => return Some(Err(error)),
            };
            let mut drafts = match section.format {
                Format::Pgn | Format::Unknown => pgn::read(section),
                Format::Spanton => spanton::read(section),
                Format::Json => vec![json::read(section)],
            };
            drafts.retain(Draft::is_game);
            self.drafts = drafts.into_iter();
        }
    }
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        self.read_next(replay::replay)
    }
}

impl Record {
    /// The refusal for a text that holds no game.
    pub fn none_found() -> Error {
        let cause = "no game found: expected PGN, or moves such as 1.(QP)e4 (QR)--";
        Error::new(ErrorKind::Syntax, cause)
    }
}
