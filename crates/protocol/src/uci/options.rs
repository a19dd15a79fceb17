//! What the options do in this front end.

use std::time::Duration;

use aleator_base::Result;
use aleator_engine::options::{Configurable, EngineOption, FrontEndOption, OPTIONS};
use aleator_engine::{Engine, options};
use aleator_rules::Dice;

use super::UciSession;
use crate::message::{Declaration, Reply};

/// The options that shape a `go`.
pub(super) struct GoOptions {
    pub lines: usize,
    /// What a move costs on the clock beyond the search.
    pub overhead: Duration,
    /// Whether the engine thinks on after its move, or without dice names the reply to ponder on.
    pub pondering: bool,
}

impl Default for GoOptions {
    fn default() -> GoOptions {
        let overhead = Duration::from_millis(options::DEFAULT_OVERHEAD);
        GoOptions { lines: 1, overhead, pondering: false }
    }
}

impl UciSession<'_> {
    /// Answers `uci`.
    pub(super) fn greet(&self) {
        self.transport.send(Reply::Identity);
        for option in OPTIONS.iter() {
            let (name, kind) = (option.name.to_owned(), option.kind.clone());
            self.transport.send(Declaration { name, kind });
        }
        self.transport.send(Reply::UciOk);
    }

    /// `value` is a refusal if it could not be read.
    pub(super) fn set_option(&mut self, name: &str, value: Result<&str>) -> Result<()> {
        let option = EngineOption::named(name)?;
        value.and_then(|value| option.set(self, value)).inspect_err(|error| match option.name {
            options::VARIANT => self.state.refuse_variant(error),
            options::ROLL => self.state.refuse_standing_roll(error),
            _ => {}
        })
    }
}

impl Configurable for UciSession<'_> {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn apply(&mut self, option: FrontEndOption) -> Result<()> {
        match option {
            FrontEndOption::Level(level) => self.engine.set_skill(level)?,
            FrontEndOption::Seed(seed) => self.state.dice = Dice::new(seed),
            FrontEndOption::Variant(variant) => self.state.set_variant(variant),
            FrontEndOption::Lines(lines) => self.options.lines = lines,
            FrontEndOption::Overhead(overhead) => self.options.overhead = overhead,
            FrontEndOption::StandingRoll(roll) => self.state.set_standing_roll(roll)?,
            FrontEndOption::Pondering(pondering) => self.options.pondering = pondering,
        }
        Ok(())
    }
}
