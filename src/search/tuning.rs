//! The selective search's constants, all in one place. Efforts and costs are in the units of
//! [`DOUBLING`](super::selective::DOUBLING).

use crate::error::{Result, quoted, refuse};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tuning {
    /// What even a forced move costs, so that every line ends.
    pub toll: i32,
    /// The loss in expected score that halves a move's share, in an even position.
    pub temperature: f64,
    /// How much lower that is in a game that is decided.
    pub cooling: f64,
    /// How much flatter the root's softmax is than that of other nodes: its choice is the one played.
    pub root_breadth: f64,
    /// The most that a root move's effort falls behind, so that every move is looked at in the end.
    pub max_root_cost: i32,
    /// The effort added to a node before its shares are dealt again.
    pub step: i32,
    /// From this effort on, a node has every move, even those that did not fit in the table.
    pub widening_effort: i32,
    /// With a ranker: the greatest cost of a move that a node evaluates at first,
    pub first_breadth: i32,
    /// how much that grows at each stage,
    pub growth: i32,
    /// and the effort from one stage to the next.
    pub stage: i32,
    /// The share that a move's static value keeps of its first searched one, since their errors
    /// partly cancel.
    pub first_memory: f64,
    /// The same for each later value.
    pub memory: f64,
    /// On a clock: the moves that the time left is spread over, which gives the usual time,
    pub horizon: u32,
    /// the part of that which even a clear move gets, in case it is a trap,
    pub caution: f64,
    /// how much flatter the softmax is that tells whether a rival may overtake the best move,
    pub doubt: f64,
    /// and how many times the usual time a choice gets if one surely will.
    pub patience: f64,
}

impl Tuning {
    /// For evaluations without a ranker, which value every move.
    pub const FULL_WIDTH: Tuning = Tuning {
        toll: 2,
        temperature: 0.008,
        cooling: 0.9,
        root_breadth: 2.0,
        max_root_cost: 32,
        step: 8,
        widening_effort: 28,
        first_breadth: 0,
        growth: 0,
        stage: 28,
        first_memory: 0.0,
        memory: 0.0,
        horizon: 26,
        caution: 0.35,
        doubt: 1.5,
        patience: 1.9,
    };

    pub const RANKED: Tuning = Tuning {
        temperature: 0.0055,
        widening_effort: 40,
        first_breadth: 20,
        growth: 6,
        stage: 10,
        first_memory: 0.15,
        memory: 0.1,
        ..Tuning::FULL_WIDTH
    };

    /// These constants with some changed, as in `toll:3,cooling:0.8`. For `examples/tune.py`.
    pub fn with(mut self, changes: &str) -> Result<Tuning> {
        for change in changes.split_terminator(',') {
            let (name, value) = change.split_once(':').unwrap_or((change, ""));
            let Some(value) = value.parse::<f64>().ok().filter(|value| value.is_finite()) else {
                refuse!(Syntax, "{} is not a name, a colon and a number", quoted(change))
            };
            let whole = |least: f64| value.round().clamp(least, 200.0) as i32;
            match name {
                "toll" => self.toll = whole(1.0),
                "temperature" => self.temperature = value.max(1e-4),
                "cooling" => self.cooling = value.clamp(0.0, 0.99),
                "root_breadth" => self.root_breadth = value.max(0.1),
                "max_root_cost" => self.max_root_cost = whole(0.0),
                "step" => self.step = whole(1.0),
                "widening_effort" => self.widening_effort = whole(1.0),
                "first_breadth" => self.first_breadth = whole(0.0),
                "growth" => self.growth = whole(0.0),
                "stage" => self.stage = whole(1.0),
                "first_memory" => self.first_memory = value.clamp(0.0, 0.9),
                "memory" => self.memory = value.clamp(0.0, 0.9),
                "horizon" => self.horizon = whole(2.0).unsigned_abs(),
                "caution" => self.caution = value.max(0.0),
                "doubt" => self.doubt = value.max(0.01),
                "patience" => self.patience = value.max(0.0),
                _ => refuse!(Syntax, "the search has no constant {}", quoted(name)),
            }
        }
        Ok(self)
    }
}
