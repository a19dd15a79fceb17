//! The generators against the reference data, the slow generator and each other.

use std::collections::BTreeSet;

use super::reference::Plain;
use super::*;
use crate::board::{Bitboard, Board, CASTLES, Color, Piece, Square};
use crate::rules::Dice;

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Reads a sound FEN from before the roll.
pub(crate) fn state(fen: &str) -> TurnState {
    let fields: Vec<_> = fen.split(' ').collect();
    let mut board = Board::empty();
    for (rank, row) in fields[0].rsplit('/').enumerate() {
        let mut file = 0;
        for letter in row.chars() {
            if let Some(piece) = Piece::from_letter(letter) {
                let color = Color::ALL[usize::from(letter.is_lowercase())];
                board.toggle(color, piece, Square::at(file, rank as u8));
            }
            file += letter.to_digit(10).unwrap_or(1) as u8;
        }
    }
    let castling = CASTLES.iter().filter(|c| fields[2].contains(c.letter)).map(|c| c.right).sum();
    board.settle(Color::ALL[usize::from(fields[1] == "b")], castling, None);
    board.halfmove_clock = fields[4].parse().unwrap();
    let squares = Square::all().filter(|square| fields[3].contains(&square.to_string()));
    let squares = squares.fold(Bitboard::EMPTY, |all, square| all | square.bit());
    let en_passant = EnPassant::from_squares(&board, squares, false);
    TurnState::new(&board, TurnExtra { hand: Hand::EMPTY, en_passant })
}

/// Positions before the roll: from random games that spare the kings, and with men strewn about,
/// which has far more promotions, castling and en passant.
pub(crate) fn positions(seed: u64, count: usize, most_men: usize) -> Vec<TurnState> {
    let (mut dice, mut turns) = (Dice::new(seed), Turns::default());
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

fn count_sequences(state: &TurnState) -> u64 {
    let count = |mv| match state.play(Some(mv)) {
        (next, Progress::Continues) => count_sequences(&next),
        _ => 1,
    };
    state.legal_moves().into_iter().map(count).sum()
}

#[test]
fn the_reference_data_is_matched() {
    for line in include_str!("../../../tests/data/threedice-positions.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let start = state(case["fen"].as_str().unwrap());
        assert_eq!(case["king_capture"], start.king_captures().weight(), "{}", case["fen"]);
        for hand in Hand::ROLLS {
            let (state, roll) = (start.rolled(hand), format!("{hand:?}"));
            let legal: BTreeSet<_> = state.legal_moves().iter().map(|mv| mv.to_string()).collect();
            let legal = Vec::from_iter(legal).join(" ");
            assert_eq!(case["legal"][&roll], legal, "{} {roll}", case["fen"]);
            let turns = state.whole_turns(false);
            let played = turns.iter().filter(|turn| !turn.moves.is_empty());
            let boards: BTreeSet<_> = played.map(|turn| turn.end.men_key).collect();
            let counts = serde_json::json!([count_sequences(&state), boards.len()]);
            assert_eq!(case["turns"][&roll], counts, "{} {roll}", case["fen"]);
        }
    }
}

#[test]
fn the_generators_equal_the_slow_one() {
    let (mut dice, mut turns) = (Dice::new(1), Turns::default());
    let outline = |end: TurnState| Plain::new(&end, Hand::EMPTY).outline();
    for start in positions(2, 60, 30) {
        turns.start(&start);
        for roll in [0, dice.below(56), dice.below(56)] {
            let hand = Hand::ROLLS[roll];
            let (state, plain) = (start.rolled(hand), Plain::new(&start, hand));
            let slow: BTreeSet<_> = plain.legal_moves().iter().map(|m| m.0.to_string()).collect();
            assert_eq!(slow, state.legal_moves().iter().map(|mv| mv.to_string()).collect());
            let slow = BTreeSet::from_iter(plain.results());
            let whole = state.whole_turns(false).into_iter().map(|turn| outline(turn.end));
            assert!(slow == whole.collect(), "{state:?}");
            assert_eq!(start.king_captures().contains(roll), plain.wins(), "{state:?}");
            if !plain.wins() {
                assert_eq!(turns.list(hand), slow.len(), "{state:?}");
                assert!(slow == (0..slow.len()).map(|i| outline(turns.end(i))).collect());
            }
        }
    }
}

#[test]
fn listed_turns_are_legal_move_by_move() {
    let (mut dice, mut turns) = (Dice::new(3), Turns::default());
    for start in positions(4, 100, 30) {
        turns.start(&start);
        for roll in (0..56).filter(|&roll| !start.king_captures().contains(roll)) {
            let count = turns.list(Hand::ROLLS[roll]);
            let turn = turns.turn(dice.below(count));
            let mut state = start.rolled(Hand::ROLLS[roll]);
            for &mv in &turn.moves {
                assert!(state.legal_moves().contains(&mv), "{state:?} {mv}");
                state = state.play(Some(mv)).0;
            }
            assert!(state.legal_moves().is_empty());
            assert_eq!(if turn.moves.is_empty() { state.ended() } else { state }, turn.end);
            assert_eq!(TurnState::new(&turn.end.board(), turn.end.extra()), turn.end);
        }
    }
}

#[test]
fn the_winning_rolls_are_those_with_a_winning_turn() {
    for state in positions(5, 400, 40) {
        let captures = state.king_captures();
        let mut weight = 0;
        for (roll, hand) in Hand::ROLLS.into_iter().enumerate() {
            let turn = state.rolled(hand).winning_turn();
            assert_eq!(captures.contains(roll), turn.is_some(), "{state:?} {hand:?} {turn:?}");
            assert_eq!(hand.index(), Some(roll));
            weight += u32::from(turn.is_some()) * hand.weight();
        }
        assert_eq!(captures.weight(), weight);
    }
}
