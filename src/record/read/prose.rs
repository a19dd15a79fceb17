//! Dividing a blog's text into rolls, moves, numbers and the remarks between them.

use std::collections::{HashMap, HashSet};

use super::draft::{NO_MOVE, check_words};
use super::words::{self, Number, Word};
use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    Number(Number),
    Roll(&'a str),
    /// A move, or a dash, that follows a roll.
    Move(&'a str),
    /// A dash that follows no roll.
    Dash,
    Result(&'static str),
    /// `Black resigns.` at the end of a line, as the result that it means.
    Resignation(&'static str),
    /// Any run of other words, among them moves with no roll in front.
    Prose(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub line: u64,
    /// Whether it touches the token before it.
    pub attached: bool,
}

/// The tokens of a section, and what is known of its lines.
#[derive(Default)]
pub(super) struct Text<'a> {
    pub tokens: Vec<Token<'a>>,
    pub prose_lines: HashSet<u64>,
    /// The lines that speak of a game's end.
    pub ending_lines: HashSet<u64>,
}

/// Where each aside in brackets ends, by where it starts. A bracket with no partner in its
/// paragraph, or that is the mouth of a smiley, starts none.
fn asides(paragraph: &str) -> HashMap<usize, usize> {
    let (mut open, mut ends) = (Vec::new(), HashMap::new());
    let bytes = paragraph.as_bytes();
    for (index, &byte) in bytes.iter().enumerate() {
        let smiley = matches!(bytes[..index], [.., b':' | b';'] | [.., b':' | b';', b'-']);
        match byte {
            b'(' if smiley && words::bracketed_roll(&paragraph[index..]).is_none() => {}
            b'(' => open.push((index, b')')),
            b'[' | b'{' => open.push((index, byte + 2)),
            _ => {
                if let Some((start, _)) = open.pop_if(|last| last.1 == byte) {
                    ends.insert(start, index + 1);
                }
            }
        }
        if open.len() > super::MAX_NESTING {
            open.clear();
        }
    }
    ends
}

/// The result that `text` means if the rest of its line says only who resigned, and what follows.
fn resignation(text: &str) -> Option<(&'static str, &str)> {
    fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        let (head, rest) = text.split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word).then(|| rest.trim_start_matches([' ', '\t', '\u{a0}']))
    }
    let (result, rest) = [("White", "0-1"), ("Black", "1-0")]
        .into_iter()
        .find_map(|(loser, result)| Some((result, after(text, loser)?)))?;
    let rest = after(rest, "resigns").or_else(|| after(rest, "resigned"))?;
    let rest = rest.trim_start_matches(['.', '!', ' ']);
    (rest.is_empty() || rest.starts_with('\n')).then_some((result, rest))
}

impl<'a> Text<'a> {
    pub fn add_paragraph(&mut self, paragraph: &'a str, line: &mut u64) -> Result<()> {
        check_words(paragraph.matches(['(', '[', '{']).count())?;
        let asides = asides(paragraph);
        let (mut rest, mut attached) = (paragraph, false);
        while !rest.is_empty() {
            let (kind, after) = if rest.starts_with(char::is_whitespace) {
                (None, rest.trim_start())
            } else if let Some((roll, after)) = words::bracketed_roll(rest) {
                (Some(Kind::Roll(roll)), after)
            } else if let Some(&end) = asides.get(&(paragraph.len() - rest.len())) {
                (None, &paragraph[end..])
            } else if let Some((result, after)) = resignation(rest) {
                self.ending_lines.insert(*line);
                (Some(Kind::Resignation(result)), after)
            } else {
                let (word, after) = words::next(rest);
                (self.classify(word, attached), after)
            };
            if let Some(kind) = kind {
                self.add(Token { kind, line: *line, attached });
                check_words(self.tokens.len())?;
            }
            *line += rest[..rest.len() - after.len()].matches('\n').count() as u64;
            (rest, attached) = (after, kind.is_some());
        }
        Ok(())
    }

    fn classify(&self, word: Word<'a>, attached: bool) -> Option<Kind<'a>> {
        let rolled = matches!(self.tokens.last(), Some(Token { kind: Kind::Roll(_), .. }));
        Some(match word {
            Word::Number(number) => Kind::Number(number),
            Word::Result(result) => Kind::Result(result),
            Word::Move(mv) if rolled => Kind::Move(mv),
            Word::Null if rolled => Kind::Move(NO_MOVE),
            Word::Signs("-") if rolled && attached => Kind::Move(NO_MOVE),
            Word::Null => Kind::Dash,
            Word::Move(word) | Word::Other(word) => Kind::Prose(word),
            Word::Signs(_) => return None,
        })
    }

    fn add(&mut self, token: Token<'a>) {
        if let Kind::Prose(word) = token.kind {
            let lower = word.to_lowercase();
            if ["resign", "agreed", "result"].iter().any(|stem| lower.starts_with(stem)) {
                self.ending_lines.insert(token.line);
            }
            let is_new_line = self.prose_lines.insert(token.line);
            if !is_new_line
                && matches!(self.tokens.last(), Some(Token { kind: Kind::Prose(_), .. }))
            {
                return;
            }
        }
        self.tokens.push(token);
    }
}
