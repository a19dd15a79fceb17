//! Reading one tag: `[White "Tim Spanton"]`.

use crate::tags::is_name_char;

/// The longest comment that may stand inside a tag's brackets.
const MAX_COMMENT: usize = 200;

/// Passes over the spaces and comments between the parts of a tag.
fn after_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = || text.bytes().take(MAX_COMMENT).position(|byte| byte == b'}');
        match text.starts_with('{').then(end).flatten() {
            Some(end) => text = &text[end + 1..],
            None => return text,
        }
    }
}

/// The name after the `[` that `text` starts with, which may be empty, and what follows.
fn name(text: &str) -> Option<(&str, &str)> {
    let text = after_gap(text.strip_prefix('[')?);
    let (name, rest) = text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()));
    Some((name, after_gap(rest)))
}

/// The name, the opening quotation mark and what follows it, if `text` starts as a tag does.
pub(super) fn opening(text: &str) -> Option<(&str, char, &str)> {
    let (name, rest) = name(text)?;
    let mut rest = rest.chars();
    let quote = rest.next().filter(|c| matches!(c, '"' | '“' | '”' | '„' | '\'' | '‘'))?;
    (!name.is_empty()).then_some((name, quote, rest.as_str()))
}

/// If a line of tags ends between the parts of one, as the standard allows, that tag so far.
pub(super) fn unfinished(mut line: &str) -> Option<&str> {
    line = line.trim();
    if line.ends_with(']') {
        return None;
    }
    while let Some((_, _, rest)) = read(line) {
        line = rest.trim_start();
    }
    let (_, value) = name(line)?;
    (value.is_empty() || value.len() > 1 && value.starts_with('"') && value.ends_with('"'))
        .then_some(line)
}

/// The name and value of the tag that `text` starts with, and the text after it.
pub(super) fn read(text: &str) -> Option<(&str, String, &str)> {
    let (name, quote, rest) = opening(text)?;
    let closes = |c| match quote {
        '"' => c == '"',
        '\'' | '‘' => matches!(c, '\'' | '’'),
        _ => matches!(c, '"' | '“' | '”'),
    };
    let mut value = String::new();
    let mut chars = rest.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        // People leave quotation marks and backslashes unescaped, so only `"]` ends a value.
        if c == '\\' && rest.starts_with(['"', '\\']) && rest != "\"]" {
            value.extend(chars.next());
        } else if closes(c)
            && let Some(after) = after_gap(rest).strip_prefix(']')
        {
            return Some((name, value, after));
        } else {
            value.push(c);
        }
    }
    None
}
