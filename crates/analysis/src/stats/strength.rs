//! How strong a player is: a grade, and the engine's level that plays like that.

use std::fmt;

use aleator_rules::Variant;
use serde::{Serialize, Serializer};

use super::estimate::Estimate;
use crate::Sample;
use crate::review::ReviewedTurn;

/// A line for each game: its name, then the weighted loss of each level from 1 up. The script
/// `remake` measures them.
const LEVELS: &str = include_str!("levels.txt");

/// A name for a cost per decision. It displays in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// 4 points or more, where a game is 100.
    Beginner,
    /// Under 4.
    Casual,
    /// Under 2.5.
    Intermediate,
    /// Under 1.5.
    Advanced,
    /// Under 0.8.
    Expert,
    /// Under 0.4.
    Master,
}

impl Grade {
    /// The grade of a cost per decision, given in expected score.
    pub fn of(loss_per_decision: f64) -> Grade {
        match loss_per_decision {
            ..0.004 => Grade::Master,
            ..0.008 => Grade::Expert,
            ..0.015 => Grade::Advanced,
            ..0.025 => Grade::Intermediate,
            ..0.04 => Grade::Casual,
            _ => Grade::Beginner,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            ["beginner", "casual", "intermediate", "advanced", "expert", "master"][*self as usize],
        )
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How much a decision could cost: 1 in an even game, and next to nothing in one that is decided.
pub(super) fn stake(reviewed: &ReviewedTurn) -> f64 {
    let after = reviewed.turn.side().pick(reviewed.white_expect, 1.0 - reviewed.white_expect);
    let best = (after + reviewed.loss).min(1.0);
    4.0 * best * (1.0 - best)
}

fn measured(variant: Variant) -> Option<Vec<f64>> {
    let variant = variant.as_built_in()?;
    let losses = LEVELS.lines().find_map(|line| line.strip_prefix(&format!("{variant} ")))?;
    losses.split_whitespace().map(|loss| loss.parse().ok()).collect()
}

/// The level whose weighted loss is that of these games, and the levels at the ends of its margin.
pub(super) fn level(
    games: impl Iterator<Item = (Variant, Sample)>,
) -> Option<(f64, Option<[f64; 2]>)> {
    let (curves, games): (Vec<_>, Vec<_>) =
        games.filter_map(|(variant, game)| Some((measured(variant)?, game))).unzip();
    let stake: f64 = games.iter().map(|game| game.weight).sum();
    if stake <= 0.0 {
        return None;
    }
    // What each level would have lost in this mixture of games.
    let levels = curves.iter().map(Vec::len).min()?;
    let lost = |at: usize| curves.iter().zip(&games).map(move |(own, game)| own[at] * game.weight);
    let curve: Vec<f64> = (0..levels).map(|at| lost(at).sum::<f64>() / stake).collect();
    let Estimate { value, margin } = Estimate::of(&games);
    let range = margin.map(|margin| [value + margin, value - margin].map(|end| place(&curve, end)));
    Some((place(&curve, value), range))
}

/// Where a loss lies on a falling curve, counted from 1. Each level's is about a fixed part of the
/// last, so logarithms are interpolated.
fn place(curve: &[f64], loss: f64) -> f64 {
    match curve.iter().position(|&own| own <= loss) {
        None => curve.len() as f64,
        Some(0) => 1.0,
        Some(at) => at as f64 + (curve[at - 1] / loss).ln() / (curve[at - 1] / curve[at]).ln(),
    }
}

#[cfg(test)]
mod tests {
    use aleator_engine::built_in;

    use super::*;
    use crate::Puzzle;

    #[test]
    fn the_levels_and_the_puzzles_were_made_with_the_networks_that_are_built_in() {
        let has_any =
            |&game: &Variant| measured(game).is_some() || !Puzzle::built_in(game).is_empty();
        for game in Variant::ALL.into_iter().filter(has_any) {
            let line = format!("{game} {}", built_in(game).unwrap().name());
            let is_fresh = include_str!("../made_with.txt").lines().any(|made| made == line);
            assert!(is_fresh, "the network has changed: run `crates/analysis/remake {game}`");
        }
    }

    #[test]
    fn each_measured_level_loses_less_than_the_last_and_is_placed_at_itself() {
        for line in LEVELS.lines() {
            let variant: Variant = line.split(' ').next().unwrap().parse().unwrap();
            let curve = measured(variant).unwrap();
            assert!(curve.len() >= 9 && curve.is_sorted_by(|a, b| a > b), "{line}");
            for (level, &loss) in (1..).zip(&curve) {
                assert!((place(&curve, loss) - f64::from(level)).abs() < 1e-9);
            }
            assert_eq!([1.0, -1.0].map(|loss| place(&curve, loss)), [1.0, curve.len() as f64]);
        }
    }
}
