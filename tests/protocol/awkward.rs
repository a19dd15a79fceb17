//! Bad and unusual input, of kinds that have tripped other engines.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::*;

#[test]
fn isready_is_answered_and_the_search_goes_on() {
    let mut pipe = Pipe::open();
    pipe.send("go infinite; isready");
    let mut lines = pipe.until("readyok");
    lines.extend(pipe.until("info depth"));
    assert!(!lines.iter().any(|line| line.starts_with("bestmove")));
    pipe.send("stop");
    pipe.until("bestmove");
}

#[test]
fn an_idle_stop_does_not_end_a_later_search() {
    let mut pipe = Pipe::open();
    pipe.send("stop; go infinite");
    assert!(pipe.until("info depth 4").iter().all(|line| line.starts_with("info depth")));
}

#[test]
fn the_end_of_input_ends_a_search_with_no_limit() {
    for go in ["go infinite", "go", "go ponder wtime 9000000", "go depth 200 infinite"] {
        assert_legal_choice(&answers(&format!("legal; {go}")));
    }
    assert_eq!(answers(&format!("{DICED}; go preroll; go preroll infinite")), [NO_MOVE; 2]);
}

#[test]
fn the_end_of_input_lets_a_search_with_a_limit_finish() {
    let lines = run("go depth 4");
    assert_eq!(field(&lines[lines.len() - 2], "depth"), Some("4"));
}

#[test]
fn a_fallen_flag_or_a_zero_limit_still_gets_a_move() {
    for limit in ["wtime -5 btime 0", "movetime 0", "nodes 0", "depth 0", "wtime 1 movestogo 0"] {
        assert_legal_choice(&answers(&format!("legal; go {limit}")));
    }
    let huge = i64::MAX;
    assert_legal_choice(&answers(&format!("legal; go depth 1 wtime {huge} winc {huge}")));
}

#[test]
fn option_names_match_in_any_case() {
    // With all of the clock taken to be overhead, there is no time to search.
    let lines = run("setoption name move OVERHEAD value 5000; go wtime 5000 btime 5000");
    assert!(field(&lines[lines.len() - 2], "nodes").unwrap().parse::<u64>().unwrap() < 20_000);
    assert_eq!(run("setoption name move  OVERHEAD value 50; setoption name hASH value 1"), [""; 0]);
}

#[test]
fn nothing_describes_a_stale_position() {
    let queries =
        "fen; legal; status; eval; d; roll; go depth 1; go preroll; go mate 1; go perft 1";
    let refusals = [
        ("position fen junk", "junk", "position startpos"),
        ("position startpos moves 51:e2e5", "e2e5", "position startpos"),
        ("position", "startpos or fen", "position startpos"),
        ("position startpos 51:e2e4", "51:e2e4", "position startpos"),
        ("setoption name UCI_Variant value atomic", "atomic", DICED),
    ];
    for (refused, cause, remedy) in refusals {
        let mut lines = run(&format!("{DICED}; {refused}; {queries}; {remedy}; status"));
        assert!(lines.pop().unwrap().starts_with("status * playing"));
        assert_eq!(lines.iter().filter(|&line| line == NO_MOVE).count(), 4);
        lines.retain(|line| line != NO_MOVE);
        assert_eq!(lines.len(), 11);
        lines.iter().for_each(|line| assert_error(line, cause));
    }
}

#[test]
fn a_position_is_not_read_in_place_of_a_refused_variant() {
    let lines = run("setoption name UCI_Variant value dicd; position startpos moves e2e4; fen");
    assert_eq!(lines.len(), 3);
    lines.iter().for_each(|line| assert_error(line, "dicd"));
}

#[test]
fn an_illegal_token_is_named_with_the_reason() {
    let lines = run(&format!("{DICED}; position startpos moves 54:e2e4"));
    assert_error(&lines[0], "token 1 ('54:e2e4'): roll QR does not allow the pawn move");
}

#[test]
fn a_refused_roll_leaves_neither_the_old_one_nor_a_new_one() {
    let lines = answers(&format!("{DICED}; roll 51; roll 57; go; fen; roll 21; legal; go depth 1"));
    [0, 1, 3].into_iter().for_each(|index| assert_error(&lines[index], "'57' is not a roll"));
    assert_eq!(lines[2], NO_MOVE);
    assert_legal_choice(&lines[4..]);
}

#[test]
fn unusual_fens_are_read_as_meant() {
    let cases = [
        (DICED, "4k3/8/8/8/8/8/8/R3K3 w - - moves 41:a1a2", "4k3/8/8/8/8/8/R7/4K3 b - - 1 1"),
        (DICED, "4k3/8/8/8/8/8/8/4K3 w KQkq e6 0 1", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        (SIX_SPELLS, "4k3/8/8/8/8/8/8/Q~3K3/n w - - 0 1", "4k3/8/8/8/8/8/8/Q3K3[n] w - - 0 1"),
        (SIX_SPELLS, "4k3/8/8/8/8/8/8/Q3K3[-] w - - 0 1", "4k3/8/8/8/8/8/8/Q3K3[] w - - 0 1"),
    ];
    for (variant, given, meant) in cases {
        assert_eq!(run(&format!("{variant}; position fen {given}; fen")), [format!("fen {meant}")]);
    }
}

#[test]
fn guessed_reserves_are_announced() {
    let fen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    let lines = run(&format!("{SIX_SPELLS}; position fen {fen}"));
    assert!(lines[0].starts_with("info string the FEN") && lines[0].contains("[q]"));
}

#[test]
fn impossible_positions_are_refused_with_the_cause() {
    let cases = [
        ("8/8/8/8/8/8/8/4K3[] w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3[] w", "2 kings"),
        ("4k3/8/8/8/8/8/4R3/4K3[] w", "Black is in check"),
        ("4k3/8/8/8/8/8/8/P3K3[] w", "pawn on a1"),
        ("p3k3/8/8/8/8/8/8/4K3[] w", "pawn on a8"),
        ("4k3/8/8/8/8/8/8/4K3[K] w", "king cannot be in reserve"),
        ("k7/8/8/8/NNNNNNNN/NNNNNNNN/NNNNNNNN/NNNNNNNK[P] w", "33 men"),
    ];
    for (fen, cause) in cases {
        assert_error(&run(&format!("{SIX_SPELLS}; position fen {fen}"))[0], cause);
    }
}

#[test]
fn the_most_crowded_positions_are_searched_like_any_other() {
    let queens = "QQQQQQQK/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/BR5Q/kBQQQQQB w - - 0 1";
    let spells = "1b1b1bbk/P1PQPQRP/QQ5Q/4Q3/4Q2Q/Q6Q/Q7/1QQQQQQK[QRBNP] w - - 0 1";
    let lines = answers(&format!("position fen {queens}; legal; go depth 2"));
    assert_eq!(lines[0].split(' ').count(), 1 + 271);
    assert_legal_choice(&lines);
    for (variant, fen, roll) in [(DICED, queens, "55"), (SIX_SPELLS, spells, "2")] {
        let setup = format!("{variant}; position fen {fen}; setoption name MultiPV value 1000");
        let lines =
            answers(&format!("{setup}; go preroll depth 2; roll {roll}; legal; go depth 2"));
        assert_eq!(lines[0], NO_MOVE);
        assert_legal_choice(&lines[1..]);
    }
}

#[test]
fn mate_comes_before_the_fifty_moves_and_ends_the_game() {
    let position = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80 moves 41:a1a8";
    let lines = run(&format!("{DICED}; {position}; status; legal; go; {position} 66:0000"));
    assert!(lines[0].starts_with("status 1-0 checkmate"));
    assert_eq!([&lines[1], &lines[3]], ["legal", NO_MOVE]);
    assert_error(&lines[4], "token 2 ('66:0000'): the game is over");
}

#[test]
fn the_dice_follow_the_seed_whatever_is_searched_between_them() {
    let throws = |seed: u32, between: &str| {
        let block = "roll; ".repeat(1000) + between;
        let script = format!("{DICED}; setoption name Seed value {seed}; {}", block.repeat(36));
        let mut lines = run(&script);
        lines.retain(|line| line.starts_with("rolled "));
        lines
    };
    let plain = throws(7, "");
    let mut dice = aleator::Dice::new(7);
    let fair = (0..36_000).map(|_| format!("rolled {}", dice.roll(aleator::Variant::Diced)));
    assert!(plain == fair.collect::<Vec<_>>());
    let searches = "go depth 2; setoption name Skill Level value 1; go depth 1; ucinewgame; \
                    go preroll depth 1; go mate 1; go perft 1; ";
    assert!(throws(7, searches) == plain);
    assert!(throws(0, "") != throws(0, ""));
}

#[test]
fn any_line_ends_spacing_and_bytes_are_survived() {
    let mut pipe = Pipe::open();
    pipe.write(b"\xef\xbb\xbfisready\r\n\r\n \tPosition  startpos\tmoves e2e4 \r\xff\0\x1b\nfen");
    let lines = pipe.finish();
    assert_eq!(lines.len(), 3);
    assert_eq!(lines[0], "readyok");
    assert_error(&lines[1], "unknown command '\u{fffd}\\u{0}\\u{1b}'");
    assert!(lines[2].contains("4P3"));
}

#[test]
fn a_line_past_the_limit_is_refused_and_not_cut_short() {
    let lines = run(&format!("position startpos moves e2e4{}e7e5; fen", " ".repeat(2 << 20)));
    assert_eq!(lines.len(), 2);
    lines.iter().for_each(|line| assert_error(line, "limit of 1048576 bytes"));
}

#[test]
fn a_flood_of_commands_ends_an_endless_search_and_none_is_lost() {
    let mut pipe = Pipe::open();
    pipe.send(&format!("go infinite; {}d", "fen; ".repeat(25_000)));
    assert_eq!(pipe.until("FEN").iter().filter(|line| line.starts_with("fen ")).count(), 25_000);
}

#[test]
fn bad_commands_get_one_error_each_and_the_engine_reads_on() {
    let cases = [
        ("xyzzy", "unknown command 'xyzzy'"),
        ("fen now", "no arguments"),
        ("setoption Hash 5", "setoption name NAME"),
        ("setoption name Colour value 5", "'Colour'"),
        ("setoption name Hash value 0", "Hash"),
        ("setoption name Threads value 100000", "Threads"),
        ("setoption name MultiPV value many", "'many'"),
        ("setoption name Seed value -1", "'-1'"),
        ("setoption name Skill Level value 11", "1 to 10"),
        ("go depth", "depth needs"),
        ("go depth -1", "'-1'"),
        ("go depth 256", "limit of 255"),
        ("go nodes 99999999999999999999", "too large"),
        ("go movetime 1.5", "'1.5'"),
        ("go btime 100", "no wtime"),
        ("go mate 0", "1 to"),
        ("go mate 1000", "1 to"),
        ("go perft 99", "limit"),
        ("go perft 2 mate 2", "only one"),
        ("go searchmoves", "no move"),
        ("go searchmoves e2e5", "e2e5"),
        ("go preroll searchmoves e2e4", "needs a roll"),
    ];
    let mut pipe = Pipe::open();
    for (command, cause) in cases {
        pipe.send(&format!("{command}; isready"));
        let lines = pipe.until("readyok");
        assert_error(&lines[0], cause);
        let rest: &[&str] = if command.starts_with("go") { &[NO_MOVE] } else { &[] };
        assert_eq!(lines[1..lines.len() - 1], *rest, "{command}");
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    // The input stays open, so only the failed write can end the search.
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
