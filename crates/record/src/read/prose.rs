//! Dividing a blog's text into rolls, moves, numbers and the remarks between them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use aleator_base::Result;
use aleator_rules::{Position, Variant};

use super::parsed::{NO_MOVE, check_words};
use super::results;
use super::words::{self, Number, Word};
use crate::Tags;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LexemeKind<'a> {
    Number(Number),
    Roll(&'a str),
    /// A move, or a dash, that follows a roll.
    Move(&'a str),
    /// A further move of a turn that has several.
    Sequel(&'a str),
    /// A dash that follows no roll.
    Dash,
    Result(&'static str),
    /// `Black resigns.` or the like at the end of a line, as the result that it means.
    Resignation(&'static str),
    /// Any run of other words, among them moves with no roll in front.
    Words(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Lexeme<'a> {
    pub kind: LexemeKind<'a>,
    pub line: u64,
    /// Where it starts and ends in the section.
    pub start: usize,
    pub end: usize,
    /// Whether it touches the lexeme before it.
    pub attached: bool,
}

/// The lexemes of a section, and what is known of its lines.
#[derive(Default)]
pub(super) struct Prose<'a> {
    pub lexemes: Vec<Lexeme<'a>>,
    /// Where each outermost aside is, in order.
    pub asides: Vec<Range<usize>>,
    pub prose_lines: HashSet<u64>,
    /// The lines that speak of a game's end.
    pub ending_lines: HashSet<u64>,
    /// The game that the tags name, if its turns have several moves.
    tagged: Option<Variant>,
    /// That, or such a game that a roll has shown since the moves began.
    multi_move: Option<Variant>,
    /// How many more moves may directly follow the last as part of its turn.
    sequels: usize,
}

/// Where each aside in brackets ends, by where it starts. A bracket with no partner in its
/// paragraph, or that is the mouth of a smiley, starts none.
fn asides(paragraph: &str) -> Result<HashMap<usize, usize>> {
    let (mut open, mut ends) = (Vec::new(), HashMap::new());
    let (bytes, last_brace) = (paragraph.as_bytes(), paragraph.rfind('}'));
    let mut index = 0;
    while let Some(&byte) = bytes.get(index) {
        let smiley = matches!(bytes[..index], [.., b':' | b';'] | [.., b':' | b';', b'-']);
        match byte {
            b'(' if smiley && words::bracketed_roll(&paragraph[index..]).is_none() => {}
            b'(' => open.push((index, b')')),
            b'[' => open.push((index, b']')),
            // As in PGN, braces hold anything.
            b'{' if last_brace > Some(index) => {
                let start = index;
                index += paragraph[start..].find('}').unwrap_or_default();
                ends.insert(start, index + 1);
            }
            _ => {
                if let Some((start, _)) = open.pop_if(|last| last.1 == byte) {
                    ends.insert(start, index + 1);
                }
            }
        }
        if open.len() > super::MAX_NESTING {
            open.clear();
        }
        check_words(ends.len())?;
        index += 1;
    }
    Ok(ends)
}

impl<'a> Prose<'a> {
    /// For the text under these tags.
    pub fn new(tags: &Tags) -> Prose<'a> {
        let named = tags.house_rules().or(tags.known("Variant")).and_then(|name| name.parse().ok());
        let tagged = named.or_else(|| Position::variant_of_fen(tags.get("FEN")?));
        let tagged = tagged.filter(|variant| variant.moves_per_turn() > 1);
        Prose { tagged, multi_move: tagged, ..Prose::default() }
    }

    /// The roll that `text` starts with, and the rest. Once the game is known, it needs no move.
    fn roll_at(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let is_own =
            |found: &(&str, &str)| self.multi_move.is_some_and(|v| v.parse_roll(found.0).is_ok());
        let is_first =
            self.lexemes.last().is_some_and(|last| last.kind == LexemeKind::Number(Number::FIRST));
        words::bracketed_roll(text)
            .or_else(|| words::sure_roll(text).filter(|found| is_first || is_own(found)))
    }

    /// Adds the paragraph that starts at `offset` in the section, on `line`.
    pub fn add_paragraph(
        &mut self,
        paragraph: &'a str,
        offset: usize,
        line: &mut u64,
    ) -> Result<()> {
        let asides = asides(paragraph)?;
        let place = |rest: &str| offset + paragraph.len() - rest.len();
        let (mut rest, mut attached) = (paragraph, false);
        self.sequels = 0;
        while !rest.is_empty() {
            let (kind, after) = if rest.starts_with(char::is_whitespace) {
                (None, rest.trim_start())
            } else if let Some((roll, after)) = self.roll_at(rest) {
                (Some(LexemeKind::Roll(roll)), after)
            } else if let Some(&end) = asides.get(&(paragraph.len() - rest.len())) {
                self.asides.push(place(rest)..offset + end);
                (None, &paragraph[end..])
            } else if let Some((result, after)) = results::in_words(rest) {
                self.ending_lines.insert(*line);
                (Some(LexemeKind::Resignation(result)), after)
            } else {
                let (word, after) = words::next(rest);
                (self.classify(word, attached), after)
            };
            if let Some(kind) = kind {
                self.add(Lexeme {
                    kind,
                    line: *line,
                    start: place(rest),
                    end: place(after),
                    attached,
                });
            }
            check_words(self.lexemes.len() + self.asides.len())?;
            *line += rest[..rest.len() - after.len()].matches('\n').count() as u64;
            (rest, attached) = (after, kind.is_some());
        }
        Ok(())
    }

    fn classify(&self, word: Word<'a>, attached: bool) -> Option<LexemeKind<'a>> {
        let rolled = matches!(self.lexemes.last(), Some(Lexeme { kind: LexemeKind::Roll(_), .. }));
        Some(match word {
            Word::Number(number) => LexemeKind::Number(number),
            Word::Result(result) => LexemeKind::Result(result),
            Word::Move(mv) if rolled => LexemeKind::Move(mv),
            Word::Move(mv) if self.sequels > 0 => LexemeKind::Sequel(mv),
            Word::Null if rolled => LexemeKind::Move(NO_MOVE),
            Word::Signs("-") if rolled && attached => LexemeKind::Move(NO_MOVE),
            Word::Null => LexemeKind::Dash,
            Word::Move(word) | Word::Other(word) => LexemeKind::Words(word),
            Word::Signs(_) => return None,
        })
    }

    fn add(&mut self, lexeme: Lexeme<'a>) {
        let earlier = std::mem::take(&mut self.sequels);
        match lexeme.kind {
            LexemeKind::Number(Number::FIRST) => self.multi_move = self.tagged,
            LexemeKind::Roll(roll) => {
                let shown =
                    words::variant_of_roll(roll).filter(|variant| variant.moves_per_turn() > 1);
                self.multi_move = self.multi_move.or(shown);
            }
            LexemeKind::Move(mv) if mv != NO_MOVE => {
                self.sequels = self.multi_move.map_or(0, |variant| variant.moves_per_turn() - 1);
            }
            LexemeKind::Sequel(_) => self.sequels = earlier - 1,
            _ => {}
        }
        if let LexemeKind::Words(word) = lexeme.kind {
            let lower = word.to_lowercase();
            if ["resign", "agreed", "result"].iter().any(|stem| lower.starts_with(stem)) {
                self.ending_lines.insert(lexeme.line);
            }
            let is_new_line = self.prose_lines.insert(lexeme.line);
            if !is_new_line
                && matches!(self.lexemes.last(), Some(Lexeme { kind: LexemeKind::Words(_), .. }))
            {
                return;
            }
        }
        self.lexemes.push(lexeme);
    }
}
