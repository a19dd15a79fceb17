//! The policy network: a small network that guesses which moves are worth evaluating.
//!
//! It reads the position once, through a first layer of one block. Each move then adds up a few
//! rows of its own, and its score is their dot product with that block's products.

use aleator_rules::{Board, Choice};
use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::accumulator::Products;
use super::forces::AttackMaps;
use super::move_inputs::{MOVE_ROWS, MoveInputs};
use super::{BLOCK, Block, Inputs, Lane, PRODUCT_ONE, SUM_ONE, lanes_of, quantised};

/// What stands for 1 in a move's row. Seven of the greatest weight fit in a sum.
const MOVE_ONE: f32 = 256.0;
/// A guess needs no fine weights, and multiples of this make a smaller download.
const GRAIN: i16 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolicyNetwork {
    pub(super) columns: [Vec<Block>; 1],
    move_rows: Vec<[Lane; 2]>,
}

impl PolicyNetwork {
    /// How many weights each part has: the inputs' rows and one of biases; the moves' rows.
    pub fn parts(inputs: Inputs) -> [usize; 2] {
        [(inputs.count() + 1) * BLOCK, MOVE_ROWS * BLOCK / 2]
    }

    fn scales(inputs: Inputs) -> impl Iterator<Item = f32> {
        let scales = [SUM_ONE.into(), MOVE_ONE].into_iter().zip(PolicyNetwork::parts(inputs));
        scales.flat_map(|(scale, count)| std::iter::repeat_n(scale, count))
    }

    pub(super) fn from_integers(inputs: Inputs, weight: impl Fn(usize) -> i16) -> PolicyNetwork {
        let [rows, move_rows] = PolicyNetwork::parts(inputs);
        let moves = (rows..rows + move_rows).step_by(BLOCK / 2);
        PolicyNetwork {
            columns: [(0..rows).step_by(BLOCK).map(|at| lanes_of(&weight, at)).collect()],
            move_rows: moves.map(|at| lanes_of(&weight, at)).collect(),
        }
    }

    /// The same for more `inputs`, which come after its own and have no effect.
    pub fn grown(&self, inputs: Inputs) -> PolicyNetwork {
        let (mut grown, own) = (self.clone(), self.columns[0].len() - 1);
        let nothing = std::iter::repeat_n(lanes_of(|_| 0, 0), inputs.count() - own);
        grown.columns[0].splice(own..own, nothing);
        grown
    }

    pub(super) fn integers(&self) -> impl Iterator<Item = i16> {
        let lanes = self.columns[0].as_flattened().iter().chain(self.move_rows.as_flattened());
        lanes.flat_map(|lane| lane.0)
    }

    /// Quantises weights that are in the order of [`PolicyNetwork::parts`].
    pub fn from_floats(inputs: Inputs, weights: &[f32]) -> PolicyNetwork {
        let coarse =
            quantised(weights, PolicyNetwork::scales(inputs).map(|one| one / f32::from(GRAIN)));
        PolicyNetwork::from_integers(inputs, |at| coarse[at].saturating_mul(GRAIN))
    }

    pub fn floats(&self, inputs: Inputs) -> Vec<f32> {
        self.integers()
            .zip(PolicyNetwork::scales(inputs))
            .map(|(w, one)| f32::from(w) / one)
            .collect()
    }

    /// Adds each choice's score: the base-2 logarithm of its odds of being a roll's best.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    pub(super) fn score<S: Simd>(
        &self,
        simd: S,
        products: &Products,
        inputs: Inputs,
        board: &Board,
        maps: &AttackMaps,
        choices: &[Choice],
        scores: &mut Vec<f32>,
    ) {
        let low: i16x32<S> = i32x16::load_array_ref(simd, &products[0]).bitcast();
        let high: i16x32<S> = i32x16::load_array_ref(simd, &products[1]).bitcast();
        let moves = MoveInputs::new(inputs, board, maps);
        for choice in choices {
            let mut sums = [i16x32::splat(simd, 0); 2];
            for row in moves.rows(choice.mv, choice.again) {
                for (sum, lane) in sums.iter_mut().zip(&self.move_rows[usize::from(row)]) {
                    *sum += i16x32::load_array_ref(simd, &lane.0);
                }
            }
            let terms = simd.pairwise_dot_product_i16x32(low, sums[0])
                + simd.pairwise_dot_product_i16x32(high, sums[1]);
            scores.push(terms.reduce_sum() as f32 * (1.0 / (PRODUCT_ONE * MOVE_ONE)));
        }
    }
}
