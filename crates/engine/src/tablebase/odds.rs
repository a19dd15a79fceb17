//! The games that have tables.

use aleator_rules::Variant;

/// The odds of a game whose rolls only pick the kinds of piece that may move, all kinds alike.
#[derive(Clone, Copy)]
pub(super) struct PieceOdds {
    /// How many outcomes allow at least one of so many kinds.
    pub allowing: [u32; 4],
    /// How many earn one kind's move a skip. They allow every other kind too.
    pub skipping: u32,
}

impl PieceOdds {
    pub fn of(variant: Variant) -> Option<PieceOdds> {
        (variant == Variant::Diced).then_some(PieceOdds { allowing: [0, 16, 24, 30], skipping: 1 })
    }
}

pub(super) fn games_with_tables() -> impl Iterator<Item = Variant> {
    Variant::with_dice().filter(|&variant| PieceOdds::of(variant).is_some())
}
