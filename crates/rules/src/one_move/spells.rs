//! The moves that spells add and take away.

use arrayvec::ArrayVec;

use super::Batch;
use super::batch::Origin;
use super::ordinary::Safety;
use crate::rule_set::Spell;
use crate::{Bitboard, Board, Piece, RollSet, Rules, attacks};

/// One batch for each of at most 32 men, and a few more for pawns and castling.
pub(super) const MAX_ORDINARY_BATCHES: usize = 48;

#[inline(always)]
pub(super) fn generate(rules: &Rules, board: &Board, mut sink: impl FnMut(Batch, RollSet)) {
    let safety = Safety::new(board);
    let enemies = board.side(!board.turn());

    // The rolls of a quiet move are not known until every capture has been looked for.
    let mut quiet = ArrayVec::<Batch, MAX_ORDINARY_BATCHES>::new();
    let mut barred = RollSet::NONE;
    safety.ordinary_moves(|batch| {
        let captures = batch.captures(enemies);
        if captures.targets.any() {
            barred = rules.casting(Spell::MustCapture);
            sink(captures, rules.allowing(&batch) & !rules.casting(Spell::NoCapture));
        }
        batch.within(!captures.targets).emit(&mut |rest| quiet.push(rest));
    });
    for batch in &quiet {
        sink(*batch, rules.allowing(batch) & !barred);
    }
    extra_moves(rules, board, &safety, &mut sink);
}

/// The moves that only a spell allows. Those of a spell that is not on the die come with no roll.
#[inline(always)]
pub(super) fn extra_moves(
    rules: &Rules,
    board: &Board,
    safety: &Safety,
    sink: &mut impl FnMut(Batch, RollSet),
) {
    sidesteps(board, safety, &mut |batch| sink(batch, rules.casting(Spell::Sidestep)));
    jumps(board, safety, &mut |batch| sink(batch, rules.casting(Spell::Jump)));
    cannons(board, safety, &mut |batch| sink(batch, rules.casting(Spell::Cannon)));
    drops(board, safety, &mut |batch| sink(batch, rules.casting(Spell::Drop)));
}

#[inline(always)]
fn sidesteps(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    // A pawn pinned along its rank stays between its king and the pinner.
    let kings_rank = Bitboard(0xff << (8 * safety.king.rank()));
    let pawns = board.of(board.turn(), Piece::Pawn) & (!safety.pinned | kings_rank);
    let open = safety.allowed & !board.occupied();
    Batch::new(Piece::Pawn, Origin::Behind(-1), pawns.west() & open).emit(sink);
    Batch::new(Piece::Pawn, Origin::Behind(1), pawns.east() & open).emit(sink);
}

#[inline(always)]
fn jumps(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    let us = board.turn();
    // A jump leaves every line, so no pinned piece has one. A knight's own are ordinary moves.
    let jumpers = board.side(us) & !safety.pinned & !board.pieces(Piece::Knight);
    for from in jumpers & !safety.king.bit() {
        let targets = attacks::knight(from) & safety.allowed;
        let batch = Batch::new(board.occupant(from), Origin::Square(from), targets);
        if batch.piece == Piece::Pawn {
            batch.within(!Bitboard::rank_of(us, 0)).emit_promoting(sink);
        } else {
            batch.emit(sink);
        }
    }
    let targets = safety.king_targets(attacks::knight(safety.king));
    Batch::new(Piece::King, Origin::Square(safety.king), targets).emit(sink);
}

#[inline(always)]
fn cannons(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    let us = board.turn();
    let victims = board.side(!us) & safety.allowed;
    for piece in [Piece::Bishop, Piece::Rook, Piece::Queen] {
        for from in board.of(us, piece) {
            let mut targets = attacks::cannon(piece, from, board.occupied()) & victims;
            if safety.pinned.contains(from) {
                // Keeping to the line is not enough: the cannon may jump the pinner or its own king.
                for to in targets.into_iter().filter(|&to| !board.capture_is_safe(from, to, to)) {
                    targets ^= to.bit();
                }
            }
            Batch::new(piece, Origin::Square(from), targets).emit(sink);
        }
    }
}

#[inline(always)]
fn drops(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    let open = safety.allowed & !board.occupied();
    for piece in Piece::RESERVE {
        if board.reserve(board.turn(), piece) > 0 {
            let targets = if piece == Piece::Pawn { open & !Bitboard::END_RANKS } else { open };
            Batch::new(piece, Origin::Reserve, targets).emit(sink);
        }
    }
}
