//! The engine's settings by name, for the text protocols.

use super::{DEFAULT_HASH, Engine, MAX_HASH, MAX_SKILL, MAX_THREADS};
use crate::error::{Result, quoted, refuse};

/// What values an option takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OptionKind {
    Spin {
        default: i64,
        min: i64,
        max: i64,
    },
    Check {
        default: bool,
    },
    Combo {
        default: &'static str,
        choices: &'static [&'static str],
    },
    /// Empty by default.
    Text,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EngineOption {
    pub name: &'static str,
    pub kind: OptionKind,
}

const fn spin(name: &'static str, default: usize, max: usize) -> EngineOption {
    EngineOption {
        name,
        kind: OptionKind::Spin { default: default as i64, min: 1, max: max as i64 },
    }
}

const fn combo(name: &'static str, choices: &'static [&'static str]) -> EngineOption {
    EngineOption { name, kind: OptionKind::Combo { default: choices[0], choices } }
}

pub(crate) const OPTIONS: &[EngineOption] = &[
    spin("Hash", DEFAULT_HASH, MAX_HASH),
    spin("Threads", 1, MAX_THREADS),
    spin("Skill Level", MAX_SKILL as usize, MAX_SKILL as usize),
    combo("Evaluation", &["network", "handmade"]),
    EngineOption { name: "EvalFile", kind: OptionKind::Text },
    EngineOption { name: "Exact", kind: OptionKind::Check { default: false } },
    combo("Quiescence", &["auto", "on", "off"]),
];

impl EngineOption {
    /// The number given, the place of the choice, or 1 for true. Text has no number.
    fn read(&self, value: &str) -> Result<usize> {
        let (name, shown) = (self.name, quoted(value));
        let choices = match self.kind {
            OptionKind::Spin { min, max, .. } => match value.parse::<i64>() {
                Ok(number) if (min..=max).contains(&number) => return Ok(number as usize),
                _ => refuse!(Limit, "{name} must be a number from {min} to {max}, not {shown}"),
            },
            OptionKind::Check { .. } => &["false", "true"],
            OptionKind::Combo { choices, .. } => choices,
            OptionKind::Text => return Ok(0),
        };
        match choices.iter().position(|choice| choice.eq_ignore_ascii_case(value)) {
            Some(index) => Ok(index),
            None => refuse!(Syntax, "{name} must be {}, not {shown}", choices.join(" or ")),
        }
    }
}

impl Engine {
    /// Sets one of [`OPTIONS`], named in any letter case. A refusal changes nothing.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let Some(option) = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name))
        else {
            refuse!(Syntax, "there is no option {}", quoted(name))
        };
        let value = value.trim();
        let number = option.read(value)?;
        match option.name {
            "Hash" => return self.set_hash(number),
            "Threads" => return self.set_threads(number),
            "Skill Level" => return self.set_skill(number as u8),
            "EvalFile" => self.evaluation.set_file(value)?,
            "Evaluation" => self.evaluation.handmade = number == 1,
            "Exact" => self.exact = number == 1,
            _ => self.quiescence = [None, Some(true), Some(false)][number],
        }
        // What the table holds was found in another way.
        self.new_game();
        Ok(())
    }
}
