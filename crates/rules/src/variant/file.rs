//! A game as a short TOML file. Every key that it leaves out comes from its `base`.

use aleator_base::{Result, listed, printable, quoted, refuse};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Definition, Variant};
use crate::rule_set::{Castling, Double, Face, InCheck, King, NoMove, Promotion, Spell, Stalemate};
use crate::{Piece, RuleSet};

/// The longest file, in bytes. A whole game takes 400.
pub const MAX_GAME_FILE: usize = 16 << 10;
/// The longest name, title or credit, in characters.
const MAX_WORDS: usize = 100;

/// A setting as the file writes it.
trait Setting: Sized {
    fn read(value: &DeValue) -> Result<Self>;
    fn write(&self) -> String;
}

/// A setting that is one of a few words.
trait Word: Copy + PartialEq {
    fn words() -> Vec<(String, Self)>;
}

macro_rules! words {
    ($($kind:ident { $($word:literal => $value:ident),* })*) => {$(
        impl Word for $kind {
            fn words() -> Vec<(String, Self)> {
                vec![$(($word.to_owned(), $kind::$value)),*]
            }
        }
    )*};
}

words! {
    Double { "any-piece" => AnyPiece, "plain" => Plain }
    King { "checkmate" => Checkmate, "capture" => Capture }
    InCheck { "lose" => Lose, "pass" => Pass, "free" => Free }
    NoMove { "pass" => Pass, "stalemate" => Stalemate, "roll-again" => RollAgain }
    Stalemate { "at-once" => AtOnce, "rolled" => Rolled }
    Castling { "king" => King, "king-or-rook" => KingOrRook }
    Promotion { "free" => Free, "rolled" => Rolled }
}

impl Word for Face {
    fn words() -> Vec<(String, Face)> {
        let pieces = Piece::ALL.map(|piece| (piece.to_string(), Face::Piece(piece)));
        let spells = Spell::ALL.map(|spell| (spell.name().to_owned(), Face::Spell(spell)));
        pieces.into_iter().chain([("any".to_owned(), Face::Any)]).chain(spells).collect()
    }
}

impl<T: Word> Setting for T {
    fn read(value: &DeValue) -> Result<T> {
        let (words, text) =
            (T::words(), value.as_str().map(|text| text.trim().replace(['_', ' '], "-")));
        match words
            .iter()
            .find(|word| text.as_ref().is_some_and(|text| word.0.eq_ignore_ascii_case(text)))
        {
            Some(word) => Ok(word.1),
            None => expected(&listed(words.iter().map(|word| word.0.write()), "or"), value),
        }
    }

    fn write(&self) -> String {
        T::words().iter().filter(|word| word.1 == *self).map(|word| word.0.write()).collect()
    }
}

impl Setting for String {
    fn read(value: &DeValue) -> Result<String> {
        value
            .as_str()
            .map_or_else(|| expected("text in quotes", value), |text| Ok(text.trim().to_owned()))
    }

    fn write(&self) -> String {
        // JSON's escapes are also TOML's.
        serde_json::Value::from(self.as_str()).to_string()
    }
}

impl Setting for bool {
    fn read(value: &DeValue) -> Result<bool> {
        let in_quotes = || value.as_str()?.trim().to_lowercase().parse().ok();
        value.as_bool().or_else(in_quotes).map_or_else(|| expected("true or false", value), Ok)
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

impl Setting for [Face; 6] {
    fn read(value: &DeValue) -> Result<Self> {
        let Some(items) = value.as_array() else { return expected("a list of six faces", value) };
        let faces: Vec<Face> =
            items.iter().map(|item| Face::read(item.get_ref())).collect::<Result<_>>()?;
        faces
            .try_into()
            .or_else(|_| refuse!(Syntax, "a die has 6 faces, and the list has {}", items.len()))
    }

    fn write(&self) -> String {
        format!("[{}]", self.map(|face| face.write()).join(", "))
    }
}

fn count(value: &DeValue, most: u8) -> Result<u8> {
    let number = match value {
        DeValue::Integer(number) => u8::from_str_radix(number.as_str(), number.radix()).ok(),
        other => other.as_str().and_then(|text| text.trim().parse().ok()),
    };
    number
        .filter(|n| (1..=most).contains(n))
        .map_or_else(|| expected(&listed(1..=most, "or"), value), Ok)
}

fn expected<T>(choices: &str, value: &DeValue) -> Result<T> {
    let found = match value {
        DeValue::String(text) => format!("the text {}", quoted(text)),
        DeValue::Integer(number) => quoted(&number.to_string()),
        other => format!("this {}", other.type_str()),
    };
    refuse!(Syntax, "it must be {choices}, and not {found}")
}

/// One of the keys that hold a rule.
struct Key {
    name: &'static str,
    read: fn(&mut RuleSet, &DeValue) -> Result<()>,
    write: fn(&RuleSet) -> String,
}

macro_rules! key {
    ($field:ident) => {
        Key {
            name: stringify!($field),
            read: |set, value| Setting::read(value).map(|read| set.$field = read),
            write: |set| set.$field.write(),
        }
    };
    ($field:ident up to $most:literal) => {
        Key {
            name: stringify!($field),
            read: |set, value| count(value, $most).map(|read| set.$field = read.into()),
            write: |set| set.$field.to_string(),
        }
    };
}

const KEYS: [Key; 13] = [
    key!(start),
    key!(dice up to 2),
    key!(faces),
    key!(double),
    key!(extra_turn),
    key!(king),
    key!(in_check),
    key!(check_rolls up to 3),
    key!(no_move),
    key!(stalemate),
    key!(castling),
    key!(promotion),
    key!(repetition),
];

/// The keys that are for people, and the base.
const HEADINGS: [&str; 4] = ["name", "title", "credit", "base"];

/// A file that has been parsed, and knows the line of each key.
pub(super) struct GameFile<'a> {
    text: &'a str,
    table: DeTable<'a>,
}

impl<'a> GameFile<'a> {
    /// Parses a file, or its keys on one line between braces.
    pub fn parse(text: &'a str) -> Result<GameFile<'a>> {
        if text.len() > MAX_GAME_FILE {
            refuse!(Limit, "a game's file may have at most {} kB", MAX_GAME_FILE >> 10);
        }
        let parsed = match text.starts_with('{') {
            true => DeValue::parse(text.trim_end())
                .map(|value| value.into_inner().as_table().cloned().unwrap_or_default()),
            false => DeTable::parse(text).map(Spanned::into_inner),
        };
        parsed.map(|table| GameFile { text, table }).or_else(|error| {
            let (line, cause) = (
                line_of(text, error.span().map_or(0, |span| span.start)),
                printable(error.message()),
            );
            refuse!(Syntax, "line {line}: {cause}. Write each rule as in: base = \"diced\"")
        })
    }

    /// Names the first of `keys` that the file has, and its line, in front of a refusal.
    pub fn blame<T>(&self, keys: &[&str], result: Result<T>) -> Result<T> {
        result.map_err(|error| match keys.iter().find_map(|&key| self.table.get_key_value(key)) {
            Some((key, _)) => error.at(format_args!(
                "line {}: {}",
                line_of(self.text, key.span().start),
                printable(key.get_ref())
            )),
            None => error,
        })
    }

    fn get<T>(&self, key: &str, read: impl FnOnce(&DeValue) -> Result<T>) -> Result<Option<T>> {
        self.blame(&[key], self.table.get(key).map(|value| read(value.get_ref())).transpose())
    }

    /// The game, which is called `name` if the file gives it none. Its start has yet to be checked.
    pub fn definition(&self, name: &str) -> Result<Definition> {
        let known: Vec<&str> = HEADINGS.into_iter().chain(KEYS.map(|key| key.name)).collect();
        if let Some(key) =
            self.table.keys().map(|key| &**key.get_ref()).find(|key| !known.contains(key))
        {
            let unknown =
                || refuse!(Syntax, "there is no such key. The keys are {}", listed(&known, "and"));
            return self.blame(&[key], unknown());
        }
        let base = self.get("base", |value| match Variant::named(&String::read(value)?) {
            Some(base) if base.has_dice() => Ok(base),
            _ => expected(&Variant::dice_names(), value),
        })?;
        let mut set = base.map_or_else(RuleSet::chess, |base| base.definition().set.clone());
        for key in &KEYS {
            let given =
                self.get(key.name, |value| match set.move_per_die && key.name != "start" {
                    true => refuse!(
                        Syntax,
                        "a game that is based on threedice may change only its start"
                    ),
                    false => (key.read)(&mut set, value),
                })?;
            if given.is_none() && base.is_none() {
                refuse!(
                    Syntax,
                    "name the game that it starts from, as in: base = \"diced\". That may be {}",
                    Variant::dice_names()
                );
            }
        }
        if set.faces.iter().any(|face| matches!(face, Face::Spell(_)))
            && (set.dice > 1 || set.king == King::Capture)
        {
            let mixed = || {
                refuse!(
                    Syntax,
                    "spells need dice = 1 and king = \"checkmate\". Otherwise each face is a piece or \"any\""
                )
            };
            return self.blame(&["faces", if set.dice > 1 { "dice" } else { "king" }], mixed());
        }
        let words = |key| {
            Ok(self
                .get(key, |value| check_words(String::read(value)?))?
                .filter(|text| !text.is_empty()))
        };
        let name = words("name")?.map_or_else(|| check_words(name.to_owned()), Ok)?;
        let (title, credit): (Result<_>, Result<_>) = (words("title"), words("credit"));
        Ok(Definition {
            title: title?.unwrap_or_else(|| name.clone()),
            name,
            credit: credit?.unwrap_or_default(),
            base,
            set,
        })
    }
}

/// Names are shown in terminals, tags and pages, so each is one short line.
pub(super) fn check_words(text: String) -> Result<String> {
    if text.chars().count() > MAX_WORDS || printable(&text) != text {
        refuse!(Limit, "{} is not one line of at most {MAX_WORDS} characters", quoted(&text));
    }
    Ok(text)
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

impl Definition {
    /// A line for each key, or unless `all` are wanted for those that say something of their own.
    pub fn lines(&self, base: Variant, all: bool) -> Vec<String> {
        let headings =
            [self.name.clone(), self.title.clone(), self.credit.clone(), base.to_string()];
        let headings = HEADINGS.into_iter().zip(headings).filter(|(key, text)| {
            !text.is_empty() && (all || *key != "title" || *text != self.name)
        });
        let shown = KEYS.iter().take(if self.set.move_per_die { 1 } else { KEYS.len() });
        let is_own =
            |key: &&Key| all || (key.write)(&self.set) != (key.write)(&base.definition().set);
        let rules = shown.filter(is_own).map(|key| (key.name, (key.write)(&self.set)));
        let lines = headings.map(|(key, text)| (key, text.write())).chain(rules);
        lines.map(|(key, value)| format!("{key} = {value}")).collect()
    }
}

/// A hash of the rules as a file spells them out, which is the same in every release.
pub(super) fn identity(set: &RuleSet) -> u64 {
    let bytes = KEYS.iter().flat_map(|key| ((key.write)(set) + "\n").into_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
