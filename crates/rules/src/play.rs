//! A whole turn.

use std::fmt;
use std::ops::Deref;

use crate::{Move, Square};

/// The moves of one turn: none for a pass, and at most three. It is a slice of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Play {
    moves: [Move; 3],
    len: u8,
}

impl Play {
    /// The turn with no move.
    pub const PASS: Play =
        Play { moves: [Move::new(Square::at(0, 0), Square::at(0, 0)); 3], len: 0 };

    /// This turn, and then `mv`.
    #[inline]
    pub fn then(mut self, mv: Move) -> Play {
        self.moves[usize::from(self.len)] = mv;
        self.len += 1;
        self
    }
}

impl Deref for Play {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len.into()]
    }
}

/// No turn has more than three moves, and so there must be no more here.
impl FromIterator<Move> for Play {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Play {
        moves.into_iter().fold(Play::PASS, Play::then)
    }
}

impl From<Move> for Play {
    fn from(mv: Move) -> Play {
        Play::PASS.then(mv)
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}
