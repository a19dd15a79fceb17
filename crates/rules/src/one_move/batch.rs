//! Moves in bulk, as the generators produce them.

use crate::RollSet;
use crate::board::{Bitboard, Move, Piece, Square};

/// Where the moves of a [`Batch`] start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Square(Square),
    /// Each pawn stands this many indices before its target.
    Behind(i8),
    Reserve,
}

/// What the moves of a [`Batch`] do besides carrying a piece to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    None,
    /// Each target stands for four moves.
    Promotions,
    /// Each target stands for the promotion to this piece alone.
    PromotionTo(Piece),
    EnPassant,
    Castling,
}

/// Legal moves of one kind of piece that differ only in their targets, so that they can be counted
/// or filtered without being listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub piece: Piece,
    pub origin: Origin,
    pub targets: Bitboard,
    pub special: Special,
}

impl Batch {
    #[inline(always)]
    pub fn new(piece: Piece, origin: Origin, targets: Bitboard) -> Batch {
        Batch { piece, origin, targets, special: Special::None }
    }

    #[inline(always)]
    pub fn with(self, special: Special) -> Batch {
        Batch { special, ..self }
    }

    /// The moves that end within `squares`.
    #[inline(always)]
    pub fn within(self, squares: Bitboard) -> Batch {
        Batch { targets: self.targets & squares, ..self }
    }

    /// The captures, when `enemies` are the opponent's pieces.
    #[inline(always)]
    pub fn captures(self, enemies: Bitboard) -> Batch {
        if self.special == Special::EnPassant { self } else { self.within(enemies) }
    }

    /// Passes the batch to `sink` unless it is empty.
    #[inline(always)]
    pub(crate) fn emit(self, sink: &mut impl FnMut(Batch)) {
        if self.targets.any() {
            sink(self);
        }
    }

    /// Like [`Batch::emit`] for pawns, whose moves to an end rank are promotions.
    #[inline(always)]
    pub(crate) fn emit_promoting(self, sink: &mut impl FnMut(Batch)) {
        self.within(!Bitboard::END_RANKS).emit(sink);
        self.within(Bitboard::END_RANKS).with(Special::Promotions).emit(sink);
    }

    #[inline(always)]
    pub fn drops(&self) -> bool {
        self.origin == Origin::Reserve
    }

    #[inline(always)]
    pub fn promotes(&self) -> bool {
        matches!(self.special, Special::Promotions | Special::PromotionTo(_))
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        self.targets.len() * if self.special == Special::Promotions { 4 } else { 1 }
    }

    #[inline(always)]
    pub fn for_each(self, mut sink: impl FnMut(Move)) {
        let promotions = if self.special == Special::Promotions { 4 } else { 1 };
        for &promotion in &Piece::PROMOTIONS[..promotions] {
            for to in self.targets {
                let from = match self.origin {
                    Origin::Square(from) => Some(from),
                    Origin::Behind(step) => Some(to.offset(-step)),
                    Origin::Reserve => None,
                };
                sink(match (from, self.special) {
                    (None, _) => Move::dropping(self.piece, to),
                    (Some(from), Special::Promotions) => Move::promoting(from, to, promotion),
                    (Some(from), Special::PromotionTo(piece)) => Move::promoting(from, to, piece),
                    (Some(from), _) => Move::new(from, to),
                });
            }
        }
    }
}

/// One way to play a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub mv: Move,
    /// The rolls that allow it.
    pub rolls: RollSet,
    /// Whether the opponent then skips a turn.
    pub again: bool,
}
