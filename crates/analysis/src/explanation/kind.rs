//! The kinds of mistake.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The kind of an [`Explanation`](super::Explanation). It displays, and is serialised, as words such
/// as `missed capture`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MistakeKind {
    /// Most of the loss came from not taking a skip that the move earned.
    #[serde(rename = "overlooked skip")]
    OverlookedSkip,
    /// The best move earns a skip, and this does not.
    #[serde(rename = "missed skip")]
    MissedSkip,
    /// The best turn wins material, and this wins none.
    #[serde(rename = "missed capture")]
    MissedCapture,
    /// The best move mates, or gives a check that more rolls cannot answer.
    #[serde(rename = "missed check")]
    MissedCheck,
    /// This leaves a man to be taken on more rolls than the best does.
    #[serde(rename = "hanging piece")]
    HangingPiece,
    /// The best move puts a piece back.
    #[serde(rename = "missed spell")]
    MissedSpell,
    /// This wins material, and the best turn wins more.
    #[serde(rename = "wrong capture")]
    WrongCapture,
    /// No simple reason holds.
    #[serde(rename = "positional")]
    Positional,
    /// The roll could have taken the king.
    #[serde(rename = "missed king")]
    MissedKing,
    /// This lets more rolls take, mate, check or attack the king than the best does.
    #[serde(rename = "exposed king")]
    ExposedKing,
    /// The best turn makes an attack that many rolls cannot meet.
    #[serde(rename = "missed threat")]
    MissedThreat,
    /// This lets more rolls promote or attack a piece than the best does.
    #[serde(rename = "allowed threat")]
    AllowedThreat,
    /// This leaves more of the player's own rolls with nothing to move, or fewer of the opponent's.
    #[serde(rename = "idle dice")]
    IdleDice,
    /// This ends the game in a draw, or the best turn does.
    #[serde(rename = "misjudged draw")]
    MisjudgedDraw,
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A formatter is a serialiser, which writes a variant's name.
        self.serialize(f)
    }
}
