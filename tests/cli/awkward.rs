//! Records that are damaged, hostile, or written by other programs.

use aleator_readers as fuzz;
use serde_json::json;

use crate::convert::{assert_round_trips, read, write};
use crate::{data, each, run, run_with};

#[test]
fn a_zero_byte_spoils_only_its_own_game() {
    let run = read(data("awkward/zero-byte.pgn"));
    run.refused("game 2: line 9: this is not plain text");
    assert_eq!((run.lines().len(), run.err.lines().count()), (9, 1));
    assert_eq!(crate::run("rate tests/data/awkward/zero-byte.pgn --json").json()["games"], 9);
}

#[test]
fn no_damage_hides_a_later_game() {
    let (zeros, long) = ("\0".repeat(9 << 20), "x".repeat(9 << 20));
    let lines = ("x".repeat(1000) + "\n").repeat(9000);
    let game = "[Event \"e\"]\n[White \"w\"]\n\n1. e4 {[%roll 51]} 1-0\n";
    for (damage, cause) in [
        (zeros.as_str(), "zero byte"),
        (&format!("[Event \"e\"]\n\n1. d4 {{[%ro{zeros}\n"), "zero byte"),
        ("[Ev\0ent \"e\"]\n[White \"w\"]\n\n1. d4 1-0\n", "zero byte"),
        (&format!("{long}\n"), "the line is longer"),
        (&format!("[Event \"e\"]\n\n1. d4 {{{lines}}} *\n"), "the game is longer"),
        ("[Event \"e\"]\n\n1. d4 {cut short\n", "never closed"),
        ("[Event \"e\"]\n\n{cut short\n", "never closed"),
        ("[Event \"e\"]\n\n1. d4 (1. c", "never closed"),
        ("[Event \"cut\n", "is not a tag"),
        ("[FEN \"junk\"]\n\n", "FEN 'junk'"),
    ] {
        let run = read(format!("{game}{damage}{game}"));
        run.refused(cause);
        assert_eq!(
            each(&run.lines().into(), "tags"),
            [&json!({"Event": "e", "White": "w"}); 2],
            "{cause}"
        );
    }
    for untagged in
        ["1. e4 oops 1-0 1. d4 0-1", "1. e4 {open 1-0\n1. d4 0-1", "1. e4 \0 1-0\n1. d4 0-1"]
    {
        assert_eq!(each(&read(untagged).lines().into(), "result"), ["0-1"], "{untagged}");
    }
    assert_eq!(read(format!("\0{game}")).lines().len(), 1);
    let third = run_with("convert - --json --game-number 2", format!("{game}\0\n1. d4 *")).json();
    assert_eq!(third["turns"][0]["san"], "d4");
}

#[test]
fn whatever_is_accepted_survives_every_format() {
    assert_round_trips(&data("awkward/wrapped-comment.pgn"));
    // As version 0.1.0 wrapped it.
    let wrapped =
        read("1. e4 {[%roll 51]} {( 1.(QP)e4 1-0\n[Event \"x\"] ( *} e5 {[%roll 61]} 1-0");
    assert_eq!(each(&wrapped.json()["turns"], "san"), ["e4", "e5"]);
    assert_eq!(read("{[%evp 1\n2]}\n1. e4 *").json()["comment"], "[%evp 1 2]");
    let tags: String = (0..500).map(|n| format!("[T{n} \"\"]\n")).collect();
    assert_round_trips(&format!("{tags}\n1.(QP)e4 1-0"));
    assert_round_trips("[FEN \"4k2R/8/8/8/8/8/8/K7 b\"]\n1...(RB)(?)Ke7");
    read(format!("1. e4 {{{}}} *", "\"".repeat(5 << 20))).refused("as JSON the game is longer");

    let hostile = [
        "[Event \"x\"]",
        "1-0",
        "1.(QP)e4",
        "1. e4",
        "%",
        ";",
        "(",
        ")",
        "{",
        "}",
        "[%roll 51]",
        "[%",
        "]",
        "\"variant\":",
        "\"turns\":",
        "[{\"",
        "\u{1b}[2J",
        "\n\n",
        "Ann - Ben",
        "wins on time",
        "$1",
    ];
    for (first, second) in hostile.iter().flat_map(|a| hostile.iter().map(move |b| (a, b))) {
        for padding in [0, 70] {
            let comment = format!("{first} {} {first} {second}", "x".repeat(padding));
            let side = json!({"comment": comment, "turns": [{"move": "d2d4", "comment": comment}]});
            let turn =
                json!({"rolls": ["51"], "move": "e2e4", "comment": comment, "variations": [side]});
            let game =
                json!({"variant": "diced", "comment": comment, "turns": [turn], "result": "1-0"});
            assert!(game.to_string().parse::<aleator::Record>().is_ok(), "{game}");
            fuzz::records(game.to_string().as_bytes());
        }
    }
}

#[test]
fn tags_may_be_laid_out_as_the_standard_allows() {
    let plain = "[Event \"Club night\"]\n[White \"Ann\"]\n\n1. e4 e5 1-0";
    for (header, comment) in [
        ("[Event \"Club night\"] {first round}\n[White \"Ann\"]", json!("first round")),
        ("{first\nround}\n[Event \"Club night\"][White \"Ann\"]", json!("first round")),
        ("[Event \"Club night\"]\n{first\n\nround} [White \"Ann\"]", json!("first round")),
        ("[Event \"Club night\"] ; first round\n% escaped\n[White \"Ann\"]", json!("first round")),
        ("[\nEvent\n\n\"Club night\"\n] [White\n\"Ann\"]", json!(null)),
        ("[ Event {a} \"Club night\" {b} ]\u{b}[White\"Ann\"]", json!(null)),
    ] {
        let mut game = read(format!("{header}\n\n1 e4 1 ... e5 1-0")).json();
        assert_eq!(
            game.as_object_mut().unwrap().shift_remove("comment").unwrap_or_default(),
            comment
        );
        assert_eq!(game, read(plain).json(), "{header}");
    }
    assert_eq!(read(data("awkward/tag-comment.pgn")).json()["tags"]["Black"], "Ben");
    assert_eq!(
        read("1. e4 <kept for later> e5 *").json()["turns"][0]["comment"],
        "<kept for later>"
    );
}

#[test]
fn people_may_play_on_past_an_automatic_draw() {
    let shuffle = "(NN)Nf3 -- (BN)Ng1 (BN)Nf6 (BN)Nf3 (BN)Ng8 (BN)Ng1 (BN)Nf6 (BN)Nf3 (BN)Ng8 (BN)Ng1 (BN)Nf6";
    for (text, draw, ending) in [
        (data("awkward/fivefold-then-win.pgn"), "repetition", json!("checkmate")),
        (format!("{shuffle} (QP)e4 1-0"), "repetition", json!("resignation")),
        (
            "[FEN \"4k3/8/8/8/8/8/8/R3K3[] w - - 99 80\"]\n80.(6)Ra2 (6)Ke7 *".to_owned(),
            "fifty-moves",
            json!(null),
        ),
        (
            "[FEN \"4k3/8/8/8/8/8/8/N3K3 w\"]\n1. Nb3 Ke7 1/2-1/2".to_owned(),
            "material",
            json!("material"),
        ),
    ] {
        let game = read(&text).json();
        assert_eq!(
            (&game["reason"], game["warnings"].as_array().unwrap().len()),
            (&ending, 1),
            "{text}"
        );
        assert!(game["warnings"][0].as_str().unwrap().contains(draw), "{game}");
        assert_round_trips(&text);
        run_with("convert - --strict", &text).refused("play went on");
        run_with("review - --depth 1", &text).ok();
    }
    let at = "--game tests/data/awkward/fivefold-then-win.pgn --at 9.";
    assert!(run(&format!("analyse {at} --depth 1 --json")).json()["result"].is_null());
    let moves = run("perft 1 --fen '4k3/8/8/8/8/8/8/R3K3[] w - - 99 80' --moves '6:Ra2 6:Ke7'");
    assert!(moves.code == Some(0) && moves.err.contains("fifty-moves"), "{}", moves.err);
}

#[test]
fn endings_keep_their_meaning_and_are_written_in_the_standards_words() {
    let reasons = read(data("awkward/adjudication.pgn")).lines().into();
    assert_eq!(each(&reasons, "reason"), ["adjudication", "fault", "abandonment"]);
    for (said, reason, written) in [
        ("[Termination \"time\"]\n1. e4 1-0", "time", "time forfeit"),
        ("[Termination \"Time forfeit\"]\n1. e4 1/2-1/2", "time", "Time forfeit"),
        ("[Termination \"fault\"]\n1. e4 1-0", "fault", "rules infraction"),
        ("[Termination \"adjudication\"]\n1. e4 1/2-1/2", "adjudication", "adjudication"),
        ("[Termination \"normal\"]\n1. e4 1-0", "resignation", "normal"),
        ("1. e4 {White wins on time} 1-0", "time", "time forfeit"),
        ("1. e4 {Xboard adjudication} 0-1", "adjudication", "adjudication"),
        (
            "[Termination \"agreement\"]\n1. Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 1/2-1/2",
            "agreement",
            "agreement",
        ),
    ] {
        assert_eq!(read(said).json()["reason"], reason, "{said}");
        assert!(write(said, "pgn").contains(&format!("[Termination \"{written}\"]")), "{said}");
        assert_round_trips(said);
    }
}

#[test]
fn nothing_in_a_record_or_its_name_acts_on_the_terminal() {
    let text = "[White \"a\u{1b}[2J\u{9b}b\"]\n1. e4 {\u{1b}]0;title\u{7}} (1. \u{1b}x) 1-0\n\n1. e4 \u{1b}c *";
    let formats = ["pgn", "spanton", "json"].map(|to| format!("convert - --to {to}"));
    let reviews = ["text", "pgn", "html", "json"].map(|to| format!("review - --depth 1 --to {to}"));
    let others = [
        "rate -",
        "convert '\u{1b}[2J'",
        "perft 1 --game '\u{1b}[2J'",
        "perft 1 --fen '\u{1b}[2J' --variant chess",
    ];
    for command in formats.iter().chain(&reviews).map(String::as_str).chain(others) {
        let run = run_with(command, text);
        let shown = run.out + &run.err;
        assert!(
            shown.contains("u{1b}") && !shown.contains(|c: char| c.is_control() && c != '\n'),
            "{shown:?}"
        );
    }
}
