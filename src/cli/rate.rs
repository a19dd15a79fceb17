//! `aleator rate`.

use std::io;
use std::path::{Path, PathBuf};

use aleator_arena::{GameSummary, Hypotheses, Scoreboard};
use aleator_record::{ReadOptions, RecordReader, SeenGames};
use anyhow::{Context, ensure};

use super::common::{input_name, note, open_input, warn};

const EXAMPLES: &str = "\
Examples:
  aleator rate match.pgn
  aleator rate --strict shard-*.pgn     Fail if a game is missing or repeated
  aleator rate --sprt 0,10 --json shard-*.pgn";

/// Rate the games in one or more files: scores and Elo, with and without the luck
///
/// Games between the same two names count as one pairing. A game that is given twice counts once,
/// and a tournament's missing games are reported.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// PGN files, such as the shards of a tournament; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Test whether the first engine of each pairing leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    /// Fail if there is anything to warn about
    #[arg(long)]
    strict: bool,
    /// Print a line of JSON for each pairing
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut scoreboard = Scoreboard::new(args.sprt);
    let (mut seen, mut warned) = (SeenGames::default(), false);
    let mut warn = |warning: String| {
        warned = true;
        warn(warning);
    };
    for path in &args.files {
        count_file(path, &mut scoreboard, &mut seen, &mut warn)?;
    }
    scoreboard.warnings().into_iter().chain(seen.note()).for_each(warn);
    let ratings = scoreboard.into_ratings();
    ensure!(!ratings.is_empty(), "there is no finished game to rate");
    ratings.advice().for_each(|advice| note(format_args!("note: {advice}")));
    ratings.write(&mut io::stdout().lock(), args.json)?;
    ensure!(!(args.strict && warned), "there were warnings, and --strict allows none");
    Ok(())
}

/// Adds a file's games to the scoreboard.
fn count_file(
    path: &Path,
    scoreboard: &mut Scoreboard,
    seen: &mut SeenGames,
    warn: &mut impl FnMut(String),
) -> anyhow::Result<()> {
    let name = input_name(path);
    let mut games =
        RecordReader::new(open_input(path)?, ReadOptions::default()).enumerate().peekable();
    if games.peek().is_none() {
        warn(format!("{name}: it has no games"));
    }
    let mut unfinished = 0;
    seen.start_file();
    for (index, record) in games {
        let game = format!("game {}", index + 1);
        let read = |record| Ok((GameSummary::of(&record).context(game.clone())?, record));
        match record.map_err(anyhow::Error::from).and_then(read) {
            Ok((Some(summary), record)) => {
                record.warnings.iter().for_each(|slip| warn(format!("{name}: {game}: {slip}")));
                if summary.is_of_tournament() || seen.is_new(&record) {
                    scoreboard.add(&summary);
                }
            }
            Ok((None, _)) => unfinished += 1,
            Err(error) => warn(format!("{name}: {error:#}; the game is left out")),
        }
    }
    if unfinished > 0 {
        warn(format!("{name}: games with no result are left out: {unfinished}"));
    }
    Ok(())
}
