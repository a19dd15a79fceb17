//! One thread's part in a tournament: its running engines, game after game.

use aleator_analysis::LuckJudge;
use aleator_base::{Stop, quoted};
use aleator_engine::play::Timer;
use aleator_rules::{Color, Dice};
use anyhow::{Context, Result, ensure};

use super::log::Log;
use super::player::{self, Failure, Launch, Launcher, Player};
use super::referee::RefereedGame;
use super::settings::MatchPlan;

/// How many engines a runner keeps running, so that a large field does not fill the memory.
const MAX_RUNNING: usize = 8;

/// What all runners share.
#[derive(Clone, Copy)]
pub(super) struct MatchContext<'a> {
    pub plan: &'a MatchPlan,
    /// One for each engine.
    pub launchers: &'a [Launcher],
    pub log: &'a Log,
    pub stop: &'a Stop,
}

pub(super) struct GameRunner<'a> {
    context: MatchContext<'a>,
    number: usize,
    /// The running engines under their places in the settings, the last to play last.
    running: Vec<(usize, Box<dyn Player + 'a>)>,
    judge: LuckJudge,
}

impl<'a> GameRunner<'a> {
    pub fn new(context: MatchContext<'a>, number: usize) -> GameRunner<'a> {
        GameRunner {
            context,
            number,
            running: Vec::new(),
            judge: LuckJudge::new(context.plan.settings.variant),
        }
    }

    pub fn judge_name(&self) -> String {
        self.judge.name().to_string()
    }

    /// Starts each engine once, so that a mistake in its settings is an error and not a run of
    /// lost games. Gives the warnings.
    pub fn try_engines(&mut self) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (seat, spec) in self.context.plan.settings.engines.iter().enumerate() {
            let who = format!("engine {}", quoted(&spec.name));
            let player = self.prepare(seat, || Dice::new(0)).map_err(anyhow::Error::from);
            let own = player.context(who.clone())?.warnings();
            warnings.extend(own.iter().map(|warning| format!("{who}: {warning}")));
        }
        Ok(warnings)
    }

    /// Plays a game to its end.
    pub fn play(&mut self, number: u64) -> Result<RefereedGame> {
        let plan = self.context.plan;
        let seats = plan.seats(number);
        let specs = seats.map(|seat| &plan.settings.engines[seat]);
        let who =
            |side: Color| format!("game {number}: engine {}", quoted(&specs[side.index()].name));
        let timers = specs.map(|spec| spec.time.map(Timer::new));
        let mut game = RefereedGame::new(plan.start(number), plan.dice(number), timers);
        let log = self.context.log.of(self.number, "manager");
        log.write('#', &format!("game {number}: {} v {}", specs[0].name, specs[1].name));

        let mut players = Vec::new();
        for side in Color::ALL {
            match self.prepare(seats[side.index()], || plan.player_rng(number, side)) {
                Ok(player) => players.push(player),
                Err(failure) => {
                    game.disqualify(side, failure).with_context(|| who(side))?;
                    break;
                }
            }
        }
        while let Some((side, roll)) = game.next_roll() {
            ensure!(!self.context.stop.is_stopped(), "game {number} was interrupted");
            let player = players[side.index()].as_mut();
            game.play(roll, player, &self.judge).with_context(|| who(side))?;
        }

        let culprit = game.fault.as_ref().map(|fault| seats[fault.0.index()]);
        self.running.extend(seats.into_iter().zip(players).filter(|seat| Some(seat.0) != culprit));
        self.running.drain(..self.running.len().saturating_sub(MAX_RUNNING));
        if let Some(outcome) = game.live.game().outcome() {
            log.write('#', &format!("game {number}: {outcome}"));
        }
        Ok(game)
    }

    /// Makes an engine ready for a game. One that died between games is started again.
    fn prepare(
        &mut self,
        seat: usize,
        player_rng: impl Fn() -> Dice,
    ) -> Result<Box<dyn Player + 'a>, Failure> {
        if let Some(index) = self.running.iter().position(|running| running.0 == seat) {
            let mut player = self.running.remove(index).1;
            if player.new_game(player_rng()).is_ok() {
                return Ok(player);
            }
        }
        let MatchContext { plan, launchers, log, stop } = self.context;
        let (spec, launcher) = (&plan.settings.engines[seat], &launchers[seat]);
        let (variant, log) = (plan.settings.variant, log.of(self.number, &spec.name));
        let mut player =
            player::start(Launch { spec, launcher, variant, log, stop: stop.clone() })?;
        player.new_game(player_rng())?;
        Ok(player)
    }
}
