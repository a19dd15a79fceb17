//! The turns of a game in which each die pays for a move, a token at a time.

use aleator_base::{Result, refuse};

use super::Position;
use super::turns::Turns;
use crate::multi_move::{EnPassant, Hand, TurnState};
use crate::{Bitboard, Color, Move, Piece, Play, Roll, RollSet, Sequel, Variant};

pub(super) struct MultiMove;

impl Turns for MultiMove {
    fn moves(&self, position: &Position, roll: Option<Roll>) -> Vec<Move> {
        let next = |dice| position.rolled_state(dice).legal_moves();
        if position.has_lost_king() {
            return Vec::new();
        }
        roll.map(next).unwrap_or_else(|| {
            // A single die forces nothing, and castling needs two.
            let dice = Piece::ALL.iter().filter_map(|&piece| Roll::of_pieces([piece]));
            let pair = Roll::of_pieces([Piece::King, Piece::Rook]).into_iter().flat_map(next);
            dice.flat_map(next).chain(pair.filter(|&mv| position.board.is_castling(mv))).collect()
        })
    }

    fn check_move(&self, position: &Position, roll: Option<Roll>, mv: Move) -> Result<bool> {
        let Some(roll) = roll.or(position.dice_left()) else {
            let title = position.variant.title();
            refuse!(Illegal, "in {title} a turn's first move needs its roll, as in 531:e2e4")
        };
        if self.moves(position, Some(roll)).contains(&mv) {
            return Ok(false);
        }
        Err(position.refusal(Some(roll), mv))
    }

    fn plays(&self, position: &Position, roll: Roll, most: usize) -> Vec<Play> {
        position.rolled_state(roll).whole_turns(most).iter().map(|turn| turn.moves).collect()
    }

    /// With no dice known, the move has the dice that it needs and so is the whole turn.
    fn after_move(&self, position: &Position, roll: Option<Roll>, mv: Move, _: bool) -> Position {
        let paid =
            roll.or(position.dice_left()).filter(|&roll| position.change_from(roll, mv).is_some());
        let hand = paid.map_or(Hand::of(position.dice_spent(mv)), |roll| Hand::of(roll.pieces()));
        Position::of_turn_state(
            position.variant,
            &position.turn_state().rolled(hand).play(Some(mv)).0,
        )
    }

    fn passed(&self, position: &Position) -> Position {
        Position::of_turn_state(position.variant, &position.turn_state().ended())
    }

    fn movable(&self, position: &Position) -> RollSet {
        let (state, rolls) = (position.turn_state(), position.rolls());
        (0..rolls.len()).filter(|&i| state.rolled(Hand::of(rolls[i].pieces())).can_move()).collect()
    }

    fn king_captures(&self, position: &Position) -> RollSet {
        RollSet(position.turn_state().king_captures().0)
    }

    fn sequel(&self, _: &Position, _: Roll) -> Sequel {
        Sequel::Pass
    }

    fn is_stuck(&self, _: &Position) -> bool {
        false
    }

    fn key(&self, position: &Position) -> u64 {
        position.turn_state().key()
    }
}

#[doc(hidden)]
impl Position {
    /// The dice that `mv` spends.
    pub fn dice_spent(&self, mv: Move) -> impl Iterator<Item = Piece> + use<> {
        [self.board.mover(mv)].into_iter().chain(self.board.is_castling(mv).then_some(Piece::Rook))
    }

    /// What is left of `roll` once it has paid for `mv`, if it can pay.
    pub fn change_from(&self, roll: Roll, mv: Move) -> Option<Roll> {
        self.dice_spent(mv).try_fold(roll, Roll::without)
    }

    /// The position as the turn generator has it.
    pub fn turn_state(&self) -> TurnState {
        TurnState::new(&self.board, self.extra)
    }

    pub fn of_turn_state(variant: Variant, state: &TurnState) -> Position {
        Position { variant, board: state.board(), extra: state.extra() }
    }

    /// The same with `roll` as the dice that are left.
    pub fn rolled_state(&self, roll: Roll) -> TurnState {
        self.turn_state().rolled(Hand::of(roll.pieces()))
    }

    /// Ends the setting up of a multi-move position, keeping only the rights that the men bear out.
    pub(crate) fn settled(
        mut self,
        turn: Color,
        castling: u8,
        en_passant: Bitboard,
        dice: Option<Roll>,
    ) -> Result<Position> {
        self.board.settle(turn, castling, None);
        self.board.forget_checks();
        if dice.is_some() && self.has_lost_king() {
            refuse!(Position, "{turn} has no king, and so no dice to play");
        }
        self.extra.hand = Hand::of(dice.into_iter().flat_map(Roll::pieces));
        self.extra.en_passant =
            EnPassant::from_squares(&self.board, en_passant, self.is_mid_turn());
        Ok(self)
    }
}
