//! `aleator openings`

use std::io::{self, Write};

use aleator_analysis::rollout::RolloutOptions;
use aleator_analysis::{Opening, OpeningTurn};
use aleator_rules::Variant;
use anyhow::ensure;

use super::common::{KnowledgeArgs, Screen, note, on_interrupt, progress_bar};

/// For each turn of a game that has no table of its own.
const DEFAULT_GAMES: u64 = 360;
/// A group's rolls are written so many to a line.
const ROLLS_PER_LINE: usize = 4;

const EXAMPLES: &str = "\
Examples:
  aleator openings --variant threedice            The table that comes with Aleator
  aleator openings --variant diced --games 3600   A new one, from 3,600 games for each turn";

/// Show the best first turn for each roll, and the runner-up
///
/// Rolls that allow the very same turns share a row. A search picks three turns for each row, and
/// they are played out with the same dice. Margins are 95%. Ctrl-C keeps the rows that are done.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(long, value_parser = Variant::open, help = format!("{}, or a game's file", Variant::dice_names()))]
    variant: Variant,
    /// Roll the table out anew, with this many games for each turn [default: the built-in table, or
    /// 360 games if the game has none]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The seed of the dice
    #[arg(long, value_name = "N", default_value_t = 1, requires = "games")]
    seed: u64,
    /// Threads to play with [default: one a core, up to 16]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print a line of JSON for each row
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    knowledge: KnowledgeArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant;
    ensure!(variant.has_dice(), "{} has no dice, and so no first roll", variant.title());
    let mut table = Opening::built_in(variant);
    if args.games.is_some() || table.is_empty() {
        table = roll_out(&args)?;
    }
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(table.iter().try_for_each(|row| writeln!(out, "{}", row.to_json()))?);
    }
    let (names, width) = (ROLLS_PER_LINE * (variant.dice() + 1), variant.turn_width() - 2);
    let heading = format!(
        "{:names$}Chance  {:width$}{:>12}  {:width$}{:>11}",
        "Rolls", "Best", "Score", "Runner-up", "Behind"
    );
    writeln!(out, "{}", Screen::detect().bold(&heading))?;
    for row in &table {
        let rolls: Vec<String> = row.rolls.iter().map(|&roll| variant.write_roll(roll)).collect();
        let mut lines = rolls.chunks(ROLLS_PER_LINE).map(|rolls| rolls.join(" "));
        let (first, chance) = (lines.next().unwrap_or_default(), 100.0 * row.chance());
        writeln!(out, "{first:names$}{chance:5.1}%  {}", turns(&row.turns, width))?;
        lines.try_for_each(|line| writeln!(out, "{line}"))?;
    }
    let games = table.iter().flat_map(|row| &row.turns).map(|turn| turn.games).max().unwrap_or(0);
    writeln!(out, "\nScores are the mover's, in points of 100, from {games} games for each turn.")?;
    Ok(writeln!(out, "Where a row ends in =, those games cannot tell its two turns apart.")?)
}

fn roll_out(args: &Args) -> anyhow::Result<Vec<Opening>> {
    let (engine, mut options) = (args.knowledge.engine(args.threads)?, RolloutOptions::default());
    (options.games, options.seed) = (args.games.or(Some(DEFAULT_GAMES)), args.seed);
    let stop = options.stop.clone();
    on_interrupt(move || stop.stop())?;
    let mut table = Opening::groups(args.variant);
    let bar = progress_bar(table.len() as u64, "rows");
    for done in 0..table.len() {
        table[done].roll_out(&engine, &options)?;
        if options.stop.is_stopped() {
            bar.suspend(|| note(format_args!("Stopped after {done} of {} rows.", table.len())));
            table.truncate(done);
            break;
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(table)
}

fn turns(turns: &[OpeningTurn], width: usize) -> String {
    let figure = |value: f64, margin: f64| format!("{:.1} ± {:.1}", 100.0 * value, 100.0 * margin);
    let Some(best) = turns.first() else { return "no move".to_owned() };
    let second = turns.get(1).map(|second| {
        let (gap, tie) = (
            figure(second.behind, second.behind_margin),
            if second.may_be_best() { " =" } else { "" },
        );
        format!("  {:width$}{gap:>11}{tie}", second.san)
    });
    format!(
        "{:width$}{:>12}{}",
        best.san,
        figure(best.expect, best.margin),
        second.unwrap_or_default()
    )
}
