//! Dividing a turn among its moves: a softmax within each roll, times the roll's chance.

use aleator_rules::{MAX_ROLLS, RollSet};

use super::chance::Chance;
use super::selective::DOUBLING;
use crate::eval::{ONE, Value, clamped};
use crate::search::Tuning;
use crate::search::candidate::Candidate;

/// 2 to the power `x`, linear between whole powers. Unlike `exp2` it is the same on every machine.
#[inline(always)]
pub(super) fn rough_exp2(x: f64) -> f64 {
    f64::from_bits(((x.max(-1000.0) + 1023.0) * (1u64 << 52) as f64) as i64 as u64)
}

/// The depth that a share of the work gives up: the inverse of [`rough_exp2`], negated.
#[inline(always)]
fn cost_of(share: f64) -> i32 {
    ((1f64.to_bits() as i64 - share.to_bits() as i64) / ((1 << 52) / i64::from(DOUBLING))) as i32
}

/// How many halvings of its share a move suffers for each unit of value that it falls short, near
/// `value`. Values crowd together as a game nears its result, and so do their errors.
pub(super) fn sharpness(tuning: &Tuning, value: Value) -> f64 {
    1.0 / (tuning.temperature * f64::from(2 * ONE) * openness(tuning, value))
}

/// From 1 in an even game down to a little in one that is decided.
pub fn openness(tuning: &Tuning, value: Value) -> f64 {
    let lead = f64::from(clamped(value)) / f64::from(ONE);
    1.0 - tuning.cooling * lead * lead
}

/// What each move's share costs in depth, with room for working it out.
#[derive(Default)]
pub(super) struct Costs {
    pub costs: Vec<i32>,
    appeals: Vec<f64>,
    runs: Vec<(RollSet, usize)>,
}

impl Costs {
    /// Prices the moves by their values.
    pub fn by_value(&mut self, tuning: &Tuning, list: &[Candidate], empty: &Chance) {
        let top = list.iter().map(|c| clamped(c.value)).max().unwrap_or(0);
        let sharpness = sharpness(tuning, top);
        self.appeals.clear();
        self.appeals
            .extend(list.iter().map(|c| rough_exp2(f64::from(clamped(c.value) - top) * sharpness)));
        self.deal(tuning.toll, list, empty);
    }

    /// Prices the moves by a policy network's scores. Each roll's favourite costs nothing.
    pub fn by_score(&mut self, scores: &[f32], list: &[Candidate], empty: &Chance) {
        self.appeals.clear();
        self.appeals.extend(scores.iter().map(|&score| rough_exp2(score.min(500.0).into())));
        self.deal(0, list, empty);
        let (mut favourites, mut start) = ([(f32::NEG_INFINITY, usize::MAX); MAX_ROLLS], 0);
        for &(rolls, end) in &self.runs {
            let better = |best: (f32, usize), other: (f32, usize)| {
                if other.0 > best.0 { other } else { best }
            };
            let best = (start..end).map(|i| (scores[i], i)).fold((scores[start], start), better);
            rolls.iter().for_each(|roll| favourites[roll] = better(favourites[roll], best));
            start = end;
        }
        for &(_, index) in &favourites[..empty.rules.rolls().len()] {
            self.costs.get_mut(index).into_iter().for_each(|cost| *cost = 0);
        }
    }

    #[inline(always)]
    fn deal(&mut self, toll: i32, list: &[Candidate], empty: &Chance) {
        find_runs(list.iter().map(|candidate| candidate.rolls), &mut self.runs);
        let chances =
            (0..empty.rules.rolls().len()).map(|roll| empty.chance_of(RollSet::only(roll)));
        share_out(&mut self.appeals, &self.runs, chances);
        self.costs.clear();
        self.costs.extend(self.appeals.iter().map(|&share| toll + cost_of(share)));
    }
}

/// Neighbours in a list mostly have the same rolls, so the rolls are walked once for each such run.
/// Gives each run's rolls and where it ends.
#[inline(always)]
pub fn find_runs(rolls: impl Iterator<Item = RollSet>, runs: &mut Vec<(RollSet, usize)>) {
    runs.clear();
    for (index, rolls) in rolls.enumerate() {
        match runs.last_mut() {
            Some(run) if run.0 == rolls => run.1 += 1,
            _ => runs.push((rolls, index + 1)),
        }
    }
}

/// Turns each move's odds within a roll into its share of the turn, given each roll's chance.
#[inline(always)]
pub fn share_out(odds: &mut [f64], runs: &[(RollSet, usize)], chances: impl Iterator<Item = f64>) {
    let (mut rates, mut start) = ([0.0; MAX_ROLLS], 0);
    for &(rolls, end) in runs {
        let total: f64 = odds[std::mem::replace(&mut start, end)..end].iter().sum();
        rolls.iter().for_each(|roll| rates[roll] += total);
    }
    rates.iter_mut().zip(chances).for_each(|(rate, chance)| *rate = chance / *rate);
    start = 0;
    for &(rolls, end) in runs {
        let rate: f64 = rolls.iter().map(|roll| rates[roll]).sum();
        odds[std::mem::replace(&mut start, end)..end].iter_mut().for_each(|odds| *odds *= rate);
    }
}
