//! The arguments that pick a position out of a file of games.

use std::path::{Path, PathBuf};

use aleator_record::{ReadOptions, Record, RecordReader};
use aleator_rules::{Color, Roll, Variant};
use anyhow::{Context, anyhow};

use crate::cli::common::{input_name, open_input, warn};

#[derive(clap::Args)]
pub(super) struct RecordedArgs {
    /// Start from the end of a recorded game; - for standard input
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// Start before this move of the game instead, with its roll: 19. is White's, 48... is Black's
    #[arg(long, value_name = "MOVE", requires = "game", conflicts_with = "ply", value_parser = parse_move_number)]
    at: Option<(u32, Color)>,
    /// Start after this many turns of the game instead, counting passes and skips
    #[arg(long, value_name = "N", requires = "game")]
    ply: Option<usize>,
    /// Which game of the file [default: the first]
    #[arg(long, value_name = "N", requires = "game", value_parser = clap::value_parser!(u64).range(1..))]
    game_number: Option<u64>,
}

impl RecordedArgs {
    pub fn path(&self) -> Option<&Path> {
        self.game.as_deref()
    }

    /// The game up to the position, and the roll of `--at`; or `None` if no file is named.
    pub fn read(&self, variant: Option<Variant>) -> anyhow::Result<Option<(Record, Option<Roll>)>> {
        let Some(path) = self.path() else { return Ok(None) };
        let read = self.whole(path, variant).and_then(|whole| self.cut(whole));
        read.map(Some).with_context(|| input_name(path))
    }

    fn whole(&self, path: &Path, variant: Option<Variant>) -> anyhow::Result<Record> {
        let mut options = ReadOptions::default();
        options.variant = variant;
        let mut reader = RecordReader::new(open_input(path)?, options);
        let whole = reader.game(self.game_number.unwrap_or(1))?;
        for warning in &whole.warnings {
            warn(format_args!("{}: {warning}", input_name(path)));
        }
        if self.game_number.is_none() && reader.next_tags().is_some() {
            warn("the file has more games; this is the first, and --game-number picks another");
        }
        Ok(whole)
    }

    fn cut(&self, whole: Record) -> anyhow::Result<(Record, Option<Roll>)> {
        let (game, roll) = match self.at {
            Some((number, side)) => whole.game_before(number, side).context("--at")?,
            None => {
                let turns = whole.turns();
                let taken = turns.get(..self.ply.unwrap_or(turns.len())).ok_or_else(|| {
                    anyhow!("--ply is past the end of the game, which has {} turns", turns.len())
                })?;
                (whole.game_after(taken.last().map_or(0, |turn| turn.steps.end))?, None)
            }
        };
        let mut record = Record::new(game);
        (record.tags, record.annotations) = (whole.tags, whole.annotations);
        record.annotations.retain(|&steps, _| steps <= record.game.steps().len());
        Ok((record, roll))
    }
}

/// Reads `19.` or `19` as White's move, and `48...` as Black's.
fn parse_move_number(text: &str) -> Result<(u32, Color), String> {
    let text = text.replace(char::is_whitespace, "").replace('…', "...");
    let number = text.trim_end_matches('.');
    let side = if text.len() - number.len() > 1 { Color::Black } else { Color::White };
    match number.parse() {
        Ok(number @ 1..) => Ok((number, side)),
        _ => Err("write just the move's number: 19. for White's, or 48... for Black's".to_owned()),
    }
}
