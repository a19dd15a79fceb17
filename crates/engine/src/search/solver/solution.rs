//! The answer to "what is the chance of a mate in N?", with its keys.

use aleator_base::{Result, Stop, refuse};
use aleator_rules::{Color, Move, Play, Position, Roll, RollSet};

use super::{Fraction, MateSolver, Precision, ValuedPlay};
use crate::search::Limits;

/// The exact chance of a win within some turns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub(crate) fraction: Fraction,
    /// With a roll, every move that attains the chance.
    pub keys: Vec<Key>,
    /// With a roll, and if more than one line was asked for, every turn's moves and chance, best first.
    pub(crate) moves: Vec<(Play, Fraction)>,
    /// The positions visited.
    pub nodes: u64,
}

/// A best move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Key {
    /// The move.
    pub mv: Move,
    /// The whole turn, which begins with [`Key::mv`]. Where a turn has one move, it is just that.
    pub moves: Vec<Move>,
    /// If the defender rolls next, the rolls after which the win is not certain.
    pub saving_rolls: Vec<Roll>,
}

impl Solution {
    /// The chance, from 0 to 1.
    pub fn chance(&self) -> f64 {
        self.fraction.to_f64()
    }

    /// The chance in lowest terms: `5/6`, or `0` or `1`.
    pub fn fraction(&self) -> String {
        self.fraction.to_string()
    }
}

#[doc(hidden)]
impl Solution {
    /// The chance as a fraction.
    pub fn exact_chance(&self) -> &Fraction {
        &self.fraction
    }

    /// With a roll, and if more than one line was asked for, every turn and its chance, best first.
    pub fn ranked(&self) -> &[(Play, Fraction)] {
        &self.moves
    }

    /// The moves that the keys begin with, each once.
    pub fn first_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for key in &self.keys {
            moves.extend(Some(key.mv).filter(|mv| !moves.contains(mv)));
        }
        moves
    }

    /// The solution for a roll whose turns have been valued as `valued`.
    pub fn with_roll(
        solver: &mut MateSolver,
        position: &Position,
        roll: Roll,
        valued: &[ValuedPlay],
    ) -> Solution {
        let (fraction, best) = solver.best(position, roll, valued.iter());
        let turns = solver.turns() - 1;
        let key = |best: &ValuedPlay| Key {
            mv: best.play[0],
            moves: best.play.to_vec(),
            saving_rolls: solver.saving_rolls(&best.after, turns),
        };
        let keys = best.into_iter().map(key).collect();
        let ranked = solver.ranked(position, valued.iter());
        let moves = ranked.iter().map(|valued| (valued.play, valued.chance.clone())).collect();
        Solution { fraction, keys, moves, nodes: solver.nodes() }
    }

    pub fn before_roll(fraction: Fraction, nodes: u64) -> Solution {
        Solution { fraction, keys: Vec::new(), moves: Vec::new(), nodes }
    }
}

/// Finds the chance that `winner` has won within `2 * mate_in` turns, with `roll` or before the
/// roll. Gives `None` if stopped first. Draws by repetition, material and the fifty moves are ignored.
///
/// ```
/// # mod aleator { pub use {aleator_base::*, aleator_engine::*, aleator_rules::*}; }
/// use aleator::{Color, Position, Stop, Variant, solve};
/// let morphy = Position::from_fen(Variant::SixSpells, "kbK5/pp6/1P6/8/8/8/8/R7[] w")?;
/// let six = Variant::SixSpells.parse_roll("6")?;
/// let solution = solve(&morphy, Some(six), Color::White, 2, &Stop::default())?.expect("not stopped");
/// assert_eq!(solution.fraction(), "125/216");
/// # Ok::<(), aleator_base::Error>(())
/// ```
pub fn solve(
    position: &Position,
    roll: Option<Roll>,
    winner: Color,
    mate_in: u32,
    stop: &Stop,
) -> Result<Option<Solution>> {
    let limits = Limits { stop: stop.clone(), ..Limits::default() };
    solve_within(position, roll, winner, mate_in, &limits)
}

/// Like [`solve`], within every one of `limits` but the depth.
pub fn solve_within(
    position: &Position,
    roll: Option<Roll>,
    winner: Color,
    mate_in: u32,
    limits: &Limits,
) -> Result<Option<Solution>> {
    let (roll, starts) = (roll.or(position.dice_left()), limits.starts());
    if roll.is_none() && !starts.is_empty() {
        refuse!(Illegal, "moves can be chosen only with a roll");
    }
    let mut solver = MateSolver::new(position.variant(), winner, mate_in, limits)?;
    let turns = solver.turns();
    let solution = match roll.filter(|_| !position.has_lost_king()) {
        None => Solution::before_roll(solver.chance(position, turns), solver.nodes()),
        Some(roll) => {
            let rolls = RollSet::only(position.index_of(roll)?);
            let only = starts.iter().map(|start| position.plays_from(roll, start));
            let mut only = only.collect::<Result<Vec<_>>>()?.concat();
            only.retain(|play| !play.is_empty());
            let precision = if limits.lines > 1 { Precision::All } else { Precision::Best };
            let mut valued =
                solver.value_some(position, turns, rolls, &only, precision, &mut |_, _| {});
            if !starts.is_empty() {
                // A turn that is just begun counts as its best completion.
                let ranked = solver.ranked(position, valued.iter());
                let best = |start| ranked.iter().find(|valued| valued.play.starts_with(start));
                valued = starts
                    .iter()
                    .filter_map(|start| best(start))
                    .map(|&best| best.clone())
                    .collect();
            }
            let mut solution = Solution::with_roll(&mut solver, position, roll, &valued);
            if precision == Precision::Best {
                solution.moves.clear();
            }
            solution
        }
    };
    Ok(solver.conclude()?.then_some(solution))
}

#[cfg(test)]
mod tests {
    use aleator_rules::Variant;

    use super::*;

    #[test]
    fn reference_mates() {
        for line in include_str!("../../../../../tests/data/mates.jsonl").lines() {
            let case: serde_json::Value = serde_json::from_str(line).unwrap();
            let variant: Variant = case["variant"].as_str().unwrap().parse().unwrap();
            let position = Position::from_fen(variant, case["fen"].as_str().unwrap()).unwrap();
            let roll = case["roll"].as_str().map(|roll| variant.parse_roll(roll).unwrap());
            let mate = case["mate"].as_u64().unwrap() as u32;
            let found = solve(&position, roll, position.turn(), mate, &Stop::default());
            let found = found.unwrap().unwrap();
            assert!((found.chance() - case["winchance"].as_f64().unwrap()).abs() < 1e-9, "{line}");
            assert!(
                case["fraction"].as_str().is_none_or(|text| text == found.fraction()),
                "{line}"
            );
            let mut keys: Vec<String> = found.keys.iter().map(|key| key.mv.to_string()).collect();
            keys.sort();
            assert!(case["keys"].as_array().is_none_or(|expected| *expected == keys), "{line}");
        }
    }

    #[test]
    fn limits_choose_the_moves_and_end_the_work() {
        let morphy = Position::from_fen(Variant::SixSpells, "kbK5/pp6/1P6/8/8/8/8/R7[] w").unwrap();
        let six = Variant::SixSpells.parse_roll("6").ok();
        let within =
            |mate, limits| solve_within(&morphy, six, Color::White, mate, &limits).unwrap();
        let moves = ["a1a2", "a1a6"].map(|mv| mv.parse().unwrap()).to_vec();
        let both =
            within(2, Limits { moves: moves.clone(), lines: 2, ..Limits::default() }).unwrap();
        assert_eq!(
            both.moves.iter().map(|entry| entry.0[0]).collect::<Vec<_>>(),
            [moves[1], moves[0]]
        );
        let one = within(2, Limits { moves: vec![moves[0]], ..Limits::default() }).unwrap();
        assert_eq!(one.fraction, both.moves[1].1);
        assert!(within(9, Limits { nodes: Some(1000), ..Limits::default() }).is_none());
    }
}
