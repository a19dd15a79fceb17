//! Other people's text, made fit to show.

use std::borrow::Cow;

/// `text` as one line that a terminal or a log shows and does not obey: control characters, and
/// those that reverse the direction of writing, are spelled out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() || matches!(c, '\u{202d}' | '\u{202e}');
    if !text.contains(acts) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if acts(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// Whether a character shows as nothing, and is only left over from how a file was saved or joined.
pub fn is_unseen(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A count with its noun: `1 game`, `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Items as a sentence has them: `a, b and c`, where `link` is `and`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, link: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {link} {last}", items.join(", ")) }
}
