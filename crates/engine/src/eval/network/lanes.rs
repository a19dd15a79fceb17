//! Sets of squares for both sides at once, in vectors.
//!
//! A vector has four lanes: White, Black, White, Black. So one line of code serves both sides, and
//! two kinds of piece, with no branch.

use std::ops::{BitAnd, BitOr, Not};

use aleator_rules::{Bitboard, Color, Piece};
use fearless_simd::prelude::*;
use fearless_simd::u64x4;

/// Two sets for each side. Where only one is meant, both halves hold it.
#[derive(Clone, Copy)]
pub(super) struct Sides<S: Simd>(pub u64x4<S>);

const NOT_A: u64 = !Bitboard::FILE_A.0;
const NOT_H: u64 = !Bitboard::FILE_H.0;

impl<S: Simd> Sides<S> {
    #[inline(always)]
    pub fn new(simd: S, [white, black]: [Bitboard; 2]) -> Self {
        Sides::of(simd, [white.0, black.0, white.0, black.0])
    }

    #[inline(always)]
    pub fn of(simd: S, lanes: [u64; 4]) -> Self {
        Sides(u64x4::load_array(simd, lanes))
    }

    #[inline(always)]
    pub fn alike(simd: S, set: u64) -> Self {
        Sides(u64x4::splat(simd, set))
    }

    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Sides::alike(simd, 0)
    }

    /// The same for both sides, and different for the halves.
    #[inline(always)]
    pub fn halves(simd: S, first: u64, second: u64) -> Self {
        Sides::of(simd, [first, first, second, second])
    }

    /// The first half.
    #[inline(always)]
    pub fn pair(self) -> [u64; 2] {
        [self.0[0], self.0[1]]
    }

    /// Each side's sets in the other's place.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Sides(self.0.slide_within_blocks::<1>(self.0))
    }

    /// The halves in each other's place.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Sides(self.0.slide::<2>(self.0))
    }

    /// The union of the halves.
    #[inline(always)]
    pub fn folded(self) -> Self {
        self | self.turned()
    }

    /// This first half, and the second of `other`.
    #[inline(always)]
    pub fn beside(self, other: Self) -> Self {
        Sides::of(self.0.simd, [self.0[0], self.0[1], other.0[2], other.0[3]])
    }

    #[inline(always)]
    fn by_color(white: u64x4<S>, black: u64x4<S>) -> Self {
        Sides::of(white.simd, [white[0], black[1], white[2], black[3]])
    }

    /// Every square moved so many ranks towards the enemy.
    #[inline(always)]
    pub fn advance(self, ranks: u32) -> Self {
        Sides::by_color(self.0 << (8 * ranks), self.0 >> (8 * ranks))
    }

    /// The squares on either hand.
    #[inline(always)]
    pub fn sideways(self) -> Self {
        Sides((self.0 & NOT_A) >> 1 | (self.0 & NOT_H) << 1)
    }

    /// Every square a knight's jump away.
    #[inline(always)]
    pub fn jumps(self) -> Self {
        let one = self.sideways().0;
        let two = (self.0 & (NOT_A & NOT_A << 1)) >> 2 | (self.0 & (NOT_H & NOT_H >> 1)) << 2;
        Sides(one << 16 | one >> 16 | two << 8 | two >> 8)
    }

    #[inline(always)]
    fn shifted(self, step: i32) -> Self {
        Sides(if step > 0 { self.0 << step as u32 } else { self.0 >> step.unsigned_abs() })
    }

    /// What sliders attack in the direction of `STEP`, by a Kogge-Stone fill.
    #[inline(always)]
    pub fn slide<const STEP: i32>(mut self, empty: Self) -> Self {
        let board = match STEP.rem_euclid(8) {
            1 => NOT_A,
            7 => NOT_H,
            _ => !0,
        };
        let mut open = empty & board;
        self = self | open & self.shifted(STEP);
        open = open & open.shifted(STEP);
        self = self | open & self.shifted(2 * STEP);
        open = open & open.shifted(2 * STEP);
        (self | open & self.shifted(4 * STEP)).shifted(STEP) & board
    }

    /// `value` where a set is not empty, and nothing elsewhere.
    #[inline(always)]
    pub fn then(self, value: Self) -> Self {
        let empty = self.0.simd_eq(0).to_vector().bitcast::<u64x4<S>>();
        Sides(value.0 & !empty)
    }

    /// For each half, one bit that says whether its set has a square.
    #[inline(always)]
    pub fn facts(self, first: u32, second: u32) -> Self {
        self.then(Sides::halves(self.0.simd, 1 << first, 1 << second))
    }

    /// Looks up each set's size in `table`, whose entries are `BITS` wide.
    #[inline(always)]
    pub fn by_size<const BITS: u32>(self, table: Self) -> Self {
        let places = self.0.count_ones() << BITS.ilog2();
        Sides(table.0 >> places.min(u64::from(64 - BITS)) & ((1 << BITS) - 1))
    }

    /// Each half moved up so many bits.
    #[inline(always)]
    pub fn raised(self, first: u32, second: u32) -> Self {
        Sides(self.0 << first).beside(Sides(self.0 << second))
    }
}

/// A set for each kind of piece of each side.
#[derive(Clone, Copy)]
pub(super) struct Kinds<S: Simd>(pub [Sides<S>; 3]);

impl<S: Simd> Kinds<S> {
    #[inline(always)]
    pub fn swapped(self) -> Self {
        let [a, b, c] = self.0;
        Kinds([a.swapped(), b.swapped(), c.swapped()])
    }

    /// The sets of one kind.
    #[inline(always)]
    pub fn of(self, piece: Piece) -> Sides<S> {
        let both = self.0[piece.index() / 2];
        if piece.index().is_multiple_of(2) {
            both.beside(both.turned())
        } else {
            both.turned().beside(both)
        }
    }

    /// The union, and the squares that are in the sets of more than one kind.
    #[inline(always)]
    pub fn once_and_twice(self) -> (Sides<S>, Sides<S>) {
        let [a, b, c] = self.0;
        let (once, twice) = (a | b | c, a & b | c & (a | b));
        (once.folded(), twice.folded() | once & once.turned())
    }

    /// For each of the first `kinds`, a bit that says whether its set has a square. The bits are
    /// `stride` apart from `first`, and need folding.
    #[inline(always)]
    pub fn facts(self, kinds: u32, first: u32, stride: u32) -> Sides<S> {
        let [a, b, c] = self.0;
        let last = if kinds > 5 { 1 << (first + 5 * stride) } else { 0 };
        a.facts(first, first + stride)
            | b.facts(first + 2 * stride, first + 3 * stride)
            | c.then(Sides::halves(c.0.simd, 1 << (first + 4 * stride), last))
    }

    #[inline(always)]
    pub fn unpacked(self) -> ByKind {
        let [a, b, c] = self.0;
        ByKind([a.0.to_array(), b.0.to_array(), c.0.to_array()])
    }
}

/// [`Kinds`] out of its vectors.
#[derive(Clone, Copy, Default)]
pub(super) struct ByKind([[u64; 4]; 3]);

impl ByKind {
    #[inline(always)]
    pub fn of(&self, color: Color, piece: Piece) -> Bitboard {
        Bitboard(self.0.as_flattened()[2 * piece.index() + color.index()])
    }
}

macro_rules! operator {
    ($op:ident, $method:ident) => {
        impl<S: Simd> $op for Sides<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Sides(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $op<u64> for Sides<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                Sides(self.0.$method(other))
            }
        }

        impl<S: Simd> $op for Kinds<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Kinds([x, y, z]): Self) -> Self {
                let [a, b, c] = self.0;
                Kinds([a.$method(x), b.$method(y), c.$method(z)])
            }
        }

        impl<S: Simd> $op<Sides<S>> for Kinds<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Sides<S>) -> Self {
                self.$method(Kinds([other; 3]))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);

impl<S: Simd> Not for Sides<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Sides(!self.0)
    }
}
