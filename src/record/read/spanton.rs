//! The inventor's notation, `1.(QP)e4 (QR)--`, picked out from whatever remarks surround it.

use std::collections::{HashMap, HashSet};

use super::draft::{Draft, Entry, NO_MOVE, check_words};
use super::sections::Section;
use super::words::{self, Number, Word};
use crate::error::{Result, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind<'a> {
    Number(Number),
    Roll(&'a str),
    /// A move, or a dash, that follows a roll.
    Move(&'a str),
    /// A dash that follows no roll.
    Dash,
    Result(&'static str),
    /// Any run of other words, among them moves with no roll in front.
    Prose(&'a str),
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: Kind<'a>,
    line: u64,
    /// Whether it touches the token before it.
    attached: bool,
}

/// The tokens of a section, and what is known of its lines.
#[derive(Default)]
struct Text<'a> {
    tokens: Vec<Token<'a>>,
    prose_lines: HashSet<u64>,
    /// The lines that speak of a game's end.
    ending_lines: HashSet<u64>,
}

pub(super) fn read(section: Section) -> Vec<Draft> {
    let mut text = Text::default();
    let mut draft = section.draft;
    let mut line = section.line;
    for paragraph in section.body.split("\n\n") {
        if let Err(error) = text.add_paragraph(paragraph, &mut line) {
            draft.fail(line, error);
            return vec![draft];
        }
        line += 2;
    }
    let mut picker =
        Picker { text: &text, next: 0, drafts: Vec::new(), draft, reached: None, last_taken: None };
    while picker.next < text.tokens.len() {
        picker.step();
    }
    picker.drafts.push(picker.draft);
    picker.drafts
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

impl<'a> Text<'a> {
    fn add_paragraph(&mut self, paragraph: &'a str, line: &mut u64) -> Result<()> {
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

/// Decides which tokens belong to a game.
struct Picker<'a> {
    text: &'a Text<'a>,
    next: usize,
    drafts: Vec<Draft>,
    draft: Draft,
    /// The last turn of the game so far, as nearly as the numbers show.
    reached: Option<Number>,
    /// The index of the last token taken into the game.
    last_taken: Option<usize>,
}

impl<'a> Picker<'a> {
    fn step(&mut self) {
        let start = self.next;
        let first = self.text.tokens[start];
        let number = match first.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        };
        self.next += usize::from(number.is_some());
        let Some(&token) = self.text.tokens.get(self.next) else { return };
        // A sentence may end with a number, and the next line start with a move.
        if token.line != first.line && self.in_prose(first) {
            return;
        }
        match token.kind {
            Kind::Number(_) => {}
            Kind::Roll(_) => self.rolled_move(start, number),
            Kind::Dash if !self.in_prose(token) => {
                self.next += 1;
                let entry = Entry::new(token.line, number, NO_MOVE);
                if number.is_some() || self.follows_game(start) {
                    self.take(Entry { optional: number.is_none(), ..entry });
                }
            }
            Kind::Result(result) => {
                self.next += 1;
                if self.is_games_result(self.next - 1, result) {
                    self.draft.result.get_or_insert(result);
                }
            }
            _ => self.next += 1,
        }
    }

    fn in_prose(&self, token: Token) -> bool {
        self.text.prose_lines.contains(&token.line)
    }

    fn follows_game(&self, index: usize) -> bool {
        self.last_taken.is_some_and(|last| last + 1 == index)
    }

    /// Whether the game's last move is on the line of the token at `index`.
    fn shares_line_with_game(&self, index: usize) -> bool {
        let tokens = &self.text.tokens;
        self.last_taken.is_some_and(|last| tokens[last].line == tokens[index].line)
    }

    fn is_games_result(&self, index: usize, result: &str) -> bool {
        let token = self.text.tokens[index];
        let ends_line = self.text.tokens.get(index + 1).is_none_or(|next| next.line > token.line);
        let by_moves = self.shares_line_with_game(index) && (ends_line || self.follows_game(index));
        match result {
            // Asterisks also part paragraphs.
            "*" => self.follows_game(index) && ends_line,
            _ => by_moves || !self.in_prose(token) || self.text.ending_lines.contains(&token.line),
        }
    }

    /// Reads the rolls of one turn and its move, which a pass may lack.
    fn rolled_move(&mut self, start: usize, number: Option<Number>) {
        let tokens = &self.text.tokens;
        let first = tokens[self.next];
        let mut rolls = Vec::new();
        while let Some(&Token { kind: Kind::Roll(roll), attached, .. }) = tokens.get(self.next)
            && (attached || rolls.is_empty())
        {
            rolls.push(roll.to_owned());
            self.next += 1;
        }
        let chained = self.follows_game(start)
            && (self.shares_line_with_game(start) || !self.in_prose(first));
        let expected = number.is_some() || chained;
        let mv = match tokens.get(self.next).map(|&token| (token.kind, token)) {
            Some((Kind::Move(mv), token)) => {
                self.next += 1;
                (token.attached || expected || !self.in_prose(first)).then_some(mv)
            }
            // A mistyped move is kept, to be refused.
            Some((Kind::Prose(word), token)) if token.line == first.line => {
                (token.attached && expected).then_some(word)
            }
            _ => expected.then_some(NO_MOVE),
        };
        if let Some(mv) = mv {
            self.consider(Entry { rolls, ..Entry::new(first.line, number, mv) }, first);
        }
    }

    /// Takes a move with its roll, unless its number shows it to be a look back or a new game.
    fn consider(&mut self, entry: Entry, token: Token) {
        let Some((number, reached)) = entry.number.zip(self.reached) else {
            return self.take(entry);
        };
        let rolls_again =
            number == reached && self.draft.entries.last().is_some_and(Entry::is_null);
        if number > reached || rolls_again {
            return self.take(entry);
        }
        let in_prose = self.in_prose(token);
        let has_ended = self.draft.result.is_some();
        if number == Number::FIRST && (has_ended || !in_prose && reached > Number::FIRST) {
            self.drafts.push(std::mem::replace(&mut self.draft, Draft::at(entry.line)));
        } else if in_prose {
            return self.pass_over(&entry, number);
        }
        self.take(entry);
    }

    /// Leaves out an earlier move that a remark quotes, and the moves that follow from it.
    fn pass_over(&mut self, entry: &Entry, number: Number) {
        self.draft.warnings.push(format!(
            "line {}: {} is numbered {}, a turn already played; it is taken as a remark",
            entry.line,
            quoted(&entry.mv),
            number.value,
        ));
        let goes_on =
            |token: &&Token| token.line == entry.line && !matches!(token.kind, Kind::Prose(_));
        self.next += self.text.tokens[self.next..].iter().take_while(goes_on).count();
    }

    fn take(&mut self, entry: Entry) {
        if !entry.rolls.is_empty() {
            // Play goes on, so what looked like a result was a remark.
            self.draft.result = None;
        }
        // A roll with no move may have been one of several in the same turn.
        let alternates = self.draft.entries.last().is_some_and(|last| !last.is_null());
        let next = self.reached.map(|last| Number { black: last.black || alternates, ..last });
        self.reached = entry.number.or(if entry.optional { self.reached } else { next });
        self.last_taken = Some(self.next - 1);
        self.draft.entries.push(entry);
    }
}
