//! The searches: for a move, for a hint and for analysis.

use std::time::{Duration, Instant};

use aleator_base::Result;
use aleator_engine::play::Event;
use aleator_engine::{Limits, MAX_SKILL};
use aleator_rules::{Move, Roll};

use super::{Adapter, Mode, board, display};
use crate::message::first_word;
use crate::transport::{Reaction, Transport};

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

/// Ends the search within `limits` if XBoard hurries it or calls it off.
fn watch<'a>(link: &'a Transport, limits: &Limits) -> impl Drop + use<'a> {
    let react = |line: &str| hurries(line).map_or(Reaction::Wait, |_| Reaction::Interrupt);
    link.watch(false, &limits.stop, react)
}

impl Adapter<'_> {
    /// The engine's move for a roll that allows one, unless it is no longer wanted.
    pub(super) fn think(&mut self, roll: Roll) -> Result<Option<Move>> {
        let started = Instant::now();
        let limits = self.control.limits(self.gui.plies_shown());
        let (link, position, posting) = (self.link, self.position(), self.posting);
        let watching = watch(link, &limits);
        let analysis = self.gui.live.think(&mut self.engine, &limits, |analysis| {
            if posting {
                link.send(display::thinking(&position, Some(roll), analysis));
            }
        })?;
        drop(watching);
        let mv = analysis.lines.first().and_then(|line| line.mv);
        self.control.spend(started.elapsed());
        Ok(mv.filter(|_| self.link.find_waiting(hurries) != Some(false)))
    }

    pub(super) fn hint(&mut self) -> Result<()> {
        let has_choice = self.is_open() && self.gui.owed().is_none();
        if self.roll().is_none() || !has_choice {
            return Ok(());
        }
        let limits = Limits::default().with_time(HINT_TIME);
        let _watching = watch(self.link, &limits);
        let analysis = self.gui.live.hint(&mut self.engine, &limits)?;
        if let Some(mv) = analysis.lines.first().and_then(|line| line.mv) {
            self.link.send(format_args!("Hint: {mv}"));
        }
        Ok(())
    }

    /// To offer a draw in return is to accept, and to say nothing is to decline.
    pub(super) fn answer_draw(&mut self) -> Result<()> {
        let (Mode::Playing(engine), true) = (self.mode, self.is_open()) else { return Ok(()) };
        self.seat(engine);
        let limits = Limits::default().with_time(HINT_TIME);
        if self.gui.live.offer_draw(!engine, &mut self.engine, &limits)? == Event::DrawAgreed {
            self.link.send("offer draw");
            // It is for XBoard to end the game, since the player's offer may have lapsed.
            self.gui.live.reopen()?;
        }
        Ok(())
    }

    /// Thinks in silence on the player's roll until any command comes. A set level or depth is meant
    /// to hold the engine back, and then it rests.
    pub(super) fn ponder(&mut self) {
        let is_unbound = self.level == MAX_SKILL && self.control.limits(0).depth.is_none();
        let waits = self.mode == Mode::Playing(!self.position().turn()) && self.is_open();
        // Before the first move the player may yet change the seed, which a throw would pre-empt.
        if is_unbound && waits && !self.gui.game().steps().is_empty() {
            let roll = self.roll();
            self.link.while_idle(|stop| self.engine.ponder(self.gui.game(), roll, stop));
        }
    }

    /// Searches the position, before the roll, until a command comes that may change it.
    pub(super) fn analyse(&mut self) {
        if !self.is_open() || self.link.find_waiting(|_| Some(())).is_some() {
            return;
        }
        let (roll, position, limits) = (self.roll(), self.position(), Limits::default());
        let (link, moves) = (self.link, position.moves_for(None));
        let react = move |line: &str| match first_word(line) {
            ("lift", place) => Reaction::Answer(Some(board::targets(&position, &moves, place))),
            ("put" | "hover" | ".", _) => Reaction::Answer(None),
            _ => Reaction::Interrupt,
        };
        let watching = link.watch(true, &limits.stop, react);
        let tell = |analysis: &_| link.send(display::thinking(&position, roll, analysis));
        match self.engine.search(self.gui.game(), roll, &limits, tell) {
            Ok(_) => watching.wait(),
            Err(error) => self.complain("analyze", &error),
        }
    }
}
