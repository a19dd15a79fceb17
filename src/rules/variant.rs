//! The choice of game at run time.

use std::fmt;
use std::str::FromStr;

use super::{Roll, Rules};
use crate::board::Piece;
use crate::error::{Error, Result, quoted, refuse};

/// A game, read and written as `chess`, `sixspells` or `diced`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Ordinary chess: the game with one certain roll.
    Chess,
    /// Six Spells Chess: one die changes the rules for a turn.
    SixSpells,
    /// Diced Chess: two dice name the pieces that may move.
    Diced,
}

/// Evaluates `$body` with `$rules` naming the [`Rules`] type of a variant.
macro_rules! with_rules {
    ($variant:expr, $rules:ident => $body:expr) => {
        match $variant {
            $crate::rules::Variant::Chess => {
                type $rules = $crate::rules::Chess;
                $body
            }
            $crate::rules::Variant::SixSpells => {
                type $rules = $crate::rules::SixSpells;
                $body
            }
            $crate::rules::Variant::Diced => {
                type $rules = $crate::rules::Diced;
                $body
            }
        }
    };
}
pub(crate) use with_rules;

impl Variant {
    pub(crate) const ALL: [Variant; 3] = [Variant::Chess, Variant::SixSpells, Variant::Diced];

    /// The name for people, which is also the value of PGN's `Variant` tag.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Variant::Chess => "Chess",
            Variant::SixSpells => "Six Spells",
            Variant::Diced => "Diced",
        }
    }

    /// The number that stands for the variant in binary files.
    pub(crate) fn code(self) -> u8 {
        match self {
            Variant::Chess => 0,
            Variant::SixSpells => 1,
            Variant::Diced => 2,
        }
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

    /// How many dice are thrown.
    pub(crate) fn dice(self) -> usize {
        self.rolls()[0].faces().count()
    }

    /// The roll that needs no throwing, in a game without dice.
    pub(crate) fn certain_roll(self) -> Option<Roll> {
        (self.dice() == 0).then_some(Roll::CERTAIN)
    }

    pub(crate) fn has_reserves(self) -> bool {
        with_rules!(self, R => R::RESERVES)
    }

    /// Whether a turn can go by with no move, as a pass or a skip.
    pub(crate) fn has_passes(self) -> bool {
        with_rules!(self, R => R::PASSES)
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
            _ if self.dice() == 2 => Piece::from_letter(c).map(|piece| piece.index() as u8 + 1),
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

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Variant::Chess => "chess",
            Variant::SixSpells => "sixspells",
            Variant::Diced => "diced",
        })
    }
}

/// Letter case, spaces and hyphens do not matter, and the full titles are read too.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant> {
        let name: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
        let name = name.to_lowercase();
        Ok(match name.as_str() {
            "chess" | "standard" | "normal" => Variant::Chess,
            "sixspells" | "sixspellschess" => Variant::SixSpells,
            "diced" | "dicedchess" => Variant::Diced,
            _ => refuse!(Syntax, "unknown variant {}: use sixspells, diced or chess", quoted(text)),
        })
    }
}
