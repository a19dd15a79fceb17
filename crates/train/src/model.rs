//! A network in floating point, and its fitting by Adam.

use std::mem::replace;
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
use super::{BATCH, Learner, MEN_ROWS, random_weights};

/// The rows are worked through in strips of this many columns, since a strip of all of them fits
/// in the processor's cache. Strips pair up into blocks.
const STRIP: usize = BLOCK / 2;

/// A batch grows with each whole multiple of this width, since each step has to fetch all its weights.
const CACHED_WIDTH: usize = 384;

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

/// Lists of small numbers, one after another.
#[derive(Default)]
struct Lists {
    items: Vec<u16>,
    ends: Vec<usize>,
}

impl Lists {
    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = &[u16]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.items[replace(start, end)..end]))
    }

    /// Becomes, for each number below `count`, the places of the lists of `other` that have it.
    fn transpose(&mut self, other: &Lists, count: usize) {
        self.ends.clear();
        self.ends.resize(count, 0);
        other.items.iter().for_each(|&item| self.ends[usize::from(item)] += 1);
        // Each list ends where it starts, until it is filled.
        self.ends.iter_mut().fold(0, |start, end| start + replace(end, start));
        self.items.resize(other.items.len(), 0);
        for (place, list) in other.iter().enumerate() {
            for &item in list {
                let end = &mut self.ends[usize::from(item)];
                self.items[replace(end, *end + 1)] = place as u16;
            }
        }
    }
}

pub(super) struct Model {
    shape: Shape,
    /// It is handed on as it is.
    policy: Option<PolicyNetwork>,
    weights: Weights,
    /// Of [`Weights::dense`]. That of a row is used as soon as it is summed.
    gradient: Vec<f32>,
    /// Running means of the gradient and of its square.
    moments: [Weights; 2],
    steps: i32,
    /// A running average of the weights, which is free of the noise of the latest steps, and the
    /// number of steps when it was last brought up to date.
    average: (Vec<f32>, i32),
    /// The active rows of each sample in hand, and the samples of each row.
    rows_of: Lists,
    samples_of: Lists,
    /// The first strip of every sample's sums, then the second, and so on. The backward pass
    /// overwrites them with their gradients.
    sums: Vec<Vec<Strip>>,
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
            gradient: zeros.dense.clone(),
            moments: [zeros.clone(), zeros],
            steps: 0,
            average: (floats.to_vec(), 0),
            rows_of: Lists::default(),
            samples_of: Lists::default(),
            sums: vec![Vec::new(); strips],
        }
    }

    /// Finds the gradient of the dense weights, and of each sample's sums.
    #[inline(always)]
    fn find_gradient<S: Simd>(&mut self, simd: S, samples: &[Sample]) {
        self.find_active(samples);
        for (sums, rows) in self.sums.iter_mut().zip(self.weights.rows.chunks(self.shape.rows())) {
            sums.resize(samples.len(), ZERO);
            for (sum, active) in sums.iter_mut().zip(self.rows_of.iter()) {
                *sum = total(simd, rows, active);
            }
        }
        let mut own = vec![ZERO; self.sums.len()];
        for (index, sample) in samples.iter().enumerate() {
            own.iter_mut().zip(&self.sums).for_each(|(own, sums)| *own = sums[index]);
            self.propagate(simd, own.as_chunks_mut().0, sample.target);
            own.iter().zip(&mut self.sums).for_each(|(own, sums)| sums[index] = *own);
        }
    }

    #[inline(always)]
    fn find_active(&mut self, samples: &[Sample]) {
        let (inputs, level) = (self.shape.inputs, Level::new());
        let (planes, maps) = (&mut Default::default(), &mut Default::default());
        let Lists { items, ends } = &mut self.rows_of;
        items.clear();
        ends.clear();
        for Sample { board, .. } in samples {
            inputs.find(level, board, planes, maps);
            inputs.view(board).rows(planes, |row| items.push(row as u16));
            items.push(inputs.count() as u16);
            ends.push(items.len());
        }
        self.samples_of.transpose(&self.rows_of, self.shape.rows());
    }

    /// Runs one sample from its sums to the output and back again.
    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S, blocks: &mut [[Strip; 2]], target: f32) {
        let (weights, rest) = self.weights.dense.split_at(self.shape.parts()[1]);
        let (weights, (biases, output_weights)) =
            (weights.as_chunks::<HIDDEN>().0, rest.split_at(HIDDEN));
        let (gradients, rest) = self.gradient.split_at_mut(self.shape.parts()[1]);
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
    fn step<S: Simd>(&mut self, simd: S, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let step = AdamStep::new(self.steps, rate);
        let [means, variances] = &mut self.moments;
        let moments = [&mut means.dense[..], &mut variances.dense[..]];
        step.apply(&mut self.weights.dense, &mut self.gradient, moments);
        let moments = means.rows.iter_mut().zip(&mut variances.rows);
        let mut rows = self.weights.rows.iter_mut().zip(moments);
        for gradients in &self.sums {
            // Summing by row only reads, and so is faster than adding to each sample's rows.
            for (samples, (row, (means, variances))) in self.samples_of.iter().zip(&mut rows) {
                let mut gradient = total(simd, gradients, samples);
                step.apply(&mut row.0, &mut gradient.0, [&mut means.0, &mut variances.0]);
            }
        }
    }
}

impl Learner for Model {
    /// The recent weights, averaged and quantised.
    fn network(&mut self) -> Network {
        let (average, updated) = &mut self.average;
        let new = self.steps - replace(updated, self.steps);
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

    fn batch_size(&self) -> usize {
        BATCH * (self.shape.width / CACHED_WIDTH).max(1)
    }

    /// Takes one step down the cross-entropy of a batch.
    fn fit(&mut self, batch: &[Sample], rate: f32) {
        dispatch!(Level::new(), simd => {
            self.find_gradient(simd, batch);
            self.step(simd, rate);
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

/// The sum of the strips in some places.
#[inline(always)]
fn total<S: Simd>(simd: S, strips: &[Strip], places: &[u16]) -> Strip {
    let (mut sums, mut total) = ([f32x16::splat(simd, 0.0); STRIP / 16], ZERO);
    for &place in places {
        for (sum, term) in sums.iter_mut().zip(strips[usize::from(place)].0.as_chunks().0) {
            *sum += f32x16::load_array_ref(simd, term);
        }
    }
    for (sum, place) in sums.into_iter().zip(total.0.as_chunks_mut().0) {
        sum.store_array(place);
    }
    total
}

#[cfg(test)]
mod tests {
    use aleator_rules::random_positions;

    use super::*;

    /// The output's error in floating point, which is the gradient of the output's bias.
    fn error(model: &mut Model, sample: &Sample) -> f64 {
        dispatch!(Level::new(), simd => model.find_gradient(simd, std::slice::from_ref(sample)));
        std::mem::take(model.gradient.last_mut().unwrap()).into()
    }

    #[test]
    fn transposed_lists_say_where_each_number_is() {
        let (lists, mut found) =
            (Lists { items: vec![3, 0, 3, 1, 3], ends: vec![2, 2, 5] }, Lists::default());
        found.transpose(&Lists { items: vec![5; 9], ends: vec![9] }, 6);
        found.transpose(&lists, 5);
        assert_eq!(Vec::from_iter(found.iter()), [&[0][..], &[2], &[], &[0, 2, 2], &[]]);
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
