//! Which of a tournament's games have been seen.

use std::collections::{BTreeSet, HashMap};

use aleator_base::Shard;

use crate::schedule::Schedule;
use crate::summary::Place;

/// How many numbers a warning lists.
const LISTED: usize = 8;
/// How many it looks through for those that are missing.
const MAX_SEARCHED: usize = 1 << 24;

/// A set of game numbers, at about a bit each.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    words: HashMap<u64, u64>,
    len: u64,
}

impl Numbers {
    /// Returns whether the number is new.
    pub fn insert(&mut self, number: u64) -> bool {
        let new = !self.contains(number);
        *self.words.entry(number / 64).or_default() |= 1 << (number % 64);
        self.len += u64::from(new);
        new
    }

    pub fn contains(&self, number: u64) -> bool {
        self.words.get(&(number / 64)).is_some_and(|word| word >> (number % 64) & 1 != 0)
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// The numbers, in no order.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.words.keys().flat_map(|word| word * 64..word * 64 + 64).filter(|&n| self.contains(n))
    }
}

/// The games met so far of one tournament, in all its shards.
#[derive(Debug)]
pub(super) struct Roster {
    seed: u64,
    /// With the most games that any of them says there are to be.
    schedule: Schedule,
    /// For each pairing, the games up to its last one under a sequential test. Such a test may end
    /// at any time, and so promises no more.
    reached: HashMap<u64, u64>,
    seen: Numbers,
    repeats: u64,
    first_repeats: BTreeSet<u64>,
}

impl Roster {
    pub fn new(place: &Place) -> Roster {
        Roster {
            seed: place.seed,
            schedule: Schedule { games: 0, ..place.schedule },
            reached: HashMap::new(),
            seen: Numbers::default(),
            repeats: 0,
            first_repeats: BTreeSet::new(),
        }
    }

    /// Returns whether the game is new.
    pub fn tick(&mut self, place: &Place) -> bool {
        if place.sequential {
            let reached = self.reached.entry(self.schedule.pairing_of(place.number)).or_default();
            *reached = (self.schedule.games_before(place.number) + 1).max(*reached);
        } else {
            self.schedule.games = self.schedule.games.max(place.schedule.games);
        }
        let new = self.seen.insert(place.number);
        if !new {
            self.repeats += 1;
            if self.first_repeats.len() <= LISTED {
                self.first_repeats.insert(place.number);
            }
        }
        new
    }

    /// Says what is missing and what came more than once.
    pub fn warnings(&self) -> Vec<String> {
        let promised = |pairing| self.schedule.games.max(*self.reached.get(&pairing).unwrap_or(&0));
        let each = (0..self.schedule.pairings).map(promised);
        let (all, games) = (each.clone().sum::<u64>(), each.max().unwrap_or(0));
        let whole = Schedule { shard: Shard::WHOLE, games, ..self.schedule };
        let missing = all.saturating_sub(self.seen.len());
        let mut warnings = Vec::new();
        if missing > 0 {
            let is_absent = |&number: &u64| {
                whole.games_before(number) < promised(whole.pairing_of(number))
                    && !self.seen.contains(number)
            };
            let absent = || whole.numbers().take(MAX_SEARCHED).filter(is_absent);
            let mut warning = format!("{missing} of {all} games are missing");
            warning += &format!(" (rounds {})", list(absent()));
            if self.schedule.shard != Shard::WHOLE {
                let shards = absent().take(1 << 16).map(|n| self.schedule.shard_of(n));
                warning += &format!(", from shard {}", list(BTreeSet::from_iter(shards)));
            }
            warnings.push(warning);
        }
        if self.repeats > 0 {
            let (count, rounds) = (self.repeats, list(&self.first_repeats));
            warnings
                .push(format!("{count} games are repeated (rounds {rounds}); each counts once"));
        }
        let seed = self.seed;
        warnings.iter().map(|text| format!("the tournament with seed {seed}: {text}")).collect()
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().take(LISTED + 1).map(|i| i.to_string()).collect();
    if let Some(last) = items.get_mut(LISTED) {
        *last = "...".to_owned();
    }
    items.join(", ")
}
