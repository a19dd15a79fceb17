//! One table of a tournament: the engines that sit at it, game after game.

use anyhow::{Context, Result, ensure};

use super::clock::Clock;
use super::log::Log;
use super::player::{self, Failure, Launcher, Player};
use super::referee::Bout;
use super::settings::Plan;
use crate::analysis::LuckJudge;
use crate::board::Color;
use crate::engine::Stop;
use crate::error::quoted;
use crate::rules::Dice;

/// How many engines a table keeps running, so that a large field does not fill the memory.
const MAX_SEATED: usize = 8;

/// What all tables share.
#[derive(Clone, Copy)]
pub(super) struct Hall<'a> {
    pub plan: &'a Plan,
    /// One for each engine.
    pub launchers: &'a [Launcher],
    pub log: &'a Log,
    pub stop: &'a Stop,
}

pub(super) struct Table<'a> {
    hall: Hall<'a>,
    number: usize,
    /// The running engines under their places in the settings, the last to play last.
    seated: Vec<(usize, Box<dyn Player + 'a>)>,
    judge: LuckJudge,
}

impl<'a> Table<'a> {
    pub fn new(hall: Hall<'a>, number: usize) -> Table<'a> {
        Table {
            hall,
            number,
            seated: Vec::new(),
            judge: LuckJudge::new(hall.plan.settings.variant),
        }
    }

    pub fn judge_name(&self) -> String {
        self.judge.name().to_string()
    }

    /// Starts each engine once, so that a mistake in its settings is an error and not a run of
    /// lost games. Gives the warnings.
    pub fn try_engines(&mut self) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (seat, spec) in self.hall.plan.settings.engines.iter().enumerate() {
            let who = format!("engine {}", quoted(&spec.name));
            let player = self.prepare(seat, || Dice::new(0)).map_err(anyhow::Error::from);
            let doubts = player.context(who.clone())?.doubts();
            warnings.extend(doubts.iter().map(|doubt| format!("{who}: {doubt}")));
        }
        Ok(warnings)
    }

    /// Plays a game to its end.
    pub fn play(&mut self, number: u64) -> Result<Bout> {
        let plan = self.hall.plan;
        let seats = plan.seats(number);
        let specs = seats.map(|seat| &plan.settings.engines[seat]);
        let who =
            |side: Color| format!("game {number}: engine {}", quoted(&specs[side.index()].name));
        let clocks = specs.map(|spec| Clock::new(spec.time));
        let mut bout = Bout::new(plan.start(number), plan.dice(number), clocks);
        let log = self.hall.log.of(self.number, "manager");
        log.write('#', &format!("game {number}: {} v {}", specs[0].name, specs[1].name));

        let mut players = Vec::new();
        for side in Color::ALL {
            match self.prepare(seats[side.index()], || plan.whim(number, side)) {
                Ok(player) => players.push(player),
                Err(failure) => {
                    bout.disqualify(side, failure).with_context(|| who(side))?;
                    break;
                }
            }
        }
        while let Some(side) = bout.mover() {
            ensure!(!self.hall.stop.is_stopped(), "game {number} was interrupted");
            let player = players[side.index()].as_mut();
            bout.advance(player, &self.judge).with_context(|| who(side))?;
        }

        let culprit = bout.mishap.as_ref().map(|mishap| seats[mishap.0.index()]);
        self.seated.extend(seats.into_iter().zip(players).filter(|seat| Some(seat.0) != culprit));
        self.seated.drain(..self.seated.len().saturating_sub(MAX_SEATED));
        if let Some(outcome) = bout.game.outcome() {
            log.write('#', &format!("game {number}: {outcome}"));
        }
        Ok(bout)
    }

    /// Makes an engine ready for a game. One that died between games is started again.
    fn prepare(
        &mut self,
        seat: usize,
        whim: impl Fn() -> Dice,
    ) -> Result<Box<dyn Player + 'a>, Failure> {
        if let Some(index) = self.seated.iter().position(|seated| seated.0 == seat) {
            let mut player = self.seated.remove(index).1;
            if player.new_game(whim()).is_ok() {
                return Ok(player);
            }
        }
        let Hall { plan, launchers, log, stop } = self.hall;
        let spec = &plan.settings.engines[seat];
        let log = log.of(self.number, &spec.name);
        let mut player =
            player::start(spec, &launchers[seat], plan.settings.variant, log, stop.clone())?;
        player.new_game(whim())?;
        Ok(player)
    }
}
