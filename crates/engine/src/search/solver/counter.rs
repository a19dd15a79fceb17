//! The solver's search.
//!
//! With `n` turns left every chance is a whole number of parts in `unit(n)`, so it adds and compares
//! integers: 128-bit ones while they fit, and big ones after that.

use aleator_base::{Result, refuse};
use aleator_rules::{Color, Odds, Play, Position, Roll, RollSet, Rules};
use num_bigint::BigUint;
use num_integer::Integer;

use super::{Fraction, Precision, Solve, ValuedPlay};
use crate::search::Limits;
use crate::search::limits::Budget;

/// The memory for remembered positions.
const TABLE_BYTES: usize = 16 << 20;
/// The nodes between two looks at the limits.
const POLL_INTERVAL: u64 = 1024;

/// Where a turn stands in the problem.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub rules: &'static Rules,
    pub attacking: bool,
    /// The turns left, this one included.
    pub turns: u32,
}

/// Lists the turns from one position at a time, with the likeliest to be best first.
pub(super) trait Lister: Default {
    type State: Copy;

    fn state(position: &Position) -> Self::State;
    fn mover(state: &Self::State) -> Color;
    fn key(state: &Self::State) -> u64;

    /// The attacker's chance as so many parts of so many, if it can be counted without listing any.
    fn counted(state: &Self::State, node: Node) -> Option<(u64, u64)>;

    /// The turns with `rolls` that `precision` calls for, each with its rolls and whether it earns a
    /// skip. Passes are left out. `None` if there are too many to list.
    fn plays(
        position: &Position,
        node: Node,
        rolls: RollSet,
        precision: Precision,
        budget: &Budget,
    ) -> Option<Vec<(Play, RollSet, bool)>>;

    /// Turns to a position. Gives its odds, and the rolls that leave the attacker no chance at once.
    /// If it is `probing`, a few good turns of each roll may be enough.
    fn start(&mut self, state: &Self::State, node: Node, probing: bool) -> (Odds, RollSet);

    /// The next turn's rolls and result, if some of those rolls are `open`.
    fn next(&mut self, node: Node, open: RollSet) -> Option<(RollSet, Self::State)>;

    /// Whether it has given up on a roll with too many turns to list.
    fn is_swamped(&self) -> bool {
        false
    }
}

/// The integers that chances are counted in.
pub(super) trait Parts: Integer + Clone + From<u64> + Into<BigUint> {}
impl<T: Integer + Clone + From<u64> + Into<BigUint>> Parts for T {}

#[derive(Clone)]
struct Known<T> {
    key: u64,
    chance: T,
    /// Otherwise the chance is an upper bound.
    exact: bool,
}

pub(super) struct Counter<'a, L, T> {
    rules: &'static Rules,
    winner: Color,
    parts_per_turn: u64,
    /// `units[n]` is certainty with `n` turns left.
    units: Vec<T>,
    table: Vec<Option<Known<T>>>,
    spare: Vec<L>,
    budget: Budget<'a>,
    /// Those that the budget has yet to hear of.
    nodes: u64,
    swamped: bool,
}

impl<L: Lister, T: Parts> Solve for Counter<'_, L, T> {
    fn chance(&mut self, position: &Position, turns: u32) -> Fraction {
        Fraction::new(self.search(&L::state(position), turns, &T::zero()), self.unit(turns))
    }

    fn value_some(
        &mut self,
        position: &Position,
        turns: u32,
        rolls: RollSet,
        only: &[Play],
        precision: Precision,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Vec<ValuedPlay> {
        let (node, each_roll) = (self.node(position.turn(), turns), position.rolls());
        let first = |rolls: RollSet| rolls.iter().next().map(|roll| each_roll[roll]);
        let given = |&play: &Play| {
            (
                play,
                rolls,
                first(rolls)
                    .zip(play.first())
                    .is_some_and(|(roll, &mv)| position.earns_skip(roll, mv)),
            )
        };
        let list = if only.is_empty() {
            let plays = L::plays(position, node, rolls, precision, &self.budget);
            self.swamped |= plays.is_none();
            plays.unwrap_or_default()
        } else {
            only.iter().map(given).collect()
        };
        // One part below each roll's best so far, so that a tie is still valued exactly.
        let mut floors = vec![T::zero(); each_roll.len()];
        let mut valued = Vec::with_capacity(list.len());
        for &(play, rolls, again) in &list {
            if self.must_halt() {
                break;
            }
            progress(valued.len(), list.len());
            let after = position.after(first(rolls), &play, again);
            let floor = rolls.iter().map(|roll| &floors[roll]).min().cloned().unwrap_or(T::zero());
            let chance = self.search(&L::state(&after), turns - 1, &floor);
            for roll in rolls.iter().filter(|_| node.attacking && precision != Precision::All) {
                if chance > floors[roll] {
                    floors[roll] = chance.clone() - T::one();
                }
            }
            let chance = match chance.is_zero() {
                true => Fraction::zero(),
                false => Fraction::new(chance, self.unit(turns - 1)),
            };
            valued.push(ValuedPlay { play, rolls, again, after, chance });
        }
        progress(list.len(), list.len());
        valued
    }

    fn saving_rolls(&mut self, position: &Position, turns: u32) -> Vec<Roll> {
        if position.turn() == self.winner || position.has_lost_king() {
            return Vec::new();
        }
        let (chances, ..) = self.rolls(&L::state(position), turns, &T::zero());
        let rolls = self.rules.rolls().iter().zip(chances);
        rolls.filter(|(_, chance)| *chance < self.unit(turns - 1)).map(|(&roll, _)| roll).collect()
    }

    fn nodes(&self) -> u64 {
        self.budget.nodes() + self.nodes
    }

    fn is_halted(&self) -> bool {
        self.swamped || self.budget.check().is_err()
    }

    fn conclude(&self) -> Result<bool> {
        // With a time, a shorter mate may have been solved, and is worth reporting.
        if self.swamped && self.budget.limits.time.is_none() {
            refuse!(Limit, "one roll can be played in too many ways to try them all");
        }
        Ok(!self.is_halted())
    }
}

impl<'a, L: Lister, T: Parts> Counter<'a, L, T> {
    pub fn new(rules: &'static Rules, winner: Color, turns: u32, limits: &'a Limits) -> Self {
        let parts_per_turn = rules.parts_per_turn();
        let next = |unit: &T| Some(unit.clone() * parts_per_turn.into());
        let units = std::iter::successors(Some(T::one()), next).take(turns as usize + 1).collect();
        // A big integer keeps a few bytes a turn on the heap.
        let most = TABLE_BYTES
            / (size_of::<Option<Known<T>>>()
                + 16
                + (parts_per_turn.ilog2() as usize / 8 + 1) * turns as usize);
        let table = vec![None; most.min(1 << (3 * turns).min(24))];
        Counter {
            rules,
            winner,
            parts_per_turn,
            units,
            table,
            spare: Vec::new(),
            budget: Budget::new(limits),
            nodes: 0,
            swamped: false,
        }
    }

    fn unit(&self, turns: u32) -> T {
        self.units[turns as usize].clone()
    }

    fn node(&self, mover: Color, turns: u32) -> Node {
        Node { rules: self.rules, attacking: mover == self.winner, turns }
    }

    fn must_halt(&mut self) -> bool {
        if self.nodes >= POLL_INTERVAL {
            self.budget.spend(&mut self.nodes);
            return self.is_halted();
        }
        self.swamped || self.budget.is_halted()
    }

    /// The win chance before the roll. If that is `floor` or less, any upper bound that is too.
    fn search(&mut self, state: &L::State, turns: u32, floor: &T) -> T {
        self.nodes += 1;
        match L::counted(state, self.node(L::mover(state), turns)) {
            Some((0, _)) => return T::zero(),
            Some((parts, total)) if parts == total => return self.unit(turns),
            Some((parts, total)) => {
                return self.unit(turns - 1) * (self.parts_per_turn / total * parts).into();
            }
            None if self.must_halt() => return T::zero(),
            None => {}
        }
        let key = L::key(state) ^ u64::from(turns).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = ((u128::from(key) * self.table.len() as u128) >> 64) as usize;
        if let Some(known) = self.table[slot].as_ref().filter(|known| known.key == key)
            && (known.exact || known.chance <= *floor)
        {
            return known.chance.clone();
        }
        let (_, chance, exact) = self.rolls(state, turns, floor);
        self.table[slot] = Some(Known { key, chance: chance.clone(), exact });
        chance
    }

    /// The chance after each roll and before any, and whether those are exact or were cut short at
    /// `floor`. Each roll starts at its worst for the mover.
    fn rolls(&mut self, state: &L::State, turns: u32, floor: &T) -> (Vec<T>, T, bool) {
        let (node, rules) = (self.node(L::mover(state), turns), self.rules);
        let mut lister = self.spare.pop().unwrap_or_default();
        let (odds, hopeless) = lister.start(state, node, !node.attacking && !floor.is_zero());
        let (zero, certain) = (T::zero(), self.unit(turns - 1));
        let (worst, best) = if node.attacking { (&zero, &certain) } else { (&certain, &zero) };
        let start = |roll| if hopeless.contains(roll) { T::zero() } else { worst.clone() };
        let mut chances: Vec<T> = rules.all_rolls().iter().map(start).collect();
        let grain = self.parts_per_turn / odds.total;
        let average = |chances: &[T]| {
            let weighted = |roll: usize| chances[roll].clone() * u64::from(rules.ways(roll)).into();
            let sum = (rules.all_rolls() & !odds.failing)
                .iter()
                .fold(T::zero(), |sum, roll| sum + weighted(roll));
            // A failing roll keeps the mover's worst, unless it leads to a pass.
            let failed = odds.failing.iter().next().map_or(worst, |roll| &chances[roll]);
            sum * (odds.scale * grain).into() + failed.clone() * (odds.forfeit * grain).into()
        };
        let (mut open, mut exact) = (rules.all_rolls() & !hopeless, true);
        while let Some((rolls, next)) = lister.next(node, open).filter(|_| !self.must_halt()) {
            let least = rolls.iter().map(|roll| &chances[roll]).min().filter(|_| node.attacking);
            let chance = self.search(&next, turns - 1, least.unwrap_or(&zero));
            let gains = |&roll: &usize| {
                if node.attacking { chance > chances[roll] } else { chance < chances[roll] }
            };
            let improved: RollSet = rolls.iter().filter(gains).collect();
            improved.iter().for_each(|roll| chances[roll] = chance.clone());
            if chance == *best {
                open = open & !rolls;
            }
            if !node.attacking && !improved.is_empty() && average(&chances) <= *floor {
                exact = floor.is_zero();
                break;
            }
        }
        self.swamped |= lister.is_swamped();
        self.spare.push(lister);
        let chance = average(&chances);
        (chances, chance, exact)
    }
}

#[cfg(test)]
mod tests {
    use aleator_rules::Variant;

    use super::*;
    use crate::search::solver::one_move::Moves;

    #[test]
    fn big_integers_give_the_same_fraction() {
        let position = Position::from_fen(Variant::Diced, "4k3/8/8/8/4N3/8/8/4K3 w").unwrap();
        let limits = Limits::default();
        let mut counter =
            Counter::<Moves, BigUint>::new(position.rules(), Color::White, 4, &limits);
        assert_eq!(counter.chance(&position, 4).to_string(), "53000/531441");
    }
}
