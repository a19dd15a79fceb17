//! Whether a player's dice were fair.

use std::collections::HashMap;

use aleator_rules::{Roll, Variant};
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// Two games that begin with this many of the same rolls had the same dice. Of three dice, half
/// as many say as much.
const SAME_START: usize = 12;
/// The fewest rolls for the tests whose approximations need many. Three dice fall in six times the
/// ways of two, and so the test of whole rolls needs six times as many.
const MANY_ROLLS: f64 = 100.0;
/// With fewer than this, no test could show anything.
const FEWEST_ROLLS: f64 = 30.0;

#[derive(Debug, Default)]
pub(super) struct DiceLog {
    rolls: usize,
    /// How often each roll has fallen, leaving out dice that were used again.
    counts: HashMap<Variant, Vec<f64>>,
    /// The longest sequence of rolls that has been seen with each start.
    sequences: HashMap<Vec<Roll>, Vec<Roll>>,
    /// The luck of the turns with fresh dice, and its squares.
    fresh_luck: (f64, f64),
    luck_squared: f64,
}

impl DiceLog {
    /// Adds one game's turns, each with its rolls and its luck.
    pub fn add<'a>(&mut self, variant: Variant, turns: impl Iterator<Item = (&'a [Roll], f64)>) {
        let turns: Vec<_> = turns.filter(|_| variant.has_dice()).collect();
        let rolls: Vec<Roll> = turns.iter().flat_map(|turn| turn.0).copied().collect();
        self.rolls += rolls.len();
        let mut repeated =
            self.repeated(&rolls, if variant.dice() > 2 { SAME_START / 2 } else { SAME_START });
        let counts = self.counts.entry(variant).or_insert_with(|| vec![0.0; variant.rolls().len()]);
        for index in rolls[repeated..].iter().flat_map(|&roll| variant.index_of(roll)) {
            counts[index] += 1.0;
        }
        for (rolls, luck) in turns {
            self.luck_squared += luck * luck;
            if repeated == 0 {
                self.fresh_luck = (self.fresh_luck.0 + luck, self.fresh_luck.1 + luck * luck);
            }
            repeated = repeated.saturating_sub(rolls.len());
        }
    }

    /// How many of these rolls repeat an earlier game's. A tournament uses its dice again on
    /// purpose, and counting them twice would make fair dice look loaded.
    fn repeated(&mut self, rolls: &[Roll], same_start: usize) -> usize {
        let Some(start) = rolls.get(..same_start) else {
            // Half as many are too few to look up, and still too many to agree by chance.
            let is_repeat = |known: &Vec<Roll>| known.starts_with(rolls);
            let repeats = 2 * rolls.len() >= same_start && self.sequences.keys().any(is_repeat);
            return if repeats { rolls.len() } else { 0 };
        };
        let known = self.sequences.entry(start.to_owned()).or_default();
        let same = known.iter().zip(rolls).take_while(|(a, b)| a == b).count();
        if rolls.len() > known.len() {
            *known = rolls.to_owned();
        }
        same
    }

    pub fn rolls(&self) -> usize {
        self.rolls
    }

    pub fn luck_margin(&self) -> f64 {
        1.96 * self.luck_squared.sqrt()
    }

    /// The least p-value of up to three tests, times their number: of the faces, of the whole
    /// rolls, and of the luck, which finds dice that are even overall but suit the position.
    pub fn p_value(&self) -> Option<f64> {
        let (mut faces, mut thrown, mut whole) = ([0.0; 6], 0.0, (0.0, 0));
        let mut games: Vec<_> = self.counts.iter().collect();
        games.sort_by_key(|(variant, _)| (variant.code(), variant.identity()));
        for (&variant, counts) in games {
            for (roll, count) in variant.rolls().iter().zip(counts) {
                roll.faces().for_each(|face| faces[usize::from(face) - 1] += count);
            }
            let total: f64 = counts.iter().sum();
            if variant.dice() > 1 && total >= MANY_ROLLS * 6f64.powi(variant.dice() as i32 - 2) {
                let chances = variant.rolls().iter().map(|&roll| variant.chance(roll));
                whole = (whole.0 + pearson(counts, chances), whole.1 + counts.len() - 1);
            }
            thrown += total;
        }
        let (luck, squares) = self.fresh_luck;
        let tests = [
            (thrown >= FEWEST_ROLLS).then(|| (pearson(&faces, [1.0 / 6.0; 6].into_iter()), 5)),
            Some(whole),
            (thrown >= MANY_ROLLS && squares > 0.0).then(|| (luck * luck / squares, 1)),
        ];
        let p_value =
            |(statistic, freedom)| Some(ChiSquared::new(freedom as f64).ok()?.sf(statistic));
        let p_values: Vec<f64> = tests.into_iter().flatten().filter_map(p_value).collect();
        let least = p_values.iter().copied().reduce(f64::min)?;
        Some((least * p_values.len() as f64).min(1.0))
    }
}

fn pearson(counts: &[f64], chances: impl Iterator<Item = f64>) -> f64 {
    let total: f64 = counts.iter().sum();
    let expected = chances.map(|chance| total * chance);
    counts.iter().zip(expected).map(|(count, due)| (count - due).powi(2) / due).sum()
}

#[cfg(test)]
mod tests {
    use aleator_rules::Dice;

    use super::*;

    /// How many of 400 players are flagged at 1%, after 50 games of 30 rolls that are each played
    /// `times` over. A roll's luck is that of a game in which high rolls are good on even turns.
    fn flagged(
        variant: Variant,
        times: usize,
        throw: fn(&mut Dice, Variant, usize) -> Roll,
    ) -> usize {
        let pips = |roll: Roll| roll.faces().map(|face| f64::from(face) - 3.5).sum::<f64>();
        let is_flagged = |&seed: &u64| {
            let (mut dice, mut log) = (Dice::new(seed), DiceLog::default());
            for _ in 0..50 {
                let rolls: Vec<_> = (0..30).map(|turn| [throw(&mut dice, variant, turn)]).collect();
                for _ in 0..times {
                    let turns = rolls.iter().zip([0.01, -0.01].into_iter().cycle());
                    log.add(variant, turns.map(|(roll, sign)| (&roll[..], sign * pips(roll[0]))));
                }
            }
            log.p_value().unwrap() < 0.01
        };
        (0..400).filter(is_flagged).count()
    }

    /// One time in three, the higher of two rolls or the lower.
    fn helped(dice: &mut Dice, variant: Variant, wants_high: bool) -> Roll {
        let (first, second) = (dice.roll(variant), dice.roll(variant));
        if dice.below(3) == 0 && (second > first) == wants_high { second } else { first }
    }

    #[test]
    fn fair_dice_pass_even_when_they_are_used_again() {
        for (variant, times) in [(Variant::Diced, 1), (Variant::SixSpells, 1), (Variant::Diced, 3)]
        {
            assert!(flagged(variant, times, |dice, variant, _| dice.roll(variant)) <= 10);
        }
    }

    #[test]
    fn loaded_faces_too_many_doubles_and_well_timed_rolls_are_flagged() {
        let high = |dice: &mut Dice, variant, _| helped(dice, variant, true);
        let timely =
            |dice: &mut Dice, variant, turn: usize| helped(dice, variant, turn.is_multiple_of(2));
        let doubles = |dice: &mut Dice, variant: Variant, _| match dice.below(8) {
            0 => variant.parse_roll(&(11 * (1 + dice.below(6))).to_string()).unwrap(),
            _ => dice.roll(variant),
        };
        for variant in [Variant::Diced, Variant::SixSpells] {
            assert!(flagged(variant, 1, high) > 360);
            assert!(flagged(variant, 1, timely) > 360);
        }
        assert!(flagged(Variant::Diced, 1, doubles) > 360);
    }
}
