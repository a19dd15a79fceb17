//! A network in floating point, and its fitting by Adam.

use std::sync::Arc;

use aleator_engine::Score;
use aleator_engine::eval::Evaluator;
use aleator_engine::eval::network::{BLOCK, HIDDEN, HIDDEN_LIMIT, Network, PolicyNetwork, Shape};
use aleator_rules::{Dice, Variant};
use anyhow::Result;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::adam::AdamStep;
use super::selfplay::Sample;
use super::{Learner, MEN_ROWS, random_weights};

/// Samples in one step.
pub(super) const BATCH: usize = 1024;
/// Samples whose sums are held at once.
const CHUNK: usize = 256;
/// The rows are worked through in strips of this many columns, since a strip of all of them fits
/// in the processor's cache. Strips pair up into blocks.
const STRIP: usize = BLOCK / 2;

/// The most steps that count in the average of the weights.
const AVERAGED_STEPS: i32 = 1000;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([f32; STRIP]);

const ZERO: Strip = Strip([0.0; STRIP]);

/// A number for each weight.
#[derive(Clone)]
struct Weights {
    /// The first strip of every row, then the second, and so on.
    rows: Vec<Strip>,
    /// The later parts of [`Shape::parts`].
    dense: Vec<f32>,
}

impl Weights {
    fn slices(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.rows.iter_mut().map(|strip| &mut strip.0[..]).chain([&mut self.dense[..]])
    }
}

pub(super) struct Model {
    shape: Shape,
    /// It is handed on as it is.
    policy: Option<PolicyNetwork>,
    weights: Weights,
    gradient: Weights,
    /// Running means of the gradient and of its square.
    moments: [Weights; 2],
    steps: i32,
    /// A running average of the weights, which is free of the noise of the latest steps, and the
    /// number of steps when it was last brought up to date.
    average: (Vec<f32>, i32),
    /// The active rows of the samples in hand, and where each sample's end.
    active: Vec<u32>,
    ends: Vec<usize>,
    /// Their sums, which the backward pass overwrites with the sums' gradients.
    sums: Vec<Strip>,
}

impl Model {
    /// Starts from random weights, or from a network of this shape or a lesser one. Its values stay
    /// as they were: further inputs begin with no effect, and further sums with no say.
    pub fn new(shape: Shape, from: Option<&Network>, seed: u64) -> Model {
        let mut dice = Dice::with_stream(seed, u64::MAX);
        let [rows, hidden, ..] = shape.parts();
        // Sums and units start inside their clipped range, where they have a gradient.
        let ranges = [
            (rows - shape.width, 0.0, 0.05),
            (shape.width, 0.4, 0.2),
            (hidden, 0.0, 2.0 / (shape.width as f64).sqrt()),
            (HIDDEN, 0.3, 0.1),
            (HIDDEN + 1, 0.0, 0.3),
        ];
        let mut floats = random_weights(&ranges, &mut dice);
        let Some(from) = from else { return Model::from_floats(shape, &floats) };
        let (old, lesser) = (from.floats(), from.shape());
        let (old_rows, old_dense) = old.split_at(lesser.parts()[0]);
        let (inputs, biases) = old_rows.split_at(old_rows.len() - lesser.width);
        let nothing = vec![0.0; lesser.width];
        let padding = std::iter::repeat_n(&nothing[..], shape.rows() - lesser.rows());
        let old_rows = inputs.chunks(lesser.width).chain(padding).chain([biases]);
        // The men's rows are enough to tell new sums apart, and rows that are never active stay empty.
        floats[MEN_ROWS * shape.width..rows - shape.width].fill(0.0);
        for (row, old) in floats.chunks_mut(shape.width).zip(old_rows) {
            row[..lesser.width].copy_from_slice(old);
        }
        let (old_hidden, last) = old_dense.split_at(lesser.parts()[1]);
        floats.truncate(rows);
        floats.extend(old_hidden);
        floats.resize(rows + hidden, 0.0);
        floats.extend(last);
        let policy = from.policy().map(|policy| policy.grown(shape.inputs));
        Model { policy, ..Model::from_floats(shape, &floats) }
    }

    /// For `variant`, with the values of a network that may have learned another game.
    pub fn adopting(variant: Variant, from: &Network) -> Result<Model> {
        Ok(Model::new(from.shape().grown(variant, from.shape().width)?, Some(from), 0))
    }

    fn from_floats(shape: Shape, floats: &[f32]) -> Model {
        let (rows, dense) = floats.split_at(shape.parts()[0]);
        let (rows, strips) = (rows.as_chunks().0, shape.width / STRIP);
        let by_strip = (0..strips).flat_map(|strip| rows[strip..].iter().step_by(strips));
        let weights =
            Weights { rows: by_strip.map(|&s| Strip(s)).collect(), dense: dense.to_vec() };
        let zeros = Weights { rows: vec![ZERO; rows.len()], dense: vec![0.0; dense.len()] };
        Model {
            shape,
            policy: None,
            weights,
            gradient: zeros.clone(),
            moments: [zeros.clone(), zeros],
            steps: 0,
            average: (floats.to_vec(), 0),
            active: Vec::new(),
            ends: Vec::new(),
            sums: vec![ZERO; CHUNK * strips],
        }
    }

    #[inline(always)]
    fn find_active(&mut self, samples: &[Sample]) {
        let (inputs, level) = (self.shape.inputs, Level::new());
        let (planes, maps) = (&mut Default::default(), &mut Default::default());
        self.active.clear();
        self.ends.clear();
        for Sample { board, .. } in samples {
            inputs.find(level, board, planes, maps);
            inputs.view(board).rows(planes, |row| self.active.push(row as u32));
            self.active.push(inputs.count() as u32);
            self.ends.push(self.active.len());
        }
    }

    #[inline(always)]
    fn add_rows<S: Simd>(&mut self, simd: S) {
        let strips = self.shape.width / STRIP;
        for (strip, rows) in self.weights.rows.chunks(self.shape.rows()).enumerate() {
            let mut start = 0;
            for (sample, &end) in self.ends.iter().enumerate() {
                let mut sum = load(simd, &ZERO);
                for &row in &self.active[std::mem::replace(&mut start, end)..end] {
                    add(&mut sum, load(simd, &rows[row as usize]));
                }
                store(sum, &mut self.sums[sample * strips + strip]);
            }
        }
    }

    #[inline(always)]
    fn spread_gradient<S: Simd>(&mut self, simd: S) {
        let strips = self.shape.width / STRIP;
        for (strip, rows) in self.gradient.rows.chunks_mut(self.shape.rows()).enumerate() {
            let mut start = 0;
            for (sample, &end) in self.ends.iter().enumerate() {
                let gradient = load(simd, &self.sums[sample * strips + strip]);
                for &row in &self.active[std::mem::replace(&mut start, end)..end] {
                    let mut total = load(simd, &rows[row as usize]);
                    add(&mut total, gradient);
                    store(total, &mut rows[row as usize]);
                }
            }
        }
    }

    /// Runs one sample from its sums to the output and back again.
    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S, sample: usize, target: f32) {
        let strips = self.shape.width / STRIP;
        let blocks = self.sums[sample * strips..][..strips].as_chunks_mut::<2>().0;
        let (weights, rest) = self.weights.dense.split_at(self.shape.parts()[1]);
        let (weights, (biases, output_weights)) =
            (weights.as_chunks::<HIDDEN>().0, rest.split_at(HIDDEN));
        let (gradients, rest) = self.gradient.dense.split_at_mut(self.shape.parts()[1]);
        let gradients = gradients.as_chunks_mut::<HIDDEN>().0;
        let (bias_gradients, output_gradients) = rest.split_at_mut(HIDDEN);

        // Two sets of totals, so that each addition need not wait for the one before.
        let mut totals = [halves(simd, biases), [f32x16::splat(simd, 0.0); 2]];
        for (block, weights) in blocks.iter().zip(weights.chunks(STRIP)) {
            for (products, weights) in products(block).chunks_exact(2).zip(weights.chunks_exact(2))
            {
                for (i, totals) in totals.iter_mut().enumerate() {
                    for (total, weights) in totals.iter_mut().zip(halves(simd, &weights[i])) {
                        *total = weights.mul_add(products[i], *total);
                    }
                }
            }
        }
        let hidden = [0, 1].map(|half| (totals[0][half] + totals[1][half]).to_array());
        let hidden = hidden.as_flattened();
        let weighted =
            hidden.iter().zip(output_weights).map(|(h, w)| h.clamp(0.0, HIDDEN_LIMIT) * w);
        let logit = weighted.sum::<f32>() + output_weights[HIDDEN];
        let error = 1.0 / (1.0 + (-logit).exp()) - target;

        let mut hidden_gradients = [0.0; HIDDEN];
        output_gradients[HIDDEN] += error;
        for unit in 0..HIDDEN {
            output_gradients[unit] += error * hidden[unit].clamp(0.0, HIDDEN_LIMIT);
            let open = hidden[unit] > 0.0 && hidden[unit] < HIDDEN_LIMIT;
            hidden_gradients[unit] = if open { error * output_weights[unit] } else { 0.0 };
            bias_gradients[unit] += hidden_gradients[unit];
        }
        let [low, high] = halves(simd, &hidden_gradients);
        let parts = weights.chunks(STRIP).zip(gradients.chunks_mut(STRIP));
        for (block, (weights, gradients)) in blocks.iter_mut().zip(parts) {
            let mut back = [0.0; STRIP];
            for (i, product) in products(block).into_iter().enumerate() {
                let [a, b] = halves(simd, &weights[i]);
                back[i] = a.mul_add(low, b * high).reduce_sum();
                let [a, b] = halves(simd, &gradients[i]);
                low.mul_add(product, a).store_slice(&mut gradients[i][..16]);
                high.mul_add(product, b).store_slice(&mut gradients[i][16..]);
            }
            let [Strip(first), Strip(second)] = block;
            for ((a, b), back) in first.iter_mut().zip(second).zip(back) {
                let slope = |own: f32, other: f32| {
                    if (own > 0.0) & (own < 1.0) { back * other.clamp(0.0, 1.0) } else { 0.0 }
                };
                (*a, *b) = (slope(*a, *b), slope(*b, *a));
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let step = AdamStep::new(self.steps, rate);
        let [means, variances] = &mut self.moments;
        let moments = means.slices().zip(variances.slices());
        for ((weights, gradients), (means, variances)) in
            self.weights.slices().zip(self.gradient.slices()).zip(moments)
        {
            step.apply(weights, gradients, [means, variances]);
        }
    }
}

impl Learner for Model {
    /// The recent weights, averaged and quantised.
    fn network(&mut self) -> Network {
        let (average, updated) = &mut self.average;
        let new = self.steps - std::mem::replace(updated, self.steps);
        let share = new as f32 / (new + (self.steps / 20).min(AVERAGED_STEPS)).max(1) as f32;
        let (strips, count) = (&self.weights.rows, self.shape.rows());
        let rows = (0..count).flat_map(|row| strips[row..].iter().step_by(count));
        let weights = rows.flat_map(|strip| &strip.0).chain(&self.weights.dense);
        average
            .iter_mut()
            .zip(weights)
            .for_each(|(mean, weight)| *mean += share * (weight - *mean));
        Network::from_floats(self.shape, average).with_policy(self.policy.clone())
    }

    /// Takes one step down the cross-entropy of a batch.
    fn fit(&mut self, batch: &[Sample], rate: f32) {
        dispatch!(Level::new(), simd => {
            for chunk in batch.chunks(CHUNK) {
                self.find_active(chunk);
                self.add_rows(simd);
                for (index, sample) in chunk.iter().enumerate() {
                    self.propagate(simd, index, sample.target);
                }
                self.spread_gradient(simd);
            }
            self.step(rate);
        });
    }

    /// The root mean square of the errors, over some of the samples.
    fn typical_error(&self, variant: Variant, network: &Arc<Network>, samples: &[Sample]) -> f64 {
        let mut evaluator = Evaluator::with_network(network.clone());
        let squares = samples.iter().step_by(4).map(|Sample { board, target }| {
            let value = evaluator.evaluate(variant.rules(), board);
            (Score::of(value).expect() - f64::from(*target)).powi(2)
        });
        let count = squares.len();
        (squares.sum::<f64>() / count as f64).sqrt()
    }
}

#[inline(always)]
fn products([Strip(first), Strip(second)]: &[Strip; 2]) -> [f32; STRIP] {
    let mut products = [0.0; STRIP];
    for ((product, a), b) in products.iter_mut().zip(first).zip(second) {
        *product = a.clamp(0.0, 1.0) * b.clamp(0.0, 1.0);
    }
    products
}

/// The first [`HIDDEN`] numbers of a slice.
#[inline(always)]
fn halves<S: Simd>(simd: S, numbers: &[f32]) -> [f32x16<S>; 2] {
    [f32x16::from_slice(simd, &numbers[..16]), f32x16::from_slice(simd, &numbers[16..HIDDEN])]
}

#[inline(always)]
fn load<S: Simd>(simd: S, strip: &Strip) -> [f32x16<S>; 4] {
    let ([a, b], [c, d]) = (halves(simd, &strip.0), halves(simd, &strip.0[HIDDEN..]));
    [a, b, c, d]
}

#[inline(always)]
fn add<S: Simd>(sum: &mut [f32x16<S>; 4], term: [f32x16<S>; 4]) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += term;
    }
}

#[inline(always)]
fn store<S: Simd>(vectors: [f32x16<S>; 4], strip: &mut Strip) {
    for (vector, place) in vectors.into_iter().zip(strip.0.as_chunks_mut().0) {
        vector.store_array(place);
    }
}

#[cfg(test)]
mod tests {
    use aleator_rules::random_positions;

    use super::*;

    /// The output's error in floating point, which is the gradient of the output's bias.
    fn error(model: &mut Model, sample: &Sample) -> f64 {
        model.find_active(std::slice::from_ref(sample));
        dispatch!(Level::new(), simd => {
            model.add_rows(simd);
            model.propagate(simd, 0, sample.target);
        });
        std::mem::take(model.gradient.dense.last_mut().unwrap()).into()
    }

    #[test]
    fn fitting_learns_what_the_quantised_network_then_knows() {
        let expect = |evaluator: &mut Evaluator, board: &_| {
            Score::of(evaluator.evaluate(Variant::Diced.rules(), board)).expect()
        };
        let positions = random_positions(3);
        let boards = positions.iter().filter(|p| p.variant() == Variant::Diced).map(|p| p.board());
        let samples: Vec<Sample> = boards
            .map(|board| Sample {
                board: *board,
                target: expect(&mut Evaluator::HandMade, board) as f32,
            })
            .collect();
        let mut model = Model::new(Shape::new(Variant::Diced, 128).unwrap(), None, 1);
        let typical_error = |model: &mut Model| {
            let network = model.network().into();
            model.typical_error(Variant::Diced, &network, &samples)
        };
        let before = typical_error(&mut model);
        (0..120).for_each(|_| model.fit(&samples, 0.004));
        let after = typical_error(&mut model);
        assert!(before > 0.1 && after < 0.02, "{before} {after}");

        let mut unrounded = Model::from_floats(model.shape, &model.average.0);
        let in_floats = samples.iter().map(|sample| error(&mut unrounded, sample).powi(2));
        let mut evaluator = Evaluator::with_network(model.network().into());
        let squared = |s: &Sample| (expect(&mut evaluator, &s.board) - f64::from(s.target)).powi(2);
        let root_mean = |sum: f64| (sum / samples.len() as f64).sqrt();
        let quantised = root_mean(samples.iter().map(squared).sum());
        assert!(quantised < 0.02, "{quantised}");
        assert!((quantised - root_mean(in_floats.sum())).abs() < 0.002, "{quantised}");
    }
}
