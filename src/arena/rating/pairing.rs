//! All that is known about the games between two players.

use std::collections::{BTreeMap, BTreeSet};

use super::sample::Sample;
use super::sprt::{Hypotheses, Sprt};
use crate::arena::entry::{Effort, Entry};
use crate::game::Reason;
use crate::rules::Variant;

/// One game as the first player sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored {
    pub points: f64,
    pub luck: f64,
    pub white: bool,
}

impl Scored {
    pub fn adjusted(self) -> f64 {
        self.points - self.luck
    }

    fn for_white(self, score: f64) -> f64 {
        if self.white { score } else { 1.0 - score }
    }
}

/// The same games with and without their luck.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scores {
    pub raw: Sample,
    pub adjusted: Sample,
}

impl Scores {
    pub fn merge(&mut self, other: Scores) {
        self.raw.merge(other.raw);
        self.adjusted.merge(other.adjusted);
    }

    pub fn reversed(self) -> Scores {
        Scores { raw: self.raw.reversed(), adjusted: self.adjusted.reversed() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pairing {
    pub variant: Variant,
    /// The first player, then the second.
    pub names: [String; 2],
    /// Its place in its tournament's schedule.
    pub order: u64,
    /// The first player's wins, draws and losses for each way to end.
    pub endings: BTreeMap<Reason, [u64; 3]>,
    pub efforts: [Effort; 2],
    pub judges: BTreeSet<String>,
    /// The first player's results, each game taken alone.
    pub singles: Sample,
    pub first: Scores,
    pub white: Scores,
    pub sprt: Option<Sprt>,
}

impl Pairing {
    pub fn new(variant: Variant, names: [String; 2], order: u64, test: Option<Hypotheses>) -> Self {
        Pairing {
            variant,
            names,
            order,
            endings: BTreeMap::new(),
            efforts: Default::default(),
            judges: BTreeSet::new(),
            singles: Sample::default(),
            first: Scores::default(),
            white: Scores::default(),
            sprt: test.map(Sprt::new),
        }
    }

    /// Counts a game. Its score waits for [`Pairing::add_group`].
    pub fn count(&mut self, entry: &Entry) -> Scored {
        let white = entry.players[0] == self.names[0];
        let luck = entry.luck.as_ref().map_or(0.0, |luck| luck.for_white);
        let (points, luck) = if white { (entry.points, luck) } else { (1.0 - entry.points, -luck) };
        self.endings.entry(entry.reason).or_default()[(2.0 - 2.0 * points) as usize] += 1;
        for (side, effort) in entry.efforts.iter().enumerate() {
            self.efforts[side ^ usize::from(!white)].add(*effort);
        }
        self.judges.extend(entry.luck.iter().map(|luck| luck.judge.clone()));
        self.singles.add([points]);
        Scored { points, luck, white }
    }

    /// Adds the scores of a pair, or of a game that has no partner.
    pub fn add_group(&mut self, games: &[Scored]) {
        self.first.raw.add(games.iter().map(|game| game.points));
        self.first.adjusted.add(games.iter().map(|game| game.adjusted()));
        self.white.raw.add(games.iter().map(|game| game.for_white(game.points)));
        self.white.adjusted.add(games.iter().map(|game| game.for_white(game.adjusted())));
    }

    /// The first player's wins, draws and losses.
    pub fn results(&self) -> [u64; 3] {
        std::array::from_fn(|kind| self.endings.values().map(|counts| counts[kind]).sum())
    }

    pub fn games(&self) -> u64 {
        self.results().iter().sum()
    }
}
