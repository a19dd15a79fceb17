//! Counting sequences of tokens, to check the generators and time them.

use std::collections::HashMap;

use aleator_base::{Result, Stop, refuse};

use crate::board::{Board, Move};
use crate::one_move::Safety;
use crate::{Position, RollSet, Rules, Sequel, Token};

/// Far deeper than can be waited for in any position with a choice of moves.
const MAX_PERFT_DEPTH: u32 = 16;

impl Position {
    /// Counts the sequences of `depth` tokens, over the distinct rolls. Draws by repetition,
    /// material and the fifty moves are ignored. The depth may be at most 16.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Position, Variant};
    /// assert_eq!(Position::start(Variant::Diced).perft(2)?, 51_499);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u128> {
        check_perft_depth(depth)?;
        Ok(self.count(depth, &Stop::default()))
    }

    /// Like [`Position::perft`], reporting the count under each first token. Gives `None` if
    /// `stop` is set before the end.
    #[doc(hidden)]
    pub fn perft_by_token(
        &self,
        depth: u32,
        stop: &Stop,
        mut report: impl FnMut(Token, u128),
    ) -> Result<Option<u128>> {
        check_perft_depth(depth)?;
        if depth == 0 || self.ends_unrolled() {
            return Ok(Some(u128::from(depth == 0)));
        }
        // A move often leads to the same position whichever roll allowed it.
        let (mut total, mut counts) = (0u128, HashMap::new());
        self.for_each_token(|token, next| {
            let mut count = |next: Position| {
                *counts.entry(next.table_key()).or_insert_with(|| next.count(depth - 1, stop))
            };
            let count = next.map_or(u128::from(depth == 1), &mut count);
            if !stop.is_stopped() {
                total = total.saturating_add(count);
                report(token, count);
            }
        });
        Ok((!stop.is_stopped()).then_some(total))
    }

    fn count(&self, depth: u32, stop: &Stop) -> u128 {
        if !self.rules().set.move_per_die {
            return count(self.rules(), &self.board, depth, stop);
        }
        if depth == 0 || self.has_lost_king() || stop.is_stopped() {
            return u128::from(depth == 0);
        }
        if depth == 1 {
            return self
                .rolls()
                .iter()
                .map(|&roll| self.legal_moves(roll).len().max(1) as u128)
                .sum();
        }
        let mut total = 0;
        self.for_each_token(|_, next| total += next.map_or(0, |next| next.count(depth - 1, stop)));
        total
    }

    /// Hands over each token, with the position after it if the game goes on.
    fn for_each_token(&self, mut sink: impl FnMut(Token, Option<Position>)) {
        for roll in self.rolls() {
            let moves = self.legal_moves(roll);
            if moves.is_empty() {
                sink(Token { roll, mv: None }, self.after_no_move(roll));
            }
            for mv in moves {
                let next = self.after_move(Some(roll), mv, self.earns_skip(roll, mv));
                sink(Token { roll, mv: Some(mv) }, Some(next));
            }
        }
    }
}

pub fn check_perft_depth(depth: u32) -> Result<()> {
    if depth > MAX_PERFT_DEPTH {
        refuse!(Limit, "perft depth {depth} is past the limit of {MAX_PERFT_DEPTH}");
    }
    Ok(())
}

/// The rolls that are a token without a move.
#[inline(always)]
fn idle_rolls(rules: &Rules, board: &Board, movable: RollSet) -> RollSet {
    if movable.is_empty() && rules.ends_unrolled(board) {
        RollSet::NONE
    } else {
        rules.all_rolls() & !movable
    }
}

#[inline(always)]
fn count_tokens(rules: &Rules, board: &Board) -> u32 {
    let (mut tokens, mut movable) = (0, RollSet::NONE);
    if !rules.has_dice() {
        // Counting each batch's rolls would take a seventh of the time.
        Safety::new(board).ordinary_moves(|batch| tokens += batch.len());
        return tokens;
    }
    rules.generate_inline(
        board,
        #[inline(always)]
        |batch, rolls| {
            tokens += batch.len() * rolls.len();
            movable |= rolls;
        },
    );
    tokens + idle_rolls(rules, board, movable).len()
}

#[inline(never)]
fn count_after(rules: &Rules, board: &Board, mv: Move, again: bool) -> u32 {
    count_tokens(rules, &rules.play(board, mv, again))
}

fn count(rules: &Rules, board: &Board, depth: u32, stop: &Stop) -> u128 {
    match depth {
        0 => return 1,
        1 => return count_tokens(rules, board).into(),
        _ if stop.is_stopped() => return 0,
        _ => {}
    }
    let (mut total, mut movable) = (0, RollSet::NONE);
    rules.generate_turns(board, |batch, rolls, again| {
        movable |= rolls;
        let mut below = 0;
        batch.for_each(|mv| {
            below += if depth == 2 {
                count_after(rules, board, mv, again).into()
            } else {
                count(rules, &rules.play(board, mv, again), depth - 1, stop)
            };
        });
        total += below * u128::from(rolls.len());
    });
    // All the rolls that go on without a move lead to one position.
    let (mut onward, mut next) = (0, *board);
    for roll in idle_rolls(rules, board, movable).iter() {
        next = match rules.sequel(board, roll, movable) {
            Sequel::Pass => rules.pass(board),
            Sequel::RollAgain => *board,
            Sequel::Retry if board.failed_rolls + 1 < rules.set.check_rolls => board.rerolled(),
            _ => continue,
        };
        onward += 1;
    }
    if onward > 0 {
        total += onward * count(rules, &next, depth - 1, stop);
    }
    total
}
