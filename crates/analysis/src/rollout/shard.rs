//! A part of a rollout as it is saved, and putting the parts together. `docs/formats.md` describes
//! the format.

use aleator_base::{Error, ErrorKind, Result, Shard, refuse};
use aleator_engine::eval::Evaluator;
use aleator_engine::{Engine, built_in};
use aleator_rules::{Game, Move, Position, Roll};
use serde::{Deserialize, Serialize};

use super::game::STRATUM;
use super::tally::Tally;
use super::{MAX_GAMES, Rollout, RolloutOptions};

/// The first lacks the settings and sums that have defaults.
const FORMAT: u32 = 2;
/// Enough for every move of the most crowded position.
pub const MAX_SHARD_BYTES: u64 = 32 << 20;

/// All that decides the games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Settings {
    variant: String,
    fen: String,
    roll: Option<String>,
    evaluation: String,
    games: u64,
    seed: u64,
    depth: u32,
    searched_turns: u32,
    cutoff: Option<u32>,
    horizon: Option<u32>,
    #[serde(default)]
    tables: Vec<String>,
    /// A checksum of the positions that could recur.
    #[serde(default)]
    history: u64,
    least_depth: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RolloutShard {
    format: u32,
    part: String,
    settings: Settings,
    sums: Tally,
}

/// Several shards as one.
pub struct Combined {
    pub position: Position,
    pub roll: Option<Roll>,
    pub rollout: Rollout,
    /// How many games the shards that are missing or unfinished still owe.
    pub lacking: u64,
    pub missing: Vec<Shard>,
    /// The warning that goes with the shards' figures, if they were played with a borrowed network.
    pub roughness: Option<String>,
}

impl RolloutShard {
    pub fn new(
        (engine, game, roll): (&Engine, &Game, Option<Roll>),
        options: &RolloutOptions,
        found: &Rollout,
    ) -> Result<RolloutShard> {
        let RolloutOptions { seed, depth, searched_turns, cutoff, .. } = *options;
        let settings = Settings {
            variant: game.variant().to_line(),
            fen: game.position().to_string(),
            roll: roll.map(|roll| roll.to_string()),
            evaluation: engine.evaluator(game.variant())?.name(),
            games: options.games.unwrap_or(MAX_GAMES),
            seed,
            depth,
            searched_turns,
            cutoff,
            horizon: options.horizon(game.position()),
            tables: found.tables.clone(),
            // JSON's numbers are safe to 53 bits.
            history: game
                .occurrences()
                .fold(0, |sum, (key, count)| sum + (key >> 32) * u64::from(count)),
            least_depth: Some(found.depth),
        };
        let (part, sums) = (options.shard.to_string(), found.tally.clone());
        Ok(RolloutShard { format: FORMAT, part, settings, sums })
    }

    /// Reads what `rollout --shard` printed: one shard, or several run together.
    pub fn read_all(text: &str) -> Result<Vec<RolloutShard>> {
        #[derive(Deserialize)]
        struct Printed {
            shard: serde_json::Value,
        }
        let unreadable =
            |error| Error::new(ErrorKind::Syntax, format!("it is not a rollout's shard: {error}"));
        let read = |printed: serde_json::Result<Printed>| {
            let shard = printed.map_err(unreadable)?.shard;
            if let Some(format) =
                shard["format"].as_u64().filter(|n| !(1..=FORMAT.into()).contains(n))
            {
                refuse!(Syntax, "it has format {format}, and this release reads up to {FORMAT}");
            }
            serde_json::from_value(shard).map_err(unreadable)
        };
        let shards = serde_json::Deserializer::from_str(text).into_iter().map(read);
        match shards.collect::<Result<Vec<_>>>()? {
            none if none.is_empty() => refuse!(Syntax, "it is empty"),
            shards => Ok(shards),
        }
    }

    /// Adds shards up. Each comes with the name of its file.
    pub fn combine(shards: &[(String, RolloutShard)]) -> Result<Combined> {
        let Some((first_name, first)) = shards.first() else {
            refuse!(Syntax, "no shard was given")
        };
        let (mut tally, mut seen) = (first.sums.clone(), Vec::<(Shard, &str)>::new());
        for (name, shard) in shards {
            let mut add = || {
                let part: Shard = shard.part.parse()?;
                let moves = shard.sums.moves_if_sound();
                if moves.is_none() || shard.sums.games() > shard.share(part) {
                    refuse!(Syntax, "its sums are damaged");
                }
                if shard.format != first.format {
                    refuse!(Syntax, "it was made by another release than {first_name}");
                }
                if let Some(setting) = first.settings.difference(&shard.settings) {
                    refuse!(Syntax, "its {setting} setting is not that of {first_name}");
                }
                if moves != first.sums.moves_if_sound() {
                    refuse!(Syntax, "its moves are not those of {first_name}");
                }
                if !shard.sums.began_like(&first.sums) {
                    refuse!(Syntax, "it was made with other endgame tables than {first_name}");
                }
                if seen.first().is_some_and(|other| other.0.owner_of(0) != part.owner_of(0)) {
                    refuse!(Syntax, "it is shard {part}, and {first_name} is {}", first.part);
                }
                if let Some((_, other)) = seen.iter().find(|other| other.0 == part) {
                    refuse!(Syntax, "it is shard {part}, and so is {other}");
                }
                if !seen.is_empty() && tally.merge(&shard.sums).is_none() {
                    refuse!(Syntax, "its sums are damaged");
                }
                Ok(part)
            };
            let part = add().map_err(|error| error.at(name))?;
            seen.push((part, name));
        }
        let (position, roll) = first.subject().map_err(|error| error.at(first_name))?;
        let all = seen[0].0.all().filter(|&part| first.share(part) > 0);
        let missing = all.filter(|part| seen.iter().all(|other| other.0 != *part)).collect();
        let lacking = first.settings.games.saturating_sub(tally.games());
        let Settings { tables, least_depth, .. } = first.settings.clone();
        let rollout = Rollout { tables, ..tally.rollout(least_depth.unwrap_or(1)) };
        let variant = position.variant();
        let lent = variant.as_built_in().is_none().then(|| built_in(variant)).flatten();
        let is_rough = lent
            .is_some_and(|lent| Evaluator::with_network(lent).name() == first.settings.evaluation);
        let roughness = is_rough.then(|| Engine::warning_of(variant.nearest()));
        Ok(Combined { position, roll, rollout, lacking, missing, roughness })
    }

    /// How many of the games a shard has.
    fn share(&self, part: Shard) -> u64 {
        let games = self.settings.games.min(MAX_GAMES);
        let odd = if part.owner_of(games / STRATUM) == part { games % STRATUM } else { 0 };
        part.share_of(games / STRATUM) * STRATUM + odd
    }

    /// The position and the roll, which must allow the moves.
    fn subject(&self) -> Result<(Position, Option<Roll>)> {
        let position = Position::from_fen(self.settings.variant.parse()?, &self.settings.fen)?;
        let roll = self.settings.roll.as_ref().map(|roll| position.parse_roll(roll));
        let roll = roll.transpose()?;
        for mv in self.sums.moves_if_sound().into_iter().flatten() {
            match (roll, mv) {
                (None, None) => {}
                (Some(roll), Some(mv)) if mv == Move::text(None) => {
                    Game::from_position(position).play_text(&format!("{roll}:{mv}"))?;
                }
                (Some(roll), Some(moves)) => {
                    let moves = moves.split(' ').map(str::parse).collect::<Result<Vec<Move>>>()?;
                    let mut game = Game::from_position(position);
                    game.play_on();
                    game.play_moves(roll, &moves)?;
                }
                _ => refuse!(Syntax, "its moves do not go with its roll"),
            }
        }
        Ok((position, roll))
    }
}

impl Settings {
    /// The name of the first setting in which the two differ.
    fn difference(&self, other: &Settings) -> Option<String> {
        let [own, other] = [self, other].map(|settings| serde_json::json!(settings));
        own.as_object()?.iter().find(|(key, value)| other[key] != **value).map(|e| e.0.clone())
    }
}
