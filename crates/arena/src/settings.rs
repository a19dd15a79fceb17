//! What decides a tournament's games.

use aleator_base::{Shard, quoted};
use aleator_rules::{Color, Dice, Position, Variant};
use anyhow::{Context, Result, bail, ensure};

use super::rating::Hypotheses;
use super::schedule::{self, Schedule};
use super::spec::Spec;
use super::summary::{GameSummary, Place};

/// What the user asked for.
#[derive(Debug)]
pub struct MatchSettings {
    pub variant: Variant,
    pub engines: Vec<Spec>,
    pub gauntlet: bool,
    /// For each pairing.
    pub games: u64,
    pub shard: Shard,
    /// `None` takes the file's seed, or for a new file any.
    pub seed: Option<u64>,
    /// With none, games begin at the usual start.
    pub openings: Vec<Position>,
    pub test: Option<Hypotheses>,
}

/// The settings with all that follows from them.
#[derive(Debug)]
pub(super) struct MatchPlan {
    pub settings: MatchSettings,
    pub schedule: Schedule,
    pairings: Vec<[usize; 2]>,
    /// Stands for all that two files must share to be parts of one tournament, except the seed.
    pub digest: String,
}

impl MatchPlan {
    pub fn new(settings: MatchSettings) -> Result<MatchPlan> {
        if settings.test.is_some() {
            ensure!(
                settings.shard == Shard::WHOLE,
                "a shard cannot run an SPRT: give --sprt to `aleator rate` with all the shards"
            );
        }
        for spec in &settings.engines {
            spec.check_variant(settings.variant)
                .with_context(|| format!("engine {}", quoted(&spec.name)))?;
        }
        let pairings = schedule::pairings(settings.engines.len(), settings.gauntlet);
        let MatchSettings { games, shard, .. } = settings;
        let schedule = Schedule { pairings: pairings.len() as u64, games, shard };

        let mut digest = crc32fast::Hasher::new();
        let mut add = |line: String| digest.update((line + "\n").as_bytes());
        add(format!("{} {}", settings.variant.to_line(), schedule.pairings));
        settings.engines.iter().for_each(|spec| add(format!("{}\n{spec}", spec.name)));
        settings.openings.iter().for_each(|opening| add(opening.to_string()));
        for spec in &settings.engines {
            let network = spec.network(settings.variant).with_context(|| spec.name.clone())?;
            network.into_iter().for_each(|network| add(network.checksum().to_string()));
        }
        Ok(MatchPlan { settings, schedule, pairings, digest: format!("{:08x}", digest.finalize()) })
    }

    /// Chooses a seed, if neither the user nor the file gave one.
    pub fn settle_seed(&mut self) -> Result<()> {
        ensure!(
            self.settings.seed.is_some() || self.schedule.shard == Shard::WHOLE,
            "--shard needs --seed, so that all shards are parts of the same tournament"
        );
        // Short enough to type again.
        self.settings.seed.get_or_insert_with(|| Dice::system_seed() % 1_000_000_000);
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.settings.seed.unwrap_or_default()
    }

    /// Which engines have White and Black in a game.
    pub fn seats(&self, number: u64) -> [usize; 2] {
        let [first, second] = self.pairings[self.schedule.pairing_of(number) as usize];
        if schedule::first_is_white(number) { [first, second] } else { [second, first] }
    }

    /// Every pairing meets the openings in the same order, a pair of games each.
    pub fn start(&self, number: u64) -> Position {
        let openings = &self.settings.openings;
        match self.schedule.cycle_of(number).checked_rem(openings.len() as u64) {
            Some(index) => openings[index as usize],
            None => Position::start(self.settings.variant),
        }
    }

    /// White's and Black's dice, which are the same in both games of a pair.
    pub fn dice(&self, number: u64) -> [Dice; 2] {
        [0, 1].map(|side| self.stream(number, side))
    }

    /// The dice for a player's own random choices, which differ between the games of a pair.
    pub fn player_rng(&self, number: u64, side: Color) -> Dice {
        self.stream(number, 2 + 2 * (number % 2) + side.index() as u64)
    }

    fn stream(&self, number: u64, purpose: u64) -> Dice {
        Dice::with_stream(self.seed(), 8 * schedule::pair_of(number) + purpose)
    }

    pub fn place(&self, number: u64) -> Place {
        Place {
            settings: self.digest.clone(),
            seed: self.seed(),
            number,
            schedule: self.schedule,
            sequential: self.settings.test.is_some(),
            engines: self.seats(number).map(|seat| self.settings.engines[seat].to_string()),
        }
    }

    /// Takes a saved game as one of ours, with its seed, and gives its number. Refuses any other,
    /// saying how it differs.
    pub fn adopt(&mut self, summary: &GameSummary) -> Result<u64> {
        let Some(place) = &summary.place else { bail!("it was not played by `aleator match`") };
        agree("variant", summary.variant.to_line(), self.settings.variant.to_line())?;
        agree("seed", place.seed, *self.settings.seed.get_or_insert(place.seed))?;
        agree("shard", place.schedule.shard, self.schedule.shard)?;
        agree("number of pairings", place.schedule.pairings, self.schedule.pairings)?;
        if place.settings == self.digest {
            return Ok(place.number);
        }
        for (side, seat) in self.seats(place.number).into_iter().enumerate() {
            let (what, spec) = (format!("engine {}", seat + 1), &self.settings.engines[seat]);
            agree(&what, &place.engines[side], spec)?;
            agree(&what, &summary.players[side], &spec.name)?;
        }
        bail!("it was played with other openings, another network file or more engines")
    }
}

fn agree(what: &str, theirs: impl ToString, ours: impl ToString) -> Result<()> {
    let (theirs, ours) = (theirs.to_string(), ours.to_string());
    ensure!(theirs == ours, "its {what} is {}, not {}", quoted(&theirs), quoted(&ours));
    Ok(())
}
