//! Cutting a text into sections, so that memory does not grow with the file and damage stays
//! within one game.

use std::collections::VecDeque;
use std::io::Read;

use aleator_base::{Error, Result, refuse};

use super::json_text::{self, OpenObject};
use super::lines::{LineReader, RawLine, line_too_long, not_text};
use super::section::{RecordFormat, Section};
use super::typed::{self, Habit};
use super::{MAX_PASSED_OVER, MAX_TEXT, tag_line};

/// The most lines, blank ones too, that the rest of a tag or the start of JSON may be spread over.
const MAX_TAG_LINES: usize = 8;
/// How much of a line is looked at to find the first key of JSON.
const MAX_KEY: usize = 100;

struct NumberedLine {
    number: u64,
    text: String,
    /// How much of the text belongs to sections so far.
    used: usize,
    too_long: bool,
    is_tidied: bool,
}

pub(super) struct Sections<R> {
    lines: LineReader<R>,
    /// Lines that have been read and not yet taken.
    ahead: VecDeque<NumberedLine>,
    /// The line on which the open comment is known to close.
    comment_closes: u64,
    /// Whether the last line outside a comment was quoted with `>`, as in a letter or a forum.
    in_quote: bool,
    /// `None` after the end.
    section: Option<Section>,
    /// A fault outside any game, held back while the game before it is delivered.
    stray_fault: Option<Error>,
}

impl<R: Read> Sections<R> {
    pub fn new(input: R) -> Sections<R> {
        Sections {
            lines: LineReader::new(input),
            ahead: VecDeque::new(),
            comment_closes: 0,
            in_quote: false,
            section: Some(Section::default()),
            stray_fault: None,
        }
    }

    fn peek(&mut self, index: usize) -> Result<Option<&NumberedLine>> {
        while self.ahead.len() <= index {
            let (text, too_long) = match self.lines.read_raw()? {
                Some(RawLine::Text(text)) => (text, false),
                Some(RawLine::TooLong) => (String::new(), true),
                None => break,
            };
            self.ahead.push_back(NumberedLine {
                number: self.lines.number,
                text,
                used: 0,
                too_long,
                is_tidied: false,
            });
        }
        Ok(self.ahead.get(index))
    }

    /// Adds lines to `section`. Gives the line that starts the next one, if there is any.
    fn fill(&mut self, section: &mut Section) -> Result<Option<NumberedLine>> {
        while self.peek(0)?.is_some()
            && let Some(mut line) = self.ahead.pop_front()
        {
            if !std::mem::replace(&mut line.is_tidied, true) {
                self.tidy(&mut line.text, section)?;
            }
            if let Some(fault) = line.take_leading_fault() {
                if section.is_closed() || section.is_blank() {
                    self.stray_fault = Some(fault.at(format_args!("line {}", line.number)));
                    return Ok(Some(line));
                }
                section.game.fail(line.number, fault);
            }
            let text = &line.text[line.used..];
            if section.admits_json(text) && self.starts_json(text)? {
                return if section.is_blank() {
                    self.fill_json(section, line)
                } else {
                    Ok(Some(line))
                };
            }
            let is_next = match section.open_comment {
                Some(_) => section.may_be_ended_by(text) && !self.closes_comment(&line)?,
                None => section.is_closed() && line.used == 0 && text.contains('\0'),
            };
            if let Some(rest) = if is_next { Some(text) } else { section.take(text, line.number) } {
                line.used = line.text.len() - rest.len();
                return Ok(Some(line));
            }
            check_size(section)?;
        }
        Ok(None)
    }

    /// Undoes what quoting, Markdown, wrapping and typing have done to a line.
    fn tidy(&mut self, line: &mut String, section: &mut Section) -> Result<()> {
        let in_comment = section.open_comment.is_some();
        self.in_quote = line.trim_start().starts_with('>') && (self.in_quote || !in_comment);
        if self.in_quote {
            *line = unquoted(line).to_owned();
        }
        if in_comment {
            return Ok(());
        }
        if line.starts_with("```") && !line.trim_end().contains(' ') {
            line.clear();
        }
        if section.is_closed() {
            section.habit = Habit::None;
        }
        if section.format != RecordFormat::Pgn || section.is_closed() {
            *line = typed::bracket_rolls(line, &mut section.habit);
        }
        self.complete_tags(line)
    }

    /// Whether an object starts with `text`. Its first key may be on a later line.
    fn starts_json(&mut self, text: &str) -> Result<bool> {
        let is_bare = |text: &str| text.chars().all(|c| c == '{' || json_text::is_between(c));
        if text.trim().is_empty() || !is_bare(text) {
            return Ok(json_text::starts_object(text));
        }
        let mut head = text.to_owned();
        for index in 0..MAX_TAG_LINES {
            if is_bare(&head)
                && let Some(next) = self.peek(index)?
            {
                head.extend(unquoted(&next.text).chars().take(MAX_KEY));
            }
        }
        Ok(json_text::starts_object(&head))
    }

    /// Gives `section` the object that starts on `line`, and gives back what follows it.
    fn fill_json(
        &mut self,
        section: &mut Section,
        mut line: NumberedLine,
    ) -> Result<Option<NumberedLine>> {
        let mut object = OpenObject::default();
        loop {
            let mut text = &line.text[line.used..];
            if self.in_quote {
                text = unquoted(text);
            }
            if section.line == 0 {
                text = text.trim_start_matches(json_text::is_between);
            } else if object.is_ended_by(text) {
                return Ok(Some(line));
            }
            let end = object.take(text);
            if section.line > 0 || !text.is_empty() {
                section.take_json(&text[..end.unwrap_or(text.len())], line.number);
            }
            if let Some(end) = end {
                line.used = line.text.len() - text[end..].trim_start_matches([',', ' ']).len();
                line.is_tidied = true;
                return Ok(Some(line));
            }
            check_size(section)?;
            self.peek(0)?;
            let Some(next) = self.ahead.pop_front() else { return Ok(None) };
            line = next;
        }
    }

    /// Joins on the lines that hold the rest of a tag.
    fn complete_tags(&mut self, line: &mut String) -> Result<()> {
        let mut unfinished = tag_line::unfinished(line).map(str::to_owned);
        while let Some(mut tag) = unfinished.take().filter(|_| line.len() < MAX_TEXT) {
            let known = tag.len();
            for index in 0..MAX_TAG_LINES {
                match self.peek(index)?.map(|next| unquoted(&next.text).trim()) {
                    Some(next) if !next.starts_with('[') => tag.extend([" ", next]),
                    _ => break,
                }
                if let Some((_, _, rest)) = tag_line::read(&tag) {
                    self.ahead.drain(..=index);
                    line.push_str(&tag[known..]);
                    unfinished = tag_line::unfinished(rest).map(str::to_owned);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether the next brace, on `line` or after it, is a closing one.
    fn closes_comment(&mut self, line: &NumberedLine) -> Result<bool> {
        if line.number < self.comment_closes {
            return Ok(true);
        }
        let first_brace = |line: &NumberedLine| {
            let brace = line.text[line.used..].bytes().find(|byte| matches!(byte, b'{' | b'}'));
            brace.map(|brace| (line.number, brace == b'}'))
        };
        let (mut found, mut index, mut size) = (first_brace(line), 0, 0);
        while found.is_none()
            && size < MAX_TEXT
            && let Some(next) = self.peek(index)?
        {
            size += next.text.len() + size_of::<NumberedLine>();
            (found, index) = (first_brace(next), index + 1);
        }
        let Some((number, true)) = found else { return Ok(false) };
        self.comment_closes = number;
        Ok(true)
    }
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || c.is_whitespace())
}

fn check_size(section: &Section) -> Result<()> {
    if section.size > MAX_PASSED_OVER {
        refuse!(Limit, "no game starts within the limit of {} MiB", MAX_PASSED_OVER >> 20);
    }
    Ok(())
}

impl NumberedLine {
    /// Removes damage that comes before any text, and so may lie between two games.
    fn take_leading_fault(&mut self) -> Option<Error> {
        if std::mem::take(&mut self.too_long) {
            return Some(line_too_long());
        }
        let rest = self.text[self.used..].trim_start().strip_prefix('\0')?;
        self.used = self.text.len() - rest.len();
        Some(not_text())
    }
}

impl<R: Read> Iterator for Sections<R> {
    type Item = Result<Section>;

    fn next(&mut self) -> Option<Result<Section>> {
        if let Some(fault) = self.stray_fault.take() {
            return Some(Err(fault));
        }
        let mut section = self.section.take()?;
        match self.fill(&mut section) {
            Ok(Some(line)) => {
                self.section = Some(section.finish(&line.text[line.used..]));
                self.ahead.push_front(line);
            }
            Ok(None) => drop(section.finish("")),
            Err(error) => {
                let error = error.at(format_args!("line {}", self.lines.number));
                if !section.is_closed() {
                    return Some(Err(error));
                }
                self.stray_fault = Some(error);
            }
        }
        Some(Ok(section))
    }
}
