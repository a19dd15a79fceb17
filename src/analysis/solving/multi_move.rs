//! The solution where a turn has several moves and the king is taken: one best turn for each roll.

use super::tree::MAX_NODES;
use super::{
    Branch, BranchKind, MAX_TRIES, Problem, SolutionTree, SolvedMove, SolvedRoll, TreeMove,
    TreeNode, Try,
};
use crate::board::Move;
use crate::engine::{Fraction, Limits, Solution, solve_within};
use crate::error::{Error, ErrorKind, Result};
use crate::game::Game;
use crate::host::Instant;
use crate::notation::MovesJson;
use crate::rules::{Position, Roll};

/// See [`Problem::solve_tree`]. `progress` counts the first turn's rolls.
pub(super) fn solve_tree(
    problem: &Problem,
    limits: &Limits,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Option<SolutionTree>> {
    if problem.position.has_lost_king() {
        Game::from_position(problem.position).check_open()?;
    }
    let problem = Problem { roll: problem.roll.or(problem.position.dice_left()), ..*problem };
    let mut builder = Builder { problem, limits, started: Instant::now(), nodes: 0, turns: 0 };
    match builder.whole(progress) {
        Ok(tree) => Ok(Some(tree)),
        Err(Unsolved::Halted) => Ok(None),
        Err(Unsolved::Refused(error)) => Err(error),
    }
}

enum Unsolved {
    Halted,
    Refused(Error),
}

/// A roll, the attacker's chance with it, and a best turn unless it has no move or no hope.
type Answer = (Roll, Fraction, Option<Vec<Move>>);

struct Builder<'a> {
    problem: Problem,
    limits: &'a Limits,
    started: Instant,
    /// The positions that the solver has visited.
    nodes: u64,
    /// The turns in the tree.
    turns: usize,
}

impl Builder<'_> {
    fn whole(&mut self, progress: &mut dyn FnMut(usize, usize)) -> Result<SolutionTree, Unsolved> {
        let problem @ Problem { position, mate, .. } = self.problem;
        let rolls = problem.roll.map_or_else(|| position.rolls(), |roll| vec![roll]);
        let mut solutions = Vec::new();
        for (done, &roll) in rolls.iter().enumerate() {
            progress(done, rolls.len());
            solutions.push((roll, self.solve(&position, roll, mate, problem.roll.is_some())?));
        }
        let answers = solutions.iter().map(|(roll, solution)| answer(*roll, solution)).collect();
        let tree = self.node(&position, mate, answers, true)?;
        let solution = Solution::before_roll(tree.fraction.clone(), 0);
        let mut whole =
            SolutionTree { problem, solution, rolls: None, moves: None, tries: Vec::new(), tree };
        match problem.roll.and_then(|_| solutions.pop()) {
            Some((roll, solution)) => {
                let moves = solved_moves(&position, roll, &solution);
                whole.tries = self.tries(roll, &moves, &solution.fraction)?;
                (whole.moves, whole.solution) = (Some(moves), solution);
            }
            None => whole.rolls = Some(solutions.into_iter().map(solved_roll).collect()),
        }
        whole.solution.nodes = self.nodes;
        Ok(whole)
    }

    /// Solves a roll within what is left of the limits, and values `all` its turns or the best.
    fn solve(
        &mut self,
        position: &Position,
        roll: Roll,
        mate: u32,
        all: bool,
    ) -> Result<Solution, Unsolved> {
        let left = self.limits.after(self.nodes, self.started.elapsed());
        let limits = Limits { lines: if all { usize::MAX } else { 1 }, ..left };
        let solved = solve_within(position, Some(roll), self.problem.winner, mate, &limits);
        let solution = solved.map_err(Unsolved::Refused)?.ok_or(Unsolved::Halted)?;
        self.nodes += solution.nodes;
        Ok(solution)
    }

    /// A turn before its roll, when the attacker has `mate` turns left. With `sequels`, all that
    /// follows it too.
    fn before_roll(
        &mut self,
        position: &Position,
        mate: u32,
        sequels: bool,
    ) -> Result<TreeNode, Unsolved> {
        let mut answers = Vec::new();
        if mate == 1 && position.turn() == self.problem.winner {
            // The solver would list every way to take the king, and one is enough here.
            let captures = position.turn_state().king_captures();
            for (index, roll) in position.rolls().into_iter().enumerate() {
                let wins = Some(position.rolled_state(roll)).filter(|_| captures.contains(index));
                let moves =
                    wins.and_then(|state| state.winning_turn()).map(|turn| turn.moves.to_vec());
                answers.push((roll, Fraction::new(u8::from(moves.is_some()), 1u8), moves));
            }
        } else {
            for roll in position.rolls() {
                answers.push(answer(roll, &self.solve(position, roll, mate, false)?));
            }
        }
        self.node(position, mate, answers, sequels)
    }

    /// Rolls with the same best turn share a branch.
    fn node(
        &mut self,
        position: &Position,
        mate: u32,
        answers: Vec<Answer>,
        sequels: bool,
    ) -> Result<TreeNode, Unsolved> {
        self.turns += 1;
        if self.turns > MAX_NODES {
            let cause = format!("the tree has more than the limit of {MAX_NODES} turns");
            return Err(Unsolved::Refused(Error::new(ErrorKind::Limit, cause)));
        }
        let (variant, attacking) = (position.variant, position.turn() == self.problem.winner);
        let has_fallen = answers.len() == 1;
        let mut branches: Vec<Branch> = Vec::new();
        for (roll, fraction, moves) in answers {
            let weight = if has_fallen {
                Fraction::one()
            } else {
                Fraction::new(variant.ways(roll), variant.outcomes())
            };
            let kind = match moves {
                Some(_) => BranchKind::Move,
                None if attacking && fraction.is_zero() => BranchKind::NoWin,
                None => BranchKind::Pass,
            };
            let is_same = |branch: &&mut Branch| {
                branch.kind == kind
                    && branch.moves.first().map(|best| &best.moves) == moves.as_ref()
            };
            if let Some(branch) = branches.iter_mut().find(is_same) {
                branch.rolls.push(roll);
                branch.moves.iter_mut().for_each(|best| best.rolls.push(roll));
                branch.weight = [branch.weight.clone(), weight].into_iter().sum();
                continue;
            }
            let after = moves
                .as_ref()
                .map_or_else(|| position.passed(), |moves| position.after_moves(Some(roll), moves));
            let goes_on = sequels && !fraction.is_zero() && !after.has_lost_king();
            let next = goes_on.then(|| self.before_roll(&after, mate - u32::from(attacking), true));
            let moves = Vec::from_iter(moves.map(|moves| tree_move(position, roll, moves)));
            branches.push(Branch {
                rolls: vec![roll],
                weight,
                fraction,
                kind,
                moves,
                next: next.transpose()?,
            });
        }
        let first_number = self.problem.position.board.move_number;
        Ok(TreeNode {
            side: position.turn(),
            number: position.board.move_number.saturating_sub(first_number) + 1,
            fraction: branches.iter().map(|branch| &branch.weight * &branch.fraction).sum(),
            branches,
            variations: Vec::new(),
        })
    }

    /// The attacker's turns that have some chance but not the `best`, with the defences to them.
    fn tries(
        &mut self,
        roll: Roll,
        moves: &[SolvedMove],
        best: &Fraction,
    ) -> Result<Vec<Try>, Unsolved> {
        let Problem { position, winner, mate, .. } = self.problem;
        let is_try = |first: &&SolvedMove| {
            position.turn() == winner && first.fraction < *best && !first.fraction.is_zero()
        };
        let refuted = |first: &SolvedMove| {
            let after = position.after_moves(Some(roll), &first.moves);
            let mut refutations = self.before_roll(&after, mate - 1, false)?.branches;
            refutations.retain(|branch| branch.fraction < *best);
            refutations.sort_by(|a, b| a.fraction.cmp(&b.fraction));
            Ok(Try { first: first.clone(), refutations })
        };
        moves.iter().filter(is_try).take(MAX_TRIES).map(refuted).collect()
    }
}

fn answer(roll: Roll, solution: &Solution) -> Answer {
    (roll, solution.fraction.clone(), solution.keys.first().map(|key| key.moves.clone()))
}

fn tree_move(position: &Position, roll: Roll, moves: Vec<Move>) -> TreeMove {
    let (mv, whole) = (moves[0], MovesJson::of(position, Some(roll), &moves));
    let san = position.write_san(Some(roll), Some(mv));
    TreeMove { mv, san, moves, whole, rolls: vec![roll], skip: false, dual: false }
}

fn solved_moves(position: &Position, roll: Roll, solution: &Solution) -> Vec<SolvedMove> {
    let solved = |(moves, fraction): &(Vec<Move>, Fraction)| {
        let TreeMove { mv, san, moves, whole, .. } = tree_move(position, roll, moves.clone());
        SolvedMove { mv, san, moves, whole, fraction: fraction.clone(), needs_spell: None }
    };
    solution.moves.iter().map(solved).collect()
}

fn solved_roll((roll, solution): (Roll, Solution)) -> SolvedRoll {
    let turns = Some(solution.keys.iter().map(|key| key.moves.clone()).collect());
    SolvedRoll { roll, keys: solution.first_moves(), turns, fraction: solution.fraction }
}
