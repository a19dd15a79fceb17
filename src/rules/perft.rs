//! Counting sequences of tokens, to check the generators and time them.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{NoMove, Position, Roll, RollSet, Rules, Token, with_rules};
use crate::board::{Board, Move};
use crate::error::{Result, refuse};

/// Far deeper than can be waited for in any position with a choice of moves.
const MAX_PERFT_DEPTH: u32 = 16;

impl Position {
    /// Counts the sequences of `depth` tokens, over the distinct rolls. Draws by repetition,
    /// material and the fifty moves are ignored. The depth may be at most 16.
    ///
    /// ```
    /// use aleator::{Position, Variant};
    /// assert_eq!(Position::start(Variant::Diced).perft(2)?, 51_499);
    /// # Ok::<(), aleator::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u128> {
        check_perft_depth(depth)?;
        Ok(self.count(depth, &AtomicBool::new(false)))
    }

    /// Like [`Position::perft`], reporting the count under each first token. Gives `None` if
    /// `stop` is set before the end.
    pub(crate) fn perft_by_token(
        &self,
        depth: u32,
        stop: &AtomicBool,
        mut report: impl FnMut(Token, u128),
    ) -> Result<Option<u128>> {
        check_perft_depth(depth)?;
        if depth == 0 || self.ends_unrolled() {
            return Ok(Some(u128::from(depth == 0)));
        }
        if self.variant.is_multi_move() {
            let mut total = 0;
            self.for_each_token(|token, next| {
                let count = next.count(depth - 1, stop);
                if !stop.load(Ordering::Relaxed) {
                    total += count;
                    report(token, count);
                }
            });
            return Ok((!stop.load(Ordering::Relaxed)).then_some(total));
        }
        let (choices, mut total) = (self.choices(), 0u128);
        // A move leads to the same count whichever roll allowed it.
        let mut counts = vec![None; choices.len()];
        for (index, &roll) in self.variant.rolls().iter().enumerate() {
            let mut tell = |mv, count| {
                (!stop.load(Ordering::Relaxed)).then(|| {
                    total = total.saturating_add(count);
                    report(Token { roll, mv }, count);
                })
            };
            for (choice, known) in choices.iter().zip(&mut counts) {
                if choice.rolls.contains(index) {
                    let next = self.after(choice.mv, choice.again);
                    tell(
                        Some(choice.mv),
                        *known.get_or_insert_with(|| next.count(depth - 1, stop)),
                    );
                }
            }
            if !self.movable().contains(index) {
                let next = self.after_no_move(roll);
                tell(None, next.map_or(u128::from(depth == 1), |next| next.count(depth - 1, stop)));
            }
        }
        Ok((!stop.load(Ordering::Relaxed)).then_some(total))
    }

    fn count(&self, depth: u32, stop: &AtomicBool) -> u128 {
        with_rules!(
            self.variant,
            R => count::<R>(&self.board, depth, stop),
            else self.count_one_by_one(depth, stop)
        )
    }

    /// For a multi-move game, where what a move leads to depends on its roll.
    fn count_one_by_one(&self, depth: u32, stop: &AtomicBool) -> u128 {
        if depth == 0 || self.has_lost_king() || stop.load(Ordering::Relaxed) {
            return u128::from(depth == 0);
        }
        if depth == 1 {
            let tokens = |&roll: &Roll| self.next_moves(roll).len().max(1) as u128;
            return self.rolls().iter().map(tokens).sum();
        }
        let mut total = 0;
        self.for_each_token(|_, next| total += next.count_one_by_one(depth - 1, stop));
        total
    }

    /// Hands over each token of a multi-move game, with the position after it.
    fn for_each_token(&self, mut sink: impl FnMut(Token, Position)) {
        for roll in self.rolls() {
            let moves = self.next_moves(roll);
            if moves.is_empty() {
                sink(Token { roll, mv: None }, self.passed());
            }
            for mv in moves {
                sink(Token { roll, mv: Some(mv) }, self.after_move(Some(roll), mv, false));
            }
        }
    }
}

pub(crate) fn check_perft_depth(depth: u32) -> Result<()> {
    if depth > MAX_PERFT_DEPTH {
        refuse!(Limit, "perft depth {depth} is past the limit of {MAX_PERFT_DEPTH}");
    }
    Ok(())
}

/// The rolls that are a token without a move.
#[inline(always)]
fn idle_rolls<R: Rules>(board: &Board, movable: RollSet) -> RollSet {
    if movable.is_empty() && R::ends_unrolled(board) {
        RollSet::NONE
    } else {
        R::ALL_ROLLS & !movable
    }
}

#[inline(always)]
fn count_tokens<R: Rules>(board: &Board) -> u32 {
    let (mut tokens, mut movable) = (0, RollSet::NONE);
    R::generate(
        board,
        #[inline(always)]
        |batch, rolls| {
            tokens += batch.len() * rolls.len();
            movable |= rolls;
        },
    );
    tokens + idle_rolls::<R>(board, movable).len()
}

#[inline(never)]
fn count_after<R: Rules>(board: &Board, mv: Move, again: bool) -> u32 {
    count_tokens::<R>(&R::play(board, mv, again))
}

fn count<R: Rules>(board: &Board, depth: u32, stop: &AtomicBool) -> u128 {
    match depth {
        0 => return 1,
        1 => return count_tokens::<R>(board).into(),
        _ if stop.load(Ordering::Relaxed) => return 0,
        _ => {}
    }
    let (mut total, mut movable) = (0, RollSet::NONE);
    R::generate_turns(board, |batch, rolls, again| {
        movable |= rolls;
        let mut below = 0;
        batch.for_each(|mv| {
            below += if depth == 2 {
                count_after::<R>(board, mv, again).into()
            } else {
                count::<R>(&R::play(board, mv, again), depth - 1, stop)
            };
        });
        total += below * u128::from(rolls.len());
    });
    // All the rolls that go on without a move lead to one position.
    let (mut onward, mut next) = (0, *board);
    for roll in idle_rolls::<R>(board, movable).iter() {
        next = match R::no_move(board, R::ROLLS[roll], movable) {
            NoMove::Pass => board.passed(),
            NoMove::Retry if board.failed_rolls + 1 < R::TRIES => board.rerolled(),
            _ => continue,
        };
        onward += 1;
    }
    if onward > 0 {
        total += onward * count::<R>(&next, depth - 1, stop);
    }
    total
}
