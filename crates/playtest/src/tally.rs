//! The sums over a game's trials.

use std::collections::BTreeMap;

use aleator_analysis::Sample;
use aleator_rules::Piece;
use serde::{Deserialize, Serialize};

use crate::trial::{GameSummary, Observation, RANDOM_TURNS};

/// The typical game is chosen among so many.
const SPECIMENS: usize = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Every trial below this number is in.
    pub trials: u64,
    pub white: Sample,
    pub draws: Sample,
    pub turns: Sample,
    pub passes: Sample,
    pub skips: Sample,
    pub forced: Sample,
    pub choices: Sample,
    /// How many games ended in each way, and how many had each number of turns.
    pub endings: BTreeMap<String, f64>,
    pub lengths: BTreeMap<u32, f64>,
    pub pieces: [Sample; Piece::RESERVE.len()],
    pub ladder: [Sample; RANDOM_TURNS.len() - 1],
    /// By their places among the game's rolls, and among its first turns.
    pub rolls: BTreeMap<usize, Sample>,
    pub first_turns: BTreeMap<usize, Sample>,
    /// The first games: each one's trial, turns and ending.
    pub specimens: Vec<(u64, u32, String)>,
}

impl Tally {
    /// Takes in the next trial.
    pub fn add(&mut self, observation: Observation) {
        self.trials += 1;
        match observation {
            Observation::Game(game) => self.add_game(game),
            Observation::Piece(kind, worth) => self.pieces[kind].add(worth, 1.0),
            Observation::Ladder(step, score) => self.ladder[step].add(score, 1.0),
            Observation::FirstTurn(place, score) => {
                self.first_turns.entry(place).or_default().add(score, 1.0);
            }
            Observation::Nothing => {}
        }
    }

    fn add_game(&mut self, game: GameSummary) {
        let turns = f64::from(game.turns);
        self.white.add(game.white, 1.0);
        self.draws.add(game.is_drawn.into(), 1.0);
        self.turns.add(turns, 1.0);
        self.passes.add(game.passes.into(), turns);
        self.skips.add(game.skips.into(), turns);
        self.forced.add(game.forced.into(), turns);
        self.choices.add(game.choices.0.into(), game.choices.1.into());
        for (place, &lead) in game.rolls.leads.iter().enumerate() {
            self.rolls.entry(place).or_default().add(lead, game.rolls.positions);
        }
        *self.lengths.entry(game.turns).or_default() += 1.0;
        *self.endings.entry(game.ending.clone()).or_default() += 1.0;
        if self.specimens.len() < SPECIMENS {
            self.specimens.push((game.number, game.turns, game.ending));
        }
    }

    pub fn games(&self) -> f64 {
        self.white.groups
    }

    /// The games, as yeses and noes, of which `count` are yeses.
    pub fn yeses(&self, count: f64) -> Sample {
        let groups = self.games();
        let (total, weight) = (count, groups);
        Sample {
            groups,
            total,
            weight,
            total_squared: total,
            weight_squared: weight,
            product: total,
        }
    }

    /// The length that this share of the games do not go beyond.
    pub fn length_of(&self, share: f64) -> u32 {
        let mut left = share * self.games();
        let reached = |entry: &(&u32, &f64)| {
            left -= entry.1;
            left <= 0.0
        };
        self.lengths.iter().find(reached).map_or(0, |entry| *entry.0)
    }

    /// The trial of a game with the commonest ending, and as near as may be to the median length.
    pub fn typical_game(&self) -> Option<u64> {
        let commonest = self.endings.iter().max_by(|a, b| a.1.total_cmp(b.1))?.0;
        let median = self.length_of(0.5);
        let oddness = |game: &&(u64, u32, String)| (game.2 != *commonest, game.1.abs_diff(median));
        self.specimens.iter().min_by_key(oddness).map(|game| game.0)
    }
}
