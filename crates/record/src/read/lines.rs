//! From a file's bytes to lines of text.

use std::io::Read;

use aleator_base::{Error, ErrorKind, Lines, Result, is_unseen, refuse};
use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{MAX_PASSED_OVER, MAX_TEXT};

/// A long line is taken in parts of this many bytes.
const PART: usize = 1 << 16;

/// A line as it was found.
pub(super) enum RawLine {
    /// A run of zero bytes stands in it as one.
    Text(String),
    TooLong,
}

pub(super) fn not_text() -> Error {
    Error::new(ErrorKind::Syntax, "this is not plain text in UTF-8: it holds a zero byte")
}

pub(super) fn line_too_long() -> Error {
    let cause = format!("the line is longer than the limit of {} MiB", MAX_TEXT >> 20);
    Error::new(ErrorKind::Limit, cause)
}

pub struct LineReader<R> {
    lines: Lines<DecodeReaderBytes<R, Vec<u8>>>,
    /// The number of the line last read, from 1.
    pub number: u64,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> LineReader<R> {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        LineReader { lines: Lines::new(input, PART), number: 0 }
    }

    /// The next line, without its end.
    pub fn read(&mut self) -> Result<Option<String>> {
        match self.read_within(MAX_TEXT)? {
            Some(RawLine::Text(line)) if line.contains('\0') => Err(not_text()),
            Some(RawLine::Text(line)) => Ok(Some(line)),
            Some(RawLine::TooLong) => Err(line_too_long()),
            None => Ok(None),
        }
    }

    /// The next line, even if it is damaged. After an error no more can be read.
    pub(super) fn read_raw(&mut self) -> Result<Option<RawLine>> {
        self.read_within(MAX_PASSED_OVER)
    }

    fn read_within(&mut self, most: usize) -> Result<Option<RawLine>> {
        self.number += 1;
        let (mut line, mut size) = (Vec::new(), 0);
        loop {
            let mut part = match self.lines.read_part() {
                Ok(Some(part)) => part,
                Ok(None) => return Ok(None),
                Err(error) => refuse!(Syntax, "it cannot be read: {error}"),
            };
            size += part.bytes.len();
            if size > most {
                return Err(if line.contains(&0) { not_text() } else { line_too_long() });
            }
            // A crash can leave megabytes of zeros in a file, and the game after them is still wanted.
            if part.bytes.contains(&0) {
                part.bytes.splice(..0, line.pop());
                part.bytes.dedup_by(|a, b| *a == 0 && *b == 0);
            }
            line.extend(&part.bytes);
            line.truncate(MAX_TEXT + 1);
            if !part.is_too_long() {
                break;
            }
        }
        Ok(Some(if line.len() > MAX_TEXT { RawLine::TooLong } else { RawLine::Text(decode(line)) }))
    }
}

/// The standard's encoding for PGN is Latin-1, and most programs write UTF-8. Files of both kinds
/// get joined, so each line is taken by itself, and a byte-order mark may be anywhere.
fn decode(line: Vec<u8>) -> String {
    let text = String::from_utf8(line).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
    });
    if text.contains(is_unseen) { text.replace(is_unseen, "") } else { text }
}
