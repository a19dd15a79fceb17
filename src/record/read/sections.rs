//! Cutting a text into sections, each some tags and what follows them. A section is nearly always
//! one game, so memory does not grow with the file.

use std::io::Read;

use super::draft::Draft;
use super::lines::LineReader;
use super::words::{self, Number, Word};
use super::{MAX_TEXT, pgn, tag_line};
use crate::error::{Result, quoted, refuse};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    /// No roll has been seen: ordinary PGN, or no game at all.
    #[default]
    Unknown,
    Pgn,
    Spanton,
    Json,
}

#[derive(Default)]
pub(super) struct Section {
    /// The tags, as the start of the section's first game.
    pub draft: Draft,
    pub format: Format,
    pub body: String,
    /// The line on which the body starts.
    pub line: u64,
    size: usize,
    in_comment: bool,
    after_blank: bool,
    /// Whether the last line of moves ended with a result.
    closed: bool,
}

pub(super) struct Sections<R> {
    lines: LineReader<R>,
    line: String,
    /// How much of `line` belongs to sections so far, if not all.
    used: Option<usize>,
    ended: bool,
    /// A fault that ends the reading, held back while the game before it is delivered.
    failure: Option<crate::Error>,
}

impl<R: Read> Sections<R> {
    pub fn new(input: R) -> Sections<R> {
        let lines = LineReader::new(input);
        Sections { lines, line: String::new(), used: None, ended: false, failure: None }
    }

    /// Adds lines to `section` until one starts the next.
    fn fill(&mut self, section: &mut Section) -> Result<()> {
        loop {
            let used = match self.used.take() {
                Some(used) => used,
                None => {
                    let Some(line) = self.lines.read()? else {
                        self.ended = true;
                        return Ok(());
                    };
                    self.line = line;
                    0
                }
            };
            let line = &self.line[used..];
            let rest = section.take(line, self.lines.number);
            section.size += line.len() - rest.map_or(0, str::len) + 1;
            if section.size > MAX_TEXT {
                refuse!(Limit, "the game is longer than the limit of {} MiB", MAX_TEXT >> 20);
            }
            if let Some(rest) = rest {
                self.used = Some(self.line.len() - rest.len());
                return Ok(());
            }
        }
    }
}

impl<R: Read> Iterator for Sections<R> {
    type Item = Result<Section>;

    fn next(&mut self) -> Option<Result<Section>> {
        if self.ended {
            return self.failure.take().map(Err);
        }
        let mut section = Section::default();
        if let Err(error) = self.fill(&mut section) {
            self.ended = true;
            self.failure = Some(error.at(format_args!("line {}", self.lines.number)));
            if !section.closed {
                return self.next();
            }
        }
        Some(Ok(section))
    }
}

impl Section {
    /// Takes in a line, and gives back the end of it that starts the next section, if any does.
    fn take<'a>(&mut self, line: &'a str, number: u64) -> Option<&'a str> {
        let mut line = line.trim_start();
        if line.is_empty() || line.starts_with('%') && !self.in_comment {
            self.after_blank = true;
            if !self.body.is_empty() {
                self.body.push('\n');
            }
            return None;
        }
        if !self.body.is_empty() && self.is_ended_by(line) {
            return Some(line);
        }
        if self.body.is_empty() {
            if self.draft.tags.is_empty() {
                self.draft.line = number;
            }
            while let Some((name, value, rest)) = tag_line::read(line) {
                let anew = self.after_blank || name.eq_ignore_ascii_case("Event");
                if anew && self.draft.tags.get(name).is_some() {
                    return Some(line);
                }
                self.draft.add_tag(number, name, &value);
                self.after_blank = false;
                line = rest.trim_start();
            }
            let among_tags = !self.draft.tags.is_empty() && !self.after_blank;
            if line.starts_with('[') && (among_tags || tag_line::opening(line).is_some()) {
                let cause = format!("{} is not a tag such as [White \"Name\"]", quoted(line));
                self.draft.reject(number, cause);
                return None;
            }
            if line.is_empty() || line.starts_with(';') {
                return None;
            }
            self.line = number;
        }
        self.after_blank = false;
        let (moves, rest) = line.split_at(self.scan(line));
        self.body.extend([moves, "\n"]);
        (!rest.is_empty()).then_some(rest)
    }

    fn is_ended_by(&self, line: &str) -> bool {
        let is_tag = || tag_line::read(line).is_some();
        match self.format {
            Format::Json => return true,
            // A comment that is never closed must not swallow the games after it.
            _ if self.in_comment => return (self.after_blank || self.closed) && is_tag(),
            Format::Spanton if is_tag() => return true,
            Format::Unknown | Format::Pgn if tag_line::opening(line).is_some() => return true,
            _ if is_json(line) => return true,
            _ => {}
        }
        let (Word::Number(Number::FIRST), rest) = words::next(line) else { return false };
        let rolled = words::bracketed_roll(rest).is_some();
        self.closed
            && match self.format {
                // Until a roll is seen, all may be the preamble to a game from a blog.
                Format::Unknown => !rolled || !self.draft.tags.is_empty(),
                Format::Spanton => rolled || pgn::find_rolls(line).is_some(),
                _ => true,
            }
    }

    /// Notes what a line shows of the format, of comments and of the game's end. Gives its length,
    /// up to any tag that follows a result, as happens when files are joined.
    fn scan(&mut self, line: &str) -> usize {
        if self.body.is_empty() && self.draft.tags.is_empty() && is_json(line) {
            (self.format, self.closed) = (Format::Json, true);
            return line.len();
        }
        if line.starts_with("\"turns\":") || line.starts_with("[{\"") {
            self.draft.reject(self.line, "JSON must have each game as one object on one line");
        }
        let (mut rest, mut at_result, mut rolled) = (line, false, false);
        let mut has_moves = self.in_comment || pgn::starts_moves(line);
        while !rest.is_empty() {
            if self.in_comment {
                let (comment, after) = rest.split_once('}').unwrap_or((rest, ""));
                self.in_comment = comment.len() == rest.len();
                if self.format == Format::Unknown && pgn::find_rolls(comment).is_some() {
                    self.format = Format::Pgn;
                }
                at_result = self.in_comment && ends_with_result(comment);
                rest = after;
            } else if let Some((_, after)) = words::bracketed_roll(rest) {
                let moves = matches!(words::next(after.trim_start()).0, Word::Move(_) | Word::Null);
                if moves && self.format == Format::Unknown {
                    self.format = Format::Spanton;
                }
                (rolled, at_result, rest) = (true, false, after);
            } else if at_result && tag_line::opening(rest).is_some() {
                break;
            } else {
                let (word, after) = words::next(rest);
                let is_prose = self.format == Format::Spanton;
                rest = if word == Word::Signs(";") && !is_prose { "" } else { after };
                self.in_comment = word == Word::Signs("{") && !is_prose;
                at_result =
                    matches!(word, Word::Result(_)) || at_result && matches!(word, Word::Signs(_));
            }
            rest = rest.trim_start();
        }
        let only_result =
            matches!(words::next(line), (Word::Result(_), after) if after.trim().is_empty());
        has_moves = only_result || if self.format == Format::Spanton { rolled } else { has_moves };
        if has_moves || at_result && self.format == Format::Pgn {
            self.closed = at_result;
        }
        line.len() - rest.len()
    }
}

/// Whether a line is a JSON object, and not a comment of PGN.
fn is_json(line: &str) -> bool {
    let Some(fields) = line.strip_prefix('{').map(str::trim_start) else { return false };
    fields.starts_with("\"variant\"") || fields.starts_with('"') && fields.contains("\"turns\"")
}

fn ends_with_result(text: &str) -> bool {
    let last = text.split_whitespace().next_back();
    last.is_some_and(|word| matches!(words::next(word).0, Word::Result(_)))
}
