//! `aleator play`

mod saving;
mod terminal;

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use aleator_analysis::review::Review;
use aleator_base::{Lines, printable};
use aleator_engine::play::{LiveGame, PlayerKind};
use aleator_engine::{Limits, MAX_SKILL};
use aleator_rules::{Color, Dice};
use anyhow::{Context, bail, ensure};

use self::terminal::{TerminalGame, Thinker, saved_engine};
use super::common::{INTERRUPTED, Side, ThinkingArgs, note, on_interrupt};
use super::position::PositionArgs;

const DEFAULT_TIME: Duration = Duration::from_millis(500);
/// The most bytes in a line that is typed.
const MAX_LINE: usize = 4096;

const EXAMPLES: &str = "\
Examples:
  aleator play --variant diced                              White, at full strength
  aleator play --variant sixspells --color black --level 3  An easier game
  aleator play --variant diced --name Ada --tutor           With a warning before costly moves
  aleator play --variant threedice --level 5                Three dice, and three moves a turn
  aleator play --game saved.pgn                             Go on with a saved game
  aleator play --variant diced --two-players --own-dice     Follow a game at a real board";

/// Play a game in the terminal
///
/// Type moves in SAN (Nf3) or coordinates (g1f3), and `help` for the other commands. With no limit
/// the engine thinks for half a second a move.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The side that you play [default: white, or your side in a --game against the engine]
    #[arg(long, visible_alias = "colour", value_name = "SIDE", ignore_case = true)]
    color: Option<Side>,
    /// The engine's strength, from 1 for a beginner's opponent to 10 [default: 10, or that of the --game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=10))]
    level: Option<u8>,
    /// Two people play, and the engine only referees and gives hints
    #[arg(long, conflicts_with_all = ["color", "level"])]
    two_players: bool,
    /// Your name in the saved game; with --two-players, give White's and then Black's [default:
    /// against the engine, your login name]
    #[arg(long)]
    name: Vec<String>,
    /// Get a warning before a costly move
    #[arg(long)]
    tutor: bool,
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
    ensure!(
        args.name.len() <= 1 + usize::from(args.two_players),
        "give --name once, or twice with --two-players"
    );
    let (record, roll) = args.position.record_and_roll()?;
    let limits = args.thinking.limits(Limits::default().with_time(DEFAULT_TIME));
    let engine = args.thinking.engine(&limits)?;
    engine.check_variant(record.game.variant())?;
    engine.roughness(record.game.variant()).into_iter().for_each(note);
    let thinker =
        Thinker { engine, limits, review_limits: args.thinking.limits(Review::default_limits()) };

    let saved = saved_engine(&record.tags);
    let color = args.color.map(Color::from).or(saved.map(|it| !it.0)).unwrap_or(Color::White);
    let level = args.level.or(saved.map(|it| it.1)).unwrap_or(MAX_SKILL);
    if !args.two_players && record.tags.known("White").or(record.tags.known("Black")).is_some() {
        note(format_args!(
            "You play {color} against level {level}. --color, --level and --two-players change that."
        ));
    }
    let players = Color::ALL.map(|side| match args.two_players || side == color {
        true => PlayerKind::Person,
        false => PlayerKind::Engine(level),
    });
    let dice = (!args.own_dice).then(|| args.seed.map_or_else(Dice::from_system, Dice::new));
    let mut live = LiveGame::new(record.game, players, dice);
    roll.map_or(Ok(()), |roll| live.set_roll(roll))?;
    let login = ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
    let mut game = TerminalGame::new(live, record.tags, &args.name, login, thinker, args.tutor);

    // Ctrl-C finds the main thread waiting for a line, so the farewell is kept ready for it.
    let farewell = Arc::new(Mutex::new(String::new()));
    let ready = Arc::clone(&farewell);
    on_interrupt(move || {
        ready.lock().into_iter().for_each(|farewell| note(format_args!("\n{farewell}")));
        std::process::exit(INTERRUPTED);
    })?;
    let played = converse(&mut game, &farewell);
    write!(io::stdout(), "\n{}", game.farewell())?;
    played
}

fn converse(game: &mut TerminalGame, farewell: &Mutex<String>) -> anyhow::Result<()> {
    let (mut input, mut out) = (Lines::new(io::stdin(), MAX_LINE), io::stdout().lock());
    writeln!(out, "Type a move such as Nf3 or g1f3, or help.")?;
    loop {
        let need = game.advance(&mut out)?;
        farewell.lock().into_iter().for_each(|mut farewell| *farewell = game.farewell());
        write!(out, "{}> ", game.prompt(need))?;
        out.flush()?;

        let Some(line) = input.read().context("cannot read a move")? else { return Ok(()) };
        if line.is_too_long() {
            writeln!(out, "Sorry: that line is longer than the limit of {MAX_LINE} bytes.")?;
            continue;
        }
        match game.obey(&line.text(), need) {
            Ok(Some(reply)) => write!(out, "{reply}")?,
            Ok(None) => return Ok(()),
            Err(error) => writeln!(out, "Sorry: {}.", printable(&format!("{error:#}")))?,
        }
    }
}
