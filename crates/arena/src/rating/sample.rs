//! Mean scores, their margins, and Elo.

use aleator_analysis::student;

/// The expected score of a player who is `elo` stronger.
pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The Elo difference that a score means; infinite at and beyond 0 and 1.
fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// Scores, in groups that are independent of each other: pairs, and games that have no partner.
/// Only sums are kept, of each group's games and of its lead over an even score.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScoreSample {
    groups: f64,
    games: f64,
    games_squared: f64,
    lead: f64,
    lead_squared: f64,
    lead_by_games: f64,
}

impl ScoreSample {
    /// Adds one group, given each game's score.
    pub fn add(&mut self, scores: impl IntoIterator<Item = f64>) {
        let (games, lead) =
            scores.into_iter().fold((0.0, 0.0), |sum, score| (sum.0 + 1.0, sum.1 + (score - 0.5)));
        self.merge(ScoreSample {
            groups: 1.0,
            games,
            games_squared: games * games,
            lead,
            lead_squared: lead * lead,
            lead_by_games: lead * games,
        });
    }

    pub fn merge(&mut self, other: ScoreSample) {
        self.groups += other.groups;
        self.games += other.games;
        self.games_squared += other.games_squared;
        self.lead += other.lead;
        self.lead_squared += other.lead_squared;
        self.lead_by_games += other.lead_by_games;
    }

    /// The groups that are left when `part` of them is taken away.
    pub fn without(self, part: ScoreSample) -> ScoreSample {
        ScoreSample {
            groups: self.groups - part.groups,
            games: self.games - part.games,
            games_squared: self.games_squared - part.games_squared,
            lead: self.lead - part.lead,
            lead_squared: self.lead_squared - part.lead_squared,
            lead_by_games: self.lead_by_games - part.lead_by_games,
        }
    }

    /// Each group's score moved a `share` of the way to its score in `other`, which has the same
    /// groups. `cross` sums the products of each group's two leads.
    pub fn blend(self, other: ScoreSample, cross: f64, share: f64) -> ScoreSample {
        let rest = 1.0 - share;
        ScoreSample {
            lead: rest * self.lead + share * other.lead,
            lead_squared: rest * rest * self.lead_squared
                + 2.0 * rest * share * cross
                + share * share * other.lead_squared,
            lead_by_games: rest * self.lead_by_games + share * other.lead_by_games,
            ..self
        }
    }

    pub fn lead(&self) -> f64 {
        self.lead
    }

    /// The same games as the opponent sees them.
    pub fn reversed(self) -> ScoreSample {
        ScoreSample { lead: -self.lead, lead_by_games: -self.lead_by_games, ..self }
    }

    pub fn groups(&self) -> f64 {
        self.groups
    }

    pub fn mean(&self) -> f64 {
        0.5 + self.lead / self.games.max(1.0)
    }

    /// The sum over the groups of the squared difference from the points that the mean predicts.
    pub fn scatter(&self) -> f64 {
        let lead = self.mean() - 0.5;
        (self.lead_squared - 2.0 * lead * self.lead_by_games + lead * lead * self.games_squared)
            .max(0.0)
    }

    /// The variance a game: the variance of the mean, times the number of games.
    pub fn variance(&self) -> Option<f64> {
        (self.groups > 1.0).then(|| self.scatter() / self.games * self.groups / (self.groups - 1.0))
    }

    pub fn estimate(&self) -> Estimate {
        let margin = match self.variance() {
            None => 1.0,
            // Groups that all score alike prove only that other results are rare: the rule of three.
            Some(variance) if variance < 1e-9 => 3.0 / self.games,
            Some(variance) => student(self.groups - 1.0) * (variance / self.games).sqrt(),
        };
        Estimate { score: self.mean(), margin: margin.min(1.0) }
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
    fn a_clean_sweep_claims_no_certainty() {
        let mut sample = ScoreSample::default();
        (0..10).for_each(|_| sample.add([1.0, 1.0]));
        let estimate = sample.estimate();
        assert_eq!((estimate.score, estimate.margin), (1.0, 0.15));
        assert_eq!((estimate.elo(), estimate.elo_margin()), (f64::INFINITY, f64::INFINITY));
    }
}
