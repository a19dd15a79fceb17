//! Positions of a game in which each die pays for a move: the turn generator, a token at a time.

use super::turn::{EnPassant, Hand, TurnState};
use super::{Position, Roll, Token, Variant};
use crate::board::{Bitboard, Color, Move, Piece, Square};
use crate::error::{Result, refuse};

impl Position {
    /// The dice that have fallen and are still to be spent, where each die pays for a move. They
    /// are then the one roll that is possible. `None` if the dice have yet to be thrown.
    ///
    /// ```
    /// use aleator::{Game, Variant};
    /// let mut game = Game::new(Variant::ThreeDice);
    /// game.play_text("531:e4")?;
    /// let left = game.position().dice_left().expect("the bishop and the queen can move now");
    /// assert_eq!(left.to_string(), "53");
    /// assert!(game.position().legal_moves(left).contains(&"f1c4".parse()?));
    /// # Ok::<(), aleator::Error>(())
    /// ```
    pub fn dice_left(&self) -> Option<Roll> {
        let hand = self.extra.hand;
        if hand.is_empty() { None } else { Roll::of_pieces(hand.pieces()) }
    }

    /// Whether some of the turn's dice are spent, and some are not.
    pub(crate) fn is_mid_turn(&self) -> bool {
        self.dice_left().is_some_and(|left| left.dice() < self.variant.dice())
    }

    /// Whether the king of the side to move has been taken.
    pub(crate) fn has_lost_king(&self) -> bool {
        self.board.of(self.turn(), Piece::King).is_empty()
    }

    /// The squares on which a pawn has the right to capture en passant, in alphabetical order.
    pub(crate) fn en_passant_squares(&self) -> Vec<Square> {
        let mut squares = Vec::from_iter(self.board.en_passant());
        squares.extend(self.extra.en_passant.squares());
        squares.sort_by_key(|square| (square.file(), square.rank()));
        squares
    }

    /// Each of a turn's legal `moves`, with the position and the dice that it is played with.
    pub(crate) fn along<'a>(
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

    /// The position after a turn's legal `moves`, with no skip.
    pub(crate) fn after_moves(&self, roll: Option<Roll>, moves: &[Move]) -> Position {
        let last = self.along(roll, moves).last();
        last.map_or(*self, |(position, roll, mv)| position.after_move(roll, mv, false))
    }

    /// Whether two legal ways to play `roll` come to the same, as moves in another order may.
    pub(crate) fn is_same_turn(&self, roll: Roll, first: &[Move], second: &[Move]) -> bool {
        let result = |moves| {
            let after = self.after_moves(Some(roll), moves);
            // All ways to take the king are alike.
            (!after.has_lost_king()).then_some((after.board.key(), after.extra))
        };
        first == second || self.variant.is_multi_move() && result(first) == result(second)
    }

    /// One way to each different result of `roll`: its moves, or in a multi-move game its turns.
    pub(crate) fn distinct_turns(&self, roll: Roll) -> Vec<Vec<Move>> {
        if !self.variant.is_multi_move() || self.has_lost_king() {
            return self.legal_moves(roll).into_iter().map(|mv| vec![mv]).collect();
        }
        let turns = self.rolled_state(roll).whole_turns(false).into_iter();
        turns.map(|turn| turn.moves.to_vec()).filter(|moves| !moves.is_empty()).collect()
    }

    /// The chance that the coming roll lets the side to move take the king, in a multi-move game.
    pub(crate) fn king_capture_chance(&self) -> f64 {
        let ways =
            if self.has_lost_king() { 0 } else { self.turn_state().king_captures().weight() };
        f64::from(ways) / f64::from(Hand::OUTCOMES)
    }

    /// A hash of all that a search's values depend on, but the history.
    pub(crate) fn table_key(&self) -> u64 {
        if self.variant.is_multi_move() { self.turn_state().key() } else { self.board.table_key() }
    }

    /// The tokens of a turn's legal `moves`, or with none of its pass.
    pub(crate) fn tokens(&self, roll: Roll, moves: &[Move]) -> Vec<Token> {
        let played = self.along(Some(roll), moves);
        let tokens = played.filter_map(|(_, roll, mv)| Some(Token { roll: roll?, mv: Some(mv) }));
        tokens.chain(moves.is_empty().then_some(Token { roll, mv: None })).collect()
    }

    /// The dice that `mv` spends.
    pub(crate) fn dice_spent(&self, mv: Move) -> impl Iterator<Item = Piece> + use<> {
        [self.board.mover(mv)].into_iter().chain(self.board.is_castling(mv).then_some(Piece::Rook))
    }

    /// What is left of `roll` once it has paid for `mv`, if it can pay.
    pub(crate) fn change_from(&self, roll: Roll, mv: Move) -> Option<Roll> {
        self.dice_spent(mv).try_fold(roll, Roll::without)
    }

    /// The moves that the men have, were the dice right.
    pub(super) fn moves_of_any_dice(&self) -> Vec<Move> {
        // A single die forces nothing, and castling needs two.
        let dice = Piece::ALL.iter().filter_map(|&piece| Roll::of_pieces([piece]));
        let mut moves: Vec<Move> = dice.flat_map(|die| self.next_moves(die)).collect();
        let pair = Roll::of_pieces([Piece::King, Piece::Rook]).into_iter();
        moves.extend(
            pair.flat_map(|dice| self.next_moves(dice)).filter(|&mv| self.board.is_castling(mv)),
        );
        moves
    }

    /// Whether a legal move is a capture en passant that the board alone does not show.
    pub(super) fn takes_en_passant(&self, mv: Move) -> bool {
        self.variant.is_multi_move()
            && self.board.mover(mv) == Piece::Pawn
            && mv.origin().file() != mv.to().file()
            && !self.board.occupied().contains(mv.to())
    }

    pub(super) fn check_next_move(&self, roll: Option<Roll>, mv: Move) -> Result<()> {
        let Some(roll) = roll.or(self.dice_left()) else {
            let title = self.variant.title();
            refuse!(Illegal, "in {title} a turn's first move needs its roll, as in 531:e2e4")
        };
        self.check_roll(roll)?;
        if self.next_moves(roll).contains(&mv) {
            return Ok(());
        }
        let (moves, plain) = (self.moves_of_any_dice(), Move::new(mv.origin(), mv.to()));
        if mv.promotion().is_some()
            && moves.contains(&plain)
            && self.victim(plain) == Some(Piece::King)
        {
            refuse!(Illegal, "{mv} is not legal: {plain} takes the king, and promotes nothing");
        }
        if !moves.contains(&mv) {
            refuse!(Illegal, "{mv} is not legal{}", self.obstacle(mv));
        }
        let (piece, meaning) = (self.board.mover(mv), self.variant.meaning(roll));
        match self.change_from(roll, mv) {
            Some(_) => {
                refuse!(Illegal, "{mv} would spend fewer of the dice {roll} than can be spent")
            }
            None if self.board.is_castling(mv) => {
                refuse!(Illegal, "castling needs a king and a rook, and the dice are {roll}")
            }
            None => {
                refuse!(Illegal, "roll {roll} does not allow the {piece} move {mv} ({meaning})")
            }
        }
    }

    /// The position as the turn generator has it.
    pub(crate) fn turn_state(&self) -> TurnState {
        TurnState::new(&self.board, self.extra)
    }

    pub(crate) fn of_turn_state(variant: Variant, state: &TurnState) -> Position {
        Position { variant, board: state.board(), extra: state.extra() }
    }

    /// The same with `roll` as the dice that are left.
    pub(crate) fn rolled_state(&self, roll: Roll) -> TurnState {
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

    /// The moves that can come next with these dice left.
    pub(super) fn next_moves(&self, dice: Roll) -> Vec<Move> {
        if self.has_lost_king() { Vec::new() } else { self.rolled_state(dice).legal_moves() }
    }

    /// With no dice known, the move has the dice that it needs and so is the whole turn.
    pub(super) fn after_next_move(&self, roll: Option<Roll>, mv: Move) -> Position {
        let paid = roll.or(self.dice_left()).filter(|&roll| self.change_from(roll, mv).is_some());
        let hand = paid.map_or(Hand::of(self.dice_spent(mv)), |roll| Hand::of(roll.pieces()));
        Position::of_turn_state(self.variant, &self.turn_state().rolled(hand).play(Some(mv)).0)
    }

    pub(super) fn with_turn_ended(&self) -> Position {
        Position::of_turn_state(self.variant, &self.turn_state().ended())
    }
}
