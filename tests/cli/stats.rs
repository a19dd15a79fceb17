//! `aleator stats`

use aleator::{Dice, Engine, Game, Limits, Record, Roll, Token, Variant};
use serde_json::Value;

use crate::{each, run, run_with};

const FIRST_GAME: &str = "tests/data/diced-first-game.txt";

/// A game of at most 60 rolls as PGN, between players with these names and levels.
fn game(players: [(&str, u8); 2], date: &str, mut roll: impl FnMut(&Game) -> Roll) -> String {
    let (mut game, mut engine, mut limits) =
        (Game::new(Variant::Diced), Engine::new(), Limits::default());
    engine.set_hash(1).unwrap();
    limits.depth = Some(2);
    while game.outcome().is_none() && game.steps().len() < 60 {
        engine.set_skill(players[game.position().turn() as usize].1).unwrap();
        let roll = roll(&game);
        let mv = engine.search(&game, Some(roll), &limits, |_| {}).unwrap().lines[0].mv;
        game.play(Token { roll, mv }).unwrap();
    }
    let mut record = Record::new(game);
    for (tag, value) in [("White", players[0].0), ("Black", players[1].0), ("Date", date)] {
        record.tags.set(tag, value);
    }
    record.to_pgn()
}

fn stats(options: &str, games: &str) -> Vec<Value> {
    let run = run_with(&format!("stats - --json {options}"), games);
    assert_eq!(run.code, Some(0), "{}", run.err);
    run.lines()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn the_figures_are_those_of_the_reviews() {
    let summary = &run(&format!("review {FIRST_GAME} --depth 2 --json")).json()["summary"];
    let twice = run(&format!("stats {FIRST_GAME} {FIRST_GAME} --depth 2 --json"));
    assert!(twice.err.contains("levels were measured with the default limits"), "{}", twice.err);
    assert!(twice.err.contains("1 game is repeated, and counts once"), "{}", twice.err);
    assert_eq!(twice.lines().len(), 2);
    for (player, side) in twice.lines().iter().zip(["white", "black"]) {
        assert_eq!(player["games"], 1);
        for field in ["decisions", "luck", "loss_per_decision"] {
            let due = number(&summary[side][field]);
            assert!((number(&player[field]) - due).abs() < 1e-9, "{field}: {player}");
        }
        assert!(number(&player["margin"]) > 0.0 && player["grade"].is_string(), "{player}");
    }
}

#[test]
fn levels_are_told_apart_and_placed_near_their_own() {
    let mut dice = Dice::new(15);
    // The lowest levels lie too close together to be placed in so few games.
    let [low, middle, high] = [("5", 5), ("7", 7), ("9", 9)];
    let pairs = [[low, middle], [middle, high], [high, low]].into_iter().cycle().take(18);
    let games: String = pairs.map(|pair| game(pair, "?", |_| dice.roll(Variant::Diced))).collect();
    let players = stats("", &games);
    assert_eq!(players.len(), 3);
    for (player, level) in players.iter().zip([5.0, 7.0, 9.0]) {
        assert!((number(&player["level"]) - level).abs() < 1.5, "{player}");
    }
}

#[test]
fn loaded_dice_are_flagged_and_the_opponents_are_not() {
    let mut dice = Dice::new(16);
    let mut roll = |game: &Game| {
        let (first, second) = (dice.roll(game.variant()), dice.roll(game.variant()));
        if game.position().turn() == aleator::Color::White { first.max(second) } else { first }
    };
    let games: String =
        (0..12).map(|_| game([("Cheat", 5), ("Fair", 5)], "?", &mut roll)).collect();
    let players = stats("--depth 1", &games);
    assert!(number(&players[0]["dice_p"]) < 1e-4, "{}", players[0]);
    assert!(number(&players[1]["dice_p"]) > 1e-3, "{}", players[1]);
    let text = run_with("stats - --depth 1 --player cheat", &games).ok();
    assert!(text.starts_with("Cheat: 12 games") && text.contains("loaded"), "{text}");
    assert!(!text.contains("Fair"), "{text}");
}

#[test]
fn the_trend_follows_the_dates() {
    let mut dice = Dice::new(17);
    let newest_first = (10..22).rev().map(|day| {
        let players = [("Ann", if day < 16 { 1 } else { 8 }), ("Bob", 4)];
        game(players, &format!("2026.03.{day}"), |_| dice.roll(Variant::Diced))
    });
    let games: String = newest_first.collect();
    let text = run_with("stats - --depth 1 --player Ann", &games).ok();
    assert!(text.contains("improving"), "{text}");
    assert_eq!(each(&stats("--depth 1", &games)[0]["history"], "date")[0], "2026.03.10");
}

#[test]
fn mistakes_are_sorted_into_kinds() {
    for (fen, moves, kind) in [
        ("4k3/pppp4/8/8/8/q7/1PPP4/4K2R w", "1.(NP)b3", "missed capture"),
        ("6k1/3n1ppp/8/8/8/8/5PPP/R5K1 w", "1.(RP)h3", "missed check"),
        ("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w", "1.(BN)Ba6", "hanging piece"),
    ] {
        let game = format!("[Variant \"Diced\"]\n[FEN \"{fen}\"]\n{moves} *");
        assert_eq!(each(&stats("", &game)[0]["mistakes"], "kind"), [kind], "{moves}");
    }
    let kinds = run(&format!("stats {FIRST_GAME} --json")).lines().remove(0);
    assert!(each(&kinds["mistakes"], "kind").contains(&&"overlooked skip".into()), "{kinds}");
}

#[test]
fn what_cannot_be_known_is_left_out_and_a_bad_game_hides_no_other() {
    let chess = &stats("", "[White \"A\"]\n\n1. e4 e5 2. Nf3 *")[0];
    assert_eq!((&chess["level"], &chess["dice_p"]), (&Value::Null, &Value::Null));
    assert_eq!((&chess["rolls"], &chess["decisions"]), (&0.into(), &2.into()));
    let idle = &stats("", "1.(QP)e4 *")[1];
    assert_eq!([&idle["grade"], &idle["margin"], &idle["trend"]], [&Value::Null; 3]);

    let games = "[White \"A\"]\n\n1.(QR)e4 *\n\n[White \"B\u{1b}[2J\"]\n\n1.(QP)e4 *\n";
    let partial = run_with("stats -", games);
    partial.refused("game 1");
    assert!(partial.out.starts_with('B') && !partial.out.contains('\u{1b}'), "{}", partial.out);
    run_with("stats - --player Zoe", "[White \"Ann\"]\n\n1.(QP)e4 *").refused("'Ann'");
    run_with("stats -", "").refused("no game");
}

fn short_game(white: &str, date: &str) -> String {
    format!(
        "[White \"{white}\"][Black \"Bob\"][Date \"{date}\"]\n1.(QP)e4 (KP)e5 2.(BN)Nf3 1-0\n\n"
    )
}

#[test]
fn stats_and_rate_agree_on_who_played_and_how_often() {
    let games = [("Zoë", "2026.01.01"), (" zoe\u{308} ", "2026.01.02"), ("ZOË", "2026-1-1")];
    let games = games.map(|(white, date)| short_game(white, date)).concat();
    let zoe = &stats("--depth 1 --player zoë", &games)[0];
    assert_eq!((&zoe["player"], &zoe["games"]), (&"Zoë".into(), &2.into()));
    let rated = run_with("rate - --json", &games);
    assert!(rated.err.contains("1 game is repeated"), "{}", rated.err);
    assert_eq!(rated.json()["games"], 2);
}

#[test]
fn games_are_put_in_order_however_their_dates_are_written() {
    let dates = ["2026-03-01", "?", "2026.01.01", "2 Feb 2026", "01/04/2026"];
    let run =
        run_with("stats - --json --depth 1", dates.map(|date| short_game("Ann", date)).concat());
    assert!(run.err.contains("the date '01/04/2026' is not one clear day"), "{}", run.err);
    let due = serde_json::json!(["2026.01.01", null, "2 Feb 2026", "2026-03-01", null]);
    assert_eq!(serde_json::json!(each(&run.lines()[0]["history"], "date")), due);
}
