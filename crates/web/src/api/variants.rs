//! The games on offer, and all that the page says or shows of each.

use aleator_engine::play::RulesCard;
use aleator_rules::Variant;
use serde::Serialize;

/// A game, as its file in `rules` describes it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct VariantInfo {
    /// The name of a built-in game, or else its rules on one line.
    name: String,
    title: &'static str,
    full_title: &'static str,
    summary: String,
    credit: &'static str,
    /// How many dice are thrown.
    dice: usize,
    faces: DieFaces,
    reserves: bool,
    /// What each face of the die does, from 1 up, if the faces have rules of their own.
    face_rules: Vec<String>,
    rules: Vec<String>,
}

/// What the faces of the dice show. Pieces run from 1 for a pawn to 6 for a king.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum DieFaces {
    Pips,
    Pieces,
}

impl DieFaces {
    pub fn of(variant: Variant) -> DieFaces {
        if variant.rules().shows_pieces() { DieFaces::Pieces } else { DieFaces::Pips }
    }
}

/// Every game: first the one that a newcomer is offered, and last any without dice.
pub(super) fn all() -> Vec<VariantInfo> {
    let mut variants = Variant::ALL;
    variants.sort_by_key(|&variant| (variant != Variant::FEATURED, !variant.has_dice()));
    variants.map(VariantInfo::of).into()
}

impl VariantInfo {
    pub fn of(variant: Variant) -> VariantInfo {
        let card = RulesCard::of(variant);
        VariantInfo {
            name: variant.to_line(),
            title: variant.title(),
            full_title: variant.full_title(),
            summary: card.summary,
            credit: variant.credit(),
            dice: variant.dice(),
            faces: DieFaces::of(variant),
            reserves: variant.rules().has_reserves(),
            face_rules: card.by_face,
            rules: card.general,
        }
    }
}
