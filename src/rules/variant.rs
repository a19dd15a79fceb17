//! The choice of game at run time.

use std::fmt;
use std::str::FromStr;

use super::{Description, Faces, PieceOdds, Roll, RollSet, Rules, Variant, with_rules};
use crate::board::Piece;
use crate::error::{Error, Result, quoted, refuse};
use crate::text::listed;

/// Declares each game's module, [`Variant`] and `with_rules`. The games before the `;` implement
/// [`Rules`], and those after it have several moves a turn. The first token is a `$`, which the
/// inner macro needs for its own parameters.
macro_rules! variants {
    ($d:tt $($rules:ident in $module:ident: $doc:literal,)*;
        $($multi:ident in $multi_module:ident: $multi_doc:literal,)*) => {
        $(mod $module;
        pub(crate) use $module::$rules;)*
        $(mod $multi_module;)*

        /// A game. It is read and written by its short name, such as `sixspells` or `diced`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $(#[doc = $doc] $rules,)*
            $(#[doc = $multi_doc] $multi,)*
        }

        impl Variant {
            pub(crate) const ALL: [Variant; [$($doc,)* $($multi_doc,)*].len()] =
                [$(Variant::$rules,)* $(Variant::$multi,)*];

            fn profile(self) -> &'static profile::Profile {
                match self {
                    $(Variant::$rules => &const { profile::Profile::of::<$rules>() },)*
                    $(Variant::$multi => &$multi_module::PROFILE,)*
                }
            }
        }

        /// Evaluates a body with a name standing for the [`Rules`] type of a variant. A game with
        /// several moves a turn has no such type, and gets what follows `else`.
        macro_rules! with_rules {
            ($d variant:expr, $d name:ident => $d body:expr, else $d other:expr) => {
                match $d variant {
                    $($crate::rules::Variant::$rules => {
                        type $d name = $crate::rules::$rules;
                        $d body
                    })*
                    $($crate::rules::Variant::$multi)|* => $d other,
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
        self.profile().description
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

    /// The games in which a turn is one move, and which so have [`Rules`].
    pub(crate) fn single_move() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| !variant.is_multi_move())
    }

    /// The most moves in one turn: 3 where each of three dice pays for a move, and otherwise 1.
    ///
    /// ```
    /// use aleator::Variant;
    /// assert_eq!([Variant::Diced, Variant::ThreeDice].map(Variant::moves_per_turn), [1, 3]);
    /// ```
    pub fn moves_per_turn(self) -> usize {
        self.profile().moves_per_turn
    }

    /// Whether each die pays for a move. Such a game has no check, and is won by taking the king.
    pub(crate) fn is_multi_move(self) -> bool {
        self.moves_per_turn() > 1
    }

    /// Refuses a multi-move game on behalf of something that knows only single moves.
    pub(crate) fn check_single_move(self, user: &str) -> Result<()> {
        if self.is_multi_move() {
            refuse!(Limit, "{user} knows only turns of one move, and so not {}", self.title());
        }
        Ok(())
    }

    pub(crate) fn repetition_draws(self) -> bool {
        self.profile().repetition_draws
    }

    pub(crate) fn with_tablebases() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| variant.piece_odds().is_some())
    }

    pub(crate) fn piece_odds(self) -> Option<PieceOdds> {
        self.profile().piece_odds
    }

    /// Whether no position can recur across a move that resets the halfmove clock.
    pub(crate) fn has_irreversible_moves(self) -> bool {
        self.profile().irreversible_moves
    }

    /// Every game's name, for help and errors: "sixspells, diced, threedice or chess".
    pub(crate) fn names() -> String {
        listed(Variant::with_dice().chain([Variant::ORTHODOX]), "or")
    }

    /// The same for the games with dice.
    pub(crate) fn dice_names() -> String {
        listed(Variant::with_dice(), "or")
    }

    pub(crate) fn from_code(code: u8) -> Option<Variant> {
        Variant::ALL.into_iter().find(|variant| variant.code() == code)
    }

    /// The distinct rolls, in rising order.
    pub fn rolls(self) -> &'static [Roll] {
        self.profile().rolls
    }

    /// The chance of a roll; 0 for one of another variant.
    pub fn chance(self, roll: Roll) -> f64 {
        f64::from(self.ways(roll)) / f64::from(self.outcomes())
    }

    /// The number of equally likely ways for the dice to fall.
    pub(crate) fn outcomes(self) -> u32 {
        self.profile().outcomes
    }

    /// How many of those give `roll`.
    pub(crate) fn ways(self, roll: Roll) -> u32 {
        self.index_of(roll).map_or(0, |index| self.profile().weights[index])
    }

    /// What one of this variant's rolls means to a player, as a clause.
    pub(crate) fn meaning(self, roll: Roll) -> String {
        (self.profile().meaning)(roll)
    }

    /// The same in two or three words.
    pub(crate) fn brief(self, roll: Roll) -> String {
        (self.profile().brief)(roll)
    }

    /// Whether a roll lets only the kinds of piece that it names move.
    pub(crate) fn picks_pieces(self, roll: Roll) -> bool {
        (self.profile().picks_pieces)(roll)
    }

    pub(crate) fn has_dice(self) -> bool {
        self.profile().outcomes > 1
    }

    /// Whether repetition and the fifty moves draw only when a player claims it.
    pub(crate) fn draws_are_claimed(self) -> bool {
        self.profile().draws_are_claimed
    }

    /// How many dice are thrown.
    pub(crate) fn dice(self) -> usize {
        self.rolls()[0].dice()
    }

    /// The roll that needs no throwing, in a game without dice.
    pub(crate) fn certain_roll(self) -> Option<Roll> {
        (!self.has_dice()).then_some(Roll::CERTAIN)
    }

    pub(crate) fn has_reserves(self) -> bool {
        self.profile().reserves
    }

    /// Whether a turn can go by with no move, as a pass or a skip.
    pub(crate) fn has_passes(self) -> bool {
        self.profile().passes
    }

    pub(crate) fn has_skips(self) -> bool {
        self.profile().skips
    }

    /// The name of the spell that a roll casts, in a game that has spells.
    pub(crate) fn spell(self, roll: Roll) -> Option<&'static str> {
        (self.profile().spell)(roll)
    }

    /// The rolls that select among single moves, of which a multi-move game has none.
    pub(crate) fn all_rolls(self) -> RollSet {
        with_rules!(self, R => R::ALL_ROLLS, else RollSet::NONE)
    }

    /// In how many of their equally likely ways the dice give one of `rolls`.
    pub(crate) fn weight(self, rolls: RollSet) -> u32 {
        rolls.iter().map(|index| self.profile().weights[index]).sum()
    }

    /// How often a player in check may roll.
    pub(crate) fn tries(self) -> u8 {
        self.profile().tries
    }

    /// A roll's place in [`Variant::rolls`].
    pub(crate) fn index_of(self, roll: Roll) -> Result<usize> {
        match self.rolls().binary_search(&roll) {
            Ok(index) => Ok(index),
            Err(_) => refuse!(Illegal, "{roll} is not a roll in {}", self.title()),
        }
    }

    /// Reads a roll: `4` for one die; `51`, `15`, `5,1`, `5-1` or `QP` for two; `531` or
    /// `PBQ` for three. [`Position::parse_roll`](crate::Position::parse_roll) also reads the dice
    /// that are left in mid-turn.
    ///
    /// ```
    /// # use aleator::Variant;
    /// assert_eq!(Variant::Diced.parse_roll("PQ")?.to_string(), "51");
    /// # Ok::<(), aleator::Error>(())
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

    /// Reads up to three of this game's dice, which may have a sign between each two.
    pub(super) fn read_dice(self, text: &str) -> Option<Roll> {
        let face = |&c: &char| match c {
            '1'..='6' => Some(c as u8 - b'0'),
            _ if self.description().faces == Faces::Pieces => {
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
