//! The searches against a textbook expectiminimax, which plays every outcome of the dice through
//! the referee and prunes nothing.

use aleator_rules::{Dice, Effect, Game, Position, Reason, Roll, Token, Variant};

use super::leaf::static_value;
use crate::eval::{Evaluator, ONE, Value, WIN, clamped};
use crate::search::{Analysis, Limits, SearchConfig, TranspositionTable, search};

/// The 1, 6 or 36 ways for the dice to fall.
fn outcomes(variant: Variant) -> Vec<Roll> {
    match variant.dice() {
        0 => vec![Roll::CERTAIN],
        1 => (1..=6).map(Roll::of_one).collect(),
        _ => (0..36).map(|n| Roll::of_two(n / 6 + 1, n % 6 + 1)).collect(),
    }
}

fn can_mate(position: &Position) -> bool {
    position
        .moves_for(None)
        .into_iter()
        .any(|mv| position.after_move(None, mv, false).is_checkmate())
}

/// The value of a token for its player, `ply` turns from the root.
fn after(game: &mut Game, token: Token, depth: u32, ply: i32) -> Value {
    let mover = game.position().turn();
    game.play(token).unwrap();
    let value = match game.outcome().map(|outcome| outcome.winner) {
        Some(None) => 0,
        Some(Some(winner)) if winner == mover => WIN - ply - 1,
        Some(Some(_)) => ply - WIN,
        None if game
            .claimable_draw()
            .is_some_and(|draw| draw == Reason::Repetition || !can_mate(game.position())) =>
        {
            0
        }
        None if game.position().turn() == mover => before_roll(game, depth - 1, ply + 1),
        None => -before_roll(game, depth - 1, ply + 1),
    };
    game.undo();
    value
}

/// Adds the value of each way for the turn's rolls to fall, with its weight out of `weight`.
fn gather(game: &mut Game, depth: u32, ply: i32, weight: i64, values: &mut Vec<(i64, Value)>) {
    let outcomes = outcomes(game.variant());
    let weight = weight / outcomes.len() as i64;
    let mut failures = Vec::new();
    for roll in outcomes {
        let moves = game.position().legal_moves(roll);
        let best =
            moves.iter().map(|&mv| after(game, Token { roll, mv: Some(mv) }, depth, ply)).max();
        if best.is_none() && game.position().tries_left() > 1 {
            failures.push(Token { roll, mv: None });
        } else {
            let pass = || after(game, Token { roll, mv: None }, depth, ply);
            values.push((weight, best.unwrap_or_else(pass)));
        }
    }
    if let Some(&failure) = failures.first() {
        game.play(failure).unwrap();
        assert_eq!(game.steps().last().unwrap().effect, Effect::Reroll);
        gather(game, depth, ply, weight * failures.len() as i64, values);
        game.undo();
    }
}

fn before_roll(game: &mut Game, depth: u32, ply: i32) -> Value {
    if depth == 0 {
        let board = game.position().board();
        return static_value(game.variant().rules(), &mut Evaluator::HandMade, board, ply);
    }
    let (total, mut values) = (36 * 36 * 36, Vec::new());
    gather(game, depth, ply, total, &mut values);
    let (low, high) =
        (values.iter().map(|v| v.1).min().unwrap(), values.iter().map(|v| v.1).max().unwrap());
    if low > ONE {
        low
    } else if high < -ONE {
        high
    } else {
        values.iter().map(|&(w, v)| w * i64::from(clamped(v))).sum::<i64>().div_euclid(total)
            as Value
    }
}

fn run(game: &Game, roll: Option<Roll>, depth: u32, threads: usize, exact: bool) -> Analysis {
    let (table, evaluator) = (&TranspositionTable::new(1).unwrap(), &Evaluator::HandMade);
    let config =
        SearchConfig { threads, exact, quiescence: false, ..SearchConfig::new(table, evaluator) };
    let limits = Limits { depth: Some(depth), lines: 3, ..Limits::default() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| search(config, game, roll, &limits, &mut |_| {}).unwrap())
}

fn assert_exact(game: &mut Game, depth: u32) {
    let (expected, fen) = (before_roll(game, depth, 0), game.position().to_string());
    let roll = Dice::new(expected as u64).roll(game.variant());
    let value = |mv| after(&mut game.clone(), Token { roll, mv: Some(mv) }, depth, 0);
    let mut best: Vec<Value> = game.position().legal_moves(roll).into_iter().map(value).collect();
    best.sort_by_key(|value| -value);
    for threads in [1, 2] {
        assert_eq!(run(game, None, depth, threads, true).score.0, expected, "{fen}");
        for (line, &expected) in run(game, Some(roll), depth, threads, true).lines.iter().zip(&best)
        {
            assert_eq!(
                (line.score.0, value(line.mv.unwrap())),
                (expected, expected),
                "{fen} {roll}"
            );
        }
    }
}

fn game(variant: Variant, fen: &str, tokens: &str) -> Game {
    let mut game = Game::from_position(Position::from_fen(variant, fen).unwrap());
    game.play_all(tokens.split_whitespace()).unwrap();
    game
}

#[test]
fn the_exact_search_equals_the_textbook_in_random_games() {
    for (variant, seed) in Variant::single_move().flat_map(|v| (0..6).map(move |seed| (v, seed))) {
        let (mut game, mut dice) = (Game::new(variant), Dice::new(seed));
        // Even seeds go on to a position in check.
        while game.steps().len() < 10 * seed as usize
            || seed % 2 == 0 && !game.position().in_check()
        {
            game.play_at_random(&mut dice);
            if game.outcome().is_some() {
                game = Game::new(variant);
            }
        }
        assert_exact(&mut game, if variant == Variant::Chess { 3 } else { 2 });
    }
}

#[test]
fn the_exact_search_equals_the_textbook_among_mates_and_draws() {
    let walled = "k7/p1p5/PpP5/1P6/1p6/pPp5/P1P5/K7 w";
    for (variant, fen, tokens, depth) in [
        (Variant::Diced, "7k/8/5K2/8/8/8/8/6N1 w - - 97 1", "", 3),
        (Variant::Diced, "7k/5K1P/8/8/8/8/8/8 b", "", 3),
        (Variant::Diced, "k7/8/1K6/8/8/8/8/R7 b - - 0 1 1", "", 3),
        (Variant::Diced, &walled.replace("/K7", "/K6B"), "66:a1b1 66:b1a1 65:a1b1", 3),
        (Variant::SixSpells, "7k/6R1/8/8/8/8/8/K7[] b", "", 3),
        (Variant::SixSpells, "k7/2K5/1P6/8/8/8/8/8[] w", "6:c7c8", 3),
        (Variant::SixSpells, "7k/8/8/8/8/8/P7/K7[] w", "1:a2b2 6:h8h7 1:b2a2 6:h7h8 1:a2b2", 4),
        (Variant::Chess, "k7/8/2K5/8/8/8/8/7R w", "Rh2 Kb8 Rh1 Ka8 Rh2", 5),
    ] {
        assert_exact(&mut game(variant, fen, tokens), depth);
    }
}

#[test]
fn the_selective_search_claims_only_wins_that_the_solver_confirms() {
    let mut claims = 0;
    for fen in
        ["k7/8/1K6/8/8/8/8/6QR[] w", "7k/8/8/8/8/8/QR6/K5R1[] w", "kr6/pp6/8/B7/8/8/8/4K3[N] w"]
    {
        let game = game(Variant::SixSpells, fen, "");
        for &roll in Variant::SixSpells.rolls() {
            if let Some(mate) = run(&game, Some(roll), 4, 1, false).score.mate().filter(|&n| n <= 3)
            {
                let (position, stop) = (game.position(), Default::default());
                let solution =
                    crate::search::solve(position, Some(roll), position.turn(), mate as u32, &stop);
                assert_eq!(solution.unwrap().unwrap().fraction(), "1", "{fen} {roll}");
                claims += 1;
            }
        }
    }
    assert!(claims > 6);
}

#[test]
fn weights_match_the_dice() {
    for variant in Variant::single_move() {
        for (index, &roll) in variant.rolls().iter().enumerate() {
            let ways = outcomes(variant).iter().filter(|&&other| other == roll).count();
            assert_eq!(variant.rules().ways(index) as usize, ways);
        }
    }
}
