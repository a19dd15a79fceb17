//! The words for how a game ended: ours, the PGN standard's and those of other programs.

use aleator_rules::Reason;

/// The endings that the moves cannot show, each with the standard's word for it.
const IMPOSED: [(Reason, &str); 4] = [
    (Reason::Time, "time forfeit"),
    (Reason::Fault, "rules infraction"),
    (Reason::Adjudication, "adjudication"),
    (Reason::Abandonment, "abandoned"),
];

/// How the `Termination` tags of other programs end.
const IN_TAGS: [(Reason, &str); 9] = [
    (Reason::Time, "on time"),
    (Reason::Time, "timeout"),
    (Reason::Time, "timeout vs insufficient material"),
    (Reason::Fault, "illegal move"),
    (Reason::Fault, "stalled connection"),
    (Reason::Fault, "stall"),
    (Reason::Abandonment, "disconnect"),
    (Reason::Abandonment, "death"),
    (Reason::Abandonment, "emergency"),
];

/// How the last comments of programs that write no such tag start or end.
const IN_COMMENTS: [(Reason, &str); 9] = [
    (Reason::Time, "wins on time"),
    (Reason::Time, "loses on time"),
    (Reason::Time, "forfeits on time"),
    (Reason::Fault, "connection stalls"),
    (Reason::Fault, "forfeit due to illegal move"),
    (Reason::Fault, "forfeit due to invalid move"),
    (Reason::Adjudication, "by adjudication"),
    (Reason::Adjudication, "xboard adjudication"),
    (Reason::Abandonment, "disconnects"),
];

/// Whether only the record's word can tell that a game ended so.
pub(super) fn is_imposed(reason: Reason) -> bool {
    IMPOSED.iter().any(|entry| entry.0 == reason)
}

/// The value of the `Termination` tag.
pub(super) fn word(reason: Reason) -> String {
    let standard = IMPOSED.iter().find(|entry| entry.0 == reason);
    standard.map_or(reason.to_string(), |entry| entry.1.to_owned())
}

/// What a `Termination` tag says, if it is more than `normal`.
pub(super) fn in_tag(value: &str) -> Option<Reason> {
    let text = value.trim().to_lowercase();
    let foreign = || IMPOSED.iter().chain(&IN_TAGS).find(|entry| text.ends_with(entry.1));
    Reason::from_word(&text).or_else(|| Some(foreign()?.0))
}

/// What the comment on a game's last move says.
pub(super) fn in_comment(comment: &str) -> Option<Reason> {
    let text = comment.trim_end_matches('.').to_lowercase();
    let says = |words| text.starts_with(words) || text.ends_with(words);
    IN_COMMENTS.iter().find(|entry| says(entry.1)).map(|entry| entry.0)
}
