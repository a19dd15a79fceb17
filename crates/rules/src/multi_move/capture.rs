//! The rolls with which the mover can capture a given man, found without listing turns.
//!
//! The capturer makes one, two or three moves, and any others clear its path. Those patterns are
//! read from the attack tables. Promotion, en passant and castling fit none of them, so where they
//! can happen the first move is really made.

use super::hand::ANY;
use super::state::pawn_steps;
use super::{HandSet, TurnState};
use crate::board::{Bitboard, Move, Piece, Square, attacks};

const PAWN: usize = Piece::Pawn.index();
const SLIDERS: [Piece; 3] = [Piece::Bishop, Piece::Rook, Piece::Queen];

impl TurnState {
    /// The rolls with which the mover can take the king in this turn.
    #[inline]
    pub fn king_captures(&self) -> HandSet {
        let king = self.of(!self.turn(), Piece::King);
        if king.any() { self.captures_on(king.first()) } else { HandSet::default() }
    }

    /// The rolls that pay for moves ending in the capture of the enemy on `target`. For any man but
    /// the king, the duty to spend the most dice may still forbid them.
    #[inline]
    pub fn captures_on(&self, target: Square) -> HandSet {
        let mut hunt = Hunt { target, rolls: 0 };
        hunt.in_two(self, ANY);
        if self.has_special_pawns() {
            for piece in Piece::ALL {
                self.moves_of(piece, |mv| hunt.in_two_after(self, piece, mv));
            }
        } else {
            hunt.pawns_in_three(self);
            hunt.leaper_in_three(self, Piece::Knight, attacks::knights);
            hunt.leaper_in_three(self, Piece::King, attacks::kings);
            for piece in SLIDERS {
                for from in self.of(self.turn(), piece) {
                    hunt.slider_in_three(self, piece, from);
                }
            }
        }
        for mv in self.castlings() {
            hunt.in_one(&self.after(Piece::King, mv), Piece::King.index(), Piece::Rook.index());
        }
        HandSet(hunt.rolls)
    }

    /// Where each kind of the mover's men would attack `target` from.
    #[inline(always)]
    pub fn posts(&self, target: Square) -> [Bitboard; 6] {
        let occupied = self.occupied();
        let (diagonal, straight) =
            (attacks::bishop(target, occupied), attacks::rook(target, occupied));
        let (pawn, knight) = (attacks::pawn(!self.turn(), target), attacks::knight(target));
        [pawn, knight, diagonal, straight, diagonal | straight, attacks::king(target)]
    }

    /// Whether the mover has a pawn about to promote, or one that may capture en passant.
    #[inline(always)]
    fn has_special_pawns(&self) -> bool {
        let us = self.turn();
        (self.of(us, Piece::Pawn) & Bitboard::rank_of(us, 6)).any() || self.en_passant.of(us).any()
    }

    /// The kind of the mover's man that alone stands on `path`, if it can leave in one move.
    #[inline(always)]
    fn leaver(&self, blockers: Bitboard, path: Bitboard) -> Option<usize> {
        if blockers.several() || (blockers & self.side(self.turn())).is_empty() {
            return None;
        }
        let piece = self.occupant(blockers.first());
        (self.targets(piece, blockers.first()) & !path).any().then_some(piece.index())
    }
}

#[inline(always)]
fn rays(slider: Piece, from: Square) -> Bitboard {
    match slider {
        Piece::Bishop => attacks::bishop_rays(from),
        Piece::Rook => attacks::rook_rays(from),
        _ => attacks::bishop_rays(from) | attacks::rook_rays(from),
    }
}

/// The rolls found so far that capture on `target`. Dice are piece indices, or [`ANY`].
struct Hunt {
    target: Square,
    rolls: u64,
}

impl Hunt {
    #[inline(always)]
    fn add(&mut self, a: usize, b: usize, c: usize) {
        self.rolls |= HandSet::holding(a, b, c);
    }

    #[inline(always)]
    fn add_if(&mut self, squares: Bitboard, a: usize, b: usize, c: usize) {
        self.rolls |= if squares.any() { HandSet::holding(a, b, c) } else { 0 };
    }

    #[inline(always)]
    fn lacks(&self, a: usize, b: usize, c: usize) -> bool {
        HandSet::holding(a, b, c) & !self.rolls != 0
    }

    /// Captures in one move, after two dice were spent.
    fn in_one(&mut self, state: &TurnState, a: usize, b: usize) {
        for (piece, posts) in Piece::ALL.into_iter().zip(state.posts(self.target)) {
            self.add_if(posts & state.of(state.turn(), piece), a, b, piece.index());
        }
    }

    #[inline(never)]
    fn in_two_after(&mut self, state: &TurnState, piece: Piece, mv: Move) {
        if mv.to() != self.target && self.lacks(piece.index(), ANY, ANY) {
            self.in_two(&state.after(piece, mv), piece.index());
        }
    }

    /// Captures in one move or two, after the die `spent`.
    #[inline(always)]
    fn in_two(&mut self, state: &TurnState, spent: usize) {
        let (us, occupied) = (state.turn(), state.occupied());
        let posts = state.posts(self.target);
        let mut add = |piece: Piece, reached: Bitboard| {
            let (kind, posts) = (piece.index(), posts[piece.index()]);
            self.add_if(posts & state.of(us, piece), spent, kind, ANY);
            self.add_if(posts & reached & !state.side(us), spent, kind, kind);
        };
        let pawns = state.of(us, Piece::Pawn);
        add(Piece::Pawn, state.pawn_targets());
        add(Piece::Knight, attacks::knights(state.of(us, Piece::Knight)));
        add(Piece::King, attacks::kings(state.of(us, Piece::King)));
        for piece in SLIDERS {
            let attacked = |all, from| all | attacks::of(us, piece, from, occupied);
            add(piece, state.of(us, piece).into_iter().fold(Bitboard::EMPTY, attacked));
        }
        for piece in SLIDERS {
            for from in state.of(us, piece) & rays(piece, self.target) {
                let path = attacks::between(from, self.target);
                if let Some(leaver) = state.leaver(path & occupied, path) {
                    self.add(spent, leaver, piece.index());
                }
            }
        }
        if state.has_special_pawns() {
            for from in pawns & (Bitboard::rank_of(us, 4) | Bitboard::rank_of(us, 6)) {
                let special = Bitboard::END_RANKS | state.en_passant.targets(us, from.bit());
                let targets = state.targets(Piece::Pawn, from) & special & !self.target.bit();
                state.moves_to(Piece::Pawn, from, targets, |mv| {
                    self.in_one(&state.after(Piece::Pawn, mv), spent, PAWN);
                });
            }
        }
    }

    #[inline(always)]
    fn pawns_in_three(&mut self, state: &TurnState) {
        let (us, occupied) = (state.turn(), state.occupied());
        let (pawns, posts) = (state.of(us, Piece::Pawn), attacks::pawn(!us, self.target));
        let steps = |pawns| pawn_steps(us, pawns, occupied, state.side(!us));
        self.add_if(steps(steps(pawns)) & posts, PAWN, PAWN, PAWN);
        for post in posts & pawn_steps(us, pawns, Bitboard::EMPTY, Bitboard::EMPTY) {
            let behind = post.bit().advance(!us);
            let path = post.bit() | behind & !pawns;
            if let Some(leaver) = state.leaver(path & occupied, path) {
                self.add(leaver, PAWN, PAWN);
            }
        }
        for from in pawns & Bitboard::rank_of(us, 5) {
            let targets = state.targets(Piece::Pawn, from);
            state.moves_to(Piece::Pawn, from, targets, |mv| {
                self.in_two_after(state, Piece::Pawn, mv)
            });
        }
    }

    #[inline(always)]
    fn leaper_in_three(&mut self, state: &TurnState, piece: Piece, leap: fn(Bitboard) -> Bitboard) {
        let (own, kind) = (state.side(state.turn()), piece.index());
        let (reached, posts) = (leap(state.of(state.turn(), piece)), leap(self.target.bit()));
        self.add_if(leap(reached & !own) & posts & !own, kind, kind, kind);
        for post in reached & posts & own {
            if let Some(leaver) = state.leaver(post.bit(), post.bit()) {
                self.add(leaver, kind, kind);
            }
        }
    }

    #[inline(always)]
    fn slider_in_three(&mut self, state: &TurnState, piece: Piece, from: Square) {
        let (us, occupied, kind) = (state.turn(), state.occupied(), piece.index());
        let (own, target) = (state.side(us), self.target);
        let reached = attacks::of(us, piece, from, occupied) & !own;
        if self.lacks(kind, kind, kind) {
            let posts = attacks::of(us, piece, target, occupied) & !own;
            let leads_on = |post| (attacks::of(us, piece, post, occupied) & reached).any();
            if reached.any() && posts.into_iter().any(leads_on) {
                self.add(kind, kind, kind);
            }
        }
        if self.lacks(kind, kind, ANY) {
            for corner in rays(piece, from) & rays(piece, target) {
                let last_leg = attacks::between(corner, target);
                let path = attacks::between(from, corner) | corner.bit() | last_leg;
                let blockers = path & occupied & !(corner.bit() & !own);
                if blockers.several() || (blockers & own & !from.bit()).is_empty() {
                    continue;
                }
                // The slider's own first move may be what frees the man in its way.
                let leaver = state.leaver(blockers, path).or_else(|| {
                    let next = reached.contains(corner).then(|| Move::new(from, corner))?;
                    state.after(piece, next).leaver(blockers, last_leg)
                });
                if let Some(leaver) = leaver {
                    self.add(leaver, kind, kind);
                }
            }
        }
        if rays(piece, target).contains(from) {
            self.clear_in_two(state, kind, from);
        }
    }

    /// Captures by the slider on `from`, after two moves by others that open its line.
    fn clear_in_two(&mut self, state: &TurnState, kind: usize, from: Square) {
        let (us, occupied) = (state.turn(), state.occupied());
        let (own, path) = (state.side(us), attacks::between(from, self.target));
        let (friends, enemies) = (path & own, path & state.side(!us));
        let (movers, targets) = match (friends.len(), enemies.len()) {
            (0, 1) => (own, enemies),
            (1, 1) => (friends, enemies),
            (2, 0) => (friends, Bitboard::FULL),
            (1, 0) if state.leaver(friends, path).is_none() => {
                let hemming = match state.occupant(friends.first()) {
                    Piece::Pawn => friends.advance(us),
                    piece => attacks::of(us, piece, friends.first(), occupied),
                };
                (friends | hemming & own, Bitboard::FULL)
            }
            _ => return,
        };
        for mover in movers & !from.bit() {
            let piece = state.occupant(mover);
            let targets = state.targets(piece, mover) & targets & !self.target.bit();
            // The second move is by the other man on the line, or else by this one again.
            let second = (friends & !mover.bit()).into_iter().next().map(|man| state.occupant(man));
            let second = second.unwrap_or(piece).index();
            state.moves_to(piece, mover, targets, |mv| {
                if self.lacks(piece.index(), second, kind) {
                    let next = state.after(piece, mv);
                    if let Some(leaver) = next.leaver(path & next.occupied(), path) {
                        self.add(piece.index(), leaver, kind);
                    }
                }
            });
        }
    }
}
