//! Mean scores, their margins, and Elo.

use aleator_analysis::{Sample, upset};

/// The expected score of a player who is `elo` stronger.
pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The Elo difference that a score means; infinite at and beyond 0 and 1.
fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// Less scatter than this, in squared points, is as good as none.
const NO_SCATTER: f64 = 0.05;

/// Scores, in groups that are independent of each other: pairs, and games that have no partner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScoreSample {
    /// Each group's lead over an even score, weighted by its games.
    leads: Sample,
    /// Whether some luck has been taken out.
    is_adjusted: bool,
}

impl ScoreSample {
    /// Adds one group, given each game's score.
    pub fn add(&mut self, scores: impl IntoIterator<Item = f64>) {
        let (games, lead) =
            scores.into_iter().fold((0.0, 0.0), |sum, score| (sum.0 + 1.0, sum.1 + (score - 0.5)));
        self.leads.add(lead, games);
    }

    pub fn merge(&mut self, other: ScoreSample) {
        self.leads.merge(other.leads);
        self.is_adjusted |= other.is_adjusted;
    }

    /// The groups that are left when `part` of them is taken away.
    pub fn without(self, part: ScoreSample) -> ScoreSample {
        ScoreSample { leads: self.leads.without(part.leads), ..self }
    }

    /// Each group's score moved a `share` of the way to its score in `other`, which has the same
    /// groups. `cross` sums the products of each group's two leads.
    pub fn blend(self, other: ScoreSample, cross: f64, share: f64) -> ScoreSample {
        let (own, other, rest) = (self.leads, other.leads, 1.0 - share);
        let leads = Sample {
            total: rest * own.total + share * other.total,
            total_squared: rest * rest * own.total_squared
                + 2.0 * rest * share * cross
                + share * share * other.total_squared,
            product: rest * own.product + share * other.product,
            ..own
        };
        ScoreSample { leads, is_adjusted: (leads.total_squared - own.total_squared).abs() > 1e-9 }
    }

    pub fn lead(&self) -> f64 {
        self.leads.total
    }

    /// The same games as the opponent sees them.
    pub fn reversed(self) -> ScoreSample {
        let Sample { total, product, .. } = self.leads;
        ScoreSample { leads: Sample { total: -total, product: -product, ..self.leads }, ..self }
    }

    pub fn groups(&self) -> f64 {
        self.leads.groups
    }

    pub fn mean(&self) -> f64 {
        0.5 + self.leads.mean()
    }

    pub fn scatter(&self) -> f64 {
        self.leads.scatter()
    }

    /// The variance a game: the variance of the mean, times the number of games.
    pub fn variance(&self) -> Option<f64> {
        Some(self.leads.variance()? * self.leads.weight)
    }

    pub fn estimate(&self) -> Estimate {
        let margin = self.leads.margin(upset(self.mean()) / self.groups()).unwrap_or(1.0);
        // Groups that nearly all score alike prove only that other results are rare: the rule of three.
        let may_be_alike = !self.is_adjusted || self.scatter() < NO_SCATTER;
        let least = if may_be_alike { 3.0 / self.leads.weight } else { 0.0 };
        Estimate { score: self.mean(), margin: margin.max(least).min(1.0) }
    }
}

/// A mean score, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub score: f64,
    pub margin: f64,
}

impl Estimate {
    pub fn elo(self) -> f64 {
        elo_of(self.score)
    }

    /// The ends of the interval in Elo. One that reaches a score of 0 or 1 is infinite.
    pub fn elo_bounds(self) -> [f64; 2] {
        [self.score - self.margin, self.score + self.margin].map(elo_of)
    }

    /// Half the width of that interval.
    pub fn elo_margin(self) -> f64 {
        let [low, high] = self.elo_bounds();
        let width = high - low;
        if width.is_nan() { f64::INFINITY } else { width / 2.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_get_the_textbook_interval() {
        let mut sample = ScoreSample::default();
        for pair in [[1.0, 1.0], [1.0, 0.0], [0.0, 1.0], [1.0, 0.5], [0.0, 0.0], [1.0, 1.0]] {
            sample.add(pair);
        }
        // The six means have a standard deviation of 0.37914, and t with 5 degrees is 2.5706.
        let Estimate { score, margin } = sample.estimate();
        assert_eq!(score, 0.625);
        assert!((margin - 2.5706 * 0.37914 / 6f64.sqrt()).abs() < 1e-3, "{margin}");
        assert!((sample.estimate().elo() - 88.739).abs() < 1e-3);
        let reversed = sample.reversed().estimate();
        assert_eq!((reversed.score, reversed.margin), (0.375, margin));
    }

    #[test]
    fn one_loss_in_forty_games_widens_the_margin() {
        let [swept, nearly] = [1.0, 0.0].map(|last| {
            let mut sample = ScoreSample::default();
            (1..=20).for_each(|pair| sample.add([1.0, if pair == 20 { last } else { 1.0 }]));
            sample.estimate()
        });
        assert!(nearly.score - nearly.margin < swept.score - swept.margin - 0.01);
        assert!(nearly.margin > swept.margin);
    }

    #[test]
    fn a_clean_sweep_claims_no_certainty() {
        let mut sample = ScoreSample::default();
        (0..10).for_each(|_| sample.add([1.0, 1.0]));
        let estimate = sample.estimate();
        assert!(estimate.score == 1.0 && (estimate.margin - 0.384).abs() < 1e-3);
        assert_eq!((estimate.elo(), estimate.elo_margin()), (f64::INFINITY, f64::INFINITY));
    }
}
