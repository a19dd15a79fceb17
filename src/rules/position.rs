//! A board together with its variant: the rules for code that need not be fast.

use super::{Choice, NoMove, Roll, RollSet, Rules, Tries, Variant, with_rules};
use crate::board::{Board, Color, Move, Piece, Square};
use crate::error::{Result, refuse};

/// A legal position of one variant, before the dice are thrown. It displays as its FEN.
///
/// A position knows nothing of how it was reached; a [`Game`](crate::Game) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board,
}

impl Position {
    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side that rolls next.
    pub fn turn(&self) -> Color {
        self.board.turn()
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        self.board.piece_at(square)
    }

    /// How many such pieces `color` could put back.
    pub fn reserve(&self, color: Color, piece: Piece) -> usize {
        self.board.reserve(color, piece).into()
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.board.in_check()
    }

    /// The moves that `roll` allows: none if it is a roll of another variant.
    pub fn legal_moves(&self, roll: Roll) -> Vec<Move> {
        let Ok(index) = self.variant.index_of(roll) else { return Vec::new() };
        let allowed = self.choices().into_iter().filter(|choice| choice.rolls.contains(index));
        allowed.map(|choice| choice.mv).collect()
    }

    /// The moves that `roll` allows, or with no roll those that some roll allows.
    pub(crate) fn moves_for(&self, roll: Option<Roll>) -> Vec<Move> {
        let Some(roll) = roll else {
            let mut moves = Vec::with_capacity(128);
            with_rules!(self.variant, R => R::generate(&self.board, |batch, _| {
                batch.for_each(|mv| moves.push(mv));
            }));
            return moves;
        };
        self.legal_moves(roll)
    }

    /// The rolls left in this turn, counting the coming one: more than one only for a player in
    /// check who may roll again.
    ///
    /// ```
    /// use aleator::{Position, Variant};
    /// let checked = Position::from_fen(Variant::Diced, "4k3/8/8/8/8/8/8/r3K3 w")?;
    /// assert_eq!(checked.tries_left(), 3);
    /// # Ok::<(), aleator::Error>(())
    /// ```
    pub fn tries_left(&self) -> u8 {
        if self.in_check() { self.variant.tries() - self.board.failed_rolls } else { 1 }
    }

    /// The chance that the side to move does not lose to the rolls of this turn.
    pub(crate) fn survival(&self) -> f64 {
        if !self.in_check() {
            return 1.0;
        }
        let (failed, movable) = (self.board.failed_rolls, self.movable());
        let tries = with_rules!(self.variant, R => R::weigh_tries(failed, R::ALL_ROLLS & !movable));
        1.0 - f64::from(tries.forfeit) / f64::from(tries.total)
    }

    /// Whether playing `mv` with `roll` makes the opponent skip a turn. An illegal move earns none.
    ///
    /// ```
    /// use aleator::{Position, Variant};
    /// let (start, pawns) = (Position::start(Variant::Diced), Variant::Diced.parse_roll("11")?);
    /// assert!(start.earns_skip(pawns, "e2e4".parse()?));
    /// assert!(!start.earns_skip(pawns, "g1f3".parse()?));
    /// # Ok::<(), aleator::Error>(())
    /// ```
    pub fn earns_skip(&self, roll: Roll, mv: Move) -> bool {
        self.choice(Some(roll), mv).is_ok_and(|choice| choice.again)
    }

    /// Every way to play the turn.
    #[inline(never)]
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(128);
        with_rules!(self.variant, R => R::choices(&self.board, |choice| choices.push(choice)));
        choices
    }

    /// The rolls that allow some move.
    pub(crate) fn movable(&self) -> RollSet {
        with_rules!(self.variant, R => R::movable(&self.board))
    }

    /// Whether the side to move is in check and no roll escapes.
    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && self.movable().is_empty()
    }

    /// Whether `color` has too little to win with, however the opponent plays.
    pub(crate) fn cannot_win(&self, color: Color) -> bool {
        with_rules!(self.variant, R => R::cannot_win(&self.board, color))
    }

    /// Finds how `mv` is played with `roll`, or with no roll and so no skip; or says why it is not.
    pub(crate) fn choice(&self, roll: Option<Roll>, mv: Move) -> Result<Choice> {
        let index = roll.map(|roll| self.variant.index_of(roll)).transpose()?;
        let mut ways = self.choices();
        ways.retain(|choice| choice.mv == mv);
        let fits = |choice: &&Choice| index.is_none_or(|index| choice.rolls.contains(index));
        if let Some(&choice) = ways.iter().find(fits) {
            return Ok(Choice { again: choice.again && roll.is_some(), ..choice });
        }
        match roll {
            Some(roll) if !ways.is_empty() => {
                let (piece, meaning) = (self.board.mover(mv), self.variant.meaning(roll));
                refuse!(Illegal, "roll {roll} does not allow the {piece} move {mv} ({meaning})")
            }
            _ => refuse!(Illegal, "{mv} is not legal{}", self.obstacle(mv)),
        }
    }

    /// The plainest reason why no roll allows `mv`, as the end of a sentence.
    fn obstacle(&self, mv: Move) -> String {
        let turn = self.turn();
        if let Some(piece) = mv.dropped().filter(|&piece| self.reserve(turn, piece) == 0) {
            format!(": {turn} has no {piece} to put back")
        } else if let Some(from) = mv.from().filter(|&from| !self.board.side(turn).contains(from)) {
            format!(": {turn} is to move and has no piece on {from}")
        } else if Piece::PROMOTIONS.iter().any(|&piece| {
            self.moves_for(None).contains(&Move::promoting(mv.origin(), mv.to(), piece))
        }) {
            format!(": name the piece that the pawn becomes, as in {mv}q")
        } else if self.in_check() {
            format!(": {turn} is in check")
        } else {
            " in this position".to_owned()
        }
    }

    /// The position after a legal move, and after the opponent's skip if the mover goes `again`.
    #[inline(never)]
    pub(crate) fn after(&self, mv: Move, again: bool) -> Position {
        Position { board: with_rules!(self.variant, R => R::play(&self.board, mv, again)), ..*self }
    }

    /// The chances of this turn's ways to end, when the `failing` rolls allow no escape from check.
    pub(crate) fn weigh_tries(&self, failing: RollSet) -> Tries {
        with_rules!(self.variant, R => R::weigh_tries(self.board.failed_rolls, failing))
    }

    /// Why `mv` earns a skip, as a phrase to follow it.
    pub(crate) fn skip_cause(&self, mv: Move) -> String {
        with_rules!(self.variant, R => R::skip_cause(&self.board, mv))
    }

    /// The moves that ordinary chess would allow. Any other is a spell.
    pub(crate) fn ordinary_moves(&self) -> Vec<Move> {
        Position { variant: Variant::ORTHODOX, ..*self }.moves_for(None)
    }

    /// What follows a roll that allows no move.
    pub(crate) fn no_move(&self, roll: Roll) -> NoMove {
        with_rules!(self.variant, R => R::no_move(&self.board, roll, self.movable()))
    }

    /// The position in which play goes on after a roll that allows no move, if it does go on.
    pub(crate) fn after_no_move(&self, roll: Roll) -> Option<Position> {
        let board = match self.no_move(roll) {
            NoMove::Pass => self.board.passed(),
            NoMove::Retry if self.tries_left() > 1 => self.board.rerolled(),
            _ => return None,
        };
        Some(Position { board, ..*self })
    }

    /// Whether the game is over before the roll, for want of any move.
    pub(crate) fn ends_unrolled(&self) -> bool {
        with_rules!(self.variant, R => R::ends_unrolled(&self.board)) && self.movable().is_empty()
    }
}
