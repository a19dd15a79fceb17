//! `aleator tables`

use std::path::PathBuf;

use aleator_base::Stop;
use aleator_engine::MAX_THREADS;
use aleator_engine::tablebase::{Material, Tablebases};
use aleator_rules::Variant;
use anyhow::{Context, Result};
use clap::value_parser;

use super::common::{INTERRUPTED, note, on_interrupt, progress_bar};

const EXAMPLES: &str = "\
Examples:
  aleator tables KQvKR                   Queen against rook
  aleator tables KRvKP --tables tables   Rook against pawn, and all that the pawn can become
  aleator tables --all                   Every ending of four men

The same command again goes on from the last table that was finished.";

/// Build tables for endings of four men, which analysis and play then use
///
/// Those of three men are built in, and need no files. Tables that exist are checked and kept.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Each side's men, such as KQvKR or KBNvK
    #[arg(value_name = "ENDING", required_unless_present = "all")]
    endings: Vec<Material>,
    /// The game: diced, onedie, twodice, or the file of a game with one move a turn and no spells
    #[arg(long, default_value = "diced", value_parser = Variant::open)]
    variant: Variant,
    /// Build every ending
    #[arg(long, conflicts_with = "endings")]
    all: bool,
    /// The folder to keep them in [default: `aleator` in your cache folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Threads to build with [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let tables = args.tables.map_or_else(Tablebases::default, Tablebases::in_folder);
    let folder = tables.folder().context("there is no cache folder: name one with --tables")?;
    let stop = Stop::default();
    let signal = stop.clone();
    on_interrupt(move || signal.stop())?;
    let threads = args.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;

    let mut wanted = if args.all { Material::all() } else { args.endings };
    wanted.retain(|material| !args.all || !material.is_built_in());
    let in_game = wanted.into_iter().map(|material| material.in_game(args.variant));
    let wanted = in_game.collect::<Result<Vec<_>, _>>()?;
    for material in wanted.iter().filter(|material| material.is_built_in()) {
        note(format_args!("{material} is built in, and needs no file"));
    }
    let files = Material::in_building_order(wanted);
    for (&material, number) in files.iter().zip(1..) {
        let (had, bar) = (tables.has(material), progress_bar(100, "%"));
        let name = format!("{material} ({number} of {})", files.len());
        bar.set_message(name.clone());
        let show = |_, share: f64| bar.set_position((100.0 * share) as u64);
        let finished = pool.install(|| tables.build(material, &stop, show));
        bar.finish_and_clear();
        if !finished? {
            note("Interrupted: the same command goes on from the last finished table");
            std::process::exit(INTERRUPTED);
        }
        let done = if had { "is whole".into() } else { format!("built in {:.0?}", bar.elapsed()) };
        note(format_args!("{name} {done}"));
    }
    if !files.is_empty() {
        note(format_args!("The tables are in {}", folder.display()));
    }
    Ok(())
}
