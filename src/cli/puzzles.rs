//! `aleator puzzles`

use std::io::{self, StdoutLock, Write};

use aleator_analysis::{Goal, Puzzle, PuzzleFinder, PuzzleKind};
use aleator_base::Stop;
use aleator_rules::{Dice, Game, Variant};
use anyhow::{Context, ensure};

use super::common::{
    GamesArgs, INTERRUPTED, Screen, note, progress_bar, situation, spinner, stop_on_interrupt,
    warn, write_json,
};

const DEFAULT_COUNT: u32 = 10;

const EXAMPLES: &str = "\
Examples:
  aleator puzzles --variant diced --built-in --count 5         Five that come with Aleator
  aleator puzzles --variant sixspells --mate 1 --theme cannon  Ten new ones, from self-play
  aleator puzzles my-games.pgn                                 What there was to find in your games";

/// Find puzzles in self-play or in your games: mates with one key, and clearly best moves
///
/// Mates are checked exactly, and best moves by a deeper search. The answers come last, also
/// after Ctrl-C.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |arg| arg.required(false)))]
#[command(mut_arg("variant", |arg| arg.help(format!(
    "The game to play, or that of games that do not show theirs: {}", Variant::names()
))))]
pub(super) struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// How many puzzles [default: 10 from self-play, or else all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// Only mates in this many moves, from 1 to 3; with three dice only 1, to take the king
    #[arg(long, value_name = "N")]
    mate: Option<u32>,
    /// Only best moves, and no mates
    #[arg(long, conflicts_with = "mate")]
    best_move: bool,
    /// Only puzzles with this theme, such as sacrifice, quiet or a spell's name
    #[arg(long)]
    theme: Option<String>,
    /// Take them from those that come with Aleator, in an order set by the seed
    #[arg(long, conflicts_with = "files")]
    built_in: bool,
    /// Check the built-in puzzles again, in order, and leave out any that the engine now rejects
    #[arg(long, requires = "built_in", conflicts_with = "count", hide = true)]
    recheck: bool,
    /// Get the same puzzles each time [default: a seed from the system]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    seed: Option<u64>,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let kind = args.mate.map(PuzzleKind::Mate).or(args.best_move.then_some(PuzzleKind::BestMove));
    let mut finder = PuzzleFinder::new(kind, args.theme.as_deref())?;
    let mut printer = Printer { out: io::stdout().lock(), json: args.json, answers: Vec::new() };
    let (seed, stop) = (args.seed.unwrap_or_else(Dice::system_seed), stop_on_interrupt()?);
    let searched = match args.games.names_files() {
        true => from_games(&args, &mut finder, &mut printer, &stop),
        false => from_the_engine(&args, &mut finder, &mut printer, seed, &stop),
    };
    if !args.json && !printer.answers.is_empty() {
        writeln!(printer.out, "Answers\n{}", printer.answers.join("\n"))?;
    }
    if !args.games.names_files() && args.seed.is_none() && !printer.answers.is_empty() {
        note(format_args!("--seed {seed} gives these puzzles again."));
    }
    if stop.is_stopped() && !searched.as_ref().is_err_and(|error| error.is::<io::Error>()) {
        note("Stopped.");
        std::process::exit(INTERRUPTED);
    }
    searched?;
    if printer.answers.is_empty() {
        warn("no such puzzle was found");
    }
    Ok(())
}

fn from_games(
    args: &Args,
    finder: &mut PuzzleFinder,
    printer: &mut Printer,
    stop: &Stop,
) -> anyhow::Result<()> {
    let (most, waiting) =
        (args.count.map_or(usize::MAX, |count| count as usize), spinner("Looking"));
    args.games.for_each_once(|record| {
        ensure!(!stop.is_stopped(), "the search was stopped");
        finder.check_theme(record.game.variant())?;
        if printer.answers.len() < most {
            let puzzles = finder.in_game(&record.game, stop)?;
            for puzzle in puzzles.iter().take(most - printer.answers.len()) {
                waiting.suspend(|| printer.print(puzzle))?;
            }
        }
        Ok(())
    })
}

fn from_the_engine(
    args: &Args,
    finder: &mut PuzzleFinder,
    printer: &mut Printer,
    seed: u64,
    stop: &Stop,
) -> anyhow::Result<()> {
    let variant = args.games.variant().with_context(|| {
        format!("name a file of games, or a game to play with --variant {}", Variant::names())
    })?;
    if args.recheck {
        for puzzle in finder.built_in(variant)? {
            finder.recheck(&puzzle, stop)?.iter().try_for_each(|puzzle| printer.print(puzzle))?;
        }
        return Ok(());
    }
    if args.built_in {
        let (mut puzzles, mut dice) = (finder.built_in(variant)?, Dice::new(seed));
        for _ in 0..puzzles.len().min(args.count.map_or(usize::MAX, |count| count as usize)) {
            printer.print(&puzzles.swap_remove(dice.below(puzzles.len())))?;
        }
        return Ok(());
    }
    let count = args.count.unwrap_or(DEFAULT_COUNT);
    let (bar, mut printed) = (progress_bar(count.into(), "puzzles"), Ok(()));
    let found = finder.in_self_play(variant, seed, count as usize, stop, |puzzle| {
        printed = bar.suspend(|| printer.print(&puzzle));
        bar.inc(1);
        if printed.is_err() {
            stop.stop();
        }
    });
    bar.finish_and_clear();
    let found = printed.map(|()| found)??;
    ensure!(
        found == count as usize,
        "gave up after finding {found} of {count}: such puzzles are rare or impossible"
    );
    Ok(())
}

struct Printer {
    out: StdoutLock<'static>,
    json: bool,
    answers: Vec<String>,
}

impl Printer {
    fn print(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        let (number, position) = (self.answers.len() + 1, &puzzle.position);
        let whole = if position.variant().moves_per_turn() > 1 { "turn" } else { "move" };
        let (task, worth) = match &puzzle.goal {
            Goal::Mate { mate: 1, .. } if position.rules().takes_king() => {
                ("Take the king".into(), "certain".into())
            }
            Goal::Mate { mate, fraction } if position.rules().takes_king() => (
                format!("Find the best chance to take the king in {mate} moves"),
                if fraction == "1" { "certain".into() } else { format!("a chance of {fraction}") },
            ),
            Goal::Mate { mate, fraction } if fraction == "1" => {
                (format!("Mate in {mate}"), "certain".into())
            }
            Goal::Mate { mate, fraction } => (
                format!("Find the best chance of mate in {mate}"),
                format!("a chance of {}", aleator_analysis::with_percent(fraction)),
            ),
            Goal::BestMove { gap } => (
                format!("Find the best {whole}"),
                format!("{:.0} points better than the next", 100.0 * gap),
            ),
        };
        let themes: String = puzzle.themes.iter().map(|theme| format!(", {theme}")).collect();
        self.answers.push(format!("{number:3}. {} ({worth}{themes})", puzzle.san()));
        if self.json {
            return write_json(&mut self.out, puzzle);
        }
        let screen = Screen::detect();
        let heading = screen.bold(&format!("{number}. {task} (difficulty {})", puzzle.difficulty));
        let board = screen.board(position, position.turn(), None);
        let state = situation(&Game::from_position(*position), Some(puzzle.roll));
        writeln!(self.out, "{heading}\n{board}{position}\n{state}\n")
    }
}
