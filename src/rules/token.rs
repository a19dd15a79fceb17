//! A roll with its move.

use std::fmt;

use super::Roll;
use crate::board::Move;

/// One roll and what was played with it, written `51:e2e4` or `54:0000`. In ordinary chess it is
/// just the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    /// The roll.
    pub roll: Roll,
    /// The move, or `None` when the roll allows none.
    pub mv: Option<Move>,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.roll != Roll::CERTAIN {
            write!(f, "{}:", self.roll)?;
        }
        f.write_str(&Move::text(self.mv))
    }
}
