//! The soft time limit: how much of a clock a choice deserves.
//!
//! More thought pays as far as a rival may yet overtake the best move, and as far as the game is
//! still open. So a free queen is taken at once, and the time saved goes to close choices.

use std::time::Duration;

use super::chance::Candidate;
use super::limits::Clock;
use super::shares::{openness, rough_exp2, sharpness};
use super::tuning::Tuning;
use crate::eval::clamped;

/// How long to think in all, now that the root's moves stand as in `list`.
pub(super) fn soft_limit(tuning: &Tuning, clock: Clock, list: &[Candidate]) -> Duration {
    let top = list.iter().map(|c| clamped(c.value)).max().unwrap_or(0);
    let rate = sharpness(tuning, top) / tuning.doubt;
    let odds = list.iter().map(|c| rough_exp2(f64::from(clamped(c.value) - top) * rate));
    let upset = 1.0 - 1.0 / odds.sum::<f64>().max(1.0);
    let share = tuning.caution + tuning.patience * openness(tuning, top) * upset;

    let moves =
        clock.moves_to_go.map_or(tuning.horizon, |moves| moves.clamp(1, tuning.horizon) + 1);
    let usual = (clock.remaining / moves).saturating_add(clock.increment);
    let most = clock.remaining / if clock.moves_to_go == Some(1) { 2 } else { 3 };
    Duration::try_from_secs_f64(usual.as_secs_f64() * share).map_or(most, |time| time.min(most))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{ONE, Value};
    use crate::rules::RollSet;

    fn limit(clock: Clock, values: &[Value]) -> Duration {
        let valued = |&value| Candidate { value, ..Candidate::new(None, RollSet(1), false) };
        soft_limit(&Tuning::RANKED, clock, &values.iter().map(valued).collect::<Vec<_>>())
    }

    #[test]
    fn close_choices_in_open_games_get_the_time() {
        let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
        let (close, clear) = (limit(clock, &[0, -10, -20]), limit(clock, &[0, -ONE / 2, -ONE]));
        assert!(clear * 3 < clock.allowance() && clock.allowance() < close);
        assert!(limit(clock, &[ONE - 10, ONE - 20, ONE - 30]) * 2 < close);
    }

    #[test]
    fn no_clock_is_spent_beyond_half() {
        let times = [Duration::ZERO, Duration::from_millis(3), Duration::MAX];
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                let clock = Clock { remaining, increment, moves_to_go };
                assert!(limit(clock, &[0; 50]) <= remaining / 2);
            }
        }
    }
}
