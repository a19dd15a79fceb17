//! The steps that a game's history is made of.

use crate::board::Move;
use crate::{Position, Roll};

/// What a token did, apart from perhaps ending the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// A move, after which the opponent is to roll.
    Move,
    /// A move, after which the opponent's turn was skipped.
    Skip,
    /// No move, and no further roll in this turn.
    Pass,
    /// No move with this roll. The player rolls again, unless that was the last try in check.
    Reroll,
    /// A move, after which the same player goes on with the dice that are left.
    Continue,
}

#[doc(hidden)]
impl Effect {
    /// Whether the next token is part of the same turn.
    pub fn keeps_turn(self) -> bool {
        matches!(self, Effect::Reroll | Effect::Continue)
    }

    /// Its name in the protocol and for the page.
    pub fn word(self) -> &'static str {
        match self {
            Effect::Move => "move",
            Effect::Skip => "skip",
            Effect::Pass => "pass",
            Effect::Reroll => "reroll",
            Effect::Continue => "continue",
        }
    }
}

/// One token of a game, or one move whose roll was forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The position in which it was played.
    pub before: Position,
    /// The roll, or in mid-turn what was left of it. `None` if it is not known.
    pub roll: Option<Roll>,
    /// `None` if the roll allowed no move.
    pub mv: Option<Move>,
    /// What it did.
    pub effect: Effect,
}

impl Step {
    /// The move in SAN, or `--`.
    pub fn san(&self) -> String {
        self.before.write_san(self.roll, self.mv)
    }

    /// The roll, if it is known and dice were thrown for this step.
    #[doc(hidden)]
    pub fn thrown(&self) -> Option<Roll> {
        self.roll.filter(|_| self.before.fixed_roll().is_none())
    }

    /// Whether the move earned a skip that the players did not take.
    pub fn overlooks_skip(&self) -> bool {
        self.effect == Effect::Move
            && self.roll.zip(self.mv).is_some_and(|(roll, mv)| self.before.earns_skip(roll, mv))
    }
}
