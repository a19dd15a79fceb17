//! An engine's answer, with all that it said on the way.

use std::collections::VecDeque;
use std::time::Instant;

use aleator_base::quoted;
use aleator_protocol::{Declaration, EngineLine, MainLine};
use aleator_rules::Move;

use super::Failure;

const MAX_TRACE_LINES: usize = 100;

pub(super) struct Response {
    pub lines: VecDeque<String>,
    pub answer: String,
    pub arrived: Instant,
}

impl Response {
    fn parsed(&self) -> impl DoubleEndedIterator<Item = EngineLine<'_>> {
        self.lines.iter().map(|line| EngineLine::parse(line))
    }

    pub fn declarations(&self) -> Vec<Declaration> {
        let declared =
            |line| if let EngineLine::Option(option) = line { Some(option) } else { None };
        self.parsed().filter_map(declared).collect()
    }

    pub fn refusal(&self) -> Option<&str> {
        self.parsed()
            .find_map(|line| if let EngineLine::Refusal(why) = line { Some(why) } else { None })
    }

    /// What it thought of its best move, latest first.
    pub fn main_lines(&self) -> impl Iterator<Item = MainLine> {
        let main = |line| if let EngineLine::Info(main) = line { Some(main) } else { None };
        self.parsed().rev().filter_map(main)
    }

    /// The move in a `bestmove`, which must be one of those `allowed`.
    pub fn best_move(&self, allowed: &[Move]) -> Result<Move, Failure> {
        let text = if let EngineLine::BestMove(text) = EngineLine::parse(&self.answer) {
            text
        } else {
            ""
        };
        text.parse().ok().filter(|mv| allowed.contains(mv)).ok_or_else(|| {
            let why = self.refusal().map(|line| format!(", saying {}", quoted(line)));
            let why = why.unwrap_or_default();
            match self.trace() {
                Some(trace) => Failure::Traced(format!("failed{why}"), trace),
                None => Failure::Fault(format!("made the illegal move {}{why}", quoted(text))),
            }
        })
    }

    /// The last lines of those that say where its error arose.
    fn trace(&self) -> Option<String> {
        let traced = |line| if let EngineLine::Trace(text) = line { Some(text) } else { None };
        let lines: Vec<_> = self.parsed().filter_map(traced).collect();
        lines.rchunks(MAX_TRACE_LINES).next().map(|last| last.join("\n"))
    }
}
