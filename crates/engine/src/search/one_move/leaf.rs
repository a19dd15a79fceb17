//! The value of a position at the search's horizon.

use aleator_rules::{Board, Checks, Choice, RollSet, Rules, Variant};

use super::chance;
use super::chance::Chance;
use super::searcher::{Searcher, Worker};
use crate::eval::handmade::{WORTH, gain};
use crate::eval::{Evaluator, INFINITE, Score, Value, WIN};
use crate::search::candidate::Candidate;
use crate::search::limits::Searched;

/// Lists every way to play a turn, with its static value for the mover.
pub fn valued_moves(
    evaluator: &mut Evaluator,
    variant: Variant,
    board: &Board,
    moves: &mut Vec<(Choice, Score)>,
) {
    let rules = variant.rules();
    moves.clear();
    rules.for_each_choice(board, |choice| moves.push((choice, Score(0))));
    for (choice, score) in moves {
        let value = static_value(rules, evaluator, &rules.play(board, choice.mv, choice.again), 1);
        *score = Score(if choice.again { value } else { -value });
    }
}

/// The evaluation, with the exact chances of losing to the roll in check and of taking the king.
#[inline(always)]
pub fn static_value(
    rules: &'static Rules,
    evaluator: &mut Evaluator,
    board: &Board,
    ply: i32,
) -> Value {
    if rules.is_dead(board) {
        0
    } else if is_critical(rules, board) {
        critical_value(rules, evaluator, board, ply)
    } else {
        evaluator.evaluate(rules, board)
    }
}

/// Whether the coming roll can end the game at once, or a king is gone.
#[inline(always)]
pub(super) fn is_critical(rules: &Rules, board: &Board) -> bool {
    board.in_check() || rules.king_can_be_taken() && (board.has_lost_king() || board.exposes_king())
}

#[inline(never)]
fn critical_value(
    rules: &'static Rules,
    evaluator: &mut Evaluator,
    board: &Board,
    ply: i32,
) -> Value {
    let (movable, winning) = match rules.king_can_be_taken() {
        true => rules.movable_and_winning(board),
        false => (rules.movable(board), RollSet::NONE),
    };
    let mut chance = Chance::new(rules, board, ply, movable);
    if !(movable | chance.passing).is_empty() {
        chance.record(movable | chance.passing, evaluator.evaluate(rules, board));
        chance.record(winning, WIN - ply - 1);
    }
    chance.value()
}

impl Searcher<'_> {
    /// Each further capture needs its roll, so with dice an exchange soon stops mattering.
    pub(super) fn quiescence_turns(&self) -> u32 {
        if self.rules.has_dice() { 2 } else { 8 }
    }

    #[inline(always)]
    pub(super) fn leaf(
        &self,
        worker: &mut Worker,
        board: &Board,
        ply: i32,
        window: (Value, Value),
    ) -> Searched<Value> {
        if self.config.quiescence {
            self.quiesce(worker, board, ply, self.quiescence_turns(), window)
        } else {
            Ok(static_value(self.rules, &mut worker.evaluator, board, ply))
        }
    }

    /// Plays out captures and checks, each only for the rolls that allow it; with any other roll
    /// the mover stands on the evaluation. In check there is no standing, and every escape is tried.
    fn quiesce(
        &self,
        worker: &mut Worker,
        board: &Board,
        ply: i32,
        turns: u32,
        (alpha, beta): (Value, Value),
    ) -> Searched<Value> {
        if let Some(value) = self.endgame_value(board) {
            return Ok(value);
        }
        let king_is_at_stake = self.rules.king_can_be_taken() && is_critical(self.rules, board);
        if turns == 0 || king_is_at_stake || self.rules.is_dead(board) {
            return Ok(static_value(self.rules, &mut worker.evaluator, board, ply));
        }
        let stand =
            if board.in_check() { -INFINITE } else { worker.evaluator.evaluate(self.rules, board) };
        if stand >= beta {
            return Ok(stand);
        }
        worker.with_list(|worker, list| {
            let mut chance = if board.in_check() {
                chance::list(self.rules, board, ply, list)
            } else {
                list_forcing(
                    self.rules,
                    board,
                    turns == self.quiescence_turns() && self.rules.has_dice(),
                    list,
                );
                let mut chance = Chance::new(self.rules, board, ply, self.rules.all_rolls());
                chance.record(self.rules.all_rolls(), stand);
                chance
            };
            list.sort_by_key(|candidate| candidate.mv.map(|mv| -gain(board, mv)));
            for candidate in list {
                let (Some(mv), true) = (candidate.mv, chance.value() < beta) else { break };
                self.visit(worker)?;
                let window = candidate.child_window(chance.window(candidate.rolls, alpha, beta));
                let child = self.rules.play(board, mv, candidate.again);
                let value = self.quiesce(worker, &child, ply + 1, turns - 1, window)?;
                chance.record(candidate.rolls, candidate.orient(value));
            }
            Ok(chance.value())
        })
    }
}

/// Lists the captures and promotions, and perhaps the checks, that do not plainly lose material.
fn list_forcing(
    rules: &'static Rules,
    board: &Board,
    with_checks: bool,
    list: &mut Vec<Candidate>,
) {
    let them = !board.turn();
    let checks = with_checks.then(|| Checks::new(board));
    let mut consider = |mv, rolls: RollSet| {
        // A defender recaptures only with the right roll.
        let risk = WORTH[board.mover(mv).index()] / if rules.has_dice() { 2 } else { 1 };
        let prize = board.victim(mv).map_or(0, |victim| WORTH[victim.index()]);
        if prize + 50 >= risk || board.attackers(mv.to(), them, board.occupied()).is_empty() {
            list.push(Candidate::new(Some(mv), rolls, false));
        }
    };
    rules.generate_inline(board, |batch, rolls| {
        let loud = if batch.promotes() { batch } else { batch.captures(board.side(them)) };
        loud.for_each(|mv| consider(mv, rolls));
        if let Some(checks) = &checks {
            checks.split(batch.within(!loud.targets), |part, gives_check| {
                if gives_check {
                    part.for_each(|mv| consider(mv, rolls));
                }
            });
        }
    });
}
