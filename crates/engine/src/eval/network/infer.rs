//! Running a network.

use std::sync::Arc;

use aleator_rules::multi_move::{HandSet, TurnState};
use aleator_rules::{Board, Choice, Piece};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16};

use super::accumulator::{Accumulator, Products};
use super::forces::AttackMaps;
use super::inputs::{Planes, View};
use super::{
    BLOCK, HIDDEN, HIDDEN_LIMIT, HIDDEN_ONE, HIDDEN_WEIGHT_BITS, LANE, Network, OUTPUT_WEIGHT_ONE,
    SUM_ONE,
};
use crate::eval::LOGIT;

/// The code that does the arithmetic. Every kernel gives the same result.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    /// Plain loops that start afresh each time: the check on the others.
    Plain,
    /// AVX-512, AVX2, SSE, NEON or WebAssembly's vectors, or loops that stand in for them.
    Vector(Level),
}

impl Kernel {
    /// The fastest that this processor can run.
    pub fn detect() -> Kernel {
        Kernel::Vector(Level::new())
    }

    fn level(self) -> Level {
        match self {
            Kernel::Plain => Level::baseline(),
            Kernel::Vector(level) => level,
        }
    }
}

/// Planes do not depend on whose turn it is, so those of a move that earns a skip have just been
/// found for the same move without. This many are kept.
const RECENT: usize = 32;

#[derive(Clone)]
pub struct NetworkEvaluator {
    network: Arc<Network>,
    kernel: Kernel,
    sums: Accumulator,
    policy_sums: Option<Accumulator>,
    recent: Box<[(Option<u64>, Planes); RECENT]>,
    maps: Box<AttackMaps>,
}

impl NetworkEvaluator {
    pub fn new(network: Arc<Network>, kernel: Kernel) -> NetworkEvaluator {
        let inputs = network.shape.inputs;
        NetworkEvaluator {
            kernel,
            sums: Accumulator::new(inputs, &network.columns),
            policy_sums: network.policy.as_ref().map(|r| Accumulator::new(inputs, &r.columns)),
            recent: Box::new([Default::default(); RECENT]),
            maps: Box::default(),
            network,
        }
    }

    pub fn name(&self) -> String {
        self.network.name()
    }

    pub fn sees_clock(&self) -> bool {
        self.network.shape.inputs.clock
    }

    /// The mover's log-odds. Only in a game with `SKIPS` are planes worth keeping.
    #[inline(never)]
    pub fn logit<const SKIPS: bool>(&mut self, board: &Board) -> i32 {
        let (network, inputs) = (&*self.network, self.network.shape.inputs);
        let key = SKIPS.then(|| board.key_for_either_turn() ^ u64::from(board.halfmove_clock));
        let (known, planes) = &mut self.recent[key.unwrap_or(0) as usize % RECENT];
        if std::mem::replace(known, key) != key || !SKIPS {
            inputs.find(self.kernel.level(), board, planes, &mut self.maps);
        }
        output(self.kernel, network, &mut self.sums, inputs.view(board), planes)
    }

    /// The same where a turn has several moves, given that the roll is none of `captures`.
    #[inline(never)]
    pub fn turn_logit(&mut self, state: &TurnState, captures: HandSet) -> i32 {
        let (network, planes) = (&*self.network, &mut self.recent[0].1);
        network.shape.inputs.find_for_turn(self.kernel.level(), state, captures, planes);
        let king = state.of(state.turn(), Piece::King).first();
        let view = network.shape.inputs.view_from(state.turn(), king);
        output(self.kernel, network, &mut self.sums, view, planes)
    }

    pub fn has_policy(&self) -> bool {
        self.policy_sums.is_some()
    }

    /// Gives each choice the policy network's score, or nothing if there is no policy network.
    #[inline(never)]
    pub fn rank(&mut self, board: &Board, choices: &[Choice], scores: &mut Vec<f32>) {
        scores.clear();
        let Some((policy, sums)) = self.network.policy.as_ref().zip(self.policy_sums.as_mut())
        else {
            return;
        };
        let (inputs, level) = (self.network.shape.inputs, self.kernel.level());
        let (planes, maps) = (&mut Planes::default(), &mut self.maps);
        inputs.find(level, board, planes, maps);
        let view = inputs.view(board);
        dispatch!(level, simd => {
            sums.compare(simd, view, planes);
            let products = &sums.update(simd, view, &policy.columns)[0];
            policy.score(simd, products, inputs, board, maps, choices, scores);
        });
    }
}

const HIDDEN_CEILING: i32 = HIDDEN_LIMIT as i32 * HIDDEN_ONE;

/// The log-odds that these planes give.
#[inline(always)]
fn output(
    kernel: Kernel,
    network: &Network,
    sums: &mut Accumulator,
    view: View,
    planes: &Planes,
) -> i32 {
    let output = match kernel {
        Kernel::Plain => plain(network, view, planes),
        Kernel::Vector(level) => vector(level, network, sums, view, planes),
    };
    output.wrapping_add(network.output_bias * HIDDEN_ONE) / (HIDDEN_ONE * OUTPUT_WEIGHT_ONE / LOGIT)
}

/// The output before its bias.
fn plain(network: &Network, view: View, planes: &Planes) -> i32 {
    let mut rows = vec![network.shape.inputs.count()];
    view.rows(planes, |row| rows.push(row));
    let mut hidden = [0i32; HIDDEN];
    for (index, column) in network.columns.iter().enumerate() {
        let clipped = |i: usize| {
            let weights = rows.iter().map(|&row| column[row][i / LANE].0[i % LANE]);
            i32::from(weights.fold(0, i16::wrapping_add).clamp(0, SUM_ONE) >> 2)
        };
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

/// As [`plain`].
#[inline(never)]
fn vector(
    level: Level,
    network: &Network,
    sums: &mut Accumulator,
    view: View,
    planes: &Planes,
) -> i32 {
    dispatch!(level, simd => {
        sums.compare(simd, view, planes);
        later_layers(simd, network, sums.update(simd, view, &network.columns))
    })
}

#[inline(always)]
fn later_layers<S: Simd>(simd: S, network: &Network, products: &[Products]) -> i32 {
    // Even and odd pairs have their own sums, so that an addition need not wait for the one before.
    let mut sums = [[i32x16::splat(simd, 0); 2]; 2];
    let weights = network.hidden_weights.as_chunks::<{ BLOCK / 4 }>().0;
    for (pairs, weights) in products.iter().zip(weights) {
        let pairs = pairs.as_flattened().as_chunks::<2>().0;
        for (pairs, weights) in pairs.iter().zip(weights.as_chunks::<2>().0) {
            for ((sums, &pair), weights) in sums.iter_mut().zip(pairs).zip(weights) {
                let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
                for (total, weights) in sums.iter_mut().zip(weights) {
                    let weights = i16x32::load_array_ref(simd, &weights.0);
                    *total += simd.pairwise_dot_product_i16x32(pair, weights);
                }
            }
        }
    }
    let hidden = [sums[0][0] + sums[1][0], sums[0][1] + sums[1][1]];
    let mut output = i32x16::splat(simd, 0);
    for (half, total) in hidden.into_iter().enumerate() {
        let bias = i32x16::from_slice(simd, &network.hidden_biases[16 * half..][..16]);
        let active = ((total >> HIDDEN_WEIGHT_BITS) + bias).max(0).min(HIDDEN_CEILING);
        output += active * i32x16::from_slice(simd, &network.output_weights[16 * half..][..16]);
    }
    output.reduce_sum()
}
