//! Why a move is not legal, for the terminal, the records and the page alike.

use aleator_base::{Error, ErrorKind};

use super::Position;
use crate::board::{CASTLES, Castle};
use crate::rule_set::Spell;
use crate::{Bitboard, Move, Piece, Roll, Square, attacks};

#[doc(hidden)]
impl Position {
    /// Why the man on `from` cannot go to `to` with `roll`, or with no `to` why it has no move.
    /// `None` if it can.
    pub fn objection(
        &self,
        roll: Option<Roll>,
        from: Square,
        to: Option<Square>,
    ) -> Option<String> {
        let is_meant = |mv: &Move| mv.from() == Some(from) && to.is_none_or(|to| to == mv.to());
        if self.moves_for(roll).iter().any(is_meant) {
            return None;
        }
        if !self.board.side(self.turn()).contains(from) {
            return Some(self.nobody_on(from));
        }
        let possible = self.moves_for(None).into_iter().find(is_meant);
        Some(match to.map(|to| possible.unwrap_or(Move::new(from, to))) {
            Some(mv) => self.cause(roll, mv, &format!("{from}-{}", mv.to())),
            None => self.immobility(roll, from, possible.is_some()),
        })
    }
}

impl Position {
    /// The refusal of a move that `roll` does not allow, or with no roll that none does.
    pub(super) fn refusal(&self, roll: Option<Roll>, mv: Move) -> Error {
        Error::new(ErrorKind::Illegal, self.cause(roll, mv, &mv.to_string()))
    }

    /// Its text, in which the move has the `name` that its player gave it.
    pub(crate) fn cause(&self, roll: Option<Roll>, mv: Move, name: &str) -> String {
        let Some(roll) = roll.or(self.dice_left()).filter(|_| self.moves_for(None).contains(&mv))
        else {
            return format!("{name} is not legal: {}", self.obstacle(roll, mv));
        };
        let (dice, is_paid) = (self.variant.write_roll(roll), self.rules().set.move_per_die);
        if is_paid && self.change_from(roll, mv).is_some() {
            let better = self.write_san(Some(roll), self.legal_moves(roll).first().copied());
            format!(
                "{name} would spend fewer of the dice {dice} than {better} would, and you must spend as many as you can"
            )
        } else if is_paid && self.board.is_castling(mv) {
            format!("castling needs a king and a rook, and the dice are {dice}")
        } else {
            let (piece, meaning) = (self.board.mover(mv), self.variant.meaning(roll));
            format!("roll {dice} does not allow the {piece} move {name} ({meaning})")
        }
    }

    /// Whether the man on `from` moves in such a way as to reach `to`, were nothing to hinder it.
    pub(crate) fn aims_at(&self, roll: Option<Roll>, from: Square, to: Square) -> bool {
        let (turn, piece, man) = (self.turn(), self.board.occupant(from), from.bit());
        let casts = |spell| roll.is_some_and(|roll| self.rules().spell(roll) == Some(spell));
        let mut reach = attacks::of(turn, piece, from, Bitboard::EMPTY);
        if piece == Piece::Pawn {
            let step = man.advance(turn);
            reach |= step | (step & Bitboard::rank_of(turn, 2)).advance(turn);
            if casts(Spell::Sidestep) {
                reach |= man.west() | man.east();
            }
        }
        reach.contains(to) || casts(Spell::Jump) && attacks::knight(from).contains(to)
    }

    /// The plainest reason why no roll allows `mv`.
    fn obstacle(&self, roll: Option<Roll>, mv: Move) -> String {
        let (turn, to) = (self.turn(), mv.to());
        let Some(from) = mv.from() else { return self.obstacle_to_drop(mv) };
        if !self.board.side(turn).contains(from) {
            return self.nobody_on(from);
        }
        let (piece, plain, moves) =
            (self.board.mover(mv), Move::new(from, to), self.moves_for(None));
        let castle = CASTLES.iter().find(|castle| {
            (piece, turn, from, to) == (Piece::King, castle.color, castle.king, castle.king_to)
        });
        let path = attacks::between(from, castle.map_or(to, |castle| castle.rook));
        if mv.promotion().is_some() && moves.contains(&plain) {
            format!("the move is {plain}, which promotes nothing")
        } else if moves.iter().any(|own| (own.from(), own.to()) == (Some(from), to)) {
            format!("name the piece that the pawn becomes, as in {plain}q")
        } else if castle.is_none() && !self.aims_at(roll, from, to) {
            format!("{} cannot reach {to}", self.man_on(from))
        } else if let Some(first) = self.freeing_move(roll, piece, |own| own == mv) {
            self.must_be_freed(from, &first)
        } else if let Some(blocker) = self.first_in(path, from) {
            format!("{} is blocked by {}", self.man_on(from), self.man_on(blocker))
        } else if let Some(castle) = castle {
            self.obstacle_to_castling(castle)
        } else {
            self.obstacle_at_target(mv)
        }
    }

    /// The same for a move whose way is clear.
    fn obstacle_at_target(&self, mv: Move) -> String {
        let (turn, from, to) = (self.turn(), mv.origin(), mv.to());
        let (piece, man) = (self.board.mover(mv), self.man_on(from));
        let victim = self.piece_at(to).map(|man| man.0);
        let step = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        match (piece, victim, step) {
            (_, Some(owner), _) if owner == turn => format!("{} is {turn}'s own", self.man_on(to)),
            (Piece::Pawn, Some(_), (0, _) | (_, 0)) => {
                format!("{man} is blocked by {}", self.man_on(to))
            }
            (Piece::Pawn, None, (1, 1)) if self.board.en_passant() != Some(to) => {
                format!("{man} has nothing to take on {to}")
            }
            (Piece::Pawn, ..) if Bitboard::rank_of(turn, 0).contains(to) => {
                "a pawn cannot stand on its first rank".to_owned()
            }
            (Piece::King, ..) => format!("the king would be in check on {to}"),
            _ if self.in_check() => format!("{turn} is in check, and would still be"),
            _ => format!("{man} is pinned to its king"),
        }
    }

    fn obstacle_to_castling(&self, castle: &Castle) -> String {
        if self.board.castling() & castle.right == 0 {
            format!("{} no longer has the right to castle on that side", castle.color)
        } else if self.in_check() {
            format!("{} is in check, and so may not castle", castle.color)
        } else {
            "the king would pass or land on a square that is attacked".to_owned()
        }
    }

    fn obstacle_to_drop(&self, mv: Move) -> String {
        let (turn, piece, to) = (self.turn(), self.board.mover(mv), mv.to());
        if self.reserve(turn, piece) == 0 {
            format!("{turn} has no {piece} to put back")
        } else if self.piece_at(to).is_some() {
            format!("{} is in the way", self.man_on(to))
        } else if piece == Piece::Pawn && Bitboard::END_RANKS.contains(to) {
            "a pawn cannot be put back on rank 1 or 8".to_owned()
        } else {
            format!("{turn} is in check, and would still be")
        }
    }

    /// Why `roll` gives the man on `from` no move, if another roll does or does not.
    fn immobility(&self, roll: Option<Roll>, from: Square, by_another_roll: bool) -> String {
        let (turn, piece, man) = (self.turn(), self.board.occupant(from), self.man_on(from));
        let rules = self.rules();
        let is_unnamed = |roll: Roll| rules.picks_pieces(roll) && roll.without(piece).is_none();
        let roll = roll.or(self.dice_left());
        let is_own = |mv: Move| mv.from() == Some(from);
        match roll.map(|roll| (roll, self.variant.write_roll(roll))) {
            Some((roll, dice))
                if is_unnamed(roll) || by_another_roll && !rules.set.move_per_die =>
            {
                format!("roll {dice} gives {man} no move ({})", self.variant.meaning(roll))
            }
            Some((_, dice)) if by_another_roll => format!(
                "another move must come first: one by {man} would spend fewer of the dice {dice}"
            ),
            _ => match self.freeing_move(roll, piece, is_own) {
                Some(first) => self.must_be_freed(from, &first),
                None if self.in_check() => {
                    format!("{turn} is in check, and {man} cannot end it")
                }
                None if rules.takes_king() => format!("{man} is blocked"),
                None if piece == Piece::King => "the king has no safe square".to_owned(),
                None if self.board.king_blockers(turn).contains(from) => {
                    format!("{man} is pinned to its king")
                }
                None => format!("{man} is blocked"),
            },
        }
    }

    /// In SAN, a move after which this turn can go on to one by such a `piece` that `is_wanted`.
    fn freeing_move(
        &self,
        roll: Option<Roll>,
        piece: Piece,
        is_wanted: impl Fn(Move) -> bool + Copy,
    ) -> Option<String> {
        let pays = |roll: &Roll| self.rules().set.move_per_die && roll.without(piece).is_some();
        let roll = roll.or(self.dice_left()).filter(|roll| pays(roll) && roll.dice() > 1)?;
        let step = |mv| {
            let next = self.after_move(Some(roll), mv, false);
            Some((mv, next, next.dice_left().filter(pays)?))
        };
        let steps: Vec<_> = self.legal_moves(roll).into_iter().filter_map(step).collect();
        let at_once =
            steps.iter().find(|step| step.1.legal_moves(step.2).into_iter().any(is_wanted));
        let later =
            || steps.iter().find(|step| step.1.freeing_move(None, piece, is_wanted).is_some());
        Some(self.write_san(Some(roll), Some(at_once.or_else(later)?.0)))
    }

    fn must_be_freed(&self, from: Square, first: &str) -> String {
        let man = self.man_on(from);
        format!("{man} must first be freed by another move of this turn, such as {first}")
    }

    /// The man on the `path` that is nearest to its start.
    fn first_in(&self, path: Bitboard, start: Square) -> Option<Square> {
        let men = (path & self.board.occupied()).into_iter();
        men.min_by_key(|square| square.index().abs_diff(start.index()))
    }

    fn man_on(&self, square: Square) -> String {
        format!("the {} on {square}", self.board.occupant(square))
    }

    fn nobody_on(&self, square: Square) -> String {
        format!("{} is to move and has no piece on {square}", self.turn())
    }
}
