//! The choice of game at run time.

use std::fmt;
use std::str::FromStr;

use super::{Description, Faces, PieceOdds, Roll, RollSet, Rules, Variant, with_rules};
use crate::board::Piece;
use crate::error::{Error, Result, quoted, refuse};

/// Declares each game's module, [`Variant`] and `with_rules`. The first token is a `$`, which the
/// inner macro needs for its own parameters.
macro_rules! variants {
    ($d:tt $($rules:ident in $module:ident: $doc:literal,)*) => {
        $(mod $module;
        pub(crate) use $module::$rules;)*

        /// A game. It is read and written by its short name, such as `sixspells` or `diced`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $(#[doc = $doc] $rules,)*
        }

        impl Variant {
            pub(crate) const ALL: [Variant; [$($doc),*].len()] = [$(Variant::$rules),*];
        }

        /// Evaluates a body with a name standing for the [`Rules`] type of a variant.
        macro_rules! with_rules {
            ($d variant:expr, $d name:ident => $d body:expr) => {
                match $d variant {
                    $($crate::rules::Variant::$rules => {
                        type $d name = $crate::rules::$rules;
                        $d body
                    })*
                }
            };
        }
        pub(crate) use with_rules;
    };
}
pub(super) use variants;

impl Variant {
    /// The game of any program or file that names none: UCI, XBoard and PGN all assume chess.
    pub(crate) const ORTHODOX: Variant = Variant::Chess;
    /// The game that a newcomer is offered first.
    pub(crate) const FEATURED: Variant = Variant::Diced;

    pub(crate) fn description(self) -> &'static Description {
        with_rules!(self, R => R::DESCRIPTION)
    }

    /// The name for people, which is also the value of PGN's `Variant` tag.
    pub(crate) fn title(self) -> &'static str {
        self.description().title
    }

    /// The number that stands for the variant in binary files.
    pub(crate) fn code(self) -> u8 {
        self.description().code
    }

    /// The games played with dice.
    pub(crate) fn with_dice() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| variant.has_dice())
    }

    pub(crate) fn with_tablebases() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| variant.piece_odds().is_some())
    }

    pub(crate) fn piece_odds(self) -> Option<PieceOdds> {
        with_rules!(self, R => R::PIECE_ODDS)
    }

    /// Whether no position can recur across a move that resets the halfmove clock.
    pub(crate) fn has_irreversible_moves(self) -> bool {
        with_rules!(self, R => R::IRREVERSIBLE_MOVES)
    }

    /// Every game's name, for help and errors: "sixspells, diced or chess".
    pub(crate) fn names() -> String {
        alternatives(Variant::with_dice().chain([Variant::ORTHODOX]))
    }

    /// The same for the games with dice.
    pub(crate) fn dice_names() -> String {
        alternatives(Variant::with_dice())
    }

    pub(crate) fn from_code(code: u8) -> Option<Variant> {
        Variant::ALL.into_iter().find(|variant| variant.code() == code)
    }

    /// The distinct rolls, in rising order.
    pub fn rolls(self) -> &'static [Roll] {
        with_rules!(self, R => R::ROLLS)
    }

    /// The chance of a roll; 0 for one of another variant.
    pub fn chance(self, roll: Roll) -> f64 {
        let Ok(index) = self.index_of(roll) else { return 0.0 };
        with_rules!(self, R => f64::from(R::WEIGHTS[index]) / f64::from(R::OUTCOMES))
    }

    /// What one of this variant's rolls means to a player, as a clause.
    pub(crate) fn meaning(self, roll: Roll) -> String {
        with_rules!(self, R => R::meaning(roll))
    }

    /// The same in two or three words.
    pub(crate) fn brief(self, roll: Roll) -> String {
        with_rules!(self, R => R::brief(roll))
    }

    /// Whether a roll lets only the kinds of piece that it names move.
    pub(crate) fn picks_pieces(self, roll: Roll) -> bool {
        with_rules!(self, R => R::picks_pieces(roll))
    }

    pub(crate) fn has_dice(self) -> bool {
        with_rules!(self, R => R::HAS_DICE)
    }

    /// Whether repetition and the fifty moves draw only when a player claims it.
    pub(crate) fn draws_are_claimed(self) -> bool {
        with_rules!(self, R => R::DRAWS_ARE_CLAIMED)
    }

    /// How many dice are thrown.
    pub(crate) fn dice(self) -> usize {
        self.rolls()[0].faces().count()
    }

    /// The roll that needs no throwing, in a game without dice.
    pub(crate) fn certain_roll(self) -> Option<Roll> {
        (!self.has_dice()).then_some(Roll::CERTAIN)
    }

    pub(crate) fn has_reserves(self) -> bool {
        with_rules!(self, R => R::RESERVES)
    }

    /// Whether a turn can go by with no move, as a pass or a skip.
    pub(crate) fn has_passes(self) -> bool {
        with_rules!(self, R => R::PASSES)
    }

    pub(crate) fn has_skips(self) -> bool {
        with_rules!(self, R => R::SKIPS)
    }

    /// The name of the spell that a roll casts, in a game that has spells.
    pub(crate) fn spell(self, roll: Roll) -> Option<&'static str> {
        with_rules!(self, R => R::spell(roll))
    }

    pub(crate) fn all_rolls(self) -> RollSet {
        with_rules!(self, R => R::ALL_ROLLS)
    }

    /// In how many of their equally likely ways the dice give one of `rolls`.
    pub(crate) fn weight(self, rolls: RollSet) -> u32 {
        with_rules!(self, R => R::weight(rolls))
    }

    /// How often a player in check may roll.
    pub(crate) fn tries(self) -> u8 {
        with_rules!(self, R => R::TRIES)
    }

    /// A roll's place in [`Variant::rolls`].
    pub(crate) fn index_of(self, roll: Roll) -> Result<usize> {
        match self.rolls().binary_search(&roll) {
            Ok(index) => Ok(index),
            Err(_) => refuse!(Illegal, "{roll} is not a roll in {}", self.title()),
        }
    }

    /// Reads a roll: `4` for one die; `51`, `15`, `5,1`, `5-1` or `QP` for two.
    ///
    /// ```
    /// # use aleator::Variant;
    /// assert_eq!(Variant::Diced.parse_roll("PQ")?.to_string(), "51");
    /// # Ok::<(), aleator::Error>(())
    /// ```
    pub fn parse_roll(self, text: &str) -> Result<Roll> {
        let face = |c: char| match c {
            '1'..='6' => Some(c as u8 - b'0'),
            _ if self.description().faces == Faces::Pieces => {
                Piece::from_letter(c).map(|piece| piece.index() as u8 + 1)
            }
            _ => None,
        };
        let chars: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).take(4).collect();
        let roll = match (self.dice(), &chars[..]) {
            (0, ['0']) => Some(Roll::CERTAIN),
            (1, &[a]) => face(a).map(Roll::of_one),
            (2, &[a, b] | &[a, ',' | '-' | '/' | '\u{2010}'..='\u{2015}' | '\u{2212}', b]) => {
                face(a).zip(face(b)).map(|(a, b)| Roll::of_two(a, b))
            }
            _ => None,
        };
        let Some(roll) = roll else {
            let form = match self.dice() {
                0 => "has no dice",
                1 => "has one die: write a number from 1 to 6",
                _ => "has two dice: write two numbers from 1 to 6, or two pieces, as in 51 or QP",
            };
            refuse!(Syntax, "{} is not a roll. {} {form}", quoted(text), self.title())
        };
        Ok(roll)
    }
}

fn alternatives(variants: impl Iterator<Item = Variant>) -> String {
    let mut names: Vec<&str> = variants.map(|variant| variant.description().name).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.description().name)
    }
}

/// Letter case, spaces and hyphens do not matter, and the full titles are read too.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant> {
        let plain = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let name = plain(text);
        let is_named = |variant: &Variant| {
            let Description { name: short, title, full_title, aliases, .. } = variant.description();
            [short, title, full_title].into_iter().chain(*aliases).any(|own| plain(own) == name)
        };
        match Variant::ALL.into_iter().find(is_named) {
            Some(variant) => Ok(variant),
            None => refuse!(Syntax, "unknown variant {}: use {}", quoted(text), Variant::names()),
        }
    }
}
