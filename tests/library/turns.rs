//! The engine where a turn has several moves.

use std::time::Duration;

use aleator::{
    Analysis, Clock, Color, Dice, Engine, Game, Limits, Roll, Stop, Token, Variant, solve,
};

use super::game;

const GAME: Variant = Variant::ThreeDice;

fn roll(text: &str) -> Option<Roll> {
    Some(GAME.parse_roll(text).unwrap())
}

fn limits(set: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    set(&mut limits);
    limits
}

fn to_depth(depth: u32) -> Limits {
    limits(|limits| limits.depth = Some(depth))
}

fn search(engine: &mut Engine, game: &Game, roll: Option<Roll>, limits: &Limits) -> Analysis {
    let analysis = engine.search(game, roll, limits, |_| {}).unwrap();
    for line in &analysis.lines {
        let mut game = game.clone();
        line.pv.iter().try_for_each(|&token| game.play(token).map(drop)).unwrap();
        assert!(game.position().dice_left().is_none(), "{line:?} stops in mid-turn");
    }
    analysis
}

#[test]
fn a_planned_turn_goes_on_at_once_unless_more_is_asked() {
    let (mut engine, mut game) = (Engine::new(), Game::new(GAME));
    let plan = search(&mut engine, &game, roll("531"), &to_depth(1)).lines.remove(0);
    game.play(plan.pv[0]).unwrap();
    let next = search(&mut engine, &game, None, &to_depth(1));
    assert_eq!((next.nodes, next.score, &next.lines[0].pv[..]), (0, plan.score, &plan.pv[1..]));
    assert!(search(&mut engine, &game, None, &to_depth(2)).nodes > 0);
    assert!(engine.search(&game, roll("531"), &to_depth(1), |_| {}).is_err());
}

#[test]
fn lines_are_distinct_turns_best_first_and_rolls_average_out() {
    let (mut engine, start) = (Engine::new(), Game::new(GAME));
    let all = limits(|limits| (limits.depth, limits.lines) = (Some(1), 1000));
    let ranked = search(&mut engine, &start, roll("531"), &all).lines;
    assert_eq!(ranked.len(), 65);
    assert!(ranked.is_sorted_by_key(|line| std::cmp::Reverse(line.score)));

    let only =
        limits(|limits| (limits.depth, limits.moves) = (Some(2), vec!["d2d3".parse().unwrap()]));
    assert_eq!(search(&mut engine, &start, roll("531"), &only).lines[0].mv, Some(only.moves[0]));

    let before = search(&mut engine, &start, None, &to_depth(1));
    assert!(before.lines.iter().map(|line| &line.roll).eq(GAME.rolls()));
    let weighted = before.lines.iter().map(|line| GAME.chance(line.roll) * line.score.expect());
    assert!((weighted.sum::<f64>() - before.score.expect()).abs() < 1e-4);
}

#[test]
fn every_limit_ends_the_search_with_a_whole_turn() {
    let busy = game(GAME, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq");
    let clock = Clock { remaining: Duration::from_millis(200), ..Clock::default() };
    for limits in [
        limits(|limits| limits.nodes = Some(1)),
        limits(|limits| limits.time = Some(Duration::from_millis(10))),
        limits(|limits| limits.clock = Some(clock)),
        limits(|limits| limits.stop.stop()),
    ] {
        for roll in [roll("421"), None] {
            assert!(search(&mut Engine::new(), &busy, roll, &limits).depth < 3);
        }
    }
}

#[test]
fn a_threatened_king_is_seen_to() {
    let threatened = game(GAME, "rnb1kbnr/pppp1ppp/8/4p3/7q/5P2/PPPPP1PP/RNBQKBNR w KQkq");
    let risk = |game: &Game| {
        let solution = solve(game.position(), None, Color::Black, 1, &Stop::default());
        solution.unwrap().unwrap().chance()
    };
    let (mut engine, mut after) = (Engine::new(), threatened.clone());
    assert!(engine.evaluate(threatened.position()).unwrap().expect() < 0.7);
    while after.position().turn() == Color::White {
        let roll = after.position().dice_left().or(roll("111"));
        after.play(search(&mut engine, &after, roll, &to_depth(2)).lines[0].pv[0]).unwrap();
    }
    assert!(risk(&after) < 0.15, "{}", after.position());
}

#[test]
fn a_high_level_beats_a_low_one() {
    let mut dice = Dice::new(1);
    let mut engines = [9, 1].map(|level| {
        let mut engine = Engine::new();
        engine.set_skill(level).unwrap();
        engine
    });
    let mut wins = 0;
    for strong in [Color::White, Color::Black].repeat(15) {
        let mut game = Game::new(GAME);
        while game.outcome().is_none() {
            let roll = game.position().dice_left().unwrap_or_else(|| dice.roll(GAME));
            let engine = &mut engines[usize::from(game.position().turn() != strong)];
            let mv = search(engine, &game, Some(roll), &to_depth(1)).lines[0].mv;
            game.play(Token { roll, mv }).unwrap();
        }
        wins += usize::from(game.outcome().unwrap().winner == Some(strong));
    }
    assert!(wins >= 22, "{wins}");
}
