//! The moves that deserve a first look in a game with spells.

use aleator_rules::{Bitboard, Board, Checks, Move, Piece, RollSet, Rules};

/// Most of a turn's two hundred moves are quiet drops and jumps that one roll in six allows.
/// This leaves out the poorest of them, and gives the rolls that allow a move which it has kept.
pub(super) fn likely_moves(
    rules: &Rules,
    board: &Board,
    mut sink: impl FnMut(Move, RollSet),
) -> RollSet {
    let (us, checks) = (board.turn(), Checks::new(board));
    let (enemies, safe) = (board.side(!us), !board.attacked_by(!us));
    // A queen outdoes any other quiet drop. Without one, the best two kinds are tried.
    let mut held = Piece::RESERVE.into_iter().filter(|&piece| board.reserve(us, piece) > 0);
    let least = held
        .next()
        .map(|best| if best == Piece::Queen { best } else { held.next().unwrap_or(best) });
    let mut movable = RollSet::NONE;
    rules.generate(board, |batch, rolls| {
        let mut keep = |mv| {
            movable |= rolls;
            sink(mv, rolls);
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
