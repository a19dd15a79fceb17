//! What a manager adds to a [`LiveGame`]: the clocks, the luck and the faults.

use std::fmt::Write;

use aleator_analysis::LuckJudge;
use aleator_engine::play::{DiceQueues, LiveGame, Need, PlayerKind, Timer};
use aleator_rules::{Color, Dice, Game, Move, Outcome, Position, Reason, Roll, Token};
use anyhow::{Result, bail};

use super::player::{Failure, MoveRequest, Player};
use super::summary::Effort;

/// Arrays hold White's, then Black's.
pub(super) struct RefereedGame {
    pub live: LiveGame,
    /// For each step of the game, the score that its player expected.
    pub expectations: Vec<Option<f64>>,
    /// White's luck less Black's, in expected score.
    pub luck: f64,
    pub efforts: [Effort; 2],
    /// Who ended the game by a fault or a fallen flag, and how.
    pub fault: Option<(Color, String)>,
    /// Where that fault arose, if the player said so.
    pub trace: Option<String>,
    timers: [Option<Timer>; 2],
    tokens: String,
}

impl RefereedGame {
    pub fn new(start: Position, dice: [Dice; 2], timers: [Option<Timer>; 2]) -> RefereedGame {
        // Both sides' moves come from outside.
        let players = [PlayerKind::Person; 2];
        RefereedGame {
            live: LiveGame::with_dice(
                Game::from_position(start),
                players,
                DiceQueues::separate(dice),
            ),
            expectations: Vec::new(),
            luck: 0.0,
            efforts: Default::default(),
            fault: None,
            trace: None,
            timers,
            tokens: String::new(),
        }
    }

    /// The side that is to play and its roll, while the game goes on.
    pub fn next_roll(&mut self) -> Option<(Color, Roll)> {
        let (Need::Move(roll) | Need::NoMove(roll)) = self.live.need() else { return None };
        Some((self.live.game().position().turn(), roll))
    }

    /// Plays the mover's roll, asking its `player` if the roll allows a move.
    pub fn play(&mut self, roll: Roll, player: &mut dyn Player, judge: &LuckJudge) -> Result<()> {
        let game = self.live.game();
        let (side, legal) = (game.position().turn(), game.position().legal_moves(roll));
        // Every roll counts, one that a fault follows too, or luck would not average to 0.
        self.luck += side.pick(1.0, -1.0) * judge.luck(game, roll);
        if legal.is_empty() {
            return self.record(roll, None, None);
        }
        let (tokens, timers) = (self.tokens.trim_start(), &self.timers);
        match player.choose(&MoveRequest { game, tokens, roll, legal: &legal, timers }) {
            Ok(chosen) => {
                self.record(roll, Some(chosen.mv), chosen.expect)?;
                let ends_turn = self.live.game().position().dice_left().is_none();
                let charge = if ends_turn { Timer::charge } else { Timer::charge_mid_turn };
                self.timers[side.index()]
                    .iter_mut()
                    .for_each(|timer| charge(timer, chosen.charged));
                self.efforts[side.index()].add(Effort::of_move(chosen.taken, ends_turn));
                Ok(())
            }
            Err(failure) => self.disqualify(side, failure),
        }
    }

    fn record(&mut self, roll: Roll, mv: Option<Move>, expect: Option<f64>) -> Result<()> {
        self.live.play(mv)?;
        self.expectations.push(expect);
        Ok(write!(self.tokens, " {}", Token { roll, mv })?)
    }

    /// Ends the game for what `side` did, unless the failure is not the player's.
    pub fn disqualify(&mut self, side: Color, failure: Failure) -> Result<()> {
        let (outcome, cause) = match failure {
            Failure::Late(cause) if self.live.game().position().cannot_win(!side) => {
                (Outcome::draw(Reason::Time), cause)
            }
            Failure::Late(cause) => (Outcome::loss(side, Reason::Time), cause),
            Failure::Silent(cause) | Failure::Fault(cause) => {
                (Outcome::loss(side, Reason::Fault), cause)
            }
            Failure::Traced(cause, trace) => {
                self.trace = Some(trace);
                (Outcome::loss(side, Reason::Fault), cause)
            }
            Failure::CalledOff | Failure::Fatal(_) => bail!(anyhow::Error::from(failure)),
        };
        self.fault = Some((side, cause));
        Ok(self.live.adjudicate(outcome)?)
    }
}
