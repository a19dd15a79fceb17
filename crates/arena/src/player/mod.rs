//! The players of a tournament: programs of two kinds, a random mover and a greedy one.

mod baseline;
mod connection;
mod guard;
mod guest;
mod orthodox;
mod process;
mod response;
mod stand_in;

use std::time::Duration;

use aleator_engine::play::Timer;
use aleator_engine::search::greedy;
use aleator_protocol::Go;
use aleator_rules::{Dice, Game, Move, Roll};
use anyhow::Result;
use baseline::{Baseline, random};
pub(super) use connection::Launch;
pub use connection::Launcher;

use super::spec::{Protocol, Spec};

/// Why a player gave no move. Each text follows the player's name: "crashed (signal 11)".
#[derive(Debug)]
pub(super) enum Failure {
    /// It is still running, but did not answer in time.
    Silent(String),
    /// It answered after its time had run out.
    Late(String),
    /// It crashed, or broke the protocol or the rules.
    Fault(String),
    /// It reported an error of its own, with lines that say where that arose.
    Traced(String, String),
    /// The tournament is being stopped.
    CalledOff,
    /// The manager could not go on, which no player is to blame for.
    Fatal(anyhow::Error),
}

impl From<Failure> for anyhow::Error {
    fn from(failure: Failure) -> anyhow::Error {
        match failure {
            Failure::Silent(cause)
            | Failure::Late(cause)
            | Failure::Fault(cause)
            | Failure::Traced(cause, _) => anyhow::Error::msg(cause),
            Failure::CalledOff => anyhow::Error::msg("was interrupted"),
            Failure::Fatal(error) => error,
        }
    }
}

/// A roll that allows some move, with all that a player may know.
pub(super) struct MoveRequest<'a> {
    pub game: &'a Game,
    /// The game's tokens so far, parted by spaces.
    pub tokens: &'a str,
    pub roll: Roll,
    pub legal: &'a [Move],
    /// White's, then Black's.
    pub timers: &'a [Option<Timer>; 2],
}

impl MoveRequest<'_> {
    fn timer(&self) -> Option<Timer> {
        self.timers[self.game.position().turn().index()]
    }

    /// The `go` for an engine with these settings.
    fn go(&self, spec: &Spec) -> Go {
        let mut go = Go { depth: spec.depth, nodes: spec.nodes, ..Go::default() };
        let Some(timer) = self.timer() else { return go };
        let Some(own) = timer.clock() else {
            return Go { move_time: Some(timer.remaining()), ..go };
        };
        // An opponent with no clock is shown as having the same.
        let clocks = self.timers.map(|timer| timer.and_then(|timer| timer.clock()).unwrap_or(own));
        // Some engines take a time of 0 to mean no limit.
        go.remaining = clocks.map(|clock| Some(clock.remaining.max(Duration::from_millis(1))));
        Go { increment: clocks.map(|clock| clock.increment), moves_to_go: own.moves_to_go, ..go }
    }
}

/// A legal move, and what came with it.
pub(super) struct ChosenMove {
    pub mv: Move,
    /// What the move costs on the clock.
    pub charged: Duration,
    /// What it really took.
    pub taken: Duration,
    /// The score that the player expects.
    pub expect: Option<f64>,
}

pub(super) trait Player {
    /// Forgets all earlier games. The `rng` is for a player's own random choices.
    fn new_game(&mut self, rng: Dice) -> Result<(), Failure>;

    /// After a failure the player is not fit to be asked again.
    fn choose(&mut self, turn: &MoveRequest) -> Result<ChosenMove, Failure>;

    /// What a user should hear about the way this player was set up.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Starts the player that the settings describe.
pub(super) fn start<'a>(launch: Launch<'a>) -> Result<Box<dyn Player + 'a>, Failure> {
    Ok(match launch.spec.protocol {
        Protocol::Uci => Box::new(guest::Guest::start(launch)?),
        Protocol::Orthodox => Box::new(orthodox::Orthodox::start(launch)?),
        Protocol::Random => Box::new(Baseline::new(random)),
        Protocol::Greedy => Box::new(Baseline::new(greedy)),
    })
}
