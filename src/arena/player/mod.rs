//! The players of a tournament: programs of two kinds, and a random mover.

mod guard;
mod guest;
mod orthodox;
mod process;
mod random;
mod session;

use std::time::Duration;

use anyhow::Result;

use super::clock::Clock;
use super::log::Log;
use super::spec::{Protocol, Spec};
use crate::board::Move;
use crate::engine::Stop;
use crate::game::Game;
use crate::rules::{Dice, Roll, Variant};
pub(super) use session::Launcher;

/// Why a player gave no move. Each text follows the player's name: "crashed (signal 11)".
#[derive(Debug)]
pub(super) enum Failure {
    /// It is still running, but did not answer in time.
    Silent(String),
    /// It answered after its time had run out.
    Late(String),
    /// It crashed, or broke the protocol or the rules.
    Fault(String),
    /// The tournament is being stopped.
    CalledOff,
    /// The manager could not go on, which no player is to blame for.
    Fatal(anyhow::Error),
}

impl From<Failure> for anyhow::Error {
    fn from(failure: Failure) -> anyhow::Error {
        match failure {
            Failure::Silent(cause) | Failure::Late(cause) | Failure::Fault(cause) => {
                anyhow::Error::msg(cause)
            }
            Failure::CalledOff => anyhow::Error::msg("was interrupted"),
            Failure::Fatal(error) => error,
        }
    }
}

/// A roll that allows some move, with all that a player may know.
pub(super) struct Turn<'a> {
    pub game: &'a Game,
    /// The game's tokens so far, each after a space.
    pub tokens: &'a str,
    pub roll: Roll,
    pub legal: &'a [Move],
    /// White's, then Black's.
    pub clocks: &'a [Clock; 2],
}

impl Turn<'_> {
    fn clock(&self) -> &Clock {
        &self.clocks[self.game.position().turn().index()]
    }
}

/// A legal move, and what came with it.
pub(super) struct Choice {
    pub mv: Move,
    /// What the move costs on the clock.
    pub charged: Duration,
    /// What it really took.
    pub taken: Duration,
    /// The score that the player expects.
    pub expect: Option<f64>,
}

pub(super) trait Player {
    /// Forgets all earlier games. The `dice` are for a player's own random choices.
    fn new_game(&mut self, dice: Dice) -> Result<(), Failure>;

    /// After a failure the player is not fit to be asked again.
    fn choose(&mut self, turn: &Turn) -> Result<Choice, Failure>;

    /// What a user should hear about the way this player was set up.
    fn doubts(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Starts the player that `spec` describes.
pub(super) fn start<'a>(
    spec: &'a Spec,
    launcher: &'a Launcher,
    variant: Variant,
    log: Log,
    stop: Stop,
) -> Result<Box<dyn Player + 'a>, Failure> {
    let setup = session::Setup { spec, launcher, variant, log, stop };
    Ok(match spec.protocol {
        Protocol::Uci => Box::new(guest::Guest::start(setup)?),
        Protocol::Orthodox => Box::new(orthodox::Orthodox::start(setup)?),
        Protocol::Random => Box::new(random::RandomMover::new()),
    })
}
