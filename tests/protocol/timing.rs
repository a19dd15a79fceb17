//! What is obeyed during a search, what waits, and games on a clock.

use std::thread;
use std::time::{Duration, Instant};

use aleator::{Color, Dice, Game, Variant};

use crate::*;

/// Each would take far longer than a test waits.
const LONG_TASKS: [&str; 6] = [
    "roll 11; go depth 255",
    "roll 11; go infinite",
    "go preroll depth 64",
    "go mate 32",
    "roll 21; go mate 32",
    "go perft 16",
];

fn start_long_task(task: &str, threads: u32) -> Pipe {
    let mut pipe = Pipe::open();
    pipe.send(&format!("{DICED}; setoption name Threads value {threads}; {task}; isready"));
    pipe.until("readyok");
    thread::sleep(Duration::from_millis(100));
    pipe
}

#[test]
fn isready_and_stop_are_obeyed_during_the_longest_tasks() {
    for (task, threads) in LONG_TASKS.into_iter().zip([1, 2].into_iter().cycle()) {
        let mut pipe = start_long_task(task, threads);
        pipe.send("fen; isready");
        let lines = pipe.until("readyok");
        assert!(lines.iter().rev().skip(1).all(|line| line.starts_with("info depth")), "{lines:?}");
        pipe.send("stop");
        let lines = pipe.until("bestmove");
        assert_eq!(lines.last().unwrap() != NO_MOVE, task.starts_with("roll"), "{task}");
        let guesses = |line: &String| line.contains("winchance") || line.contains("Nodes searched");
        assert!(!lines.iter().any(guesses), "{lines:?}");
        assert!(pipe.line().unwrap().starts_with("fen "));
    }
}

#[test]
fn quit_is_obeyed_during_the_longest_tasks() {
    for task in LONG_TASKS {
        let mut pipe = start_long_task(task, 1);
        pipe.send("quit; fen");
        assert!(pipe.until("bestmove").iter().all(|line| !line.starts_with(ERROR)));
        assert_eq!(pipe.line(), None);
    }
}

#[test]
fn commands_sent_together_are_answered_in_a_fixed_order() {
    let lines = answers("fen; go depth 64; status; isready; go depth 64; stop; isready; legal");
    let words: Vec<_> = lines.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(words, ["fen", "readyok", "bestmove", "status", "bestmove", "readyok", "legal"]);
}

#[test]
fn infinite_holds_back_even_an_answer_that_is_known() {
    let mut pipe = Pipe::open();
    pipe.send(&format!("{DICED}; roll 54; go infinite depth 1"));
    pipe.until("info depth 1");
    thread::sleep(Duration::from_millis(100));
    pipe.send("isready; stop");
    assert_eq!(pipe.until("bestmove"), ["readyok", "bestmove 0000"]);
}

#[test]
fn movetime_ends_a_mate_search() {
    let mut lines = run(&format!("{DICED}; roll 21; legal; go mate 32 movetime 20"));
    assert!(lines.remove(1).starts_with("info string stopped"));
    assert_legal_choice(&lines);
}

#[test]
fn games_on_a_one_second_clock_are_not_lost_on_time() {
    const INCREMENT: Duration = Duration::from_millis(10);
    for variant in [Variant::SixSpells, Variant::Diced, Variant::Chess] {
        let (mut game, mut dice, mut pipe) = (Game::new(variant), Dice::new(3), Pipe::open());
        pipe.send(&format!("setoption name UCI_Variant value {variant}; isready"));
        pipe.until("readyok");
        let mut position = "position startpos moves".to_owned();
        let mut clocks = [Duration::from_secs(1); 2];
        while game.outcome().is_none() {
            let (roll, [white, black]) =
                (dice.roll(variant), clocks.map(|clock| clock.as_millis()));
            let started = Instant::now();
            pipe.send(&format!(
                "{position}; roll {roll}; go wtime {white} btime {black} winc 10 binc 10"
            ));
            let best = pipe.until("bestmove").pop().unwrap();
            let clock = &mut clocks[usize::from(game.position().turn() == Color::Black)];
            *clock = clock.checked_sub(started.elapsed()).expect("the flag fell") + INCREMENT;
            let token = format!("{roll}:{}", field(&best, "bestmove").unwrap());
            game.play_text(&token).unwrap();
            position = format!("{position} {token}");
        }
    }
}

#[test]
fn pondering_is_silent_and_leaves_its_work_in_the_table() {
    let nodes_after = |ponder: bool, pause: u64| {
        let mut pipe = Pipe::open();
        pipe.send(&format!("{DICED}; setoption name Ponder value {ponder}"));
        pipe.send("roll 21; go depth 1 searchmoves e2e4");
        pipe.until("bestmove");
        thread::sleep(Duration::from_millis(pause));
        pipe.send("position startpos moves 21:e2e4");
        pipe.send("isready");
        assert_eq!(pipe.until("readyok"), ["readyok"]);
        pipe.send("roll 21; go depth 3");
        let lines = pipe.until("bestmove");
        field(&lines[lines.len() - 2], "nodes").unwrap().parse::<u64>().unwrap()
    };
    let afresh = nodes_after(false, 0);
    // A busy machine may need longer to get there.
    assert!([200, 1000, 10_000].into_iter().any(|pause| nodes_after(true, pause) < afresh / 2));
}

#[test]
fn a_move_gets_an_even_share_of_the_clock() {
    let queen = "position fen rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3";
    let lines = run(&format!("{DICED}; {queen}; roll 21; go wtime 2010 btime 2010"));
    assert_eq!(lines.last().unwrap(), "bestmove f3h4");
    // That is a twentieth.
    assert!(field(&lines[lines.len() - 2], "time").unwrap().parse::<u32>().unwrap() >= 90);
}
