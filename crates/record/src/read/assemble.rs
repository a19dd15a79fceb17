//! Making a record of a parsed game: its variant, its start, its moves and its result.

use aleator_base::{Error, Result, quoted, refuse};
use aleator_rules::{Color, Outcome, Position, Reason, Variant};

use super::parsed::{ParsedGame, ParsedTurn, check_words};
use super::replay::Replay;
use super::results::{self, USUAL_RESULTS};
use super::{MAX_TEXT, ReadOptions, json, words};
use crate::{Record, Tags, termination};

/// No shorter text grows past the limits when it is written in another format.
const SURELY_WRITABLE: usize = MAX_TEXT / 128;

pub(super) fn assemble(mut parsed: ParsedGame, options: ReadOptions) -> Result<Record> {
    let at_line = |line: u64| move |error: Error| error.at(format_args!("line {line}"));
    let mut tags = parsed.tags.clone();
    parsed.stated.iter().for_each(|(name, value)| tags.set(name, value));
    let variant =
        find_variant(&tags, &parsed.moves.turns, options).map_err(at_line(parsed.line))?;
    let (start, guess) = match tags.known("FEN") {
        Some(fen) => Position::read_fen(variant, fen).map_err(at_line(parsed.line))?,
        None => (Position::start(variant), None),
    };

    let mut replay = Replay::new(start, &parsed.source);
    replay.warnings = guess.into_iter().chain(parsed.warnings).collect();
    replay.rolls_optional = options.rolls_optional;
    // A game from a position may count its moves from 1 or from where the FEN does.
    replay.offset = tags.known("FEN").is_none().then_some(0);
    let last_line = parsed.moves.turns.last().map_or(parsed.line, |turn| turn.line);
    let result = stated_result(&tags, parsed.result).map_err(at_line(last_line))?;
    replay.has_result = result.is_some();
    parsed.moves.turns.last_mut().into_iter().for_each(|turn| turn.is_last = true);
    replay.play_line(parsed.moves)?;
    replay.warnings.extend(parsed.if_unfinished.filter(|_| replay.game.position().is_mid_turn()));
    conclude(&mut replay, &tags, result, parsed.result.is_some()).map_err(at_line(last_line))?;

    let Replay { game, annotations, mut warnings, unplayed, .. } = replay;
    warnings.extend(unplayed);
    if let Some(warning) = warnings.first().filter(|_| options.strict) {
        // What follows the semicolon says how the slip would have been forgiven.
        let slip = warning.rsplit_once(';').map_or(warning.as_str(), |parts| parts.0);
        refuse!(Illegal, "{slip} (refused by --strict)");
    }
    let record = Record { tags: parsed.tags, game, warnings, annotations };
    let tag_size: usize = tags.iter().map(|tag| tag.0.len() + tag.1.len()).sum();
    if parsed.source.len() + tag_size > SURELY_WRITABLE {
        check_writable(&record).map_err(at_line(parsed.line))?;
    }
    Ok(record)
}

/// Refuses a game that could not be read back from JSON, the longest of the formats.
fn check_writable(record: &Record) -> Result<()> {
    // Room for the tags that PGN adds.
    const MARGIN: usize = 1000;
    let text = record.to_json();
    if text.len() + MARGIN > MAX_TEXT {
        refuse!(Limit, "as JSON the game is longer than the limit of {} MiB", MAX_TEXT >> 20);
    }
    check_words(json::count_values(&text) + MARGIN)
}

fn find_variant(tags: &Tags, turns: &[ParsedTurn], options: ReadOptions) -> Result<Variant> {
    let tagged = tags.known("Variant").filter(|name| !name.eq_ignore_ascii_case("From Position"));
    let rolled =
        || turns.iter().flat_map(|turn| &turn.rolls).find_map(|roll| words::variant_of_roll(roll));
    let by_fen = tags.get("FEN").and_then(Position::variant_of_fen);
    let is_called = |asked: &Variant| {
        tagged.is_some_and(|name| name == asked.title() || name == asked.to_string())
    };
    let shown = match tags.house_rules().or(tagged) {
        Some(rules) if rules.starts_with('{') => {
            Some(rules.parse().map_err(|error: Error| error.at("the Rules tag"))?)
        }
        Some(name) => Some(options.variant.filter(is_called).map_or_else(|| name.parse(), Ok)?),
        // The dice left in mid-turn look like the roll of another game.
        None => by_fen.filter(|variant| variant.moves_per_turn() > 1).or_else(rolled).or(by_fen),
    };
    let is_guessed = tags.house_rules().or(tagged).is_none();
    match (shown, options.variant) {
        (Some(Variant::ORTHODOX), Some(asked)) if options.rolls_optional => Ok(asked),
        // Rolls and FENs show only how many dice there are.
        (Some(shown), Some(asked)) if is_guessed && shown.dice() == asked.dice() => Ok(asked),
        (Some(shown), Some(asked)) if shown.identity() != asked.identity() => {
            refuse!(Syntax, "the record shows the variant {shown}, not {asked}")
        }
        (shown, asked) => Ok(shown.or(asked).unwrap_or(Variant::ORTHODOX)),
    }
}

/// The result after the moves or in the tag, unless the game is unfinished.
fn stated_result(tags: &Tags, written: Option<&'static str>) -> Result<Option<&'static str>> {
    let tagged = match tags.known("Result").map(|tag| (tag, results::in_tag(tag))) {
        Some((tag, None)) => refuse!(Syntax, "the Result tag is {}: {USUAL_RESULTS}", quoted(tag)),
        tagged => tagged.and_then(|tag| tag.1),
    };
    match [written, tagged].map(|result| result.filter(|&result| result != "*")) {
        [Some(written), Some(tagged)] if written != tagged => {
            refuse!(Syntax, "the moves end with {written}, but the Result tag is {tagged}")
        }
        [written, tagged] => Ok(written.or(tagged)),
    }
}

/// Ends the game as the record says, if the rules have not. The result `is_written` after the moves,
/// or else only in the tag.
fn conclude(
    replay: &mut Replay,
    tags: &Tags,
    result: Option<&str>,
    is_written: bool,
) -> Result<()> {
    let winner = Color::ALL.into_iter().find(|color| Some(color.pick("1-0", "0-1")) == result);
    if winner.is_some() || result.is_none() && replay.played_on {
        replay.play_on();
    }
    let Some(result) = result else { return Ok(()) };
    match replay.game.outcome() {
        Some(outcome) if outcome.result() == result => return Ok(()),
        Some(outcome) => refuse!(Illegal, "the result is given as {result}, but is {outcome}"),
        None if !is_written => replay.warnings.push(format!(
            "no result follows the moves, which may be cut short; the tag's {result} is taken"
        )),
        None => {}
    }
    let usual = match winner {
        Some(_) => Reason::Resignation,
        None => replay.game.claimable_draw().unwrap_or(Reason::Agreement),
    };
    let stated =
        match (tags.known("Termination"), replay.annotations.get(&replay.game.steps().len())) {
            (None, Some(last)) => termination::in_comment(&last.comment),
            _ => tags.termination(),
        };
    let reason = match stated {
        Some(reason) if termination::is_imposed(reason) => reason,
        Some(Reason::Agreement) if winner.is_none() => Reason::Agreement,
        Some(stated) if stated != usual => {
            let warning =
                format!("the moves do not end in {stated}, as the record says; {usual} is assumed");
            replay.warnings.push(warning);
            usual
        }
        _ => usual,
    };
    replay.game.adjudicate(Outcome { winner, reason })
}
