//! What UCI's specification asks, and what GUIs for ordinary chess expect.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::*;

/// Ra7 and Rb7 mate in two, and several others in three.
const ROOKS: &str = "position fen 7k/8/8/8/8/8/R7/1R2K3 w - - 0 1";

#[test]
fn unknown_words_are_passed_over_and_named() {
    for (line, word) in [
        ("go someword depth 2", "'someword'"),
        ("go depth 2 contempt 5", "'contempt 5'"),
        ("go searchmoves e2e4 someword depth 2", "'someword'"),
        ("joho go depth 2", "'joho'"),
    ] {
        let lines = run(line);
        assert_eq!(lines[0], format!("info string passed over {word}"));
        assert_eq!(field(&lines[lines.len() - 2], "depth"), Some("2"), "{lines:?}");
    }
    let mut pipe = Pipe::open();
    pipe.send("go infinite; joho stop");
    pipe.until("bestmove");
    assert_error(&run("postion fen 8/8/8/8/8/8/8/8")[0], "unknown command 'postion'");
}

#[test]
fn mate_goes_with_every_other_limit() {
    for limit in ["depth 10", "depth 3", "nodes 1000000", "wtime 9000000 btime 1", "btime 5"] {
        let lines = run(&format!("{ROOKS}; go mate 2 {limit}"));
        assert_eq!(field(&lines[0], "mate"), Some("2"), "{limit}: {lines:?}");
    }
    let lines = run(&format!("{ROOKS}; go mate 2 depth 2"));
    assert!(lines[0].starts_with("info depth 2 winchance 0.0"), "{lines:?}");
    for limit in ["nodes 500", "wtime 200 btime 200"] {
        let mut lines = run(&format!("legal; go mate 32 {limit}"));
        assert!(lines.remove(1).starts_with("info string stopped"));
        assert_legal_choice(&lines);
    }
}

#[test]
fn mate_keeps_to_searchmoves_and_ranks_as_many_as_multipv_asks() {
    let lines =
        run(&format!("{ROOKS}; go mate 3 searchmoves e1d1 b1b6; go mate 1 searchmoves e1d1"));
    assert_eq!(field(&lines[0], "mate"), Some("3"), "{lines:?}");
    assert!(lines[1] == "bestmove b1b6" && lines[3] == "bestmove e1d1", "{lines:?}");

    let lines = run(&format!("{ROOKS}; setoption name MultiPV value 3; go mate 3"));
    let ranked: Vec<_> =
        lines[..3].iter().map(|l| [field(l, "multipv"), field(l, "mate")]).collect();
    assert_eq!(ranked, [["1", "2"], ["2", "2"], ["3", "3"]].map(|pair| pair.map(Some)));
    assert_eq!(field(&lines[0], "pv"), field(&lines[3], "bestmove"));

    let position = "position fen kr6/pp6/8/8/8/8/8/4K3[N] w; roll 4";
    let lines =
        run(&format!("{SIX_SPELLS}; {position}; setoption name MultiPV value 5; go mate 1"));
    let chances: Vec<_> = lines.iter().filter_map(|line| field(line, "winchance")).collect();
    assert!(
        chances.len() > 1 && chances[0] == "0.833333333" && chances[0] > chances[1],
        "{lines:?}"
    );
}

#[test]
fn a_repetition_from_before_a_pawn_move_spoils_no_mate() {
    let moves = "b1c1 h8g8 c1b1 g8h8 h2h3 h8g8 h3h4 g8h8";
    let lines =
        run(&format!("position fen 7k/8/8/8/8/8/R6P/KR6 w - - 0 1 moves {moves}; go mate 2"));
    assert_eq!(field(&lines[0], "mate"), Some("2"), "{lines:?}");
}

#[test]
fn a_game_that_is_over_has_a_score() {
    for (fen, score) in [("R5k1/5ppp/8/8/8/8/8/4K3 b", "mate 0"), ("7k/5Q2/8/8/8/8/8/K7 b", "cp 0")]
    {
        for command in ["go depth 2", "go mate 1", "go preroll", "eval"] {
            let lines = run(&format!("position fen {fen}; {command}"));
            assert!(lines[0].starts_with(&format!("info depth 0 score {score} ")), "{lines:?}");
        }
    }
}

#[test]
fn chess_gets_a_move_for_as_long_as_there_is_one() {
    let fivefold = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(5));
    for position in [
        "fen 8/8/4k3/8/8/8/2KN4/8 w - - 0 60",
        "fen 8/8/4k3/8/8/8/2KN4/8 w - - 0 60 moves c2c3 e6e5",
        "fen 8/8/4k3/8/8/8/2KR4/8 w - - 150 160 moves c2c3 e6e5",
        &fivefold,
    ] {
        for go in ["go depth 2", "go mate 1"] {
            let lines = answers(&format!("position {position}; status; {go}"));
            assert!(lines[0].starts_with("status 1/2-1/2") && lines[1] != NO_MOVE, "{lines:?}");
            let moves = if position.contains("moves") { "" } else { " moves" };
            let best = field(&lines[1], "bestmove").unwrap();
            assert_eq!(run(&format!("position {position}{moves} {best}")), [""; 0]);
        }
    }
}

#[test]
fn chess_is_played_soundly_while_a_draw_goes_unclaimed() {
    for clock in [100, 110, 148, 160] {
        // The rook is lost on b1, and off the first rank it allows mate.
        let position = format!("position fen 1r4k1/5ppp/8/8/8/8/5PPP/R5K1 w - - {clock} 90");
        let lines = answers(&format!("{position}; go depth 4 searchmoves a1b1 a1a2 a1c1"));
        assert_eq!(lines, ["bestmove a1c1"], "{clock}");
    }
}

#[test]
fn pondering_uses_none_of_the_time_and_a_hit_starts_it() {
    let mut pipe = Pipe::open();
    pipe.send("go ponder movetime 400");
    sleep(Duration::from_millis(600));
    pipe.send("isready");
    assert!(!pipe.until("readyok").iter().any(|line| line.starts_with("bestmove")));
    let hit = Instant::now();
    pipe.send("ponderhit");
    pipe.until("bestmove");
    assert!(hit.elapsed() >= Duration::from_millis(400));

    pipe.send("go ponder depth 1");
    pipe.until("info depth 1");
    sleep(Duration::from_millis(100));
    pipe.send("isready; ponderhit");
    assert_eq!(pipe.line().unwrap(), "readyok");
    pipe.until("bestmove");

    // A miss, a hit with no limit to go on to, and two hits sent ahead.
    pipe.send("go ponder wtime 9000000; stop; go ponder; ponderhit");
    pipe.send(&"go ponder wtime 200; ponderhit; ".repeat(2));
    (0..4).for_each(|_| drop(pipe.until("bestmove")));
}

#[test]
fn the_move_to_ponder_on_is_named_only_when_asked_for() {
    let lines = answers("go depth 3; setoption name Ponder value true; go depth 3");
    assert_eq!(field(&lines[0], "ponder"), None);
    let [best, reply] = ["bestmove", "ponder"].map(|name| field(&lines[1], name).unwrap());
    assert_eq!(run(&format!("position startpos moves {best} {reply}")), [""; 0]);
}
