//! The two sides and the six kinds of piece.

use std::fmt;
use std::ops::Not;

use super::{Bitboard, Square};

/// A side. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

#[doc(hidden)]
impl Color {
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Chooses between a value for White and one for Black.
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Color::White => white,
            Color::Black => black,
        }
    }

    /// How a square's index changes when this side's pawn advances.
    #[inline(always)]
    pub(crate) fn forward(self) -> i8 {
        self.pick(8, -8)
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        self.pick(Color::Black, Color::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece, in the order of the faces 1 to 6 that name it in Diced Chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Piece {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

#[doc(hidden)]
impl Piece {
    pub const ALL: [Piece; 6] =
        [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King];
    /// What a reserve can hold, in the order that FEN writes it.
    pub const RESERVE: [Piece; 5] =
        [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];
    pub const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub const fn from_index(index: usize) -> Piece {
        match index {
            0 => Piece::Pawn,
            1 => Piece::Knight,
            2 => Piece::Bishop,
            3 => Piece::Rook,
            4 => Piece::Queen,
            _ => Piece::King,
        }
    }

    /// The kind whose set has `square`, given one for each kind. With none it is the pawn.
    #[inline(always)]
    pub fn among(sets: &[Bitboard; 6], square: Square) -> Piece {
        let [_, knights, bishops, rooks, queens, kings] = *sets;
        let bit = |set: Bitboard| usize::from(set.contains(square));
        Piece::from_index(
            bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2,
        )
    }

    /// The capital letter of SAN and FEN.
    pub fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// The letter of FEN: a capital for White.
    pub(crate) fn letter_for(self, color: Color) -> char {
        color.pick(self.letter(), self.letter().to_ascii_lowercase())
    }

    /// Reads a letter in either case.
    pub fn from_letter(letter: char) -> Option<Piece> {
        Piece::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}
