//! `aleator convert`

use std::io::{self, BufWriter, Write};

use super::common::GamesArgs;

const EXAMPLES: &str = "\
Examples:
  aleator convert blog.txt --to pgn > game.pgn     Pick the game out of a blog post
  aleator convert games.pgn --to json              One line of JSON a game
  echo '1.(QP)e4 (QR)--' | aleator convert -       Read standard input";

/// Read game records in any format, and write them in one
///
/// The format and the variant of each game are worked out from its text. Comments, marks and
/// variations are kept, and a blog's remarks become comments. A game that cannot be read
/// is reported and left out, the others are written, and the exit status is 2.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "pgn", ignore_case = true)]
    to: Format,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// 1. e4 {[%roll 51]} -- {[%roll 54]}
    Pgn,
    /// 1.(QP)e4 (QR)--
    Spanton,
    /// One object a line
    Json,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let format = if args.json { Format::Json } else { args.to };
    let mut out = BufWriter::new(io::stdout().lock());
    let read = args.games.for_each(|record| {
        Ok(match format {
            Format::Pgn => out.write_all(record.to_pgn().as_bytes()),
            Format::Spanton => out.write_all(record.to_spanton().as_bytes()),
            Format::Json => writeln!(out, "{}", record.to_json()),
        }?)
    });
    out.flush()?;
    read
}
