//! Exact win chances, as fractions.
//!
//! `counter` searches any game, in whole numbers, over the turns that a lister gives it: that of
//! `one_move` or of `multi_move`. [`MateSolver`] hides which, and `solution` puts its answers together.

mod counter;
mod enumeration;
mod fraction;
mod multi_move;
mod one_move;
mod solution;

use std::cmp::Ordering;
use std::ops::{Deref, DerefMut};

use aleator_base::{Result, refuse};
use aleator_rules::{Color, Play, Position, Roll, RollSet, Sequel, Variant};
use num_bigint::BigUint;

use self::counter::{Counter, Lister};
pub use self::enumeration::enumerate;
pub use self::fraction::Fraction;
pub use self::solution::{Key, Solution, solve, solve_within};
use super::Limits;

/// The longest mate that can be asked for.
pub const MAX_MATE: u32 = 32;

/// A turn with some of the rolls that allow it, and the attacker's chance after it.
#[derive(Clone, Debug)]
pub struct ValuedPlay {
    pub play: Play,
    pub rolls: RollSet,
    /// Whether the mover also has the next turn.
    pub again: bool,
    pub after: Position,
    pub chance: Fraction,
}

/// Which turns get their exact chance. Any other gets a bound that is no better, or is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// Those that are best for some roll, but of the ways to take the king just one.
    Enough,
    /// Those that are best for some roll. The others' bounds are worse.
    Best,
    All,
}

/// What a solver answers, whatever its game and its integers. `turns` is at most the solver's own,
/// and once it has halted its answers mean nothing.
pub trait Solve {
    /// The attacker's chance before the roll.
    fn chance(&mut self, position: &Position, turns: u32) -> Fraction;

    /// Values the turns that any of `rolls` allows, or those of them in `only` if that has any.
    /// `progress` hears how many are done, and how many there are.
    fn value_some(
        &mut self,
        position: &Position,
        turns: u32,
        rolls: RollSet,
        only: &[Play],
        precision: Precision,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Vec<ValuedPlay>;

    /// If the defender rolls next, the rolls after which the win is not certain.
    fn saving_rolls(&mut self, position: &Position, turns: u32) -> Vec<Roll>;

    /// The positions visited.
    fn nodes(&self) -> u64;

    /// Whether a limit has been reached.
    fn is_halted(&self) -> bool;

    /// Whether its answers hold. Refuses a problem that is past what it can list.
    fn conclude(&self) -> Result<bool>;
}

/// Answers questions about one side's mate, and remembers what it has worked out.
pub struct MateSolver<'a> {
    solver: Box<dyn Solve + 'a>,
    winner: Color,
    turns: u32,
}

impl<'a> MateSolver<'a> {
    pub fn new(variant: Variant, winner: Color, mate_in: u32, limits: &'a Limits) -> Result<Self> {
        fn boxed<'a, L: Lister + 'a>(
            variant: Variant,
            winner: Color,
            turns: u32,
            limits: &'a Limits,
        ) -> Box<dyn Solve + 'a> {
            // A sum of weighted chances needs one more factor than a chance does.
            match u128::from(variant.rules().parts_per_turn()).checked_pow(turns + 1) {
                Some(_) => {
                    Box::new(Counter::<L, u128>::new(variant.rules(), winner, turns, limits))
                }
                None => {
                    Box::new(Counter::<L, BigUint>::new(variant.rules(), winner, turns, limits))
                }
            }
        }
        if !(1..=MAX_MATE).contains(&mate_in) {
            refuse!(Limit, "the mate must be in 1 to {MAX_MATE} moves, not {mate_in}");
        }
        let turns = 2 * mate_in;
        let solver = match variant.rules().set.move_per_die {
            true => boxed::<multi_move::WholeTurns>(variant, winner, turns, limits),
            false => boxed::<one_move::Moves>(variant, winner, turns, limits),
        };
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

    /// Puts first the turns that the side to move prefers, and of equals the shorter.
    pub fn ranked<'v>(
        &self,
        position: &Position,
        valued: impl Iterator<Item = &'v ValuedPlay>,
    ) -> Vec<&'v ValuedPlay> {
        let mut ranked: Vec<_> = valued.collect();
        ranked.sort_by(|a, b| {
            self.order(position, &a.chance, &b.chance).then(a.play.len().cmp(&b.play.len()))
        });
        ranked
    }

    /// The chance of the whole mate with `roll`, whose turns are `valued`, and the keys among those.
    pub fn best<'v>(
        &mut self,
        position: &Position,
        roll: Roll,
        valued: impl Iterator<Item = &'v ValuedPlay>,
    ) -> (Fraction, Vec<&'v ValuedPlay>) {
        let mut keys = self.ranked(position, valued);
        let best = keys.first().map(|best| best.chance.clone());
        let chance = best.unwrap_or_else(|| self.without_move(position, roll, self.turns));
        // No turn is a key to a win that cannot be had.
        keys.retain(|key| {
            key.chance == chance && !(self.is_attacking(position) && chance.is_zero())
        });
        (chance, keys)
    }

    /// Values the turns that any of `rolls` allows.
    pub fn value(
        &mut self,
        position: &Position,
        turns: u32,
        rolls: RollSet,
        precision: Precision,
    ) -> Vec<ValuedPlay> {
        self.value_some(position, turns, rolls, &[], precision, &mut |_, _| {})
    }

    /// The attacker's chance once a roll has fallen that allows no move.
    pub fn without_move(&mut self, position: &Position, roll: Roll, turns: u32) -> Fraction {
        match (position.sequel(roll), position.after_no_move(roll)) {
            (Sequel::Pass, Some(next)) => self.chance(&next, turns - 1),
            (_, Some(next)) => self.chance(&next, turns),
            (Sequel::Retry | Sequel::Checkmate, _) if !self.is_attacking(position) => {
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
