//! Games that are read from a file.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::Read;
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::{fmt, ptr};

use aleator_base::{Result, lock, quoted, refuse};

use super::file::{GameFile, MAX_GAME_FILE, check_words};
use super::typed::tidied;
use super::{Definition, Entry, Variant};
use crate::rule_set::InCheck;
use crate::{Position, RuleSet};

/// How many different games one run may read. Each is kept until the end, in under 2 kB, so that a
/// [`Variant`] can be copied freely.
const MAX_GAMES: usize = 50_000;

/// The names and rules of a game that is not built in. See [`Variant::from_toml`].
#[derive(Clone, Copy)]
pub struct HouseRules(pub(super) &'static Entry);

impl HouseRules {
    /// Equal definitions give the one entry.
    fn of(definition: Definition) -> Result<Variant> {
        static KNOWN: LazyLock<Mutex<HashMap<Definition, HouseRules>>> =
            LazyLock::new(Mutex::default);
        let mut known = lock(&KNOWN);
        if known.len() >= MAX_GAMES && !known.contains_key(&definition) {
            refuse!(Limit, "one run can read at most {MAX_GAMES} different games");
        }
        let keep = |definition: &Definition| {
            HouseRules(Box::leak(Box::new(Entry::new(definition.clone()))))
        };
        Ok(Variant::House(*known.entry(definition).or_insert_with_key(keep)))
    }
}

impl PartialEq for HouseRules {
    fn eq(&self, other: &HouseRules) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for HouseRules {}

impl Hash for HouseRules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.identity.hash(state);
    }
}

impl fmt::Debug for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.definition.name.fmt(f)
    }
}

impl Variant {
    /// Reads a game's file. It is called `name` unless it has a name of its own. A refusal gives the
    /// line at fault and the choices.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Position, Variant};
    /// let game = Variant::from_toml("base = 'diced'\ncheck_rolls = 2", "two-rolls")?;
    /// assert_eq!(Position::from_fen(game, "4k3/8/8/8/8/8/8/r3K3 w")?.tries_left(), 2);
    /// assert_eq!(game.to_line(), r#"{ name = "two-rolls", base = "diced", check_rolls = 2 }"#);
    /// assert_eq!(game.to_line().parse(), Ok(game));
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn from_toml(text: &str, name: &str) -> Result<Variant> {
        let text = tidied(text);
        let file = GameFile::parse(&text)?;
        let mut definition = file.definition(name)?;
        // The draft is kept for good too, and so must not hold a start that may be of any length.
        let set = RuleSet { start: RuleSet::START.to_owned(), ..definition.set.clone() };
        let draft = HouseRules::of(Definition { set, ..definition.clone() })?;
        let start = file.blame(
            &["start", "faces", "king", "in_check"],
            Position::from_fen(draft, &definition.set.start),
        )?;
        // However a start is written, the game is the same.
        let fen = start.to_string();
        let short = fen.replace("[]", "");
        definition.set.start =
            if Position::from_fen(draft, &short) == Ok(start) { short } else { fen };
        definition.base = definition.base.or(Some(draft.nearest()));
        let is_same = |built_in: &Variant| {
            Definition { base: None, ..definition.clone() } == *built_in.definition()
        };
        Variant::ALL.into_iter().find(is_same).map_or_else(|| HouseRules::of(definition), Ok)
    }

    /// The game that a person has named: as [`str::parse`] reads one, or by the path of its file.
    pub fn open(name_or_path: &str) -> Result<Variant> {
        let path = Path::new(name_or_path);
        let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        match name_or_path.parse() {
            Err(_) if is_toml || path.is_file() => {}
            Err(error) if path.with_extension("toml").is_file() => {
                refuse!(Syntax, "{error}. For the game in a file, give its whole name, with .toml")
            }
            parsed => return parsed,
        }
        let read = || {
            let mut bytes = Vec::new();
            // Opening a pipe would wait for ever. UTF-16 takes two bytes a letter.
            let opened = path.metadata().and_then(|data| match data.is_file() {
                true => {
                    File::open(path)?.take(2 * MAX_GAME_FILE as u64 + 4).read_to_end(&mut bytes)
                }
                false => Err(std::io::Error::other("it is not a file")),
            });
            opened.or_else(|error| refuse!(Syntax, "{error}"))?;
            let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            if is_damaged && text.len() <= MAX_GAME_FILE {
                refuse!(Syntax, "it is not text in UTF-8. Save it again in that encoding");
            }
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            Variant::from_toml(&text, &name)?.with_own_names(&name)
        };
        read().map_err(|error| error.at(quoted(name_or_path)))
    }

    /// A copy of a built-in game's file whose rules have been changed is no longer that game, whatever it
    /// still says. So it is called `name`, and has only a title and a credit that were changed too.
    fn with_own_names(self, name: &str) -> Result<Variant> {
        let (mut own, base) = (self.definition().clone(), self.base().definition());
        if self.identity() == self.base().identity() {
            return Ok(self);
        }
        if own.name == base.name {
            own.name = check_words(name.to_owned())?;
        }
        if [&base.name, &base.title].contains(&&own.title) {
            own.title.clone_from(&own.name);
        }
        if own.credit == base.credit {
            own.credit.clear();
        }
        HouseRules::of(own)
    }

    /// The game's whole file, with every key. Ordinary chess has none.
    pub fn to_toml(self) -> Option<String> {
        self.has_dice().then(|| self.definition().lines(self.base(), true).join("\n") + "\n")
    }

    /// One line that [`str::parse`] reads back as this game, anywhere: the name of a built-in game,
    /// and for any other its keys between braces.
    pub fn to_line(self) -> String {
        self.house_rules().unwrap_or_else(|| self.to_string())
    }
}

#[doc(hidden)]
impl Variant {
    /// [`Variant::to_line`], if the name would not do.
    pub fn house_rules(self) -> Option<String> {
        (!self.is_built_in())
            .then(|| format!("{{ {} }}", self.definition().lines(self.base(), false).join(", ")))
    }

    pub fn is_built_in(self) -> bool {
        !matches!(self, Variant::House(_))
    }

    /// The built-in game that this one's file starts from, or else this one.
    pub fn base(self) -> Variant {
        self.definition().base.unwrap_or(self)
    }

    /// A number that stands for the rules, whatever the game is called. It is the same in every release.
    pub fn identity(self) -> u64 {
        self.entry().identity
    }

    /// The built-in game that has these very rules.
    pub fn as_built_in(self) -> Option<Variant> {
        Variant::ALL.into_iter().find(|built_in| built_in.identity() == self.identity())
    }

    /// The built-in game that is most like this one, whose network plays it until it has its own.
    pub fn nearest(self) -> Variant {
        let rules = self.rules();
        self.as_built_in().unwrap_or(match rules.set.in_check {
            _ if rules.set.move_per_die => Variant::ThreeDice,
            _ if rules.has_spells() => Variant::SixSpells,
            _ if rules.takes_king() => Variant::OneDie,
            InCheck::Pass if !rules.has_skips() => Variant::TwoDice,
            _ => Variant::Diced,
        })
    }
}
