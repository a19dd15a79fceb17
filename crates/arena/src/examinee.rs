//! One engine that is asked about positions, outside any game.

use std::fmt::Write;

use aleator_base::Stop;
use aleator_engine::play::Timer;
use aleator_rules::{Dice, Game, Play, Position, Roll, Token, Variant};
use anyhow::Result;

use super::log::Log;
use super::player::{self, Launch, Launcher, MoveRequest, Player};
use super::spec::Spec;

pub struct Examinee<'a> {
    spec: &'a Spec,
    player: Box<dyn Player + 'a>,
}

impl<'a> Examinee<'a> {
    pub fn start(spec: &'a Spec, launcher: &'a Launcher, variant: Variant) -> Result<Examinee<'a>> {
        let launch = Launch { spec, launcher, variant, log: Log::default(), stop: Stop::default() };
        Ok(Examinee { spec, player: player::start(launch)? })
    }

    /// The whole turn that it plays with a roll that allows a move, knowing nothing of earlier questions.
    pub fn play(&mut self, position: &Position, mut roll: Roll) -> Result<Play> {
        self.player.new_game(Dice::new(position.table_key()))?;
        let timers = &[self.spec.time.map(Timer::new); 2];
        let (mut game, mut tokens) = (Game::from_position(*position), String::new());
        let mut play = Play::PASS;
        loop {
            let legal = &game.position().legal_moves(roll);
            let request =
                MoveRequest { game: &game, tokens: tokens.trim_start(), roll, legal, timers };
            let mv = self.player.choose(&request)?.mv;
            let token = Token { roll, mv: Some(mv) };
            game.play(token)?;
            write!(tokens, " {token}")?;
            play = play.then(mv);
            match game.position().dice_left() {
                Some(left) => roll = left,
                None => return Ok(play),
            }
        }
    }
}
