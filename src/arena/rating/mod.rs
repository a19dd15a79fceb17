//! From games to scores, margins and verdicts.

mod json;
mod pairing;
mod roster;
mod sample;
mod sprt;
mod table;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::entry::{Entry, Place};
use super::schedule::{first_is_white, pair_of};
use crate::error::quoted;
use crate::rules::Variant;
use pairing::{Pairing, Scored};
pub(super) use roster::Numbers;
use roster::Roster;
pub(crate) use sprt::Hypotheses;

/// Games being counted. Apart from a bit for each, it keeps only those that wait for a partner.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    test: Option<Hypotheses>,
    pairings: Vec<Pairing>,
    /// Each pairing under its players in alphabetical order.
    pairing_index: HashMap<(Variant, [String; 2]), usize>,
    rosters: Vec<Roster>,
    /// Each tournament under its settings and seed.
    roster_index: HashMap<(String, u64), usize>,
    /// The games that wait for a partner, under their tournament, pair and pairing.
    halves: BTreeMap<(usize, u64, usize), Scored>,
    /// The settings that each player was first seen with.
    engines: HashMap<String, String>,
    /// Names that were then seen with others.
    namesakes: BTreeSet<String>,
}

impl Tally {
    pub fn new(test: Option<Hypotheses>) -> Tally {
        Tally { test, ..Tally::default() }
    }

    /// Counts a game, unless it has been counted already.
    pub fn add(&mut self, entry: &Entry) {
        let Some(place) = &entry.place else {
            let index = self.pairing_of(entry);
            let game = self.pairings[index].count(entry);
            return self.pairings[index].add_group(&[game]);
        };
        let tournament = self.roster_of(place);
        if !self.rosters[tournament].tick(place) {
            return;
        }
        for (name, engine) in entry.players.iter().zip(&place.engines) {
            if self.engines.entry(name.clone()).or_insert_with(|| engine.clone()) != engine {
                self.namesakes.insert(name.clone());
            }
        }
        let index = self.pairing_of(entry);
        let pairing = &mut self.pairings[index];
        let game = pairing.count(entry);
        let key = (tournament, pair_of(place.number), index);
        let Some(partner) = self.halves.remove(&key) else {
            self.halves.insert(key, game);
            return;
        };
        let pair = if game.white { [game, partner] } else { [partner, game] };
        pairing.add_group(&pair);
        if let Some(sprt) = &mut pairing.sprt {
            sprt.add(tournament, place.schedule.cycle_of(place.number), pair.map(Scored::adjusted));
        }
    }

    fn roster_of(&mut self, place: &Place) -> usize {
        *self.roster_index.entry((place.settings.clone(), place.seed)).or_insert_with(|| {
            self.rosters.push(Roster::new(place));
            self.rosters.len() - 1
        })
    }

    fn pairing_of(&mut self, entry: &Entry) -> usize {
        let mut key = entry.players.clone();
        key.sort();
        *self.pairing_index.entry((entry.variant, key)).or_insert_with(|| {
            let (mut names, mut order) = (entry.players.clone(), u64::MAX);
            if let Some(place) = &entry.place {
                order = place.schedule.pairing_of(place.number);
                names.rotate_left(usize::from(!first_is_white(place.number)));
            }
            self.pairings.push(Pairing::new(entry.variant, names, order, self.test));
            self.pairings.len() - 1
        })
    }

    /// Whether a sequential test has its answer.
    pub(super) fn is_decided(&self) -> bool {
        self.pairings.first().and_then(|pairing| pairing.sprt.as_ref()?.verdict()).is_some()
    }

    /// The state of play in a few words, if there is just one pairing.
    pub(super) fn summary(&self) -> String {
        if let [pairing] = &self.pairings[..] { table::summary(pairing) } else { String::new() }
    }

    /// Says which games are missing or repeated, and which names stand for different engines.
    pub fn warnings(&self) -> Vec<String> {
        let namesakes = self.namesakes.iter().map(|name| {
            format!("engines with different settings are named {}, and count as one", quoted(name))
        });
        self.rosters.iter().flat_map(Roster::warnings).chain(namesakes).collect()
    }

    pub fn into_report(mut self) -> Report {
        for ((_, _, index), game) in self.halves {
            self.pairings[index].add_group(&[game]);
        }
        let tests = self.pairings.iter_mut().filter_map(|pairing| pairing.sprt.as_mut());
        tests.for_each(sprt::Sprt::close_gaps);
        self.pairings.sort_by_key(|pairing| pairing.order);
        Report { pairings: self.pairings }
    }
}

/// The results of every pairing.
#[derive(Debug)]
pub(crate) struct Report {
    pairings: Vec<Pairing>,
}

impl Report {
    pub fn is_empty(&self) -> bool {
        self.pairings.is_empty()
    }

    /// Writes the tables, or a line of JSON for each pairing.
    pub fn write(&self, out: &mut impl std::io::Write, as_json: bool) -> std::io::Result<()> {
        if as_json {
            self.pairings.iter().try_for_each(|pairing| writeln!(out, "{}", json::of(pairing)))
        } else {
            table::write(out, &self.pairings)
        }
    }
}

#[cfg(test)]
mod simulation;
