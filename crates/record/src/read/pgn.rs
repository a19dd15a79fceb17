//! The moves of PGN, each followed by its rolls: `1. e4 {[%roll 51]} -- {[%roll 54]}`.

use std::cell::Cell;
use std::ops::Range;

use aleator_base::{Error, ErrorKind, Result, quoted, refuse};

use super::parsed::{
    EARLY_ROLL, Fallback, NO_MOVE, OPEN_COMMENT, ParsedGame, ParsedLine, ParsedTurn,
    ParsedVariation, check_tokens, check_words,
};
use super::results::{self, USUAL_RESULTS};
use super::section::Section;
use super::words::{self, Number, Word};
use super::{MAX_NESTING, MAX_PLAYED_NESTING};
use crate::Annotation;
use crate::annotation::find_rolls;

/// The games of a section. There are several only if they have no tags.
pub(super) fn read(section: Section) -> impl Iterator<Item = ParsedGame> {
    let (mut offset, mut line) = (0, section.line);
    let mut next = Some(ParsedGame { source: section.body.into(), ..section.game });
    std::iter::from_fn(move || {
        let mut game = next.take()?;
        let source = game.source.clone();
        let mut scanner = Scanner::new(&source, offset, line);
        // What follows an opening comment is moves, whatever it looks like.
        if game.tags.is_empty() && game.moves.opening.is_empty() {
            scanner.skip_titles();
            game.line = scanner.line;
        }
        if let Err(error) = scanner.read_game(&mut game) {
            game.fail(scanner.line, error);
        } else if game.result.is_some() {
            next = Some(ParsedGame::at(scanner.line, source.clone()));
        }
        (offset, line) = (scanner.offset(), scanner.line);
        Some(game)
    })
}

/// Reads the aside at `span` of a text in the inventor's notation, where rolls come before moves.
/// `turns` counts those of all the game's asides, which share one limit.
pub(super) fn read_aside(
    source: &str,
    span: Range<usize>,
    turns: &Cell<usize>,
) -> Result<ParsedLine> {
    let mut scanner = Scanner::new(&source[..span.end], span.start + 1, 0);
    (scanner.rolls_come_first, scanner.turns) = (true, turns.get());
    let moves = scanner.variation(1);
    turns.set(scanner.turns);
    let moves = moves??;
    if !scanner.rest.is_empty() {
        refuse!(Syntax, ") closes nothing");
    }
    Ok(moves)
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    line: u64,
    words: usize,
    turns: usize,
    rolls_come_first: bool,
}

/// A line of play as far as it has been read.
#[derive(Default)]
struct OpenLine {
    moves: ParsedLine,
    /// The number and the rolls that wait for their move.
    number: Option<Number>,
    rolls: Vec<String>,
    /// After this the words are only passed over, to find where the line ends.
    fault: Option<Error>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, offset: usize, line: u64) -> Scanner<'a> {
        Scanner { text, rest: &text[offset..], line, words: 0, turns: 0, rolls_come_first: false }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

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
            if words::starts_moves(&self.rest[..length]) {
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

    /// Reads up to a result or the end of the text. After an error nothing more can be read.
    fn read_game(&mut self, game: &mut ParsedGame) -> Result<()> {
        let mut open = OpenLine { moves: std::mem::take(&mut game.moves), ..OpenLine::default() };
        while game.result.is_none()
            && let Some(word) = self.next_word()?
        {
            match word {
                Word::Result(result) => {
                    game.result = Some(result);
                    self.closing_comments(&mut open)?;
                }
                _ => self.take(word, &mut open, 0)?,
            }
            game.fault = game.fault.take().or_else(|| open.fault.clone());
        }
        if !open.rolls.is_empty() {
            let bare = ParsedTurn::bare(self.line, open.number);
            open.moves.turns.push(ParsedTurn { rolls: open.rolls, ..bare });
        }
        game.moves = open.moves;
        Ok(())
    }

    /// Takes the comments after a result, unless they start a new line and moves follow them.
    fn closing_comments(&mut self, open: &mut OpenLine) -> Result<()> {
        let mut after = self.rest.trim_start();
        let is_beside = !self.rest[..self.rest.len() - after.len()].contains('\n');
        while let Some((_, rest)) = after.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            after = rest.trim_start();
        }
        while (is_beside || after.is_empty()) && self.rest.trim_start().len() > after.len() {
            self.next_word()?.map_or(Ok(()), |word| self.take(word, open, 0))?;
        }
        Ok(())
    }

    /// Reads what follows a `(`. The inner error spoils only the variation.
    fn variation(&mut self, depth: usize) -> Result<Result<ParsedLine>> {
        let (opened, mut open, mut unread) = (self.line, OpenLine::default(), 0);
        if depth > MAX_PLAYED_NESTING {
            let cause = format!("variations nest deeper than {MAX_PLAYED_NESTING}");
            self.spoil(&mut open, Error::new(ErrorKind::Limit, cause));
        }
        loop {
            if self.rolls_come_first
                && let Some((roll, rest)) = words::bracketed_roll(self.rest.trim_start())
            {
                self.words += 1;
                check_words(self.words)?;
                open.rolls.push(roll.to_owned());
                self.go_to(rest);
                continue;
            }
            match self.next_word()? {
                Some(Word::Signs("(")) if depth + unread == MAX_NESTING => {
                    refuse!(Limit, "variations nest deeper than the limit of {MAX_NESTING}")
                }
                Some(Word::Signs("(")) if open.fault.is_some() => unread += 1,
                Some(Word::Signs(")")) if unread > 0 => unread -= 1,
                Some(Word::Signs(")")) => break,
                Some(Word::Result("*")) => {}
                Some(Word::Result(result)) => open.moves.last_annotation().add_comment(result),
                Some(word) => self.take(word, &mut open, depth)?,
                None => {
                    self.line = opened;
                    refuse!(Syntax, "a variation opens with ( and is never closed")
                }
            }
        }
        if !open.rolls.is_empty() {
            self.spoil(&mut open, Error::new(ErrorKind::Syntax, "a roll has no move"));
        }
        open.moves.turns.shrink_to_fit();
        Ok(open.fault.map_or(Ok(open.moves), Err))
    }

    fn spoil(&self, open: &mut OpenLine, error: Error) {
        open.fault.get_or_insert_with(|| error.at(format_args!("line {}", self.line)));
    }

    /// Takes a word into a line of play, with the comment or variation that it opens.
    fn take(&mut self, word: Word<'a>, open: &mut OpenLine, depth: usize) -> Result<()> {
        let comment = match word {
            Word::Signs("{") => Some(self.comment()?),
            Word::Signs(";") => Some(self.rest_of_line()),
            Word::Signs("(") => return self.take_variation(open, depth + 1),
            _ => None,
        };
        if open.fault.is_none() {
            let taken = match comment {
                Some(comment) => add_comment(open, comment, &mut self.words),
                None => self.take_word(word, open),
            };
            taken.unwrap_or_else(|error| self.spoil(open, error));
        }
        Ok(())
    }

    fn take_variation(&mut self, open: &mut OpenLine, depth: usize) -> Result<()> {
        let start = self.offset() - 1;
        let (moves, span) = (self.variation(depth)?, start..self.offset());
        match (moves, open.moves.turns.last_mut()) {
            _ if open.fault.is_some() => {}
            (Ok(moves), _) if moves.turns.is_empty() => {
                open.moves.last_annotation().add_comment(&moves.opening.comment);
            }
            (moves, Some(turn)) => {
                let fallback =
                    if self.rolls_come_first { Fallback::Remark } else { Fallback::Comment };
                turn.variations.push(ParsedVariation { moves, fallback: fallback(span) });
            }
            (_, None) => open.moves.opening.add_comment(&self.text[span]),
        }
        Ok(())
    }

    fn take_word(&mut self, word: Word, open: &mut OpenLine) -> Result<()> {
        let glyph = match word {
            Word::Number(number) => {
                open.number = Some(number);
                return Ok(());
            }
            Word::Move(mv) => return self.take_turn(mv, open),
            Word::Null => return self.take_turn(NO_MOVE, open),
            Word::Signs("$") => Some(self.glyph()?),
            Word::Signs(sign @ (")" | "}")) => refuse!(Syntax, "{sign} closes nothing"),
            Word::Signs("[") => refuse!(
                Syntax,
                "this [ does not start a tag; a roll goes between braces, as in e4 {{[%roll 51]}}"
            ),
            Word::Signs(signs) => Annotation::glyph_of(signs).or(words::split_suffix(signs).1),
            Word::Other(word) if word.starts_with('<') => return self.reserved(word, open),
            Word::Other(word) | Word::Result(word) => {
                let place = open.number.map_or(String::new(), |n| format!("move {}: ", n.value));
                let advice = match &self.text[self.offset() - word.len()..] {
                    text if results::is_score(word) || results::in_words(text).is_some() => {
                        USUAL_RESULTS
                    }
                    _ if words::variant_of_roll(word).is_some() => {
                        "put a roll in brackets before its move, as in (QBP)e4"
                    }
                    _ => "correct it, or if it is a comment put it in braces",
                };
                refuse!(
                    Syntax,
                    "{place}{} is not a move{}: {advice}",
                    quoted(word),
                    after(&open.moves)
                )
            }
        };
        open.moves
            .turns
            .last_mut()
            .into_iter()
            .for_each(|turn| turn.annotation.glyphs.extend(glyph));
        Ok(())
    }

    fn take_turn(&mut self, mv: &str, open: &mut OpenLine) -> Result<()> {
        self.turns += 1;
        // Every second turn may be a skip, which is no token.
        check_tokens(self.turns / 2)?;
        let turn = ParsedTurn::new(self.line, open.number.take(), mv);
        open.moves.turns.push(ParsedTurn { rolls: std::mem::take(&mut open.rolls), ..turn });
        Ok(())
    }

    /// The standard sets angle brackets aside for later use. What they hold is kept as a comment.
    fn reserved(&mut self, first: &str, open: &mut OpenLine) -> Result<()> {
        let text = &self.text[self.offset() - first.len()..];
        let Some(end) = text.find(['>', '\n']).filter(|&end| text[end..].starts_with('>')) else {
            refuse!(Syntax, "< is not closed with > on its line")
        };
        open.moves.last_annotation().add_comment(&text[..=end]);
        self.rest = &text[end + 1..];
        Ok(())
    }

    fn comment(&mut self) -> Result<&'a str> {
        let Some((comment, rest)) = self.rest.split_once('}') else {
            refuse!(Syntax, "{OPEN_COMMENT}")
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
}

/// Names the last move read, to place a fault that follows it.
fn after(moves: &ParsedLine) -> String {
    let Some(last) = moves.turns.last() else { return String::new() };
    let number = moves.turns.iter().rev().find_map(|turn| turn.number);
    let number = number.map_or(String::new(), |number| format!(" of move {}", number.value));
    format!(" (it follows {}{number})", last.mv)
}

/// Gives the rolls in a comment to the last move, or after a move's number to the next one, and
/// keeps the rest. Each roll counts among the `words`.
fn add_comment(open: &mut OpenLine, mut comment: &str, words: &mut usize) -> Result<()> {
    let moves = &mut open.moves;
    while let Some((before, rest)) = find_rolls(comment) {
        let Some((rolls, rest)) = rest.split_once(']') else {
            refuse!(Syntax, "[%roll is not closed with ]{}", after(moves))
        };
        *words += rolls.split_whitespace().count();
        check_words(*words)?;
        let taker = match moves.turns.last_mut() {
            _ if open.number.is_some() => &mut open.rolls,
            Some(turn) => &mut turn.rolls,
            None => refuse!(Syntax, "{EARLY_ROLL}"),
        };
        taker.extend(rolls.split_whitespace().map(|roll| roll.trim_end_matches(',').to_owned()));
        moves.last_annotation().add_comment(before);
        comment = rest;
    }
    moves.last_annotation().add_comment(comment);
    Ok(())
}
