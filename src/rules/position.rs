//! A board together with its variant: the rules for code that need not be fast.

use super::turn::TurnExtra;
use super::{Choice, NoMove, Roll, RollSet, Rules, Tries, Variant, with_rules};
use crate::board::{Board, Color, Move, Piece, Square};
use crate::error::{Result, refuse};

/// A legal position of one variant, before the dice are thrown or with [some of them
/// left](Position::dice_left). It displays as its FEN.
///
/// A position knows nothing of how it was reached; a [`Game`](crate::Game) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board,
    /// Empty but in a multi-move game.
    pub(super) extra: TurnExtra,
}

impl Position {
    /// The position at the start of a turn, with no more rights than the board has.
    pub(crate) fn new(variant: Variant, board: Board) -> Position {
        Position { variant, board, extra: TurnExtra::default() }
    }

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

    /// The one roll that is possible, if no dice are to be thrown.
    pub(crate) fn fixed_roll(&self) -> Option<Roll> {
        self.dice_left().or(self.variant.certain_roll())
    }

    /// The rolls that the next token may have.
    pub(crate) fn rolls(&self) -> Vec<Roll> {
        self.dice_left().map_or_else(|| self.variant.rolls().to_vec(), |left| vec![left])
    }

    /// Refuses a roll that the next token cannot have.
    pub(crate) fn check_roll(&self, roll: Roll) -> Result<()> {
        match self.dice_left() {
            None => self.variant.index_of(roll).map(drop),
            Some(left) if left == roll => Ok(()),
            Some(left) => {
                refuse!(Illegal, "{} has {left} still to play, and so not {roll}", self.turn())
            }
        }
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
        if self.variant.is_multi_move() {
            return self.check_roll(roll).map_or(Vec::new(), |()| self.next_moves(roll));
        }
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
            }), else return self.moves_of_any_dice());
            return moves;
        };
        self.legal_moves(roll)
    }

    /// The piece that a legal move takes.
    pub(crate) fn victim(&self, mv: Move) -> Option<Piece> {
        self.board.victim(mv).or_else(|| self.takes_en_passant(mv).then_some(Piece::Pawn))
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
        let tries = self.weigh_tries(self.variant.all_rolls() & !self.movable());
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
        self.variant.has_skips() && self.check_move(Some(roll), mv) == Ok(true)
    }

    /// Every way to play the turn with a single move. A multi-move game has none.
    #[inline(never)]
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(128);
        with_rules!(self.variant, R => R::choices(&self.board, |choice| choices.push(choice)), else ());
        choices
    }

    /// The rolls of [`Position::choices`].
    pub(crate) fn movable(&self) -> RollSet {
        with_rules!(self.variant, R => R::movable(&self.board), else RollSet::NONE)
    }

    /// Whether the side to move is in check and no roll escapes.
    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && self.movable().is_empty()
    }

    /// Whether `color` has too little to win with, however the opponent plays.
    pub(crate) fn cannot_win(&self, color: Color) -> bool {
        with_rules!(self.variant, R => R::cannot_win(&self.board, color), else false)
    }

    /// Refuses `mv`, saying why, unless `roll` allows it, or with no roll some roll does. Gives
    /// whether it earns a skip, as it never does with no roll.
    pub(crate) fn check_move(&self, roll: Option<Roll>, mv: Move) -> Result<bool> {
        if self.variant.is_multi_move() {
            return self.check_next_move(roll, mv).map(|()| false);
        }
        let index = roll.map(|roll| self.variant.index_of(roll)).transpose()?;
        let mut ways = self.choices();
        ways.retain(|choice| choice.mv == mv);
        let fits = |choice: &&Choice| index.is_none_or(|index| choice.rolls.contains(index));
        if let Some(&choice) = ways.iter().find(fits) {
            return Ok(choice.again && roll.is_some());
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
    pub(super) fn obstacle(&self, mv: Move) -> String {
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

    /// The position after one of [`Position::choices`]: after its move, and after the opponent's
    /// skip if the mover goes `again`.
    pub(crate) fn after(&self, mv: Move, again: bool) -> Position {
        self.after_move(None, mv, again)
    }

    /// The position after a move that [`Position::check_move`] allows, in any game.
    #[inline(never)]
    pub(crate) fn after_move(&self, roll: Option<Roll>, mv: Move, again: bool) -> Position {
        with_rules!(
            self.variant,
            R => Position { board: R::play(&self.board, mv, again), ..*self },
            else self.after_next_move(roll, mv)
        )
    }

    /// The position in which the opponent is to roll, with no further move made.
    pub(crate) fn passed(&self) -> Position {
        match self.variant.is_multi_move() {
            true => self.with_turn_ended(),
            false => Position { board: self.board.passed(), ..*self },
        }
    }

    /// The chances of this turn's ways to end, when the `failing` rolls allow no escape from check.
    pub(crate) fn weigh_tries(&self, failing: RollSet) -> Tries {
        let sure = Tries { escape: 1, forfeit: 0, total: 1 };
        with_rules!(self.variant, R => R::weigh_tries(self.board.failed_rolls, failing), else sure)
    }

    /// Why `mv` earns a skip, as a phrase to follow it.
    pub(crate) fn skip_cause(&self, mv: Move) -> String {
        with_rules!(self.variant, R => R::skip_cause(&self.board, mv), else String::new())
    }

    /// The moves that are no spells: those of ordinary chess, or in a game without check all.
    pub(crate) fn ordinary_moves(&self) -> Vec<Move> {
        let variant = if self.variant.is_multi_move() { self.variant } else { Variant::ORTHODOX };
        Position { variant, ..*self }.moves_for(None)
    }

    /// What follows a roll that allows no move.
    pub(crate) fn no_move(&self, roll: Roll) -> NoMove {
        with_rules!(self.variant, R => R::no_move(&self.board, roll, self.movable()), else NoMove::Pass)
    }

    /// The position in which play goes on after a roll that allows no move, if it does go on.
    pub(crate) fn after_no_move(&self, roll: Roll) -> Option<Position> {
        match self.no_move(roll) {
            NoMove::Pass => Some(self.passed()),
            NoMove::Retry if self.tries_left() > 1 => {
                Some(Position { board: self.board.rerolled(), ..*self })
            }
            _ => None,
        }
    }

    /// Whether the game is over before the roll, for want of any move or of a king.
    pub(crate) fn ends_unrolled(&self) -> bool {
        with_rules!(
            self.variant,
            R => R::ends_unrolled(&self.board) && self.movable().is_empty(),
            else self.has_lost_king()
        )
    }

    /// Whether there is too little material for anyone to win.
    pub(crate) fn is_dead(&self) -> bool {
        with_rules!(self.variant, R => R::is_dead(&self.board), else false)
    }
}
