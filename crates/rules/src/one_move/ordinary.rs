//! The legal moves of ordinary chess, on which every variant builds.

use super::batch::{Batch, Origin, Special};
use crate::board::{Bitboard, Board, CASTLES, Color, Piece, Square, attacks};

/// What keeps the mover's king out of check.
pub(crate) struct Safety<'a> {
    board: &'a Board,
    us: Color,
    pub king: Square,
    pub pinned: Bitboard,
    /// Where a piece other than the king may land: in check, only on the checker or in its way.
    pub allowed: Bitboard,
    /// Whether the game has check at all.
    guards: bool,
}

impl<'a> Safety<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board) -> Safety<'a> {
        let us = board.turn();
        let (king, checkers) = (board.king(us), board.checkers());
        let allowed = if checkers.is_empty() {
            !(board.side(us) | board.pieces(Piece::King))
        } else if checkers.several() {
            Bitboard::EMPTY
        } else {
            checkers | attacks::between(king, checkers.first())
        };
        Safety {
            board,
            us,
            king,
            pinned: board.king_blockers(us) & board.side(us),
            allowed,
            guards: true,
        }
    }

    /// For a game with no check. Taking the king is still left out.
    pub fn without_check(board: &'a Board) -> Safety<'a> {
        let (us, king) = (board.turn(), board.king(board.turn()));
        let allowed = !(board.side(us) | board.pieces(Piece::King));
        Safety { board, us, king, pinned: Bitboard::EMPTY, allowed, guards: false }
    }

    /// Those of `squares` on which the king could stand.
    #[inline(always)]
    pub fn king_targets(&self, squares: Bitboard) -> Bitboard {
        if !self.guards {
            return squares & self.allowed;
        }
        let (board, them) = (self.board, !self.us);
        let enemies = board.side(them);
        let (enemy_king, occupied) = (board.king(them), board.occupied() ^ self.king.bit());
        let mut safe = squares
            & !(board.side(self.us) | enemy_king.bit() | attacks::king(enemy_king))
            & !attacks::pawns(them, enemies & board.pieces(Piece::Pawn))
            & !attacks::knights(enemies & board.pieces(Piece::Knight));
        for square in safe {
            let sliders = attacks::bishop(square, occupied) & board.diagonal_sliders()
                | attacks::rook(square, occupied) & board.straight_sliders();
            safe ^= Bitboard(u64::from((sliders & enemies).any()) << square.index());
        }
        safe
    }

    /// Where the piece on `from` may land, a pin considered.
    #[inline(always)]
    pub fn allowed_from(&self, from: Square) -> Bitboard {
        if self.pinned.contains(from) {
            self.allowed & attacks::line(self.king, from)
        } else {
            self.allowed
        }
    }

    /// Hands over every ordinary move.
    #[inline(always)]
    pub fn ordinary_moves(&self, mut sink: impl FnMut(Batch)) {
        self.pawn_moves(&mut sink);
        self.piece_moves(Piece::Knight, &mut sink);
        self.piece_moves(Piece::Bishop, &mut sink);
        self.piece_moves(Piece::Rook, &mut sink);
        self.piece_moves(Piece::Queen, &mut sink);
        let steps = self.king_targets(attacks::king(self.king));
        Batch::new(Piece::King, Origin::Square(self.king), steps).emit(&mut sink);
        self.castling_moves(steps, &mut sink);
    }

    #[inline(always)]
    fn piece_moves(&self, piece: Piece, sink: &mut impl FnMut(Batch)) {
        for from in self.board.of(self.us, piece) {
            let reach = attacks::of(self.us, piece, from, self.board.occupied());
            Batch::new(piece, Origin::Square(from), reach & self.allowed_from(from)).emit(sink);
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, sink: &mut impl FnMut(Batch)) {
        let (board, us) = (self.board, self.us);
        let (empty, enemies) = (!board.occupied(), board.side(!us));
        let pawns = board.of(us, Piece::Pawn);

        let ahead = (pawns & !self.pinned).advance(us);
        let mut single = ahead & empty;
        let (mut west, mut east) = (ahead.west(), ahead.east());
        for from in pawns & self.pinned {
            let (ahead, line) = (from.bit().advance(us), attacks::line(self.king, from));
            single |= ahead & empty & line;
            west |= ahead.west() & line;
            east |= ahead.east() & line;
        }
        let double = (single & Bitboard::rank_of(us, 2)).advance(us) & empty;
        let batch = |step: i8, targets: Bitboard| {
            Batch::new(Piece::Pawn, Origin::Behind(us.forward() + step), targets & self.allowed)
        };
        batch(0, single).emit_promoting(sink);
        batch(us.forward(), double).emit(sink);
        batch(-1, west & enemies).emit_promoting(sink);
        batch(1, east & enemies).emit_promoting(sink);

        if let Some(to) = board.en_passant() {
            let victim = to.offset(-us.forward());
            for from in board
                .pawns_bearing_on(to)
                .filter(|&from| !self.guards || board.capture_is_safe(from, to, victim))
            {
                sink(
                    Batch::new(Piece::Pawn, Origin::Square(from), to.bit())
                        .with(Special::EnPassant),
                );
            }
        }
    }

    /// `steps` are the king's safe steps, one of which castling has to pass over.
    #[inline(always)]
    fn castling_moves(&self, steps: Bitboard, sink: &mut impl FnMut(Batch)) {
        let board = self.board;
        for castle in &CASTLES[2 * self.us.index()..][..2] {
            if board.castling() & castle.right != 0
                && (attacks::between(castle.king, castle.rook) & board.occupied()).is_empty()
                && (attacks::between(castle.king, castle.king_to) & steps).any()
                && !board.in_check()
                && (!self.guards
                    || board.attackers(castle.king_to, !self.us, board.occupied()).is_empty())
            {
                let batch =
                    Batch::new(Piece::King, Origin::Square(self.king), castle.king_to.bit());
                sink(batch.with(Special::Castling));
            }
        }
    }
}
