//! The `option` lines with which an engine says what can be set.

use std::fmt;

use aleator_engine::options::OptionKind;

use super::command::{EMPTY, first_word, split_at_keyword};

/// An engine declares this option, as false, to say that it answers a `go` that has no limit.
pub const USES_LIMITS: &str = "UsesLimits";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub name: String,
    pub kind: OptionKind,
}

impl Declaration {
    /// Reads what follows `option`. A declaration that makes no sense is taken to allow any text.
    pub fn parse(arguments: &str) -> Declaration {
        let (name, rest) = split_at_keyword(first_word(arguments).1, "type");
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let (kind, rest) = first_word(rest);
        let after = |keyword| split_at_keyword(rest, keyword).1;
        let number = |keyword| first_word(after(keyword)).0.parse().ok();
        let kind = match kind {
            "spin" => number("min").zip(number("max")).map(|(min, max)| OptionKind::Spin {
                default: number("default").unwrap_or(min),
                min,
                max,
            }),
            "check" => Some(OptionKind::Check { default: after("default") == "true" }),
            "combo" => {
                let (default, mut rest) = split_at_keyword(after("default"), "var");
                let mut choices = Vec::new();
                while !rest.is_empty() {
                    let (choice, more) = split_at_keyword(rest, "var");
                    choices.push(choice.to_owned());
                    rest = more;
                }
                let default = default.to_owned();
                (!choices.is_empty()).then_some(OptionKind::Combo { default, choices })
            }
            "button" => Some(OptionKind::Button),
            _ => None,
        };
        let text = || OptionKind::Text { default: super::Setting::text(after("default")).into() };
        Declaration { name, kind: kind.unwrap_or_else(text) }
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            OptionKind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {default} var {}", choices.join(" var "))
            }
            OptionKind::Text { default } if default.is_empty() => {
                write!(f, "string default {EMPTY}")
            }
            OptionKind::Text { default } => write!(f, "string default {default}"),
            OptionKind::Button => f.write_str("button"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_reads_back_as_it_was_written() {
        for arguments in [
            "name Skill Level type spin default 20 min -5 max 20",
            "name Ponder type check default true",
            "name Style type combo default Very Solid var Very Solid var Risky",
            "name Book File type string default my book.bin",
            "name Path type string default <empty>",
            "name Clear Hash type button",
        ] {
            assert_eq!(Declaration::parse(arguments).to_string(), format!("option {arguments}"));
        }
    }
}
