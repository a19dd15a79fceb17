//! Reading and writing records.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use aleator::{Dice, Game, Token, Variant};
use serde_json::{Value, json};

use crate::{Run, command, data, each, feed, run, run_with};

const FIRST_GAME_END: &str = "6k1/8/4K3/7r/1B1q4/8/8/8 w - - 0 59";

pub fn read(text: impl AsRef<[u8]>) -> Run {
    run_with("convert - --to json", text)
}

pub fn write(text: &str, format: &str) -> String {
    run_with(&format!("convert - --to {format}"), text).ok()
}

/// A text on one line.
pub fn flowing(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The moves of a text's one game, which must need no warning.
#[track_caller]
fn moves(text: &str) -> String {
    let game = read(text).json();
    assert_eq!(game["warnings"], json!([]), "{text}");
    let moves: Vec<_> =
        each(&game["turns"], "san").iter().map(|san| san.as_str().unwrap()).collect();
    format!("{} {}", moves.join(" "), game["result"].as_str().unwrap())
}

/// The games of a text, less the tags that a writer adds.
#[track_caller]
fn games(text: impl AsRef<[u8]>) -> Vec<Value> {
    let run = read(text);
    assert_eq!(run.code, Some(0), "{}", run.err);
    let mut games = run.lines();
    games.iter_mut().for_each(|game| game["tags"] = Value::Null);
    games
}

#[track_caller]
pub fn assert_round_trips(text: &str) {
    let original = games(text);
    assert!(!original.is_empty());
    for format in ["pgn", "spanton", "json"] {
        assert_eq!(games(write(text, format)), original, "{format}");
    }
}

#[test]
fn the_first_game_has_one_warning_and_survives_a_round_trip() {
    let text = data("diced-first-game.txt");
    let run = read(&text);
    assert_eq!(run.err.lines().count(), 1);
    assert!(run.err.starts_with("warning:") && run.err.contains("move 15"), "{}", run.err);
    let game = run.json();
    assert_eq!(game["fen"], FIRST_GAME_END);
    assert_eq!(
        [&game["variant"], &game["result"], &game["reason"]],
        ["diced", "0-1", "resignation"]
    );
    assert_eq!(game["warnings"].as_array().unwrap().len(), 1);
    assert_eq!(game["turns"].as_array().unwrap().len(), 116);
    assert_eq!(game["turns"][88]["rolls"], json!(["54", "61"]));
    assert_round_trips(&text);

    let strict = run_with("convert - --strict", &text);
    strict.refused("move 15");
    assert_eq!(strict.out, "");
}

#[test]
fn each_format_keeps_its_shape() {
    let pgn = data("records/sample.pgn");
    assert_eq!(write(&pgn, "pgn"), pgn);
    assert_eq!(write(&pgn, "spanton"), data("records/sample.txt"));
    assert_eq!(write(&pgn, "json"), data("records/sample.jsonl"));
    assert_round_trips(&pgn);
    assert_eq!(write(&data("records/version-0.1.pgn"), "pgn"), pgn);
    let uncommented = pgn.replace("$2 {[%roll 51] Too loose.} 2... ", "{[%roll 51]} ");
    assert_eq!(flowing(&write(&data("records/version-0.1.jsonl"), "pgn")), flowing(&uncommented));
}

/// Every ending by the rules is among the reference games.
#[test]
fn the_reference_games_survive_every_format() {
    let (mut file, mut endings) = (String::new(), Vec::new());
    for line in data("games.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        file += &format!("[Variant {}]\n[FEN {}]\n\n", case["variant"], case["start"]);
        for token in case["tokens"].as_str().unwrap().split_whitespace() {
            let (roll, mv) = token.split_once(':').unwrap();
            file += &format!("({roll}){mv} ");
        }
        file += "\n\n";
        endings.push(case);
    }
    let read = games(&file);
    assert_eq!(read.len(), endings.len());
    for (game, case) in read.iter().zip(&endings) {
        assert_eq!(game["fen"], case["fen"]);
        let status =
            [&game["result"], &game["reason"]].map(|word| word.as_str().unwrap_or("playing"));
        assert_eq!(status.join(" "), case["status"]);
    }
    assert_round_trips(&file);
}

/// Random games as JSON, and the position that each ends in.
fn random_games(variant: Variant, count: u64) -> (String, Vec<String>) {
    let (mut file, mut ends) = (String::new(), Vec::new());
    for seed in 0..count {
        let (mut game, mut dice, mut turns) = (Game::new(variant), Dice::new(seed), Vec::new());
        while game.outcome().is_none() && turns.len() < 40 + 10 * seed as usize {
            let (roll, side) = (dice.roll(variant), game.position().turn().to_string());
            let moves = game.position().legal_moves(roll);
            let mv = moves.get(turns.len() * 7919 % moves.len().max(1)).copied();
            game.play(Token { roll, mv }).unwrap();
            let mv = mv.map_or("0000".to_owned(), |mv| mv.to_string());
            turns.push(json!({"side": side, "rolls": [roll.to_string()], "move": mv}));
        }
        file += &format!("{}\n", json!({"variant": variant.to_string(), "turns": turns}));
        ends.push(game.position().to_string());
    }
    (file, ends)
}

#[test]
fn random_games_survive_every_format() {
    for variant in [Variant::Diced, Variant::SixSpells] {
        let (file, ends) = random_games(variant, 30);
        assert_eq!(each(&games(&file).into(), "fen"), ends.iter().collect::<Vec<_>>());
        assert_round_trips(&file);
    }
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_replays_diced_pgn() {
    const SCRIPT: &str = "
import sys, chess.pgn
while (game := chess.pgn.read_game(sys.stdin)) is not None:
    assert not game.errors
    print(game.end().board().board_fen())";
    let (file, mut ends) = random_games(Variant::Diced, 30);
    ends.push(FIRST_GAME_END.to_owned());
    let pgn = write(&(file + &data("diced-first-game.txt")), "pgn");
    let mut python = Command::new("python3");
    python.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let boards = feed(python, pgn.replace("[Variant \"Diced\"]\n", "").as_bytes()).ok();
    let expected: Vec<_> = ends.iter().map(|fen| fen.split(' ').next().unwrap()).collect();
    assert_eq!(boards.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_game_is_picked_out_of_a_blog() {
    let expected = "e4 -- d4 c5 dxc5 Nf6 Nc3 -- e5 h6 Ke2 Qa5 exf6 1-0";
    let blog = data("records/blog.txt");
    assert_eq!(moves(&blog), expected);
    let thrice = games(blog.repeat(3)).into();
    assert_eq!(each(&thrice, "fen"), [&games(&blog)[0]["fen"]; 3]);
    assert_eq!(each(&thrice, "result"), ["1-0"; 3]);
}

#[test]
fn a_remark_that_quotes_an_earlier_move_with_its_roll_is_left_out_with_a_warning() {
    let game = read("1.(QP)e4 (QP)e5\nI like 1...(QP)c5 2.(NN)Nf3 more.\n2.(QP)d4 0-1").json();
    assert_eq!(each(&game["turns"], "san"), ["e4", "e5", "d4"]);
    assert!(game["warnings"][0].as_str().unwrap().starts_with("line 2: 'c5'"));
}

#[test]
fn pgn_is_read_as_the_writer_meant() {
    let text = "A title\n\n% an escape\n1.e4!? d5 $1 2 exd5 ; 2. Nf3 1-0\n2. ... e5 (2... Qxd5 {)} (2... c6))\n\
        3. dxe6 e.p. Be7 4. exf7+ Kd7 5. fxg8Q Z0 6. Ngf3 +- a6 7. Bc4 a5 8. 0-0 {1-0\n\n[%clk 0:01]} ½–½";
    let expected = "e4 d5 exd5 e5 dxe6 Be7 exf7+ Kd7 fxg8=Q -- Nf3 a6 Bc4 a5 O-O 1/2-1/2";
    assert_eq!(moves(text), expected);
    assert_eq!(read(text).json()["variant"], "chess");
    assert_round_trips(text);
    assert_eq!(moves("[FEN \"3k4/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n0-0-0+"), "O-O-O+ *");
    assert_eq!(moves("1. e4 { [%clk 0:01] [%ROLL QP] fine } e5 {[%roll 1-5]} 1 - 0"), "e4 e5 1-0");
}

#[test]
fn the_inventors_notation_is_read_as_people_type_it() {
    for text in [
        "1.(QP)e4 (QR)-- 2.(NN)Nf3 -- 3.(KP)d4",
        "1. (QP) e4 (QR) -- 2. (NN) Nf3 2... -- 3. (KP) d4",
        "1.(qp)E4 (qr)— 2.(nn)NF3 2…– 3.(kp)D4",
        "1.(5,1)e2-e4, (Q R)pass; 2.(2-2)♘f3 3.(61)d2d4.",
        "(QP)e4(QR)--(NN)Nf3(KP)d4",
        "1.(QP)e4 (QR)\n2.(NN)Nf3\n3.\n(KP)d4",
        "1.\u{a0}(QP)e4\t1. (QR)-\t2.(NN)Nf3 3.(KP)d4",
    ] {
        assert_eq!(moves(text), "e4 -- Nf3 -- d4 *", "{text}");
    }
    assert_eq!(read("1.(2)Qc3 (1)e5").json()["variant"], "sixspells");
}

#[test]
fn a_skip_that_is_overlooked_is_told_from_one_that_is_not_written() {
    let sides = |text: &str| {
        assert_round_trips(text);
        let game = read(text).json();
        (game["turns"].as_array().unwrap().len(), game["warnings"].as_array().unwrap().len())
    };
    // Either side could pass with these rolls, so only the numbers tell.
    assert_eq!(sides("1.(PP)a3 (KQ)--"), (2, 1));
    assert_eq!(sides("1.(PP)a3 2.(KQ)--"), (3, 0));
    assert_eq!(sides("1.(QP)a3 (PP)a6 2.(KQ)--"), (3, 1));
    assert_eq!(sides("1.(QP)a3 (PP)a6 (KQ)--"), (4, 0));
    assert_eq!(sides("(PP)e4 (QP)e6"), (2, 1));
    assert_eq!(sides("(PP)e4 (QP)d4"), (3, 0));
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let pgn = data("records/sample.pgn");
    let expected = read(&pgn).ok();
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{pgn}");
    let saved: [Vec<u8>; 9] = [
        marked.clone().into(),
        pgn.replace('\n', "\r\n").into(),
        pgn.replace('\n', "\r").into(),
        pgn.replace('\n', "\n\n").into(),
        pgn.replace('\n', " ").into(),
        pgn.replace("0-1\n\n[", "0-1\u{feff}[").into(),
        pgn.chars().map(|c| c as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        assert_eq!(read(bytes).ok(), expected, "form {index}");
    }
}

#[test]
fn tags_of_any_content_survive() {
    let tags = json!({"White": "a \"b\"] {c} \\", "Black": "\\\"]", "Own_Tag": " ; 1-0 [x \"y\"]", "Empty": ""});
    let game = json!({"variant": "diced", "tags": tags, "turns": []}).to_string();
    for format in ["pgn", "spanton"] {
        let read = read(write(&game, format)).json();
        tags.as_object()
            .unwrap()
            .iter()
            .for_each(|(name, value)| assert_eq!(&read["tags"][name], value));
    }
    let unset = read(r#"{"variant": "diced", "tags": {"Site": null}, "turns": []}"#).json();
    assert_eq!(unset["tags"], json!({}));
    let loose = read("[White \"J \"Rook\" D\"] [Site \"C:\\\"]\n[Black “Q”]\n*").json();
    assert_eq!(loose["tags"], json!({"White": "J \"Rook\" D", "Site": "C:\\", "Black": "Q"}));
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    let good = "[Event \"good\"]\n\n1. e4 {[%roll 51]} *\n\n";
    for (bad, cause) in [
        ("1. e4 {[%roll 54]} *", "game 2: line 7, move 1. 'e4': roll QR does not allow the pawn"),
        ("1. e4 {[%roll 51]} e5 *", "move 1... 'e5': its roll is missing"),
        ("1. e4 {[%roll 57]} e5 {[%roll 51]} *", "'57' is not a roll"),
        ("1. e4 {[%roll 54 51]} *", "no further try"),
        ("1. -- {[%roll 51]} *", "may not pass"),
        ("1. e4 {[%roll 51]} -- *", "no skip is due"),
        ("1. e4 {[%roll 51]} oops *", "'oops' is not a move (it follows e4 of move 1)"),
        ("1. e4 {[%roll 51", "never closed"),
        ("1. e4 (1. d4 *", "line 7: a variation opens"),
        ("1.(QP)e4 2.(QR)--", "it is Black's turn at move 1"),
        ("1.(QP)e4 (QX)e5", "'QX' is not a roll"),
        ("1.(QP)e4 (QP)e9", "move 1... 'e9'"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "given as 1-0, but is 0-1 checkmate"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "the game is over"),
        ("[Result \"0-1\"]\n1. e4 1-0", "the Result tag is 0-1"),
        ("[Variant \"Atomic\"]\n1. e4 *", "unknown variant 'Atomic'"),
        ("[FEN \"8/8 w\"]\n*", "FEN '8/8 w'"),
        ("[White \"open\n[Black \"b\"]\n\n1. e4 *", "is not a tag"),
    ] {
        let run = read(format!("{good}[Event \"bad\"]\n\n{bad}\n\n{good}"));
        run.refused(cause);
        assert_eq!(run.err.lines().count(), 1, "{}", run.err);
        assert!(run.err.contains("game 2: "), "{}", run.err);
        assert_eq!(each(&run.lines().into(), "tags"), [&json!({"Event": "good"}); 2], "{bad}");
    }
}

#[test]
fn a_doubtful_record_gets_a_warning() {
    for (text, warning) in [
        ("[Result \"1-0\"]\n1. e4 e5", "may be cut short"),
        ("[Termination \"checkmate\"]\n1. e4 1-0", "do not end in checkmate"),
        ("1.(QP)e4 (QP)e5 3.(QP)d4", "move 2: it is numbered 3"),
        ("1. e4 e5\n1. d4 d5", "move 2: it is numbered 1"),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"]\n1.(6)Ra2", "missing pieces were assumed"),
    ] {
        let game = read(text).json();
        assert!(game["warnings"][0].as_str().unwrap().contains(warning), "{game}");
        run_with("convert - --strict", text).refused("--strict");
    }
}

#[test]
fn what_is_no_record_is_refused() {
    read("").refused("no game found");
    read("Dear diary,\nnothing happened.").refused("no game found");
    read(b"PK\x03\x04\x00\x00").refused("not plain text");
    read("{\"variant\": 3}").refused("not a game");
    run("convert no-such-file").refused("cannot read no-such-file");
    run("convert tests").refused("directory");
    run_with("convert - --variant sixspells", "1.(QP)e4").refused("diced, not sixspells");
}

#[test]
fn limits_are_refused_by_name() {
    read("x".repeat(9 << 20)).refused("the line is longer than the limit of 8 MiB");
    read(("x".repeat(1000) + "\n").repeat(9000))
        .refused("the game is longer than the limit of 8 MiB");
    read(format!("1. e4 {}", ",".repeat(500_001))).refused("limit of 500000 words");
    read(format!("1. e4 {}", "(".repeat(2000))).refused("limit of 1000");
    read(format!("1. e4 {}", "$1 ".repeat(500_001))).refused("limit of 500000 words");
    read(format!("1.(QP)a3 {}", "(QK)-- ".repeat(50_001))).refused("limit of 50000 moves");
    read(format!("1. e4 {}", "-- ".repeat(50_001))).refused("limit of 50000 moves");
    read((0..501).map(|n| format!("[T{n} \"\"]")).collect::<String>()).refused("limit of 500");
}

#[test]
fn games_are_written_before_the_input_ends() {
    let pgn = write(&data("diced-first-game.txt"), "pgn");
    for game in [pgn.split_once("\n\n").unwrap().1, &pgn, &data("diced-first-game.txt")] {
        let mut child = command("convert - --to json").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(game.repeat(3).as_bytes()).unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert!(line.contains(FIRST_GAME_END));
        drop(input);
        child.wait().unwrap();
    }
}

#[test]
fn no_damage_to_a_record_causes_a_crash() {
    let texts =
        [data("records/sample.pgn"), data("records/blog.txt"), data("records/sample.jsonl")];
    let mut file = Vec::new();
    for text in texts.iter().map(String::as_bytes) {
        for cut in 0..text.len() {
            let sign = b"()[]{}\"\\;$.-*\n1"[cut % 15];
            file.extend(
                [&text[..cut], &[sign], &text[cut + 1..], b"\n\n", &text[..cut], b"\n\n"].concat(),
            );
        }
    }
    let run = read(file);
    run.refused("error:");
    assert!(run.lines().len() > 1000);
}

#[test]
fn no_move_or_result_is_dropped_or_invented_in_silence() {
    let start = "1.(QP)e4 (KP)e5";
    for (text, game, warning) in [
        ("1.(QP) e4\nBlack replied (KP) e5 at once.".to_owned(), "1.(QP)e4 *", "'e5' stands apart"),
        (format!("{start} 2.(QB Bc4 0-1"), "(KP)e5 0-1", "'QB' follows the last move"),
        (format!("{start} 2.Bc4 Bc5 1-0"), "(KP)e5 1-0", "'Bc4' follows the last move"),
        (
            format!("{start}\nBetter is 2.(QB)Bb5 but I played\n2.(QB)Bc4"),
            "e5 2.(QB)Bc4 *",
            "'Bb5' is replaced",
        ),
        (format!("Rolls go in front, as in (QP)d4.\n\n{start}"), start, "'d4' is replaced"),
        (format!("{start}\nA 1-0 result would be nice."), "(KP)e5 *", ""),
    ] {
        let run = run_with("convert - --to spanton", text.as_str());
        assert!(
            run.err.contains(warning) && run.err.is_empty() == warning.is_empty(),
            "{text}: {}",
            run.err
        );
        let written = flowing(&run.ok());
        let outside =
            written.split('{').map(|part| part.split_once("} ").map_or(part, |parts| parts.1));
        assert!(
            outside.collect::<String>().replace("1...", "").contains(game),
            "{text}: {written}"
        );
    }
    run_with("convert - --to pgn", format!("{start} 2.(QB) Bc9 (QB) Bc5 0-1")).refused("Bc9");
}

#[test]
fn a_resignation_in_words_is_a_result_only_where_it_is_plain() {
    for (ending, result) in [
        ("\nBlack resigns.", "1-0"),
        (" white resigned\n\nThanks for reading.", "0-1"),
        ("\nBlack resigns.\n0-1", "0-1"),
        ("\nLast week, Black resigned.", "*"),
        ("\nBlack resigns too often.", "*"),
    ] {
        assert_eq!(moves(&format!("1.(QP)e4 (KP)e5{ending}")), format!("e4 e5 {result}"));
    }
    assert_eq!(moves("1.(QP)e4\nWhite resigns\n1...(KP)e5"), "e4 e5 *");
    let two = games("1.(QP)e4\nBlack resigns.\n1.(QP)d4");
    assert_eq!(each(&two.into(), "result"), ["1-0", "*"]);
}

#[test]
fn many_files_are_read_or_one_game_of_each() {
    let (pgn, blog) = ("tests/data/records/sample.pgn", "tests/data/records/blog.txt");
    let all = run(&format!("convert {pgn} no-such-file {blog} --json"));
    all.refused("cannot read no-such-file");
    assert_eq!(all.lines().len(), 3);
    for command in ["convert", "review --depth 1"] {
        assert_eq!(
            run(&format!("{command} {pgn} --game-number 2 --json")).json()["variant"],
            "sixspells"
        );
        run(&format!("{command} {pgn} --game-number 3")).refused("the last is game 2");
    }
}
