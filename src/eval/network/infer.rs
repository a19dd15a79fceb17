//! Running a network.
//!
//! An evaluator keeps the inputs and sums of the last position that it saw from each view. The next
//! is usually a sibling, so adding and taking away the rows that differ is a small part of the work,
//! and the search need not tell it of moves.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16, u16x32};

use super::inputs::{Inputs, Planes};
use super::{
    BLOCK, HIDDEN, HIDDEN_LIMIT, HIDDEN_ONE, HIDDEN_WEIGHT_BITS, LANE, Lane, Network,
    OUTPUT_WEIGHT_ONE, SUM_ONE,
};
use crate::board::Board;
use crate::eval::LOGIT;

type Block = [Lane; BLOCK / LANE];

/// The code that does the arithmetic. Every kernel gives the same result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    /// Plain loops.
    Portable,
    /// AVX-512, AVX2, SSE or NEON.
    Vector(Level),
}

impl Kernel {
    /// The fastest that this processor can run.
    pub fn detect() -> Kernel {
        let level = Level::new();
        if level.is_fallback() { Kernel::Portable } else { Kernel::Vector(level) }
    }
}

/// The rows that a position adds to the last one, or takes from it.
#[derive(Clone)]
struct Rows {
    /// Each as the index of its first block. A position has fewer than 512 active inputs.
    starts: [u32; 512],
    len: usize,
}

impl Rows {
    #[inline(always)]
    fn push(&mut self, start: usize) {
        self.starts[self.len % 512] = start as u32;
        self.len += 1;
    }

    #[inline(always)]
    fn blocks<'a>(&'a self, network: &'a Network, block: usize) -> impl Iterator<Item = &'a Block> {
        self.starts[..self.len].iter().map(move |&start| &network.rows[start as usize + block])
    }
}

#[derive(Clone)]
struct Seen {
    planes: Planes,
    sums: Vec<Block>,
}

#[derive(Clone)]
pub(crate) struct NetworkEvaluator {
    network: Arc<Network>,
    kernel: Kernel,
    seen: Vec<Seen>,
    changes: Box<[Rows; 2]>,
}

impl NetworkEvaluator {
    pub fn new(network: Arc<Network>, kernel: Kernel) -> NetworkEvaluator {
        let biases = &network.rows[network.rows.len() - network.shape.width / BLOCK..];
        let nothing = Seen { planes: Planes::default(), sums: biases.to_vec() };
        let seen = vec![nothing; network.shape.inputs.views()];
        let changes = Box::new([(); 2].map(|()| Rows { starts: [0; 512], len: 0 }));
        NetworkEvaluator { network, kernel, seen, changes }
    }

    pub fn checksum(&self) -> u32 {
        self.network.checksum()
    }

    /// The mover's log-odds. `SPELLS` repeats what the network says, so that it is a constant.
    #[inline(never)]
    pub fn logit<const SPELLS: bool>(&mut self, board: &Board) -> i32 {
        let output = match self.kernel {
            Kernel::Portable => {
                let view = self.compare::<SPELLS>(board);
                portable(&self.network, &mut self.seen[view].sums, &self.changes)
            }
            // The inputs are found in here too, where counting bits is one instruction.
            Kernel::Vector(level) => dispatch!(level, simd => {
                let view = self.compare::<SPELLS>(board);
                vector(simd, &self.network, &mut self.seen[view].sums, &self.changes)
            }),
        };
        output.wrapping_add(self.network.output_bias * HIDDEN_ONE)
            / (HIDDEN_ONE * OUTPUT_WEIGHT_ONE / LOGIT)
    }

    /// Lists the rows that differ from the last position with the same view, and names that view.
    #[inline(always)]
    fn compare<const SPELLS: bool>(&mut self, board: &Board) -> usize {
        let inputs = Inputs { spells: SPELLS, ..self.network.shape.inputs };
        let (view, planes) = (inputs.view(board), inputs.planes(board));
        let last = &mut self.seen[view.number()].planes;
        let mut differing = 0u32;
        for (plane, (new, old)) in planes.iter().zip(last.iter()).enumerate() {
            differing |= u32::from(new != old) << plane;
        }
        let blocks = self.network.shape.width / BLOCK;
        let [added, removed] = &mut *self.changes;
        (added.len, removed.len) = (0, 0);
        while differing != 0 {
            let plane = differing.trailing_zeros() as usize;
            differing &= differing - 1;
            view.rows(plane, planes[plane] & !last[plane], |row| added.push(row * blocks));
            view.rows(plane, last[plane] & !planes[plane], |row| removed.push(row * blocks));
        }
        *last = planes;
        view.number()
    }
}

const HIDDEN_CEILING: i32 = HIDDEN_LIMIT as i32 * HIDDEN_ONE;

/// Brings `sums` up to date and gives the output before its bias. Sums wrap, so a network with
/// absurd weights plays badly but the same on every kernel.
fn portable(network: &Network, sums: &mut [Block], [added, removed]: &[Rows; 2]) -> i32 {
    let mut hidden = [0i32; HIDDEN];
    for (index, block) in sums.iter_mut().enumerate() {
        for (rows, sign) in [(added, 1), (removed, -1)] {
            for row in rows.blocks(network, index) {
                for (lane, change) in block.iter_mut().zip(row) {
                    for (sum, weight) in lane.0.iter_mut().zip(change.0) {
                        *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                    }
                }
            }
        }
        let clipped = |i: usize| i32::from(block[i / LANE].0[i % LANE].clamp(0, SUM_ONE) >> 2);
        for i in 0..BLOCK / 2 {
            let product = (clipped(i) * clipped(BLOCK / 2 + i) + 32) >> 6;
            let weights = &network.hidden_weights[(index * BLOCK / 2 + i) / 2];
            for (unit, total) in hidden.iter_mut().enumerate() {
                let place = 2 * unit + i % 2;
                *total =
                    total.wrapping_add(product * i32::from(weights[place / LANE].0[place % LANE]));
            }
        }
    }
    (0..HIDDEN).fold(0, |output: i32, unit| {
        let active = (hidden[unit] >> HIDDEN_WEIGHT_BITS) + network.hidden_biases[unit];
        output.wrapping_add(active.clamp(0, HIDDEN_CEILING) * network.output_weights[unit])
    })
}

/// As [`portable`].
#[inline(always)]
fn vector<S: Simd>(
    simd: S,
    network: &Network,
    sums: &mut [Block],
    [added, removed]: &[Rows; 2],
) -> i32 {
    let mut hidden = [i32x16::splat(simd, 0); 2];
    let weights = network.hidden_weights.as_chunks::<{ BLOCK / 4 }>().0;
    for (index, (block, weights)) in sums.iter_mut().zip(weights).enumerate() {
        let mut lanes = [i16x32::splat(simd, 0); BLOCK / LANE];
        for (lane, stored) in lanes.iter_mut().zip(block.iter()) {
            *lane = i16x32::load_array_ref(simd, &stored.0);
        }
        for row in added.blocks(network, index) {
            for (lane, change) in lanes.iter_mut().zip(row) {
                *lane += i16x32::load_array_ref(simd, &change.0);
            }
        }
        for row in removed.blocks(network, index) {
            for (lane, change) in lanes.iter_mut().zip(row) {
                *lane -= i16x32::load_array_ref(simd, &change.0);
            }
        }
        for (lane, stored) in lanes.iter_mut().zip(block) {
            lane.store_array(&mut stored.0);
            *lane = (*lane).max(0).min(SUM_ONE) >> 2;
        }
        // Two products to an i32, so that one broadcast feeds a multiply-and-add of pairs.
        let mut pairs = [[0i32; LANE / 2]; 2];
        for (half, pairs) in pairs.iter_mut().enumerate() {
            let product: u16x32<S> = (lanes[half] * lanes[half + 2]).bitcast();
            ((product + 32) >> 6).bitcast::<i32x16<S>>().store_array(pairs);
        }
        for (&pair, weights) in std::hint::black_box(&pairs).as_flattened().iter().zip(weights) {
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            for (total, weights) in hidden.iter_mut().zip(weights) {
                *total += simd
                    .pairwise_dot_product_i16x32(pair, i16x32::load_array_ref(simd, &weights.0));
            }
        }
    }
    let mut output = i32x16::splat(simd, 0);
    for (half, total) in hidden.into_iter().enumerate() {
        let bias = i32x16::from_slice(simd, &network.hidden_biases[16 * half..][..16]);
        let active = ((total >> HIDDEN_WEIGHT_BITS) + bias).max(0).min(HIDDEN_CEILING);
        output += active * i32x16::from_slice(simd, &network.output_weights[16 * half..][..16]);
    }
    output.reduce_sum()
}
