//! The 64 squares.

use std::fmt;
use std::str::FromStr;

use aleator_base::{Error, quoted, refuse};

use super::Bitboard;

/// A square, read and written as `e4`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The file, from 0 for a to 7 for h.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 for White's first to 7.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }
}

#[doc(hidden)]
impl Square {
    /// The square with this index, counting a1, b1, … h8 from 0.
    #[inline(always)]
    pub const fn new(index: u8) -> Square {
        Square(index & 63)
    }

    #[inline(always)]
    pub const fn at(file: u8, rank: u8) -> Square {
        Square::new(rank * 8 + file)
    }

    pub fn all() -> impl Iterator<Item = Square> {
        (0..64).map(Square)
    }

    /// The mask lets the compiler drop the bounds check from every table lookup.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square `step` indices on. The caller knows that it is on the board.
    #[inline(always)]
    pub const fn offset(self, step: i8) -> Square {
        Square::new(self.0.wrapping_add_signed(step))
    }

    /// The square so many files and ranks away, if there is one.
    pub const fn step(self, files: i8, ranks: i8) -> Option<Square> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        if file < 8 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    pub(crate) fn from_chars(file: char, rank: char) -> Option<Square> {
        let file = file.to_ascii_lowercase();
        (matches!(file, 'a'..='h') && matches!(rank, '1'..='8'))
            .then(|| Square::at(file as u8 - b'a', rank as u8 - b'1'))
    }

    pub fn file_char(self) -> char {
        (b'a' + self.file()) as char
    }

    pub fn rank_char(self) -> char {
        (b'1' + self.rank()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_char(), self.rank_char())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square, Error> {
        if let &[file, rank] = text.as_bytes()
            && let Some(square) = Square::from_chars(file as char, rank as char)
        {
            return Ok(square);
        }
        refuse!(Syntax, "{} is not a square", quoted(text))
    }
}
