//! Reading records, one game at a time, in stages:
//!
//! 1. `lines` decodes the bytes;
//! 2. `sections` cuts the text where a game plainly starts, and each `section` tells its format.
//!    On the way, rolls that are `typed` in other ways are put in brackets;
//! 3. `pgn`, `spanton` or `json` parses a section, knowing nothing of the rules;
//! 4. `assemble` makes the record, and has `replay` play its moves through the referee.

mod assemble;
mod entries;
mod heading;
mod json;
mod json_text;
mod lines;
mod multi_move;
mod parsed;
mod pgn;
mod prose;
mod remarks;
mod replay;
mod results;
mod section;
mod sections;
mod spanton;
mod tag_line;
mod typed;
mod words;

use std::io::Read;
use std::iter;
use std::str::FromStr;

use aleator_base::{Error, ErrorKind, Result, refuse};
use aleator_rules::Variant;
pub use entries::EntryReader;
pub use lines::LineReader;
use parsed::ParsedGame;
pub use replay::NO_REROLL;
use section::RecordFormat;
use sections::Sections;
pub use words::variant_of_roll;

use super::{Record, Tags};

/// The most text in one line or one game, in bytes. A real game has a few thousand.
const MAX_TEXT: usize = 8 << 20;
/// The most bytes of a line or a game that are passed over in search of the next.
const MAX_PASSED_OVER: usize = 256 << 20;
/// The most moves, move numbers, rolls and results in one game's text.
const MAX_WORDS: usize = 500_000;
/// How deep the variations of PGN may nest.
const MAX_NESTING: usize = 1000;
/// How deep they are kept as moves, and not as text. Readers of JSON follow little more.
const MAX_PLAYED_NESTING: usize = 30;

/// What the user says about the records to be read.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The variant of a game that does not show its own. A game that shows another is refused.
    pub variant: Option<Variant>,
    /// Whether a game that would get a warning is refused.
    pub strict: bool,
    /// Whether a move may come without its roll. A game of ordinary chess, as in a book of
    /// openings, is then read as one of `variant`.
    pub rolls_optional: bool,
}

/// The games of a text in PGN, the inventor's notation or JSON, in any usual encoding. It holds one
/// game at a time. After a game that is refused, the next is read.
///
/// ```
/// # use aleator_record as aleator;
/// use aleator::{ReadOptions, RecordReader};
///
/// let file = "1. e4 {[%roll 51]} 1-0\n\n1.(QR)e4 *\n\n1.(2)Qc3 0-1";
/// let games: Vec<_> = RecordReader::new(file.as_bytes(), ReadOptions::default()).collect();
/// assert!(games[1].as_ref().is_err_and(|error| error.to_string().starts_with("game 2: line 3")));
/// assert_eq!(games[2].as_ref().map(|record| record.result()), Ok("0-1"));
/// ```
pub struct RecordReader<R> {
    sections: Sections<R>,
    /// The rest of the current section.
    parsed: Box<dyn Iterator<Item = ParsedGame> + Send>,
    options: ReadOptions,
    games: u64,
}

impl<R: Read> RecordReader<R> {
    /// The input needs no buffer.
    pub fn new(input: R, options: ReadOptions) -> RecordReader<R> {
        RecordReader {
            sections: Sections::new(input),
            parsed: Box::new(iter::empty()),
            options,
            games: 0,
        }
    }

    /// The tags of the next game, whose moves are not checked. A game that has no result after its
    /// moves, as when a file is cut short, is refused.
    #[doc(hidden)]
    pub fn next_tags(&mut self) -> Option<Result<Tags>> {
        self.read_next(|parsed, _| match parsed.result {
            Some(_) => Ok(parsed.tags),
            None => {
                refuse!(Syntax, "line {}: the game is cut short: no result ends it", parsed.line)
            }
        })
    }

    /// Passes over games up to the one with this number, counted from 1, and reads it.
    pub fn game(&mut self, number: u64) -> Result<Record> {
        if number <= self.games {
            refuse!(Syntax, "game {number} is not ahead: the next is game {}", self.games + 1);
        }
        while self.games + 1 < number && self.next_tags().is_some() {}
        // Damage between games has no number, and matters only if the game is not found.
        let mut damage = None;
        while let Some(read) = self.next() {
            if self.games == number {
                return read;
            }
            damage = read.err();
        }
        match (damage, self.games) {
            (Some(damage), _) => Err(damage),
            (None, 0) => Err(Record::none_found()),
            (None, last) => refuse!(Syntax, "there is no game {number}: the last is game {last}"),
        }
    }

    /// The number of the game last read or refused, from 1.
    pub fn games(&self) -> u64 {
        self.games
    }

    fn read_next<T>(
        &mut self,
        finish: fn(ParsedGame, ReadOptions) -> Result<T>,
    ) -> Option<Result<T>> {
        let mut parsed = match self.next_parsed()? {
            Ok(parsed) => parsed,
            Err(error) => return Some(Err(error)),
        };
        self.games += 1;
        let game = match parsed.fault.take() {
            Some(fault) => Err(fault),
            None => finish(parsed, self.options),
        };
        Some(game.map_err(|error| error.at(format_args!("game {}", self.games))))
    }

    fn next_parsed(&mut self) -> Option<Result<ParsedGame>> {
        loop {
            if let Some(parsed) = self.parsed.find(ParsedGame::is_game) {
                return Some(Ok(parsed));
            }
            let section = match self.sections.next()? {
                Ok(section) => section,
                Err(error) => return Some(Err(error)),
            };
            self.parsed = match section.format {
                RecordFormat::Pgn | RecordFormat::Unknown => Box::new(pgn::read(section)),
                RecordFormat::Spanton => Box::new(spanton::read(section).into_iter()),
                RecordFormat::Json => Box::new(iter::once(json::read(section))),
            };
        }
    }
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        self.read_next(assemble::assemble)
    }
}

/// Reads a text that holds exactly one game.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Record> {
        let mut reader = RecordReader::new(text.as_bytes(), ReadOptions::default());
        let record = reader.next().ok_or_else(Record::none_found)??;
        if reader.next().transpose()?.is_some() {
            refuse!(Syntax, "the text has more than one game");
        }
        Ok(record)
    }
}

#[doc(hidden)]
impl Record {
    /// The refusal for a text that holds no game.
    pub fn none_found() -> Error {
        let cause = "no game found: expected PGN, or moves such as 1.(QP)e4 (QR)--";
        Error::new(ErrorKind::Syntax, cause)
    }
}
