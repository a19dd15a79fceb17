//! Some tags and what follows them, built up line by line. A section is nearly always one game.

use aleator_base::{Error, ErrorKind, quoted};

use super::lines::not_text;
use super::parsed::{EARLY_ROLL, OPEN_COMMENT, ParsedGame};
use super::typed::Habit;
use super::words::{self, Number, Word};
use super::{MAX_TEXT, heading, json_text, tag_line};
use crate::annotation::find_rolls;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum RecordFormat {
    /// No roll has been seen: ordinary PGN, or no game at all.
    #[default]
    Unknown,
    Pgn,
    Spanton,
    Json,
}

#[derive(Default)]
pub(super) struct Section {
    /// The tags and the comments among them, as the start of the section's first game.
    pub game: ParsedGame,
    pub format: RecordFormat,
    pub body: String,
    /// The line on which the body starts, or 0 while the tags go on.
    pub line: u64,
    /// The bytes taken. Past the limit they are looked at, to find the next game, and not kept.
    pub size: usize,
    /// The line on which a comment that is still open began.
    pub open_comment: Option<u64>,
    /// Whether the file's games are known to start with `Event`.
    pub event_leads: bool,
    pub habit: Habit,
    /// That comment so far, if it is among the tags. A command in it may span lines.
    header_comment: String,
    after_blank: bool,
    /// Whether the last line of moves ended with a result.
    closed: bool,
    /// Where in the body, and on which line, players were named after the result.
    next_heading: Option<(usize, u64)>,
}

impl Section {
    /// Whether a game has ended in it, and no other has begun.
    pub fn is_closed(&self) -> bool {
        self.closed && self.open_comment.is_none()
    }

    pub fn is_blank(&self) -> bool {
        self.line == 0 && self.open_comment.is_none() && !self.game.is_game()
    }

    /// Ends the section before `line`, and starts the next. Players named since the result are those
    /// of the next game, if `line` has its first moves.
    pub fn finish(&mut self, line: &str) -> Section {
        if let Some(opened) = self.open_comment.filter(|_| self.line == 0) {
            self.game.reject(opened, OPEN_COMMENT);
        }
        let leads = self.game.tags.iter().next().is_some_and(|tag| is_event(tag.0));
        let mut next = Section { event_leads: self.event_leads || leads, ..Section::default() };
        if self.closed {
            // It can only have been learned from `line`.
            next.habit = self.habit;
        }
        if let Some((start, number)) = self.next_heading.filter(|_| first_moves(line).is_some()) {
            (next.body, next.line, next.game.line) = (self.body.split_off(start), number, number);
        }
        next
    }

    /// Takes in a line, and gives back the end of it that starts the next section, if any does.
    pub fn take<'a>(&mut self, line: &'a str, number: u64) -> Option<&'a str> {
        let rest = self.take_text(line.trim_start(), number);
        let taken = &line[..line.len() - rest.map_or(0, str::len)];
        if taken.contains('\0') {
            // What else seemed wrong with the line follows from this.
            self.game
                .fault
                .take_if(|fault| fault.to_string().starts_with(&format!("line {number}:")));
            self.game.fail(number, not_text());
        }
        self.grow(taken.len() + 1, number);
        rest
    }

    /// Takes in a line of JSON, or the part of one that is this game's.
    pub fn take_json(&mut self, text: &str, number: u64) {
        if self.line == 0 {
            (self.format, self.line, self.game.line) = (RecordFormat::Json, number, number);
        }
        self.body.extend([text, "\n"]);
        self.grow(text.len() + 1, number);
    }

    /// Whether JSON may start here. Among a game's tags or moves, it would be a comment.
    pub fn admits_json(&self, line: &str) -> bool {
        let is_between_games =
            self.closed || self.game.tags.is_empty() && self.format == RecordFormat::Unknown;
        self.open_comment.is_none()
            && (is_between_games
                || self.line > 0 && (self.after_blank || line.starts_with("{\"variant\"")))
    }

    fn grow(&mut self, bytes: usize, number: u64) {
        self.size += bytes;
        if self.size > MAX_TEXT {
            let cause = || format!("the game is longer than the limit of {} MiB", MAX_TEXT >> 20);
            if self.game.fault.is_none() {
                self.game.fail(number, Error::new(ErrorKind::Limit, cause()));
            }
            self.body.clear();
            self.header_comment.clear();
            self.game.moves.opening.comment.clear();
            self.next_heading = None;
        }
    }

    fn take_text<'a>(&mut self, mut line: &'a str, number: u64) -> Option<&'a str> {
        if line.is_empty() || line.starts_with('%') && self.open_comment.is_none() {
            self.after_blank = true;
            if self.format == RecordFormat::Spanton {
                // In prose a brace reaches no further than its paragraph.
                self.open_comment = None;
            }
            if self.line > 0 {
                self.body.push('\n');
            }
            return None;
        }
        if self.line > 0 && self.open_comment.is_none() && self.is_ended_by(line) {
            return Some(line);
        }
        if self.line == 0 {
            line = self.take_header(line, number)?;
            if tag_line::read(line).is_some() {
                return Some(line);
            }
            self.line = number;
        }
        self.after_blank = false;
        let (moves, rest) = line.split_at(self.scan(line, number));
        if !self.closed {
            self.next_heading = None;
        } else if self.format == RecordFormat::Spanton && heading::players(moves).is_some() {
            self.next_heading = Some((self.body.len(), number));
        }
        self.body.extend([moves, "\n"]);
        (!rest.is_empty()).then_some(rest)
    }

    /// Takes tags, and the comments among them. Gives what is left: moves, or the next game's tags.
    fn take_header<'a>(&mut self, mut line: &'a str, number: u64) -> Option<&'a str> {
        if self.game.tags.is_empty() && self.open_comment.is_none() {
            self.game.line = number;
        }
        while !line.is_empty() {
            if self.open_comment.is_some() {
                let (comment, rest) = line.split_once('}').unwrap_or((line, ""));
                self.header_comment.extend([comment, " "]);
                if self.open_comment.take_if(|_| comment.len() < line.len()).is_some() {
                    let whole = std::mem::take(&mut self.header_comment);
                    self.add_opening_comment(&whole, number);
                }
                line = rest;
            } else if let Some((name, value, rest)) = tag_line::read(line) {
                if self.is_next_games(name) {
                    return Some(line);
                }
                self.game.add_tag(number, name, &value);
                (self.after_blank, line) = (false, rest);
            } else if line.starts_with('{') {
                (self.open_comment, line) = (Some(number), &line[1..]);
            } else if let Some(comment) = line.strip_prefix(';') {
                // Above the tags it speaks of the file.
                if !self.game.tags.is_empty() {
                    self.add_opening_comment(comment, number);
                }
                break;
            } else {
                let among_tags = !self.game.tags.is_empty() && !self.after_blank;
                let is_tag = match line.contains('\0') {
                    true => line.starts_with('[') || among_tags && !words::starts_moves(line),
                    false => {
                        line.starts_with('[') && (among_tags || tag_line::opening(line).is_some())
                    }
                };
                if !is_tag {
                    return Some(line);
                }
                let cause = format!("{} is not a tag such as [White \"Name\"]", quoted(line));
                self.game.reject(number, cause);
                self.after_blank = false;
                break;
            }
            line = line.trim_start();
        }
        None
    }

    fn add_opening_comment(&mut self, comment: &str, number: u64) {
        if find_rolls(comment).is_some() {
            self.game.reject(number, EARLY_ROLL);
        }
        self.game.moves.opening.add_comment(comment);
    }

    /// Whether a tag that follows only tags is another game's, as it is when a game was cut short.
    fn is_next_games(&self, name: &str) -> bool {
        let (tags, damaged) = (&self.game.tags, self.game.fault.is_some());
        if tags.is_empty() {
            return damaged && (self.after_blank || is_event(name));
        }
        match (is_event(name), self.after_blank) {
            (true, true) if damaged || self.event_leads => true,
            (false, false) => false,
            _ => tags.get(name).is_some(),
        }
    }

    /// Whether a line in a comment looks like the start of a game. If the comment is never closed,
    /// it must not swallow that game.
    pub fn may_be_ended_by(&self, line: &str) -> bool {
        let line = line.trim_start();
        tag_line::read(line).is_some()
            || json_text::starts_object(line)
            || self.closed && first_moves(line).is_some()
    }

    fn is_ended_by(&self, line: &str) -> bool {
        match self.format {
            RecordFormat::Spanton if tag_line::read(line).is_some() => return true,
            RecordFormat::Unknown | RecordFormat::Pgn if tag_line::opening(line).is_some() => {
                return true;
            }
            _ => {}
        }
        let Some(rest) = first_moves(line).filter(|_| self.closed) else { return false };
        let rolled = words::bracketed_roll(rest).is_some();
        match self.format {
            // Until a roll is seen, all may be the preamble to a game from a blog.
            RecordFormat::Unknown => !rolled || !self.game.tags.is_empty(),
            RecordFormat::Spanton => rolled || find_rolls(line).is_some(),
            _ => true,
        }
    }

    /// Notes what a line shows of the format, of comments and of the game's end. Gives its length,
    /// up to where another file was joined on.
    fn scan(&mut self, line: &str, number: u64) -> usize {
        if self.format == RecordFormat::Unknown && ends_after_rolls(line) {
            self.format = RecordFormat::Spanton;
        }
        let in_comment = self.open_comment.is_some();
        let (mut rest, mut at_result, mut rolled) = (line, false, false);
        let mut has_moves = in_comment || words::starts_moves(line);
        while !rest.is_empty() {
            let is_prose = self.format == RecordFormat::Spanton;
            let is_joined = |(name, ..): (&str, char, &str)| {
                at_result || has_moves && !is_prose && is_event(name)
            };
            if self.open_comment.is_some() {
                let (comment, after) = rest.split_once('}').unwrap_or((rest, ""));
                self.open_comment.take_if(|_| comment.len() < rest.len());
                if self.format == RecordFormat::Unknown && find_rolls(comment).is_some() {
                    self.format = RecordFormat::Pgn;
                }
                at_result = self.open_comment.is_some() && ends_with_result(comment);
                rest = after;
            } else if let Some((_, after)) = words::bracketed_roll(rest) {
                let moves = matches!(words::next(after.trim_start()).0, Word::Move(_) | Word::Null);
                if moves && self.format == RecordFormat::Unknown {
                    self.format = RecordFormat::Spanton;
                }
                (rolled, at_result, rest) = (true, false, after);
            } else if tag_line::opening(rest).is_some_and(is_joined)
                || at_result && rest.starts_with('\0')
            {
                break;
            } else {
                let (word, after) = words::next(rest);
                rest = if word == Word::Signs(";") && !is_prose { "" } else { after };
                self.open_comment = (word == Word::Signs("{")).then_some(number);
                at_result =
                    matches!(word, Word::Result(_)) || at_result && matches!(word, Word::Signs(_));
            }
            rest = rest.trim_start();
        }
        let only_result =
            matches!(words::next(line), (Word::Result(_), after) if after.trim().is_empty());
        if self.format == RecordFormat::Spanton {
            // The last line may have only the later moves of a turn.
            has_moves = rolled || has_moves && at_result;
        }
        if has_moves || only_result || at_result && self.format == RecordFormat::Pgn {
            self.closed = at_result;
        }
        line.len() - rest.len()
    }
}

fn is_event(name: &str) -> bool {
    name.eq_ignore_ascii_case("Event")
}

/// What follows the `1.` that a line starts with.
fn first_moves(line: &str) -> Option<&str> {
    match words::next(line) {
        (Word::Number(Number::FIRST), rest) => Some(rest),
        _ => None,
    }
}

/// Whether a line has a game that ended before its first move, as `1.(QP) 0-1` has.
fn ends_after_rolls(line: &str) -> bool {
    let (Word::Number(_), rest) = words::next(line) else { return false };
    let rolls = std::iter::successors(words::sure_roll(rest), |roll| words::sure_roll(roll.1));
    rolls.last().is_some_and(|roll| words::result(roll.1.trim_start()).is_some())
}

fn ends_with_result(text: &str) -> bool {
    let last = text.split_whitespace().next_back();
    last.is_some_and(|word| matches!(words::next(word).0, Word::Result(_)))
}
