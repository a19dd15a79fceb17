//! `aleator review`

use std::io::{self, Write};

use anyhow::Context;

use super::common::{GamesArgs, ThinkingArgs, progress_bar, write_json};
use crate::analysis::review::{HTML_END, default_limits, html_start, review};

const EXAMPLES: &str = "\
Examples:
  aleator review game.pgn                            A table, and the verdict
  aleator review game.pgn --to html > review.html    A page with a graph and diagrams
  aleator review game.pgn --to pgn --time 1s         Annotated PGN, after a longer think";

/// Find the cost of every move and the luck of every roll: outplayed, or unlucky?
///
/// Limits apply to each position. With none, a game takes some seconds.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    to: Format,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    #[command(flatten)]
    thinking: ThinkingArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A table of the turns
    Text,
    /// The game with marks and comments
    Pgn,
    /// One page that needs no other file
    Html,
    /// One object a game
    Json,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let format = if args.json { Format::Json } else { args.to };
    let limits = args.thinking.limits(default_limits());
    let mut engine = args.thinking.engine(&limits)?;
    let mut out = io::stdout().lock();
    let mut written = 0;
    let read = args.games.for_each(|record| {
        let bar = progress_bar(0, "turns");
        let review = review(&record, &mut engine, &limits, |done, total| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        let review = review?.context("the review was stopped")?;
        written += 1;
        Ok(match format {
            Format::Text if written == 1 => write!(out, "{}", review.to_text()),
            Format::Text => write!(out, "\n{}", review.to_text()),
            Format::Pgn => write!(out, "{}", review.to_pgn()),
            Format::Html if written == 1 => write!(out, "{}{}", html_start(), review.to_html(1)),
            Format::Html => write!(out, "{}", review.to_html(written)),
            Format::Json => write_json(&mut out, &review.to_json()),
        }?)
    });
    if format == Format::Html && written > 0 {
        out.write_all(HTML_END.as_bytes())?;
    }
    read
}
