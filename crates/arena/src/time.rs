//! Time controls as an engine's settings write them.

use std::time::Duration;

use aleator_base::parse_duration;
use aleator_engine::play::TimeControl;
use anyhow::{Context, Result, ensure};

/// The longest time that any setting may name: a week.
const MAX_SECONDS: f64 = 604_800.0;

/// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`. Before an increment the seconds may be left out.
pub(super) fn read_clock(text: &str) -> Result<TimeControl> {
    let (moves, text) = match text.split_once('/') {
        Some((moves, rest)) => {
            let moves = moves.parse().ok().filter(|&moves| moves > 0);
            (Some(moves.context("the moves before the / must be 1 or more")?), rest)
        }
        None => (None, text),
    };
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let base = if base.is_empty() { "0" } else { base };
    let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
    let minutes: u16 = minutes.parse().ok().context("the minutes must be a whole number")?;
    let base = Duration::from_secs(60 * u64::from(minutes)) + read_seconds_or_zero(seconds)?;
    let increment = read_seconds_or_zero(increment)?;
    ensure!(!(base + increment).is_zero(), "the clock starts with no time on it");
    ensure!(base.as_secs_f64() <= MAX_SECONDS, "the limit is {MAX_SECONDS} seconds");
    Ok(TimeControl::Clock { moves, base, increment })
}

/// The word that sets `control`.
pub(super) fn word_for(control: TimeControl) -> String {
    let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
    match control {
        TimeControl::PerMove(time) => format!("st={}", seconds(time)),
        TimeControl::Clock { moves, base, increment } => {
            let moves = moves.map(|moves| format!("{moves}/")).unwrap_or_default();
            format!("tc={moves}{}+{}", seconds(base), seconds(increment))
        }
    }
}

/// Reads a time to the nearest millisecond.
pub(super) fn read_seconds(text: &str) -> Result<Duration> {
    let seconds = parse_duration(text).ok().map(|time| time.as_secs_f64());
    let seconds = seconds.filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
    let seconds = seconds.with_context(|| format!("write seconds, from 0.001 to {MAX_SECONDS}"))?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn read_seconds_or_zero(text: &str) -> Result<Duration> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { read_seconds(text) }
}
