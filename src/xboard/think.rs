//! The searches: for a move, for a hint and for analysis.

use std::time::{Duration, Instant};

use super::{Session, board, words};
use crate::board::Move;
use crate::engine::Limits;
use crate::error::Result;
use crate::protocol::{Reaction, first_word};
use crate::rules::Roll;

const HINT_TIME: Duration = Duration::from_millis(300);

/// Whether a line ends the search for a move, and if so whether the move is still wanted.
fn hurries(line: &str) -> Option<bool> {
    match first_word(line).0 {
        "?" => Some(true),
        "force" | "new" | "quit" | "result" | "undo" | "remove" | "setboard" | "analyze" => {
            Some(false)
        }
        _ => None,
    }
}

impl Session<'_> {
    /// The engine's move for a roll that allows one, unless it is no longer wanted.
    pub(super) fn think(&mut self, roll: Roll) -> Result<Option<Move>> {
        let started = Instant::now();
        let mv =
            self.search(roll, &self.control.limits(self.mirror.plies_shown()), self.posting)?;
        self.control.spend(started.elapsed());
        Ok(mv.filter(|_| self.link.find_waiting(hurries) != Some(false)))
    }

    pub(super) fn hint(&mut self) -> Result<()> {
        let has_choice = self.is_open() && self.mirror.owed().is_none();
        let Some(roll) = self.roll().filter(|_| has_choice) else { return Ok(()) };
        let limits = Limits { time: Some(HINT_TIME), ..Limits::default() };
        if let Some(mv) = self.search(roll, &limits, false)? {
            self.link.send(format_args!("Hint: {mv}"));
        }
        Ok(())
    }

    fn search(&mut self, roll: Roll, limits: &Limits, posting: bool) -> Result<Option<Move>> {
        let (link, game, stop) = (self.link, self.mirror.game(), limits.stop.clone());
        let react = |line: &str| hurries(line).map_or(Reaction::Wait, |_| Reaction::Interrupt);
        let _watching = link.watch(false, move || stop.stop(), react);
        let analysis = self.engine.search(game, Some(roll), limits, |analysis| {
            if posting {
                link.send(words::thinking(game.position(), Some(roll), analysis));
            }
        })?;
        Ok(analysis.lines.first().and_then(|line| line.mv))
    }

    /// Searches the position, before the roll, until a command comes that may change it.
    pub(super) fn analyse(&mut self) {
        if !self.is_open() || self.link.find_waiting(|_| Some(())).is_some() {
            return;
        }
        let (roll, position, limits) = (self.roll(), self.position(), Limits::default());
        let (link, stop, moves) = (self.link, limits.stop.clone(), position.moves_for(None));
        let react = move |line: &str| match first_word(line) {
            ("lift", place) => Reaction::Answer(Some(board::targets(&position, &moves, place))),
            ("put" | "hover" | ".", _) => Reaction::Answer(None),
            _ => Reaction::Interrupt,
        };
        let watching = link.watch(true, move || stop.stop(), react);
        let tell = |analysis: &_| link.send(words::thinking(&position, roll, analysis));
        match self.engine.search(self.mirror.game(), roll, &limits, tell) {
            Ok(_) => watching.wait(),
            Err(error) => self.complain("analyze", &error),
        }
    }
}
