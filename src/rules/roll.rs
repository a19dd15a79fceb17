//! Rolls, sets of rolls, and tokens.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::board::{Move, Piece};

/// The most distinct rolls that a variant has.
pub(crate) const MAX_ROLLS: usize = 21;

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

    /// The pieces that the faces name in Diced Chess.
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

/// One roll and what was played with it, written `51:e2e4` or `54:0000`. In ordinary chess it is
/// just the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    /// The roll.
    pub roll: Roll,
    /// The move, or `None` when the roll allows none.
    pub mv: Option<Move>,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.roll != Roll::CERTAIN {
            write!(f, "{}:", self.roll)?;
        }
        f.write_str(&Move::text(self.mv))
    }
}

/// Some of a variant's rolls, each known by its index in [`Rules::ROLLS`](super::Rules::ROLLS).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RollSet(pub u32);

impl RollSet {
    pub const NONE: RollSet = RollSet(0);

    #[inline(always)]
    pub const fn only(index: usize) -> RollSet {
        RollSet(1 << index)
    }

    #[inline(always)]
    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let index = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            index
        })
    }
}

impl BitOr for RollSet {
    type Output = RollSet;

    #[inline(always)]
    fn bitor(self, other: RollSet) -> RollSet {
        RollSet(self.0 | other.0)
    }
}

impl BitOrAssign for RollSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: RollSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for RollSet {
    type Output = RollSet;

    #[inline(always)]
    fn bitand(self, other: RollSet) -> RollSet {
        RollSet(self.0 & other.0)
    }
}

/// The complement includes bits that stand for no roll, so use it only as a mask.
impl Not for RollSet {
    type Output = RollSet;

    #[inline(always)]
    fn not(self) -> RollSet {
        RollSet(!self.0)
    }
}
