//! The words that PGN and the inventor's notation have in common.

use aleator_rules::{Variant, is_null_move, plain_dash, plain_piece};

use super::results;
use crate::{Annotation, FORGOTTEN_ROLL};

pub(super) const DRAW: &str = "1/2-1/2";

/// A move number as written: `12.`, or `12...` before a move of Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Number {
    pub value: u32,
    pub black: bool,
}

impl Number {
    pub const FIRST: Number = Number { value: 1, black: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word<'a> {
    Number(Number),
    /// `1-0`, `0-1`, `1/2-1/2` or `*`, however it was written.
    Result(&'static str),
    /// A sign that no move is made, such as `--`.
    Null,
    /// Something shaped like a move, with its marks.
    Move(&'a str),
    /// Signs or a bare number, such as `+-`, `!?` or `*****`.
    Signs(&'a str),
    Other(&'a str),
}

/// The word that `text` starts with, and the rest. Unless `text` is empty, the rest is shorter.
pub(super) fn next(text: &str) -> (Word<'_>, &str) {
    if let Some((result, rest)) = result(text) {
        return (Word::Result(result), rest);
    }
    if let Some((number, rest)) = number(text) {
        return (Word::Number(number), rest);
    }
    let (word, rest) = text.split_at(word_length(text));
    let bare = word.trim_end_matches(['.', '…', ':', '*', '_', '"', '\'', '”', '’']);
    let word = if word == "*" {
        Word::Result("*")
    } else if is_null_move(bare) {
        Word::Null
    } else if is_move(bare) || names_victim(bare) {
        Word::Move(bare)
    } else if word == "e.p." || !word.contains(char::is_alphabetic) && !results::is_score(word) {
        Word::Signs(word)
    } else {
        Word::Other(word)
    };
    (word, rest)
}

/// The words of a text, with no regard to comments.
fn all(mut text: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let (word, rest) = Some(text.trim_start()).filter(|text| !text.is_empty()).map(next)?;
        text = rest;
        Some(word)
    })
}

/// Whether a line starts as the moves of PGN do, and not as a title or a remark.
pub(super) fn starts_moves(line: &str) -> bool {
    // A few words tell, and a line may be long.
    let mut words = all(line).take(12).peekable();
    match words.peek() {
        Some(Word::Move(_) | Word::Signs("{")) => true,
        Some(Word::Number(_) | Word::Signs("1")) => words.any(|word| matches!(word, Word::Move(_))),
        _ => false,
    }
}

fn word_length(text: &str) -> usize {
    let ends = |c: char| c.is_whitespace() || "()[]{};,$".contains(c);
    let Some(first) = text.chars().next() else { return 0 };
    if ends(first) || matches!(first, '"' | '\'' | '“' | '‘') {
        return first.len_utf8();
    }
    // Asterisks may be the bold type of a move that follows.
    if matches!(first, '*' | '_') {
        return text.len() - text.trim_start_matches(['*', '_']).len();
    }
    let length = text.find(ends).unwrap_or(text.len());
    match text.as_bytes()[length..] {
        // The old way to write a promotion: e8(Q).
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => {
            let after = &text[length + 3..];
            text.len() - after.trim_start_matches(['+', '#', '!', '?']).len()
        }
        _ => length,
    }
}

/// The result that `text` starts with, and the rest.
pub(super) fn result(text: &str) -> Option<(&'static str, &str)> {
    let forms = [
        ("1", "0", "1-0"),
        ("0", "1", "0-1"),
        ("1/2", "1/2", DRAW),
        ("½", "½", DRAW),
        ("0.5", "0.5", DRAW),
    ];
    let whole = |rest: &&str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
    let pair = forms.iter().find_map(|&(white, black, result)| {
        let rest = text.strip_prefix(white)?.trim_start_matches(' ');
        let rest = rest.strip_prefix(|c| matches!(plain_dash(c), '-' | ':'))?;
        Some((result, rest.trim_start_matches(' ').strip_prefix(black).filter(whole)?))
    });
    let is_alone = || !results::is_score(&text[..word_length(text)]);
    pair.or_else(|| {
        Some((
            DRAW,
            text.strip_prefix("1/2")
                .or(text.strip_prefix('½'))
                .filter(|rest| whole(rest) && is_alone())?,
        ))
    })
}

/// The move number that `text` starts with, and the rest. Its dots may be spaced: `12. ... Kh6`.
fn number(text: &str) -> Option<(Number, &str)> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let value = text[..text.len() - after.len()].parse().ok().filter(|&value| value > 0)?;
    let rest = after.trim_start_matches(['.', '…', ' ', '\u{a0}']);
    let dots = after[..after.len() - rest.len()].trim();
    (!dots.is_empty()).then_some((Number { value, black: dots != "." }, rest))
}

/// Whether a word has the shape of a move in SAN or coordinates. The rules judge the rest.
fn is_move(word: &str) -> bool {
    let mut word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    for suffix in ["e.p", "ep", "ch", "mate"] {
        word = word.strip_suffix(suffix).unwrap_or(word);
    }
    let plain = || word.chars().map(|c| plain_dash(c).to_ascii_lowercase());
    if word.len() > 16 {
        return false;
    }
    let castles = plain().all(|c| matches!(c, 'o' | '0' | '-'))
        && plain().any(|c| c == '-')
        && matches!(plain().filter(|&c| c != '-').count(), 2 | 3);
    let fits = |c| {
        matches!(c, 'a'..='h' | '1'..='8' | '♔'..='♟' | '\u{fe0e}' | '\u{fe0f}')
            || "kqrnpx×:-=@(/".contains(c)
    };
    let square = |pair| matches!(pair, ('a'..='h', '1'..='8'));
    castles || plain().all(fits) && plain().zip(plain().skip(1)).any(square)
}

/// Whether a word is a capture such as `QxK`.
fn names_victim(word: &str) -> bool {
    let word = split_suffix(word).0.trim_end_matches(['+', '#']);
    let mut chars = word.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).map(plain_piece);
    let [Some(mover), Some('x' | 'X' | '×'), Some(victim), None] = [(); 4].map(|()| chars.next())
    else {
        return false;
    };
    "KQRBNPkqrnpabcdefgh".contains(mover) && "KQRBNPk".contains(victim)
}

/// A move without its `!` and `?`, and the glyph that they stand for.
pub(super) fn split_suffix(word: &str) -> (&str, Option<u8>) {
    let bare = word.trim_end_matches(['!', '?', '‼', '⁇', '⁉', '⁈']);
    (bare, Annotation::glyph_of(&word[bare.len()..]))
}

/// The variant that a roll belongs to.
pub fn variant_of_roll(roll: &str) -> Option<Variant> {
    Variant::with_dice().find(|variant| variant.parse_roll(roll).is_ok())
}

/// The few characters in brackets that `text` starts with, and the rest.
pub(super) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('(')?;
    let length = text.bytes().take(24).position(|byte| byte == b')')?;
    Some((text[..length].trim(), &text[length + 1..]))
}

/// The same if they are a roll, for a place where nothing else is likely.
pub(super) fn sure_roll(text: &str) -> Option<(&str, &str)> {
    bracketed(text).filter(|found| variant_of_roll(found.0).is_some())
}

/// The roll in brackets that `text` starts with, and the rest. A mistyped roll counts if a move
/// follows at once, so that it is refused and not passed over.
pub(super) fn bracketed_roll(text: &str) -> Option<(&str, &str)> {
    let (roll, rest) = bracketed(text)?;
    let mistyped = || {
        (roll == FORGOTTEN_ROLL || roll.len() <= 3 && roll.chars().all(char::is_alphanumeric))
            && matches!(next(rest).0, Word::Move(_) | Word::Null)
    };
    // With no move, three dice are more often a player's grade or the men of an ending: (165), (KRK).
    let is_played = || {
        let rest = rest.trim_start();
        matches!(next(rest).0, Word::Move(_)) || rest.starts_with("--")
    };
    let is_roll = variant_of_roll(roll).is_some_and(|variant| variant.dice() < 3 || is_played());
    (is_roll || mistyped()).then_some((roll, rest))
}
