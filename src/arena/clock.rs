//! Time controls, and one player's clock.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// The longest time that any setting may name: a week.
const MAX_SECONDS: f64 = 604_800.0;

/// How much time an engine gets. It displays as the word that sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TimeControl {
    PerMove(Duration),
    /// `base` comes again after every `moves` moves.
    Clock {
        moves: Option<u32>,
        base: Duration,
        increment: Duration,
    },
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
    pub fn read_clock(text: &str) -> Result<TimeControl> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => {
                let moves = moves.parse().ok().filter(|&moves| moves > 0);
                (Some(moves.context("the moves before the / must be 1 or more")?), rest)
            }
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let minutes: u16 = minutes.parse().ok().context("the minutes must be a whole number")?;
        let base = Duration::from_secs(60 * u64::from(minutes)) + read_seconds_or_zero(seconds)?;
        let increment = read_seconds_or_zero(increment)?;
        ensure!(!base.is_zero(), "the clock starts with no time on it");
        ensure!(base.as_secs_f64() <= MAX_SECONDS, "the limit is {MAX_SECONDS} seconds");
        Ok(TimeControl::Clock { moves, base, increment })
    }

    /// How far an answer may be late unless `timemargin` says otherwise. A fixed time is meant to
    /// be used up, so any delay in scheduling makes it late; on a clock the engine keeps a reserve.
    pub fn default_margin(self) -> Duration {
        match self {
            TimeControl::PerMove(_) => Duration::from_millis(1000),
            TimeControl::Clock { .. } => Duration::from_millis(100),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match *self {
            TimeControl::PerMove(time) => write!(f, "st={}", seconds(time)),
            TimeControl::Clock { moves, base, increment } => {
                let moves = moves.map(|moves| format!("{moves}/")).unwrap_or_default();
                write!(f, "tc={moves}{}+{}", seconds(base), seconds(increment))
            }
        }
    }
}

/// Reads `0.05`, `0.05s` or `50ms`, to the nearest millisecond.
pub(super) fn read_seconds(text: &str) -> Result<Duration> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 0.001),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let seconds = number.parse().ok().map(|number: f64| number * unit);
    let seconds = seconds.filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
    let seconds = seconds.with_context(|| format!("write seconds, from 0.001 to {MAX_SECONDS}"))?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn read_seconds_or_zero(text: &str) -> Result<Duration> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { read_seconds(text) }
}

/// One player's time in one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    control: Option<TimeControl>,
    remaining: Duration,
    moves_made: u32,
}

impl Clock {
    pub fn new(control: Option<TimeControl>) -> Clock {
        let remaining = match control {
            Some(TimeControl::PerMove(time) | TimeControl::Clock { base: time, .. }) => time,
            None => Duration::ZERO,
        };
        Clock { control, remaining, moves_made: 0 }
    }

    /// The most that the coming move may take, if there is a time control.
    pub fn allowance(&self) -> Option<Duration> {
        self.control.map(|_| self.remaining)
    }

    /// The time left and the increment, if this is a running clock.
    pub fn reading(&self) -> Option<(Duration, Duration)> {
        match self.control? {
            TimeControl::Clock { increment, .. } => Some((self.remaining, increment)),
            TimeControl::PerMove(_) => None,
        }
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        match self.control? {
            TimeControl::Clock { moves, .. } => moves.map(|moves| moves - self.moves_made % moves),
            TimeControl::PerMove(_) => None,
        }
    }

    /// Books a move. An overrun that was forgiven empties the clock and leaves no debt.
    pub fn charge(&mut self, used: Duration) {
        if let Some(TimeControl::Clock { base, increment, .. }) = self.control {
            let refill = if self.moves_to_go() == Some(1) { base } else { Duration::ZERO };
            self.remaining = self.remaining.saturating_sub(used) + increment + refill;
        }
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increment_and_its_next_period() {
        let mut clock = Clock::new(Some(TimeControl::read_clock("2/1+0.1").unwrap()));
        let mut after = |millis| {
            clock.charge(Duration::from_millis(millis));
            (clock.allowance().unwrap().as_millis(), clock.moves_to_go().unwrap())
        };
        assert_eq!([after(300), after(300), after(5000)], [(800, 1), (1600, 2), (100, 1)]);
    }
}
