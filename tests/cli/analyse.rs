//! `analyse`, and the arguments that give a position.

use serde_json::Value;

use crate::{each, number, run, run_with};

const FIRST_GAME: &str = "--game tests/data/diced-first-game.txt";

fn analyse(arguments: &str) -> Value {
    run(&format!("analyse --json --depth 1 {arguments}")).json()
}

#[test]
fn before_the_roll_the_whole_is_the_average_of_the_rolls() {
    for (variant, count) in [("diced", 21), ("sixspells", 6)] {
        let analysis = analyse(&format!("--variant {variant}"));
        let rolls = analysis["rolls"].as_array().unwrap();
        assert_eq!(rolls.len(), count);
        let mean: f64 =
            rolls.iter().map(|roll| number(&roll["chance"]) * number(&roll["expect"])).sum();
        assert!((mean - number(&analysis["expect"])).abs() < 1e-4);
    }
}

#[test]
fn with_a_roll_every_move_is_ranked() {
    let analysis = analyse("--variant diced --roll QP");
    let scores: Vec<f64> = each(&analysis["moves"], "expect").into_iter().map(number).collect();
    assert_eq!(scores.len(), 16);
    assert!(scores.is_sorted_by(|a, b| a >= b));
    assert_eq!(scores[0], number(&analysis["expect"]));
    assert_eq!(each(&analyse("--variant diced --roll 54")["moves"], "move"), ["0000"]);
    assert_eq!(each(&analyse("--variant chess --lines 3")["moves"], "move").len(), 3);
}

#[test]
fn the_text_has_a_board_and_a_table_that_fit_a_terminal() {
    let text = run("analyse --variant diced --depth 3").ok();
    assert!(text.contains("8 | r n b q k b n r |") && text.contains("White is to roll."));
    assert!(text.contains("QR queen, rook     5.6%  --"), "{text}");
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    let text =
        run("analyse --variant diced --fen '6k1/5ppp/8/8/8/8/8/R3K3 w' --roll 41 --depth 2").ok();
    assert!(text.contains("1  Ra8#      win #1"), "{text}");
}

#[test]
fn a_game_that_is_over_is_reported() {
    let arguments = "--variant chess --moves 'f3 e5 g4 Qh4'";
    assert!(run(&format!("analyse {arguments}")).ok().contains("over: 0-1 checkmate"));
    assert_eq!(analyse(arguments)["expect"], 0.0);
}

#[test]
fn a_position_can_be_given_in_many_ways() {
    let expected = "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2";
    for arguments in [
        "--moves '51:e2e4 54:0000 44:d2d4'".to_owned(),
        "--moves '11:e4 -- QP:d4'".to_owned(),
        "--moves '1.(QP)e4 1…(QR)-- 2. (RR)d4'".to_owned(),
        "--variant Diced --moves '1. e4 -- 2.d2d4'".to_owned(),
        format!("--variant diced --fen '{expected}'"),
        format!("{FIRST_GAME} --ply 3"),
        format!("{FIRST_GAME} --ply 1 --moves '-- d4'"),
    ] {
        assert_eq!(analyse(&arguments)["fen"], expected, "{arguments}");
    }
    let check = "--fen '4k3/8/8/8/8/8/8/K3R3 b' --moves '1...(NP)(QB)(KP)Kd7'";
    assert_eq!(analyse(check)["fen"], "8/3k4/8/8/8/8/8/K3R3 w - - 1 2");
    // A resignation does not stop the last position from being analysed.
    assert_eq!(each(&analyse(FIRST_GAME)["rolls"], "roll").len(), 21);
    assert_eq!(
        analyse("--game tests/data/records/sample.pgn --game-number 2")["variant"],
        "sixspells"
    );
    assert_eq!(
        run_with("analyse --json --depth 1 --game -", "1.(2)Qc3").json()["variant"],
        "sixspells"
    );
}

#[test]
fn guessed_reserves_are_announced() {
    let run = run("analyse --variant sixspells --fen '4k3/8/8/8/8/8/8/R3K3 w' --depth 1");
    assert!(run.err.contains("assumed") && run.err.contains("[]"), "{}", run.err);
}

#[test]
fn bad_arguments_are_refused_with_the_cause() {
    for (arguments, cause) in [
        ("", "--variant"),
        ("--variant poker", "unknown variant"),
        ("--variant diced --roll 57", "'57' is not a roll"),
        ("--variant diced --fen junk", "FEN 'junk'"),
        ("--moves '51:e4 54:e5'", "move 2 ('54:e5')"),
        ("--moves '(QP)e4 (QR)(KP)e5'", "move 2 ('(QR)(KP)e5')"),
        ("--variant diced --eval-file networks/sixspells.net", "sixspells"),
        ("--variant diced --time soon", "such as 2s"),
        ("--variant diced --depth 0", "--depth"),
        ("--variant diced --threads 0", "Threads"),
        ("--game tests/data/diced-first-game.txt --ply 117", "116 turns"),
        ("--game tests/data/diced-first-game.txt --game-number 2", "no game 2"),
        ("--game tests/data/diced-first-game.txt --variant chess", "diced, not chess"),
    ] {
        let run = run(&format!("analyse {arguments}"));
        run.refused(cause);
        assert_eq!(run.out, "", "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    use std::io::Read;

    let mut child =
        crate::ctrl_c::spawn(&mut crate::command("analyse --variant diced --time 1h --threads 1"));
    let mut out = child.stdout.take().unwrap();
    // The board is drawn only once the signal would be caught.
    out.read_exact(&mut [0]).unwrap();
    crate::ctrl_c::press(&child);
    assert!(std::io::read_to_string(out).unwrap().contains("White before the roll"));
    assert!(child.wait().unwrap().success());
}
