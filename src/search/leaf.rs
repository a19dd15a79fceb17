//! The value of a position at the search's horizon.

use super::chance::{self, Candidate, Chance};
use super::searcher::{Searched, Searcher, Worker};
use crate::board::Board;
use crate::eval::handmade::{WORTH, gain};
use crate::eval::{Evaluator, INFINITE, Score, Value};
use crate::game::Game;
use crate::rules::{Checks, Choice, Position, RollSet, Rules, Variant, with_rules};

/// A position's static value, or its result if the game would be over there.
pub(crate) fn evaluate(evaluator: &mut Evaluator, position: &Position) -> Score {
    let board = &position.board;
    Score(match Game::from_position(*position).outcome() {
        Some(outcome) if outcome.winner.is_none() => 0,
        _ => {
            with_rules!(position.variant, R => static_value::<R>(evaluator, board, 0), else super::turns::evaluate(evaluator, position))
        }
    })
}

/// Lists every way to play a turn, with its static value for the mover.
pub(crate) fn valued_moves(
    evaluator: &mut Evaluator,
    variant: Variant,
    board: &Board,
    moves: &mut Vec<(Choice, Score)>,
) {
    moves.clear();
    with_rules!(variant, R => {
        R::choices(board, |choice| moves.push((choice, Score(0))));
        for (choice, score) in moves {
            let value = static_value::<R>(evaluator, &R::play(board, choice.mv, choice.again), 1);
            *score = Score(if choice.again { value } else { -value });
        }
    }, else ());
}

/// The evaluation, less the exact risk of losing to the roll when in check.
#[inline(always)]
pub(super) fn static_value<R: Rules>(evaluator: &mut Evaluator, board: &Board, ply: i32) -> Value {
    if R::is_dead(board) {
        0
    } else if board.in_check() {
        in_check::<R>(evaluator, board, ply)
    } else {
        evaluator.evaluate::<R>(board)
    }
}

#[inline(never)]
fn in_check<R: Rules>(evaluator: &mut Evaluator, board: &Board, ply: i32) -> Value {
    let movable = R::movable(board);
    let mut chance = Chance::<R>::new(board, ply, movable);
    if !movable.is_empty() {
        chance.record(movable, evaluator.evaluate::<R>(board));
    }
    chance.value()
}

impl<R: Rules> Searcher<'_, R> {
    /// Each further capture needs its roll, so with dice an exchange soon stops mattering.
    pub(super) const QUIESCENCE_TURNS: u32 = if R::HAS_DICE { 2 } else { 8 };

    #[inline(always)]
    pub(super) fn leaf(
        &self,
        worker: &mut Worker,
        board: &Board,
        ply: i32,
        window: (Value, Value),
    ) -> Searched<Value> {
        if self.config.quiescence {
            self.quiesce(worker, board, ply, Self::QUIESCENCE_TURNS, window)
        } else {
            Ok(static_value::<R>(&mut worker.evaluator, board, ply))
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
        if turns == 0 || R::is_dead(board) {
            return Ok(static_value::<R>(&mut worker.evaluator, board, ply));
        }
        let stand =
            if board.in_check() { -INFINITE } else { worker.evaluator.evaluate::<R>(board) };
        if stand >= beta {
            return Ok(stand);
        }
        worker.with_list(|worker, list| {
            let mut chance = if board.in_check() {
                chance::list::<R>(board, ply, list)
            } else {
                list_forcing::<R>(board, turns == Self::QUIESCENCE_TURNS && R::HAS_DICE, list);
                let mut chance = Chance::new(board, ply, R::ALL_ROLLS);
                chance.record(R::ALL_ROLLS, stand);
                chance
            };
            list.sort_by_key(|candidate| candidate.mv.map(|mv| -gain(board, mv)));
            for candidate in list {
                let (Some(mv), true) = (candidate.mv, chance.value() < beta) else { break };
                self.visit(worker)?;
                let window = candidate.child_window(chance.window(candidate.rolls, alpha, beta));
                let child = R::play(board, mv, candidate.again);
                let value = self.quiesce(worker, &child, ply + 1, turns - 1, window)?;
                chance.record(candidate.rolls, candidate.orient(value));
            }
            Ok(chance.value())
        })
    }
}

/// Lists the captures and promotions, and perhaps the checks, that do not plainly lose material.
fn list_forcing<R: Rules>(board: &Board, with_checks: bool, list: &mut Vec<Candidate>) {
    let them = !board.turn();
    let checks = with_checks.then(|| Checks::new(board));
    let mut consider = |mv, rolls: RollSet| {
        // A defender recaptures only with the right roll.
        let risk = WORTH[board.mover(mv).index()] / if R::HAS_DICE { 2 } else { 1 };
        let prize = board.victim(mv).map_or(0, |victim| WORTH[victim.index()]);
        if prize + 50 >= risk || board.attackers(mv.to(), them, board.occupied()).is_empty() {
            list.push(Candidate::new(Some(mv), rolls, false));
        }
    };
    R::generate(board, |batch, rolls| {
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
