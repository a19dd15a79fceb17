//! Leaving out spell moves that are seldom best.
//!
//! Most of a Six Spells turn's two hundred moves are quiet drops and jumps that one roll in six
//! allows. A first look at a node does without the poorest of them.

use super::chance::{self, Candidate, Chance};
use crate::board::{Bitboard, Board, Piece};
use crate::rules::{Checks, RollSet, Rules};

/// Like [`chance::list`], but perhaps without some moves. Also says whether the list is complete.
#[inline(always)]
pub(super) fn list<R: Rules>(
    board: &Board,
    ply: i32,
    list: &mut Vec<Candidate>,
) -> (Chance<R>, bool) {
    if R::RESERVES && !board.in_check() {
        if list_likely::<R>(board, list) == R::ALL_ROLLS {
            return (Chance::new(board, ply, R::ALL_ROLLS), false);
        }
        list.clear();
    }
    (chance::list::<R>(board, ply, list), true)
}

/// Returns the rolls that allow one of the moves listed.
fn list_likely<R: Rules>(board: &Board, list: &mut Vec<Candidate>) -> RollSet {
    let (us, checks) = (board.turn(), Checks::new(board));
    let (enemies, safe) = (board.side(!us), !board.attacked_by(!us));
    // A queen outdoes any other quiet drop. Without one, the best two kinds are tried.
    let mut held = Piece::RESERVE.into_iter().filter(|&piece| board.reserve(us, piece) > 0);
    let least = held
        .next()
        .map(|best| if best == Piece::Queen { best } else { held.next().unwrap_or(best) });
    let mut movable = RollSet::NONE;
    R::generate(board, |batch, rolls| {
        let mut keep = |mv| {
            movable |= rolls;
            list.push(Candidate::new(Some(mv), rolls, false));
        };
        let quiet = match batch.piece {
            _ if rolls.len() > 1 || batch.promotes() => return batch.for_each(keep),
            Piece::Pawn if !batch.drops() => return batch.for_each(keep),
            Piece::Pawn if Some(Piece::Pawn) < least => safe & Bitboard::rank_of(us, 6),
            piece if batch.drops() && Some(piece) < least => Bitboard::EMPTY,
            _ => safe | enemies,
        };
        checks.split(batch, |part, gives_check| {
            if gives_check { part } else { part.within(quiet) }.for_each(&mut keep);
        });
    });
    movable
}
