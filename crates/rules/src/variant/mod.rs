//! The choice of game at run time, and each game's names.

mod file;
mod house;
mod typed;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use aleator_base::{Error, Result, listed, quoted, refuse};

use self::file::GameFile;
pub use self::house::HouseRules;
use crate::{Roll, RuleSet, Rules};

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
    /// One-die chess: a die names the piece that must move, and taking the king wins.
    OneDie,
    /// Two-dice chess: two dice name the pieces that may move, and a king that stays in check can be taken.
    TwoDice,
    /// A game from a file: see [`Variant::from_toml`].
    House(HouseRules),
}

/// All that a game's file says.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Definition {
    name: String,
    title: String,
    credit: String,
    base: Option<Variant>,
    set: RuleSet,
}

/// A definition, and what follows from it.
struct Entry {
    definition: Definition,
    rules: Rules,
    identity: u64,
}

impl Entry {
    fn new(definition: Definition) -> Entry {
        let set = definition.set.clone().in_effect();
        Entry { definition, identity: file::identity(&set), rules: Rules::new(set) }
    }
}

static BUILT_IN: LazyLock<[Entry; Variant::ALL.len()]> = LazyLock::new(|| {
    let read = |text| {
        GameFile::parse(text)
            .and_then(|file| file.definition(""))
            .expect("a built-in game is sound")
    };
    let given = |[name, title, credit]: [&str; 3], set| Definition {
        name: name.into(),
        title: title.into(),
        credit: credit.into(),
        base: None,
        set,
    };
    [
        given(["chess", "Chess", ""], RuleSet::chess()),
        read(include_str!("../../games/sixspells.toml")),
        read(include_str!("../../games/diced.toml")),
        given(
            ["threedice", "Three-Dice Chess", "the game that is played online as Dice Chess"],
            RuleSet::three_dice(),
        ),
        read(include_str!("../../games/onedie.toml")),
        read(include_str!("../../games/twodice.toml")),
    ]
    .map(Entry::new)
});

/// Each built-in game's value of PGN's `Variant` tag, and any further names that are read.
const TAGS: [&[&str]; Variant::ALL.len()] = [
    &["Chess", "standard", "normal"],
    &["Six Spells"],
    &["Diced"],
    &["Three Dice", "dicechess", "3dice", "3dicechess"],
    &["One Die", "1die"],
    &["Two Dice", "2dice"],
];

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
                2 if !self.rules().shows_pieces() => {
                    "has two dice: write two numbers from 1 to 6, as in 51"
                }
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
    /// The built-in games. Each one's place is its code.
    pub const ALL: [Variant; 6] = {
        use Variant::{Chess, Diced, OneDie, SixSpells, ThreeDice, TwoDice};
        [Chess, SixSpells, Diced, ThreeDice, OneDie, TwoDice]
    };

    /// The game of any program or file that names none: UCI, XBoard and PGN all assume chess.
    pub const ORTHODOX: Variant = Variant::Chess;

    /// The game that a newcomer is offered first.
    pub const FEATURED: Variant = Variant::Diced;

    fn entry(self) -> &'static Entry {
        match self {
            Variant::House(house) => house.0,
            _ => &BUILT_IN[usize::from(self.code())],
        }
    }

    fn definition(self) -> &'static Definition {
        &self.entry().definition
    }

    pub fn rules(self) -> &'static Rules {
        &self.entry().rules
    }

    /// The built-in game with this name or title. Letter case, spaces and hyphens do not matter.
    fn named(text: &str) -> Option<Variant> {
        let plain = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        Variant::ALL
            .into_iter()
            .zip(TAGS)
            .find(|(variant, tags)| {
                tags.iter().chain([&variant.full_title()]).any(|own| plain(own) == plain(text))
            })
            .map(|found| found.0)
    }

    /// Where it comes from, to follow its title: `by Tim Spanton`.
    pub fn credit(self) -> &'static str {
        &self.definition().credit
    }

    /// The name for people, which is also the value of PGN's `Variant` tag: `Six Spells`.
    pub fn title(self) -> &'static str {
        TAGS.get(usize::from(self.code())).map_or(self.full_title(), |tags| tags[0])
    }

    /// The name for headings: `Six Spells Chess`.
    pub fn full_title(self) -> &'static str {
        &self.definition().title
    }

    /// The number that stands for a built-in game in binary files. Any other has 255.
    pub fn code(self) -> u8 {
        Variant::ALL
            .iter()
            .position(|&built_in| built_in == self)
            .map_or(u8::MAX, |place| place as u8)
    }

    pub fn from_code(code: u8) -> Option<Variant> {
        Variant::ALL.get(usize::from(code)).copied()
    }

    /// The games played with dice.
    pub fn with_dice() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| variant.has_dice())
    }

    /// The built-in games that a program for ordinary chess can show: a turn is one move, and no king
    /// is ever taken.
    pub fn single_move() -> impl Iterator<Item = Variant> {
        Variant::ALL.into_iter().filter(|variant| !variant.rules().king_can_be_taken())
    }

    /// Every way to name a game, for help and errors: "sixspells, diced, …, chess or a game's file".
    pub fn names() -> String {
        let names =
            Variant::with_dice().chain([Variant::ORTHODOX]).map(|variant| variant.to_string());
        listed(names.chain(["a game's file".to_owned()]), "or")
    }

    /// The names of the built-in games with dice.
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

    /// The same for any game that is not among [`Variant::single_move`].
    pub fn check_orthodox_board(self, user: &str) -> Result<()> {
        self.check_single_move(user)?;
        if !Variant::single_move().any(|variant| variant == self) {
            refuse!(
                Limit,
                "{user} can show only {}, and not {}",
                listed(Variant::single_move(), "and"),
                self.title()
            );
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
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.definition().name)
    }
}

/// Reads the name or title of a built-in game, or what [`Variant::to_line`] writes. It opens no file.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant> {
        match Variant::named(text) {
            _ if text.starts_with('{') => Variant::from_toml(text, "house-rules"),
            Some(variant) => Ok(variant),
            None => refuse!(Syntax, "unknown variant {}: use {}", quoted(text), Variant::names()),
        }
    }
}
