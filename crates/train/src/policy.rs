//! A policy network in floating point, which learns to foresee what its network will say of each move.
//!
//! Its loss is the cross-entropy, within each roll, between the softmax of its scores and the
//! softmax of the network's values.

use std::sync::Arc;

use aleator_engine::Score;
use aleator_engine::eval::Evaluator;
use aleator_engine::eval::network::{
    AttackMaps, BLOCK, MoveInputs, MoveRows, Network, Planes, PolicyNetwork,
};
use aleator_engine::search::{Tuning, find_runs, openness, share_out, valued_moves};
use aleator_rules::{Board, Choice, Dice, Variant};
use fearless_simd::{Level, dispatch};

use super::adam::AdamStep;
use super::selfplay::Sample;
use super::{Learner, MEN_ROWS};

const PRODUCTS: usize = BLOCK / 2;
/// Positions in one step. Each has dozens of moves.
const STEP: usize = 256;
/// One position in so many counts towards the typical error.
const MEASURED: usize = 32;
/// The loss in expected score that halves a move's odds, in an even position.
const TEMPERATURE: f64 = 0.006;

pub(super) struct PolicyModel {
    variant: Variant,
    network: Arc<Network>,
    evaluator: Evaluator,
    /// In the order of [`PolicyNetwork::parts`].
    weights: Vec<f32>,
    gradient: Vec<f32>,
    moments: [Vec<f32>; 2],
    steps: i32,
    /// The position in hand: its active rows, its moves with their values, and their rows.
    active: Vec<usize>,
    moves: Vec<(Choice, Score)>,
    move_rows: Vec<(MoveRows, [f32; PRODUCTS])>,
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], term: &[f32; N], factor: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

/// In eight running sums, so that it can be done in vectors.
#[inline(always)]
fn dot(a: &[f32; PRODUCTS], b: &[f32; PRODUCTS]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|i| sums[i] += a[i] * b[i]);
    }
    sums.iter().sum()
}

impl PolicyModel {
    /// Goes on from the network's policy network, or starts from random weights if it has none.
    pub fn new(variant: Variant, network: Arc<Network>, seed: u64) -> PolicyModel {
        let inputs = network.shape().inputs;
        let random = || {
            let ([rows, moves], mut dice) =
                (PolicyNetwork::parts(inputs), Dice::with_stream(seed, !1));
            let men = MEN_ROWS * BLOCK;
            let ranges = [
                (men, 0.0, 0.05),
                (rows - men - BLOCK, 0.0, 0.0),
                (BLOCK, 0.5, 0.2),
                (moves, 0.0, 0.0),
            ];
            super::random_weights(&ranges, &mut dice)
        };
        let weights = network.policy().map_or_else(random, |policy| policy.floats(inputs));
        let zeros = vec![0.0; weights.len()];
        PolicyModel {
            evaluator: Evaluator::with_network(network.clone()),
            variant,
            network,
            weights,
            gradient: zeros.clone(),
            moments: [zeros.clone(), zeros],
            steps: 0,
            active: Vec::new(),
            moves: Vec::new(),
            move_rows: Vec::new(),
        }
    }

    /// Each move's share of the turn, given the base-2 logarithm of its odds within a roll.
    fn shares(&self, scores: impl Iterator<Item = f64>) -> Vec<f64> {
        let variant = self.variant;
        let mut shares: Vec<f64> = scores.map(|score| score.clamp(-900.0, 900.0).exp2()).collect();
        let mut runs = Vec::new();
        find_runs(self.moves.iter().map(|valued| valued.0.rolls), &mut runs);
        share_out(&mut shares, &runs, variant.rolls().iter().map(|&roll| variant.chance(roll)));
        shares
    }

    /// Adds one position's gradient.
    #[inline(always)]
    fn propagate(&mut self, level: Level, board: &Board) {
        let shape = self.network.shape();
        valued_moves(&mut self.evaluator, self.variant, board, &mut self.moves);
        let (planes, maps) = (&mut Planes::default(), &mut AttackMaps::default());
        shape.inputs.find(level, board, planes, maps);
        self.active.clear();
        self.active.push(shape.inputs.count());
        shape.inputs.view(board).rows(planes, |row| self.active.push(row));

        let first = PolicyNetwork::parts(shape.inputs)[0];
        let (rows, move_rows) = self.weights.split_at(first);
        let (rows, move_rows) = (rows.as_chunks::<BLOCK>().0, move_rows.as_chunks::<PRODUCTS>().0);
        let mut sums = [0.0f32; BLOCK];
        self.active.iter().for_each(|&row| add(&mut sums, &rows[row], 1.0));
        let clipped = sums.map(|sum| sum.clamp(0.0, 1.0));
        let products: [f32; PRODUCTS] = std::array::from_fn(|i| clipped[i] * clipped[PRODUCTS + i]);
        let inputs = MoveInputs::new(shape.inputs, board, maps);
        self.move_rows.clear();
        for (choice, _) in &self.moves {
            let (active, mut sum) = (inputs.rows(choice.mv, choice.again), [0.0; PRODUCTS]);
            active.iter().for_each(|&row| add(&mut sum, &move_rows[usize::from(row)], 1.0));
            self.move_rows.push((active, sum));
        }

        let top = self.moves.iter().map(|valued| valued.1).max().unwrap_or(Score::of(0));
        // Values crowd together as a game nears its result, and less hangs on them.
        let (openness, top) = (openness(&Tuning::WITH_POLICY, top.value()), top.expect());
        let wanted = self.moves.iter().map(|m| (m.1.expect() - top) / (TEMPERATURE * openness));
        let wanted = self.shares(wanted);
        let given = self.shares(self.move_rows.iter().map(|(_, sum)| dot(sum, &products).into()));

        let (rows, move_rows) = self.gradient.split_at_mut(first);
        let (rows, move_rows) = (rows.as_chunks_mut::<BLOCK>().0, move_rows.as_chunks_mut().0);
        let mut back = [0.0; PRODUCTS];
        for ((active, sum), (given, wanted)) in self.move_rows.iter().zip(given.iter().zip(wanted))
        {
            let error = ((given - wanted) * openness) as f32;
            if error.abs() > 1e-4 {
                add(&mut back, sum, error);
                for &row in active {
                    add(&mut move_rows[usize::from(row)], &products, error);
                }
            }
        }
        let slopes: [f32; BLOCK] = std::array::from_fn(|i| {
            let open = sums[i] > 0.0 && sums[i] < 1.0;
            if open { back[i % PRODUCTS] * clipped[(i + PRODUCTS) % BLOCK] } else { 0.0 }
        });
        self.active.iter().for_each(|&row| add(&mut rows[row], &slopes, 1.0));
    }
}

impl Learner for PolicyModel {
    fn fit(&mut self, batch: &[Sample], rate: f32) {
        let level = Level::new();
        dispatch!(level, _simd => {
            for samples in batch.chunks(STEP) {
                for sample in samples {
                    self.propagate(level, &sample.board);
                }
                self.steps = self.steps.saturating_add(1);
                let [means, variances] = &mut self.moments;
                let step = AdamStep::new(self.steps, rate);
                step.apply(&mut self.weights, &mut self.gradient, [means, variances]);
            }
        });
    }

    fn network(&mut self) -> Network {
        let policy = PolicyNetwork::from_floats(self.network.shape().inputs, &self.weights);
        Network::clone(&self.network).with_policy(Some(policy))
    }

    /// What is lost on average by playing each roll's favourite in place of its best move.
    fn typical_error(&self, variant: Variant, network: &Arc<Network>, samples: &[Sample]) -> f64 {
        let mut evaluator = Evaluator::with_network(network.clone());
        let (mut moves, mut scores) = (Vec::new(), Vec::new());
        let losses = samples.iter().step_by(MEASURED).map(|Sample { board, .. }| {
            valued_moves(&mut evaluator, variant, board, &mut moves);
            let choices: Vec<Choice> = moves.iter().map(|valued| valued.0).collect();
            evaluator.rank(board, &choices, &mut scores);
            let loss = |(index, &roll)| {
                let allowed = || moves.iter().zip(&scores).filter(|m| m.0.0.rolls.contains(index));
                let best = allowed().map(|m| m.0.1).max()?;
                let favourite = allowed().max_by(|a, b| a.1.total_cmp(b.1))?.0.1;
                Some(variant.chance(roll) * (best.expect() - favourite.expect()))
            };
            variant.rolls().iter().enumerate().filter_map(loss).sum::<f64>()
        });
        let count = losses.len();
        losses.sum::<f64>() / count as f64
    }
}

#[cfg(test)]
mod tests {
    use aleator_engine::built_in;
    use aleator_rules::random_positions;

    use super::*;

    #[test]
    fn fitting_teaches_the_quantised_policy_the_best_moves() {
        let network = Network::clone(&built_in(Variant::Diced).unwrap()).with_policy(None);
        let mut model = PolicyModel::new(Variant::Diced, network.into(), 1);
        let positions = random_positions(6).into_iter().filter(|p| p.variant() == Variant::Diced);
        let samples: Vec<_> =
            positions.map(|p| Sample { board: *p.board(), target: 0.5 }).collect();
        // The error is measured on just these.
        let measured: Vec<_> = samples.iter().copied().step_by(MEASURED).collect();
        let typical_error = |model: &mut PolicyModel| {
            let network = model.network().into();
            model.typical_error(Variant::Diced, &network, &samples)
        };
        let before = typical_error(&mut model);
        (0..80).for_each(|_| model.fit(&measured, 0.02));
        let after = typical_error(&mut model);
        assert!(before > 0.01 && after < before / 10.0, "{before} {after}");
    }
}
