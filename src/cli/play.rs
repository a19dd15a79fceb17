//! `aleator play`

mod saving;
mod table;

use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, bail};

use self::table::Table;
use super::common::{INTERRUPTED, Screen, Side, ThinkingArgs, note, on_interrupt};
use super::position::PositionArgs;
use crate::board::Color;
use crate::engine::Limits;
use crate::rules::Dice;

const DEFAULT_TIME: Duration = Duration::from_millis(500);
/// The most bytes in a line that is typed.
const MAX_LINE: usize = 4096;

const EXAMPLES: &str = "\
Examples:
  aleator play --variant diced                              White, at full strength
  aleator play --variant sixspells --color black --level 3  An easier game
  aleator play --game saved.pgn                             Go on with a saved game
  aleator play --variant diced --two-players --own-dice     Follow a game at a real board";

/// Play a game in the terminal
///
/// Type moves in SAN (Nf3) or coordinates (g1f3), and `help` for the other commands. With no limit
/// the engine thinks for half a second a move.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The side that you play
    #[arg(
        long,
        visible_alias = "colour",
        value_name = "SIDE",
        default_value = "white",
        ignore_case = true
    )]
    color: Side,
    /// The engine's strength, from 1 for a beginner's opponent to 10
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: u8,
    /// Two people play, and the engine only referees and gives hints
    #[arg(long, conflicts_with_all = ["color", "level"])]
    two_players: bool,
    /// Type in every roll, from dice of your own
    #[arg(long)]
    own_dice: bool,
    /// Get the same rolls each time [default: a seed from the system]
    #[arg(long, value_name = "N", conflicts_with = "own_dice")]
    seed: Option<u64>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    thinking: ThinkingArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    if args.position.reads_standard_input() {
        bail!("--game needs a file here, since your moves come from standard input");
    }
    let mut record = args.position.record()?;
    let limits = args.thinking.limits(Limits { time: Some(DEFAULT_TIME), ..Limits::default() });
    let engine = args.thinking.engine(&limits)?;
    engine.check_variant(record.game.variant())?;
    let opponent = (!args.two_players).then(|| (!Color::from(args.color), args.level));
    if let Some((color, level)) = opponent {
        record.tags.set(&color.to_string(), format!("Aleator level {level}"));
    }
    let dice = (!args.own_dice).then(|| args.seed.map_or_else(Dice::from_system, Dice::new));
    let mut table = Table::new(record, engine, limits, opponent, dice, Screen::detect());

    // Ctrl-C finds the main thread waiting for a line, so the farewell is kept ready for it.
    let farewell = Arc::new(Mutex::new(String::new()));
    let ready = Arc::clone(&farewell);
    on_interrupt(move || {
        ready.lock().into_iter().for_each(|farewell| note(format_args!("\n{farewell}")));
        std::process::exit(INTERRUPTED);
    })?;
    let played = converse(&mut table, &farewell);
    write!(io::stdout(), "\n{}", table.farewell())?;
    played
}

fn converse(table: &mut Table, farewell: &Mutex<String>) -> anyhow::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    writeln!(out, "Type a move such as Nf3 or g1f3, or help.")?;
    loop {
        let waiting = table.advance(&mut out)?;
        farewell.lock().into_iter().for_each(|mut farewell| *farewell = table.farewell());
        write!(out, "{}> ", table.prompt(waiting))?;
        out.flush()?;
        let Some(line) = read_line(&mut input)? else { return Ok(()) };
        match table.obey(line.trim(), waiting) {
            Ok(Some(reply)) => write!(out, "{reply}")?,
            Ok(None) => return Ok(()),
            Err(error) => writeln!(out, "Sorry: {error:#}.")?,
        }
    }
}

fn read_line(input: &mut impl BufRead) -> anyhow::Result<Option<String>> {
    let mut line = Vec::new();
    input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).context("cannot read a move")?;
    if line.len() > MAX_LINE {
        bail!("a line of input is longer than the limit of {MAX_LINE} bytes");
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
