//! The networks. Each is an NNUE: it is quantised, and its first layer is updated by differences.
//!
//! The active inputs' rows add up to `width` sums. These are clipped and multiplied in pairs, a
//! layer of 32 clipped units follows, and one output gives the mover's log-odds. All of it is
//! integer arithmetic, so every processor gets the same result.

mod accumulator;
mod answers;
mod captures;
mod clock;
mod file;
mod forces;
mod infer;
mod inputs;
mod kings;
mod lanes;
mod move_inputs;
mod policy;
#[cfg(test)]
mod tests;
mod threats;

use aleator_base::{Result, refuse};
use aleator_rules::Variant;
pub use forces::AttackMaps;
pub use infer::{Kernel, NetworkEvaluator};
pub(crate) use inputs::MAX_KING_BUCKETS;
pub use inputs::{Inputs, Layout, Planes};
pub use move_inputs::{MoveInputs, MoveRows};
pub use policy::PolicyNetwork;

/// The sums come in blocks of this size, whose first half is multiplied by its second.
pub const BLOCK: usize = 128;
pub(crate) const MAX_WIDTH: usize = 1024;
/// The units of the second layer.
pub const HIDDEN: usize = 32;
/// Where a unit of the second layer is clipped. A sum is clipped at 1.
pub const HIDDEN_LIMIT: f32 = 4.0;
/// The greatest weight that quantising leaves room for.
pub const WEIGHT_LIMIT: f32 = 3.9;

/// What stands for 1 in a sum, in a product, and in the weights and units after them.
const SUM_ONE: i16 = 255 * 4;
const PRODUCT_ONE: f32 = 255.0 * 255.0 / 64.0;
const HIDDEN_WEIGHT_BITS: u32 = 11;
const HIDDEN_ONE: i32 = 1024;
const OUTPUT_WEIGHT_ONE: i32 = 1024;

/// A network's game, inputs and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The built-in game whose inputs it has.
    pub variant: Variant,
    /// The [`Variant::identity`] of the game that it has learned, which may be another.
    pub rules: u64,
    pub inputs: Inputs,
    pub width: usize,
}

impl Shape {
    /// The shape of a new network.
    pub fn new(variant: Variant, width: usize) -> Result<Shape> {
        Shape::with_inputs(variant, width, 1, true, Layout::fullest(variant))
    }

    /// What a network of this shape can grow into, to learn `variant`: it gains the inputs that it lacks.
    pub fn grown(self, variant: Variant, width: usize) -> Result<Shape> {
        let Shape { inputs, width: least, .. } = self;
        if width < least {
            refuse!(Network, "a network {least} wide cannot be made narrower");
        }
        let layout = Layout::fullest(variant);
        let shape = Shape::with_inputs(variant, width, inputs.king_buckets, inputs.mirror, layout)?;
        Ok(shape.with_clock(inputs.clock))
    }

    /// The same with inputs for the halfmove clock, if `clock` is set. Nothing takes them away.
    pub fn with_clock(self, clock: bool) -> Shape {
        Shape { inputs: Inputs { clock: clock || self.inputs.clock, ..self.inputs }, ..self }
    }

    fn with_inputs(
        variant: Variant,
        width: usize,
        king_buckets: usize,
        mirror: bool,
        layout: Layout,
    ) -> Result<Shape> {
        if !variant.has_dice() {
            refuse!(Network, "networks are for the dice games: use {}", Variant::dice_names());
        }
        if variant.rules().set.move_per_die != (layout == Layout::Captures) {
            refuse!(Network, "a network for {variant} cannot have these inputs");
        }
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(BLOCK) {
            refuse!(
                Network,
                "the width must be a multiple of {BLOCK} up to {MAX_WIDTH}, not {width}"
            );
        }
        if !(1..=MAX_KING_BUCKETS).contains(&king_buckets) {
            refuse!(
                Network,
                "there can be 1 to {MAX_KING_BUCKETS} king buckets, not {king_buckets}"
            );
        }
        let (variant, rules) = (variant.nearest(), variant.identity());
        let inputs = Inputs {
            spells: variant.rules().has_reserves(),
            king_buckets,
            mirror,
            layout,
            clock: false,
        };
        Ok(Shape { variant, rules, inputs, width })
    }

    /// The inputs' rows, and a last one that is always active.
    pub fn rows(self) -> usize {
        self.inputs.count() + 1
    }

    /// How many weights each part has: the rows; then for each product its weights to the second
    /// layer, and that layer's biases; then the output's weights and its bias.
    pub fn parts(self) -> [usize; 5] {
        [self.rows() * self.width, self.width / 2 * HIDDEN, HIDDEN, HIDDEN, 1]
    }

    /// What stands for 1 in each weight, in the order of [`Shape::parts`].
    fn scales(self) -> impl Iterator<Item = f32> {
        let hidden_weight = (HIDDEN_ONE << HIDDEN_WEIGHT_BITS) as f32 / PRODUCT_ONE;
        let (hidden, output) = (HIDDEN_ONE as f32, OUTPUT_WEIGHT_ONE as f32);
        let scales = [SUM_ONE.into(), hidden_weight, hidden, output, output];
        scales.into_iter().zip(self.parts()).flat_map(|(scale, n)| std::iter::repeat_n(scale, n))
    }
}

/// Weights in a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Lane([i16; LANE]);

const LANE: usize = 32;

type Block = [Lane; BLOCK / LANE];

/// The weights from the place `start` on.
fn lanes_of<const N: usize>(weight: impl Fn(usize) -> i16, start: usize) -> [Lane; N] {
    std::array::from_fn(|lane| Lane(std::array::from_fn(|i| weight(start + lane * LANE + i))))
}

fn quantised(weights: &[f32], scales: impl Iterator<Item = f32>) -> Vec<i16> {
    let scaled = weights.iter().zip(scales).map(|(weight, scale)| weight * scale);
    scaled.map(|x| (x + 0.5f32.copysign(x)) as i16).collect()
}

/// A network, laid out for inference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    /// The first block of every row, then the second, and so on.
    columns: Vec<Vec<Block>>,
    /// For each two products, their weights to each unit side by side.
    hidden_weights: Vec<[Lane; 2]>,
    hidden_biases: [i32; HIDDEN],
    output_weights: [i32; HIDDEN],
    output_bias: i32,
    policy: Option<PolicyNetwork>,
    /// The checksum of the file that it was read from, which may be of an older format.
    read_as: Option<u32>,
}

impl Network {
    /// `weight` gives each by its place in the order of [`Shape::parts`].
    fn from_integers(shape: Shape, weight: impl Fn(usize) -> i16) -> Network {
        let [rows, hidden, ..] = shape.parts();
        let column =
            |start| (start..rows).step_by(shape.width).map(|at| lanes_of(&weight, at)).collect();
        let interleaved = |pair: usize| lanes_of(|i| weight(pair + i % 2 * HIDDEN + i / 2), 0);
        let rest = |i: usize| weight(rows + hidden + i).into();
        Network {
            shape,
            columns: (0..shape.width).step_by(BLOCK).map(column).collect(),
            hidden_weights: (rows..rows + hidden).step_by(2 * HIDDEN).map(interleaved).collect(),
            hidden_biases: std::array::from_fn(rest),
            output_weights: std::array::from_fn(|i| rest(HIDDEN + i)),
            output_bias: rest(2 * HIDDEN),
            policy: None,
            read_as: None,
        }
    }

    fn integers(&self) -> impl Iterator<Item = i16> {
        let row = |row: usize| self.columns.iter().flat_map(move |column| &column[row]);
        let rows = (0..self.shape.rows()).flat_map(row).flat_map(|lane| lane.0);
        let hidden = self.hidden_weights.iter().flat_map(|pair| {
            let places = (0..2 * HIDDEN).map(|i| i % HIDDEN * 2 + i / HIDDEN);
            places.map(|place| pair[place / LANE].0[place % LANE])
        });
        let rest =
            self.hidden_biases.into_iter().chain(self.output_weights).chain([self.output_bias]);
        rows.chain(hidden).chain(rest.map(|weight| weight as i16))
    }

    /// Quantises weights that are in the order of [`Shape::parts`].
    pub fn from_floats(shape: Shape, weights: &[f32]) -> Network {
        let weights = quantised(weights, shape.scales());
        Network::from_integers(shape, |at| weights[at])
    }

    pub fn floats(&self) -> Vec<f32> {
        self.integers().zip(self.shape.scales()).map(|(w, scale)| f32::from(w) / scale).collect()
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn policy(&self) -> Option<&PolicyNetwork> {
        self.policy.as_ref()
    }

    /// The same network with a policy network for its inputs, which are [`Layout::Answers`], or with none.
    pub fn with_policy(self, policy: Option<PolicyNetwork>) -> Network {
        Network { policy, read_as: None, ..self }
    }
}
