//! The one estimator behind every margin: a ratio of sums over independent groups.

use std::f64::consts::LN_10;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The standard errors in a 95% margin, with endless data.
const NORMAL: f64 = 1.959_963_985;

/// The same with so many degrees of freedom. Each is worked out once, as it is asked for at every game.
pub fn student(freedom: f64) -> f64 {
    static KNOWN: [OnceLock<f64>; 1000] = [const { OnceLock::new() }; 1000];
    let freedom = (freedom as usize).max(1);
    let inverse =
        || StudentsT::new(0.0, 1.0, freedom as f64).map_or(NORMAL, |t| t.inverse_cdf(0.975));
    KNOWN.get(freedom).map_or(NORMAL, |known| *known.get_or_init(inverse))
}

/// Groups that are independent of each other, such as pairs of games, each with a total and a weight.
/// Only sums are kept.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
    pub groups: f64,
    pub total: f64,
    pub weight: f64,
    pub total_squared: f64,
    pub weight_squared: f64,
    pub product: f64,
}

impl Sample {
    /// Adds one group.
    pub fn add(&mut self, total: f64, weight: f64) {
        let (total_squared, weight_squared) = (total * total, weight * weight);
        let product = total * weight;
        self.merge(Sample { groups: 1.0, total, weight, total_squared, weight_squared, product });
    }

    pub fn merge(&mut self, other: Sample) {
        *self = self.plus(other, 1.0);
    }

    /// The groups that are left when `part` of them is taken away.
    pub fn without(self, part: Sample) -> Sample {
        self.plus(part, -1.0)
    }

    fn plus(self, other: Sample, sign: f64) -> Sample {
        Sample {
            groups: self.groups + sign * other.groups,
            total: self.total + sign * other.total,
            weight: self.weight + sign * other.weight,
            total_squared: self.total_squared + sign * other.total_squared,
            weight_squared: self.weight_squared + sign * other.weight_squared,
            product: self.product + sign * other.product,
        }
    }

    /// All the totals over all the weights, or 0 with no weight.
    pub fn mean(&self) -> f64 {
        if self.weight > 0.0 { self.total / self.weight } else { 0.0 }
    }

    /// The sum over the groups of the squared difference from the total that the mean predicts.
    pub fn scatter(&self) -> f64 {
        let mean = self.mean();
        (self.total_squared - 2.0 * mean * self.product + mean * mean * self.weight_squared)
            .max(0.0)
    }

    /// The variance of the mean. One group shows none.
    pub fn variance(&self) -> Option<f64> {
        let freedom = Some(self.groups - 1.0).filter(|&left| left > 0.0 && self.weight > 0.0)?;
        Some(self.scatter() * self.groups / freedom / (self.weight * self.weight))
    }

    /// The mean's 95% margin, where one rare result, such as an upset, would move it by `surprise`.
    ///
    /// A sample that has met too few such results is off, and also shows too little spread. So, as in
    /// Wilson's interval, the margin is judged by the variance that there would be at its far end.
    pub fn margin(&self, surprise: f64) -> Option<f64> {
        let plain = student(self.groups - 1.0) * self.variance()?.sqrt();
        let shift = NORMAL * NORMAL * surprise / 2.0;
        Some(shift + shift.hypot(plain))
    }
}

/// How much of a whole game an upset counts for, at a score. Up to 80% no result is rare enough to
/// matter, and near a sweep a first upset must not make the margin narrower.
pub fn upset(score: f64) -> f64 {
    let part = (((score - 0.5).abs() - 0.3) / 0.2).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The lead in Elo that some scores show, and its margin. One more game is counted as drawn, so that it is finite.
pub fn elo_of(scores: &Sample) -> Option<(f64, f64)> {
    const SCALE: f64 = 400.0 / LN_10;
    let margin = scores.margin(upset(scores.mean()) / scores.weight)?;
    let score = (scores.total.clamp(0.0, scores.weight) + 0.5) / (scores.weight + 1.0);
    Some((SCALE * (score / (1.0 - score)).ln(), SCALE * margin / (score * (1.0 - score))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_t_has_its_textbook_values() {
        for (freedom, value) in [(1.0, 12.706), (5.0, 2.571), (120.0, 1.980), (1e6, 1.960)] {
            assert!((student(freedom) - value).abs() < 1e-3, "{freedom}");
        }
    }
}
