//! The selective search's constants, all in one place. Depths and costs are in the units of
//! `DOUBLING` in `one_move/selective.rs`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// What even a forced move costs, so that every line ends.
    pub toll: i32,
    /// The loss in expected score that halves a move's share, in an even position.
    pub temperature: f64,
    /// How much lower that is in a game that is decided.
    pub cooling: f64,
    /// How much flatter the root's softmax is than that of other nodes: its choice is the one played.
    pub root_breadth: f64,
    /// The most that a root move's depth falls behind, so that every move is looked at in the end.
    pub max_root_cost: i32,
    /// The depth added to a node before its shares are dealt again.
    pub step: i32,
    /// From this depth on, a node has every move, even those that did not fit in the table.
    pub widening_depth: i32,
    /// With a policy network: the greatest cost of a move that a node evaluates at first,
    pub first_breadth: i32,
    /// how much that grows at each stage,
    pub growth: i32,
    /// and the depth from one stage to the next.
    pub stage: i32,
    /// The share that a move's static value keeps of its first searched one, since their errors
    /// partly cancel.
    pub first_memory: f64,
    /// The same for each later value.
    pub memory: f64,
}

impl Tuning {
    /// For evaluations without a policy network, which value every move.
    pub const FULL_WIDTH: Tuning = Tuning {
        toll: 2,
        temperature: 0.008,
        cooling: 0.9,
        root_breadth: 2.0,
        max_root_cost: 32,
        step: 8,
        widening_depth: 28,
        first_breadth: 0,
        growth: 0,
        stage: 28,
        first_memory: 0.0,
        memory: 0.0,
    };

    pub const WITH_POLICY: Tuning = Tuning {
        temperature: 0.0055,
        widening_depth: 40,
        first_breadth: 20,
        growth: 6,
        stage: 10,
        first_memory: 0.15,
        memory: 0.1,
        ..Tuning::FULL_WIDTH
    };
}
