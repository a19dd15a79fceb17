//! Where a game in JSON starts and ends, however other tools have laid it out.

use super::{tag_line, words};

/// Whether a text starts as an object does, perhaps in an array, and not as a comment of PGN.
pub(super) fn starts_object(text: &str) -> bool {
    let key = || {
        let fields = text.trim_start_matches(is_between).strip_prefix('{')?;
        let rest = fields.trim_start().strip_prefix('"')?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
        Some(after.len() < rest.len() && after.strip_prefix('"')?.trim_start().starts_with(':'))
    };
    key().unwrap_or(false)
}

/// Whether a character may stand between the objects of a file.
pub(super) fn is_between(c: char) -> bool {
    c.is_whitespace() || matches!(c, '[' | ']' | ',')
}

/// One object, as far as it has been read.
#[derive(Default)]
pub(super) struct OpenObject {
    depth: usize,
    in_string: bool,
    /// Its last character that is not a space.
    last: u8,
}

impl OpenObject {
    /// Takes a line, and gives the length of it that ends the object, if it does end there.
    pub fn take(&mut self, line: &str) -> Option<usize> {
        let mut bytes = line.bytes().enumerate();
        while let Some((index, byte)) = bytes.next() {
            match byte {
                b'\\' => _ = bytes.next(),
                b'"' => self.in_string = !self.in_string,
                b'{' if !self.in_string => self.depth += 1,
                b'}' if !self.in_string && self.depth <= 1 => return Some(index + 1),
                b'}' if !self.in_string => self.depth -= 1,
                b' ' | b'\t' => continue,
                _ => {}
            }
            self.last = byte;
        }
        None
    }

    /// Whether the object is cut short, so that `line` belongs to another game.
    pub fn is_ended_by(&self, line: &str) -> bool {
        let line = line.trim_start();
        self.in_string
            || tag_line::read(line).is_some()
            || words::starts_moves(line) && !line.starts_with('{')
            || line.starts_with("{\"variant\"")
            || line.starts_with('{') && !matches!(self.last, b'[' | b',' | b':')
    }
}
