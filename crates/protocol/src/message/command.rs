//! Commands to the engine. A line is read in two steps, its verb and then its arguments, because
//! what follows a refusal depends on which command was refused.

use std::fmt;

use aleator_base::{Result, quoted, refuse};
use aleator_rules::Roll;

use super::Go;

/// UCI's word for no text.
pub(super) const EMPTY: &str = "<empty>";

/// The first word of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Uci,
    IsReady,
    SetOption,
    NewGame,
    Position,
    Roll,
    Legal,
    Fen,
    Status,
    Eval,
    Diagram,
    Go,
    Stop,
    PonderHit,
    Quit,
    Help,
    /// Part of UCI, but with nothing to do in this engine.
    Ignored,
}

impl Verb {
    const STANDARD: [(&'static str, Verb); 11] = [
        ("uci", Verb::Uci),
        ("isready", Verb::IsReady),
        ("setoption", Verb::SetOption),
        ("ucinewgame", Verb::NewGame),
        ("position", Verb::Position),
        ("go", Verb::Go),
        ("stop", Verb::Stop),
        ("ponderhit", Verb::PonderHit),
        ("quit", Verb::Quit),
        ("debug", Verb::Ignored),
        ("register", Verb::Ignored),
    ];
    const OURS: [(&'static str, Verb); 7] = [
        ("roll", Verb::Roll),
        ("legal", Verb::Legal),
        ("fen", Verb::Fen),
        ("status", Verb::Status),
        ("eval", Verb::Eval),
        ("d", Verb::Diagram),
        ("help", Verb::Help),
    ];

    /// Reads a verb in any letter case.
    fn among(verbs: &[(&str, Verb)], word: &str) -> Option<Verb> {
        verbs.iter().find(|entry| entry.0.eq_ignore_ascii_case(word)).map(|entry| entry.1)
    }
}

/// A line, parted at its verb.
#[derive(Clone, Copy)]
pub(crate) struct SplitCommand<'a> {
    /// What stands before the verb.
    pub unknown: &'a str,
    /// The verb as written, or with none the first word.
    pub word: &'a str,
    pub verb: Option<Verb>,
    pub rest: &'a str,
}

/// Finds a line's verb. As UCI asks, one of its own may follow unknown words.
pub(crate) fn split_command(line: &str) -> SplitCommand<'_> {
    let (word, rest) = first_word(line);
    let first = SplitCommand { unknown: "", word, verb: Verb::among(&Verb::OURS, word), rest };
    let mut tail = line;
    while first.verb.is_none() && !tail.is_empty() {
        let (word, rest) = first_word(tail);
        if let verb @ Some(_) = Verb::among(&Verb::STANDARD, word) {
            let unknown = line.trim_end().strip_suffix(tail.trim_end()).unwrap_or_default();
            return SplitCommand { unknown, word, verb, rest };
        }
        tail = rest;
    }
    first
}

/// A whole command, as a manager sends it. It displays with no end of line.
pub enum Command<'a> {
    Uci,
    IsReady,
    /// A button has no value.
    SetOption(&'a str, Option<String>),
    NewGame,
    Position(PositionCommand<'a>),
    Roll(Roll),
    Go(Go),
    Stop,
    Quit,
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Uci => f.write_str("uci"),
            Command::IsReady => f.write_str("isready"),
            Command::SetOption(name, value) => {
                write!(f, "setoption name {name}")?;
                value.iter().try_for_each(|value| write!(f, " value {value}"))
            }
            Command::NewGame => f.write_str("ucinewgame"),
            Command::Position(PositionCommand { fen, tokens }) => {
                match fen {
                    Some(fen) => write!(f, "position fen {fen}")?,
                    None => f.write_str("position startpos")?,
                }
                if tokens.is_empty() { Ok(()) } else { write!(f, " moves {tokens}") }
            }
            Command::Roll(roll) => write!(f, "roll {roll}"),
            Command::Go(go) => go.fmt(f),
            Command::Stop => f.write_str("stop"),
            Command::Quit => f.write_str("quit"),
        }
    }
}

/// Splits off the first word. Neither part has space around it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// What stands before and after the first `keyword`. With no such word, all stands before it.
pub(super) fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim_end(), after);
        }
        rest = after;
    }
    (text, "")
}

/// The arguments of `setoption`.
#[derive(Debug, PartialEq, Eq)]
pub struct Setting<'a> {
    /// With single spaces between its words.
    pub name: String,
    /// As written, for it may be a path.
    pub value: &'a str,
}

impl Setting<'_> {
    pub fn parse(arguments: &str) -> Result<Setting<'_>> {
        let (keyword, rest) = first_word(arguments);
        let (name, value) = split_at_keyword(rest, "value");
        if !keyword.eq_ignore_ascii_case("name") || name.is_empty() {
            refuse!(Syntax, "write setoption name NAME value VALUE, not {}", quoted(arguments));
        }
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Setting { name, value: Setting::text(value) })
    }

    /// The text that a value stands for.
    pub fn text(value: &str) -> &str {
        if value == EMPTY { "" } else { value }
    }
}

/// The arguments of `position`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionCommand<'a> {
    /// `None` for the starting position.
    pub fen: Option<&'a str>,
    /// Parted by white space.
    pub tokens: &'a str,
}

impl<'a> PositionCommand<'a> {
    pub fn parse(arguments: &'a str) -> Result<PositionCommand<'a>> {
        let (start, tokens) = split_at_keyword(arguments.trim(), "moves");
        let (kind, rest) = first_word(start);
        if kind.eq_ignore_ascii_case("fen") {
            return Ok(PositionCommand { fen: Some(rest), tokens });
        }
        if !kind.eq_ignore_ascii_case("startpos") {
            refuse!(Syntax, "position needs startpos or fen, not {}", quoted(kind));
        }
        if !rest.is_empty() {
            refuse!(Syntax, "startpos is followed by {}, not by moves", quoted(first_word(rest).0));
        }
        Ok(PositionCommand { fen: None, tokens })
    }

    /// The tokens added to `earlier`, if this is the same game carried on.
    pub(crate) fn beyond(self, earlier: PositionCommand) -> Option<&'a str> {
        let added = self.tokens.strip_prefix(earlier.tokens)?;
        let between_tokens =
            earlier.tokens.is_empty() || added.chars().next().is_none_or(char::is_whitespace);
        (self.fen == earlier.fen && between_tokens).then_some(added)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_keeps_the_spaces_of_its_value_only() {
        let setting = Setting::parse("NAME  Eval \t File Value my  value.net").unwrap();
        assert_eq!(setting, Setting { name: "Eval File".to_owned(), value: "my  value.net" });
        assert_eq!(Setting::parse("name Roll value <empty>").unwrap().value, "");
        assert_eq!(Setting::parse("name Roll").unwrap().value, "");
        for text in ["", "Hash 5", "name", "name value 5"] {
            assert!(Setting::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_game_is_carried_on_only_from_the_same_start_and_whole_tokens() {
        let beyond = |now, then| {
            PositionCommand::parse(now).unwrap().beyond(PositionCommand::parse(then).unwrap())
        };
        assert_eq!(beyond("startpos moves e2e4", "startpos"), Some("e2e4"));
        assert_eq!(beyond("startpos moves e2e4 e7e5", "startpos moves e2e4"), Some(" e7e5"));
        assert_eq!(beyond("startpos moves O-O-O", "startpos moves O-O"), None);
        assert_eq!(beyond("startpos moves e2e4", "startpos moves e2e4 e7e5"), None);
        assert_eq!(beyond("fen a moves e2e4", "fen b"), None);
    }
}
