//! Results that are not written in the standard's way.

use aleator_rules::plain_dash;

use super::words::{self, DRAW};

/// Ends an error about a result.
pub(super) const USUAL_RESULTS: &str =
    "write the result as 1-0, 0-1 or 1/2-1/2, or as * if it is none of those";
/// More bytes than any result has in words.
const MAX_PHRASE: usize = 40;

/// What a `Result` tag says.
pub(super) fn in_tag(value: &str) -> Option<&'static str> {
    let value: String = value.trim().chars().map(plain_dash).collect();
    match value.replace([' ', ':', '/'], "").as_str() {
        "*" | "-" => Some("*"),
        "+-" | "+--" => Some("1-0"),
        "-+" | "--+" => Some("0-1"),
        "=" | "=-=" | "0.5" | "0,5-0,5" => Some(DRAW),
        // A remark may follow, such as `(forfeit)`.
        _ => words::result(&value).or_else(|| in_words(&value)).map(|found| found.0),
    }
}

/// The result that `text` means if the rest of its line says only that, and what follows.
pub(super) fn in_words(text: &str) -> Option<(&'static str, &str)> {
    let end = text.bytes().chain([b'\n']).take(MAX_PHRASE).position(|byte| byte == b'\n')?;
    let phrase = text[..end].trim_end_matches(['.', '!', ' ']).to_lowercase();
    let (side, deed) = match Vec::from_iter(phrase.split_whitespace())[..] {
        ["draw" | "drawn"] | ["draw", "agreed"] | ["agreed" | "game", "draw" | "drawn"] => {
            return Some((DRAW, &text[end..]));
        }
        [side, deed] | [side, deed, "on", "time"] | [side, deed, "by", _] => (side, deed),
        _ => return None,
    };
    let result = match (side, deed) {
        ("white", "wins" | "won") | ("black", "resigns" | "resigned" | "loses" | "lost") => "1-0",
        ("black", "wins" | "won") | ("white", "resigns" | "resigned" | "loses" | "lost") => "0-1",
        _ => return None,
    };
    Some((result, &text[end..]))
}

/// Whether a word has the shape of a score, as `1-1` and `½:0` have.
pub(super) fn is_score(word: &str) -> bool {
    let is_points = |points| matches!(points, "0" | "1" | "2" | "3" | "½" | "1/2" | "0.5");
    let parts = word.split_once(|c| matches!(plain_dash(c), '-' | ':'));
    parts.is_some_and(|(white, black)| is_points(white) && is_points(black))
}
