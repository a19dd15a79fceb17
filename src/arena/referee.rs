//! One game between two players: the dice, the clocks and the luck.

use std::fmt::Write;

use anyhow::{Result, bail};

use super::clock::Clock;
use super::entry::Effort;
use super::player::{Failure, Player, Turn};
use crate::analysis::LuckJudge;
use crate::board::{Color, Move};
use crate::game::{Game, Outcome, Reason};
use crate::rules::{Dice, Position, Roll, Token};

/// A game being played, and then its story. Arrays hold White's, then Black's.
pub(super) struct Bout {
    pub game: Game,
    /// For each step of the game, the score that its player expected.
    pub expectations: Vec<Option<f64>>,
    /// White's luck less Black's, in expected score.
    pub luck: f64,
    pub efforts: [Effort; 2],
    /// Who lost by a fault or on time, and how.
    pub mishap: Option<(Color, String)>,
    clocks: [Clock; 2],
    dice: [Dice; 2],
    tokens: String,
}

impl Bout {
    pub fn new(start: Position, dice: [Dice; 2], clocks: [Clock; 2]) -> Bout {
        Bout {
            game: Game::from_position(start),
            expectations: Vec::new(),
            luck: 0.0,
            efforts: Default::default(),
            mishap: None,
            clocks,
            dice,
            tokens: String::new(),
        }
    }

    /// The side that is to roll, while the game goes on.
    pub fn mover(&self) -> Option<Color> {
        self.game.outcome().is_none().then(|| self.game.position().turn())
    }

    /// Rolls for the side to move, and has its `player` move if the roll allows.
    pub fn advance(&mut self, player: &mut dyn Player, judge: &LuckJudge) -> Result<()> {
        let side = self.game.position().turn();
        let roll = self.dice[side.index()].roll(self.game.variant());
        if roll != Roll::CERTAIN {
            // Every roll counts, one that a fault follows too, or luck would not average to 0.
            self.luck += side.pick(1.0, -1.0) * judge.luck(&self.game, roll);
        }
        let legal = self.game.position().legal_moves(roll);
        if legal.is_empty() {
            return self.play(roll, None, None);
        }
        let Bout { game, tokens, clocks, .. } = &*self;
        match player.choose(&Turn { game, tokens, roll, legal: &legal, clocks }) {
            Ok(choice) => {
                self.clocks[side.index()].charge(choice.charged);
                self.efforts[side.index()].add(Effort::of_move(choice.taken));
                self.play(roll, Some(choice.mv), choice.expect)
            }
            Err(failure) => self.disqualify(side, failure),
        }
    }

    fn play(&mut self, roll: Roll, mv: Option<Move>, expect: Option<f64>) -> Result<()> {
        let token = Token { roll, mv };
        self.game.play(token)?;
        self.expectations.push(expect);
        write!(self.tokens, " {token}")?;
        if let Some(reason) = self.game.claimable_draw() {
            self.game.adjudicate(Outcome::draw(reason))?;
        }
        Ok(())
    }

    /// Ends the game with a loss for `side`, unless the failure is not the player's.
    pub fn disqualify(&mut self, side: Color, failure: Failure) -> Result<()> {
        let (reason, cause) = match failure {
            Failure::Late(cause) => (Reason::Time, cause),
            Failure::Silent(cause) | Failure::Fault(cause) => (Reason::Fault, cause),
            Failure::CalledOff | Failure::Fatal(_) => bail!(anyhow::Error::from(failure)),
        };
        self.mishap = Some((side, cause));
        Ok(self.game.adjudicate(Outcome::loss(side, reason))?)
    }
}
