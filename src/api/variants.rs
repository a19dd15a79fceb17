//! The games on offer, and all that the page says or shows of each.

use serde::Serialize;

use crate::rules::{Faces, Variant};

/// A game, as its file in `rules` describes it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct VariantInfo {
    name: &'static str,
    title: &'static str,
    full_title: &'static str,
    summary: &'static str,
    credit: &'static str,
    /// How many dice are thrown.
    dice: usize,
    faces: DieFaces,
    reserves: bool,
    /// What each face of the die does, from 1 up, if the faces have rules of their own.
    face_rules: &'static [&'static str],
    rules: &'static [&'static str],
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
        match variant.description().faces {
            Faces::Pips => DieFaces::Pips,
            Faces::Pieces => DieFaces::Pieces,
        }
    }
}

/// Every game: first the one that a newcomer is offered, and last any without dice.
pub(super) fn all() -> Vec<VariantInfo> {
    let mut variants = Variant::ALL;
    variants.sort_by_key(|&variant| (variant != Variant::FEATURED, !variant.has_dice()));
    variants.map(describe).into()
}

fn describe(variant: Variant) -> VariantInfo {
    let description = variant.description();
    VariantInfo {
        name: description.name,
        title: description.title,
        full_title: description.full_title,
        summary: description.summary,
        credit: description.credit,
        dice: variant.dice(),
        faces: DieFaces::of(variant),
        reserves: variant.has_reserves(),
        face_rules: description.card.by_face,
        rules: description.card.general,
    }
}
