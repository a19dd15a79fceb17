//! Lines of bytes from any source, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::is_unseen;

/// Reads lines that end in LF, CR or both. It never waits for more than the line in hand.
pub struct Lines<R> {
    input: BufReader<R>,
    limit: usize,
    offset: u64,
    after_return: bool,
    in_long_line: bool,
}

/// A line without its end, or as much of it as the limit allows.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    pub bytes: Vec<u8>,
    /// The number of bytes of the input before it.
    pub start: u64,
    pub end: LineEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnd {
    Break,
    /// The line goes on past the limit.
    Limit,
    /// The input ends in the middle of the line.
    Input,
}

impl Line {
    /// The line as UTF-8, without the space or byte-order mark around it.
    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        text.trim_matches(|c: char| c.is_whitespace() || is_unseen(c)).to_owned()
    }

    pub fn is_too_long(&self) -> bool {
        self.end == LineEnd::Limit
    }
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, limit: usize) -> Lines<R> {
        let input = BufReader::new(input);
        Lines { input, limit, offset: 0, after_return: false, in_long_line: false }
    }

    /// The next line. The rest of one that was too long is passed over first.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        while self.in_long_line {
            self.read_part()?;
        }
        self.read_part()
    }

    /// The next line, or the next part of one that was too long.
    pub fn read_part(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        let end = loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            let Some(&next) = buffer.first() else { break LineEnd::Input };
            let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
            let ends_last = std::mem::take(&mut self.after_return) && next == b'\n';
            let room = &buffer[..buffer.len().min(self.limit - bytes.len())];
            let part = &room[..room.iter().position(is_break).unwrap_or(room.len())];
            bytes.extend(part);
            let used = if ends_last { 1 } else { part.len() };
            match used {
                0 if is_break(&next) => {
                    self.after_return = next == b'\r';
                    break LineEnd::Break;
                }
                0 => break LineEnd::Limit,
                _ => self.consume(used),
            }
        };
        let start = self.offset - bytes.len() as u64;
        self.consume(usize::from(end == LineEnd::Break));
        self.in_long_line = end == LineEnd::Limit;
        Ok((end != LineEnd::Input || !bytes.is_empty()).then_some(Line { bytes, start, end }))
    }

    pub fn into_inner(self) -> R {
        self.input.into_inner()
    }

    fn consume(&mut self, bytes: usize) {
        self.input.consume(bytes);
        self.offset += bytes as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_however_the_input_arrives() {
        let input = b"one\r\n\rfour\nseventy\r\nend";
        for cut in 0..input.len() {
            let mut lines = Lines::new(input[..cut].chain(&input[cut..]), 4);
            let read = std::iter::from_fn(|| lines.read().unwrap());
            let read: Vec<_> = read.map(|line| (line.text(), line.start, line.end)).collect();
            let due = [
                ("one", 0, LineEnd::Break),
                ("", 5, LineEnd::Break),
                ("four", 6, LineEnd::Break),
                ("seve", 11, LineEnd::Limit),
                ("end", 20, LineEnd::Input),
            ];
            assert_eq!(read, due.map(|(text, start, end)| (text.to_owned(), start, end)), "{cut}");
        }
    }

    #[test]
    fn an_endless_line_is_reported_at_once() {
        assert!(Lines::new(io::repeat(b'x'), 100).read().unwrap().unwrap().is_too_long());
    }
}
