//! Random placings of a few men.

use crate::board::{Bitboard, Board, Color, Piece};
use crate::{Dice, Position, Variant};

/// A legal position of the kings and so many `men` from `bag`, anywhere.
pub fn scattered(variant: Variant, men: usize, bag: &[Piece], dice: &mut Dice) -> Position {
    loop {
        let mut board = Board::empty();
        for number in 0..men + 2 {
            let (color, piece) = match Color::ALL.get(number) {
                Some(&color) => (color, Piece::King),
                None => (dice.color(), bag[dice.below(bag.len())]),
            };
            let barred = if piece == Piece::Pawn { Bitboard::END_RANKS } else { Bitboard::EMPTY };
            let open = !(board.occupied() | barred);
            let square = open.into_iter().nth(dice.below(open.len() as usize));
            square.into_iter().for_each(|square| board.toggle(color, piece, square));
        }
        board.settle(dice.color(), 0, None);
        if !board.exposes_king() {
            if variant.rules().takes_king() {
                board.forget_checks();
            }
            return Position::new(variant, board);
        }
    }
}
