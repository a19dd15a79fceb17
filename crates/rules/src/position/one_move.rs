//! The turns of a game in which a roll selects among single moves.

use aleator_base::Result;

use super::Position;
use super::turns::Turns;
use crate::{Choice, Move, Play, Roll, RollSet, Sequel};

pub(super) struct OneMove;

impl Turns for OneMove {
    fn moves(&self, position: &Position, roll: Option<Roll>) -> Vec<Move> {
        let (rules, board, mut moves) =
            (position.rules(), &position.board, Vec::with_capacity(128));
        match roll.and_then(|roll| position.index_of(roll).ok()) {
            Some(index) => {
                let allowed = |choice: &Choice| choice.rolls.contains(index);
                moves.extend(rules.choices(board).into_iter().filter(allowed).map(|c| c.mv));
            }
            None => rules.generate(board, |batch, _| batch.for_each(|mv| moves.push(mv))),
        }
        moves
    }

    fn check_move(&self, position: &Position, roll: Option<Roll>, mv: Move) -> Result<bool> {
        let index = roll.map(|roll| position.index_of(roll)).transpose()?;
        let mut ways = position.rules().choices(&position.board);
        ways.retain(|choice| choice.mv == mv);
        match ways.iter().find(|choice| index.is_none_or(|index| choice.rolls.contains(index))) {
            Some(choice) => Ok(choice.again && roll.is_some()),
            None => Err(position.refusal(roll, mv)),
        }
    }

    fn plays(&self, position: &Position, roll: Roll, most: usize) -> Vec<Play> {
        let moves = self.moves(position, Some(roll));
        if moves.is_empty() {
            vec![Play::PASS]
        } else {
            moves.into_iter().take(most).map(Play::from).collect()
        }
    }

    fn after_move(&self, position: &Position, _: Option<Roll>, mv: Move, again: bool) -> Position {
        Position { board: position.rules().play(&position.board, mv, again), ..*position }
    }

    fn passed(&self, position: &Position) -> Position {
        Position { board: position.rules().pass(&position.board), ..*position }
    }

    fn movable(&self, position: &Position) -> RollSet {
        position.rules().movable(&position.board)
    }

    fn king_captures(&self, position: &Position) -> RollSet {
        let (rules, board) = (position.rules(), &position.board);
        if board.exposes_king() { rules.movable_and_winning(board).1 } else { RollSet::NONE }
    }

    fn sequel(&self, position: &Position, roll: Roll) -> Sequel {
        let index = position.index_of(roll).unwrap_or_default();
        position.rules().sequel(&position.board, index, self.movable(position))
    }

    fn is_stuck(&self, position: &Position) -> bool {
        position.rules().ends_unrolled(&position.board) && self.movable(position).is_empty()
    }

    fn key(&self, position: &Position) -> u64 {
        position.board.table_key()
    }
}
