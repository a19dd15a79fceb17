//! Which ending a table is for.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use aleator_base::{Error, Result, quoted, refuse};
use aleator_rules::{Board, Color, Piece, Position, Variant};

use crate::tablebase::odds::{PieceOdds, games_with_tables};

pub(super) type Man = (Color, Piece);

/// An ending of three or four men, read and written as `KQvKR`. It stands for both colourings.
///
/// ```
/// # use aleator_engine::tablebase as aleator;
/// let material: aleator::Material = "krvkq".parse()?;
/// assert_eq!(material.to_string(), "KQvKR");
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    pub(super) variant: Variant,
    /// The strongest man but the kings, which is White's.
    pub(super) first: Man,
    pub(super) second: Option<Man>,
}

/// The men of a board but the kings.
pub(super) fn men_of(board: &Board) -> impl Iterator<Item = Man> {
    let squares = board.occupied() ^ board.pieces(Piece::King);
    squares.into_iter().filter_map(|square| board.piece_at(square))
}

impl Material {
    /// The ending with one or two men beside the kings, and whether it has their colours swapped.
    pub(super) fn new(
        variant: Variant,
        men: impl IntoIterator<Item = Man>,
    ) -> Option<(Material, bool)> {
        let mut men = men.into_iter();
        let (mut first, mut second) = (men.next()?, men.next());
        if men.next().is_some() {
            return None;
        }
        let rank = |man: &Man| (Reverse(man.1), man.0.index());
        if let Some(second) = second.as_mut().filter(|second| rank(second) < rank(&first)) {
            std::mem::swap(&mut first, second);
        }
        let swapped = first.0 == Color::Black;
        let recoloured = |(color, piece): Man| (if swapped { !color } else { color }, piece);
        let (first, second) = (recoloured(first), second.map(recoloured));
        Some((Material { variant, first, second }, swapped))
    }

    /// The ending that a position is of, if its game has tables and it has three or four men.
    pub fn of(position: &Position) -> Option<Material> {
        PieceOdds::of(position.variant())?;
        Some(Material::new(position.variant(), men_of(position.board()))?.0)
    }

    pub(super) fn men(self) -> impl Iterator<Item = Man> + Clone {
        [self.first].into_iter().chain(self.second)
    }

    /// Whether its table is worked out in memory when it is needed, and so has no file.
    pub fn is_built_in(self) -> bool {
        self.second.is_none()
    }

    /// The endings that one move can lead to, by a capture, a promotion or both.
    pub(super) fn successors(self) -> Vec<Material> {
        let mut found = Vec::new();
        for (own, other) in [(Some(self.first), self.second), (self.second, Some(self.first))] {
            let Some((color, piece)) = own else { continue };
            found.extend(Material::new(self.variant, other));
            for promoted in Piece::PROMOTIONS.into_iter().filter(|_| piece == Piece::Pawn) {
                let man = [(color, promoted)];
                found.extend(Material::new(self.variant, man.into_iter().chain(other)));
                // No pawn stands on a last rank to be taken there.
                if other.is_some_and(|other| other.0 != color && other.1 != Piece::Pawn) {
                    found.extend(Material::new(self.variant, man));
                }
            }
        }
        without_repeats(found.into_iter().map(|entry| entry.0))
    }

    /// Every ending that this can lead to, each after all that it needs, and last itself.
    fn with_all_needed(self) -> Vec<Material> {
        let needed = self.successors().into_iter().flat_map(Material::with_all_needed);
        without_repeats(needed.chain([self]))
    }

    /// The tables with files that these endings need, themselves included, smaller ones first.
    #[doc(hidden)]
    pub fn in_building_order(endings: impl IntoIterator<Item = Material>) -> Vec<Material> {
        let needed = endings.into_iter().flat_map(Material::with_all_needed);
        without_repeats(needed.filter(|material| !material.is_built_in()))
    }

    /// Every ending of three or four men.
    pub fn all() -> Vec<Material> {
        let pawns = |variant, color| {
            Material::new(variant, [(Color::White, Piece::Pawn), (color, Piece::Pawn)])
        };
        let last = games_with_tables().flat_map(|v| Color::ALL.map(|color| pawns(v, color)));
        without_repeats(last.flatten().flat_map(|entry| entry.0.with_all_needed()))
    }
}

pub(super) fn without_repeats(all: impl Iterator<Item = Material>) -> Vec<Material> {
    let mut kept = Vec::new();
    for material in all {
        if !kept.contains(&material) {
            kept.push(material);
        }
    }
    kept
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |color| -> String {
            self.men().filter(|man| man.0 == color).map(|man| man.1.letter()).collect()
        };
        f.pad(&format!("K{}vK{}", side(Color::White), side(Color::Black)))
    }
}

/// Letter case does not matter, and the `v` may be left out or written as `vs` or `-`.
impl FromStr for Material {
    type Err = Error;

    fn from_str(text: &str) -> Result<Material> {
        let letters = text.to_uppercase().replace(char::is_whitespace, "");
        let read = || -> Option<Vec<Man>> {
            let (white, black) = letters.strip_prefix('K')?.split_once('K')?;
            let white =
                ["VS", "V", "-"].iter().find_map(|v| white.strip_suffix(v)).unwrap_or(white);
            let man = |color, letter| {
                Some((color, Piece::from_letter(letter).filter(|&piece| piece != Piece::King)?))
            };
            let white = white.chars().map(|letter| man(Color::White, letter));
            white.chain(black.chars().map(|letter| man(Color::Black, letter))).collect()
        };
        let Some(men) = read() else {
            refuse!(Syntax, "{} is not an ending such as KQvKR or KBNvK", quoted(text))
        };
        let count = men.len() + 2;
        match games_with_tables().next().and_then(|variant| Material::new(variant, men)) {
            Some((material, _)) => Ok(material),
            None => refuse!(Limit, "{} has {count} men, and tables have 3 or 4", quoted(text)),
        }
    }
}
