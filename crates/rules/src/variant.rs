//! The choice of game at run time, and each game's names.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use aleator_base::{Error, Result, listed, quoted, refuse};

use crate::{Piece, Roll, RuleSet, Rules};

/// A game. It is read and written by its short name, such as `sixspells` or `diced`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Ordinary chess: the game with one certain roll.
    Chess,
    /// Six Spells Chess: one die changes the rules for a turn.
    SixSpells,
    /// Diced Chess: two dice name the pieces that may move.
    Diced,
    /// Three-dice chess: each of three dice pays for a move.
    ThreeDice,
}

/// Each game's names: for programs, for PGN's `Variant` tag and for headings, and any others that
/// are read.
const NAMES: [&[&str]; Variant::ALL.len()] = [
    &["chess", "Chess", "Chess", "standard", "normal"],
    &["sixspells", "Six Spells", "Six Spells Chess"],
    &["diced", "Diced", "Diced Chess"],
    &["threedice", "Three Dice", "Three-Dice Chess", "dicechess", "3dice", "3dicechess"],
];

static RULES: LazyLock<[Rules; Variant::ALL.len()]> = LazyLock::new(|| {
    [RuleSet::CHESS, RuleSet::six_spells(), RuleSet::DICED, RuleSet::THREE_DICE].map(Rules::new)
});

impl Variant {
    /// The most moves in one turn: 3 where each of three dice pays for a move, and otherwise 1.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::Variant;
    /// assert_eq!([Variant::Diced, Variant::ThreeDice].map(Variant::moves_per_turn), [1, 3]);
    /// ```
    pub fn moves_per_turn(self) -> usize {
        if self.rules().set.move_per_die { self.dice() } else { 1 }
    }

    /// The distinct rolls, in rising order.
    pub fn rolls(self) -> &'static [Roll] {
        self.rules().rolls()
    }

    /// The chance of a roll; 0 for one of another variant.
    pub fn chance(self, roll: Roll) -> f64 {
        f64::from(self.ways(roll)) / f64::from(self.rules().outcomes())
    }

    /// Reads a roll: `4` for one die; `51`, `15`, `5,1`, `5-1` or `QP` for two; `531` or
    /// `PBQ` for three. [`Position::parse_roll`](crate::Position::parse_roll) also reads the dice
    /// that are left in mid-turn.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// # use aleator::Variant;
    /// assert_eq!(Variant::Diced.parse_roll("PQ")?.to_string(), "51");
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn parse_roll(self, text: &str) -> Result<Roll> {
        let Some(roll) = self.read_dice(text).filter(|roll| roll.dice() == self.dice()) else {
            let form = match self.dice() {
                0 => "has no dice",
                1 => "has one die: write a number from 1 to 6",
                2 => "has two dice: write two numbers from 1 to 6, or two pieces, as in 51 or QP",
                _ => {
                    "has three dice: write three numbers from 1 to 6, or three pieces, as in 531 \
                     or QBP"
                }
            };
            refuse!(Syntax, "{} is not a roll. {} {form}", quoted(text), self.title())
        };
        Ok(roll)
    }
}

#[doc(hidden)]
impl Variant {
    pub const ALL: [Variant; 4] =
        [Variant::Chess, Variant::SixSpells, Variant::Diced, Variant::ThreeDice];

    /// The game of any program or file that names none: UCI, XBoard and PGN all assume chess.
    pub const ORTHODOX: Variant = Variant::Chess;

    /// The game that a newcomer is offered first.
    pub const FEATURED: Variant = Variant::Diced;

    pub fn rules(self) -> &'static Rules {
        &RULES[self as usize]
    }

    /// The name for people, which is also the value of PGN's `Variant` tag: `Six Spells`.
    pub fn title(self) -> &'static str {
        NAMES[self as usize][1]
    }

    /// The name for headings: `Six Spells Chess`.
    pub fn full_title(self) -> &'static str {
        NAMES[self as usize][2]
    }

    /// The number that stands for the variant in binary files.
    pub fn code(self) -> u8 {
        self as u8
    }

    pub fn from_code(code: u8) -> Option<Variant> {
        Variant::ALL.get(usize::from(code)).copied()
    }

    /// The games played with dice.
    pub fn with_dice() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| variant.has_dice())
    }

    /// The games in which a turn is one move.
    pub fn single_move() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| variant.moves_per_turn() == 1)
    }

    /// Every game's name, for help and errors: "sixspells, diced, threedice or chess".
    pub fn names() -> String {
        listed(Variant::with_dice().chain([Variant::ORTHODOX]), "or")
    }

    /// The same for the games with dice.
    pub fn dice_names() -> String {
        listed(Variant::with_dice(), "or")
    }

    /// Refuses a game with longer turns on behalf of a program that knows only single moves.
    pub fn check_single_move(self, user: &str) -> Result<()> {
        if self.moves_per_turn() > 1 {
            refuse!(Limit, "{user} knows only turns of one move, and so not {}", self.title());
        }
        Ok(())
    }

    pub fn has_dice(self) -> bool {
        self.rules().has_dice()
    }

    /// How many dice are thrown.
    pub fn dice(self) -> usize {
        self.rules().set.dice
    }

    /// The roll that needs no throwing, in a game without dice.
    pub fn certain_roll(self) -> Option<Roll> {
        (!self.has_dice()).then_some(Roll::CERTAIN)
    }

    /// In how many of the equally likely ways the dice give `roll`.
    pub fn ways(self, roll: Roll) -> u32 {
        self.rolls().binary_search(&roll).map_or(0, |index| self.rules().ways(index))
    }

    /// A roll's place in [`Variant::rolls`].
    pub fn index_of(self, roll: Roll) -> Result<usize> {
        match self.rolls().binary_search(&roll) {
            Ok(index) => Ok(index),
            Err(_) => refuse!(Illegal, "{roll} is not a roll in {}", self.title()),
        }
    }

    /// Reads up to three of this game's dice, which may have a sign between each two.
    pub(crate) fn read_dice(self, text: &str) -> Option<Roll> {
        let face = |&c: &char| match c {
            '1'..='6' => Some(c as u8 - b'0'),
            _ if self.rules().shows_pieces() => {
                Piece::from_letter(c).map(|piece| piece.index() as u8 + 1)
            }
            _ => None,
        };
        let parts = |c| matches!(c, ',' | '-' | '/' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        let chars: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).take(6).collect();
        let step = match chars[..] {
            ['0'] => return Some(Roll::CERTAIN),
            [_, sign, _] if parts(sign) => 2,
            [_, first, _, second, _] if parts(first) && parts(second) => 2,
            _ => 1,
        };
        Roll::of_faces(chars.iter().step_by(step).map(face).collect::<Option<Vec<_>>>()?)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize][0])
    }
}

/// Letter case, spaces and hyphens do not matter, and the full titles are read too.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant> {
        let plain = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let name = plain(text);
        match NAMES.iter().position(|names| names.iter().any(|own| plain(own) == name)) {
            Some(index) => Ok(Variant::ALL[index]),
            None => refuse!(Syntax, "unknown variant {}: use {}", quoted(text), Variant::names()),
        }
    }
}
