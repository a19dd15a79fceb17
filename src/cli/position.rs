//! The arguments that give a position, for every subcommand that takes one.

mod moves;
mod recorded;

use std::path::Path;

use aleator_record::Record;
use aleator_rules::{Game, Move, Position, Roll, Variant};
use anyhow::{Context, bail, ensure};

use self::recorded::RecordedArgs;
use super::common::warn;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(super) struct PositionArgs {
    #[arg(long, value_parser = Variant::open, help = format!(
        "{}; needed unless the FEN, the rolls of --moves or the game show it", Variant::names()
    ))]
    variant: Option<Variant>,
    /// The position to start from, as a FEN, a FEN tag or a web address [default: the starting position]
    #[arg(long, conflicts_with = "game")]
    fen: Option<String>,
    /// Moves to play first: with their rolls, as in "51:e4 54:--" or "(QP)e4 (QR)--", or bare, as in "e4 -- Nf3"
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    #[command(flatten)]
    recorded: RecordedArgs,
    /// Leave out the roll that the record has for the move of --at
    #[arg(long)]
    before_roll: bool,
}

impl PositionArgs {
    /// The game that the arguments describe, with the tags of the record that it came from, and
    /// the roll that `--at` found for its next move.
    pub fn record_and_roll(&self) -> anyhow::Result<(Record, Option<Roll>)> {
        let moves = self.moves.as_deref().unwrap_or_default();
        let (mut record, roll) = match self.recorded.read(self.variant)? {
            Some(found) => found,
            None => (Record::new(Game::from_position(self.start(moves)?)), None),
        };
        moves::play(&mut record.game, moves).context("--moves")?;
        Ok((record, roll.filter(|_| !self.before_roll && moves.trim().is_empty())))
    }

    pub fn record(&self) -> anyhow::Result<Record> {
        Ok(self.record_and_roll()?.0)
    }

    pub fn game(&self) -> anyhow::Result<Game> {
        Ok(self.record()?.game)
    }

    /// The game, and the roll that has fallen: that of `--roll`, whose text is `roll`, or else that
    /// of `--at`. A game without dice always has its one roll, and in mid-turn it is the dice left.
    pub fn game_and_roll(&self, roll: Option<&str>) -> anyhow::Result<(Game, Option<Roll>)> {
        self.rolled_record(roll).map(|(record, roll)| (record.game, roll))
    }

    /// The same with what its record says.
    pub fn rolled_record(&self, roll: Option<&str>) -> anyhow::Result<(Record, Option<Roll>)> {
        ensure!(!(self.before_roll && roll.is_some()), "give --roll or --before-roll, not both");
        let (record, recorded) = self.record_and_roll()?;
        let position = *record.game.position();
        let given = roll.map(|roll| position.parse_roll(roll)).transpose().context("--roll")?;
        Ok((record, given.or(recorded).or(position.fixed_roll())))
    }

    /// The FEN, if no moves are to be played from it.
    pub fn lone_fen(&self) -> Option<&str> {
        self.fen.as_deref().filter(|_| self.moves.is_none())
    }

    pub fn variant(&self) -> Option<Variant> {
        self.variant
    }

    /// Whether the game is read from standard input.
    pub fn reads_standard_input(&self) -> bool {
        self.recorded.path() == Some(Path::new("-"))
    }

    fn start(&self, moves: &str) -> anyhow::Result<Position> {
        let by_fen = || Position::variant_of_fen(self.fen.as_deref()?);
        let by_roll = || moves::variant(moves);
        let Some(variant) = self.variant.or_else(by_fen).or_else(by_roll) else {
            bail!("say which game this is, with --variant {}", Variant::names())
        };
        let Some(fen) = &self.fen else { return Ok(Position::start(variant)) };
        let (position, guess) = Position::read_fen(variant, fen)?;
        guess.into_iter().for_each(warn);
        Ok(position)
    }
}

/// The turns of `--candidates`, each once. None are given by no text. Commas part turns of several
/// moves; with no comma, moves that do not make one turn are each the start of their own.
pub(super) fn read_candidates(
    game: &Game,
    roll: Option<Roll>,
    text: Option<&str>,
) -> anyhow::Result<Vec<Vec<Move>>> {
    let Some(text) = text else { return Ok(Vec::new()) };
    game.check_open()?;
    let Some(roll) = roll else { bail!("--candidates needs the roll: give it with --roll") };
    let read = |text: &str| game.position().read_turn(roll, text);
    let mut parts: Vec<&str> = text.split([',', ';']).collect();
    let are_first_moves = || text.split_whitespace().all(|word| read(word).is_ok());
    if game.variant().moves_per_turn() == 1
        || parts.len() == 1 && read(text).is_err() && are_first_moves()
    {
        parts = parts.into_iter().flat_map(str::split_whitespace).collect();
    }
    let mut turns: Vec<Vec<Move>> = Vec::new();
    for part in parts {
        let moves = read(part).map_err(|error| error.at("--candidates"))?;
        let is_known = turns.iter().any(|known| game.position().is_same_turn(roll, known, &moves));
        turns.extend((!is_known && !moves.is_empty()).then_some(moves));
    }
    if turns.is_empty() {
        bail!("--candidates names no move");
    }
    Ok(turns)
}
