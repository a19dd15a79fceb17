//! Random commands at random moments, with every answer checked against a referee.
//!
//! `ALEATOR_SOAK=100000 cargo test --test protocol soak -- --nocapture` is the long run.

use std::collections::VecDeque;
use std::thread;
use std::time::Duration;

use aleator::{Dice, Game, Roll, Token, Variant};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::*;

const VARIANTS: [Variant; 3] = [Variant::SixSpells, Variant::Diced, Variant::Chess];
const LIMITS: [&str; 8] = [
    "depth 1",
    "depth 2",
    "nodes 300",
    "movetime 2",
    "wtime 40 btime 40 winc 1 binc 1",
    "infinite",
    "depth 60",
    "",
];
const HASH_MB: u64 = 8;

struct Soak {
    pipe: Pipe,
    random: ChaCha8Rng,
    dice: Dice,
    game: Game,
    position: String,
    roll: Roll,
    /// For each answer still to come, in order, the lines that would be right.
    due: VecDeque<Vec<String>>,
    /// `readyok` may overtake the other answers.
    ready_due: usize,
    sent: usize,
}

impl Soak {
    fn send(&mut self, command: &str) {
        self.pipe.send(command);
        self.sent += 1;
        if self.random.random_ratio(1, 4) {
            thread::sleep(Duration::from_micros(self.random.random_range(0..2000)));
        }
    }

    fn ask(&mut self, command: &str, right: impl IntoIterator<Item = String>) {
        self.due.push_back(right.into_iter().collect());
        self.send(command);
    }

    fn new_game(&mut self) {
        let variant = *VARIANTS.choose(&mut self.random).unwrap();
        self.send(&format!("setoption name UCI_Variant value {variant}"));
        self.send("ucinewgame");
        (self.game, self.position) = (Game::new(variant), "position startpos moves".to_owned());
        self.set_position();
    }

    fn set_position(&mut self) {
        self.send(&self.position.clone());
        self.roll = self.dice.roll(self.game.variant());
        self.send(&format!("roll {}", self.roll));
    }

    fn play(&mut self) {
        if self.game.outcome().is_some() {
            return self.new_game();
        }
        let mv = self.game.position().legal_moves(self.roll).choose(&mut self.random).copied();
        let token = Token { roll: self.roll, mv };
        self.game.play(token).unwrap();
        self.position += &format!(" {token}");
        self.set_position();
    }

    fn best_moves(&self) -> Vec<String> {
        let moves = self.game.position().legal_moves(self.roll);
        match self.game.outcome() {
            // Ordinary chess gets a move for as long as there is one.
            Some(_) if moves.is_empty() || self.game.variant() != Variant::Chess => {
                vec![NO_MOVE.to_owned()]
            }
            _ if moves.is_empty() => vec!["bestmove 0000".to_owned()],
            _ => moves.iter().map(|mv| format!("bestmove {mv}")).collect(),
        }
    }

    fn act(&mut self) {
        let limit = LIMITS.choose(&mut self.random).unwrap();
        let number = self.random.random_range(1..=10);
        match self.random.random_range(0..24) {
            0..6 => self.play(),
            6..10 => self.ask(&format!("go {limit}"), self.best_moves()),
            10 => self.ask(&format!("go preroll {limit}"), [NO_MOVE.to_owned()]),
            11 => self.ask(&format!("go mate {number}"), self.best_moves()),
            // Whether it is finished or stopped.
            12 => self.ask("go perft 2", [NO_MOVE.to_owned(), "Nodes searched".to_owned()]),
            13..16 => self.send("stop"),
            16 | 17 => {
                self.ready_due += 1;
                self.send("isready");
            }
            18 => self.ask("fen", [format!("fen {}", self.game.position())]),
            19 => self.send(&format!("setoption name Threads value {}", 1 + number % 2)),
            20 => self.send(&format!("setoption name MultiPV value {}", 1 + number % 3)),
            21 => self.send(&format!("setoption name Skill Level value {}", 10.min(2 * number))),
            22 => {
                self.ask("position fen junk", ["info string error".to_owned()]);
                self.due.push_back(vec!["info string error".to_owned()]);
                self.ask("go", [NO_MOVE.to_owned()]);
                self.set_position();
            }
            _ => self.settle(),
        }
    }

    /// Stops all searches, and checks every answer that is due.
    fn settle(&mut self) {
        self.send("stop");
        while !self.due.is_empty() || self.ready_due > 0 {
            let line = self.pipe.line().expect("the engine has crashed");
            let head = line.split(": ").next().unwrap();
            if line == "readyok" {
                self.ready_due -= 1;
            } else if ["bestmove", "fen ", "Nodes", ERROR]
                .iter()
                .any(|start| line.starts_with(start))
            {
                let right = self.due.pop_front().unwrap_or_default();
                assert!(right.iter().any(|right| right == head), "{line}, not one of {right:?}");
            }
        }
    }

    fn run_until(&mut self, commands: usize) {
        while self.sent < commands {
            self.act();
        }
        self.settle();
    }

    /// The most memory that the engine has held, in kilobytes, on systems that tell. The pages of the
    /// program's own file are left out, since a test build has twice as many as a release.
    fn peak_memory(&self) -> Option<u64> {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.pipe.child.id())).ok()?;
        let field = |name| {
            let line = status.lines().find(|line| line.starts_with(name))?;
            line.split_whitespace().nth(1)?.parse::<u64>().ok()
        };
        Some(field("VmHWM")? - field("RssFile")?)
    }
}

#[test]
fn randomly_timed_commands_all_get_right_answers() {
    let commands = std::env::var("ALEATOR_SOAK").map_or(2000, |count| count.parse().unwrap());
    let mut soak = Soak {
        pipe: Pipe::open(),
        random: ChaCha8Rng::seed_from_u64(1),
        dice: Dice::new(1),
        game: Game::new(Variant::Chess),
        position: String::new(),
        roll: Variant::Chess.rolls()[0],
        due: VecDeque::new(),
        ready_due: 0,
        sent: 0,
    };
    soak.send(&format!("setoption name Hash value {HASH_MB}"));
    soak.new_game();
    for tenth in 1..=10 {
        soak.run_until(commands * tenth / 10);
        if let Some(peak) = soak.peak_memory() {
            println!("{} commands: at most {peak} kB", soak.sent);
            assert!(peak < (HASH_MB + 32) * 1024);
        }
    }
    assert_eq!(soak.pipe.finish(), [""; 0]);
}
