//! The exact chance of taking the king within some turns.
//!
//! With `n` turns left a chance is a whole number of parts in 216ⁿ. The winner's last turn is never
//! listed, since its winning rolls can be counted.

use std::cmp::Reverse;
use std::collections::HashMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::wanted_turns;
use crate::board::{Color, Move};
use crate::error::Result;
use crate::host::Instant;
use crate::rules::turn::{Hand, TurnState, Turns, WholeTurn};
use crate::rules::{Position, Roll};
use crate::search::searcher::{Halt, Searched};
use crate::search::{Fraction, Key, Limits, Solution};

/// How many positions are remembered, in under 16 MB.
const REMEMBERED: usize = 100_000;
/// The defender first tries every so manyth turn of each roll, which often refutes the attack.
const STRIDE: usize = 8;

/// The chance that `winner` takes the king within `turns` turns of both sides, or `None` if a limit
/// is reached first.
pub(crate) fn solve(
    position: &Position,
    roll: Option<Roll>,
    winner: Color,
    turns: u32,
    limits: &Limits,
) -> Result<Option<Solution>> {
    // The last turn counts only if it is the winner's.
    let turns = turns - u32::from(position.turn() == winner);
    let deadline = limits.allowance().and_then(|time| Instant::now().checked_add(time));
    let mut solver =
        Solver { winner, limits, deadline, nodes: 0, known: HashMap::new(), spare: Vec::new() };
    let solution = match roll.or(position.dice_left()).filter(|_| !position.turn_state().is_lost())
    {
        Some(roll) => {
            let (state, wanted) =
                (position.rolled_state(roll), wanted_turns(position, roll, limits)?);
            solver.with_roll(&state, wanted, turns)
        }
        None => (solver.chance(&position.turn_state(), turns, &BigUint::ZERO))
            .map(|parts| Solution::before_roll(Fraction::new(parts, unit(turns)), solver.nodes)),
    };
    Ok(solution.ok().filter(|_| !limits.stop.is_stopped()))
}

/// Certainty, with so many turns left.
fn unit(turns: u32) -> BigUint {
    BigUint::from(Hand::OUTCOMES).pow(turns)
}

fn average(chances: &[BigUint]) -> BigUint {
    chances.iter().zip(Hand::ROLLS).map(|(chance, hand)| chance * hand.weight()).sum()
}

/// How near a turn has come to the enemy king: the chance of taking it, were the opponent to pass.
fn threat(end: &TurnState) -> u32 {
    end.ended().king_captures().weight()
}

struct Solver<'a> {
    winner: Color,
    limits: &'a Limits,
    deadline: Option<Instant>,
    nodes: u64,
    /// By key and turns left: a chance, and whether it is exact or only an upper bound.
    known: HashMap<(u64, u32), (BigUint, bool)>,
    spare: Vec<Turns>,
}

impl Solver<'_> {
    /// Each of `wanted` counts as its best turn. With none wanted, every turn counts.
    fn with_roll(
        &mut self,
        state: &TurnState,
        wanted: Vec<Vec<WholeTurn>>,
        turns: u32,
    ) -> Searched<Solution> {
        let attacking = state.turn() == self.winner;
        let all = self.limits.lines > 1 || !self.limits.turns.is_empty();
        let mut groups = wanted;
        if groups.is_empty() {
            groups = every_turn(state, all).into_iter().map(|turn| vec![turn]).collect();
            groups.sort_by_cached_key(|group| Reverse(threat(&group[0].end)));
        }
        // One part below the best so far, so that a tie is still valued exactly.
        let mut floor = BigUint::ZERO;
        let mut valued = Vec::new();
        for group in groups {
            let mut options = Vec::new();
            for turn in group {
                let chance = self.chance(&turn.end, turns - 1, &floor)?;
                if attacking && !all && chance > floor {
                    floor = &chance - 1u32;
                }
                options.push((turn, chance));
            }
            put_best_first(&mut options, attacking);
            valued.extend(options.into_iter().next());
        }
        put_best_first(&mut valued, attacking);
        let best = valued[0].1.clone();
        let mut keys = Vec::new();
        // No turn is a key to a win that cannot be had.
        for (turn, _) in valued.iter().filter(|v| v.1 == best && !(attacking && best.is_zero())) {
            let Some(&mv) = turn.moves.first() else { continue };
            let saving_rolls = self.saving_rolls(&turn.end, turns - 1)?;
            keys.push(Key { mv, moves: turn.moves.to_vec(), saving_rolls });
        }
        let fraction = |parts| Fraction::new(parts, unit(turns - 1));
        let ranked = valued.into_iter().filter(|(turn, _)| all && !turn.moves.is_empty());
        let moves: Vec<(Vec<Move>, _)> =
            ranked.map(|(turn, parts)| (turn.moves.to_vec(), fraction(parts))).collect();
        Ok(Solution { fraction: fraction(best), keys, moves, nodes: self.nodes })
    }

    fn saving_rolls(&mut self, state: &TurnState, turns: u32) -> Searched<Vec<Roll>> {
        if state.turn() == self.winner || state.is_lost() || turns == 0 {
            return Ok(Vec::new());
        }
        let (chances, certain) = (self.rolls(state, turns, &BigUint::ZERO)?.0, unit(turns - 1));
        let saving = Hand::ROLLS.into_iter().zip(chances).filter(|(_, chance)| *chance < certain);
        Ok(saving.filter_map(|(hand, _)| Roll::of_pieces(hand.pieces())).collect())
    }

    /// The winner's chance before the roll. If that is `floor` or less, any upper bound that is too.
    fn chance(&mut self, state: &TurnState, turns: u32, floor: &BigUint) -> Searched<BigUint> {
        self.nodes += 1;
        if state.is_lost() || turns == 0 {
            let won = state.is_lost() && state.turn() != self.winner;
            return Ok(if won { unit(turns) } else { BigUint::ZERO });
        }
        if turns == 1 {
            return Ok(state.king_captures().weight().into());
        }
        let state = state.without_clock();
        let key = (state.key(), turns);
        if let Some((chance, _)) =
            self.known.get(&key).filter(|(chance, exact)| *exact || chance <= floor)
        {
            return Ok(chance.clone());
        }
        let (chances, exact) = self.rolls(&state, turns, floor)?;
        if self.known.len() >= REMEMBERED {
            self.known.clear();
        }
        self.known.insert(key, (average(&chances), exact));
        Ok(average(&chances))
    }

    /// The chance after each roll, and whether those are exact or were cut short at `floor`.
    fn rolls(
        &mut self,
        state: &TurnState,
        turns: u32,
        floor: &BigUint,
    ) -> Searched<(Vec<BigUint>, bool)> {
        let (attacking, captures) = (state.turn() == self.winner, state.king_captures());
        let start = |roll| {
            if captures.contains(roll) == attacking { unit(turns - 1) } else { BigUint::ZERO }
        };
        let mut chances: Vec<BigUint> = (0..Hand::ROLLS.len()).map(start).collect();
        let mut lister = self.spare.pop().unwrap_or_default();
        lister.start(state);
        let mut exact = true;
        'passes: for stride in
            [STRIDE, 1].into_iter().skip(usize::from(attacking || floor.is_zero()))
        {
            for roll in (0..chances.len()).filter(|&roll| !captures.contains(roll)) {
                self.check_limits()?;
                let ends = (0..lister.list(Hand::ROLLS[roll]))
                    .step_by(stride)
                    .map(|index| lister.end(index));
                if attacking {
                    self.attack(ends.collect(), turns - 1, &mut chances[roll])?;
                } else {
                    self.defend(ends, turns - 1, &mut chances[roll])?;
                    if !floor.is_zero() && average(&chances) <= *floor {
                        exact = false;
                        break 'passes;
                    }
                }
            }
        }
        self.spare.push(lister);
        Ok((chances, exact))
    }

    fn attack(&mut self, mut ends: Vec<TurnState>, turns: u32, best: &mut BigUint) -> Searched<()> {
        ends.sort_by_cached_key(|end| Reverse(threat(end)));
        let certain = unit(turns);
        for end in &ends {
            *best = self.chance(end, turns, best)?.max(std::mem::take(best));
            if *best == certain {
                break;
            }
        }
        Ok(())
    }

    fn defend(
        &mut self,
        ends: impl Iterator<Item = TurnState>,
        turns: u32,
        least: &mut BigUint,
    ) -> Searched<()> {
        if turns == 1 {
            // Nearly all positions are counted here, so it does without big integers.
            let mut fewest = Hand::OUTCOMES;
            for end in ends {
                self.nodes += 1;
                fewest = fewest.min(end.king_captures().weight());
                if fewest == 0 {
                    break;
                }
            }
            *least = std::mem::take(least).min(fewest.into());
            return Ok(());
        }
        for end in ends {
            if least.is_zero() {
                break;
            }
            *least = self.chance(&end, turns, &BigUint::ZERO)?.min(std::mem::take(least));
        }
        Ok(())
    }

    fn check_limits(&self) -> Searched<()> {
        let reached = self.limits.is_reached(self.nodes, self.deadline);
        if reached { Err(Halt) } else { Ok(()) }
    }
}

/// Every turn with the dice of `state`. Of those that take the king it has only the shortest for
/// each first move, and beside them no others unless `all` are wanted.
fn every_turn(state: &TurnState, all: bool) -> Vec<WholeTurn> {
    if state.winning_turn().is_none() {
        return state.quiet_turns();
    }
    let mut wins = state.whole_turns(true);
    wins.retain(|turn| turn.end.is_lost());
    wins.sort_by_key(|turn| (Move::code(turn.moves.first().copied()), turn.moves.len()));
    wins.dedup_by_key(|turn| turn.moves.first().copied());
    let others = if all { state.whole_turns(false) } else { Vec::new() };
    wins.into_iter().chain(others.into_iter().filter(|turn| !turn.end.is_lost())).collect()
}

fn put_best_first(turns: &mut [(WholeTurn, BigUint)], attacking: bool) {
    turns.sort_by(|(a, a_chance), (b, b_chance)| {
        let by_chance = if attacking { b_chance.cmp(a_chance) } else { a_chance.cmp(b_chance) };
        by_chance.then(a.moves.len().cmp(&b.moves.len()))
    });
}
