//! Which moves give check, mostly without making them.

use super::batch::{Batch, Origin, Special};
use crate::board::{Bitboard, Board, Piece, Square, attacks};

/// What is needed to tell the mover's checks from its other moves.
pub struct Checks<'a> {
    board: &'a Board,
    king: Square,
    /// Where each kind of piece would attack the enemy king from.
    direct: [Bitboard; 6],
    /// The mover's pieces that uncover a check by leaving their line.
    uncovering: Bitboard,
}

impl<'a> Checks<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board) -> Checks<'a> {
        let them = !board.turn();
        let king = board.king(them);
        let diagonal = attacks::bishop(king, board.occupied());
        let straight = attacks::rook(king, board.occupied());
        let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
        let direct = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        Checks { board, king, direct, uncovering: board.king_blockers(them) & board.side(!them) }
    }

    /// Divides a batch into parts that are not empty, and says of each whether it gives check.
    #[inline(always)]
    pub fn split(&self, batch: Batch, mut sink: impl FnMut(Batch, bool)) {
        // Whether a promotion checks depends on the piece chosen.
        let promotes = batch.special == Special::Promotions;
        for &piece in &Piece::PROMOTIONS[..if promotes { 4 } else { 1 }] {
            let batch = if promotes { batch.with(Special::PromotionTo(piece)) } else { batch };
            let checking = self.checking_targets(batch);
            for (squares, gives_check) in [(checking, true), (!checking, false)] {
                batch.within(squares).emit(&mut |part| sink(part, gives_check));
            }
        }
    }

    #[inline(always)]
    fn checking_targets(&self, batch: Batch) -> Bitboard {
        let direct = self.direct[batch.piece.index()];
        match (batch.special, batch.origin) {
            (Special::None, Origin::Square(from)) if self.uncovering.contains(from) => {
                direct | !attacks::line(self.king, from)
            }
            (Special::None, Origin::Square(_) | Origin::Reserve) => direct,
            (Special::None, _) if (self.uncovering & self.board.pieces(Piece::Pawn)).is_empty() => {
                direct
            }
            _ => self.by_making_each(batch),
        }
    }

    #[inline(never)]
    fn by_making_each(&self, batch: Batch) -> Bitboard {
        let mut checking = Bitboard::EMPTY;
        batch.for_each(|mv| {
            if self.board.after(mv, false).in_check() {
                checking |= mv.to().bit();
            }
        });
        checking
    }
}
