//! All that is known about the games between two players.

use std::collections::{BTreeMap, BTreeSet};

use aleator_rules::{Reason, Variant};

use super::adjustment::Scores;
use super::repeats::Repeats;
use super::sample::ScoreSample;
use super::sprt::{Hypotheses, Sprt};
use crate::summary::{Effort, GameSummary};

/// One game as the first player sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored {
    pub points: f64,
    pub luck: f64,
    pub white: bool,
    pub fingerprint: u64,
    /// How many pairs its pairing had before it.
    pub cycle: u64,
}

impl Scored {
    pub fn for_first(self) -> (f64, f64) {
        (self.points, self.luck)
    }

    fn for_white(self) -> (f64, f64) {
        if self.white { self.for_first() } else { (1.0 - self.points, -self.luck) }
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
    pub singles: ScoreSample,
    pub first: Scores,
    pub white: Scores,
    pub repeats: Repeats,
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
            singles: ScoreSample::default(),
            first: Scores::default(),
            white: Scores::default(),
            repeats: Repeats::default(),
            sprt: test.map(Sprt::new),
        }
    }

    /// Counts a game. Its score waits for [`Pairing::add_group`].
    pub fn count(&mut self, summary: &GameSummary) -> Scored {
        let white = summary.players[0] == self.names[0];
        let luck = summary.luck.as_ref().map_or(0.0, |luck| luck.for_white);
        let (points, luck) =
            if white { (summary.points, luck) } else { (1.0 - summary.points, -luck) };
        self.endings.entry(summary.reason).or_default()[(2.0 - 2.0 * points) as usize] += 1;
        for (side, effort) in summary.efforts.iter().enumerate() {
            self.efforts[side ^ usize::from(!white)].add(*effort);
        }
        self.judges.extend(summary.luck.iter().map(|luck| luck.judge.clone()));
        self.singles.add([points]);
        let cycle = summary.place.as_ref().map(|place| place.schedule.cycle_of(place.number));
        let cycle = cycle.unwrap_or_else(|| self.games());
        Scored { points, luck, white, fingerprint: summary.fingerprint, cycle }
    }

    /// Adds the scores of a pair, or of a game that has no partner.
    pub fn add_group(&mut self, games: &[Scored]) {
        self.first.add(games[0].cycle, games.iter().map(|game| game.for_first()));
        self.white.add(games[0].cycle, games.iter().map(|game| game.for_white()));
        if let [first, second] = games {
            self.repeats.add([first.fingerprint, second.fingerprint]);
        }
    }

    /// The first player's wins, draws and losses.
    pub fn results(&self) -> [u64; 3] {
        std::array::from_fn(|kind| self.endings.values().map(|counts| counts[kind]).sum())
    }

    pub fn games(&self) -> u64 {
        self.results().iter().sum()
    }
}
