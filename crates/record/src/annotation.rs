//! What people say of a game: marks, comments and variations.

use std::collections::BTreeMap;

use aleator_base::{is_unseen, printable};
use aleator_rules::Game;
use serde::{Deserialize, Serialize};

use super::turns::{Turn, turns_of};

/// The marks that may follow a move, in the order of their glyphs, from 1.
pub(crate) const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
/// The other signs in common use, with their glyphs. A glyph is shown as the first of its signs.
const SIGNS: [(&str, u8); 19] = [
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

pub type Annotations = BTreeMap<usize, Annotation>;

/// What is said of the turn that has just been played.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Annotation {
    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    /// Empty for none.
    pub comment: String,
    /// What might have been played instead of the turn.
    pub variations: Vec<Variation>,
}

/// A line of play that was not taken.
///
/// ```
/// # use aleator_record as aleator;
/// let record: aleator::Record = "1. e4 {[%roll 51]} (1. d4 {Calmer.} d5) *".parse()?;
/// let variation = &record.annotations[&1].variations[0];
/// assert_eq!(variation.turns()[1].san(), "d5");
/// assert_eq!(variation.annotations[&1].comment, "Calmer.");
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variation {
    /// Its moves, from the position before the turn that it replaces. They need no rolls.
    pub game: Game,
    /// What is said, under the number of its own steps played before it.
    pub annotations: Annotations,
}

impl Variation {
    /// A variation of which nothing is said.
    pub fn new(game: Game) -> Variation {
        Variation { game, annotations: Annotations::new() }
    }

    /// Its turns. A skip that the last move earns is not among them.
    pub fn turns(&self) -> Vec<Turn> {
        let mut turns = turns_of(&self.game);
        turns.pop_if(|turn| turn.is_skip());
        turns
    }
}

impl Annotation {
    /// Adds to the comment, on one line. What a comment in PGN cannot hold is changed at once, so
    /// that it reads back as it stands here: braces become round brackets, control characters are
    /// spelled out, and a `[%` that would be taken for a roll or starts no whole command gets a space.
    pub fn add_comment(&mut self, comment: &str) {
        let mut words = String::new();
        for word in comment.replace(is_unseen, "").split_whitespace() {
            words.extend([" ", &printable(word).replace('{', "(").replace('}', ")")]);
        }
        // Version 0.1.0 gave this command no operand, which other programs refuse.
        let words = words.replace("[%review]", "[%review 0.1.0]");
        let mut parts = words.split("[%");
        let first = parts.next().unwrap_or_default();
        self.comment += if self.comment.is_empty() { first.trim_start() } else { first };
        for part in parts {
            self.comment.extend([if is_command(part) { "[%" } else { "[ %" }, part]);
        }
    }

    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.glyphs.is_empty() && self.comment.is_empty() && self.variations.is_empty()
    }

    pub(super) fn append(&mut self, other: Annotation) {
        self.glyphs.extend(other.glyphs);
        self.add_comment(&other.comment);
        self.variations.extend(other.variations);
    }

    /// The glyph that a sign such as `!?` or `+-` stands for.
    pub(super) fn glyph_of(sign: &str) -> Option<u8> {
        signs().find(|entry| entry.0 == sign).map(|entry| entry.1)
    }
}

fn signs() -> impl Iterator<Item = (&'static str, u8)> {
    SUFFIXES.into_iter().zip(1..).chain(SIGNS)
}

/// Whether what follows a `[%` is a name, an operand and `]`, and is no roll.
fn is_command(text: &str) -> bool {
    let command = text.split_once(']').and_then(|parts| parts.0.split_once(' '));
    after_roll_name(text).is_none()
        && command.is_some_and(|(name, operand)| !name.is_empty() && !operand.is_empty())
}

fn after_roll_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at_checked(4)?;
    (name.eq_ignore_ascii_case("roll") && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

/// Splits a comment at `[%roll`, in any letter case.
pub(super) fn find_rolls(comment: &str) -> Option<(&str, &str)> {
    let split = |(start, _)| Some((&comment[..start], after_roll_name(&comment[start + 2..])?));
    comment.match_indices("[%").find_map(split)
}

/// A turn with all that is said of any of its rolls, ready to be written.
pub struct AnnotatedTurn<'a> {
    pub turn: Turn,
    pub glyphs: Vec<u8>,
    pub comment: String,
    pub variations: Vec<&'a Variation>,
    /// Where the turn has several moves, the part of the glyphs and the comment that each has.
    pub by_move: Vec<Remark>,
}

/// What is said of one move among the several of a turn.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Remark {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

impl AnnotatedTurn<'_> {
    /// Its glyphs as they follow a move in print, such as `!? +-`.
    pub fn signs(&self) -> String {
        let sign = |glyph: &u8| Some(signs().find(|entry| entry.1 == *glyph)?.0);
        self.glyphs.iter().filter_map(sign).collect::<Vec<_>>().join(" ")
    }
}

/// The comment before the first turn, and the turns.
pub fn annotated_turns(
    turns: Vec<Turn>,
    annotations: &Annotations,
) -> (String, Vec<AnnotatedTurn<'_>>) {
    let comment = |steps| {
        let mut whole = Annotation::default();
        annotations.range(steps).for_each(|(_, said)| whole.add_comment(&said.comment));
        whole.comment
    };
    let annotate = |turn: Turn| {
        let steps = turn.steps.start + 1..turn.steps.end + 1;
        let said = || annotations.range(steps.clone()).map(|entry| entry.1);
        let remark = |step| {
            let said = annotations.get(&step);
            said.map_or_else(Remark::default, |said| Remark {
                glyphs: said.glyphs.clone(),
                comment: said.comment.clone(),
            })
        };
        AnnotatedTurn {
            by_move: steps.clone().filter(|_| turn.moves.len() > 1).map(remark).collect(),
            glyphs: said().flat_map(|said| said.glyphs.iter().copied()).collect(),
            variations: said().flat_map(|said| &said.variations).collect(),
            comment: comment(steps.clone()),
            turn,
        }
    };
    (comment(0..1), turns.into_iter().map(annotate).collect())
}
