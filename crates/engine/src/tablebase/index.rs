//! Numbering an ending's boards, with mirror images counted once.
//!
//! A *slice* is all the boards with the pawns in one place. A move that keeps the halfmove clock
//! running never leaves its slice, and no play comes back to one. With spells it can, so all boards are
//! one slice, and those with a man in reserve come last. This numbering is part of the file format.

use std::cmp::Reverse;

use aleator_rules::{Bitboard, Board, Color, Piece, Square};

use super::material::{Man, Material};

/// The ways for two kings to stand on a board that may be turned and mirrored: apart, and in all.
const KINGS_APART: usize = 462;
const KING_PAIRS: usize = 518;

/// Each such pair's number by `64 * white + black`, and the same the other way round.
static KINGS: ([u16; 4096], [u16; KING_PAIRS]) = {
    let (mut numbers, mut pairs, mut pair) = ([0; 4096], [0; KING_PAIRS], 0usize);
    let mut counts = [KINGS_APART, 0];
    while pair < 4096 {
        let (white, black) = (pair / 64, pair % 64);
        let apart = (white / 8).abs_diff(black / 8) > 1 || (white % 8).abs_diff(black % 8) > 1;
        if white != black && white % 8 < 4 && !needs_transposing(white, black) {
            let count = &mut counts[apart as usize];
            (numbers[pair], pairs[*count]) = (*count as u16, pair as u16);
            *count += 1;
        }
        pair += 1;
    }
    assert!(counts[0] == KING_PAIRS && counts[1] == KINGS_APART);
    (numbers, pairs)
};

/// Whether the first king that is off the long diagonal is above it.
const fn needs_transposing(white: usize, black: usize) -> bool {
    white / 8 > white % 8 || white / 8 == white % 8 && black / 8 > black % 8
}

impl Material {
    fn pawns(self) -> usize {
        self.men().filter(|man| man.1 == Piece::Pawn).count()
    }

    fn pawn_placings(self) -> usize {
        [1, 24, 24 * 48][self.pawns()]
    }

    fn king_pairs(self) -> usize {
        match self.pawns() {
            0 if self.variant.rules().king_can_be_taken() => KING_PAIRS,
            0 => KINGS_APART,
            _ => 64 * 64,
        }
    }

    /// The boards with the pawns in one place, legal or not.
    fn piece_placings(self) -> usize {
        self.king_pairs() << (6 * (self.men().count() - self.pawns()))
    }

    /// The boards with no man in reserve.
    fn placings(self) -> usize {
        self.pawn_placings() * self.piece_placings()
    }

    pub(super) fn boards(self) -> usize {
        self.placings() + if self.variant.rules().has_reserves() { self.king_pairs() } else { 0 }
    }

    pub(super) fn slice_len(self) -> usize {
        let is_sliced = self.variant.rules().has_irreversible_moves();
        if is_sliced { self.piece_placings() } else { self.boards() }
    }

    /// Every slice, each after all that a pawn's move can lead to.
    pub(super) fn slices_in_order(self) -> Vec<usize> {
        let advance = |(man, square): (Man, usize)| man.0.pick(square / 8, 7 - square / 8);
        let mut slices: Vec<usize> = (0..self.boards() / self.slice_len()).collect();
        slices.sort_by_key(|&slice| Reverse(self.pawns_of(slice).map(advance).sum::<usize>()));
        slices
    }

    /// The first pawn keeps to the queen's side.
    fn pawns_of(self, slice: usize) -> impl Iterator<Item = (Man, usize)> {
        let (first, second) = if self.pawns() == 2 { (slice / 48, slice % 48) } else { (slice, 0) };
        let squares = [8 + first / 4 * 8 + first % 4, 8 + second];
        self.men().filter(|man| man.1 == Piece::Pawn).zip(squares)
    }

    /// The number of a board of this ending, whose colours may have to be `swapped`.
    #[inline]
    pub(super) fn index(self, board: &Board, swapped: bool) -> usize {
        let men = |(color, piece): Man| {
            let squares = board.of(if swapped { !color } else { color }, piece).0;
            if swapped { squares.swap_bytes() } else { squares }
        };
        let lowest = |man| men(man).trailing_zeros() as usize;
        let [white, black] = Color::ALL.map(|color| lowest((color, Piece::King)));
        let pawn = self.men().find(|man| man.1 == Piece::Pawn).map(lowest);
        let mirror = if pawn.unwrap_or(white) % 8 > 3 { 7 } else { 0 };
        let flip = mirror | if pawn.is_none() && white > 31 { 56 } else { 0 };
        let transposed = pawn.is_none() && needs_transposing(white ^ flip, black ^ flip);
        let seen = |square: usize| {
            let square = square ^ flip;
            if transposed { square / 8 + square % 8 * 8 } else { square }
        };
        let highest = |man| 63 - men(man).leading_zeros() as usize;
        let kings = 64 * seen(white) + seen(black);
        let mut inner = if pawn.is_none() { KINGS.0[kings].into() } else { kings };
        if !board.reserves_are_empty() {
            return self.placings() + inner;
        }
        let mut squares =
            [self.first.map(lowest), self.second.map(highest)].map(|at| at.map_or(0, seen));
        if self.second == self.first {
            squares.sort_unstable();
        }
        let mut slice = None;
        for (man, square) in self.men().zip(squares) {
            match (man.1, slice) {
                (Piece::Pawn, None) => slice = Some((square / 8 - 1) * 4 + square % 8),
                (Piece::Pawn, Some(first)) => slice = Some(first * 48 + square - 8),
                _ => inner = inner * 64 + square,
            }
        }
        slice.map_or(0, |slice| slice * self.piece_placings()) + inner
    }

    /// The board with this number and `turn` to move, if there is one and it is legal.
    pub(super) fn board(self, index: usize, turn: Color) -> Option<Board> {
        let (slice, inner) = (index / self.piece_placings(), index % self.piece_placings());
        let (pieces, is_held) = (self.men().count() - self.pawns(), index >= self.placings());
        let kings = if is_held { inner } else { inner >> (6 * pieces) };
        let kings = if self.pawns() == 0 { KINGS.1[kings].into() } else { kings };
        let kings =
            Color::ALL.map(|color| ((color, Piece::King), color.pick(kings / 64, kings % 64)));
        let squares = (0..pieces).rev().map(|place| (inner >> (6 * place)) % 64);
        let men = self.men().zip(squares).chain(self.pawns_of(slice)).filter(|_| !is_held);

        let (mut board, mut taken) = (Board::empty(), Bitboard::EMPTY);
        for ((color, piece), square) in kings.into_iter().chain(men) {
            let square = Square::new(square as u8);
            if taken.contains(square) {
                return None;
            }
            taken |= square.bit();
            board.toggle(color, piece, square);
        }
        self.men().filter(|_| is_held).for_each(|man| board.add_to_reserve(man.0, man.1));
        board.settle(turn, 0, None);
        let rules = self.variant.rules();
        if rules.takes_king() {
            board.forget_checks();
        } else if !rules.king_can_be_taken() && board.exposes_king() {
            return None;
        }
        // Two men of one kind give a board two numbers, of which only one is used.
        (self.second != self.first || self.index(&board, false) == index).then_some(board)
    }
}
