//! XBoard's commands that set the time control and tell the time.

use std::time::Duration;

use aleator_engine::play::{TimeControl, Timer};
use aleator_engine::{Limits, MAX_DEPTH};

/// What XBoard may need to take in a move, which it animates on the mover's time.
const OVERHEAD: Duration = Duration::from_millis(50);
/// Over thirty years. A longer time is refused, so that sums cannot overflow.
const MAX_SECONDS: f64 = 1e9;

pub(super) struct TimeCommands {
    control: TimeControl,
    /// The plies that had been played when the first period began.
    origin: usize,
    depth: Option<u32>,
    remaining: Duration,
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64)
}

/// Each setter gives `None`, and changes nothing, if it cannot read its arguments.
impl TimeCommands {
    /// XBoard's own default: 40 moves in 5 minutes.
    pub fn new() -> TimeCommands {
        let base = Duration::from_secs(300);
        let control = TimeControl::Clock { moves: Some(40), base, increment: Duration::ZERO };
        TimeCommands { control, origin: 0, depth: None, remaining: base }
    }

    pub fn new_game(&mut self) {
        (self.depth, self.origin) = (None, 0);
        if let TimeControl::Clock { base, .. } = self.control {
            self.remaining = base;
        }
    }

    /// `level MOVES MINUTES[:SECONDS] INCREMENT`, counted from ply `origin`.
    /// The protocol reserves what may follow the time.
    pub fn set_level(&mut self, arguments: &str, origin: usize) -> Option<()> {
        let [period, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let base = base.split(|c: char| !c.is_ascii_digit() && !matches!(c, ':' | '.')).next()?;
        let (minutes, extra) = base.split_once(':').unwrap_or((base, "0"));
        let base = 60 * seconds(minutes)? + seconds(extra)?;
        let moves = Some(period.parse().ok()?).filter(|&moves| moves > 0);
        self.control = TimeControl::Clock { moves, base, increment: seconds(increment)? };
        (self.origin, self.remaining) = (origin, base);
        Some(())
    }

    /// `st SECONDS`
    pub fn set_per_move(&mut self, text: &str) -> Option<()> {
        self.control = TimeControl::PerMove(seconds(text)?);
        Some(())
    }

    /// `sd DEPTH`
    pub fn set_depth(&mut self, text: &str) -> Option<()> {
        self.depth = Some(text.parse::<u32>().ok()?.clamp(1, MAX_DEPTH));
        Some(())
    }

    /// `time CENTISECONDS`, which is negative once the flag has fallen.
    pub fn set_remaining(&mut self, text: &str) -> Option<()> {
        let centiseconds = text.parse::<i32>().ok()?.max(0).unsigned_abs();
        self.remaining = Duration::from_millis(10) * centiseconds;
        Some(())
    }

    /// XBoard tells the time only with the player's move, and the engine may move twice in between.
    pub fn spend(&mut self, time: Duration) {
        self.remaining = self.remaining.saturating_sub(time + OVERHEAD);
    }

    /// The limits for a move after `plies` of XBoard's, in which null moves count.
    pub fn limits(&self, plies: usize) -> Limits {
        let moves_made = u32::try_from(plies.saturating_sub(self.origin) / 2).unwrap_or(0);
        let timer = Timer::new(self.control).set_to(self.remaining, moves_made);
        timer.limits(OVERHEAD).with_depth(self.depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_counts_down_and_starts_again() {
        let mut control = TimeCommands::new();
        control.set_level("40 1:30+5 0", 0).unwrap();
        let clock = |plies| control.limits(plies).clock.unwrap();
        assert_eq!(clock(0).remaining + OVERHEAD, Duration::from_secs(90));
        let to_go = [0, 1, 2, 79, 80].map(|plies| clock(plies).moves_to_go.unwrap());
        assert_eq!(to_go, [40, 40, 39, 1, 40]);

        control.set_level("30 5 0", 80).unwrap();
        assert_eq!(control.limits(82).clock.unwrap().moves_to_go, Some(29));
    }

    #[test]
    fn a_depth_holds_beside_either_kind_of_time_until_the_next_game() {
        let mut control = TimeCommands::new();
        control.set_depth("3").and(control.set_per_move("2")).unwrap();
        let limits = control.limits(0);
        assert_eq!((limits.depth, limits.time), (Some(3), Some(Duration::from_secs(2) - OVERHEAD)));
        assert!(limits.clock.is_none());

        control.set_level("0 2 12", 0).and(control.set_remaining("-40")).unwrap();
        let limits = control.limits(0);
        assert_eq!((limits.depth, limits.time), (Some(3), None));
        let clock = limits.clock.unwrap();
        assert_eq!((clock.remaining, clock.moves_to_go), (Duration::ZERO, None));

        control.new_game();
        assert_eq!(control.limits(0).depth, None);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "40 5", "40 5 0 0", "x 5 0", "40 -5 0", "40 5 NaN", "40 5 1e99"] {
            assert!(TimeCommands::new().set_level(text, 0).is_none(), "{text}");
        }
    }
}
