use aleator::{Analysis, Dice, Engine, ErrorKind, Game, Limits, Position, Roll, Token, Variant};

use crate::game;

fn to_depth(depth: u32) -> Limits {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    limits
}

fn search(game: &Game, roll: &str, limits: &Limits) -> Analysis {
    let roll = (!roll.is_empty()).then(|| game.variant().parse_roll(roll).unwrap());
    Engine::new().search(game, roll, limits, |_| {}).unwrap()
}

#[test]
fn the_whole_is_the_average_of_the_rolls() {
    for (variant, fen) in [
        (Variant::Diced, "4k3/8/8/8/8/8/8/K3R3 b - - 0 1 1"),
        (Variant::Diced, "7k/5Q1p/7P/8/8/8/8/K7 b"),
        (Variant::SixSpells, "6rk/6Qp/8/8/8/8/8/K4N2[] b"),
    ] {
        let analysis = search(&game(variant, fen), "", &to_depth(3));
        let rolls: Vec<Roll> = analysis.lines.iter().map(|line| line.roll).collect();
        assert_eq!(rolls, variant.rolls());
        let parts =
            analysis.lines.iter().map(|line| variant.chance(line.roll) * line.score.expect());
        assert!((parts.sum::<f64>() - analysis.score.expect()).abs() < 1e-5, "{fen}");
    }
}

#[test]
fn only_a_certain_win_is_called_a_mate() {
    let certain =
        search(&game(Variant::SixSpells, "kr6/pp6/8/B7/8/8/8/4K3[N] w"), "4", &to_depth(4));
    assert_eq!((certain.lines[0].mv, certain.score.mate()), ("N@c7".parse().ok(), Some(1)));
    let likely = search(&game(Variant::SixSpells, "kr6/pp6/8/8/8/8/8/4K3[N] w"), "4", &to_depth(4));
    assert!(likely.score.mate().is_none() && likely.score.expect() > 5.0 / 6.0);
    let ladder = search(&game(Variant::Chess, "7k/8/8/8/8/8/R7/KR6 w"), "0", &to_depth(6));
    assert_eq!(ladder.score.mate(), Some(2));
}

#[test]
fn a_third_occurrence_is_a_draw_and_a_second_is_not() {
    let mut game = game(Variant::Diced, "7k/8/8/8/8/8/8/KQ6 w");
    let mut engine = Engine::new();
    let mut limits = to_depth(3);
    let mut scores = Vec::new();
    for _ in 0..2 {
        ["61:a1a2", "61:h8g7", "61:a2a1"].iter().for_each(|token| game.play_text(token).unwrap());
        limits.moves = vec!["g7h8".parse().unwrap()];
        let roll = Variant::Diced.parse_roll("61").ok();
        scores.push(engine.search(&game, roll, &limits, |_| {}).unwrap().score.expect());
        game.play_text("61:g7h8").unwrap();
    }
    assert!(scores[0] < 0.3 && scores[1] == 0.5, "{scores:?}");
}

#[test]
fn every_line_can_be_played_on_any_number_of_threads() {
    for (variant, threads) in [(Variant::Diced, 2), (Variant::SixSpells, 3), (Variant::Chess, 1)] {
        let (mut game, mut dice, mut engine) = (Game::new(variant), Dice::new(9), Engine::new());
        engine.set_threads(threads).unwrap();
        engine.set_hash(1).unwrap();
        let (mut limits, mut longest) = (to_depth(4), 0);
        (limits.lines, limits.nodes) = (2, Some(20_000));
        for _ in 0..30 {
            let roll = dice.roll(variant);
            let Ok(analysis) = engine.search(&game, Some(roll), &limits, |_| {}) else { break };
            for line in &analysis.lines {
                let mut ahead = game.clone();
                line.pv.iter().for_each(|&token| ahead.play(token).unwrap());
                longest = longest.max(line.pv.len());
            }
            game.play(Token { roll, mv: analysis.lines[0].mv }).unwrap();
        }
        assert!(longest >= 3);
    }
}

#[test]
fn a_new_game_forgets_everything() {
    let (game, mut engine) = (Game::new(Variant::SixSpells), Engine::new());
    engine.set_hash(1).unwrap();
    let mut run = || {
        engine.new_game();
        let analysis = engine.search(&game, None, &to_depth(4), |_| {}).unwrap();
        (analysis.nodes, analysis.score)
    };
    assert_eq!(run(), run());
}

#[test]
fn a_search_stopped_before_it_starts_still_answers() {
    let limits = Limits::default();
    limits.stop.stop();
    assert!(search(&Game::new(Variant::Diced), "21", &limits).lines[0].mv.is_some());
}

#[test]
fn a_roll_that_ends_the_game_needs_no_search() {
    let game = game(Variant::SixSpells, "6rk/6Qp/8/8/8/8/8/K4N2[] b");
    let analysis = search(&game, "6", &to_depth(5));
    assert_eq!((analysis.depth, analysis.lines[0].mv, analysis.score.mate()), (1, None, Some(0)));
}

#[test]
fn senseless_requests_are_refused() {
    let (game, mut engine) = (Game::new(Variant::Diced), Engine::new());
    let mut refusal =
        |roll, limits: &Limits| engine.search(&game, roll, limits, |_| {}).unwrap_err().kind();
    assert_eq!(refusal(None, &to_depth(0)), ErrorKind::Limit);
    assert_eq!(refusal(None, &to_depth(65)), ErrorKind::Limit);
    assert_eq!(refusal(Variant::SixSpells.parse_roll("4").ok(), &to_depth(1)), ErrorKind::Illegal);
    assert!(
        engine.set_hash(0).is_err()
            && engine.set_threads(257).is_err()
            && engine.set_skill(11).is_err()
    );
}

#[test]
fn in_chess_an_unclaimed_draw_does_not_hide_a_mate() {
    let expect = |variant, fen| {
        let game = Game::from_position(Position::from_fen(variant, fen).unwrap());
        let limits = Limits::default().with_depth(4).with_lines(20);
        let analysis =
            Engine::new().search(&game, variant.rolls().last().copied(), &limits, |_| {});
        analysis.unwrap().lines.last().unwrap().score.expect()
    };
    // Black's one move lets the rook mate.
    assert_eq!(expect(Variant::Chess, "k7/2K5/8/8/8/8/8/1R6 b - - 99 80"), 0.0);
    assert_eq!(expect(Variant::Chess, "k7/2K5/8/8/8/8/8/1R6 b - - 148 99"), 0.0);
    // Here the rules themselves end the game first.
    assert_eq!(expect(Variant::Chess, "k7/2K5/8/8/8/8/8/1R6 b - - 149 99"), 0.5);
    assert_eq!(expect(Variant::Diced, "k7/2K5/8/8/8/8/8/1R6 b - - 99 80"), 0.5);
}
