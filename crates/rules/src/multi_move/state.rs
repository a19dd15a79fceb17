//! A position before or within a turn, and how one move changes it.

use super::{EnPassant, Hand};
use crate::FIFTY_MOVE_LIMIT;
use crate::board::{Bitboard, Board, CASTLES, Color, Move, Piece, Square, attacks, zobrist};

/// What a position has beyond its [`Board`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TurnExtra {
    /// The dice left, or none before the roll.
    pub hand: Hand,
    pub en_passant: EnPassant,
}

/// A position of a game whose turns have several moves. A king may be missing, and none is in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnState {
    pieces: [Bitboard; 6],
    colors: [Bitboard; 2],
    /// A hash of the men alone.
    pub(super) men_key: u64,
    move_number: u32,
    pub(super) en_passant: EnPassant,
    pub(super) hand: Hand,
    halfmove_clock: u16,
    turn: Color,
    castling: u8,
}

/// Conversions.
impl TurnState {
    /// Positions that differ only in a halfmove clock below this count as equal.
    pub const CLOCK_MATTERS: u16 = 21;

    /// The board's own en passant square is ignored.
    pub fn new(board: &Board, extra: TurnExtra) -> TurnState {
        let mut state = TurnState {
            pieces: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            men_key: 0,
            move_number: board.move_number,
            en_passant: extra.en_passant,
            hand: extra.hand,
            halfmove_clock: board.halfmove_clock,
            turn: board.turn(),
            castling: board.castling(),
        };
        for color in Color::ALL {
            for square in board.side(color) {
                state.toggle(color, board.occupant(square), square);
            }
        }
        state
    }

    /// The board, with no check and no en passant square.
    pub fn board(&self) -> Board {
        let mut board = Board::empty();
        for color in Color::ALL {
            for square in self.side(color) {
                board.toggle(color, self.occupant(square), square);
            }
        }
        board.settle(self.turn, self.castling, None);
        board.forget_checks();
        board.move_number = self.move_number;
        board.halfmove_clock = self.halfmove_clock;
        board
    }

    pub fn extra(&self) -> TurnExtra {
        TurnExtra { hand: self.hand, en_passant: self.en_passant }
    }

    /// The same position with these dice to spend.
    #[inline(always)]
    pub fn rolled(&self, hand: Hand) -> TurnState {
        TurnState { hand, ..*self }
    }

    /// The same position, for those who ignore the fifty moves.
    pub fn without_clock(&self) -> TurnState {
        TurnState { halfmove_clock: 0, ..*self }
    }

    /// The position with `square` emptied, which need not be one that play could reach.
    #[inline(always)]
    pub fn without(&self, square: Square) -> TurnState {
        let mut next = *self;
        for color in Color::ALL.into_iter().filter(|&color| self.side(color).contains(square)) {
            next.toggle(color, self.occupant(square), square);
        }
        next.castling &= !Board::rights_ended(square, square);
        next.en_passant.disturb(square.bit());
        next
    }

    /// The position with a man put on an empty square.
    #[inline(always)]
    pub fn with(mut self, color: Color, piece: Piece, square: Square) -> TurnState {
        self.toggle(color, piece, square);
        self
    }
}

/// Questions.
impl TurnState {
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The dice left, or none before the roll.
    #[inline(always)]
    pub fn hand(&self) -> Hand {
        self.hand
    }

    #[inline(always)]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    #[inline(always)]
    pub fn castling(&self) -> u8 {
        self.castling
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline(always)]
    pub fn of(&self, color: Color, piece: Piece) -> Bitboard {
        self.side(color) & self.pieces[piece.index()]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The kind of piece on a square that is known to be occupied.
    #[inline(always)]
    pub fn occupant(&self, square: Square) -> Piece {
        Piece::among(&self.pieces, square)
    }

    /// Whether the side to move has lost its king.
    #[inline(always)]
    pub fn is_lost(&self) -> bool {
        self.of(self.turn, Piece::King).is_empty()
    }

    /// Whether the turn that led here ended the game by the fifty moves.
    #[inline(always)]
    pub fn is_drawn(&self) -> bool {
        self.halfmove_clock >= FIFTY_MOVE_LIMIT && self.hand.is_empty()
    }

    /// A hash of all that bears on the play to come.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.men_key ^ self.rights_key(self.en_passant, self.halfmove_clock)
    }

    /// The part of the key that is not the men's, were these the rights and the clock.
    #[inline(always)]
    pub(super) fn rights_key(&self, en_passant: EnPassant, clock: u16) -> u64 {
        let clock = if clock < TurnState::CLOCK_MATTERS { 0 } else { clock.min(255) };
        let rights = u64::from(en_passant.bits()) << 32
            | u64::from(self.hand.bits()) << 16
            | u64::from(clock) << 8
            | u64::from(self.castling) << 1
            | self.turn.index() as u64;
        let mixed = rights.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    /// The dice that a move of the side to move spends.
    pub fn cost(&self, mv: Move) -> Hand {
        if self.is_castling(mv) { Hand::CASTLING } else { Hand::of([self.occupant(mv.origin())]) }
    }

    pub fn is_castling(&self, mv: Move) -> bool {
        self.castling_rook(mv).is_some()
    }

    /// Where the rook goes from and to, if `mv` is castling.
    #[inline(always)]
    pub fn castling_rook(&self, mv: Move) -> Option<(Square, Square)> {
        let (from, to) = (mv.origin(), mv.to());
        let (corner, beside) = if to > from { (1, -1) } else { (-2, 1) };
        let castles =
            self.pieces[Piece::King.index()].contains(from) && from.file().abs_diff(to.file()) == 2;
        castles.then(|| (to.offset(corner), to.offset(beside)))
    }

    #[inline(always)]
    pub fn takes_en_passant(&self, mv: Move) -> bool {
        (self.en_passant.targets(self.turn, mv.origin().bit()) & !self.occupied()).contains(mv.to())
    }
}

/// Moves, whatever the dice.
impl TurnState {
    /// Where the mover's `piece` on `from` can go, but for castling.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square) -> Bitboard {
        let (us, occupied) = (self.turn, self.occupied());
        if piece != Piece::Pawn {
            return attacks::of(us, piece, from, occupied) & !self.side(us);
        }
        pawn_steps(us, from.bit(), occupied, self.side(!us))
            | self.en_passant.targets(us, from.bit()) & !occupied
    }

    /// Where any of the mover's pawns can go, but for en passant.
    #[inline(always)]
    pub fn pawn_targets(&self) -> Bitboard {
        let us = self.turn;
        pawn_steps(us, self.of(us, Piece::Pawn), self.occupied(), self.side(!us))
    }

    /// Hands over the moves of the `piece` on `from` to `targets`.
    #[inline(always)]
    pub(super) fn moves_to(
        &self,
        piece: Piece,
        from: Square,
        targets: Bitboard,
        mut sink: impl FnMut(Move),
    ) {
        for to in targets {
            // A pawn that takes the king does not promote.
            let promotes = piece == Piece::Pawn
                && (Bitboard::END_RANKS & !self.pieces[Piece::King.index()]).contains(to);
            for &promotion in &Piece::PROMOTIONS[..if promotes { 4 } else { 1 }] {
                sink(if promotes {
                    Move::promoting(from, to, promotion)
                } else {
                    Move::new(from, to)
                });
            }
        }
    }

    /// Hands over the moves that one die pays for.
    #[inline(always)]
    pub(super) fn moves_of(&self, piece: Piece, mut sink: impl FnMut(Move)) {
        for from in self.of(self.turn, piece) {
            self.moves_to(piece, from, self.targets(piece, from), &mut sink);
        }
    }

    #[inline(always)]
    pub(super) fn castlings(&self) -> impl Iterator<Item = Move> {
        let open = CASTLES[2 * self.turn.index()..][..2].iter().filter(|castle| {
            self.castling & castle.right != 0
                && (attacks::between(castle.king, castle.rook) & self.occupied()).is_empty()
        });
        open.map(|castle| Move::new(castle.king, castle.king_to))
    }

    /// The squares that a move cannot leave or reach without ending some right.
    #[inline(always)]
    pub(super) fn squares_with_rights(&self) -> Bitboard {
        let held = CASTLES.iter().filter(|castle| self.castling & castle.right != 0);
        held.fold(self.en_passant.pawns(), |all, castle| {
            all | castle.king.bit() | castle.rook.bit()
        })
    }

    /// The position after a move by `piece`, with the same side to move and the same dice.
    #[inline(always)]
    pub(super) fn after(&self, piece: Piece, mv: Move) -> TurnState {
        let mut next = *self;
        let (us, from, to) = (self.turn, mv.origin(), mv.to());
        let mut touched = from.bit() | to.bit();
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        if self.side(!us).contains(to) {
            next.toggle(!us, self.occupant(to), to);
            next.halfmove_clock = 0;
        } else if piece == Piece::Pawn && from.file() != to.file() {
            let victim = to.offset(-us.forward());
            next.toggle(!us, Piece::Pawn, victim);
            touched |= victim.bit();
        } else if let Some((corner, beside)) = self.castling_rook(mv) {
            next.toggle(us, Piece::Rook, corner);
            next.toggle(us, Piece::Rook, beside);
        }
        next.toggle(us, piece, from);
        next.toggle(us, mv.promotion().unwrap_or(piece), to);
        next.castling &= !Board::rights_ended(from, to);
        next.en_passant.disturb(touched);
        if piece == Piece::Pawn {
            next.halfmove_clock = 0;
            if from.index().abs_diff(to.index()) == 16 {
                next.en_passant.grant(to.bit(), self.of(!us, Piece::Pawn));
            }
        }
        next
    }

    /// The position once the turn has ended, before the opponent's roll.
    #[inline(always)]
    pub fn ended(&self) -> TurnState {
        TurnState {
            move_number: self.move_number.saturating_add(self.turn.index() as u32),
            en_passant: self.en_passant.of(!self.turn),
            hand: Hand::EMPTY,
            turn: !self.turn,
            ..*self
        }
    }

    /// Puts a piece on an empty square, or takes that same piece off.
    #[inline(always)]
    fn toggle(&mut self, color: Color, piece: Piece, square: Square) {
        self.pieces[piece.index()] ^= square.bit();
        self.colors[color.index()] ^= square.bit();
        self.men_key ^= zobrist::piece(color, piece, square);
    }
}

/// Where any of `pawns` can step, or capture one of `enemies`.
#[inline(always)]
pub(super) fn pawn_steps(
    color: Color,
    pawns: Bitboard,
    occupied: Bitboard,
    enemies: Bitboard,
) -> Bitboard {
    let one = pawns.advance(color) & !occupied;
    let two = (one & Bitboard::rank_of(color, 2)).advance(color) & !occupied;
    one | two | attacks::pawns(color, pawns) & enemies
}
