//! The one table of options. Each entry says what it takes and carries out its own effect.

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::Duration;

use aleator_base::{Result, quoted, refuse};
use aleator_rules::{Dice, Variant};

use super::{DEFAULT_HASH, Engine, MAX_HASH, MAX_SKILL, MAX_THREADS};
use crate::tablebase::Tablebases;

// The names that other code needs.
pub const VARIANT: &str = "UCI_Variant";
pub const ROLL: &str = "Roll";
pub const SEED: &str = "Seed";
pub const HASH: &str = "Hash";
pub const THREADS: &str = "Threads";
pub const SKILL: &str = "Skill Level";
pub const EVAL_FILE: &str = "EvalFile";

/// In milliseconds.
pub const DEFAULT_OVERHEAD: u64 = 10;
/// Over the 532 moves of the most crowded position known.
const MAX_LINES: u64 = 1024;

pub static OPTIONS: LazyLock<Vec<EngineOption>> = LazyLock::new(|| {
    let skills = u64::from(MAX_SKILL);
    let variants = Variant::ALL.map(|variant| variant.to_string()).into();
    vec![
        EngineOption::new(
            VARIANT,
            OptionKind::Combo { default: Variant::ORTHODOX.to_string(), choices: variants },
            // A variant has more spellings than the list shows, and may be a file.
            |on, name| on.apply(FrontEndOption::Variant(Variant::open(name)?)),
        ),
        spin("MultiPV", 1, 1..=MAX_LINES, |on, lines| {
            on.apply(FrontEndOption::Lines(lines as usize))
        }),
        spin("Move Overhead", DEFAULT_OVERHEAD, 0..=5000, |on, millis| {
            on.apply(FrontEndOption::Overhead(Duration::from_millis(millis)))
        }),
        spin(SEED, 0, 0..=u64::MAX, |on, seed| {
            on.apply(FrontEndOption::Seed(if seed == 0 { Dice::system_seed() } else { seed }))
        }),
        text(ROLL, |on, roll| on.apply(FrontEndOption::StandingRoll(roll))),
        spin(HASH, DEFAULT_HASH as u64, 1..=MAX_HASH as u64, |on, megabytes| {
            on.engine().set_hash(megabytes as usize)
        }),
        spin(THREADS, 1, 1..=MAX_THREADS as u64, |on, threads| {
            on.engine().set_threads(threads as usize)
        }),
        spin(SKILL, skills, 1..=skills, |on, level| on.apply(FrontEndOption::Level(level as u8))),
        combo("Evaluation", &[("network", false), ("handmade", true)], |on, handmade| {
            on.engine().afresh().evaluation.handmade = handmade;
            Ok(())
        }),
        text(EVAL_FILE, |on, path| on.engine().afresh().evaluation.set_file(path)),
        text("TablePath", |on, folder| {
            let tablebases = match folder {
                "" => Tablebases::default(),
                _ => Tablebases::in_existing_folder(folder.as_ref())?,
            };
            on.engine().set_tablebases(tablebases);
            Ok(())
        }),
        check("Exact", |on, exact| {
            on.engine().afresh().exact = exact;
            Ok(())
        }),
        combo(
            "Quiescence",
            &[("auto", None), ("on", Some(true)), ("off", Some(false))],
            |on, q| {
                on.engine().afresh().quiescence = q;
                Ok(())
            },
        ),
        check("Ponder", |on, pondering| on.apply(FrontEndOption::Pondering(pondering))),
    ]
});

/// An option that a front end keeps for itself, with its new value.
pub enum FrontEndOption<'a> {
    Level(u8),
    Seed(u64),
    Variant(Variant),
    Lines(usize),
    Overhead(Duration),
    StandingRoll(&'a str),
    Pondering(bool),
}

/// What options act on: an engine, alone or in a front end.
pub trait Configurable {
    fn engine(&mut self) -> &mut Engine;

    /// A front end hands on to its engine what it has no use for, and the engine refuses that.
    fn apply(&mut self, option: FrontEndOption) -> Result<()>;
}

impl Configurable for Engine {
    fn engine(&mut self) -> &mut Engine {
        self
    }

    fn apply(&mut self, option: FrontEndOption) -> Result<()> {
        match option {
            FrontEndOption::Level(level) => self.set_skill(level),
            _ => refuse!(Syntax, "that option is only for the text protocol"),
        }
    }
}

#[doc(hidden)]
impl Engine {
    /// Sets one of the engine's own [`OPTIONS`].
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        EngineOption::named(name)?.set(self, value)
    }

    /// Forgets earlier searches, for a change after which their values would not hold.
    fn afresh(&mut self) -> &mut Engine {
        self.new_game();
        self
    }
}

/// What an option takes, as UCI declares it. This describes other engines' options too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Spin { default: i64, min: i64, max: i64 },
    Check { default: bool },
    Combo { default: String, choices: Vec<String> },
    Text { default: String },
    Button,
}

impl OptionKind {
    /// `value` as the declaration of the option `name` spells it. Refuses one that it lacks.
    pub fn spelling(&self, name: &str, value: &str) -> Result<String> {
        Ok(match self {
            OptionKind::Spin { min, max, .. } => number(name, value, &(*min..=*max))?.to_string(),
            OptionKind::Check { .. } => choice(name, value, &BOOLEANS)?.to_string(),
            OptionKind::Combo { choices, .. } => {
                let choices: Vec<_> = choices.iter().map(|word| (word.as_str(), word)).collect();
                choice(name, value, &choices)?.clone()
            }
            OptionKind::Text { .. } | OptionKind::Button => value.to_owned(),
        })
    }
}

const BOOLEANS: [(&str, bool); 2] = [("false", false), ("true", true)];

fn number<T>(name: &str, value: &str, range: &RangeInclusive<T>) -> Result<T>
where
    T: std::str::FromStr + std::fmt::Display + PartialOrd,
{
    let (min, max) = (range.start(), range.end());
    match value.trim().parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => refuse!(Limit, "{name} must be a number from {min} to {max}, not {}", quoted(value)),
    }
}

fn choice<T: Copy>(name: &str, value: &str, choices: &[(&str, T)]) -> Result<T> {
    let Some(found) = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(value.trim()))
    else {
        let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        refuse!(Syntax, "{name} must be {}, not {}", words.join(" or "), quoted(value))
    };
    Ok(found.1)
}

type Setter<T> = fn(&mut dyn Configurable, T) -> Result<()>;
type ReadAndApply = dyn Fn(&mut dyn Configurable, &str) -> Result<()> + Send + Sync;

pub struct EngineOption {
    pub name: &'static str,
    pub kind: OptionKind,
    effect: Box<ReadAndApply>,
}

impl EngineOption {
    fn new(
        name: &'static str,
        kind: OptionKind,
        effect: impl Fn(&mut dyn Configurable, &str) -> Result<()> + Send + Sync + 'static,
    ) -> EngineOption {
        EngineOption { name, kind, effect: Box::new(effect) }
    }

    /// Finds an option by its name in any letter case.
    pub fn named(name: &str) -> Result<&'static EngineOption> {
        match OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name)) {
            Some(option) => Ok(option),
            None => refuse!(Syntax, "there is no option {}", quoted(name)),
        }
    }

    /// Reads `value` and applies it. A refusal leaves the old value.
    pub fn set(&self, on: &mut dyn Configurable, value: &str) -> Result<()> {
        (self.effect)(on, value.trim())
    }
}

fn spin(
    name: &'static str,
    default: u64,
    range: RangeInclusive<u64>,
    effect: Setter<u64>,
) -> EngineOption {
    // GUIs keep a spin in 32 bits. Larger values are accepted all the same.
    let declared = |number: u64| i32::try_from(number).unwrap_or(i32::MAX).into();
    let [default, min, max] = [default, *range.start(), *range.end()].map(declared);
    let kind = OptionKind::Spin { default, min, max };
    EngineOption::new(name, kind, move |on, value| effect(on, number(name, value, &range)?))
}

/// Off by default.
fn check(name: &'static str, effect: Setter<bool>) -> EngineOption {
    let kind = OptionKind::Check { default: false };
    EngineOption::new(name, kind, move |on, value| effect(on, choice(name, value, &BOOLEANS)?))
}

/// The first choice is the default.
fn combo<T: Copy + Sync>(
    name: &'static str,
    choices: &'static [(&'static str, T)],
    effect: Setter<T>,
) -> EngineOption {
    let words: Vec<_> = choices.iter().map(|choice| choice.0.to_owned()).collect();
    let kind = OptionKind::Combo { default: words[0].clone(), choices: words };
    EngineOption::new(name, kind, move |on, value| effect(on, choice(name, value, choices)?))
}

/// Empty by default.
fn text(name: &'static str, effect: fn(&mut dyn Configurable, &str) -> Result<()>) -> EngineOption {
    EngineOption::new(name, OptionKind::Text { default: String::new() }, effect)
}
