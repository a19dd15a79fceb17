//! A game as people count it: in turns, which alternate.

use std::ops::Range;

use super::{FORGOTTEN_ROLL, Record};
use crate::board::{Color, Move};
use crate::error::{Result, refuse};
use crate::game::{Effect, Game, Step};
use crate::rules::{Position, Roll, Token};

/// One side's turn: its rolls and its move, or a skip.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub before: Position,
    pub after: Position,
    /// More than one after a failed roll in check; none for a skip, a forgotten roll, or in chess.
    pub rolls: Vec<Roll>,
    pub mv: Option<Move>,
    /// Whether the move earned a skip that the players overlooked.
    pub skip_overlooked: bool,
    /// Its place among [`Record::steps`]. A skipped turn has no steps.
    pub steps: Range<usize>,
}

impl Turn {
    fn skipped(before: Position, after: Position, step: usize) -> Turn {
        Turn {
            before,
            after,
            rolls: Vec::new(),
            mv: None,
            skip_overlooked: false,
            steps: step..step,
        }
    }

    pub fn side(&self) -> Color {
        self.before.turn()
    }

    pub fn is_skip(&self) -> bool {
        self.steps.is_empty()
    }

    /// The move in SAN, or `--`.
    pub fn san(&self) -> String {
        self.before.write_san(self.rolls.last().copied(), self.mv)
    }

    /// The move's number: `12.` for White and `12...` for Black.
    pub fn label(&self) -> String {
        label(&self.before)
    }

    /// The rolls as a record has them, each in the form that `write` gives.
    pub fn written_rolls(&self, write: fn(Roll) -> String) -> Vec<String> {
        if self.rolls.is_empty() && !self.is_skip() && self.before.variant.dice() > 0 {
            return vec![FORGOTTEN_ROLL.to_owned()];
        }
        self.rolls.iter().copied().map(write).collect()
    }
}

pub(super) fn label(position: &Position) -> String {
    format!("{}{}", position.board.move_number, position.turn().pick(".", "..."))
}

impl Record {
    pub fn turns(&self) -> Vec<Turn> {
        let steps = self.game.steps();
        let mut turns = Vec::with_capacity(steps.len());
        let mut first = 0;
        for (index, step) in steps.iter().enumerate() {
            let end = index + 1;
            if step.effect == Effect::Reroll && end < steps.len() {
                continue;
            }
            let next = steps.get(end).map_or(*self.game.position(), |next| next.before);
            let skips = step.effect == Effect::Skip;
            let after = step.mv.filter(|_| skips).map_or(next, |mv| step.before.after(mv, false));
            let rolls = steps[first..end].iter().filter_map(|step| step.roll);
            let rolls = rolls.filter(|&roll| roll != Roll::CERTAIN).collect();
            let before = steps[first].before;
            let (mv, skip_overlooked) = (step.mv, step.overlooks_skip());
            turns.push(Turn { before, after, rolls, mv, skip_overlooked, steps: first..end });
            if skips {
                turns.push(Turn::skipped(after, next, end));
            }
            first = end;
        }
        turns
    }

    /// The game as it stood after its first `steps`, with no resignation or the like.
    pub fn game_after(&self, steps: usize) -> Result<Game> {
        let mut game = Game::from_position(*self.game.start());
        self.game.steps().iter().take(steps).try_for_each(|step| replay_step(&mut game, step))?;
        Ok(game)
    }

    /// The game as it stood before `side`'s move with this number, and the roll that the record
    /// has for that move. Failed rolls in check come before it, and so are played.
    pub fn game_before(&self, number: u32, side: Color) -> Result<(Game, Option<Roll>)> {
        let is_meant = |at: &Position| (at.board.move_number, at.turn()) == (number, side);
        let (turns, end) = (self.turns(), self.game.position());
        let (steps, roll) = match turns.iter().find(|turn| is_meant(&turn.before)) {
            Some(turn) if turn.is_skip() => {
                refuse!(Illegal, "{side}'s turn at {} was skipped, and has no roll", turn.label())
            }
            Some(turn) => (turn.steps.end - 1, self.game.steps()[turn.steps.end - 1].roll),
            None if is_meant(end) => (self.game.steps().len(), None),
            None => {
                let last = turns.last().map_or_else(|| label(end), Turn::label);
                let first = label(self.game.start());
                refuse!(Illegal, "the game has no such move: it runs from {first} to {last}")
            }
        };
        Ok((self.game_after(steps)?, roll))
    }
}

/// Plays one of a record's steps again, in a game that has reached it.
pub(crate) fn replay_step(game: &mut Game, step: &Step) -> Result<()> {
    match (step.roll, step.mv) {
        (None, None) => game.play_null(),
        (None, mv) => game.play_bare(mv),
        (Some(roll), mv) if step.effect == Effect::Skip => game.play(Token { roll, mv }),
        (Some(roll), mv) => game.play_without_skip(Token { roll, mv }),
    }
}
