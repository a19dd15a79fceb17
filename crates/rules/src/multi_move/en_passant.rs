//! Rights to capture en passant, of which a turn can leave three.

use crate::board::{Bitboard, Board, Color, Piece};

/// Which pawns may capture en passant, and to which side. In mid-turn it holds both the mover's
/// rights and those that the mover's double steps have given the opponent.
///
/// Each field is the fourth and fifth ranks of a bitboard: Black's capturers, then White's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EnPassant {
    westward: u16,
    eastward: u16,
}

const fn pack(pawns: Bitboard) -> u16 {
    (pawns.0 >> 24) as u16
}

const fn unpack(pawns: u16) -> Bitboard {
    Bitboard((pawns as u64) << 24)
}

impl EnPassant {
    pub const NONE: EnPassant = EnPassant { westward: 0, eastward: 0 };

    /// The rights that a FEN's squares stand for: every pawn beside a victim has one. Squares with
    /// no victim or no capturer are dropped. Only `mid_turn` can the mover's own pawns be victims.
    pub(crate) fn from_squares(board: &Board, squares: Bitboard, mid_turn: bool) -> EnPassant {
        let mut rights = EnPassant::NONE;
        for color in Color::ALL.into_iter().filter(|&color| mid_turn || color == board.turn()) {
            let victims = (squares & Bitboard::rank_of(color, 5)).advance(!color);
            rights.grant(victims & board.of(!color, Piece::Pawn), board.of(color, Piece::Pawn));
        }
        rights
    }

    /// The squares that some pawn has the right to capture on.
    pub fn squares(self) -> Bitboard {
        let behind = |color| (self.victims() & Bitboard::rank_of(color, 4)).advance(color);
        behind(Color::White) | behind(Color::Black)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self != EnPassant::NONE
    }

    /// Where one of `color`'s `pawns` may capture, if the square is empty.
    #[inline(always)]
    pub fn targets(self, color: Color, pawns: Bitboard) -> Bitboard {
        let pawns = pawns & Bitboard::rank_of(color, 4);
        let (west, east) = (unpack(self.westward) & pawns, unpack(self.eastward) & pawns);
        (west.west() | east.east()).advance(color)
    }

    #[inline(always)]
    fn victims(self) -> Bitboard {
        unpack(self.westward).west() | unpack(self.eastward).east()
    }

    /// The capturers and their victims.
    #[inline(always)]
    pub(super) fn pawns(self) -> Bitboard {
        unpack(self.westward | self.eastward) | self.victims()
    }

    /// Gives the right to those of `pawns` that stand beside one of `victims`.
    #[inline(always)]
    pub(super) fn grant(&mut self, victims: Bitboard, pawns: Bitboard) {
        self.westward |= pack(victims.east() & pawns);
        self.eastward |= pack(victims.west() & pawns);
    }

    /// Ends the rights whose capturer or victim stood on one of `squares`.
    #[inline(always)]
    pub(super) fn disturb(&mut self, squares: Bitboard) {
        self.westward &= !pack(squares | squares.east());
        self.eastward &= !pack(squares | squares.west());
    }

    /// The rights that `color` has.
    #[inline(always)]
    pub(super) fn of(self, color: Color) -> EnPassant {
        let rank = pack(Bitboard::rank_of(color, 4));
        EnPassant { westward: self.westward & rank, eastward: self.eastward & rank }
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        u32::from(self.westward) << 16 | u32::from(self.eastward)
    }
}
