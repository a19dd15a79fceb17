//! Other people's parsers read what we write.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::convert::read;
use crate::{data, feed, run, run_with};

/// Checks that each parser finds the moves of one game.
fn assert_is_read(pgn: &str) {
    let mut node = Command::new("node");
    node.arg("page/tests/read-pgn.js").current_dir(env!("CARGO_MANIFEST_DIR"));
    node.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let theirs = feed(node, pgn.as_bytes()).json();
    let ours: Value = read(pgn).json()["turns"]
        .as_array()
        .unwrap()
        .iter()
        .map(|turn| turn["san"].clone())
        .collect();
    assert_eq!([&theirs["chess.js"], &theirs["pgn-parser"]], [&ours; 2], "{pgn}");
}

#[test]
#[ignore = "needs node and `npm ci --prefix page`"]
fn chess_js_and_pgn_parser_read_matches_and_reviews() {
    let folder = tempfile::tempdir().unwrap();
    let mut games = Vec::new();
    // Few games of Diced Chess have no pass, so they start near their end.
    let book = folder.path().join("book.epd");
    std::fs::write(&book, "r2qk1n1/pp3ppp/2b5/7Q/2B5/5N2/PPP5/2KR4 w - -\n").unwrap();
    for (variant, count) in [("chess", 2), ("diced", 60)] {
        let file = folder.path().join(format!("{variant}.pgn"));
        let engines = "--engine name=a depth=2 --engine name=b proto=random";
        let files = format!("--pgn '{}' --openings '{}'", file.display(), book.display());
        run(&format!("match --variant {variant} {engines} --games {count} --seed 1 {files}")).ok();
        let text = std::fs::read_to_string(file).unwrap();
        let all = text.split("[Event ").skip(1).map(|game| format!("[Event {game}"));
        let whole: Vec<_> = all.filter(|game| !game.contains("--")).take(2).collect();
        assert!(!whole.is_empty(), "every game of {variant} has a pass");
        games.extend(whole);
    }
    let opening = data("diced-first-game.txt");
    let (_, middle) = opening.split_once("2.(RR)d4").unwrap();
    let (middle, _) = middle.split_once("22.(QR)Rxf2").unwrap();
    let start = "[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"]";
    for text in [
        format!("{start}\n2.(RR)d4 A [%flag] and {{a}} [%\n{middle}"),
        data("awkward/rereview.pgn"),
        data("awkward/mark-and-comment.pgn"),
    ] {
        games.push(run_with("convert -", text).ok());
    }
    let mut with_variations = 0;
    for game in games {
        let review = run_with("review - --to pgn --depth 2", &game).ok();
        with_variations += usize::from(review.contains("[%review best]"));
        assert_is_read(&game);
        assert_is_read(&review);
    }
    assert!(with_variations > 0);
}
