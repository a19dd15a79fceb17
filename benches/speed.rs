//! Speed as ratios within one run: `cargo bench`, or `cargo bench -- perft` for one part.
//!
//! Rivals take turns for several rounds and each keeps its best time, so that a busy moment on the
//! machine spoils neither.

mod jobs;

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use aleator::{Dice, Engine, Game, Limits, Position, Roll, Token, Variant};
use serde_json::Value;

use self::jobs::{
    distinct_results, engine_with, enumerated, evaluation_job, king_captures, solved,
};

const DICE_GAMES: [Variant; 2] = [Variant::Diced, Variant::SixSpells];
const ROUNDS: usize = 3;

fn main() {
    let parts: [(&str, fn()); 7] = [
        ("perft", perft),
        ("pruning", pruning),
        ("solver", solver),
        ("threads", threads),
        ("network", network),
        ("turns", turns),
        ("process", process),
    ];
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("{name}");
            part();
        }
    }
}

/// Each job's best time in seconds.
fn race<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

fn cases(lines: &str) -> impl Iterator<Item = (Position, Value)> {
    lines.lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let variant = case["variant"].as_str().unwrap().parse().unwrap();
        (Position::from_fen(variant, case["fen"].as_str().unwrap()).unwrap(), case)
    })
}

/// The start, a busy middlegame, and eight positions from games.
fn typical(variant: Variant) -> Vec<Position> {
    let names = ["start", "a busy middlegame", "from a game"];
    cases(include_str!("../tests/data/positions.jsonl"))
        .filter(|(position, case)| {
            position.variant() == variant && names.iter().any(|name| case["name"] == *name)
        })
        .map(|(position, _)| position)
        .collect()
}

struct Program {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Program {
    fn start(command: &str) -> Option<Program> {
        let mut child =
            Command::new(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
        Some(Program { output: BufReader::new(child.stdout.take()?), child })
    }

    /// Sends `commands`, and returns the rest of the first line that starts with `answer`.
    fn ask(&mut self, commands: &str, answer: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut lines = (&mut self.output).lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.strip_prefix(answer)?.trim().to_owned())).unwrap()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().unwrap();
    }
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            count += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                count += cozy_perft(&next, depth - 1);
            }
        }
        false
    });
    count
}

fn perft() {
    let stockfish = ["stockfish", "/usr/games/stockfish"].into_iter().find_map(Program::start);
    let mut stockfish = stockfish.expect("this part needs stockfish");
    for (name, position, depth) in [("start", 0, 6), ("busy middlegame", 1, 5)] {
        let fen = typical(Variant::Diced)[position].to_string();
        let (ours, cozy) =
            (Position::from_fen(Variant::Chess, &fen).unwrap(), fen.parse().unwrap());
        let count = ours.perft(depth).unwrap();
        let command = format!("position fen {fen}\ngo perft {depth}");
        let [own, cozy, stockfish] = race([
            &mut || assert_eq!(black_box(&ours).perft(depth), Ok(count)),
            &mut || assert_eq!(u128::from(cozy_perft(black_box(&cozy), depth)), count),
            &mut || assert_eq!(stockfish.ask(&command, "Nodes searched:"), count.to_string()),
        ]);
        let (speed, cozy, stockfish) = (count as f64 / own / 1e6, cozy / own, stockfish / own);
        println!(
            "  {name}: {speed:.0} M/s, {cozy:.2} times cozy-chess, {stockfish:.2} times Stockfish"
        );
    }
}

/// The nodes that fresh searches of some positions visit.
fn search(engine: &mut Engine, tasks: &[(Position, Option<Roll>)], depth: u32) -> u64 {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    let nodes = |&(position, roll): &(Position, Option<Roll>)| {
        engine.new_game();
        engine.search(&Game::from_position(position), roll, &limits, |_| {}).unwrap().nodes
    };
    tasks.iter().map(nodes).sum()
}

fn before_the_roll(variant: Variant) -> Vec<(Position, Option<Roll>)> {
    typical(variant).into_iter().map(|position| (position, None)).collect()
}

fn pruning() {
    for variant in DICE_GAMES {
        let leaves: u128 = typical(variant).iter().map(|position| position.perft(3).unwrap()).sum();
        for evaluation in ["network", "handmade"] {
            let options = [("Exact", "true"), ("Quiescence", "off"), ("Evaluation", evaluation)];
            let nodes = search(&mut engine_with(&options), &before_the_roll(variant), 3);
            let ratio = leaves as f64 / nodes as f64;
            println!(
                "  {variant}, {evaluation}: {nodes} nodes, {ratio:.0} times fewer than perft 3"
            );
        }
    }
}

fn solver() {
    let problems: Vec<_> = cases(include_str!("../tests/data/mates.jsonl")).collect();
    let solve_all = |method: fn(&Position, Option<Roll>, u32) -> f64| {
        for (position, case) in &problems {
            let roll =
                case["roll"].as_str().map(|roll| position.variant().parse_roll(roll).unwrap());
            let chance = method(position, roll, case["mate"].as_u64().unwrap() as u32);
            assert!((chance - case["winchance"].as_f64().unwrap()).abs() < 1e-9, "{case}");
        }
    };
    let [solver, enumeration] = race([&mut || solve_all(solved), &mut || solve_all(enumerated)]);
    println!("  {:.0} ms, {:.1} times as fast as enumeration", solver * 1e3, enumeration / solver);
}

fn threads() {
    for variant in DICE_GAMES {
        compare_threads("exact, before the roll", "true", &before_the_roll(variant), 3);
        compare_threads("selective, with a roll", "false", &with_a_choice(typical(variant)), 6);
    }
    compare_threads("selective, with a roll", "false", &with_a_choice(middlegames(12)), 3);
}

fn with_a_choice(positions: Vec<Position>) -> Vec<(Position, Option<Roll>)> {
    let mut dice = Dice::new(1);
    let rolled = |position: Position| {
        let mut rolls = std::iter::repeat_with(|| dice.roll(position.variant()));
        (position, rolls.find(|&roll| position.legal_moves(roll).len() > 1))
    };
    positions.into_iter().map(rolled).collect()
}

/// Each try has a new engine, since a table is slowest while its memory is first touched.
fn compare_threads(name: &str, exact: &str, tasks: &[(Position, Option<Roll>)], depth: u32) {
    let run = |threads| {
        search(&mut engine_with(&[("Exact", exact), ("Threads", threads)]), tasks, depth);
    };
    let [one, two] = race([&mut || run("1"), &mut || run("2")]);
    let (variant, ratio) = (tasks[0].0.variant(), one / two);
    println!("  {variant}, {name}: two reach depth {depth} {ratio:.2} times sooner than one");
}

fn network() {
    for variant in DICE_GAMES {
        let (mut vector, mut plain) =
            (evaluation_job(variant, true), evaluation_job(variant, false));
        let expected = plain();
        let [vector, plain] =
            race([&mut || assert_eq!(vector(), expected), &mut || assert_eq!(plain(), expected)]);
        let (time, ratio) = (vector * 1e9 / expected.0 as f64, plain / vector);
        println!(
            "  {variant}: {time:.0} ns a position, {ratio:.1} times as fast as the plain loops"
        );
    }
}

/// Three-dice positions from the fourth turn of each side on, in games one turn deep.
fn middlegames(count: usize) -> Vec<Position> {
    let (mut engine, mut dice, mut limits) = (Engine::new(), Dice::new(1), Limits::default());
    limits.depth = Some(1);
    let (mut game, mut turns, mut positions) = (Game::new(Variant::ThreeDice), 0, Vec::new());
    while positions.len() < count {
        let roll = game.position().dice_left().unwrap_or_else(|| {
            turns += 1;
            positions.extend((turns > 6).then_some(*game.position()));
            dice.roll(game.variant())
        });
        let mv = engine.search(&game, Some(roll), &limits, |_| {}).unwrap().lines[0].mv;
        game.play(Token { roll, mv }).unwrap();
        if game.outcome().is_some() {
            (game, turns) = (Game::new(game.variant()), 0);
        }
    }
    positions
}

fn turns() {
    let positions = middlegames(500);
    let few: Vec<_> = positions.iter().copied().step_by(100).collect();
    let captures = |positions: &[Position], slow| king_captures(positions, slow) as usize;
    for (name, count) in [
        ("distinct results of the 56 rolls", distinct_results as fn(&[Position], bool) -> usize),
        ("outcomes that take the king", captures),
    ] {
        let (total, expected) = (count(&positions, false), count(&few, false));
        let [all, fast, slow] = race([
            &mut || assert_eq!(count(black_box(&positions), false), total),
            &mut || assert_eq!(count(black_box(&few), false), expected),
            &mut || assert_eq!(count(black_box(&few), true), expected),
        ]);
        let (mean, time) = (total / positions.len(), all * 1e6 / positions.len() as f64);
        println!(
            "  {mean} {name} in {time:.2} µs, {:.0} times as fast as the slow generator",
            slow / fast
        );
    }
}

fn process() {
    let start = || Program::start(env!("CARGO_BIN_EXE_aleator")).unwrap();
    let [answer] = race([&mut || _ = start().ask("uci", "uciok")]);
    println!("  started, answered uci and ended in {:.1} ms", answer * 1e3);

    let mut engine = start();
    let options = [("UCI_Variant", "diced"), ("Hash", "16"), ("Threads", "2")];
    let options =
        options.map(|(name, value)| format!("setoption name {name} value {value}\n")).concat();
    engine.ask(&(options + "position startpos\ngo preroll movetime 10000"), "bestmove");
    engine.ask("go mate 4 movetime 3000", "bestmove");
    // Only Linux has this file.
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("  peak memory with Hash 16, after a search and a mate search: {}", peak.trim());
    }
}
