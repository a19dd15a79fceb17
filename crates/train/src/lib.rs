//! Teaching a network by self-play, on the CPU.
//!
//! Training goes in rounds. The latest network plays some games, their positions replace the oldest
//! in a pool, and the network is fitted to random batches from the pool.

mod adam;
mod checkpoint;
mod composed;
mod data;
mod duel;
mod explorer;
mod generations;
mod model;
mod policy;
mod refresher;
mod selfplay;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use aleator_base::Stop;
use aleator_engine::eval::network::{Network, Shape};
use aleator_engine::tablebase::TableSet;
use aleator_rules::{Dice, Variant};
use anyhow::{Result, ensure};

use self::checkpoint::{Checkpoint, Progress};
pub use self::data::{DataPlan, generate};
pub use self::duel::Duel;
pub use self::generations::{Generations, News};
use self::model::Model;
use self::policy::PolicyModel;
pub use self::refresher::Refresher;
use self::selfplay::{Sample, SelfPlay};

const USUAL_WIDTH: usize = 256;
/// Samples in one step.
const BATCH: usize = 1024;
const GAMES_PER_ROUND: u64 = 500;
const ROUNDS_PER_CHECKPOINT: u64 = 20;
/// The pool holds this part of the positions seen so far, so it is fresh while the network is
/// changing fast, and later large enough that a batch seldom has two positions of one game.
const POOL_SHARE: u64 = 6;
/// The same, of the whole run, where a trained network learns endings. Their values travel back from
/// the fifty moves only a few turns with each new pool.
const COMPOSED_POOL_SHARE: u64 = 16;
/// So many positions teach the composed ones. A longer run spaces them out, up to a limit, since they
/// would take over weights that ordinary games need.
const COMPOSED_POSITIONS: u64 = 16_000_000;
const MAX_SPACING: u64 = 6;
const MAX_POOL: usize = 3_000_000;
/// Where the learning rate ends, as a part of where it starts.
const FINAL_RATE: f64 = 0.02;

/// The first rows of every network, which are those of the men on their squares.
const MEN_ROWS: usize = 12 * 64;

/// One run of training.
#[derive(Clone)]
pub struct Plan {
    pub variant: Variant,
    /// The size of the first layer, if not the usual one or that of `from`.
    pub width: Option<usize>,
    /// The network to go on from, instead of random weights.
    pub from: Option<Arc<Network>>,
    /// Whether that is the built-in one, which may have changed by the time that the run resumes.
    pub from_built_in: bool,
    /// Whether the policy network learns, and the values stay as they are.
    pub policy: bool,
    /// Files of positions to learn from, instead of playing.
    pub data: Vec<PathBuf>,
    /// How many new positions to learn from.
    pub positions: u64,
    /// How often each is fitted, on average.
    pub reuse: u64,
    /// The depth of the searches in self-play.
    pub depth: u32,
    /// If composed positions and endings are taught too, the tables that the endings come from.
    pub composed: Option<TableSet>,
    pub rate: f64,
    pub seed: u64,
}

/// Weights in floating point that are being fitted: the network's own, or its policy network's.
trait Learner {
    fn batch_size(&self) -> usize {
        BATCH
    }

    /// Learns from a batch at this rate.
    fn fit(&mut self, batch: &[Sample], rate: f32);

    /// The network as it now stands.
    fn network(&mut self) -> Network;

    /// How wrong `network` is about the samples, in expected score.
    fn typical_error(&self, variant: Variant, network: &Arc<Network>, samples: &[Sample]) -> f64;
}

impl Plan {
    /// What learns. A run that has `saved` a network goes on with it, in the shape that it has.
    fn learner(&self, saved: Option<&Network>) -> Result<Box<dyn Learner>> {
        let shape = match (saved, &self.from) {
            (Some(saved), _) => saved.shape(),
            (None, Some(from)) => {
                from.shape().grown(self.variant, self.width.unwrap_or(from.shape().width))?
            }
            (None, None) => Shape::new(self.variant, self.width.unwrap_or(USUAL_WIDTH))?,
        };
        // Only composed games have enough late clocks to learn them from nothing.
        let shape = shape.with_clock(saved.is_none() && !self.policy && self.composed.is_some());
        let mut model = Model::new(shape, saved.or(self.from.as_deref()), self.seed);
        Ok(match self.policy {
            true => Box::new(PolicyModel::new(self.variant, model.network().into(), self.seed)),
            false => Box::new(model),
        })
    }
}

/// A network for `variant` that has the values of one which may have learned another game.
pub fn adopted(variant: Variant, from: &Network) -> Result<Network> {
    Ok(Model::adopting(variant, from)?.network())
}

/// What stands for a game in a file: a built-in game's name, or else the identity of its rules.
fn game_name(variant: Variant) -> String {
    variant.as_built_in().map_or(format!("rules-{:016x}", variant.identity()), |it| it.to_string())
}

/// For each range, so many weights about a middle, at most some spread from it.
fn random_weights(ranges: &[(usize, f64, f64)], dice: &mut Dice) -> Vec<f32> {
    let each = ranges.iter().flat_map(|&(count, middle, spread)| vec![(middle, spread); count]);
    each.map(|(middle, spread)| (middle + spread * (2.0 * dice.fraction() - 1.0)) as f32).collect()
}

/// Trains a network into the file `out`, going on from that file's checkpoint if it has one.
/// `report` hears the positions done and the network's typical error. Returns false if stopped.
pub fn train(
    plan: &Plan,
    out: &Path,
    stop: &Stop,
    mut report: impl FnMut(u64, f64),
) -> Result<bool> {
    let mut files = data::Cycle::open(&plan.data, plan.variant)?;
    let mut checkpoint = Checkpoint::new(plan, files.as_ref().map(data::Cycle::checksums), out)?;
    let (saved, mut progress) = checkpoint.load()?;
    let mut model = plan.learner(saved.as_ref())?;
    if let Some(files) = &mut files {
        files.skip(progress.rounds * GAMES_PER_ROUND)?;
    }
    let (mut pool, mut recent_error) = (Pool::default(), None);
    let mut network = Arc::new(model.network());
    let mut dice = Dice::with_stream(!plan.seed, progress.rounds);

    while progress.positions < plan.positions && !stop.is_stopped() {
        let fresh = match &mut files {
            Some(files) => files.take(GAMES_PER_ROUND)?,
            None => play_round(plan, &network, progress.rounds, stop)?,
        };
        if stop.is_stopped() {
            break;
        }
        ensure!(!fresh.is_empty(), "there are no positions to learn from");
        // Measured before the network has seen these positions.
        let error = model.typical_error(plan.variant, &network, &fresh);
        let error = *recent_error.insert(0.9 * recent_error.unwrap_or(error) + 0.1 * error);
        let room = match plan.from.is_some() || files.is_some() {
            true if plan.composed.is_some() => (plan.positions / COMPOSED_POOL_SHARE) as usize,
            true => usize::MAX,
            false => (progress.positions / POOL_SHARE) as usize,
        };
        pool.add(&fresh, room.clamp(fresh.len(), MAX_POOL.max(fresh.len())));

        let left = 1.0 - progress.positions as f64 / plan.positions as f64;
        let full = room.min(MAX_POOL).min((plan.positions / POOL_SHARE) as usize).max(1);
        let rate = plan.rate * pool.pace(full, left);
        pool.teach(&mut *model, fresh.len() as u64 * plan.reuse, rate, &mut dice);
        network = Arc::new(model.network());

        let positions = progress.positions + fresh.len() as u64;
        progress = Progress { rounds: progress.rounds + 1, positions };
        if progress.rounds % ROUNDS_PER_CHECKPOINT == 0 {
            checkpoint.save(&network, progress)?;
        }
        report(positions, error);
    }
    checkpoint.save(&network, progress)?;
    Ok(progress.positions >= plan.positions)
}

fn play_round(plan: &Plan, network: &Arc<Network>, round: u64, stop: &Stop) -> Result<Vec<Sample>> {
    let numbers: Vec<u64> = (round * GAMES_PER_ROUND..(round + 1) * GAMES_PER_ROUND).collect();
    let Plan { variant, depth, seed, ref composed, .. } = *plan;
    let spacing = (plan.positions / COMPOSED_POSITIONS).clamp(1, MAX_SPACING);
    let play = SelfPlay { variant, depth, seed, composed: composed.clone(), spacing };
    Ok(play.games(network, &numbers, stop)?.concat())
}

/// The latest positions.
#[derive(Default)]
struct Pool(std::collections::VecDeque<Sample>);

impl Pool {
    fn add(&mut self, samples: &[Sample], room: usize) {
        self.0.extend(samples);
        self.0.drain(..self.0.len().saturating_sub(room));
    }

    /// The part of the learning rate to use with this part of the run `left`. A pool that is not yet
    /// `full`, as after resuming, has too few games for all of it.
    fn pace(&self, full: usize, left: f64) -> f64 {
        let filled = (self.0.len() as f64 / full as f64).min(1.0).sqrt();
        filled * (FINAL_RATE + (1.0 - FINAL_RATE) * left * left.sqrt())
    }

    /// Fits so many positions, drawn at random.
    fn teach(&self, learner: &mut dyn Learner, count: u64, rate: f64, dice: &mut Dice) {
        let size = learner.batch_size();
        for _ in 0..count.div_ceil(size as u64) {
            learner.fit(&self.batch(size, dice), rate as f32);
        }
    }

    fn batch(&self, size: usize, dice: &mut Dice) -> Vec<Sample> {
        // Drawing the places first lets the processor fetch many samples at once.
        let places: Vec<usize> = (0..size).map(|_| dice.below(self.0.len())).collect();
        places.into_iter().map(|place| self.0[place]).collect()
    }
}
