//! Games that are the same move for move, and so say less than their number suggests.

use aleator_rules::Variant;

/// What one pairing's pairs have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Repeats {
    pairs: u64,
    /// The pairs whose two games are the same.
    pub identical: u64,
    /// The fingerprints of the first pair seen. Engines that repeat any pair come round to this one
    /// when the openings start over, so no other need be kept.
    first: Option<[u64; 2]>,
    first_recurs: bool,
}

impl Repeats {
    pub fn add(&mut self, pair: [u64; 2]) {
        self.pairs += 1;
        self.identical += u64::from(pair[0] == pair[1]);
        self.first_recurs |= self.first == Some(pair);
        self.first.get_or_insert(pair);
    }

    /// What the user should know, if the figures mislead.
    pub fn advice(&self, variant: Variant) -> Option<&'static str> {
        if self.pairs > 0 && self.identical == self.pairs {
            Some(
                "both games of every pair are the same, so the score is 50% by construction. To \
                 find what a position or the first move is worth, use `aleator rollout`",
            )
        } else {
            // With dice a short game can recur by fair chance.
            (self.first_recurs && !variant.has_dice()).then_some(
                "a pair of games has recurred move for move, so the margins are too narrow. Give \
                 --openings a position for each pair",
            )
        }
    }
}
