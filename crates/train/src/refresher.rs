//! Teaching a trained network other rules, round by round, for as long as the caller has time.

use std::sync::Arc;

use aleator_base::Stop;
use aleator_engine::eval::network::Network;
use aleator_rules::{Dice, Variant};
use anyhow::Result;

use super::model::Model;
use super::selfplay::{Sample, SelfPlay};
use super::{Learner, MAX_POOL, Pool};

/// The rounds are short, so that the last ends close to the caller's deadline.
const GAMES_PER_THREAD: u64 = 50;
const REUSE: u64 = 3;
const RATE: f64 = 0.0005;
/// With fewer positions in the pool the rate is lower, so that a short run does not undo what the network knew.
const FULL_POOL: usize = 500_000;

pub struct Refresher {
    play: SelfPlay,
    model: Model,
    network: Arc<Network>,
    pool: Pool,
    dice: Dice,
    /// What the last round played, which the next fits while it plays.
    fresh: Vec<Sample>,
    games: u64,
    positions: u64,
}

impl Refresher {
    pub fn new(variant: Variant, from: &Network, seed: u64) -> Result<Refresher> {
        let mut model = Model::adopting(variant, from)?;
        Ok(Refresher {
            play: SelfPlay { variant, depth: 1, seed, composed: None, spacing: 1 },
            network: Arc::new(model.network()),
            model,
            pool: Pool::default(),
            dice: Dice::new(!seed),
            fresh: Vec::new(),
            games: 0,
            positions: 0,
        })
    }

    /// The network as it now stands. Before any round it has the values of the one that it came from.
    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// Plays some games on the current rayon pool while one of its threads fits those of the round before.
    /// `done` is the part of the whole run that has gone by. Gives the positions fitted so far.
    pub fn round(&mut self, done: f64, stop: &Stop) -> Result<u64> {
        let Refresher { play, model, network, pool, dice, fresh, games, .. } = self;
        let count = GAMES_PER_THREAD * rayon::current_num_threads() as u64;
        let numbers: Vec<u64> = (*games..*games + count).collect();
        let fit = || {
            pool.add(fresh, MAX_POOL);
            let rate = RATE * pool.pace(FULL_POOL, (1.0 - done).max(0.0));
            pool.teach(model, REUSE * fresh.len() as u64, rate, dice);
            Arc::new(model.network())
        };
        let (fitted, played) = rayon::join(fit, || play.games(network, &numbers, stop));
        self.positions += fresh.len() as u64;
        (*network, *fresh, *games) = (fitted, played?.concat(), *games + count);
        Ok(self.positions)
    }
}
