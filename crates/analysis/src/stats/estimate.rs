//! A loss per unit of weight, with its margin.

use crate::student;

/// With fewer games, the spread between them says too little, and that between decisions is used.
const GAMES_FOR_SPREAD: usize = 5;

/// Sums over some decisions, or over some games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    pub loss: f64,
    pub weight: f64,
    count: usize,
    loss_squared: f64,
    weight_squared: f64,
    product: f64,
}

impl Sums {
    pub fn add(&mut self, loss: f64, weight: f64) {
        let (loss_squared, weight_squared) = (loss * loss, weight * weight);
        let product = loss * weight;
        self.merge(&Sums { loss, weight, count: 1, loss_squared, weight_squared, product });
    }

    fn merge(&mut self, other: &Sums) {
        self.loss += other.loss;
        self.weight += other.weight;
        self.count += other.count;
        self.loss_squared += other.loss_squared;
        self.weight_squared += other.weight_squared;
        self.product += other.product;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub value: f64,
    /// 95%.
    pub margin: Option<f64>,
}

impl Estimate {
    /// The ratio of all losses to all weights. Errors come in runs, so where there are enough games
    /// each counts as one observation.
    pub fn of(games: &[Sums]) -> Estimate {
        let (mut by_game, mut by_decision) = (Sums::default(), Sums::default());
        for game in games.iter().filter(|game| game.count > 0) {
            by_game.add(game.loss, game.weight);
            by_decision.merge(game);
        }
        let sums = if by_game.count >= GAMES_FOR_SPREAD { by_game } else { by_decision };
        if sums.weight <= 0.0 {
            return Estimate { value: 0.0, margin: None };
        }
        let (value, count) = (sums.loss / sums.weight, sums.count as f64);
        let residue =
            sums.loss_squared - 2.0 * value * sums.product + value * value * sums.weight_squared;
        let error = (residue.max(0.0) * count / (count - 1.0)).sqrt() / sums.weight;
        // One observation has no distribution.
        Estimate { value, margin: (count > 1.0).then(|| student(count - 1.0) * error) }
    }
}

#[cfg(test)]
mod tests {
    use aleator_rules::Dice;

    use super::*;

    #[test]
    fn the_margin_covers_the_truth_when_some_games_are_worse_than_others() {
        let mut dice = Dice::new(1);
        let mut game = || {
            let (mut sums, form) = (Sums::default(), 2.0 * dice.fraction());
            (0..10 + dice.below(60)).for_each(|_| sums.add(0.02 * form * dice.fraction(), 1.0));
            sums
        };
        let estimates = (0..1000).map(|_| Estimate::of(&[(); 30].map(|()| game())));
        let covered = estimates.filter(|it| (it.value - 0.01).abs() < it.margin.unwrap()).count();
        assert!((925..=970).contains(&covered), "{covered}");
    }
}
