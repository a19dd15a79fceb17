//! Listing, weighing and playing whole turns, in any game.

use aleator_base::{Result, refuse};

use super::Position;
use crate::rule_set::NoMove;
use crate::{Move, Odds, Play, Roll, RollSet, Sequel, Token};

/// What a move generator has to answer. A roll that is given is one that the position can have.
pub(super) trait Turns {
    /// The moves that can come next with `roll`, or with no roll those that some roll allows.
    fn moves(&self, position: &Position, roll: Option<Roll>) -> Vec<Move>;

    /// Refuses a move that is not one of those, saying why. Gives whether it earns a skip.
    fn check_move(&self, position: &Position, roll: Option<Roll>, mv: Move) -> Result<bool>;

    /// One way to each of at `most` so many different results of `roll`, or a pass if it allows no move.
    fn plays(&self, position: &Position, roll: Roll, most: usize) -> Vec<Play>;

    /// The position after a legal move, and after the opponent's skip if the mover goes `again`.
    fn after_move(
        &self,
        position: &Position,
        roll: Option<Roll>,
        mv: Move,
        again: bool,
    ) -> Position;

    /// The position in which the opponent is to roll, with no further move made.
    fn passed(&self, position: &Position) -> Position;

    /// The rolls that allow some move.
    fn movable(&self, position: &Position) -> RollSet;

    /// The rolls that can take the king, in a position before the roll.
    fn king_captures(&self, position: &Position) -> RollSet;

    /// What follows a roll that allows no move.
    fn sequel(&self, position: &Position, roll: Roll) -> Sequel;

    /// Whether the game ends before the roll for want of any move.
    fn is_stuck(&self, position: &Position) -> bool;

    /// A hash of all that a search's values depend on, but the history.
    fn key(&self, position: &Position) -> u64;
}

#[doc(hidden)]
impl Position {
    /// How the turn may end, with every further roll counted in.
    pub fn odds(&self) -> Odds {
        let may_fail = self.in_check() || self.rules().set.no_move == NoMove::RollAgain;
        self.rules()
            .odds(&self.board, if may_fail { self.movable() } else { self.rules().all_rolls() })
    }

    /// Whether a roll that allows no move is a step towards losing the game to the dice.
    pub fn may_forfeit(&self) -> bool {
        self.in_check() && !self.odds().passes
    }

    /// The chance that the side to move does not lose to the rolls of this turn.
    pub fn survival(&self) -> f64 {
        let odds = self.odds();
        if odds.passes { 1.0 } else { 1.0 - odds.forfeit as f64 / odds.total as f64 }
    }

    /// The rolls with which the side to move can take the king.
    pub fn king_captures(&self) -> RollSet {
        if self.has_lost_king() { RollSet::NONE } else { self.turns().king_captures(self) }
    }

    /// The chance that the turn is played with such a roll.
    pub fn king_capture_chance(&self) -> f64 {
        self.odds().chance(self.rules().weight(self.king_captures()))
    }

    /// One way to each different result of `roll`. A roll that allows no move has just the pass, and
    /// one that the position cannot have has none.
    pub fn plays(&self, roll: Roll) -> Vec<Play> {
        self.first_plays(roll, usize::MAX)
    }

    /// At `most` so many of those. Three dice can have a million.
    pub fn first_plays(&self, roll: Roll, most: usize) -> Vec<Play> {
        let is_open = self.check_roll(roll).is_ok() && !self.has_lost_king();
        if is_open { self.turns().plays(self, roll, most) } else { Vec::new() }
    }

    /// Those plays of `roll` that begin with `start`, which is refused if it is not legal.
    pub fn plays_from(&self, roll: Roll, start: &[Move]) -> Result<Vec<Play>> {
        let (mut position, mut dice) = (*self, Some(roll));
        for &mv in start {
            if dice.is_none() {
                refuse!(Illegal, "the turn is over before {mv}");
            }
            position.check_move(dice, mv)?;
            position = position.after_move(dice, mv, false);
            dice = position.dice_left();
        }
        let rests = dice.map_or(vec![Play::PASS], |dice| position.plays(dice));
        Ok(rests.iter().map(|rest| start.iter().chain(&**rest).copied().collect()).collect())
    }

    /// The position after a turn's legal moves, or with none after a pass, and after the opponent's
    /// skip if the mover goes `again`.
    pub fn after(&self, roll: Option<Roll>, moves: &[Move], again: bool) -> Position {
        let last = self.along(roll, moves).last();
        last.map_or_else(
            || self.passed(),
            |(position, roll, mv)| position.after_move(roll, mv, again),
        )
    }

    /// Whether two legal ways to play `roll` come to the same, as moves in another order may.
    pub fn is_same_turn(&self, roll: Roll, first: &[Move], second: &[Move]) -> bool {
        let result = |moves| {
            let after = self.after(Some(roll), moves, false);
            // All ways to take the king are alike.
            (!after.has_lost_king()).then_some((after.board.key(), after.extra))
        };
        first == second || result(first) == result(second)
    }

    /// Each of a turn's legal `moves`, with the position and the dice that it is played with.
    pub fn along<'a>(
        &self,
        roll: Option<Roll>,
        moves: &'a [Move],
    ) -> impl Iterator<Item = (Position, Option<Roll>, Move)> + use<'a> {
        moves.iter().scan((*self, roll), |state, &mv| {
            let (position, roll) = *state;
            let next = position.after_move(roll, mv, false);
            *state = (next, next.dice_left());
            Some((position, roll, mv))
        })
    }

    /// The tokens of a turn's legal `moves`, or with none of its pass.
    pub fn tokens(&self, roll: Roll, moves: &[Move]) -> Vec<Token> {
        let played = self.along(Some(roll), moves);
        let tokens = played.filter_map(|(_, roll, mv)| Some(Token { roll: roll?, mv: Some(mv) }));
        tokens.chain(moves.is_empty().then_some(Token { roll, mv: None })).collect()
    }
}
