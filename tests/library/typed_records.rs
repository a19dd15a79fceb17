//! Games as players type them, and as other tools pass them on.

use aleator::{ReadOptions, Record, RecordReader};
use serde_json::Value;

const WON: &str = "531:e2e4 53:f1c4 5:d1h5 654:0000 551:h5f7 51:f7e8 1-0 king-captured";

/// The tokens and the ending of a game that gets no warning, and is the same in every format.
#[track_caller]
fn read(text: &str) -> String {
    let record: Record = text.parse().expect(text);
    assert_eq!(record.warnings, [""; 0], "{text}");
    aleator_readers::records(text.as_bytes());
    let steps = record.game.steps().iter();
    let tokens =
        steps.map(|step| aleator::Token { roll: step.roll.unwrap(), mv: step.mv }.to_string());
    let ending = record.game.outcome().map_or("*".to_owned(), |outcome| outcome.to_string());
    tokens.chain([ending]).collect::<Vec<_>>().join(" ")
}

/// The error or the first warning.
#[track_caller]
fn complaint(text: &str) -> String {
    text.parse::<Record>().map_or_else(|error| error.to_string(), |record| record.warnings.concat())
}

#[test]
fn a_game_may_end_between_a_roll_and_its_move() {
    let opening = "531:e2e4 53:f1c4 5:d1h5";
    for (text, due) in [
        ("1.(QBP)e4 Bc4 Qh5 (NNP) 1/2-1/2", format!("{opening} 1/2-1/2 agreement")),
        ("1.(QBP)e4 Bc4 Qh5 (NNP) Black resigns.", format!("{opening} 1-0 resignation")),
        ("1.(QBP)e4 Bc4 Qh5 (NNP) White wins on time", format!("{opening} 1-0 time")),
        ("1. QBP e4 Bc4 Qh5 NNP", format!("{opening} *")),
        (
            "1. e4 {[%roll 531]} Bc4 Qh5 1... -- {[%roll 221]} 1-0",
            format!("{opening} 1-0 resignation"),
        ),
        ("1. e4 {[%roll 531]} Bc4 Qh5 {[%roll 221]} 1-0", format!("{opening} 1-0 resignation")),
        ("1. e4 {[%roll 51]} {[%roll 61]} 1-0", "51:e2e4 1-0 resignation".to_owned()),
        ("1.(QBP)e4 (QB) 0-1", "531:e2e4 0-1 resignation".to_owned()),
        ("1.(QBP) 0-1", "0-1 resignation".to_owned()),
        ("1.(2)Qc3 (1) 1-0", "2:d1c3 1-0 resignation".to_owned()),
        ("1. e4 {[%roll 51]} 1... {[%roll 61]} *", "51:e2e4 *".to_owned()),
        ("[FEN \"4k2R/8/8/8/8/8/8/K7 b\"]\n1...(RB)(KP) 1-0", "43:0000 1-0 resignation".to_owned()),
        (
            r#"{"variant":"diced","turns":[{"rolls":["51"]}],"result":"0-1"}"#,
            "0-1 resignation".to_owned(),
        ),
    ] {
        assert_eq!(read(text), due, "{text}");
    }
    let record: Record = "1.(QP)e4 (NP) 1-0".parse().unwrap();
    assert_eq!(record.annotations[&1].comment, "Black rolled NP, and did not move.");
    assert!(complaint("1.(QP)e4 (NP) 2.(QP)d4 1-0").contains("may not pass"));
    assert!(complaint("1. e4 {[%roll 54 61]} 1-0").contains("no further try"));
    assert!(complaint("1.(QBP)e4 Bc4 (NNP) 1-0").contains("White has Q still to play"));
}

#[test]
fn rolls_are_read_as_players_type_them() {
    for text in [
        "1.(QBP)e4 Bc4 Qh5 (KQR)-- 2.(QQP)Qxf7 QxK",
        "1. QBP e4 Bc4 Qh5 KQR -- 2. QQP Qxf7 Qxe8 1-0",
        "1. qbp: e4, Bc4, Qh5\nkqr: pass\n2. qqp: Qxf7 Qxk#",
        "1. 531 e4 $1 Bc4 Qh5\n654 -- 2. 5-5-1 Qxf7 Qxe8",
        "[Q,B,P] e4 Bc4 Qh5\n[K,Q,R] --\n[Q, Q, P] Qxf7 Qxe8",
        "1. (queen, bishop, pawn) e4 Bc4 Qh5 [King Queen Rook] -- 2. (Q+Q+P) Qxf7 Qxe8",
        "1.(♕♗♙)e4 ♗c4 ♕h5 (♚, ♛, ♜)-- 2. ♕♕♙\u{fe0e} ♕xf7 ♕x♚",
        "1. ⚄⚂⚀ e4 Bc4 Qh5 ⚅⚄⚃ -- 2. ⚄⚄⚀ Qxf7 Qxe8",
        "```text\n531:e2e4 53:f1c4 5:d1h5 654:0000 551:h5f7 51:f7e8\n```",
        "> 1.(QBP)e4 Bc4 Qh5\n> (KQR)-- 2.(QQP)Qxf7\n> Qxe8 1-0",
        "Ann wrote:\n>> [White \"Ann\"]\n>>\n> > 1. e4 {[%roll\n>> 531]} Bc4 Qh5 -- {[%roll 654]} 2. Qxf7 {[%roll 551]} Qxe8 1-0",
    ] {
        assert_eq!(read(text), WON, "{text}");
    }
    assert_eq!(read("1. QP e4 KP e5 2. BN Nf3"), "51:e2e4 61:e7e5 32:g1f3 *");
    assert_eq!(read("2:d1c3 1:e7e5"), "2:d1c3 1:e7e5 *");
    assert_eq!(
        read("[FEN \"4k3/3P4/8/8/8/8/8/K7 w\"] 1.(PPP)dxe8=Q"),
        "111:d7e8 1-0 king-captured"
    );
    let two = RecordReader::new(&b"1. QP e4 1-0\n1. 51 d4\n61 d5"[..], ReadOptions::default());
    assert_eq!(Vec::from_iter(two.map(|record| record.unwrap().turns().len())), [1, 2]);
    // These are no rolls.
    assert_eq!(read("1 e4 d5 2 Bb5+ c6 3. B:c6 Nb:c6 *"), "e2e4 d7d5 f1b5 c7c6 b5c6 b8c6 *");
    assert_eq!(read("1.(QP)e4\nQ: d4 too? See move 12:Nf3."), "51:e2e4 *");
    assert!("1. e4 {a\n> b} *".parse::<Record>().unwrap().to_pgn().contains("{a > b}"));
}

#[test]
fn results_are_read_in_other_words() {
    for (result, due) in [
        ("draw", "1/2-1/2"),
        ("½", "1/2-1/2"),
        ("+/-", "1-0"),
        ("0-1 (ff)", "0-1"),
        ("White wins", "1-0"),
    ] {
        let record: Record = format!("[Result \"{result}\"] 1.(QP)e4 *").parse().unwrap();
        assert_eq!(record.result(), due, "{result}");
    }
    assert_eq!(read("1.(QP)e4 (KP)e5\nDraw agreed."), "51:e2e4 61:e7e5 1/2-1/2 agreement");
}

#[test]
fn what_cannot_be_read_is_named_with_what_to_change() {
    for (text, advice) in [
        (
            "1.(QBP)e4 Bc4 Qh5 (KQR)-- 2.(QQP)Qxf7 queen takes king 1-0",
            "'queen' stands where the turn has a move",
        ),
        ("1.(QP)e4 (KP)e5 2.(QP) queen out 1-0", "'queen' follows the last roll"),
        ("1.(QP)e4 (KP)e5\n2.Qh5 1-0", "'Qh5' follows the last move"),
        ("1. e4 (QP) e5 (KP)", "the roll goes before its move"),
        ("1. Q B P e4", "put a roll in brackets"),
        ("1.(QBP)Qh5 e4 Bc4", "must first be freed"),
        ("[Result \"0-0\"] 1. e4", "write the result as"),
        ("1. e4 e5 1-1", "write the result as"),
        ("1. e4 e5 0-0", "write the result as"),
        ("1. e4 e5 draw", "write the result as"),
        ("1.(QP)e4 ½-0", "write the result as"),
    ] {
        assert!(complaint(text).contains(advice), "{text}: {}", complaint(text));
    }
}

#[test]
fn json_is_read_however_it_is_laid_out() {
    let lines = include_str!("../data/records/sample.jsonl");
    let games = |text: &str| -> Vec<_> {
        let reader = RecordReader::new(text.as_bytes(), ReadOptions::default());
        reader.map(|record| record.map(|record| record.to_json())).collect()
    };
    let mut values: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let pretty: String = values.iter().map(|value| format!("{value:#}\n")).collect();
    values.iter_mut().for_each(|value| value.as_object_mut().unwrap().sort_keys());
    let array = Value::from(values);
    let due = games(lines);
    assert!(due.len() == 2 && due.iter().all(Result::is_ok));
    for text in
        [&pretty, &format!("{array:#}"), &array.to_string(), &lines.replace(['\r', '\n'], "")]
    {
        assert_eq!(games(text), due, "{text}");
    }
    assert_eq!(games(&format!("1.(QP)e4\n\n{pretty}"))[1..], due);
    for cut in [30, 31, 200] {
        let damaged = games(&format!("{}\n{lines}", String::from_iter(pretty.chars().take(cut))));
        assert!(damaged[0].is_err() && damaged[1..] == due, "{cut}");
    }
}

#[test]
fn a_lone_accent_at_the_start_of_a_line_keeps_the_space_after_it() {
    let long = "x".repeat(90);
    let text = format!("1. e4 {{[%roll 51] {long} \u{322} next}} *");
    let written = text.parse::<Record>().unwrap().to_pgn();
    assert!(written.contains("\n\u{322} next}"), "{written}");
}

#[test]
fn a_move_whose_roll_was_left_out_is_named() {
    for moves in ["2.Nf3 (NK)Nc6", "2.Nf3 Nc6 3.(BP)Bb5", "2. Nf3 2...(NK)Nc6"] {
        let said = complaint(&format!("1.(PN)e4 (PB)e5 {moves} *"));
        assert!(said.contains("2.Nf3 has no roll") && said.contains("(?)Nf3"), "{said}");
    }
    for remark in ["2.Nf3 2.(QP)d4", "2.Nf3 is usual, but I played 2.(QP)d4"] {
        assert_eq!(read(&format!("1.(PN)e4 (PB)e5 {remark} *")), "21:e2e4 31:e7e5 51:d2d4 *");
    }
}

#[test]
fn a_last_roll_with_no_move_does_not_undo_a_skip() {
    let text = "1.(PP)e4 1...(KP) 1-0";
    assert_eq!(read(text), "11:e2e4 1-0 resignation");
    assert_eq!(text.parse::<Record>().unwrap().game.steps()[0].effect, aleator::Effect::Skip);
}
