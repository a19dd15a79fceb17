//! The searches and the solver against ones that play every move of all 216 outcomes.

use std::collections::HashMap;

use aleator_rules::multi_move::samples::{START, positions, state};
use aleator_rules::multi_move::{Progress, TurnState};
use aleator_rules::{Color, Dice, Game, Move, Position, Roll, Variant};

use super::worker::static_value;
use super::*;
use crate::Engine;
use crate::eval::{Evaluator, ONE, Score, WIN};
use crate::search::{
    Analysis, Fraction, Limits, RollValue, SearchConfig, TranspositionTable, roll_values, search,
    solve_within,
};

const GAME: Variant = Variant::ThreeDice;

fn outcomes() -> impl Iterator<Item = Hand> {
    let die = |n: usize| aleator_rules::Piece::from_index(n % 6);
    (0..216).map(move |n| Hand::of([die(n), die(n / 6), die(n / 36)]))
}

/// The ends of every legal sequence, equal or not.
fn ends(state: &TurnState) -> Vec<TurnState> {
    let moves = state.legal_moves();
    if moves.is_empty() {
        return vec![state.ended()];
    }
    let further = |mv| match state.play(Some(mv)) {
        (next, Progress::Continues) => ends(&next),
        (end, _) => vec![end],
    };
    moves.into_iter().flat_map(further).collect()
}

/// Gives each outcome's result, working it out once for the outcomes that differ only in order.
fn for_outcomes<T: Clone>(mut result: impl FnMut(Hand) -> T) -> Vec<T> {
    let mut known = HashMap::new();
    outcomes().map(|hand| known.entry(hand).or_insert_with(|| result(hand)).clone()).collect()
}

fn textbook_with_roll(state: &TurnState, depth: u32, ply: Value) -> Value {
    ends(state).iter().map(|end| -textbook(end, depth - 1, ply + 1)).max().unwrap()
}

fn textbook(state: &TurnState, depth: u32, ply: Value) -> Value {
    if depth == 0 || state.is_lost() || state.is_drawn() {
        let value = static_value(&mut Evaluator::HandMade, state);
        return if is_certain(value) { value - ply * value.signum() } else { value };
    }
    let values = for_outcomes(|hand| textbook_with_roll(&state.rolled(hand), depth, ply));
    let (least, most) = (*values.iter().min().unwrap(), *values.iter().max().unwrap());
    if least > ONE {
        least
    } else if most < -ONE {
        most
    } else {
        values.into_iter().map(clamped).sum::<Value>() / 216
    }
}

fn run(
    state: &TurnState,
    roll: Option<Roll>,
    limits: &Limits,
    exact: bool,
    threads: usize,
) -> Analysis {
    let table = TranspositionTable::new(1).unwrap();
    let config = SearchConfig { exact, threads, ..SearchConfig::new(&table, &Evaluator::HandMade) };
    search(
        config,
        &Game::from_position(Position::of_turn_state(GAME, state)),
        roll,
        limits,
        &mut |_| {},
    )
    .unwrap()
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

#[test]
fn the_exact_search_equals_the_textbook() {
    let mut dice = Dice::new(1);
    for (number, start) in positions(6, 24, 2).into_iter().enumerate() {
        let roll = dice.roll(GAME);
        let rolled = start.rolled(Hand::of(roll.pieces()));
        let found = run(&start, None, &to_depth(1), true, 1);
        assert_eq!(found.score.0, textbook(&start, 1, 0), "{start:?}");
        if ends(&rolled).len() < 30 {
            let found = run(&start, Some(roll), &to_depth(2), true, 1 + number % 2);
            assert_eq!(found.score.0, textbook_with_roll(&rolled, 2, 0), "{rolled:?}");
        }
    }
}

#[test]
fn the_exact_search_equals_the_textbook_further_on_and_at_the_fifty_moves() {
    // The kings and pawns hem each other in, which keeps the textbook's work small.
    for clock in [0, 97] {
        let start = state(&format!("k7/p1p5/P1P5/8/8/5p1p/5P1P/7K w - - {clock} 60"));
        let roll = GAME.parse_roll("621").unwrap();
        assert_eq!(run(&start, None, &to_depth(2), true, 1).score.0, textbook(&start, 2, 0));
        let expected = textbook_with_roll(&start.rolled(Hand::of(roll.pieces())), 3, 0);
        assert_eq!(run(&start, Some(roll), &to_depth(3), true, 1).score.0, expected);
    }
}

#[test]
fn the_selective_search_comes_close_to_the_exact_one() {
    let starts = positions(7, 12, 30);
    let value = |start, exact| run(start, None, &to_depth(1), exact, 1).score.expect();
    let loss: f64 = starts.iter().map(|start| value(start, true) - value(start, false)).sum();
    assert!((0.0..0.004).contains(&(loss / starts.len() as f64)), "{loss}");
}

#[test]
fn a_likely_turn_is_legal_and_worth_about_as_much_as_the_best() {
    let network = crate::built_in(GAME).unwrap();
    let mut worker = TurnWorker::new(&Evaluator::with_network(network));
    let (mut error, mut rolls) = (0.0, 0.0);
    for start in positions(8, 12, 32).into_iter().filter(super::worker::is_crowded) {
        let captures = start.king_captures();
        for (_, hand) in Hand::ROLLS.into_iter().enumerate().filter(|it| !captures.contains(it.0)) {
            worker.start(&start);
            let (turn, value) = worker.likely_turn(hand);
            let play = |state: TurnState, &mv| {
                assert!(state.legal_moves().contains(&mv), "{start:?} {hand:?}");
                state.play(Some(mv)).0
            };
            let end = turn.moves.iter().fold(start.rolled(hand), play);
            assert!(
                end == turn.end || turn.moves.is_empty() && !end.can_move(),
                "{start:?} {hand:?}"
            );
            let best = worker.best_turns(hand, 30).next().unwrap().1;
            error += f64::from(hand.weight()) * (Score(value).expect() - Score(best).expect());
            rolls += f64::from(hand.weight());
        }
    }
    assert!(rolls > 500.0 && (error / rolls).abs() < 0.006, "{error} {rolls}");
}

#[test]
fn a_playout_that_searches_chooses_among_several_turns_of_each_roll() {
    let table = TranspositionTable::new(1).unwrap();
    let position = Position::from_fen(GAME, "2bqk3/2ppp3/8/8/3NP3/8/3P4/3QK3 b").unwrap();
    let (config, game) =
        (SearchConfig::new(&table, &Evaluator::HandMade), Game::from_position(position));
    let [shallow, deep] =
        [1, 2].map(|depth| roll_values(config, &game, depth, &Default::default()));
    let differs = |(roll, (a, b)): (&Roll, (&RollValue, &RollValue))| {
        !position.is_same_turn(*roll, &a.0, &b.0)
    };
    assert!(GAME.rolls().iter().zip(shallow.iter().zip(&deep)).any(differs));
}

#[test]
fn threads_change_no_value() {
    let (start, roll) =
        (state("4k3/4p3/8/8/8/8/3PP3/4K1N1 w - - 0 1"), GAME.parse_roll("211").ok());
    let [one, two] = [1, 2].map(|threads| run(&start, roll, &to_depth(3), false, threads));
    assert_eq!((one.score, &one.lines[0].pv), (two.score, &two.lines[0].pv));
    assert!(one.lines[0].pv.len() > 3);
}

#[test]
fn the_quickest_win_is_played_and_counted() {
    let start = state("4k3/8/8/8/8/8/8/K3Q3 w - - 0 1");
    for lines in [1, 3] {
        let found =
            run(&start, GAME.parse_roll("655").ok(), &Limits { lines, ..to_depth(2) }, false, 1);
        assert_eq!((found.score, found.score.mate()), (Score(WIN - 1), Some(1)));
        assert_eq!((found.lines.len(), found.lines[0].pv.len()), (lines, 1));
    }
}

#[test]
fn each_wanted_turn_gets_one_line() {
    let turn = |text: &str| text.split(' ').map(|mv| mv.parse().unwrap()).collect::<Vec<Move>>();
    let (start, roll) = (state(START), GAME.parse_roll("531").ok());
    let turns = vec![turn("e2e4 f1c4 d1h5"), turn("e2e4 d1h5 f1c4"), turn("d2d3")];
    let found = run(&start, roll, &Limits { turns: turns.clone(), ..to_depth(2) }, false, 1);
    let has = |line: &crate::search::Line, turn: &[Move]| {
        line.pv.iter().zip(turn).all(|(t, &mv)| t.mv == Some(mv))
    };
    assert_eq!(found.lines.len(), 3);
    assert!(turns.iter().all(|turn| found.lines.iter().any(|line| has(line, turn))));
    for wrong in ["a2a3", "e2e4 f1c4 d1h5 h5f7"] {
        let limits = Limits { turns: vec![turn(wrong)], ..Limits::default() };
        assert!(Engine::new().search(&Game::new(GAME), roll, &limits, |_| {}).is_err());
    }
}

/// The winner's chance in parts of 216 to the power of `turns`.
fn enumerated(state: &TurnState, winner: Color, turns: u32) -> u64 {
    if state.is_lost() || turns == 0 {
        return u64::from(state.is_lost() && state.turn() != winner) * 216u64.pow(turns);
    }
    if turns == 1 && state.turn() == winner {
        return state.king_captures().weight().into();
    }
    let best = |hand| {
        let chances =
            ends(&state.rolled(hand)).into_iter().map(|end| enumerated(&end, winner, turns - 1));
        if state.turn() == winner { chances.max() } else { chances.min() }.unwrap()
    };
    for_outcomes(best).into_iter().sum()
}

#[test]
fn the_solver_equals_plain_enumeration() {
    for fen in ["k7/p1P5/P7/8/8/8/7p/5K2 w - - 0 1", "8/8/8/8/8/p7/P1k4P/K7 b - - 0 1"] {
        let start = state(fen);
        let (position, mover) = (Position::of_turn_state(GAME, &start), start.turn());
        let solved = |roll, winner, turns: u32| {
            solve_within(&position, roll, winner, turns / 2, &Limits::default()).unwrap().unwrap()
        };
        for (winner, turns) in [(mover, 1), (!mover, 2), (mover, 3)] {
            let parts = enumerated(&start, winner, turns);
            let found = solved(None, winner, turns.next_multiple_of(2));
            assert_eq!(found.fraction, Fraction::new(parts, 216u64.pow(turns)), "{fen}");
        }
        let roll = GAME.parse_roll("621").unwrap();
        let chance = |end: &TurnState| enumerated(end, mover, 2);
        let best = ends(&position.rolled_state(roll)).iter().map(chance).max().unwrap();
        let found = solved(Some(roll), mover, 4);
        assert_eq!(found.fraction, Fraction::new(best, 216u64.pow(2)));
        assert!(best > 0 && !found.keys.is_empty());
        for key in found.keys {
            assert_eq!(chance(&position.after(Some(roll), &key.moves, false).turn_state()), best);
        }
    }
}

#[test]
fn greedy_takes_the_king_or_else_the_most() {
    let position = Position::from_fen(GAME, "4k3/8/8/r6q/8/1N6/6N1/K7 w").unwrap();
    let play = |roll| {
        let roll = GAME.parse_roll(roll).unwrap();
        position.after(Some(roll), &greedy(&position, roll, &mut Dice::new(1)), false).to_string()
    };
    assert!(play("321").starts_with("4k3/8/8/N6q/8/8/6N1/K7 b"));
    assert!(play("221").starts_with("4k3/8/8/r6N/8/1N6/8/K7 b"));
    assert!(play("222").starts_with("4k3/8/8/N6N/8/8/8/K7 b"));
    let position = Position::from_fen(GAME, "4k3/8/8/8/q3N3/8/8/K7 w").unwrap();
    let roll = GAME.parse_roll("222").unwrap();
    assert_eq!(greedy(&position, roll, &mut Dice::new(1)).len(), 2);
}
