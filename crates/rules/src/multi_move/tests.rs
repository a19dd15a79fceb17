//! The generators against the reference data, the slow generator and each other.

use std::collections::BTreeSet;

use super::reference::Plain;
use super::samples::{positions, state};
use super::*;
use crate::Dice;

fn count_sequences(state: &TurnState) -> u64 {
    let count = |mv| match state.play(Some(mv)) {
        (next, Progress::Continues) => count_sequences(&next),
        _ => 1,
    };
    state.legal_moves().into_iter().map(count).sum()
}

#[test]
fn the_reference_data_is_matched() {
    for line in include_str!("../../../../tests/data/threedice-positions.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let start = state(case["fen"].as_str().unwrap());
        assert_eq!(case["king_capture"], start.king_captures().weight(), "{}", case["fen"]);
        for hand in Hand::ROLLS {
            let (state, roll) = (start.rolled(hand), format!("{hand:?}"));
            let legal: BTreeSet<_> = state.legal_moves().iter().map(|mv| mv.to_string()).collect();
            let legal = Vec::from_iter(legal).join(" ");
            assert_eq!(case["legal"][&roll], legal, "{} {roll}", case["fen"]);
            let turns = state.whole_turns(usize::MAX);
            let played = turns.iter().filter(|turn| !turn.moves.is_empty());
            let boards: BTreeSet<_> = played.map(|turn| turn.end.men_key).collect();
            let counts = serde_json::json!([count_sequences(&state), boards.len()]);
            assert_eq!(case["turns"][&roll], counts, "{} {roll}", case["fen"]);
        }
    }
}

#[test]
fn the_generators_equal_the_slow_one() {
    let (mut dice, mut turns) = (Dice::new(1), TurnLister::default());
    let outline = |end: TurnState| Plain::new(&end, Hand::EMPTY).outline();
    for start in positions(2, 60, 30) {
        turns.start(&start);
        for roll in [0, dice.below(56), dice.below(56)] {
            let hand = Hand::ROLLS[roll];
            let (state, plain) = (start.rolled(hand), Plain::new(&start, hand));
            let slow: BTreeSet<_> = plain.legal_moves().iter().map(|m| m.0.to_string()).collect();
            assert_eq!(slow, state.legal_moves().iter().map(|mv| mv.to_string()).collect());
            let slow = BTreeSet::from_iter(plain.results());
            let whole = state.whole_turns(usize::MAX).into_iter().map(|turn| outline(turn.end));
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
    let (mut dice, mut turns) = (Dice::new(3), TurnLister::default());
    for start in positions(4, 100, 30) {
        turns.start(&start);
        for roll in (0..56).filter(|&roll| !start.king_captures().contains(roll)) {
            let count = turns.list(Hand::ROLLS[roll]);
            let turn = turns.turn(dice.below(count));
            let mut state = start.rolled(Hand::ROLLS[roll]);
            for &mv in &*turn.moves {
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
