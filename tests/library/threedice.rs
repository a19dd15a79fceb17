//! Three-dice chess: its reference data, notation, records and live games.

use std::collections::HashSet;

use aleator::{
    Color, Dice, Effect, Game, LiveGame, Need, PlayerKind, Position, ReadOptions, Record,
    RecordReader, Roll, Token, Variant,
};

use crate::{cases, game, text};

const GAME: Variant = Variant::ThreeDice;
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn played(fen: &str, tokens: &str) -> Game {
    let mut game = game(GAME, fen);
    tokens.split_whitespace().for_each(|token| game.play_text(token).expect(token));
    game
}

fn tokens(game: &Game) -> String {
    let tokens = game.steps().iter().map(|step| Token { roll: step.roll.unwrap(), mv: step.mv });
    tokens.map(|token| token.to_string()).collect::<Vec<_>>().join(" ")
}

fn reference_games() -> impl Iterator<Item = (serde_json::Value, Game)> {
    cases("threedice-games.jsonl").into_iter().map(|case| {
        let game = played(text(&case, "start"), text(&case, "tokens"));
        (case, game)
    })
}

/// Counts the whole turns that the referee allows, and gathers the boards that they reach.
fn whole_turns(game: &mut Game, roll: Roll, boards: &mut HashSet<String>) -> u64 {
    let mut count = 0;
    for mv in game.position().legal_moves(roll) {
        game.play(Token { roll, mv: Some(mv) }).unwrap();
        count += match game.position().dice_left() {
            Some(left) => whole_turns(game, left, boards),
            None => {
                boards.insert(game.position().to_string().split(' ').take(1).collect());
                1
            }
        };
        game.undo();
    }
    count
}

#[test]
fn reference_positions_have_their_moves_turns_and_tokens() {
    for case in cases("threedice-positions.jsonl") {
        let (fen, mut first_tokens) = (text(&case, "fen"), 0);
        let mut game = game(GAME, fen);
        for &roll in GAME.rolls() {
            let moves = game.position().legal_moves(roll);
            let mut moves: Vec<_> = moves.iter().map(ToString::to_string).collect();
            moves.sort();
            let expected = text(&case["legal"], &roll.to_string());
            assert_eq!(moves.join(" "), expected.replace("0000", ""), "{fen} {roll}");
            first_tokens += moves.len().max(1) as u128;
            // The generator's own tests count every roll's turns. The referee is slower.
            let counts = &case["turns"][roll.to_string()];
            if counts[0].as_u64() < Some(300) {
                let mut boards = HashSet::new();
                let turns = whole_turns(&mut game, roll, &mut boards);
                assert_eq!(*counts, serde_json::json!([turns, boards.len()]), "{fen} {roll}");
            }
        }
        assert_eq!(game.position().perft(1), Ok(first_tokens), "{fen}");
    }
}

#[test]
fn reference_games_end_as_they_should_and_every_fen_and_san_reads_back() {
    for (case, mut game) in reference_games() {
        assert_eq!(game.position().to_string(), text(&case, "fen"));
        assert_eq!(game.outcome().unwrap().to_string(), text(&case, "status"));
        assert_eq!(crate::game(GAME, text(&case, "fen")).outcome(), game.outcome());
        for step in game.steps() {
            let fen = step.before.to_string();
            assert_eq!(Position::from_fen(GAME, &fen).unwrap().to_string(), fen);
            if let Some((roll, mv)) = step.roll.zip(step.mv) {
                assert_eq!(step.before.parse_move(roll, &step.san()), Ok(mv), "{fen}");
            }
        }
        while game.undo() {}
        assert_eq!(game.position().to_string(), text(&case, "start"));
    }
}

#[test]
fn reference_games_survive_every_format() {
    for (case, game) in reference_games() {
        let record = Record::new(game);
        for written in [record.to_pgn(), record.to_spanton(), record.to_json()] {
            let read: Record = written.parse().expect(&written);
            assert_eq!(tokens(&read.game), text(&case, "tokens"), "{written}");
            assert_eq!((read.game.outcome(), read.warnings.len()), (record.game.outcome(), 0));
        }
    }
}

#[test]
fn the_rolls_are_56_and_fair_and_read_in_every_form() {
    let mut dice = Dice::new(2020);
    let rolls: Vec<_> = (0..36_000).map(|_| dice.roll(GAME)).collect();
    let deviation = |&roll| {
        let expected = 36_000.0 * GAME.chance(roll);
        (rolls.iter().filter(|&&r| r == roll).count() as f64 - expected).powi(2) / expected
    };
    assert!(GAME.rolls().len() == 56 && GAME.rolls().is_sorted());
    // Fair dice exceed this once in a thousand runs.
    assert!(GAME.rolls().iter().map(deviation).sum::<f64>() < 93.2);
    for text in ["531", "135", "5,3,1", "5-3-1", "5 3 1", "PBQ", "qbp"] {
        assert_eq!(GAME.parse_roll(text).unwrap().to_string(), "531", "{text}");
    }
    for text in ["", "0", "5", "53", "5,3", "53,1", "537", "5311", "5,3,1,1"] {
        assert!(GAME.parse_roll(text).is_err(), "{text}");
    }
    for name in ["threedice", "Three Dice", "Three-Dice Chess", "Dice Chess"] {
        assert_eq!(name.parse(), Ok(GAME));
    }
}

#[test]
fn a_fen_has_the_dice_left_and_every_right_to_capture_en_passant() {
    for (fen, tokens, expected) in [
        (START, "531:e4", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1 BQ"),
        ("4k3/8/8/8/8/8/8/4K3 b - - 0 1 kpk", "", "4k3/8/8/8/8/8/8/4K3 b - - 0 1 pkk"),
        ("4k3/8/8/8/8/8/8/4K3 b - - 0 1 -", "", "4k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        (
            "4k3/8/8/8/1p3p2/8/P1P1P3/4K3 w",
            "111:e4 a4",
            "4k3/8/8/8/Pp2Pp2/8/2P5/4K3 w - a3e3 0 1 P",
        ),
        (
            "4k3/8/8/8/1p3p2/8/P1P1P3/4K3 w",
            "111:e4 a4 c4",
            "4k3/8/8/8/PpP1Pp2/8/8/4K3 b - a3c3e3 0 1",
        ),
        (
            "4k3/8/8/8/1p3p2/8/P1P1P3/4K3 w",
            "111:e4 a4 e5",
            "4k3/8/8/4P3/Pp3p2/8/2P5/4K3 b - a3 0 1",
        ),
        ("4k3/8/8/8/Pp5P/8/8/4K3 b - h3a3", "", "4k3/8/8/8/Pp5P/8/8/4K3 b - a3 0 1"),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "644:O-O", "4k3/8/8/8/8/8/8/R4RK1 w - - 1 1 R"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "444:Rxe8", "4R3/8/8/8/8/8/8/K7 b - - 0 1"),
    ] {
        assert_eq!(played(fen, tokens).position().to_string(), expected);
    }
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 PPPP", "up to three"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 1", "up to three"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 P P", "follows the last field"),
        ("4k3/8/8/8/8/8/8/4K3 w - a3c 0 1", "not a square"),
        ("8/8/8/8/8/8/8/8 w", "White has no king"),
        ("8/8/8/8/8/8/8/4K3 b - - 0 1 p", "no king"),
        ("P3k3/8/8/8/8/8/8/4K3 b", "pawn on a8"),
    ] {
        let error = Position::from_fen(GAME, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_illegal_token_is_refused_with_its_cause() {
    for (fen, tokens, token, cause) in [
        (START, "", "e2e4", "needs its roll"),
        (START, "", "53:e2e4", "has three dice"),
        (START, "", "531:g1f3", "does not allow the knight move"),
        (START, "", "531:a2a3", "would spend fewer"),
        (START, "", "531:0000", "may not pass"),
        (START, "531:e4", "531:Bc4", "has QB still to play"),
        (START, "531:e4", "--", "may not pass"),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "", "665:O-O", "a king and a rook"),
        ("5k2/6P1/8/8/8/8/8/K7 w", "", "111:g7f8q", "promotes nothing"),
        ("5k2/6P1/8/8/8/8/8/K7 w", "111:gxf8", "11:0000", "1-0 king-captured"),
    ] {
        let error = played(fen, tokens).play_text(token).unwrap_err().to_string();
        assert!(error.contains(cause), "{token}: {error}");
    }
}

#[test]
fn only_the_fifty_moves_draw_and_only_when_a_turn_ends() {
    let mut game = played("7k/8/8/8/8/8/r7/KR6 w - - 98 70", "644:Rb3 Rb4");
    assert_eq!((game.outcome(), game.steps()[1].effect), (None, Effect::Continue));
    game.play_text("Kxa2").unwrap();
    assert_eq!((game.outcome(), game.steps()[2].effect), (None, Effect::Move));
    let shuffle = "662:Kb1 Ka1 662:Kg8 Kh8 ".repeat(5);
    assert_eq!(played("7k/8/8/8/8/8/8/K7 w", &shuffle).outcome(), None);
}

#[test]
fn a_record_is_written_with_each_roll_once() {
    let record: Record = "1.(QBP)e4 Bc4! {Aiming.} Qh5 (KQR)--".parse().unwrap();
    let pgn = record.to_pgn();
    assert!(pgn.contains("[Variant \"Three Dice\"]"), "{pgn}");
    assert!(
        pgn.contains("1. e4 {[%roll 531]} Bc4 $1 {Aiming.} Qh5 1... -- {[%roll 654]} *"),
        "{pgn}"
    );
    let plain = Record::new(record.game.clone());
    assert_eq!(plain.to_spanton().trim(), "1.(QBP)e4 Bc4 Qh5 (KQR)-- *");
    let json: serde_json::Value = serde_json::from_str(&record.to_json()).unwrap();
    assert_eq!(record.to_json().parse::<Record>().unwrap().to_pgn(), pgn);
    let turn = &json["turns"][0];
    assert_eq!((text(turn, "move"), text(turn, "san")), ("e2e4", "e4"));
    assert_eq!(turn["moves"], serde_json::json!(["e2e4", "f1c4", "d1h5"]));
    assert_eq!(turn["sans"], serde_json::json!(["e4", "Bc4", "Qh5"]));
    assert_eq!(
        (&turn["rolls"], &turn["glyphs"]),
        (&serde_json::json!(["531"]), &serde_json::json!([1]))
    );
}

#[test]
fn a_record_is_read_as_people_type_it() {
    const TAG: &str = "[Variant \"Dice Chess\"]\n\n";
    let expected = "531:e2e4 53:f1c4 5:d1h5 654:0000 551:h5f7 51:f7e8";
    for written in [
        "1. e4 {[%roll 531]} Bc4 Qh5 -- {[%roll 654]} 2. Qxf7+ {[%roll 551]} Qxe8# 1-0",
        "1. e4 Bc4 Qh5 {[%roll PBQ]} 1... -- {[%roll 654]} 2. Qxf7 Qxe8 {[%roll 155]} 1-0",
        "1. e4 {[%roll 531]} Bc4 {[%roll 53]} Qh5 {[%roll 531]} -- {[%roll 654]} 2. Qf7 {[%roll 551]} Qe8",
        &format!(
            "{TAG}1. e4 Bc4 Qh5 1... -- {{[%roll 6 5 4]}} 2. Qxf7 {{[%roll 5, 5, 1]}} Qxe8 1-0"
        ),
        "1.(QBP)e4 Bc4 Qh5 (KQR)-- 2.(QQP)Qxf7 Qxe8 1-0",
        "1. (531) e4, Bc4, Qh5 (654) 2. (1,5,5) h5f7 f7e8",
        "Ann (165) – Ben (144)\n\n1.(pbq)e2-e4 Bf1-c4\nQd1-h5 Bold.\n\n1...(RQK)-- Ouch.\n\n2.(QQP)Qxf7\nQxe8 1-0",
        "1.(QBP)e4 (QB)Bc4 (Q)Qh5 1...(KQR)-- 2.(QQP)Qxf7 (QP)Qxe8",
    ] {
        let record: Record = written.parse().expect(written);
        assert_eq!(
            (tokens(&record.game).as_str(), record.result()),
            (expected, "1-0"),
            "{written}"
        );
        assert_eq!(record.warnings, [""; 0], "{written}");
    }
    for (written, cause) in [
        ("1.(QBP)e4 Bc4 (NNP)e5", "White has Q still to play, and so not NNP"),
        ("1. e4 {[%roll 531]} Bc4 1... e5 {[%roll 111]}", "a roll or a move is missing"),
        ("1. Nf3 {[%roll 552]} e4 *", "its roll is missing"),
        ("1. e4 {[%roll 531 531]}", "may not pass"),
        (
            r#"{"variant":"threedice","turns":[{"rolls":["531"],"move":"d2d4","moves":["e2e4"]}]}"#,
            "not the first",
        ),
    ] {
        let error = written.parse::<Record>().unwrap_err().to_string();
        assert!(error.contains(cause), "{written}: {error}");
    }
}

#[test]
fn three_digits_in_a_blog_of_another_game_stay_a_remark() {
    let record: Record = "1.(QP)e4 (165) (KP)e5 (KRK) is far off.".parse().unwrap();
    assert_eq!(tokens(&record.game), "51:e2e4 61:e7e5");
}

#[test]
fn a_variation_replaces_a_turn_or_its_last_move() {
    let written = "1. e4 {[%roll 531]} Bc4 (Bb5 Qf3) Qh5 (Qf3) (1. d4 Bf4 Qd3 1... e5 Nc6 Nf6) \
                   (1. c4 {[%roll 511]} Qa4) *";
    let record: Record = written.parse().unwrap();
    for text in [record.to_pgn(), record.to_spanton(), record.to_json()] {
        let again: Record = text.parse().expect(&text);
        let variations = again.annotations.values().flat_map(|said| &said.variations);
        assert_eq!(
            variations.map(|variation| tokens(&variation.game)).collect::<Vec<_>>(),
            [
                "531:e2e4 53:f1b5 5:d1f3",
                "531:e2e4 53:f1c4 5:d1f3",
                "531:d2d4 53:c1f4 5:d1d3 221:e7e5 22:b8c6 2:g8f6",
                "511:c2c4 51:d1a4"
            ],
            "{text}"
        );
    }
}

#[test]
fn games_that_begin_or_stop_in_mid_turn_survive_every_format_and_being_joined() {
    let mid_turn = played(START, "531:e4").position().to_string();
    let games = [played(&mid_turn, "Bc4 Qh5 111:a6"), played(&format!("{START} PBQ"), "e4 Bc4")];
    for write in [Record::to_pgn, Record::to_spanton, Record::to_json] {
        let file: String =
            games.iter().map(|game| write(&Record::new(game.clone())) + "\n").collect();
        let read = RecordReader::new(file.as_bytes(), ReadOptions::default());
        let read: Vec<_> = read.map(|record| record.expect(&file).game.steps().to_vec()).collect();
        assert_eq!(read, games.each_ref().map(|game| game.steps().to_vec()), "{file}");
    }
}

#[test]
fn a_live_game_throws_once_a_turn_and_goes_back_a_move_at_a_time() {
    let mut live = LiveGame::new(Game::new(GAME), [PlayerKind::Person; 2], Some(Dice::new(5)));
    let play = |live: &mut LiveGame| {
        while live.game().steps().len() < 12 {
            let roll = live.roll().unwrap();
            live.play(live.game().position().legal_moves(roll).first().copied()).unwrap();
        }
        live.game().clone()
    };
    let first = play(&mut live);
    let mut dice = Dice::new(5);
    for turn in Record::new(first.clone()).turns() {
        assert_eq!(turn.rolls, [dice.roll(GAME)]);
    }
    for step in first.steps().iter().rev().filter(|step| step.mv.is_some()) {
        live.take_back().unwrap();
        assert_eq!((*live.game().position(), live.roll()), (step.before, step.roll));
    }
    assert_eq!(tokens(&play(&mut live)), tokens(&first));
}

#[test]
fn own_dice_are_asked_for_once_a_turn_and_each_move_is_told() {
    let mut live = LiveGame::new(Game::new(GAME), [PlayerKind::Person; 2], None);
    live.enter_roll(GAME.parse_roll("QRP").unwrap()).unwrap();
    let mut told = vec![live.play("a2a4".parse().ok()).unwrap().to_string()];
    assert!(matches!(live.need(), Need::Move(left) if left.to_string() == "54"));
    assert!(live.enter_roll(GAME.parse_roll("QQQ").unwrap()).is_err());
    told.push(live.play("a1a3".parse().ok()).unwrap().to_string());
    assert_eq!(
        told,
        [
            "White rolls QRP (queen, rook, pawn) and plays a4.",
            "White plays Ra3, with no move left for a queen."
        ]
    );
    assert_eq!((live.need(), live.game().position().turn()), (Need::Roll, Color::Black));
}
