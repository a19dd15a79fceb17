//! Exact win chances, as fractions.
//!
//! With `n` turns left every chance is a whole number of parts in `unit(n)`, so the solver adds and
//! compares integers: 128-bit ones while they fit, and big ones after that.

use std::cmp::Reverse;
use std::marker::PhantomData;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Stop;
use super::chance::Candidate;
use crate::board::{Board, Color, Move};
use crate::error::{Result, refuse};
use crate::eval::handmade::gain;
use crate::rules::{Checks, MAX_ROLLS, NoMove, Position, Roll, RollSet, Rules, Tries, with_rules};

/// The longest mate that can be asked for.
pub(crate) const MAX_MATE: u32 = 32;
/// The memory for remembered positions.
const TABLE_BYTES: usize = 16 << 20;

/// The exact chance of a win within some turns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    numerator: BigUint,
    denominator: BigUint,
    /// With a roll, every move that attains the chance.
    pub keys: Vec<Key>,
    /// The positions visited.
    pub nodes: u64,
}

/// A best move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Key {
    /// The move.
    pub mv: Move,
    /// If the defender rolls next, the rolls after which the win is not certain.
    pub saving_rolls: Vec<Roll>,
}

impl Solution {
    /// The chance, from 0 to 1.
    pub fn chance(&self) -> f64 {
        let scaled = (&self.numerator << 100u32) / &self.denominator;
        scaled.to_f64().unwrap_or(0.0) / 2f64.powi(100)
    }

    /// In lowest terms: `5/6`, or `0` or `1`.
    pub fn fraction(&self) -> String {
        let common = self.numerator.gcd(&self.denominator);
        let (above, below) = (&self.numerator / &common, &self.denominator / &common);
        if below == 1u8.into() { above.to_string() } else { format!("{above}/{below}") }
    }
}

/// Finds the chance that `winner` has won within `2 * mate_in` turns, with `roll` or before the
/// roll. Gives `None` if stopped first. Draws by repetition, material and the fifty moves are ignored.
///
/// ```
/// use aleator::{Color, Position, Stop, Variant, solve};
/// let morphy = Position::from_fen(Variant::SixSpells, "kbK5/pp6/1P6/8/8/8/8/R7[] w")?;
/// let six = Variant::SixSpells.parse_roll("6")?;
/// let solution = solve(&morphy, Some(six), Color::White, 2, &Stop::default())?.expect("not stopped");
/// assert_eq!(solution.fraction(), "125/216");
/// # Ok::<(), aleator::Error>(())
/// ```
pub fn solve(
    position: &Position,
    roll: Option<Roll>,
    winner: Color,
    mate_in: u32,
    stop: &Stop,
) -> Result<Option<Solution>> {
    if !(1..=MAX_MATE).contains(&mate_in) {
        refuse!(Limit, "the mate must be in 1 to {MAX_MATE} moves, not {mate_in}");
    }
    let roll = roll.map(|roll| position.variant.index_of(roll)).transpose()?;
    let (board, turns) = (&position.board, 2 * mate_in);
    Ok(with_rules!(position.variant, R => {
        // A sum of weighted chances needs one more factor than a chance does.
        if u128::from(parts_per_turn::<R>()).checked_pow(turns + 1).is_some() {
            Solver::<R, u128>::new(winner, turns, stop).solve(board, roll, turns)
        } else {
            Solver::<R, BigUint>::new(winner, turns, stop).solve(board, roll, turns)
        }
    }))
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
    stop: &'a Stop,
    rules: PhantomData<R>,
}

/// What each roll is worth so far, in the parts of the turn after.
struct Rolls<T> {
    chances: [T; MAX_ROLLS],
    passing: RollSet,
    failing: RollSet,
}

impl<'a, R: Rules, T: Parts> Solver<'a, R, T> {
    fn new(winner: Color, turns: u32, stop: &'a Stop) -> Self {
        let next = |unit: &T| Some(unit.clone() * parts_per_turn::<R>().into());
        let units = std::iter::successors(Some(T::one()), next).take(turns as usize + 1).collect();
        // A big integer keeps about two bytes a turn on the heap.
        let most = TABLE_BYTES / (size_of::<Option<Known<T>>>() + 16 + 2 * turns as usize);
        let table = vec![None; most.min(1 << (3 * turns).min(24))];
        Solver { winner, units, table, nodes: 0, stop, rules: PhantomData }
    }

    fn solve(mut self, board: &Board, roll: Option<usize>, turns: u32) -> Option<Solution> {
        let (chance, keys) = match roll {
            Some(roll) => self.with_roll(board, roll, turns),
            None => (self.chance(board, turns, &T::zero()), Vec::new()),
        };
        let (numerator, denominator) = (chance.into(), self.unit(turns).into());
        let solution = Solution { numerator, denominator, keys, nodes: self.nodes };
        (!self.stop.is_stopped()).then_some(solution)
    }

    fn unit(&self, turns: u32) -> T {
        self.units[turns as usize].clone()
    }

    /// The chance once `roll` has fallen, and the moves that attain it.
    fn with_roll(&mut self, board: &Board, roll: usize, turns: u32) -> (T, Vec<Key>) {
        let mut valued = Vec::new();
        let attacking = board.turn() == self.winner;
        // One part below the best so far, so that a tie is still valued exactly.
        let mut floor = T::zero();
        for candidate in self.moves(board, attacking) {
            if let Some(mv) = candidate.mv.filter(|_| candidate.rolls.contains(roll)) {
                let child = R::play(board, mv, candidate.again);
                let chance = self.chance(&child, turns - 1, &floor);
                if attacking && chance > floor {
                    floor = chance.clone() - T::one();
                }
                valued.push((chance, mv, child));
            }
        }
        let chances = valued.iter().map(|entry| entry.0.clone());
        let Some(best) = (if attacking { chances.max() } else { chances.min() }) else {
            return (self.without_move(board, roll, turns), Vec::new());
        };
        // No move is a key to a win that cannot be had.
        valued.retain(|entry| entry.0 == best && !(attacking && best.is_zero()));
        let key = |(_, mv, child)| Key { mv, saving_rolls: self.saving_rolls(&child, turns - 1) };
        (best * parts_per_turn::<R>().into(), valued.into_iter().map(key).collect())
    }

    fn without_move(&mut self, board: &Board, roll: usize, turns: u32) -> T {
        match R::no_move(board, R::ROLLS[roll], R::movable(board)) {
            NoMove::Pass => {
                self.chance(&board.passed(), turns - 1, &T::zero()) * parts_per_turn::<R>().into()
            }
            NoMove::Retry if board.failed_rolls + 1 < R::TRIES => {
                self.chance(&board.rerolled(), turns, &T::zero())
            }
            NoMove::Retry | NoMove::Checkmate if board.turn() != self.winner => self.unit(turns),
            _ => T::zero(),
        }
    }

    fn saving_rolls(&mut self, board: &Board, turns: u32) -> Vec<Roll> {
        if board.turn() == self.winner {
            return Vec::new();
        }
        let (mut rolls, list) = self.prepare(board, turns, false);
        self.defend(board, turns, &T::zero(), &mut rolls, &list);
        let saves = |&roll: &usize| rolls.chances[roll] < self.unit(turns - 1);
        (0..R::ROLLS.len()).filter(saves).map(|roll| R::ROLLS[roll]).collect()
    }

    /// The win chance before the roll. If that is `floor` or less, any upper bound that is too.
    fn chance(&mut self, board: &Board, turns: u32, floor: &T) -> T {
        self.nodes += 1;
        let attacking = board.turn() == self.winner;
        if turns <= 1 {
            let last_turn = turns == 1 && !attacking && board.in_check();
            return if last_turn { no_escape::<R>(board).into() } else { T::zero() };
        }
        if self.stop.is_stopped() {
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
        self.chance(&child, turns - 1, floor)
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
    use crate::rules::{Diced, Variant};

    #[test]
    fn reference_mates() {
        for line in include_str!("../../tests/data/mates.jsonl").lines() {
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
    fn big_integers_give_the_same_fraction() {
        let board = Position::from_fen(Variant::Diced, "4k3/8/8/8/4N3/8/8/4K3 w").unwrap().board;
        let stop = Stop::default();
        let big = Solver::<Diced, BigUint>::new(Color::White, 4, &stop).solve(&board, None, 4);
        assert_eq!(big.unwrap().fraction(), "53000/531441");
    }
}
