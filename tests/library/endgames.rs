//! Exact endings, the fifty moves and repetition, as the engine reports them.

use aleator::{Analysis, Color, Dice, Engine, Game, Limits, Position, Tablebases, Token, Variant};

use crate::{cases, game, text};

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_tablebases(Tablebases::built_in());
    engine
}

fn search(engine: &mut Engine, game: &Game, roll: Option<aleator::Roll>, depth: u32) -> Analysis {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    engine.search(game, roll, &limits, |_| {}).unwrap()
}

#[test]
fn three_men_have_their_reference_values() {
    let mut engine = engine();
    let files =
        [(Variant::Diced, "endgames.jsonl"), (Variant::ThreeDice, "threedice-endgames.jsonl")];
    for (variant, file) in files {
        for case in cases(file) {
            let (game, expect) =
                (game(variant, text(&case, "fen")), case["expect"].as_f64().unwrap());
            let stored = engine.tablebases().probe(game.position()).unwrap().unwrap().expect();
            assert!((stored - expect).abs() < 5e-5, "{case}: {stored}");
            // Only three-dice chess has no draw by repetition, which costs the side ahead a little.
            let analysis = search(&mut engine, &game, None, 4);
            assert!(analysis.from_tables && analysis.exact == (variant == Variant::ThreeDice));
            let cost = (expect - analysis.score.expect()) * (expect - 0.5).signum();
            assert!(
                (-5e-5..if analysis.exact { 5e-5 } else { 0.04 }).contains(&cost),
                "{case}: {cost}"
            );
        }
    }
}

#[test]
fn positions_that_no_table_holds_are_valued_by_their_successors() {
    let mut engine = engine();
    let value = |engine: &mut Engine, fen| search(engine, &game(Variant::Diced, fen), None, 3);
    let [first, last] = ["8/8/8/4k3/8/5N2/8/4K3 b - - 0 9", "8/8/8/4k3/8/5N2/8/4K3 b - - 0 9 2"]
        .map(|fen| value(&mut engine, fen));
    // The king escapes with 16 rolls of 36, in three tries or in one.
    let survival = 1.0 - (20.0f64 / 36.0).powi(3);
    assert!((first.score.expect() / survival - last.score.expect() * 36.0 / 16.0).abs() < 1e-4);
    assert!(last.from_tables);
    let castling = search(&mut engine, &game(Variant::Diced, "8/8/8/4k3/8/8/8/R3K3 w Q"), None, 8);
    assert!((castling.score.expect() - 0.98).abs() < 0.015);
}

#[test]
fn a_capture_into_a_table_has_its_value_and_the_other_moves_do_not() {
    let game = game(Variant::Diced, "8/8/8/4k3/8/8/8/n1R1K3 w");
    let mut limits = Limits::default();
    (limits.depth, limits.lines) = (Some(2), 30);
    let roll = Variant::Diced.parse_roll("41").ok();
    let analysis = engine().search(&game, roll, &limits, |_| {}).unwrap();
    let exact: Vec<_> =
        analysis.lines.iter().filter(|line| line.from_tables).map(|l| l.mv).collect();
    assert_eq!((analysis.from_tables, exact), (false, vec!["c1a1".parse().ok()]));
}

#[test]
fn a_won_ending_is_won_without_dawdling() {
    let (mut engine, mut dice, mut moves) = (engine(), Dice::new(6), 0);
    for _ in 0..40 {
        let mut game = game(Variant::Diced, "8/8/8/4k3/8/8/8/1Q2K3 w");
        while game.outcome().is_none() {
            let roll = dice.roll(game.variant());
            let mv = search(&mut engine, &game, Some(roll), 3).lines[0].mv;
            game.play(Token { roll, mv }).unwrap();
            moves += usize::from(mv.is_some());
        }
        // The bare king can repeat the position while White has to pass.
        let has_moved =
            game.steps().iter().any(|s| s.mv.is_some() && s.before.turn() == Color::White);
        assert_eq!(game.outcome().unwrap().winner, has_moved.then_some(Color::White));
    }
    assert!(moves < 40 * 16, "{moves}");
}

#[test]
fn rook_against_king_scores_what_is_said_of_it() {
    let (mut engine, mut dice) = (engine(), Dice::new(7));
    for (variant, games, slack) in [(Variant::SixSpells, 30, 0.02), (Variant::Diced, 30, 0.07)] {
        let start = game(variant, "8/8/8/4k3/8/8/8/R3K3[] w");
        let said = search(&mut engine, &start, None, 3).score.expect();
        let mut play = || {
            let mut game = start.clone();
            while game.outcome().is_none() {
                let roll = dice.roll(variant);
                let mv = search(&mut engine, &game, Some(roll), 1).lines[0].mv;
                game.play(Token { roll, mv }).unwrap();
            }
            game.outcome().unwrap().points(Color::White)
        };
        let scored = (0..games).map(|_| play()).sum::<f64>() / f64::from(games);
        assert!(said > 0.96 && (said - scored).abs() < slack + 0.002, "{variant}: {said} {scored}");
    }
}

#[test]
fn the_networks_that_see_the_clock_are_near_the_tables_when_it_is_late() {
    use aleator_engine::eval::Evaluator;
    for (variant, most) in [(Variant::Diced, 0.02), (Variant::ThreeDice, 0.035)] {
        let mut network = Evaluator::with_network(aleator_engine::built_in(variant).unwrap());
        let (mut dice, men) =
            (aleator::Dice::new(1), [aleator::Piece::Rook, aleator::Piece::Queen]);
        let mut error = |clock: u16| {
            let mut position = aleator_rules::scattered(variant, 1, &men, &mut dice);
            position.board_mut().halfmove_clock = clock;
            let exact = aleator::Tablebases::built_in().probe(&position).unwrap().unwrap();
            (aleator_engine::search::evaluate(&mut network, &position).expect() - exact.expect())
                .abs()
        };
        let mean = (0..200).map(|number| error(60 + number % 40)).sum::<f64>() / 200.0;
        assert!(mean < most, "{variant}: {mean}");
    }
}

#[test]
fn a_lead_fades_as_the_fifty_moves_run_out_unless_a_pawn_can_move() {
    for variant in [Variant::Diced, Variant::SixSpells, Variant::Chess] {
        let lead = |men: &str, clock: u32| {
            let position = Position::from_fen(variant, &format!("{men}[] w - - {clock} 70"));
            engine().evaluate(&position.unwrap()).unwrap().expect() - 0.5
        };
        // With spells the rook pins and wins the bishop within five moves.
        let end = if variant == Variant::SixSpells { 99 } else { 95 };
        let [early, late, last] = [0, 70, end].map(|clock| lead("2b1k3/8/8/8/8/8/8/R1B1K3", clock));
        assert!(early > late && late > 2.0 * last && last > 0.0, "{early} {late} {last}");
        let [early, late] = [0, 70].map(|clock| lead("2b1k3/8/8/8/8/8/P7/R1B1K3", clock));
        assert!(early - late < 0.025, "{early} {late}");
    }
}

#[test]
fn a_forced_repetition_is_seen_inside_the_tree() {
    let game = game(Variant::Diced, "5b1k/4p1p1/4P1P1/4P1P1/8/1p1p4/1P1P4/K1B5 w");
    let roll = Variant::Diced.parse_roll("61").ok();
    let lead = |depth| (search(&mut engine(), &game, roll, depth).score.expect() - 0.5).abs();
    assert!(lead(16) < 0.01 && lead(10) < lead(2));
}
