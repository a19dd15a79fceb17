//! Positions for the tests of the generator and of the search.

use super::{Hand, TurnExtra, TurnLister, TurnState};
use crate::{Bitboard, Board, Color, Dice, Piece, Position, RuleSet, Square, Variant};

pub const START: &str = RuleSet::START;

/// Reads a sound FEN from before the roll.
pub fn state(fen: &str) -> TurnState {
    Position::from_fen(Variant::ThreeDice, fen).expect("the FEN is sound").turn_state()
}

/// Positions before the roll: from random games that spare the kings, and with men strewn about,
/// which has far more promotions, castling and en passant.
pub fn positions(seed: u64, count: usize, most_men: usize) -> Vec<TurnState> {
    let (mut dice, mut turns) = (Dice::new(seed), TurnLister::default());
    let mut positions = Vec::new();
    while positions.len() < count {
        let from_start = most_men >= 30 && dice.below(4) == 0;
        let mut state = if from_start { state(START) } else { strewn(&mut dice, most_men) };
        for _ in 0..if from_start { 12 } else { 3 } {
            let roll = if dice.below(3) == 0 { 0 } else { dice.below(56) };
            if !state.king_captures().contains(roll) {
                turns.start(&state);
                let count = turns.list(Hand::ROLLS[roll]);
                state = turns.end(dice.below(count));
                positions.push(state);
            }
        }
    }
    positions.truncate(count);
    positions
}

fn strewn(dice: &mut Dice, most_men: usize) -> TurnState {
    let mut board = Board::empty();
    let mut place = |color: Color, piece, home: Option<u8>, dice: &mut Dice| {
        let home = home.map(|index| Square::new(color.pick(index, index ^ 56)));
        let mut open = !board.occupied();
        if piece == Piece::Pawn {
            open &= !Bitboard::END_RANKS;
        }
        let anywhere = open.into_iter().nth(dice.below(open.len() as usize));
        let square = home.filter(|&home| open.contains(home) && dice.below(2) == 0).or(anywhere);
        board.toggle(color, piece, square.unwrap());
    };
    for color in Color::ALL {
        place(color, Piece::King, Some(4), dice);
    }
    for _ in 0..=dice.below(most_men) {
        let piece = Piece::from_index(dice.below(8).saturating_sub(3));
        let home = match piece {
            Piece::Pawn => Some([8, 32][dice.below(2)] + dice.below(8) as u8),
            Piece::Rook => Some([0, 7][dice.below(2)]),
            _ => None,
        };
        place(dice.color(), piece, home, dice);
    }
    board.settle(dice.color(), 15, None);
    TurnState::new(&board, TurnExtra::default())
}
