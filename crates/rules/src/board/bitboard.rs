//! Sets of squares.

use super::{Color, Square};
use crate::set_operators::set_operators;

/// A set of squares, one bit each. Iterating yields them from a1 up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub u64);

set_operators!(
    Bitboard,
    [BitAnd::bitand, BitOr::bitor, BitXor::bitxor],
    [BitAndAssign::bitand_assign, BitOrAssign::bitor_assign, BitXorAssign::bitxor_assign]
);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard(0);
    pub(crate) const FULL: Bitboard = Bitboard(!0);
    pub const FILE_A: Bitboard = Bitboard(0x0101_0101_0101_0101);
    pub const FILE_H: Bitboard = Bitboard(0x8080_8080_8080_8080);
    pub const END_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);
    pub const DARK: Bitboard = Bitboard(0xaa55_aa55_aa55_aa55);

    /// A rank as `color` counts them, 0 being its first.
    #[inline(always)]
    pub fn rank_of(color: Color, rank: u8) -> Bitboard {
        Bitboard(0xff << (8 * color.pick(rank, 7 - rank)))
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub const fn first(self) -> Square {
        Square::new(self.0.trailing_zeros() as u8)
    }

    /// Every square moved one rank up the board as `color` sees it.
    #[inline(always)]
    pub fn advance(self, color: Color) -> Bitboard {
        Bitboard(color.pick(self.0 << 8, self.0 >> 8))
    }

    /// Every square moved one file towards a.
    #[inline(always)]
    pub const fn west(self) -> Bitboard {
        Bitboard((self.0 & !Bitboard::FILE_A.0) >> 1)
    }

    /// Every square moved one file towards h.
    #[inline(always)]
    pub const fn east(self) -> Bitboard {
        Bitboard((self.0 & !Bitboard::FILE_H.0) << 1)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`].
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let rest = self.0;
        self.0.0 &= rest.0.wrapping_sub(1);
        rest.any().then(|| rest.first())
    }
}
