//! The moves of PGN, each followed by its rolls: `1. e4 {[%roll 51]} -- {[%roll 54]}`.

use super::MAX_NESTING;
use super::draft::{Draft, Entry, NO_MOVE, check_words};
use super::sections::Section;
use super::words::{self, Number, Word};
use crate::error::{Result, quoted, refuse};
use crate::record::Annotation;

/// More than any turn has, so a move with this many is refused whatever others follow.
const MAX_ROLLS: usize = 10;

/// Whether a line starts as moves do, and not as a title or a remark.
pub(super) fn starts_moves(line: &str) -> bool {
    // A few words tell, and a line may be long.
    let mut words = words::all(line).take(12).peekable();
    match words.peek() {
        Some(Word::Move(_) | Word::Signs("{")) => true,
        Some(Word::Number(_) | Word::Signs("1")) => words.any(|word| matches!(word, Word::Move(_))),
        _ => false,
    }
}

/// Splits a comment at `[%roll`, in any letter case.
pub(super) fn find_rolls(comment: &str) -> Option<(&str, &str)> {
    comment.match_indices("[%").find_map(|(start, _)| {
        let (name, rest) = comment[start + 2..].split_at_checked(4)?;
        let found = name.eq_ignore_ascii_case("roll") && !rest.starts_with(char::is_alphabetic);
        found.then_some((&comment[..start], rest))
    })
}

pub(super) fn read(section: Section) -> Vec<Draft> {
    let mut scanner = Scanner { rest: &section.body, line: section.line, words: 0 };
    let mut drafts = Vec::new();
    let mut draft = section.draft;
    loop {
        if draft.tags.is_empty() {
            scanner.skip_titles();
            draft.line = scanner.line;
        }
        let read = scanner.read_game(&mut draft);
        let last = read.is_err() || draft.result.is_none();
        if let Err(error) = read {
            draft.fail(scanner.line, error);
        }
        drafts.extend(Some(draft).filter(Draft::is_game));
        if last {
            return drafts;
        }
        draft = Draft::default();
    }
}

struct Scanner<'a> {
    rest: &'a str,
    line: u64,
    words: usize,
}

impl<'a> Scanner<'a> {
    /// Moves on to `rest`, which is an end of the text.
    fn go_to(&mut self, rest: &'a str) {
        let passed = &self.rest[..self.rest.len() - rest.len()];
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u64;
        self.rest = rest;
    }

    fn rest_of_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_at(self.rest.find('\n').unwrap_or(self.rest.len()));
        self.rest = rest;
        line
    }

    fn skip_titles(&mut self) {
        self.go_to(self.rest.trim_start());
        while !self.rest.is_empty() {
            let head = self.rest.char_indices().take(200).take_while(|entry| entry.1 != '\n');
            let length = head.last().map_or(0, |(index, c)| index + c.len_utf8());
            if starts_moves(&self.rest[..length]) {
                return;
            }
            self.rest_of_line();
            self.go_to(self.rest.trim_start());
        }
    }

    fn next_word(&mut self) -> Result<Option<Word<'a>>> {
        if self.rest.trim_start().is_empty() {
            return Ok(None);
        }
        self.go_to(self.rest.trim_start());
        self.words += 1;
        check_words(self.words)?;
        let (word, rest) = words::next(self.rest);
        self.rest = rest;
        Ok(Some(word))
    }

    /// Reads up to a result or the end of the text.
    fn read_game(&mut self, draft: &mut Draft) -> Result<()> {
        let mut number: Option<Number> = None;
        while let Some(word) = self.next_word()? {
            match word {
                Word::Number(written) => number = Some(written),
                Word::Move(mv) => draft.entries.push(Entry::new(self.line, number.take(), mv)),
                Word::Null => draft.entries.push(Entry::new(self.line, number.take(), NO_MOVE)),
                Word::Result(result) => {
                    draft.result = Some(result);
                    break;
                }
                Word::Signs("{") => add_comment(draft, self.comment()?)?,
                Word::Signs(";") => add_comment(draft, self.rest_of_line())?,
                Word::Signs("(") => {
                    draft.had_variations = true;
                    self.skip_variation()?;
                }
                Word::Signs("$") => last_note(draft).glyphs.push(self.glyph()?),
                Word::Signs(sign @ (")" | "}")) => refuse!(Syntax, "{sign} closes nothing"),
                Word::Signs("[") => {
                    refuse!(Syntax, "[ starts neither a tag nor, as {{[ does, a roll")
                }
                Word::Signs(signs) => last_note(draft).glyphs.extend(words::split_suffix(signs).1),
                Word::Other(word) => {
                    let place = number.map_or(String::new(), |n| format!("move {}: ", n.value));
                    refuse!(Syntax, "{place}{} is not a move{}", quoted(word), after(draft))
                }
            }
        }
        Ok(())
    }

    fn comment(&mut self) -> Result<&'a str> {
        let Some((comment, rest)) = self.rest.split_once('}') else {
            refuse!(Syntax, "a comment opens with {{ and is never closed")
        };
        self.go_to(rest);
        Ok(comment)
    }

    fn glyph(&mut self) -> Result<u8> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let Ok(glyph) = self.rest[..self.rest.len() - rest.len()].parse() else {
            refuse!(Syntax, "$ needs a number from 0 to 255")
        };
        self.rest = rest;
        Ok(glyph)
    }

    fn skip_variation(&mut self) -> Result<()> {
        let (opened, mut depth) = (self.line, 1);
        while depth > 0 {
            match self.next_word()? {
                Some(Word::Signs("(")) if depth == MAX_NESTING => {
                    refuse!(Limit, "variations nest deeper than the limit of {MAX_NESTING}")
                }
                Some(Word::Signs("(")) => depth += 1,
                Some(Word::Signs(")")) => depth -= 1,
                Some(Word::Signs("{")) => _ = self.comment()?,
                Some(Word::Signs(";")) => _ = self.rest_of_line(),
                Some(_) => {}
                None => {
                    self.line = opened;
                    refuse!(Syntax, "a variation opens with ( and is never closed")
                }
            }
        }
        Ok(())
    }
}

/// Names the last move read, to place a fault that follows it.
fn after(draft: &Draft) -> String {
    let Some(last) = draft.entries.last() else { return String::new() };
    let number = draft.entries.iter().rev().find_map(|entry| entry.number);
    let number = number.map_or(String::new(), |number| format!(" of move {}", number.value));
    format!(" (it follows {}{number})", last.mv)
}

fn last_note(draft: &mut Draft) -> &mut Annotation {
    draft.entries.last_mut().map_or(&mut draft.opening, |entry| &mut entry.note)
}

/// Gives the last move the rolls in a comment, and keeps the rest as a note.
fn add_comment(draft: &mut Draft, mut comment: &str) -> Result<()> {
    while let Some((before, rest)) = find_rolls(comment) {
        let Some((rolls, rest)) = rest.split_once(']') else {
            refuse!(Syntax, "[%roll is not closed with ]{}", after(draft))
        };
        let Some(entry) = draft.entries.last_mut() else {
            refuse!(Syntax, "a roll comes before any move; in PGN it follows its move")
        };
        let rolls = rolls.split_whitespace().map(|roll| roll.trim_end_matches(',').to_owned());
        entry.rolls.extend(rolls.take(MAX_ROLLS - entry.rolls.len()));
        entry.note.add_comment(before);
        comment = rest;
    }
    last_note(draft).add_comment(comment);
    Ok(())
}
