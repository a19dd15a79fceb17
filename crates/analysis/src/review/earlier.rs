//! Removing what a review wrote in a record, of this version or an earlier one, and nothing else.

use aleator_record::{Annotation, Record, Variation};

use super::{LuckMark, MoveMark, capitalised};

pub(super) const ANNOTATOR: &str = "Aleator";
/// The comment on a variation of ours.
pub(super) const BEST: &str = "[%review best]";
/// Our sentences, with `*` for a word that varies.
const ACCOUNT: &str =
    "White's expected score: * at the start, * luck, * errors, * unexplained, * at the end.";
const CAUSES: [&str; 4] = [
    "* was * points better.",
    "* was * points better, and overlooking the skip cost * points.",
    "overlooking the skip cost * points.",
    "* with its skip was * points better.",
];

pub(super) fn cleared(record: &Record) -> Record {
    let mut record = record.clone();
    record.annotations.values_mut().for_each(clear);
    record.annotations.retain(|_, annotation| !annotation.is_empty());
    record
}

/// The names in an `Annotator` tag, but for ours.
pub(super) fn other_annotators(names: &str) -> impl Iterator<Item = &str> {
    names.split(", ").filter(|name| {
        let version = name.strip_prefix(ANNOTATOR).and_then(|rest| rest.strip_prefix(' '));
        !version
            .is_some_and(|version| version.starts_with(char::is_numeric) && !version.contains(' '))
    })
}

fn clear(annotation: &mut Annotation) {
    let Annotation { glyphs, comment, variations, .. } = annotation;
    variations.retain_mut(is_authors);
    if take_command(comment, "review").is_some() {
        take_sentence(comment, ACCOUNT);
    }
    let Some(luck) = take_command(comment, "luck") else { return };
    ["loss", "expect", "margin"].iter().for_each(|name| drop(take_command(comment, name)));
    if let Some(sum) = take_command(comment, "why") {
        take_reason(comment, &sum);
    }
    let is_shared = take_command(comment, "marked").is_some();
    // The figure may have been rounded up to a greater mark than the roll was given.
    let luck_marks = [1.0, 0.9996].map(|scale| LuckMark::of(scale * luck.parse::<f64>().ok()?));
    _ = luck_marks
        .iter()
        .flatten()
        .any(|mark| take_sentence(comment, &(capitalised(mark.name()) + ".")));
    let is_said = |mark: &MoveMark| {
        let name = capitalised(mark.name());
        // A turn may have up to three moves.
        let mut said =
            CAUSES.iter().flat_map(|cause| ["", "* ", "* * "].map(|more| format!("{more}{cause}")));
        said.any(|cause| take_sentence(comment, &format!("{name}: {cause}")))
    };
    if let Some(mark) = MoveMark::ALL.into_iter().find(is_said).filter(|_| !is_shared)
        && let Some(place) = glyphs.iter().rposition(|&glyph| glyph == mark.glyph())
    {
        glyphs.remove(place);
    }
}

/// A variation of ours becomes the author's once anything is added to it.
fn is_authors(variation: &mut Variation) -> bool {
    let mut was_ours = false;
    for annotation in variation.annotations.values_mut().filter(|said| said.comment.contains(BEST))
    {
        was_ours |= take_command(&mut annotation.comment, "review").is_some();
    }
    variation.annotations.retain(|_, annotation| !annotation.is_empty());
    !was_ours || variation.turns().len() > 1 || !variation.annotations.is_empty()
}

/// Removes `[%name operand]`, and gives the operand.
fn take_command(comment: &mut String, name: &str) -> Option<String> {
    let (before, rest) = comment.rsplit_once(&format!("[%{name} "))?;
    let (operand, after) = rest.split_once(']')?;
    let operand = operand.to_owned();
    *comment = format!("{} {}", before.trim_end(), after.trim_start()).trim().to_owned();
    Some(operand)
}

/// Removes the last run of words that fits `pattern`, and says whether there was one.
fn take_sentence(comment: &mut String, pattern: &str) -> bool {
    let (mut words, pattern): (Vec<_>, Vec<_>) =
        (comment.split(' ').collect(), pattern.split(' ').collect());
    let fits = |run: &[&str]| {
        run.iter().zip(&pattern).all(|(word, &wanted)| wanted == "*" || *word == wanted)
    };
    let Some(start) = words.windows(pattern.len()).rposition(fits) else { return false };
    words.drain(start..start + pattern.len());
    *comment = words.join(" ");
    true
}

/// Reasons take too many forms for patterns, so `[%why]` knows its own by this. One that somebody
/// has reworded has become theirs.
pub(super) fn checksum(sentence: &str) -> String {
    format!("{:08x}", crc32fast::hash(sentence.as_bytes()))
}

/// Removes the sentence that has this checksum.
fn take_reason(comment: &mut String, sum: &str) {
    let sentence = comment.split_inclusive(". ").map(str::trim).find(|it| checksum(it) == sum);
    if let Some(sentence) = sentence.map(str::to_owned) {
        take_sentence(comment, &sentence);
    }
}
