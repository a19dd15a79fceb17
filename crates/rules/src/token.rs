//! A roll with its move.

use std::fmt;

use crate::board::Move;
use crate::{Play, Roll};

/// One roll and what was played with it, written `51:e2e4` or `54:0000`. In ordinary chess it is
/// just the move. Where each die pays for a move, the roll is the dice not yet spent:
/// `531:e2e4 53:f1c4 5:d1h5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    /// The roll.
    pub roll: Roll,
    /// The move, or `None` when the roll allows none.
    pub mv: Option<Move>,
}

#[doc(hidden)]
impl Token {
    /// The moves of the turn with which a line of play begins. The turn goes on for as long as each
    /// token has fewer dice than the last.
    pub fn first_turn(line: &[Token]) -> Play {
        let later = line.windows(2).take_while(|pair| pair[1].roll.dice() < pair[0].roll.dice());
        line.iter().take(1 + later.count()).filter_map(|token| token.mv).collect()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.roll != Roll::CERTAIN {
            write!(f, "{}:", self.roll)?;
        }
        f.write_str(&Move::text(self.mv))
    }
}
