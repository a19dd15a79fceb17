//! What people wrote in a record is kept: comments, marks, variations and a blog's remarks.

use serde_json::{Value, json};

use crate::convert::{assert_round_trips, flowing, read, write};
use crate::{data, each, run_with};

fn reviewed(text: &str) -> String {
    flowing(&run_with("review - --to pgn --depth 2", text).ok())
}

#[test]
fn a_move_has_its_glyphs_and_then_one_comment() {
    let pgn = write(&data("awkward/mark-and-comment.pgn"), "pgn");
    assert!(pgn.contains("1. e4 $2 {[%roll 51] hasty} 1... e5 {[%roll 61]} *"), "{pgn}");
    let pgn = write("1. e4 {a} ! {[%flag] b} ; c\n+- e5 ± 1-0 {d}", "pgn");
    assert!(pgn.contains("1. e4 $1 $18 {a [ %flag] b c} 1... e5 $16 {d} 1-0"), "{pgn}");
}

#[test]
fn variations_survive_every_format() {
    let text = "1. e4 {[%roll 51]} ({Or} 1. d4! {[%roll 11]} -- 2. c4 (2. Nf3 {calm} d5)) (1. c4) \
                1... e5 {[%roll 61]} *";
    assert_round_trips(text);
    let expected = "1. e4 {[%roll 51]} ({Or} 1. d4 $1 {[%roll 11]} -- 2. c4 (2. Nf3 {calm} 2... d5)) \
                    (1. c4) 1... e5 {[%roll 61]} *";
    assert!(flowing(&write(text, "pgn")).contains(expected));
    let spanton = "1.(QP)e4 ({Or} 1.(PP)d4! -- 2.c4 (2.Nf3 {calm} 2...d5)) (1.c4) 1...(KP)e5 *";
    assert!(flowing(&write(text, "spanton")).contains(spanton));
    let game = run_with("convert - --json --strict", text).json();
    assert_eq!(game["turns"][0]["variations"][0]["turns"][0]["glyphs"], json!([1]));
    assert!(reviewed(text).contains("(2. Nf3 {calm} 2... d5)) (1. c4)"));
    assert_round_trips("1. e4 (1. d4 d5 (1... Nf6 2. c4 1-0)) e5 (1... -- 2. d4) *");
}

#[test]
fn a_variation_that_cannot_be_played_is_kept_as_a_comment() {
    let deep = format!("{}{}", "(1. d4 ".repeat(900), ")".repeat(900));
    for (variation, cause, kept) in [
        ("(1. Ke2 {why not} e5)", "Ke2 is not legal", "{(1. Ke2 (why not) e5)}"),
        ("(better is d4)", "'better' is not a move", "{(better is d4)}"),
        (&deep, "nest deeper than 30", "1. d4 {(1. d4 (1. d4"),
    ] {
        let run = run_with("convert -", format!("1. e4 {variation} e5 *"));
        assert!(run.err.contains(cause) && run.err.lines().count() == 1, "{}", run.err);
        let pgn = run.ok();
        assert!(flowing(&pgn).contains(kept), "{pgn}");
        assert_round_trips(&pgn);
    }
}

#[test]
fn a_blogs_remarks_become_comments_on_their_moves() {
    let game = read(data("records/blog.txt")).json();
    assert_eq!(game["tags"], json!({"Event": "An evening of Diced Chess (part 1)"}));
    assert!(game["comment"].as_str().unwrap().starts_with("1.e4 is what I play"));
    let comments = each(&game["turns"], "comment");
    let said = |turn: usize| comments[turn].as_str().unwrap_or_default();
    assert_eq!(said(0), "");
    assert!(said(1).starts_with("Black has no queen") && said(1).ends_with("1...e5 as Black."));
    assert!(said(4).starts_with("(a greedy move; 3.(BN)Nf3 needs another roll) :) 3.d5 was safer"));
    assert_eq!(said(5), "of course; and then came");
    assert_eq!(said(12), "Black resigned here Next week he may make it 0-1");
    assert_round_trips(&data("records/blog.txt"));

    let aside = read("1.(QP)e4 (1.(QP)d4 d5) (1...e5) (KP)e5").json();
    assert_eq!(aside["turns"][0]["variations"][0]["turns"][1]["san"], "d5");
    assert_eq!(
        [&aside["turns"][0]["comment"], &aside["warnings"]],
        [&json!("(1...e5)"), &json!([])]
    );
}

#[test]
fn a_blogs_heading_names_the_players() {
    let tags =
        |heading: &str| read(format!("{heading}\n1.(QP)e4 (KP)e5 1-0")).json()["tags"].clone();
    for heading in [
        "Ann Lee - B. van Ode",
        "**Ann Lee – B. van Ode**\n",
        "Ann Lee vs. B. van Ode",
        "White: Ann Lee\nBlack: B. van Ode",
    ] {
        assert_eq!(tags(heading), json!({"White": "Ann Lee", "Black": "B. van Ode"}), "{heading}");
    }
    assert_eq!(
        tags("Club night\nLee-Ode (1850) v bob"),
        json!({"White": "Lee-Ode", "WhiteElo": "1850", "Black": "bob", "Event": "Club night"})
    );
    assert_eq!(tags("Zoe\u{308} - Ben")["White"], "Zoe\u{308}");
    for remark in ["Diced Chess - Part One", "I was White - Ben lost the toss.", "{Ann - Ben}"] {
        assert_eq!(tags(remark), json!({}), "{remark}");
    }
    assert_eq!(tags("[White \"Cy\"]\n\nAnn - Ben"), json!({"White": "Cy"}));

    for result in ["1-0", "Black resigns.", ""] {
        let two =
            format!("Ann - Ben\n1.(QP)e4 (KP)e5 {result}\nQuick.\n\nCy - Di\nSlow.\n1.(QP)d4 0-1");
        let games: Value = read(two).lines().into();
        assert_eq!(games[1]["tags"], json!({"White": "Cy", "Black": "Di"}));
        assert!(games[0]["turns"][1]["comment"].as_str().unwrap().ends_with("Quick."));
        assert_eq!(games[1]["comment"], "Slow.");
    }
}

/// White could mate with Ra8, and leaves the rook to be taken.
fn missed_mate(said: &str) -> String {
    format!(
        "[FEN \"6k1/5ppp/8/8/7r/8/8/RK6 w\"]\n[Annotator \"Ann\"]\n1. Ra4{said} {{[%roll 41]}} *"
    )
}

#[test]
fn a_review_adds_to_the_authors_marks_and_gives_the_better_move() {
    for (said, glyphs) in [("", "$4"), ("!", "$1 $4"), ("?", "$2 $4"), ("??", "$4")] {
        let once = run_with("review - --to pgn --depth 2", missed_mate(said)).ok();
        let text = flowing(&once);
        assert!(text.contains(&format!("1. Ra4 {glyphs} {{[%roll 41] [%luck")), "{text}");
        assert!(text.contains("(1. Ra8# {[%roll 41] [%review best]})"), "{text}");
        assert!(text.contains("[Annotator \"Ann, Aleator "), "{text}");
        assert_eq!(reviewed(&once), text);
        let spanton = run_with("review - --to spanton --depth 2", &once).ok();
        assert!(flowing(&reviewed(&spanton)).contains(&format!("1. Ra4 {glyphs} {{")), "{spanton}");
        // The JSON of a review has only what the authors said.
        let authors = &run_with("review - --json --depth 1", &once).json()["turns"][0];
        assert_eq!(authors["glyphs"], read(missed_mate(said)).json()["turns"][0]["glyphs"]);
        assert!(authors["comment"].is_null() && authors["variations"].is_null(), "{authors}");
    }
    assert_eq!(reviewed(&missed_mate(" (1. Ra8# {Oh.})")).matches("(1. Ra8#").count(), 1);
}

#[test]
fn a_second_review_replaces_only_what_the_first_wrote() {
    let again = reviewed(&data("awkward/rereview.pgn"));
    assert!(again.contains("{[%roll 51] MY OWN NOTE [%luck"), "{again}");
    assert_eq!((again.matches("[%luck").count(), again.matches("at the start").count()), (2, 1));

    let old = " $4 {Mine. [%luck 0.2000] [%loss 0.9000] [%expect 0.1000] Good roll. Blunder: Ra8# was \
               90.0 points better. Bad roll. Blunder: I was tired.} $18";
    let authors = &run_with("review - --json --depth 1", missed_mate(old)).json()["turns"][0];
    assert_eq!(authors["comment"], "Mine. Bad roll. Blunder: I was tired.");
    assert_eq!(authors["glyphs"], json!([18]));

    let adopted =
        reviewed(&missed_mate("")).replace("[%review best]}", "[%review best] Of course!}");
    assert!(reviewed(&adopted).ends_with("(1. Ra8# {[%roll 41] Of course!}) *"));
}
