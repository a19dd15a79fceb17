//! A set of decisions. Its file has a line of JSON for each game that they were taken from.

use std::fs;
use std::path::PathBuf;

use aleator_base::files;
use aleator_rules::{Move, Play, Position, Roll, Variant};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub struct Set {
    pub variant: Variant,
    pub games: Vec<SampledGame>,
}

#[derive(Serialize, Deserialize)]
pub struct SampledGame {
    /// Games with an odd number are held out of all tuning.
    pub number: u64,
    /// How many rolls the game had, with a choice or without.
    pub rolls: u32,
    /// The networks that played each decision's two rollouts, by their checksums.
    pub networks: [String; 2],
    pub decisions: Vec<Decision>,
}

#[derive(Serialize, Deserialize)]
pub struct Decision {
    pub fen: String,
    pub roll: String,
    /// For how many of the game's decisions it stands: the inverse of its chance of being taken.
    pub weight: f64,
    /// The search's value of its best turn, in points.
    pub expect: f64,
    /// That turn, and those close to it.
    pub turns: Vec<RolledTurn>,
}

/// A turn's moves, and how many points it is ahead of the first turn: by the search, and by two
/// rollouts with different dice.
#[derive(Serialize, Deserialize)]
pub struct RolledTurn(pub String, pub f64, pub [f64; 2]);

impl RolledTurn {
    pub fn play(&self) -> Result<Play> {
        Ok(self.0.split(' ').map(str::parse::<Move>).collect::<Result<_, _>>()?)
    }

    pub fn lead(&self) -> f64 {
        f64::midpoint(self.2[0], self.2[1])
    }
}

impl Decision {
    pub fn question(&self, variant: Variant) -> Result<(Position, Roll)> {
        Ok((Position::from_fen(variant, &self.fen)?, variant.parse_roll(&self.roll)?))
    }
}

/// From 1 in an even game down to a little in a decided one, where gaps and errors shrink alike.
pub fn stake(expect: f64) -> f64 {
    0.1 + 3.6 * expect / 100.0 * (1.0 - expect / 100.0)
}

fn path(variant: Variant) -> PathBuf {
    format!("benches/decisions/{variant}.jsonl").into()
}

impl Set {
    pub fn read(variant: Variant) -> Result<Set> {
        let path = path(variant);
        let place = || path.display().to_string();
        let text = fs::read_to_string(&path).with_context(place)?;
        let games = serde_json::Deserializer::from_str(&text).into_iter();
        Ok(Set { variant, games: games.collect::<Result<_, _>>().with_context(place)? })
    }

    /// The same, or an empty set if there is no file.
    pub fn read_or_begin(variant: Variant) -> Result<Set> {
        if path(variant).exists() { Set::read(variant) } else { Ok(Set { variant, games: vec![] }) }
    }

    pub fn save(&self) -> Result<()> {
        let line = |game| Ok(serde_json::to_string(game)? + "\n");
        let text: String = self.games.iter().map(line).collect::<Result<_>>()?;
        files::replace(&path(self.variant), text.as_bytes())
    }
}
