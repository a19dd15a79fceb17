//! A way to play a turn, as the searches and their table hold it.

use aleator_rules::{Move, RollSet};

use crate::eval::{INFINITE, Value};

/// One way to play a turn, and what is known of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    /// `None` is a pass.
    pub mv: Option<Move>,
    pub rolls: RollSet,
    /// Whether the mover also has the next turn.
    pub again: bool,
    /// The fractional depth that the selective search has given it.
    pub depth: u8,
    /// For the mover.
    pub value: Value,
}

impl Candidate {
    #[inline(always)]
    pub fn new(mv: Option<Move>, rolls: RollSet, again: bool) -> Candidate {
        Candidate { mv, rolls, again, depth: 0, value: -INFINITE }
    }

    /// Turns a value for whoever moves next into one for this move's player, or back.
    #[inline(always)]
    pub fn orient(&self, value: Value) -> Value {
        if self.again { value } else { -value }
    }

    /// Turns a window for this move's player into one for whoever moves next.
    #[inline(always)]
    pub fn child_window(&self, (alpha, beta): (Value, Value)) -> (Value, Value) {
        if self.again { (alpha, beta) } else { (-beta, -alpha) }
    }

    #[inline(always)]
    pub fn same_play(&self, other: &Candidate) -> bool {
        self.mv == other.mv && self.again == other.again
    }
}
