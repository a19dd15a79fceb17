//! When a search ends.

use std::time::Duration;

use crate::board::Move;
use crate::host::Instant;
use crate::stop::Stop;

/// The deepest search, in turns.
pub(crate) const MAX_DEPTH: u32 = 64;

/// The mover's clock, from which the engine decides how long to think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left, less whatever is lost in sending a move.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before more time is given, if it will be.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// An even share of the time.
    pub(super) fn allowance(self) -> Duration {
        let moves = self.moves_to_go.map_or(20, |moves| moves.clamp(1, 19) + 1);
        (self.remaining / moves).saturating_add(self.increment / 2).min(self.remaining / 2)
    }
}

/// What to search and when to stop. The first limit reached ends the search; with none, only
/// [`Limits::stop`] does.
///
/// ```
/// let mut limits = aleator::Limits::default();
/// limits.time = Some(std::time::Duration::from_millis(50));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// How many turns to look ahead, from 1 to 64.
    pub depth: Option<u32>,
    /// How many positions to visit.
    pub nodes: Option<u64>,
    /// How long to think.
    pub time: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// With a roll, the only moves to consider. Empty means all.
    pub moves: Vec<Move>,
    /// With a roll, where a turn has several moves: the only turns to consider. Each may be just the
    /// start of one, and gets one line whatever [`Limits::lines`] says.
    pub(crate) turns: Vec<Vec<Move>>,
    /// With a roll, how many moves, or whole turns of several moves, to rank. 0 counts as 1.
    pub lines: usize,
    /// Ends the search when set.
    pub stop: Stop,
}

impl Limits {
    pub(crate) fn allowance(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.clock.map(Clock::allowance)).min()
    }

    /// What is left of the nodes and the time once so much is spent, with the same stop.
    pub(crate) fn after(&self, nodes: u64, time: Duration) -> Limits {
        Limits {
            nodes: self.nodes.map(|limit| limit.saturating_sub(nodes)),
            time: self.allowance().map(|limit| limit.saturating_sub(time)),
            stop: self.stop.clone(),
            ..Limits::default()
        }
    }

    /// Whether a search that has visited `nodes`, and may go on until `deadline`, must end.
    #[inline]
    pub(super) fn is_reached(&self, nodes: u64, deadline: Option<Instant>) -> bool {
        self.stop.is_stopped()
            || self.nodes.is_some_and(|limit| nodes >= limit)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
