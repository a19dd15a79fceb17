//! Rolls as players type them among their moves, such as `1. QBP e4`, `[Q,B,P] e4` or `531:e2e4`.
//! They are put in round brackets, so that later stages know only the inventor's notation.

use aleator_rules::{Piece, plain_dash};

use super::json_text;
use super::words::{self, Word};

/// The most bytes in a roll, which may be spelled out as `(bishop, knight, knight)`.
const MAX_LENGTH: usize = 40;

/// How a game's rolls have been typed so far. It shows what a doubtful word is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Habit {
    #[default]
    None,
    Digits,
    Letters,
}

/// Rewrites the moves that a line starts with. Comments and sentences stay as they are.
pub(super) fn bracket_rolls(line: &str, habit: &mut Habit) -> String {
    let (mut tidy, mut rest, mut last) = (String::new(), line, None);
    loop {
        let text = rest.trim_start();
        tidy += &rest[..rest.len() - text.len()];
        let before = last.take();
        rest = if let Some((_, after)) = words::bracketed_roll(text) {
            after
        } else if before != Some(Word::Signs("("))
            && let Some((roll, after)) =
                typed_roll(text, matches!(before, Some(Word::Number(_))), habit)
        {
            tidy.extend(["(", &roll, ")"]);
            rest = after;
            continue;
        } else {
            match words::next(text) {
                (Word::Signs("" | ";" | "[") | Word::Other(_), _) => return tidy + text,
                (Word::Signs("{"), _) if json_text::starts_object(text) => return tidy + text,
                (Word::Signs("{"), after) => after.split_once('}').map_or("", |parts| parts.1),
                (Word::Signs("$"), after) => after.trim_start_matches(char::is_numeric),
                (word, after) => {
                    last = Some(word);
                    after
                }
            }
        };
        tidy += &text[..text.len() - rest.len()];
    }
}

/// The dice that `text` starts with, if they can be nothing else there, and what follows them.
fn typed_roll<'a>(text: &'a str, numbered: bool, habit: &mut Habit) -> Option<(String, &'a str)> {
    let closer = [('[', ']'), ('(', ')')].into_iter().find(|pair| text.starts_with(pair.0));
    let ends = |c: char| closer.map_or(c.is_whitespace() || c == ':', |pair| c == pair.1);
    let head = text.char_indices().take_while(|entry| entry.0 < MAX_LENGTH);
    let (end, _) = head.chain([(text.len(), ' ')]).find(|entry| ends(entry.1))?;
    let (written, after) = match closer {
        Some(_) => (&text[1..end], &text[end + 1..]),
        None => text.split_at(end),
    };
    let dice = dice(written).filter(|_| words::result(text).is_none())?;
    let is_digits = dice.starts_with(|c: char| c.is_ascii_digit());
    let own = if is_digits { Habit::Digits } else { Habit::Letters };
    let (has_colon, is_single) = (after.starts_with(':'), dice.chars().count() == 1);
    let next = after.strip_prefix(':').unwrap_or(after).trim_start();
    let is_token = has_colon && after.len() == next.len() + 1;
    // `B:c4` is an old way to write a capture, and `Nb:c4` too.
    let is_capture = is_token && !is_digits && (is_single || written.contains(char::is_lowercase));
    let is_expected = *habit == own || numbered && !is_capture;
    let is_plain = match own {
        Habit::Digits => is_token || !is_single && closer.is_some(),
        _ => !is_single && (closer.is_some() || !written.contains(char::is_lowercase)),
    };
    let is_last = is_expected && !is_single && !written.contains(['-', '/']);
    let rest = match words::next(next).0 {
        Word::Move(_) if is_plain || is_expected => next,
        Word::Null if is_plain && has_colon || is_expected => next,
        Word::Result(_) | Word::Signs("" | "{") if is_last => after.trim_start_matches(':'),
        // After a failed roll in check comes another.
        _ if is_last && self::dice(next.split_whitespace().next()?).is_some() => next,
        _ => return None,
    };
    *habit = own;
    Some((dice, rest))
}

/// A roll with one character for each die, and nothing between them.
fn dice(written: &str) -> Option<String> {
    let named = |word: &str| {
        let is_it = |piece: &Piece| word.len() > 3 && word.eq_ignore_ascii_case(&piece.to_string());
        Piece::ALL.into_iter().find(is_it).map_or(word.to_owned(), |piece| piece.letter().into())
    };
    let parts = |c: char| c.is_whitespace() || ",-/+\u{fe0e}\u{fe0f}".contains(plain_dash(c));
    let written = Some(written).filter(|text| text.len() < MAX_LENGTH)?;
    let dice: String = written.split(parts).map(named).collect();
    // `Bb5` could be taken for three dice.
    let is_mixed = dice.contains(char::is_numeric) && !dice.chars().all(char::is_numeric);
    (!is_mixed && words::variant_of_roll(&dice).is_some()).then_some(dice)
}
