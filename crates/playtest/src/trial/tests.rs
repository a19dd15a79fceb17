use aleator_analysis::Sample;
use aleator_engine::built_in;
use aleator_rules::Color;

use super::*;
use crate::figure::Figure;

fn trials(file: &str) -> Trials {
    let variant = Variant::from_toml(file, "test").unwrap();
    Trials::new(variant, built_in(variant).unwrap(), 1, 1).unwrap()
}

/// The start is an ending, where games are cheap and full of checks, and the network knows none of the rules.
#[test]
fn the_luck_that_is_taken_out_averages_to_nothing_under_any_rules() {
    for rules in [
        "base = 'diced'",
        "base = 'diced'\nin_check = 'pass'\ncheck_rolls = 2",
        "base = 'diced'\nking = 'capture'\nno_move = 'roll-again'",
        "base = 'sixspells'\nfaces = ['jump', 'queen', 'any', 'king', 'king', 'no-capture']\nno_move = 'pass'",
    ] {
        let trials = trials(&format!("{rules}\nstart = '3qk3/8/8/8/8/8/8/2Q1K3 w - - 88 60'"));
        let (mut tester, mut luck) = (trials.tester().unwrap(), Sample::default());
        let [mut plain, mut adjusted] = [Sample::default(); 2];
        for number in 0..400 {
            let played = tester.whole_game(number, &Stop::default());
            let result = played.game.outcome().unwrap().points(Color::White);
            plain.add(result, 1.0);
            adjusted.add(played.score(Color::White), 1.0);
            luck.add(result - played.score(Color::White), 1.0);
        }
        let [luck, plain, adjusted] = [luck, plain, adjusted].map(|it| Figure::mean(&it).unwrap());
        assert!(luck.value.abs() < 1.5 * luck.margin, "{rules}: {luck:?}");
        assert!(adjusted.margin < plain.margin, "{rules}: {adjusted:?} {plain:?}");
    }
}

#[test]
fn a_game_is_counted_as_its_record_counts_it() {
    let trials = trials("base = 'diced'\nstart = '4k3/8/8/8/8/8/8/R3K3 w'");
    let mut played = trials.tester().unwrap().whole_game(0, &Stop::default());
    played.game = Game::new(trials.variant);
    let tokens = "21:0000 32:0000 44:a1a2 41:a2e2 21:0000 21:0000 21:0000";
    played.game.play_all(tokens.split(' ')).unwrap();
    let game = GameSummary::of(0, played);
    assert_eq!((game.turns, game.passes, game.skips, game.forced), (6, 2, 1, 0));
    assert_eq!((game.ending.as_str(), game.choices), ("forfeit", (15 + 14, 2)));
}

#[test]
fn a_first_turn_that_earns_a_skip_is_another_turn() {
    let turns = trials("base = 'diced'").first_turns;
    let ways =
        |skips| turns.iter().find(|it| it.moves == "e4" && it.skips == skips).unwrap().chance();
    assert_eq!([true, false].map(|skips| (36.0 * ways(skips)).round()), [1.0, 15.0]);
}
