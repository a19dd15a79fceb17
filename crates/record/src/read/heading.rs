//! The lines above a game in a blog that say who played it: `Ann Lee (1850) - Ben Ode`.

use aleator_rules::plain_dash;

/// The longest line that can be a heading, in bytes.
const MAX_LENGTH: usize = 120;
/// The words of a name that have no capital.
const PARTICLES: [&str; 12] =
    ["al", "bin", "da", "de", "del", "den", "der", "di", "la", "le", "van", "von"];
/// Words that show a title to be no pair of names, as in `Diced Chess - Part One`.
const NO_NAMES: [&str; 8] =
    ["chess", "game", "part", "round", "variant", "opening", "resigns", "wins"];

/// A player's name, and the rating that followed it in brackets.
pub(super) type NamedPlayer<'a> = (&'a str, Option<&'a str>);

/// White and Black, if the line says only who they are.
pub(super) fn players(line: &str) -> Option<[NamedPlayer<'_>; 2]> {
    let line = bare(line)?;
    let is_link = |word: &&str| {
        let is_dash = word.chars().map(plain_dash).eq(['-']);
        is_dash
            || ["v", "v.", "vs", "vs.", "versus"]
                .iter()
                .any(|v| word.eq_ignore_ascii_case(v) && *word != "V.")
    };
    let link = line.split_whitespace().find(is_link)?;
    let mut places =
        line.match_indices(link).map(|(start, _)| (&line[..start], &line[start + link.len()..]));
    let (white, black) = places.find(|(left, right)| {
        left.ends_with(char::is_whitespace) && right.starts_with(char::is_whitespace)
    })?;
    Some([player(white)?, player(black)?])
}

/// The player that a line such as `White: Ann Lee` names for `side`.
pub(super) fn labelled<'a>(line: &'a str, side: &str) -> Option<NamedPlayer<'a>> {
    let (label, name) = bare(line)?.split_once(':')?;
    label.trim().eq_ignore_ascii_case(side).then(|| player(name))?
}

/// The line as a title, unless it reads as a sentence or the start of one.
pub(super) fn title(line: &str) -> Option<&str> {
    bare(line).filter(|line| {
        line.contains(char::is_alphabetic) && !line.ends_with(['.', ',', ':', ';', ']'])
    })
}

/// A short line, less the signs of Markdown.
fn bare(line: &str) -> Option<&str> {
    let is_mark = |c: char| c.is_whitespace() || matches!(c, '*' | '_' | '#');
    (line.len() <= MAX_LENGTH && !line.contains(['{', '}'])).then(|| line.trim_matches(is_mark))
}

fn player(text: &str) -> Option<NamedPlayer<'_>> {
    let text = text.trim();
    let is_rating =
        |text: &str| (3..=4).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_digit());
    let (name, rating) = match text.strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
        Some((name, rating)) if is_rating(rating) => (name.trim_end(), Some(rating)),
        _ => (text, None),
    };
    let words: Vec<&str> = name.split_whitespace().collect();
    let fits = |word: &&str| {
        let is_proper =
            words.len() == 1 || !word.starts_with(char::is_lowercase) || PARTICLES.contains(word);
        let ends_sentence = word.ends_with('.') && word.chars().count() > 4;
        is_proper
            && !ends_sentence
            && word.chars().all(|c| {
                c.is_alphanumeric() || "-'.,_".contains(c) || !c.is_ascii() && !"…—“”«»".contains(c)
            })
            && !NO_NAMES.iter().any(|other| word.eq_ignore_ascii_case(other))
    };
    (name.starts_with(char::is_alphabetic) && words.len() <= 5 && words.iter().all(fits))
        .then_some((name, rating))
}
