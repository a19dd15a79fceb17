//! The move generator for a turn of one move.
//!
//! A roll only selects among moves. So each legal move is listed once, with the set of rolls that
//! allow it.

mod batch;
mod checks;
mod general;
mod ordinary;
#[cfg(test)]
mod reference;
mod spells;

use arrayvec::ArrayVec;

use self::batch::Special;
pub use self::batch::{Batch, Choice};
pub use self::checks::Checks;
pub(crate) use self::ordinary::Safety;
use crate::rule_set::InCheck;
use crate::rules::Generator;
use crate::{Board, Move, Piece, RollSet, Rules};

/// Room for the captures, quiet moves, jumps and cannon shots of each of 32 men, and for promotions.
type Batches = ArrayVec<(Batch, RollSet), 256>;

impl Rules {
    /// Hands over every legal move once, with the rolls that allow it. No batch is empty.
    #[inline(always)]
    pub fn generate(&self, board: &Board, mut sink: impl FnMut(Batch, RollSet)) {
        let mut batches = Batches::new();
        self.list(board, &mut batches);
        for &(batch, rolls) in &batches {
            sink(batch, rolls);
        }
    }

    /// Going through a list keeps the generator from being compiled anew for each caller.
    #[inline(never)]
    fn list(&self, board: &Board, batches: &mut Batches) {
        self.generate_inline(board, |batch, rolls| batches.push((batch, rolls)));
    }

    /// Like [`Rules::generate`], for the few callers that are worth a copy of the generator.
    #[inline(always)]
    pub fn generate_inline(&self, board: &Board, mut sink: impl FnMut(Batch, RollSet)) {
        debug_assert!(!self.set.move_per_die, "such a game has a generator of its own");
        match self.generator {
            Generator::Ordinary => Safety::new(board).ordinary_moves(
                #[inline(always)]
                |batch| sink(batch, self.allowing(&batch)),
            ),
            Generator::Spells => spells::generate(self, board, sink),
            Generator::General => {
                // Handing `sink` itself to another function would slow the other two down.
                let mut batches = Batches::new();
                general::generate(self, board, &mut |batch, rolls| batches.push((batch, rolls)));
                batches.iter().for_each(|&(batch, rolls)| sink(batch, rolls));
            }
        }
    }

    /// The rolls that allow some ordinary moves, spells apart.
    #[inline(always)]
    fn allowing(&self, batch: &Batch) -> RollSet {
        if batch.special == Special::Castling {
            self.castling
        } else {
            self.allowing[batch.piece.index()]
        }
    }

    /// The rolls that allow some move.
    pub fn movable(&self, board: &Board) -> RollSet {
        let mut movable = RollSet::NONE;
        self.generate_inline(board, |_, rolls| movable |= rolls);
        movable
    }

    /// Like [`Rules::generate`], but a move that earns a skip comes a second time, with `true` and
    /// the rolls that earn it.
    #[inline(always)]
    pub fn generate_turns(&self, board: &Board, mut sink: impl FnMut(Batch, RollSet, bool)) {
        if !self.has_skips() || board.in_check() && self.set.in_check == InCheck::Free {
            return self.generate(board, |batch, rolls| sink(batch, rolls, false));
        }
        let mut parts = Batches::new();
        let checks = Checks::new(board);
        self.generate(board, |batch, rolls| {
            // Castling counts as a move of both king and rook.
            let also = if batch.special == Special::Castling { Piece::Rook } else { batch.piece };
            let skips = self.skipping[batch.piece.index()] | self.skipping[also.index()];
            let mut hand_over = |part, skips: RollSet| {
                if skips != rolls {
                    sink(part, rolls & !skips, false);
                }
                if !skips.is_empty() {
                    sink(part, skips, true);
                }
            };
            let earned = |gives_check| if gives_check { RollSet::NONE } else { skips };
            if self.king_can_be_taken() {
                general::split_by_threat(self, board, batch, &mut |part, threatens| {
                    parts.push((part, earned(threatens)))
                });
                parts.drain(..).for_each(|(part, skips)| hand_over(part, skips));
            } else {
                checks.split(batch, |part, gives_check| hand_over(part, earned(gives_check)));
            }
        });
    }

    /// Hands over every way to play the turn.
    #[inline(always)]
    pub fn for_each_choice(&self, board: &Board, mut sink: impl FnMut(Choice)) {
        self.generate_turns(board, |batch, rolls, again| {
            batch.for_each(|mv| sink(Choice { mv, rolls, again }));
        });
    }

    /// The same as a list.
    pub fn choices(&self, board: &Board) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(128);
        self.for_each_choice(board, |choice| choices.push(choice));
        choices
    }

    /// The board after a legal move, and after the opponent's skip if the mover goes `again`.
    #[inline(always)]
    pub fn play(&self, board: &Board, mv: Move, again: bool) -> Board {
        let next = if self.king_can_be_taken() {
            general::play(self, board, mv)
        } else {
            board.after(mv, self.has_reserves())
        };
        if again { next.passed() } else { next }
    }

    /// The board after a turn with no move.
    #[inline(always)]
    pub fn pass(&self, board: &Board) -> Board {
        if self.set.in_check == InCheck::Pass { board.passed_in_check() } else { board.passed() }
    }

    /// The rolls that allow some move, and those that can take the king.
    pub fn movable_and_winning(&self, board: &Board) -> (RollSet, RollSet) {
        let (king, mut movable, mut winning) =
            (board.pieces(Piece::King), RollSet::NONE, RollSet::NONE);
        self.generate(board, |batch, rolls| {
            movable |= rolls;
            if (batch.targets & king).any() {
                winning |= rolls;
            }
        });
        (movable, winning)
    }
}
