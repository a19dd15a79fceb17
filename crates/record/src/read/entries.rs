//! Files that have one item on each line, or else objects of JSON in any layout.

use std::io::Read;

use aleator_base::{Result, refuse};

use super::json_text::{self, OpenObject};
use super::{LineReader, MAX_TEXT};

pub struct EntryReader<R> {
    lines: LineReader<R>,
    /// The line in hand, and how much of it has been given out.
    line: String,
    used: usize,
    /// The line on which the entry last read or refused starts.
    pub number: u64,
}

impl<R: Read> EntryReader<R> {
    pub fn new(input: R) -> EntryReader<R> {
        EntryReader { lines: LineReader::new(input), line: String::new(), used: 0, number: 0 }
    }

    /// The next line that is not blank, or the next object.
    pub fn read(&mut self) -> Result<Option<String>> {
        while self.line[self.used..].chars().all(json_text::is_between) {
            let advanced = self.advance();
            self.number = self.lines.number;
            if !advanced? {
                return Ok(None);
            }
        }
        self.number = self.lines.number;
        let fields = self.line[self.used..].trim_start_matches(json_text::is_between);
        if !fields.starts_with('{') {
            let start = std::mem::replace(&mut self.used, self.line.len());
            return Ok(Some(self.line[start..].to_owned()));
        }
        self.used = self.line.len() - fields.len();
        let (mut object, mut entry) = (OpenObject::default(), String::new());
        loop {
            let text = &self.line[self.used..];
            let end = object.take(text);
            entry.extend([&text[..end.unwrap_or(text.len())], "\n"]);
            self.used += end.unwrap_or(text.len());
            if entry.len() > MAX_TEXT {
                refuse!(Limit, "the object is longer than the limit of {} MiB", MAX_TEXT >> 20);
            } else if end.is_some() || !self.advance()? || object.is_ended_by(&self.line) {
                return Ok(Some(entry));
            }
        }
    }

    fn advance(&mut self) -> Result<bool> {
        let Some(line) = self.lines.read()? else { return Ok(false) };
        (self.line, self.used) = (line, 0);
        Ok(true)
    }
}
