//! A player's mistakes, by the kinds that their reviews give them.

use serde::Serialize;

pub use crate::explanation::MistakeKind;
use crate::review::ReviewedTurn;

/// A player's mistakes of one kind.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct MistakeTotal {
    /// The kind.
    pub kind: MistakeKind,
    /// How many there were.
    pub count: usize,
    /// What they cost in all.
    pub loss: f64,
}

impl MistakeKind {
    /// The kind of a turn that a review marks.
    pub fn of(reviewed: &ReviewedTurn) -> Option<MistakeKind> {
        reviewed.explanation.as_ref().map(|explanation| explanation.kind)
    }
}
