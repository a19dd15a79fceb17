//! From bytes to lines, whatever the encoding and the line ends.

use std::io::{self, Read};

use aleator_base::{Error, ErrorKind, Result, is_unseen, refuse};
use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{MAX_PASSED_OVER, MAX_TEXT};

const BLOCK: usize = 1 << 16;

/// A line as it was found.
pub(super) enum RawLine {
    /// A run of zero bytes stands in it as one.
    Text(String),
    TooLong,
}

pub(super) fn not_text() -> Error {
    Error::new(ErrorKind::Syntax, "this is not plain text: it holds a zero byte")
}

pub(super) fn line_too_long() -> Error {
    let cause = format!("the line is longer than the limit of {} MiB", MAX_TEXT >> 20);
    Error::new(ErrorKind::Limit, cause)
}

pub struct LineReader<R> {
    input: R,
    /// Set if the input is UTF-16, which is turned into UTF-8 as it is read.
    decoder: Option<Decoder>,
    block: Vec<u8>,
    used: usize,
    started: bool,
    ended: bool,
    after_return: bool,
    /// The number of the line last read, from 1.
    pub number: u64,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> LineReader<R> {
        LineReader {
            input,
            decoder: None,
            block: Vec::new(),
            used: 0,
            started: false,
            ended: false,
            after_return: false,
            number: 0,
        }
    }

    /// The next line, without its end, which may be LF, CR or both.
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
            if self.used == self.block.len() {
                if self.ended && size == 0 {
                    return Ok(None);
                } else if self.ended {
                    break;
                } else if let Err(error) = self.fill() {
                    refuse!(Syntax, "it cannot be read: {error}");
                }
                continue;
            }
            if std::mem::take(&mut self.after_return) && self.block[self.used] == b'\n' {
                self.used += 1;
            }
            let rest = &self.block[self.used..];
            let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &rest[..end.unwrap_or(rest.len())];
            if line.len() <= MAX_TEXT {
                append(&mut line, part);
            }
            size += part.len();
            if size > most {
                return Err(if line.contains(&0) { not_text() } else { line_too_long() });
            }
            self.used += part.len();
            if let Some(end) = end {
                self.after_return = rest[end] == b'\r';
                self.used += 1;
                break;
            }
        }
        Ok(Some(if line.len() > MAX_TEXT { RawLine::TooLong } else { RawLine::Text(decode(line)) }))
    }

    fn fill(&mut self) -> io::Result<()> {
        self.used = 0;
        self.block.clear();
        if !std::mem::replace(&mut self.started, true) {
            self.input.by_ref().take(4).read_to_end(&mut self.block)?;
            // A byte-order mark, or else the zero halves of two plain letters.
            self.decoder = match self.block[..] {
                [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE.new_decoder()),
                [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE.new_decoder()),
                _ => None,
            };
        } else {
            self.block.resize(BLOCK, 0);
            let length = loop {
                match self.input.read(&mut self.block) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    other => break other?,
                }
            };
            self.block.truncate(length);
        }
        self.ended = self.block.is_empty();
        if let Some(decoder) = &mut self.decoder {
            // Two bytes become at most three, so there is room for the whole block.
            let mut text = String::with_capacity(2 * BLOCK);
            let _ = decoder.decode_to_string(&self.block, &mut text, self.ended);
            self.block = text.into_bytes();
        }
        Ok(())
    }
}

/// A crash can leave megabytes of zeros in a file, and the game after them is still wanted.
fn append(line: &mut Vec<u8>, part: &[u8]) {
    if !part.contains(&0) {
        return line.extend(part);
    }
    for &byte in part {
        if byte != 0 || line.last() != Some(&0) {
            line.push(byte);
        }
    }
}

/// Takes a line as UTF-8 if it can be, and else as Windows' superset of Latin-1. Each line is
/// judged alone, because files of both kinds get joined; so too may a byte-order mark be anywhere.
fn decode(line: Vec<u8>) -> String {
    let text = String::from_utf8(line).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
    });
    if text.contains(is_unseen) { text.replace(is_unseen, "") } else { text }
}
