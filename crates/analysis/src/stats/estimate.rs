//! A loss per unit of weight, with its margin.

use crate::Sample;

/// With fewer games, the spread between them says too little, and that between decisions is used.
const GAMES_FOR_SPREAD: f64 = 5.0;
/// Most of a player's loss is in a few blunders of about this size, which a short record may lack.
const BLUNDER: f64 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub value: f64,
    /// 95%.
    pub margin: Option<f64>,
}

impl Estimate {
    /// The ratio of all losses to all weights, given each game's decisions. Errors come in runs, so where
    /// there are enough games each counts as one observation.
    pub fn of(games: &[Sample]) -> Estimate {
        let (mut by_game, mut by_decision) = (Sample::default(), Sample::default());
        for game in games.iter().filter(|game| game.groups > 0.0) {
            by_game.add(game.total, game.weight);
            by_decision.merge(*game);
        }
        let sample = if by_game.groups >= GAMES_FOR_SPREAD { by_game } else { by_decision };
        let margin = sample.margin(BLUNDER / sample.weight);
        Estimate { value: sample.mean(), margin: margin.map(|margin| margin.min(1.0)) }
    }
}

#[cfg(test)]
mod tests {
    use aleator_rules::Dice;

    use super::*;

    /// Most moves cost nothing and a few a great deal, and the player's form changes from game to game.
    #[test]
    fn the_margin_covers_the_truth_on_little_data_and_on_much() {
        let mut dice = Dice::new(1);
        for (truth, games, decisions) in [
            (0.02, 1, 5),
            (0.02, 1, 30),
            (0.02, 3, 30),
            (0.02, 8, 30),
            (0.004, 8, 30),
            (0.02, 40, 30),
        ] {
            let mut game = || {
                let (mut sample, form) = (Sample::default(), 0.6 + 0.8 * dice.fraction());
                for _ in 0..decisions / 2 + dice.below(decisions) {
                    let slip = if dice.below(3) == 0 { 1.5 * truth } else { 0.0 };
                    let size = if dice.fraction() < 5.0 * truth { 0.1 } else { 0.0 } + slip;
                    sample.add(-(1.0 - dice.fraction()).ln() * size * form, 1.0);
                }
                sample
            };
            let estimates =
                (0..1000).map(|_| Estimate::of(&Vec::from_iter((0..games).map(|_| game()))));
            let covered =
                estimates.filter(|it| (it.value - truth).abs() < it.margin.unwrap()).count();
            println!(
                "cost {truth}, {games} games of {decisions}: {covered} of 1000 margins cover it"
            );
            assert!(covered >= 930 && (games < 40 || covered <= 980), "{covered}");
        }
    }

    #[test]
    fn a_flawless_record_still_has_a_margin() {
        let mut game = Sample::default();
        (0..20).for_each(|_| game.add(0.0, 1.0));
        assert!(Estimate::of(&[game]).margin.unwrap() > 0.02);
    }
}
