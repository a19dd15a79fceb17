//! When a search ends.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use aleator_base::Stop;
use aleator_base::host::Instant;
use aleator_rules::Move;

/// The deepest search, in turns.
pub const MAX_DEPTH: u32 = 64;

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
/// # use aleator_engine as aleator;
/// use aleator::Limits;
/// let limits = Limits::default().with_time(std::time::Duration::from_millis(50)).with_lines(3);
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
    /// With a roll, the only turns to consider. Each may be just the
    /// start of one, and gets one line whatever [`Limits::lines`] says.
    pub(crate) turns: Vec<Vec<Move>>,
    /// With a roll, how many moves, or whole turns of several moves, to rank. 0 counts as 1.
    pub lines: usize,
    /// Ends the search when set.
    pub stop: Stop,
}

impl Limits {
    /// These limits with another [`Limits::depth`].
    pub fn with_depth(self, depth: impl Into<Option<u32>>) -> Limits {
        Limits { depth: depth.into(), ..self }
    }

    /// These limits with other [`Limits::nodes`].
    pub fn with_nodes(self, nodes: impl Into<Option<u64>>) -> Limits {
        Limits { nodes: nodes.into(), ..self }
    }

    /// These limits with another [`Limits::time`].
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Limits {
        Limits { time: time.into(), ..self }
    }

    /// These limits with other [`Limits::moves`].
    pub fn with_moves(self, moves: Vec<Move>) -> Limits {
        Limits { moves, ..self }
    }

    /// These limits with other [`Limits::lines`].
    pub fn with_lines(self, lines: usize) -> Limits {
        Limits { lines, ..self }
    }

    /// These limits with another [`Limits::stop`].
    pub fn with_stop(self, stop: &Stop) -> Limits {
        Limits { stop: stop.clone(), ..self }
    }

    /// The same limits for only these turns. One that is just begun counts as its best completion.
    #[doc(hidden)]
    pub fn among(self, turns: Vec<Vec<Move>>) -> Limits {
        Limits { turns, ..self }
    }

    /// The moves and starts of turns that are asked for, each once. It is empty if all are.
    pub(super) fn starts(&self) -> Vec<&[Move]> {
        let mut starts = Vec::new();
        for start in self.turns.iter().map(Vec::as_slice).chain(self.moves.chunks(1)) {
            starts.extend(Some(start).filter(|start| !starts.contains(start)));
        }
        starts
    }

    /// How many turns to report with a roll.
    pub(super) fn lines_wanted(&self) -> usize {
        self.lines.max(self.turns.len()).max(1)
    }

    #[doc(hidden)]
    pub fn allowance(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.clock.map(Clock::allowance)).min()
    }

    /// What is left of the nodes and the time once so much is spent, with the same stop.
    #[doc(hidden)]
    pub fn after(&self, nodes: u64, time: Duration) -> Limits {
        Limits {
            nodes: self.nodes.map(|limit| limit.saturating_sub(nodes)),
            time: self.allowance().map(|limit| limit.saturating_sub(time)),
            stop: self.stop.clone(),
            ..Limits::default()
        }
    }
}

/// A limit was reached, and the node in hand has no value.
pub(super) struct Halt;

pub(super) type Searched<T> = Result<T, Halt>;

/// What a search has spent of its limits. Its threads share it.
pub(super) struct Budget<'a> {
    pub limits: &'a Limits,
    pub started: Instant,
    deadline: Option<Instant>,
    nodes: AtomicU64,
    halted: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Budget<'a> {
        let started = Instant::now();
        let deadline = limits.allowance().and_then(|time| started.checked_add(time));
        Budget { limits, started, deadline, nodes: 0.into(), halted: false.into() }
    }

    /// Takes over a thread's count of the nodes that it has visited.
    pub fn spend(&self, nodes: &mut u64) {
        self.nodes.fetch_add(std::mem::take(nodes), Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Looks at the limits.
    pub fn check(&self) -> Searched<()> {
        if self.limits.stop.is_stopped()
            || self.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.halted.store(true, Relaxed);
        }
        if self.is_halted() { Err(Halt) } else { Ok(()) }
    }

    /// Whether a look has found some limit reached.
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }
}
