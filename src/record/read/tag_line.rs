//! Reading one tag: `[White "Tim Spanton"]`.

use crate::record::tags::is_name_char;

/// The name, the opening quotation mark and what follows it, if `text` starts as a tag does.
pub(super) fn opening(text: &str) -> Option<(&str, char, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c| !is_name_char(c))?);
    let mut rest = rest.trim_start().chars();
    let quote = rest.next().filter(|c| matches!(c, '"' | '“' | '”' | '„' | '\'' | '‘'))?;
    (!name.is_empty()).then_some((name, quote, rest.as_str()))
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
            && let Some(after) = rest.trim_start().strip_prefix(']')
        {
            return Some((name, value, after));
        } else {
            value.push(c);
        }
    }
    None
}
