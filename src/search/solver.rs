//! Exact win chances, as fractions.
//!
//! With `n` turns left every chance is a whole number of parts in `unit(n)`, so the solver adds and
//! compares integers: 128-bit ones while they fit, and big ones after that.

use std::cmp::{Ordering, Reverse};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use num_bigint::BigUint;
use num_integer::Integer;

use super::chance::Candidate;
use super::{Fraction, Limits};
use crate::board::{Board, Color, Move};
use crate::error::{Result, refuse};
use crate::eval::handmade::gain;
use crate::host::Instant;
use crate::rules::{
    Checks, MAX_ROLLS, NoMove, Position, Roll, RollSet, Rules, Tries, Variant, with_rules,
};

/// The longest mate that can be asked for.
pub(crate) const MAX_MATE: u32 = 32;
/// The memory for remembered positions.
const TABLE_BYTES: usize = 16 << 20;
/// The nodes between two looks at the limits.
const POLL_INTERVAL: u64 = 1024;

/// A move with some of the rolls that allow it, and the attacker's chance after it.
#[derive(Clone, Debug)]
pub(crate) struct ValuedMove {
    pub mv: Move,
    pub rolls: RollSet,
    /// Whether the mover also has the next turn.
    pub again: bool,
    pub chance: Fraction,
}

/// Which moves get their exact chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Those that are best for some roll. Any other may get a bound, which is still not the best.
    Best,
    All,
}

/// What a solver answers, whatever its game and its integers. `turns` is at most the solver's own,
/// and once it has halted its answers mean nothing.
pub(crate) trait Solve {
    /// The attacker's chance before the roll.
    fn chance(&mut self, position: &Position, turns: u32) -> Fraction;

    /// Values the moves that any of `rolls` allows, or those of them in `only` if that has any.
    /// `progress` hears how many are done, and how many there are.
    fn value_some(
        &mut self,
        position: &Position,
        turns: u32,
        rolls: RollSet,
        only: &[Move],
        precision: Precision,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Vec<ValuedMove>;

    /// If the defender rolls next, the rolls after which the win is not certain.
    fn saving_rolls(&mut self, position: &Position, turns: u32) -> Vec<Roll>;

    /// The positions visited.
    fn nodes(&self) -> u64;

    /// Whether a limit has been reached.
    fn is_halted(&self) -> bool;
}

/// The turns of both sides that a mate in so many moves takes.
pub(super) fn turns_of_mate(mate_in: u32) -> Result<u32> {
    if !(1..=MAX_MATE).contains(&mate_in) {
        refuse!(Limit, "the mate must be in 1 to {MAX_MATE} moves, not {mate_in}");
    }
    Ok(2 * mate_in)
}

/// Answers questions about one side's mate, and remembers what it has worked out.
pub(crate) struct MateSolver<'a> {
    solver: Box<dyn Solve + 'a>,
    winner: Color,
    turns: u32,
}

impl<'a> MateSolver<'a> {
    pub fn new(variant: Variant, winner: Color, mate_in: u32, limits: &'a Limits) -> Result<Self> {
        let turns = turns_of_mate(mate_in)?;
        let solver: Box<dyn Solve> = with_rules!(variant, R => {
            // A sum of weighted chances needs one more factor than a chance does.
            if u128::from(parts_per_turn::<R>()).checked_pow(turns + 1).is_some() {
                Box::new(Solver::<R, u128>::new(winner, turns, limits))
            } else {
                Box::new(Solver::<R, BigUint>::new(winner, turns, limits))
            }
        }, else refuse!(Limit, "{} has no mates to solve in this way", variant.title()));
        Ok(MateSolver { solver, winner, turns })
    }

    /// The turns of the whole mate.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    pub fn is_attacking(&self, position: &Position) -> bool {
        position.turn() == self.winner
    }

    /// Puts first the chance that the side to move prefers.
    pub fn order(&self, position: &Position, a: &Fraction, b: &Fraction) -> Ordering {
        if self.is_attacking(position) { b.cmp(a) } else { a.cmp(b) }
    }

    /// Values the moves that any of `rolls` allows.
    pub fn value(
        &mut self,
        position: &Position,
        turns: u32,
        rolls: RollSet,
        precision: Precision,
    ) -> Vec<ValuedMove> {
        self.value_some(position, turns, rolls, &[], precision, &mut |_, _| {})
    }

    /// The attacker's chance once a roll has fallen that allows no move.
    pub fn without_move(&mut self, position: &Position, roll: Roll, turns: u32) -> Fraction {
        match (position.no_move(roll), position.after_no_move(roll)) {
            (NoMove::Pass, Some(next)) => self.chance(&next, turns - 1),
            (_, Some(next)) => self.chance(&next, turns),
            (NoMove::Retry | NoMove::Checkmate, _) if !self.is_attacking(position) => {
                Fraction::one()
            }
            _ => Fraction::zero(),
        }
    }
}

impl<'a> Deref for MateSolver<'a> {
    type Target = dyn Solve + 'a;

    fn deref(&self) -> &Self::Target {
        &*self.solver
    }
}

impl DerefMut for MateSolver<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.solver
    }
}

fn parts_per_turn<R: Rules>() -> u32 {
    R::OUTCOMES.pow(R::TRIES.into())
}

/// The integers that chances are counted in.
trait Parts: Integer + Clone + From<u32> + Into<BigUint> {}
impl<T: Integer + Clone + From<u32> + Into<BigUint>> Parts for T {}

#[derive(Clone)]
struct Known<T> {
    key: u64,
    chance: T,
    /// Otherwise the chance is an upper bound.
    exact: bool,
}

struct Solver<'a, R, T> {
    winner: Color,
    /// `units[n]` is certainty with `n` turns left.
    units: Vec<T>,
    table: Vec<Option<Known<T>>>,
    nodes: u64,
    limits: &'a Limits,
    deadline: Option<Instant>,
    /// The count of nodes at which the limits are next looked at.
    next_poll: u64,
    halted: bool,
    rules: PhantomData<R>,
}

/// What each roll is worth so far, in the parts of the turn after.
struct Rolls<T> {
    chances: [T; MAX_ROLLS],
    passing: RollSet,
    failing: RollSet,
}

impl<R: Rules, T: Parts> Solve for Solver<'_, R, T> {
    fn chance(&mut self, position: &Position, turns: u32) -> Fraction {
        Fraction::new(self.search(&position.board, turns, &T::zero()), self.unit(turns))
    }

    fn value_some(
        &mut self,
        position: &Position,
        turns: u32,
        rolls: RollSet,
        only: &[Move],
        precision: Precision,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Vec<ValuedMove> {
        let (board, attacking) = (&position.board, position.turn() == self.winner);
        let mut list = self.moves(board, attacking);
        list.retain(|candidate| {
            !(candidate.rolls & rolls).is_empty()
                && (only.is_empty() || candidate.mv.is_some_and(|mv| only.contains(&mv)))
        });
        // One part below each roll's best so far, so that a tie is still valued exactly.
        let mut floors = vec![T::zero(); R::ROLLS.len()];
        let mut valued = Vec::with_capacity(list.len());
        for candidate in &list {
            progress(valued.len(), list.len());
            let (Some(mv), rolls) = (candidate.mv, candidate.rolls & rolls) else { continue };
            let floor = rolls.iter().map(|roll| &floors[roll]).min().cloned().unwrap_or(T::zero());
            let chance = self.child(board, candidate, turns, &floor);
            for roll in rolls.iter().filter(|_| attacking && precision == Precision::Best) {
                if chance > floors[roll] {
                    floors[roll] = chance.clone() - T::one();
                }
            }
            let chance = match chance.is_zero() {
                true => Fraction::zero(),
                false => Fraction::new(chance, self.unit(turns - 1)),
            };
            valued.push(ValuedMove { mv, rolls, again: candidate.again, chance });
        }
        progress(list.len(), list.len());
        valued
    }

    fn saving_rolls(&mut self, position: &Position, turns: u32) -> Vec<Roll> {
        let board = &position.board;
        if board.turn() == self.winner {
            return Vec::new();
        }
        let (mut rolls, list) = self.prepare(board, turns, false);
        self.defend(board, turns, &T::zero(), &mut rolls, &list);
        let saves = |&roll: &usize| rolls.chances[roll] < self.unit(turns - 1);
        (0..R::ROLLS.len()).filter(saves).map(|roll| R::ROLLS[roll]).collect()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn is_halted(&self) -> bool {
        self.halted || self.limits.stop.is_stopped()
    }
}

impl<'a, R: Rules, T: Parts> Solver<'a, R, T> {
    fn new(winner: Color, turns: u32, limits: &'a Limits) -> Self {
        let next = |unit: &T| Some(unit.clone() * parts_per_turn::<R>().into());
        let units = std::iter::successors(Some(T::one()), next).take(turns as usize + 1).collect();
        // A big integer keeps about two bytes a turn on the heap.
        let most = TABLE_BYTES / (size_of::<Option<Known<T>>>() + 16 + 2 * turns as usize);
        let table = vec![None; most.min(1 << (3 * turns).min(24))];
        let deadline = limits.allowance().and_then(|time| Instant::now().checked_add(time));
        let (nodes, next_poll, halted) = (0, 0, false);
        Solver {
            winner,
            units,
            table,
            nodes,
            limits,
            deadline,
            next_poll,
            halted,
            rules: PhantomData,
        }
    }

    fn unit(&self, turns: u32) -> T {
        self.units[turns as usize].clone()
    }

    fn must_halt(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + POLL_INTERVAL;
            self.halted = self.is_halted()
                || self.limits.nodes.is_some_and(|most| self.nodes > most)
                || self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        }
        self.halted
    }

    /// The win chance before the roll. If that is `floor` or less, any upper bound that is too.
    fn search(&mut self, board: &Board, turns: u32, floor: &T) -> T {
        self.nodes += 1;
        let attacking = board.turn() == self.winner;
        if turns <= 1 {
            let last_turn = turns == 1 && !attacking && board.in_check();
            return if last_turn { no_escape::<R>(board).into() } else { T::zero() };
        }
        if self.must_halt() {
            return T::zero();
        }
        let key = board.table_key() ^ u64::from(turns).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = ((u128::from(key) * self.table.len() as u128) >> 64) as usize;
        if let Some(known) = self.table[slot].as_ref().filter(|known| known.key == key)
            && (known.exact || known.chance <= *floor)
        {
            return known.chance.clone();
        }
        let (mut rolls, list) = self.prepare(board, turns, attacking);
        let exact = if attacking {
            self.attack(board, turns, &mut rolls, &list);
            true
        } else {
            self.defend(board, turns, floor, &mut rolls, &list)
        };
        let chance = self.average(board, turns, &rolls);
        self.table[slot] = Some(Known { key, chance: chance.clone(), exact });
        chance
    }

    /// The moves that could matter, and each roll at its worst for the mover.
    fn prepare(&self, board: &Board, turns: u32, attacking: bool) -> (Rolls<T>, Vec<Candidate>) {
        let mut list = Vec::new();
        let mut movable = RollSet::NONE;
        if attacking && turns == 2 {
            // With just the defender's turn to follow, only a check can win.
            let checks = Checks::new(board);
            R::generate(board, |batch, rolls| {
                movable |= rolls;
                checks.split(batch, |part, gives_check| {
                    if gives_check {
                        part.for_each(|mv| list.push(Candidate::new(Some(mv), rolls, false)));
                    }
                });
            });
        } else {
            list = self.moves(board, attacking);
            list.iter().for_each(|candidate| movable |= candidate.rolls);
        }
        let worst = if attacking { T::zero() } else { self.unit(turns - 1) };
        let chances = std::array::from_fn(|_| worst.clone());
        let mut rolls = Rolls { chances, passing: RollSet::NONE, failing: RollSet::NONE };
        for roll in (R::ALL_ROLLS & !movable).iter() {
            match R::no_move(board, R::ROLLS[roll], movable) {
                NoMove::Pass => rolls.passing |= RollSet::only(roll),
                NoMove::Retry => rolls.failing |= RollSet::only(roll),
                NoMove::Stalemate => rolls.chances[roll] = T::zero(),
                NoMove::Checkmate => {}
            }
        }
        if !rolls.passing.is_empty() {
            list.insert(0, Candidate::new(None, rolls.passing, false));
        }
        (rolls, list)
    }

    /// Every move, with the likeliest to be best first.
    fn moves(&self, board: &Board, attacking: bool) -> Vec<Candidate> {
        let checks = Checks::new(board);
        let mut list = Vec::with_capacity(128);
        R::generate_turns(board, |batch, rolls, again| {
            checks.split(batch, |part, gives_check| {
                let bonus = if gives_check { if attacking { 1000 } else { 300 } } else { 0 };
                part.for_each(|mv| {
                    let value = bonus + gain(board, mv) + 1000 * i32::from(again);
                    list.push(Candidate { value, ..Candidate::new(Some(mv), rolls, again) });
                });
            });
        });
        super::exact::put_leaders_first::<R>(&mut list);
        if attacking {
            list.sort_by_key(|candidate| Reverse(candidate.value >= 1000));
        }
        list
    }

    fn child(&mut self, board: &Board, candidate: &Candidate, turns: u32, floor: &T) -> T {
        let child =
            candidate.mv.map_or_else(|| board.passed(), |mv| R::play(board, mv, candidate.again));
        self.search(&child, turns - 1, floor)
    }

    fn attack(&mut self, board: &Board, turns: u32, rolls: &mut Rolls<T>, list: &[Candidate]) {
        let certain = self.unit(turns - 1);
        for candidate in list {
            let floor = candidate.rolls.iter().map(|roll| &rolls.chances[roll]).min();
            let Some(floor) = floor.filter(|&floor| *floor < certain).cloned() else { continue };
            let chance = self.child(board, candidate, turns, &floor);
            for roll in candidate.rolls.iter() {
                if chance > rolls.chances[roll] {
                    rolls.chances[roll] = chance.clone();
                }
            }
        }
    }

    /// Returns false if it stopped early, with the chance known to be at most `floor`.
    fn defend(
        &mut self,
        board: &Board,
        turns: u32,
        floor: &T,
        rolls: &mut Rolls<T>,
        list: &[Candidate],
    ) -> bool {
        for candidate in list {
            if candidate.rolls.iter().all(|roll| rolls.chances[roll].is_zero()) {
                continue;
            }
            let chance = self.child(board, candidate, turns, &T::zero());
            let mut lowered = false;
            for roll in candidate.rolls.iter() {
                if chance < rolls.chances[roll] {
                    (rolls.chances[roll], lowered) = (chance.clone(), true);
                }
            }
            if lowered && self.average(board, turns, rolls) <= *floor {
                return floor.is_zero();
            }
        }
        true
    }

    /// The chance before the roll, in the parts of this turn.
    fn average(&self, board: &Board, turns: u32, rolls: &Rolls<T>) -> T {
        let weighted = |roll: usize| rolls.chances[roll].clone() * R::WEIGHTS[roll].into();
        let sum =
            (R::ALL_ROLLS & !rolls.failing).iter().fold(T::zero(), |sum, r| sum + weighted(r));
        let Tries { escape, forfeit, .. } = R::weigh_tries(board.failed_rolls, rolls.failing);
        let forfeit = if board.turn() == self.winner { 0 } else { forfeit };
        sum * escape.into() + self.unit(turns - 1) * forfeit.into()
    }
}

/// The chance, in parts of a turn, that a player in check finds no escape.
fn no_escape<R: Rules>(board: &Board) -> u32 {
    R::weigh_tries(board.failed_rolls, R::ALL_ROLLS & !R::movable(board)).forfeit
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Diced;

    #[test]
    fn big_integers_give_the_same_fraction() {
        let position = Position::from_fen(Variant::Diced, "4k3/8/8/8/4N3/8/8/4K3 w").unwrap();
        let limits = Limits::default();
        let big = Solver::<Diced, BigUint>::new(Color::White, 4, &limits).chance(&position, 4);
        assert_eq!(big.to_string(), "53000/531441");
    }
}
