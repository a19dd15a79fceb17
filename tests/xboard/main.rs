//! The XBoard protocol: scripted through a pipe, and in XBoard itself.

mod commands;
mod launch;
#[path = "../protocol/pipe.rs"]
mod pipe;
mod real;
mod turns;
mod window;

use aleator::{Dice, Variant};
use pipe::Pipe;

/// Black's only move with a 1 after `f2f4` is `g3f3`, which XBoard takes for en passant.
const FORCED_SIDESTEP: &str = "k7/2Q5/8/8/8/6pP/5PP1/7K[] w - - 0 1";

/// The first seed whose dice begin with these rolls.
fn seed_for(variant: Variant, rolls: &str) -> u64 {
    let rolls: Vec<_> = rolls.split_whitespace().map(|r| variant.parse_roll(r).unwrap()).collect();
    let fits = |&seed: &u64| {
        let mut dice = Dice::new(seed);
        rolls.iter().all(|&roll| dice.roll(variant) == roll)
    };
    (1..).find(fits).unwrap()
}

/// A stand-in for XBoard.
struct Gui(Pipe);

impl Gui {
    fn open() -> Gui {
        let mut pipe = Pipe::open();
        pipe.send("xboard");
        Gui(pipe)
    }

    /// Begins a game whose first rolls are given, and returns what the engine said to that.
    fn begin(variant: Variant, rolls: &str) -> (Gui, Vec<String>) {
        let (mut gui, seed) = (Gui::open(), seed_for(variant, rolls));
        let said = gui.ask(&format!("option Seed={seed}; new; variant {variant}; sd 1"));
        (gui, said)
    }

    fn at(variant: Variant, fen: &str, rolls: &str) -> Gui {
        let mut gui = Gui::begin(variant, rolls).0;
        gui.ask(&format!("setboard {fen}"));
        gui
    }

    /// All that the engine says to commands parted by `; `.
    fn ask(&mut self, commands: &str) -> Vec<String> {
        self.0.send(&format!("{commands}; ping 1"));
        let mut lines = self.0.until("pong 1");
        lines.pop();
        lines
    }

    /// The part of the reply that changes XBoard's board or ends its game, parted by `, `.
    fn moves(&mut self, commands: &str) -> String {
        moves_in(&self.ask(commands))
    }
}

fn moves_in(lines: &[String]) -> String {
    let starts = ["move ", "Illegal", "Error", "1-0", "0-1", "1/2"];
    let acts = lines.iter().filter(|line| starts.iter().any(|start| line.starts_with(start)));
    acts.map(|line| line.trim_start_matches("move ")).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_says(lines: &[String], start: &str) {
    assert!(lines.iter().any(|line| line.starts_with(start)), "no {start:?} in {lines:#?}");
}
