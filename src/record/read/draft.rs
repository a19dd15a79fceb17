//! A game as it is written, before the rules have seen it.

use super::MAX_WORDS;
use super::words::{Number, split_suffix};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::record::{Annotation, MAX_TAGS, Tags};

/// How a move that is not made stands in a draft.
pub(super) const NO_MOVE: &str = "--";

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Where the game starts.
    pub line: u64,
    pub tags: Tags,
    /// What JSON says in fields of its own, under the names of the tags that it overrides.
    pub stated: Tags,
    /// What is said before the first move.
    pub opening: Annotation,
    pub entries: Vec<Entry>,
    /// The result that follows the moves.
    pub result: Option<&'static str>,
    pub warnings: Vec<String>,
    pub had_variations: bool,
    /// The first reason found why the text cannot be a game.
    pub fault: Option<Error>,
}

/// A turn as it is written.
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub line: u64,
    pub number: Option<Number>,
    /// Whether it is written as Black's turn, if the text shows whose it is.
    pub black: Option<bool>,
    pub rolls: Vec<String>,
    pub mv: String,
    pub note: Annotation,
    /// Set for a dash that is a skip if one is due, and otherwise only punctuation.
    pub optional: bool,
}

impl Draft {
    pub fn at(line: u64) -> Draft {
        Draft { line, ..Draft::default() }
    }

    /// Whether there is more here than a title or remarks.
    pub fn is_game(&self) -> bool {
        !self.tags.is_empty()
            || !self.stated.is_empty()
            || !self.entries.is_empty()
            || self.fault.is_some()
    }

    pub fn fail(&mut self, line: u64, error: Error) {
        self.fault.get_or_insert_with(|| error.at(format_args!("line {line}")));
    }

    pub fn reject(&mut self, line: u64, cause: impl Into<String>) {
        self.fail(line, Error::new(ErrorKind::Syntax, cause));
    }

    pub fn add_tag(&mut self, line: u64, name: &str, value: &str) {
        match self.tags.get(name) {
            None if self.tags.iter().len() == MAX_TAGS => {
                let cause = format!("the game has more tags than the limit of {MAX_TAGS}");
                self.fail(line, Error::new(ErrorKind::Limit, cause));
            }
            Some(old) if old != value => {
                self.reject(line, format!("the {name} tag is given twice, with different values"));
            }
            _ => self.tags.set(name, value),
        }
    }
}

impl Entry {
    pub fn new(line: u64, number: Option<Number>, written: &str) -> Entry {
        let (mv, glyph) = split_suffix(written);
        let note = Annotation { glyphs: Vec::from_iter(glyph), comment: String::new() };
        let black = number.map(|number| number.black);
        Entry { line, number, black, mv: mv.to_owned(), note, ..Entry::default() }
    }

    pub fn is_null(&self) -> bool {
        self.mv == NO_MOVE
    }
}

pub(super) fn check_words(words: usize) -> Result<()> {
    if words > MAX_WORDS {
        refuse!(Limit, "the game is longer than the limit of {MAX_WORDS} words");
    }
    Ok(())
}
