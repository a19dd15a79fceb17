//! A game as it is written, before the rules have seen it.

use std::ops::Range;
use std::sync::Arc;

use aleator_base::{Error, ErrorKind, Result, refuse};
use aleator_rules::MAX_GAME_LENGTH;

use super::MAX_WORDS;
use super::words::{Number, split_suffix};
use crate::{Annotation, MAX_TAGS, Tags};

/// How a move that is not made stands in a parsed turn.
pub(super) const NO_MOVE: &str = "--";
pub(super) const EARLY_ROLL: &str = "a roll comes before any move; in PGN it follows its move";
pub(super) const OPEN_COMMENT: &str = "a comment opens with { and is never closed";

#[derive(Debug, Default)]
pub(super) struct ParsedGame {
    /// Where the game starts.
    pub line: u64,
    /// The text that it was found in, less the tags.
    pub source: Arc<str>,
    pub tags: Tags,
    /// What JSON says in fields of its own, under the names of the tags that it overrides.
    pub stated: Tags,
    pub moves: ParsedLine,
    /// The result that follows the moves.
    pub result: Option<&'static str>,
    pub warnings: Vec<String>,
    /// The warning that is due if the moves stop in mid-turn, since words follow them.
    pub if_unfinished: Option<String>,
    /// The first reason found why the text cannot be a game.
    pub fault: Option<Error>,
}

/// The main line, or a variation.
#[derive(Debug, Default)]
pub(super) struct ParsedLine {
    /// What is said before the first move.
    pub opening: Annotation,
    pub turns: Vec<ParsedTurn>,
}

/// A move with what is written beside it: a whole turn, unless the turn has several moves.
#[derive(Debug, Default)]
pub(super) struct ParsedTurn {
    pub line: u64,
    pub number: Option<Number>,
    /// Whether it is written as Black's turn, if the text shows whose it is.
    pub black: Option<bool>,
    pub rolls: Vec<String>,
    pub mv: String,
    /// Its glyphs and comment.
    pub annotation: Annotation,
    pub variations: Vec<ParsedVariation>,
    /// Set for a dash that is a skip if one is due, and otherwise only punctuation.
    pub optional: bool,
    /// Set for a roll with neither a move nor a dash.
    pub is_bare: bool,
    /// Set for the last turn of the main line.
    pub is_last: bool,
}

#[derive(Debug)]
pub(super) struct ParsedVariation {
    /// Its moves, or why they cannot be read.
    pub moves: Result<ParsedLine>,
    pub fallback: Fallback,
}

/// What becomes of a variation that cannot be played. The ranges are of [`ParsedGame::source`].
#[derive(Debug)]
pub(super) enum Fallback {
    /// Its text is kept as a comment, with a warning.
    Comment(Range<usize>),
    /// The same with no warning, for an aside that may never have been meant as a variation.
    Remark(Range<usize>),
    /// The game is refused.
    Refusal,
}

impl ParsedGame {
    pub fn at(line: u64, source: Arc<str>) -> ParsedGame {
        ParsedGame { line, source, ..ParsedGame::default() }
    }

    /// Whether there is more here than a title or remarks.
    pub fn is_game(&self) -> bool {
        !self.tags.is_empty()
            || !self.stated.is_empty()
            || !self.moves.turns.is_empty()
            || self.fault.is_some()
    }

    pub fn fail(&mut self, line: u64, error: Error) {
        self.fault.get_or_insert_with(|| error.at(format_args!("line {line}")));
    }

    pub fn reject(&mut self, line: u64, cause: impl Into<String>) {
        self.fail(line, Error::new(ErrorKind::Syntax, cause));
    }

    pub fn add_tag(&mut self, line: u64, name: &str, value: &str) {
        if self.tags.get(name).is_some_and(|old| old != value) {
            return self
                .reject(line, format!("the {name} tag is given twice, with different values"));
        }
        self.tags.set(name, value);
        if self.tags.are_too_many() {
            self.tags.remove(name);
            let cause = format!("the game has more tags than the limit of {MAX_TAGS}");
            self.fail(line, Error::new(ErrorKind::Limit, cause));
        }
    }
}

impl ParsedLine {
    /// Where a comment that comes now belongs.
    pub fn last_annotation(&mut self) -> &mut Annotation {
        self.turns.last_mut().map_or(&mut self.opening, |turn| &mut turn.annotation)
    }
}

impl ParsedTurn {
    pub fn new(line: u64, number: Option<Number>, written: &str) -> ParsedTurn {
        let (mv, glyph) = split_suffix(written);
        let annotation = Annotation { glyphs: Vec::from_iter(glyph), ..Annotation::default() };
        let black = number.map(|number| number.black);
        ParsedTurn { line, number, black, mv: mv.to_owned(), annotation, ..ParsedTurn::default() }
    }

    pub fn bare(line: u64, number: Option<Number>) -> ParsedTurn {
        ParsedTurn { is_bare: true, ..ParsedTurn::new(line, number, NO_MOVE) }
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

/// Refuses more tokens than a game and its variations may have together.
pub(super) fn check_tokens(tokens: usize) -> Result<()> {
    if tokens > MAX_GAME_LENGTH {
        refuse!(Limit, "the game is longer than the limit of {MAX_GAME_LENGTH} moves and passes");
    }
    Ok(())
}
