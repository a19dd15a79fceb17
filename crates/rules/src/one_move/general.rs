//! The generator for any rule set, and the moves of games in which a king can be taken.

use arrayvec::ArrayVec;

use super::batch::{Origin, Special};
use super::spells::{self, MAX_ORDINARY_BATCHES};
use super::{Batch, Safety};
use crate::rule_set::{InCheck, Promotion, Spell};
use crate::{Bitboard, Board, Move, Piece, RollSet, Rules};

#[inline(never)]
pub(super) fn generate(rules: &Rules, board: &Board, sink: &mut dyn FnMut(Batch, RollSet)) {
    if board.has_lost_king() {
        return;
    }
    let mut sink = |batch: Batch, rolls: RollSet| {
        if batch.targets.any() && !rolls.is_empty() {
            sink(batch, rolls);
        }
    };
    let safety = if rules.takes_king() { Safety::without_check(board) } else { Safety::new(board) };
    let (us, enemies) = (board.turn(), board.side(!board.turn()));
    let king = board.king(!us);
    let mut ordinary = ArrayVec::<Batch, { MAX_ORDINARY_BATCHES + 16 }>::new();
    // Even a pinned man may take the king, and a pawn that does so does not promote.
    for from in board.attackers(king, us, board.occupied()) {
        ordinary.push(Batch::new(board.occupant(from), Origin::Square(from), king.bit()));
    }
    safety
        .ordinary_moves(|batch| batch.within(!king.bit()).emit(&mut |batch| ordinary.push(batch)));

    let is_free = board.in_check() && rules.set.in_check == InCheck::Free;
    let can_capture = ordinary.iter().any(|batch| batch.captures(enemies).targets.any());
    let must_capture = if can_capture { rules.casting(Spell::MustCapture) } else { RollSet::NONE };
    for batch in ordinary {
        let captures = batch.captures(enemies);
        for (part, barred) in [
            (captures, rules.casting(Spell::NoCapture)),
            (batch.within(!captures.targets), must_capture),
        ] {
            let rolls = if is_free { rules.all_rolls() } else { rules.allowing(&part) & !barred };
            let is_rolled = rules.set.promotion == Promotion::Rolled && part.piece == Piece::Pawn;
            let naming = Piece::PROMOTIONS.map(|piece| rules.naming[piece.index()]);
            if !is_rolled || (part.targets & Bitboard::END_RANKS).is_empty() {
                sink(part, rolls);
            } else if part.promotes() {
                for (piece, named) in Piece::PROMOTIONS.into_iter().zip(naming) {
                    sink(part.with(Special::PromotionTo(piece)), rolls | named);
                }
            } else {
                sink(part, naming.into_iter().fold(rolls, |all, named| all | named));
            }
        }
    }
    if rules.has_spells() {
        spells::extra_moves(rules, board, &safety, &mut |batch, rolls| {
            sink(batch.within(!king.bit()), rolls)
        });
    }
}

/// The board after a legal move, in a game where a king can be taken.
#[inline(never)]
pub(super) fn play(rules: &Rules, board: &Board, mv: Move) -> Board {
    let takes_king = board.victim(mv) == Some(Piece::King);
    let mut next = board.after(mv, rules.has_reserves() && !takes_king);
    if rules.takes_king() || takes_king {
        let (from, to) = (mv.origin(), mv.to());
        let is_double_step =
            board.mover(mv) == Piece::Pawn && from.index().abs_diff(to.index()) == 16;
        next.drop_checks(is_double_step.then(|| from.offset(board.turn().forward())));
    }
    next
}

/// Divides a batch by whether the enemy king is then taken or attacked. It may be attacked already,
/// or by the mover's own king, so each move is made.
#[inline(never)]
pub(super) fn split_by_threat(
    rules: &Rules,
    board: &Board,
    batch: Batch,
    sink: &mut dyn FnMut(Batch, bool),
) {
    batch.for_each(|mv| {
        let next = play(rules, board, mv);
        let special = mv.promotion().map_or(batch.special, Special::PromotionTo);
        sink(
            batch.within(mv.to().bit()).with(special),
            next.has_lost_king() || next.passed().exposes_king(),
        );
    });
}
