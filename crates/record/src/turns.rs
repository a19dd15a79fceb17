//! A game as people count it: in turns, which alternate.

use std::ops::Range;

use aleator_base::{Result, refuse};
use aleator_rules::{Color, Effect, Game, Move, Position, Roll};

use super::{FORGOTTEN_ROLL, Record};

/// One side's turn: its rolls and its move or moves, or a skip.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// The position before the first roll.
    pub before: Position,
    /// The position that the opponent is left with, even if that turn is then skipped.
    pub after: Position,
    /// More than one after a failed roll in check; none for a skip, a forgotten roll, or in chess.
    pub rolls: Vec<Roll>,
    /// The last roll thrown, unless the turn was skipped or the roll is forgotten.
    pub roll: Option<Roll>,
    /// The move, if one was made; the first, if there were several.
    pub mv: Option<Move>,
    /// All its moves: more than one only where each die pays for a move.
    pub moves: Vec<Move>,
    /// Whether the move earned a skip that the players overlooked.
    pub skip_overlooked: bool,
    /// Its place among [`Game::steps`]. A skipped turn has no steps.
    pub steps: Range<usize>,
}

/// How rolls are written for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RollStyle {
    /// As `51`.
    #[default]
    Digits,
    /// As `QP`, if the dice name pieces.
    Letters,
}

impl Turn {
    fn skipped(before: Position, after: Position, step: usize) -> Turn {
        let (rolls, moves, steps) = (Vec::new(), Vec::new(), step..step);
        Turn { before, after, rolls, roll: None, mv: None, moves, skip_overlooked: false, steps }
    }

    /// Whose turn it is.
    pub fn side(&self) -> Color {
        self.before.turn()
    }

    /// Whether the opponent's move made this side lose the turn.
    pub fn is_skip(&self) -> bool {
        self.steps.is_empty()
    }

    /// The moves in SAN, parted by spaces, or `--`.
    ///
    /// ```
    /// # use aleator_record as aleator;
    /// let record: aleator::Record = "1.(QBP)e4 Bc4 Qh5 (KQR)--".parse()?;
    /// let turns: Vec<_> = record.turns().iter().map(|turn| turn.san()).collect();
    /// assert_eq!(turns, ["e4 Bc4 Qh5", "--"]);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn san(&self) -> String {
        self.before.write_turn(self.roll, &self.moves)
    }

    /// How many of the game's steps come before the one that [`Turn::roll`] was thrown for.
    #[doc(hidden)]
    pub fn decision(&self) -> usize {
        self.steps.end.saturating_sub(self.moves.len().max(1)).max(self.steps.start)
    }

    /// The move's number: `12.` for White and `12...` for Black.
    pub fn label(&self) -> String {
        label(&self.before)
    }

    /// The rolls as a record has them.
    #[doc(hidden)]
    pub fn written_rolls(&self, style: RollStyle) -> Vec<String> {
        let variant = self.before.variant();
        let write = |&roll: &Roll| match style {
            RollStyle::Letters => variant.write_roll(roll),
            RollStyle::Digits => roll.to_string(),
        };
        let forgotten = self.roll.is_none() && !self.is_skip() && variant.has_dice();
        self.rolls.iter().map(write).chain(forgotten.then(|| FORGOTTEN_ROLL.to_owned())).collect()
    }

    /// The same as they stand before a move: `(QR)(KP)`.
    #[doc(hidden)]
    pub fn bracketed_rolls(&self, style: RollStyle) -> String {
        self.written_rolls(style).iter().map(|roll| format!("({roll})")).collect()
    }
}

pub(super) fn label(position: &Position) -> String {
    format!("{}{}", position.board().move_number, position.turn().pick(".", "..."))
}

pub(super) fn turns_of(game: &Game) -> Vec<Turn> {
    let steps = game.steps();
    let mut turns = Vec::with_capacity(steps.len());
    let mut first = 0;
    for (index, step) in steps.iter().enumerate() {
        let end = index + 1;
        if step.effect.keeps_turn() && end < steps.len() {
            continue;
        }
        let next = steps.get(end).map_or(*game.position(), |next| next.before);
        let skips = step.effect == Effect::Skip;
        let after =
            step.mv.filter(|_| skips).map_or(next, |mv| step.before.after_move(None, mv, false));
        let own = &steps[first..end];
        // After a move the dice are what is left of the same roll.
        let thrown =
            &own[..own.iter().position(|step| step.mv.is_some()).map_or(own.len(), |n| n + 1)];
        let rolls = thrown.iter().filter_map(|step| step.roll);
        let moves: Vec<Move> = own.iter().filter_map(|step| step.mv).collect();
        turns.push(Turn {
            before: own[0].before,
            after,
            rolls: rolls.filter(|&roll| roll != Roll::CERTAIN).collect(),
            roll: thrown.last().and_then(|step| step.roll),
            mv: moves.first().copied(),
            moves,
            skip_overlooked: step.overlooks_skip(),
            steps: first..end,
        });
        if skips {
            turns.push(Turn::skipped(after, next, end));
        }
        first = end;
    }
    turns
}

impl Record {
    /// The turns of the main line. White's and Black's alternate, since a skip is a turn too.
    pub fn turns(&self) -> Vec<Turn> {
        turns_of(&self.game)
    }

    /// The game as it stood after its first `steps`, with no resignation or the like.
    pub fn game_after(&self, steps: usize) -> Result<Game> {
        let mut game = Game::from_position(*self.game.start());
        self.game.steps().iter().take(steps).try_for_each(|step| game.replay(step))?;
        if steps < self.game.steps().len() {
            game.play_on();
        }
        Ok(game)
    }

    /// The game as it stood before `side`'s move with this number, and the roll that the record
    /// has for that move. Failed rolls in check come before it, and so are played.
    ///
    /// ```
    /// # mod aleator { pub use {aleator_record::*, aleator_rules::*}; }
    /// let record: aleator::Record = "1.(QP)e4 (KP)e5 2.(BN)Nf3".parse()?;
    /// let (game, roll) = record.game_before(1, aleator::Color::Black)?;
    /// assert_eq!((game.steps().len(), roll.unwrap().to_string().as_str()), (1, "61"));
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn game_before(&self, number: u32, side: Color) -> Result<(Game, Option<Roll>)> {
        let is_meant = |at: &Position| (at.board().move_number, at.turn()) == (number, side);
        let (turns, end) = (self.turns(), self.game.position());
        let (steps, roll) = match turns.iter().find(|turn| is_meant(&turn.before)) {
            Some(turn) if turn.is_skip() => {
                refuse!(Illegal, "{side}'s turn at {} was skipped, and has no roll", turn.label())
            }
            Some(turn) => (turn.decision(), turn.roll),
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
