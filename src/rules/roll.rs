//! What the dice show.

use std::fmt;

use crate::board::Piece;

/// What the dice show, written `4`, or `51` with the higher die first.
///
/// Get one from [`Variant::parse_roll`](crate::Variant::parse_roll),
/// [`Variant::rolls`](crate::Variant::rolls) or [`Dice`](crate::Dice).
/// Ordinary chess has a single roll, which shows no faces and is written `0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Roll {
    /// A die that is not thrown is 0.
    high: u8,
    low: u8,
}

impl Roll {
    pub(crate) const CERTAIN: Roll = Roll { high: 0, low: 0 };

    pub(crate) const fn of_one(face: u8) -> Roll {
        Roll { high: face, low: 0 }
    }

    pub(crate) const fn of_two(a: u8, b: u8) -> Roll {
        if a > b { Roll { high: a, low: b } } else { Roll { high: b, low: a } }
    }

    /// The faces shown, from 1 to 6, highest first.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        [self.high, self.low].into_iter().filter(|&face| face != 0)
    }

    /// The pieces that the faces name, on dice that show pieces.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        self.faces().map(|face| Piece::from_index(usize::from(face) - 1))
    }

    pub(crate) fn is_double(self) -> bool {
        self.high == self.low && self.low != 0
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.low == 0 { self.high } else { self.high * 10 + self.low };
        f.pad(&digits.to_string())
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
