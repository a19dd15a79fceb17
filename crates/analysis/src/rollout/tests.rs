use aleator_engine::tablebase::Tablebases;
use aleator_rules::{Position, Token, Variant};

use super::*;

/// The second of two shards in each format, which every release must read alike.
const FORMATS: [&str; 2] = [
    include_str!("../../../../tests/data/format-1.rollout.json"),
    include_str!("../../../../tests/data/format-2.rollout.json"),
];

fn game(variant: Variant, fen: &str) -> Game {
    Game::from_position(Position::from_fen(variant, fen).unwrap())
}

fn short(games: u64) -> RolloutOptions {
    RolloutOptions { games: Some(games), cutoff: Some(3), searched_turns: 0, ..Default::default() }
}

fn hanging_queen() -> (Game, Option<Roll>, Vec<Move>) {
    let game = game(Variant::Diced, "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq");
    let moves = ["f3g1", "f3e5", "f3h4", "b1c3"].map(|mv| mv.parse().unwrap());
    (game, Variant::Diced.parse_roll("21").ok(), moves.into())
}

#[test]
fn any_number_of_threads_gives_the_same_answer_and_drops_the_same_moves() {
    let (game, roll, candidates) = hanging_queen();
    let options = RolloutOptions { candidates, searched_turns: 1, ..short(200) };
    let answers = [1, 3].map(|threads| {
        let mut engine = Engine::new();
        engine.set_threads(threads).unwrap();
        rollout(&engine, &game, roll, &options, |_| {}).unwrap()
    });
    assert_eq!(format!("{:?}", answers[0]), format!("{:?}", answers[1]));
    let found = &answers[0];
    assert_eq!(found.moves[0].mv, "f3h4".parse().ok());
    assert!(found.is_established());
    assert_eq!(Vec::from_iter(found.moves.iter().map(|m| m.games)), [200, 200, 144, 144]);
}

#[test]
fn past_the_horizon_the_first_two_moves_take_turns_and_their_gap_is_narrower() {
    let (game, roll, moves) = hanging_queen();
    let found = |whole_games, games| {
        let candidates = vec![moves[1], moves[3]];
        let options = RolloutOptions { candidates, whole_games, cutoff: None, ..short(games) };
        rollout(&Engine::new(), &game, roll, &options, |_| {}).unwrap()
    };
    // Each move's value in the last of so many games.
    let last = |whole_games, games: u64| {
        let total = |games, mv| {
            let moves = if games > 0 { found(whole_games, games).moves } else { Vec::new() };
            moves.iter().find(|it| it.mv == Some(mv)).map_or(0.0, |it| games as f64 * it.expect)
        };
        [moves[1], moves[3]].map(|mv| total(games, mv) - total(games - 1, mv))
    };
    let is_played_on = |games| {
        let (near, far) = (last(false, games), last(true, games));
        [0, 1].map(|row| (near[row] - far[row]).abs() < 1e-9)
    };
    let (even, odd) = (is_played_on(1), is_played_on(2));
    assert!(even[0] != even[1] && odd == [even[1], even[0]], "{even:?} {odd:?}");
    assert!(found(false, 60).moves[1].behind_margin < found(true, 60).moves[1].behind_margin);
}

#[test]
fn a_gap_bears_the_whole_allowance_that_two_values_share() {
    let (game, roll, moves) = hanging_queen();
    let options = RolloutOptions { candidates: moves[..2].into(), ..short(1) };
    let (whole, lines) = candidates(&Engine::new(), &game, roll, &options).unwrap();
    let mut tally = Tally::new(whole, &lines, &[game.clone(), game]);
    for number in 0..100_000usize {
        let value =
            |row: usize| game::GameValue { value: 0.5, doubt: [0.0, 0.1][(number + row) % 2] };
        let values = vec![Some(value(0)), Some(value(1))];
        tally.add(&game::Played { values, gain: None, gap_doubt: 0.1 });
    }
    let second = &tally.rollout(1).moves[1];
    assert!((second.margin - 0.05).abs() < 1e-3 && (second.behind_margin - 0.1).abs() < 1e-3);
}

#[test]
fn a_position_in_a_table_has_its_value_and_no_margin_only_if_that_is_exact() {
    for variant in [Variant::Diced, Variant::ThreeDice] {
        let game = game(variant, "8/8/8/4k3/8/8/8/K2R4 b - - 80 60");
        let found = rollout(&Engine::new(), &game, None, &Default::default(), |_| {}).unwrap();
        let stored = Tablebases::built_in().probe(game.position()).unwrap().unwrap().expect();
        assert!((found.expect - stored).abs() < found.margin + 1e-4 && found.margin < 0.01);
        assert_eq!(found.margin == 0.0, variant == Variant::ThreeDice);
    }
}

/// The values are those of the tables of four men, which the engine is not given.
#[test]
fn endings_of_four_men_are_within_three_points_of_their_tables_or_else_their_margins() {
    let mut engine = Engine::new();
    engine.set_tablebases(Tablebases::built_in());
    for (fen, stored) in [
        ("4k3/8/8/8/8/8/8/2B1K1N1 w - - 70 60", 0.7877),
        ("8/8/8/4k3/8/8/8/NN2K3 w - - 90 60", 0.5584),
        ("1n2k3/8/8/8/8/8/8/R3K3 b - - 80 60", 0.2755),
    ] {
        let options = RolloutOptions { games: Some(72), ..Default::default() };
        let found = rollout(&engine, &game(Variant::Diced, fen), None, &options, |_| {}).unwrap();
        let is_near = (found.expect - stored).abs() < found.margin.max(0.03);
        assert!(found.depth > 1 && is_near && found.margin < 0.2, "{fen}: {found:?}");
    }
}

#[test]
fn what_a_cut_off_leaves_out_is_in_the_margin() {
    let options = RolloutOptions { cutoff: Some(1), ..short(72) };
    let found =
        rollout(&Engine::new(), &Game::new(Variant::Diced), None, &options, |_| {}).unwrap();
    assert!(found.margin > 0.03, "{found:?}");
}

/// Every man that is taken here comes back, and games between strong players last thousands of turns.
#[test]
fn games_that_will_not_end_are_given_up_and_the_margin_says_so() {
    let game = game(Variant::SixSpells, "7N/6N1/3K1B2/5b2/8/8/1nk5/8[] w - - 17 1");
    let options = RolloutOptions { searched_turns: 0, ..Default::default() };
    let found = rollout(&Engine::new(), &game, None, &options, |_| {}).unwrap();
    assert!(found.games < 1000 && found.margin > VAGUE, "{found:?}");
}

/// As in real games, the value is the first estimate but for small corrections and a rare large one.
#[test]
fn margins_cover_the_truth_at_any_score() {
    let mut dice = aleator_rules::Dice::new(1);
    for (truth, games) in [(0.5, 20), (0.5, 144), (0.8, 144), (0.97, 36), (0.99, 144), (0.99, 600)]
    {
        let (stake, mut covered) = (4.0 * truth * (1.0 - truth), 0);
        for _ in 0..1000 {
            let mut tally = Tally::new((truth, false), &[], &[]);
            for _ in 0..games {
                let chance = 0.2 * (1.0 - truth);
                let upset = f64::from(u8::from(dice.fraction() < chance)) - chance;
                let value = truth + 0.3 * stake * (dice.fraction() - 0.5) - upset * truth;
                let values = vec![Some(game::GameValue { value, doubt: 0.0 })];
                tally.add(&game::Played { values, gain: None, gap_doubt: 0.0 });
            }
            let found = tally.rollout(1);
            covered += usize::from((found.expect - truth).abs() <= found.margin);
        }
        println!("score {truth}, {games} games: {covered} of 1000 margins cover it");
        assert!(covered >= 930 && (truth > 0.5 || covered <= 980), "{truth}, {games}: {covered}");
    }
}

#[test]
fn shards_with_other_tables_or_another_history_do_not_combine() {
    let mut played = game(Variant::Diced, "4k3/8/8/8/8/8/8/1NB1K1N1 w");
    played.play_all(["66:e1e2", "61:e2e1", "61:e8e7"]).unwrap();
    let (engine, options) = (Engine::new(), short(72));
    let shard = |game: &Game, part: &str, tables| {
        let options = RolloutOptions { shard: part.parse().unwrap(), ..options.clone() };
        let mut found = rollout(&engine, game, None, &options, |_| {}).unwrap();
        found.tables.truncate(tables);
        (part.to_owned(), RolloutShard::new((&engine, game, None), &options, &found).unwrap())
    };
    let bare = Game::from_position(*played.position());
    for (game, tables, cause) in [(&played, 0, "its tables"), (&bare, 99, "its history")] {
        let both = [shard(&played, "1/2", 99), shard(game, "2/2", tables)];
        assert!(RolloutShard::combine(&both).err().unwrap().to_string().contains(cause));
    }
}

/// Close to the fifty moves games are short, so many can be played to their end.
#[test]
fn the_mean_is_that_of_raw_results() {
    let start = game(Variant::SixSpells, "6k1/8/8/4K3/8/8/8/RQ6[] w - - 97 60");
    let options = RolloutOptions { cutoff: None, ..short(400) };
    let found = rollout(&Engine::new(), &start, None, &options, |_| {}).unwrap();

    let (mut engine, mut dice) = (Engine::new(), aleator_rules::Dice::new(8));
    let limits = Limits::default().with_depth(1);
    let mut result = || {
        let mut game = start.clone();
        while game.outcome().is_none() {
            let roll = dice.roll(game.variant());
            let mv = engine.search(&game, Some(roll), &limits, |_| {}).unwrap().lines[0].mv;
            game.play(Token { roll, mv }).unwrap();
        }
        game.outcome().unwrap().points(start.position().turn())
    };
    let raw = (0..2000).map(|_| result()).sum::<f64>() / 2000.0;
    assert!((0.55..0.97).contains(&raw), "{raw}");
    assert!((found.expect - raw).abs() < found.margin + 0.02, "{raw} against {found:?}");
}

#[test]
fn a_rollout_that_is_stopped_at_once_claims_nothing() {
    let (game, roll, _) = hanging_queen();
    let options = RolloutOptions::default();
    options.stop.stop();
    let found = rollout(&Engine::new(), &game, roll, &options, |_| {}).unwrap();
    assert_eq!((found.games, found.margin, found.is_established()), (0, 1.0, false));
}

#[test]
fn shards_add_up_to_the_whole() {
    let (engine, (game, roll, candidates)) = (Engine::new(), hanging_queen());
    let whole = RolloutOptions { candidates, keep_all: true, ..short(100) };
    let shard = |part: &str, seed| {
        let options = RolloutOptions { shard: part.parse().unwrap(), seed, ..whole.clone() };
        let found = rollout(&engine, &game, roll, &options, |_| {}).unwrap();
        (part.to_owned(), RolloutShard::new((&engine, &game, roll), &options, &found).unwrap())
    };
    let (one, two) = (shard("1/2", 1), shard("2/2", 1));
    let both = RolloutShard::combine(&[two.clone(), one.clone()]).unwrap();
    let expected = rollout(&engine, &game, roll, &whole, |_| {}).unwrap();
    assert_eq!((format!("{:?}", both.rollout), both.lacking), (format!("{expected:?}"), 0));

    for (other, cause) in
        [(two.clone(), "and so is"), (shard("1/2", 2), "its seed"), (shard("1/3", 1), "shard 1/3")]
    {
        let error = RolloutShard::combine(&[two.clone(), other]).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_shard_of_each_format_opens_whole() {
    for text in FORMATS {
        let shard = RolloutShard::read_all(text).unwrap().remove(0);
        let alone = RolloutShard::combine(&[("sample".to_owned(), shard)]).unwrap();
        let printed: serde_json::Value = serde_json::from_str(text).unwrap();
        let behind = printed["moves"][1]["behind"].as_f64().unwrap();
        assert!((alone.rollout.moves[1].behind - behind).abs() < 1e-12);
        assert_eq!((alone.lacking, alone.missing), (64, vec!["1/2".parse().unwrap()]));
    }
}
