//! A game's file as people type and paste it, made into plain TOML line for line.

/// The keys whose values are for people, and stay as they were written.
const WORDS: [&str; 3] = ["name", "title", "credit"];

/// Mends the line ends, the quotes and the spaces, and empties the fences of a block of code.
pub(super) fn tidied(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.starts_with('{') {
        return text.to_owned();
    }
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.map(tidied_line).collect::<Vec<_>>().join("\n")
}

fn tidied_line(line: &str) -> String {
    if line.trim_start().starts_with("```") {
        return String::new();
    }
    let straightened = match line.contains(['"', '\'']) {
        true => line.to_owned(),
        false if line.contains(['“', '”']) => line.replace(['“', '”'], "\""),
        false => line.replace(['‘', '’'], "'"),
    };
    let key = plain(straightened.split(['=', '＝']).next().unwrap_or_default());
    match straightened.find(['"', '\'']).filter(|_| WORDS.contains(&key.trim())) {
        Some(start) => plain(&straightened[..start]) + straightened[start..].trim_end(),
        None => plain(&straightened),
    }
}

/// With ASCII in place of odd spaces and of the wide letters of East Asian keyboards.
fn plain(text: &str) -> String {
    let letter = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.chars().map(letter).collect()
}
