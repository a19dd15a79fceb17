//! Why a move is not legal.

use aleator_base::{Error, ErrorKind};

use super::Position;
use crate::{Move, Piece, Roll};

impl Position {
    /// The refusal of a move that other rolls than `roll` allow, or with no roll that none does.
    pub(super) fn refusal(&self, roll: Option<Roll>, mv: Move) -> Error {
        let cause = roll.map(|roll| {
            let (piece, meaning) = (self.board.mover(mv), self.variant.meaning(roll));
            format!("roll {roll} does not allow the {piece} move {mv} ({meaning})")
        });
        Error::new(
            ErrorKind::Illegal,
            cause.unwrap_or_else(|| format!("{mv} is not legal{}", self.obstacle(mv))),
        )
    }

    /// The plainest reason why no roll allows `mv`, as the end of a sentence.
    fn obstacle(&self, mv: Move) -> String {
        let (turn, moves, plain) =
            (self.turn(), self.moves_for(None), Move::new(mv.origin(), mv.to()));
        let promotes = |&piece| moves.contains(&Move::promoting(mv.origin(), mv.to(), piece));
        if let Some(piece) = mv.dropped().filter(|&piece| self.reserve(turn, piece) == 0) {
            format!(": {turn} has no {piece} to put back")
        } else if let Some(from) = mv.from().filter(|&from| !self.board.side(turn).contains(from)) {
            format!(": {turn} is to move and has no piece on {from}")
        } else if mv.promotion().is_some()
            && moves.contains(&plain)
            && self.victim(plain) == Some(Piece::King)
        {
            format!(": {plain} takes the king, and promotes nothing")
        } else if Piece::PROMOTIONS.iter().any(promotes) {
            format!(": name the piece that the pawn becomes, as in {mv}q")
        } else if self.in_check() {
            format!(": {turn} is in check")
        } else {
            " in this position".to_owned()
        }
    }
}
