//! From games to scores, margins and verdicts.

mod adjustment;
mod json;
mod pairing;
mod repeats;
mod roster;
mod sample;
mod sprt;
mod text;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use aleator_base::quoted;
use aleator_record::player_key;
use aleator_rules::Variant;
use pairing::{Pairing, Scored};
pub(super) use roster::Numbers;
use roster::Roster;
pub use sprt::Hypotheses;

use super::schedule::{first_is_white, pair_of};
use super::summary::{GameSummary, Place};

/// Games being counted. Apart from a bit for each, it keeps only those that wait for a partner.
#[derive(Debug, Default)]
pub struct Scoreboard {
    test: Option<Hypotheses>,
    pairings: Vec<Pairing>,
    /// Each pairing under its players in alphabetical order.
    pairing_index: HashMap<(Variant, [String; 2]), usize>,
    rosters: Vec<Roster>,
    /// Each tournament under its settings and seed.
    roster_index: HashMap<(String, u64), usize>,
    /// The games that wait for a partner, under their tournament, pair and pairing.
    halves: BTreeMap<(usize, u64, usize), Scored>,
    /// The places in the schedule of the pairings whose tests have their answers.
    decided: BTreeSet<u64>,
    /// The first spelling of each name, under its key.
    spellings: HashMap<String, String>,
    /// The settings that each player was first seen with.
    engines: HashMap<String, String>,
    /// Names that were then seen with others.
    namesakes: BTreeSet<String>,
}

impl Scoreboard {
    pub fn new(test: Option<Hypotheses>) -> Scoreboard {
        Scoreboard { test, ..Scoreboard::default() }
    }

    /// Counts a game, unless it has been counted already.
    pub fn add(&mut self, summary: &GameSummary) {
        let summary = &GameSummary { players: self.known_as(&summary.players), ..summary.clone() };
        let Some(place) = &summary.place else {
            let index = self.pairing_of(summary);
            let game = self.pairings[index].count(summary);
            return self.pairings[index].add_group(&[game]);
        };
        let tournament = self.roster_of(place);
        if !self.rosters[tournament].tick(place) {
            return;
        }
        for (name, engine) in summary.players.iter().zip(&place.engines) {
            if self.engines.entry(name.clone()).or_insert_with(|| engine.clone()) != engine {
                self.namesakes.insert(name.clone());
            }
        }
        let index = self.pairing_of(summary);
        let pairing = &mut self.pairings[index];
        let game = pairing.count(summary);
        let key = (tournament, pair_of(place.number), index);
        let Some(partner) = self.halves.remove(&key) else {
            self.halves.insert(key, game);
            return;
        };
        let pair = if game.white { [game, partner] } else { [partner, game] };
        pairing.add_group(&pair);
        if let Some(sprt) = &mut pairing.sprt {
            sprt.add(tournament, game.cycle, pair.map(Scored::for_first));
            self.decided.extend(sprt.verdict().map(|_| pairing.order));
        }
    }

    /// The players as they were first spelled. Two who meet are never one.
    fn known_as(&mut self, players: &[String; 2]) -> [String; 2] {
        let first = |name: &String| {
            self.spellings.entry(player_key(name)).or_insert_with(|| name.clone()).clone()
        };
        let names = players.each_ref().map(first);
        if names[0] == names[1] { players.clone() } else { names }
    }

    fn roster_of(&mut self, place: &Place) -> usize {
        *self.roster_index.entry((place.settings.clone(), place.seed)).or_insert_with(|| {
            self.rosters.push(Roster::new(place));
            self.rosters.len() - 1
        })
    }

    fn pairing_of(&mut self, summary: &GameSummary) -> usize {
        let mut key = summary.players.clone();
        key.sort();
        *self.pairing_index.entry((summary.variant, key)).or_insert_with(|| {
            let (mut names, mut order) = (summary.players.clone(), u64::MAX);
            if let Some(place) = &summary.place {
                order = place.schedule.pairing_of(place.number);
                names.rotate_left(usize::from(!first_is_white(place.number)));
            }
            self.pairings.push(Pairing::new(summary.variant, names, order, self.test));
            self.pairings.len() - 1
        })
    }

    pub(super) fn decided(&self) -> &BTreeSet<u64> {
        &self.decided
    }

    /// The state of play in a few words.
    pub(super) fn summary(&self) -> String {
        match &self.pairings[..] {
            [pairing] => text::summary(pairing),
            all if self.test.is_some() => {
                format!("{} of {} tests decided", self.decided.len(), all.len())
            }
            _ => String::new(),
        }
    }

    /// Says which games are missing or repeated, and which names stand for different engines.
    pub fn warnings(&self) -> Vec<String> {
        let namesakes = self.namesakes.iter().map(|name| {
            format!("engines with different settings are named {}, and count as one", quoted(name))
        });
        self.rosters.iter().flat_map(Roster::warnings).chain(namesakes).collect()
    }

    pub fn into_ratings(mut self) -> Ratings {
        for ((_, _, index), game) in self.halves {
            self.pairings[index].add_group(&[game]);
        }
        let tests = self.pairings.iter_mut().filter_map(|pairing| pairing.sprt.as_mut());
        tests.for_each(sprt::Sprt::close_gaps);
        self.pairings.sort_by_key(|pairing| pairing.order);
        Ratings { pairings: self.pairings }
    }
}

/// The results of every pairing.
#[derive(Debug)]
pub struct Ratings {
    pairings: Vec<Pairing>,
}

impl Ratings {
    pub fn is_empty(&self) -> bool {
        self.pairings.is_empty()
    }

    /// Says where the figures mislead.
    pub fn advice(&self) -> impl Iterator<Item = String> {
        self.pairings.iter().filter_map(|pairing| {
            let [first, second] = pairing.names.each_ref().map(|name| quoted(name));
            Some(format!("{first} v {second}: {}", pairing.repeats.advice(pairing.variant)?))
        })
    }

    /// Writes the tables, or a line of JSON for each pairing.
    pub fn write(&self, out: &mut impl std::io::Write, as_json: bool) -> std::io::Result<()> {
        if as_json {
            self.pairings
                .iter()
                .map(json::PairingJson::of)
                .try_for_each(|pairing| writeln!(out, "{}", serde_json::to_string(&pairing)?))
        } else {
            text::write(out, &self.pairings)
        }
    }
}

#[cfg(test)]
mod simulation;
