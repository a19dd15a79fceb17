//! The arguments that give a position, for every subcommand that takes one.

mod moves;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};

use super::common::{input_name, open_input, warn};
use crate::board::Color;
use crate::game::Game;
use crate::record::{ReadOptions, Reader, Record};
use crate::rules::{Position, Roll, Variant};

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(super) struct PositionArgs {
    /// sixspells, diced or chess; needed unless the FEN, the rolls of --moves or the game show it
    #[arg(long)]
    variant: Option<Variant>,
    /// The position to start from [default: the starting position]
    #[arg(long, conflicts_with = "game")]
    fen: Option<String>,
    /// Moves to play first: with their rolls, as in "51:e4 54:--" or "(QP)e4 (QR)--", or bare, as in "e4 -- Nf3"
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Start from the end of a recorded game; - for standard input
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// Start after this many turns of the game instead, counting passes and skips
    #[arg(long, value_name = "N", requires = "game")]
    ply: Option<usize>,
    /// Which game of the file [default: the first]
    #[arg(long, value_name = "N", requires = "game", value_parser = clap::value_parser!(u64).range(1..))]
    game_number: Option<u64>,
}

impl PositionArgs {
    /// The game that the arguments describe, with the tags of the record that it came from.
    pub fn record(&self) -> anyhow::Result<Record> {
        let moves = self.moves.as_deref().unwrap_or_default();
        let mut record = match &self.game {
            Some(path) => self.recorded(path).with_context(|| input_name(path))?,
            None => Record::new(Game::from_position(self.start(moves)?)),
        };
        moves::play(&mut record.game, moves).context("--moves")?;
        Ok(record)
    }

    pub fn game(&self) -> anyhow::Result<Game> {
        Ok(self.record()?.game)
    }

    /// Whether the game is read from standard input.
    pub fn reads_standard_input(&self) -> bool {
        self.game.as_deref() == Some(Path::new("-"))
    }

    fn start(&self, moves: &str) -> anyhow::Result<Position> {
        let by_fen = || Position::variant_of_fen(self.fen.as_deref()?);
        let by_roll = || moves::variant(moves);
        let Some(variant) = self.variant.or_else(by_fen).or_else(by_roll) else {
            bail!("say which game this is, with --variant sixspells, diced or chess")
        };
        let Some(fen) = &self.fen else { return Ok(Position::start(variant)) };
        let (position, guess) = Position::read_fen(variant, fen)?;
        guess.into_iter().for_each(warn);
        Ok(position)
    }

    fn recorded(&self, path: &Path) -> anyhow::Result<Record> {
        let options = ReadOptions { variant: self.variant, strict: false };
        let mut reader = Reader::new(open_input(path)?, options);
        let number = self.game_number.unwrap_or(1);
        while reader.games() + 1 < number && reader.next_tags().is_some() {}
        let whole = match (reader.next(), reader.games()) {
            (Some(record), _) => record?,
            (None, 0) => return Err(Record::none_found().into()),
            (None, last) => bail!("there is no game {number}: the last is game {last}"),
        };
        whole
            .warnings
            .iter()
            .for_each(|warning| warn(format_args!("{}: {warning}", input_name(path))));
        if self.game_number.is_none() && reader.next_tags().is_some() {
            warn("the file has more games; this is the first, and --game-number picks another");
        }
        let turns = whole.turns();
        let taken = turns.get(..self.ply.unwrap_or(turns.len())).ok_or_else(|| {
            anyhow!("--ply is past the end of the game, which has {} turns", turns.len())
        })?;
        let mut record =
            Record::new(whole.game_after(taken.last().map_or(0, |turn| turn.steps.end))?);
        record.tags = whole.tags;
        Ok(record)
    }
}

/// Reads `--roll`. A game without dice always has its one roll.
pub(super) fn read_roll(variant: Variant, roll: Option<&str>) -> anyhow::Result<Option<Roll>> {
    let roll = roll.map(|roll| variant.parse_roll(roll)).transpose().context("--roll")?;
    Ok(roll.or(variant.certain_roll()))
}

/// A line that says how a game stands, such as `White is to roll.`
pub(super) fn situation(game: &Game, roll: Option<Roll>) -> String {
    let (position, variant) = (game.position(), game.variant());
    if let Some(outcome) = game.outcome() {
        return format!("The game is over: {outcome}.");
    }
    let check = match (position.in_check(), variant.tries(), position.tries_left()) {
        (false, ..) => String::new(),
        (true, 1, _) => ", in check,".to_owned(),
        (true, tries, left) => format!(", in check on try {} of {tries},", tries - left + 1),
    };
    let state = match roll {
        _ if variant.dice() == 0 => "is to move".to_owned(),
        Some(roll) => format!("has rolled {roll}: {}", variant.meaning(roll)),
        None => "is to roll".to_owned(),
    };
    format!("{}{check} {state}.", position.turn())
}

/// A colour as an argument.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
        }
    }
}
