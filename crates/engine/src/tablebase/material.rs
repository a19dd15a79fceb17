//! Which ending a table is for.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use aleator_base::{Error, Result, quoted, refuse};
use aleator_rules::{Board, Color, Piece, Position, Rules, Variant};

pub(super) type Man = (Color, Piece);

/// An ending of up to four men in one game, read and written as `KQvKR`. It stands for both
/// colourings, and a man in reserve counts. What is read is Diced Chess, but see [`Material::in_game`].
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
    pub(super) first: Option<Man>,
    pub(super) second: Option<Man>,
}

/// The men of a board but the kings, with those in reserve.
pub(super) fn men_of(board: &Board) -> impl Iterator<Item = Man> {
    let squares = board.occupied() ^ board.pieces(Piece::King);
    let holders = &Color::ALL[..if board.reserves_are_empty() { 0 } else { 2 }];
    let kinds = holders.iter().flat_map(|&color| Piece::RESERVE.map(|piece| (color, piece)));
    let held = kinds.flat_map(|man| std::iter::repeat_n(man, board.reserve(man.0, man.1).into()));
    squares.into_iter().filter_map(|square| board.piece_at(square)).chain(held)
}

/// The most men that a game's tables have. A file holds no value in mid-turn or with a man in reserve,
/// and without dice an ending is a matter of distance, not of chances.
pub(super) fn most_men(rules: &Rules) -> usize {
    match rules.set.move_per_die || rules.has_spells() {
        _ if !rules.has_dice() => 0,
        true => 3,
        false => 4,
    }
}

impl Material {
    /// The ending with these men beside the kings, if it has a table, and whether that has their colours
    /// swapped. Bare kings have one only where they can take each other.
    pub(super) fn new(
        variant: Variant,
        men: impl IntoIterator<Item = Man>,
    ) -> Option<(Material, bool)> {
        let mut men = men.into_iter().fuse();
        let (mut first, mut second) = (men.next(), men.next());
        let (rules, count) = (variant.rules(), 2 + first.iter().chain(&second).count());
        if men.next().is_some() || count > most_men(rules) || count == 2 && !rules.takes_king() {
            return None;
        }
        let variant =
            if variant.is_built_in() { variant } else { variant.as_built_in().unwrap_or(variant) };
        let rank = |man: Option<Man>| man.map(|man| (man.1, Reverse(man.0.index())));
        if rank(second) > rank(first) {
            std::mem::swap(&mut first, &mut second);
        }
        let swapped = first.is_some_and(|man| man.0 == Color::Black);
        let recoloured = |(color, piece): Man| (if swapped { !color } else { color }, piece);
        let (first, second) = (first.map(recoloured), second.map(recoloured));
        Some((Material { variant, first, second }, swapped))
    }

    /// The ending that a position is of, if its game has tables of so many men.
    pub fn of(position: &Position) -> Option<Material> {
        Some(Material::new(position.variant(), men_of(position.board()))?.0)
    }

    /// The same men in another game, unless that has no table for them.
    pub fn in_game(self, variant: Variant) -> Result<Material> {
        let title = variant.title();
        match (Material::new(variant, self.men()), most_men(variant.rules())) {
            (Some((material, _)), _) => Ok(material),
            (None, 0) => refuse!(Limit, "{title} has no endgame tables"),
            (None, most) => {
                refuse!(Limit, "{self} is too large: tables of {title} have {most} men")
            }
        }
    }

    /// The command that builds its table.
    #[doc(hidden)]
    pub fn command(self) -> String {
        match self.variant {
            Variant::Diced => format!("aleator tables {self}"),
            variant if variant.is_built_in() => {
                format!("aleator tables {self} --variant {variant}")
            }
            _ => format!("aleator tables {self} --variant FILE"),
        }
    }

    pub(super) fn men(self) -> impl Iterator<Item = Man> + Clone {
        self.first.into_iter().chain(self.second)
    }

    /// Whether its table is worked out in memory when it is needed, and so has no file.
    pub fn is_built_in(self) -> bool {
        self.second.is_none()
    }

    /// The endings that one move can lead to, by a capture, a promotion or both.
    pub(super) fn successors(self) -> Vec<Material> {
        let mut found = Vec::new();
        for (own, other) in [(self.first, self.second), (self.second, self.first)] {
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
    pub(super) fn with_all_needed(self) -> Vec<Material> {
        let needed = self.successors().into_iter().flat_map(Material::with_all_needed);
        without_repeats(needed.chain([self]))
    }

    /// The tables with files that these endings need, themselves included, smaller ones first.
    #[doc(hidden)]
    pub fn in_building_order(endings: impl IntoIterator<Item = Material>) -> Vec<Material> {
        let needed = endings.into_iter().flat_map(Material::with_all_needed);
        without_repeats(needed.filter(|material| !material.is_built_in()))
    }

    /// Every ending of three or four men in Diced Chess.
    pub fn all() -> Vec<Material> {
        Material::all_in(Variant::Diced)
    }

    /// Every ending that has a table in a game.
    pub fn all_in(variant: Variant) -> Vec<Material> {
        let [white, black] = Color::ALL.map(|color| (color, Piece::Pawn));
        let last = [&[white][..], &[white, white], &[white, black]];
        let last = last.into_iter().filter_map(|men| Material::new(variant, men.iter().copied()));
        without_repeats(last.flat_map(|entry| entry.0.with_all_needed()))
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
        match Material::new(Variant::Diced, men) {
            Some((material, _)) => Ok(material),
            None => refuse!(Limit, "{} has {count} men, and tables have 3 or 4", quoted(text)),
        }
    }
}
