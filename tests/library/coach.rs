//! The coach: reasons, the tutor, the cube and the openings. `benches/coach` has the full sizes.

#[path = "../../benches/coach/checks/mod.rs"]
#[expect(dead_code, reason = "endings of three men take too long here")]
mod checks;

use aleator::{
    CostlyMove, Cube, CubeAction, CubeAdvice, CubeRollout, Engine, Game, Limits, MistakeKind,
    Opening, Stop, Variant,
};

use self::checks::exact::Ending;
use self::checks::money::{self, Player};
use self::checks::{recount, seeded, tutor};
use crate::game;

fn depth(turns: u32) -> Limits {
    Limits::default().with_depth(turns)
}

#[test]
fn every_fact_in_a_reason_is_recounted_and_its_rolls_carry_half_the_cost() {
    for variant in Variant::with_dice() {
        let count = if variant.moves_per_turn() > 1 { 3 } else { 40 };
        let errors: Vec<_> = seeded::errors(variant, 1, 2).take(count).collect();
        let counting: Vec<_> = errors.iter().filter(|error| recount::check(error)).collect();
        assert!(counting.len() >= count / 5, "{variant}");
        for error in counting {
            assert!(recount::share(error, 1) >= error.cost() / 2.0, "{}", error.costly);
        }
        assert!(
            errors
                .iter()
                .all(|error| error.has_reason() || error.costly.explanation.rolls.is_empty())
        );
    }
}

#[test]
fn a_reason_names_the_threat_or_what_was_missed() {
    use MistakeKind::{ExposedKing, MisjudgedDraw, MissedCheck, MissedKing};
    for (variant, fen, roll, turn, kind, why) in [
        (
            Variant::ThreeDice,
            "k2r4/8/8/8/8/8/PP3PPP/4K3 w",
            "KBN",
            "Kd1",
            ExposedKing,
            "It leaves White's king to be taken on 91 rolls in 216 (42%), and the better turn on ",
        ),
        (
            Variant::ThreeDice,
            "4k3/8/8/8/4N3/8/8/4K3 w",
            "NNP",
            "Nc3 Nb1",
            MissedKing,
            "The better turn takes the king.",
        ),
        (
            Variant::Diced,
            "6k1/5ppp/8/8/7r/8/8/RK6 w",
            "RP",
            "Ra4",
            MissedCheck,
            "The better move mates.",
        ),
        (
            Variant::Chess,
            "k7/8/2K5/8/8/8/8/1Q6 w",
            "0",
            "Qb6",
            MissedCheck,
            "The better move mates.",
        ),
        (
            Variant::Chess,
            "k7/8/8/8/8/8/8/1Q2K3 w",
            "0",
            "Qb6",
            MisjudgedDraw,
            "It draws the game at once (stalemate).",
        ),
    ] {
        let game = game(variant, fen);
        let roll = variant.certain_roll().unwrap_or_else(|| variant.parse_roll(roll).unwrap());
        let moves = game.position().read_turn(roll, turn).unwrap();
        let costly = CostlyMove::find_turn(&game, roll, &moves, &Engine::new(), &depth(2));
        let found = costly.unwrap().expect(turn).explanation;
        assert!(found.kind == kind && found.why.starts_with(why), "{found:?}");
        assert_eq!(
            found.threat.is_some_and(|threat| threat.to_string().ends_with("xd1")),
            kind == ExposedKing
        );
    }
}

#[test]
fn the_tutor_warns_of_just_the_turns_that_a_review_calls_mistakes() {
    for variant in Variant::with_dice() {
        let (count, limits) = match variant.moves_per_turn() {
            1 => (14, Limits::default().with_nodes(500)),
            _ => (6, depth(1)),
        };
        let [turns, warned, differing] = tutor::against_review(variant, 1, count, &limits);
        assert!(
            turns == count && (1..count).contains(&warned) && differing == 0,
            "{variant}: {warned} {differing}"
        );
    }
}

#[test]
fn cube_equities_are_those_of_the_solved_ending_of_bare_kings() {
    let errors = Ending::of_kings().errors(1, 6);
    assert!(errors.len() == 18 && errors.iter().all(|&error| error < 0.02), "{errors:?}");
}

#[test]
fn kings_side_by_side_double_alike_whatever_their_colour() {
    // The king falls to 91 rolls in 216. Any other passes, and the taker then redoubles.
    let exact = 2.0 * 91.0 / (216.0 + 2.0 * 125.0);
    for side in ["w", "b"] {
        let game = game(Variant::ThreeDice, &format!("8/8/8/3kK3/8/8/8/8 {side}"));
        let advice = CubeAdvice::new(&Engine::new(), &game, Cube::Mine, &depth(1)).unwrap();
        assert!(advice.solved && (advice.take - exact).abs() < 0.001, "{advice:?}");
    }
}

#[test]
fn a_player_who_cannot_lose_doubles_for_twice_the_equity() {
    let (engine, game) = (Engine::new(), game(Variant::Diced, "8/8/8/4k3/8/8/8/2B1K3 w - - 60 60"));
    let searched = Engine::new().search(&game, None, &depth(2), |_| {}).unwrap();
    let equity = 2.0 * searched.score.expect() - 1.0;
    let advice = CubeAdvice::new(&engine, &game, Cube::Centre, &depth(2)).unwrap();
    assert!(equity > 0.05 && (advice.take - 2.0 * equity).abs() < 0.002, "{advice:?} {equity}");
}

#[test]
fn a_last_roll_is_doubled_for_its_exact_worth_and_a_rollout_agrees() {
    // White takes the king with a king or a queen, on 152 rolls in 216, and is all but lost otherwise.
    let game = game(Variant::ThreeDice, "rrrr4/qqqq4/nnnn4/bbbbkQ2/4K3/8/8/8 w");
    let (engine, stop) = (Engine::new(), Stop::default());
    let advice = CubeAdvice::new(&engine, &game, Cube::Mine, &depth(1)).unwrap();
    let least = 2.0 * 152.0 / 216.0 - 1.0;
    assert!((least..least + 0.06).contains(&advice.no_double), "{advice:?}");
    assert_eq!(advice.action, CubeAction::DoubleTake);
    let rolled =
        CubeRollout::new(&engine, &game, Cube::Mine, (20, 1), &stop, |_| {}).unwrap().unwrap();
    assert!((rolled.take - advice.take).abs() < rolled.take_margin + 0.05, "{rolled:?} {advice:?}");
}

#[test]
fn the_advice_wins_money_from_fixed_thresholds() {
    let games = money::games(1, 36);
    assert_eq!(money::winnings(&games, Player::Advised, Player::Advised, false).0, 0.0);
    let (mean, margin) =
        money::winnings(&games, Player::Advised, Player::Thresholds([58, 58, 66]), true);
    assert!(mean > margin, "{mean} ± {margin}");
    let tuned = money::best_thresholds(&games);
    let Player::Thresholds([double, redouble, pass]) = tuned else { panic!("{tuned:?}") };
    assert!(double > 58 && redouble > 58 && pass > 66, "{tuned:?}");
    assert!(money::winnings(&games, Player::Advised, tuned, true).0 < mean, "{tuned:?}");
}

#[test]
fn each_built_in_opening_table_has_every_roll_once_and_legal_turns() {
    for variant in Variant::with_dice() {
        let (table, groups) = (Opening::built_in(variant), Opening::groups(variant));
        assert!(
            table.iter().map(|row| &row.rolls).eq(groups.iter().map(|row| &row.rolls)),
            "{variant}"
        );
        assert!((table.iter().map(Opening::chance).sum::<f64>() - 1.0).abs() < 1e-9);
        for (row, roll) in
            table.iter().flat_map(|row| row.rolls.iter().map(move |&roll| (row, roll)))
        {
            assert_eq!(
                row.turns.is_empty(),
                Game::new(variant).position().legal_moves(roll).is_empty()
            );
            for turn in &row.turns {
                let mut game = Game::new(variant);
                game.play_moves(roll, &row.moves(turn).unwrap()).unwrap();
                assert!(!game.position().is_mid_turn(), "{}", turn.san);
            }
        }
    }
}
