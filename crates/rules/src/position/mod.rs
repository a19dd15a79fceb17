//! A board together with its variant: the rules for code that need not be fast.

mod multi_move;
mod one_move;
mod perft;
mod refusal;
mod scatter;
mod turns;

use aleator_base::{Result, refuse};

pub use self::perft::check_perft_depth;
pub use self::scatter::scattered;
use self::turns::Turns;
use crate::multi_move::TurnExtra;
use crate::{Board, Color, Move, Piece, Roll, RollSet, Rules, Sequel, Square, Variant};

/// A legal position of one variant, before the dice are thrown or with [some of them
/// left](Position::dice_left). It displays as its FEN.
///
/// A position knows nothing of how it was reached; a [`Game`](crate::Game) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board,
    /// Empty but in a multi-move game.
    extra: TurnExtra,
}

impl Position {
    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side that plays next.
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

    /// Whether the side to move is in check, as it never is in a game won by taking the king.
    pub fn in_check(&self) -> bool {
        self.board.in_check()
    }

    /// The dice that have fallen and are still to be spent, where each die pays for a move. They
    /// are then the one roll that is possible. `None` if the dice have yet to be thrown.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Game, Variant};
    /// let mut game = Game::new(Variant::ThreeDice);
    /// game.play_text("531:e4")?;
    /// let left = game.position().dice_left().expect("the bishop and the queen can move now");
    /// assert_eq!(left.to_string(), "53");
    /// assert!(game.position().legal_moves(left).contains(&"f1c4".parse()?));
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn dice_left(&self) -> Option<Roll> {
        let hand = self.extra.hand;
        if hand.is_empty() { None } else { Roll::of_pieces(hand.pieces()) }
    }

    /// Reads the roll of the next token: as [`Variant::parse_roll`] does, but in mid-turn only the
    /// dice that are left.
    pub fn parse_roll(&self, text: &str) -> Result<Roll> {
        match self.dice_left().and_then(|_| self.variant.read_dice(text)) {
            Some(roll) => self.check_roll(roll).map(|()| roll),
            None => self.variant.parse_roll(text),
        }
    }

    /// The moves that `roll` allows: none if it is a roll of another variant, or is not the dice
    /// that are left. Where a turn has several moves, these are the ones that can come next.
    pub fn legal_moves(&self, roll: Roll) -> Vec<Move> {
        self.check_roll(roll).map_or(Vec::new(), |()| self.turns().moves(self, Some(roll)))
    }

    /// The rolls left in this turn, counting the coming one: more than one only for a player in
    /// check who may roll again.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Position, Variant};
    /// let checked = Position::from_fen(Variant::Diced, "4k3/8/8/8/8/8/8/r3K3 w")?;
    /// assert_eq!(checked.tries_left(), 3);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn tries_left(&self) -> u8 {
        if self.in_check() {
            self.variant.rules().set.check_rolls - self.board.failed_rolls
        } else {
            1
        }
    }

    /// Whether playing `mv` with `roll` makes the opponent skip a turn. An illegal move earns none.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Position, Variant};
    /// let (start, pawns) = (Position::start(Variant::Diced), Variant::Diced.parse_roll("11")?);
    /// assert!(start.earns_skip(pawns, "e2e4".parse()?));
    /// assert!(!start.earns_skip(pawns, "g1f3".parse()?));
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn earns_skip(&self, roll: Roll, mv: Move) -> bool {
        self.variant.rules().has_skips() && self.check_move(Some(roll), mv) == Ok(true)
    }
}

#[doc(hidden)]
impl Position {
    /// The position at the start of a turn, with no more rights than the board has.
    pub fn new(variant: Variant, board: Board) -> Position {
        Position { variant, board, extra: TurnExtra::default() }
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// For setting up a position. The board must be left legal.
    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    pub fn rules(&self) -> &'static Rules {
        self.variant.rules()
    }

    fn turns(&self) -> &'static dyn Turns {
        if self.rules().set.move_per_die { &multi_move::MultiMove } else { &one_move::OneMove }
    }

    /// Whether some of the turn's dice are spent, and some are not.
    pub fn is_mid_turn(&self) -> bool {
        self.dice_left().is_some_and(|left| left.dice() < self.variant.dice())
    }

    /// Whether the king of the side to move has been taken.
    pub fn has_lost_king(&self) -> bool {
        self.board.has_lost_king()
    }

    /// The squares on which a pawn has the right to capture en passant, in alphabetical order.
    pub fn en_passant_squares(&self) -> Vec<Square> {
        let mut squares = Vec::from_iter(self.board.en_passant());
        squares.extend(self.extra.en_passant.squares());
        squares.sort_by_key(|square| (square.file(), square.rank()));
        squares
    }

    /// The one roll that is possible, if no dice are to be thrown.
    pub fn fixed_roll(&self) -> Option<Roll> {
        self.dice_left().or(self.variant.certain_roll())
    }

    /// The rolls that the next token may have. A [`RollSet`] of this position counts along these.
    pub fn rolls(&self) -> Vec<Roll> {
        self.dice_left().map_or_else(|| self.variant.rolls().to_vec(), |left| vec![left])
    }

    pub fn all_rolls(&self) -> RollSet {
        self.dice_left().map_or(self.rules().all_rolls(), |_| RollSet::only(0))
    }

    /// A roll's place among those. Refuses one that the next token cannot have.
    pub fn index_of(&self, roll: Roll) -> Result<usize> {
        match self.dice_left() {
            None => self.variant.index_of(roll),
            Some(left) if left == roll => Ok(0),
            Some(left) => {
                let [left, roll] = [left, roll].map(|dice| self.variant.write_roll(dice));
                refuse!(Illegal, "{} has {left} still to play, and so not {roll}", self.turn())
            }
        }
    }

    pub fn check_roll(&self, roll: Roll) -> Result<()> {
        self.index_of(roll).map(drop)
    }

    /// The moves that `roll` allows, or with no roll those that some roll allows.
    pub fn moves_for(&self, roll: Option<Roll>) -> Vec<Move> {
        roll.map_or_else(|| self.turns().moves(self, None), |roll| self.legal_moves(roll))
    }

    /// The moves that need no spell.
    pub fn ordinary_moves(&self) -> Vec<Move> {
        let plain =
            if self.rules().king_can_be_taken() { Variant::TwoDice } else { Variant::ORTHODOX };
        let variant = if self.rules().has_spells() { plain } else { self.variant };
        Position { variant, ..*self }.moves_for(None)
    }

    /// The rolls that allow some move.
    pub fn movable(&self) -> RollSet {
        self.turns().movable(self)
    }

    /// The piece that a legal move takes.
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        let takes_en_passant =
            || self.extra.en_passant.targets(self.turn(), mv.origin().bit()).contains(mv.to());
        self.board.victim(mv).or_else(|| takes_en_passant().then_some(Piece::Pawn))
    }

    /// Whether the side to move is in check and no roll escapes.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.movable().is_empty()
    }

    /// Whether `color` has too little to win with, however the opponent plays.
    pub fn cannot_win(&self, color: Color) -> bool {
        self.rules().cannot_win(&self.board, color)
    }

    /// Whether the game is over before the roll, for want of any move or of a king.
    pub fn ends_unrolled(&self) -> bool {
        self.has_lost_king() || self.turns().is_stuck(self)
    }

    /// A hash of all that a search's values depend on, but the history.
    pub fn table_key(&self) -> u64 {
        self.turns().key(self)
    }

    /// Refuses `mv`, saying why, unless `roll` allows it, or with no roll some roll does. Gives
    /// whether it earns a skip, as it never does with no roll.
    pub fn check_move(&self, roll: Option<Roll>, mv: Move) -> Result<bool> {
        roll.map_or(Ok(()), |roll| self.check_roll(roll))?;
        self.turns().check_move(self, roll, mv)
    }

    /// The position after a move that [`Position::check_move`] allows, and after the opponent's skip
    /// if the mover goes `again`.
    pub fn after_move(&self, roll: Option<Roll>, mv: Move, again: bool) -> Position {
        self.turns().after_move(self, roll, mv, again)
    }

    /// The position in which the opponent is to roll, with no further move made.
    pub fn passed(&self) -> Position {
        self.turns().passed(self)
    }

    /// What follows a roll that allows no move.
    pub fn sequel(&self, roll: Roll) -> Sequel {
        self.turns().sequel(self, roll)
    }

    /// The position in which play goes on after a roll that allows no move, if it does go on.
    pub fn after_no_move(&self, roll: Roll) -> Option<Position> {
        match self.sequel(roll) {
            Sequel::Pass => Some(self.passed()),
            Sequel::RollAgain => Some(*self),
            Sequel::Retry if self.tries_left() > 1 => {
                Some(Position { board: self.board.rerolled(), ..*self })
            }
            _ => None,
        }
    }
}
