//! A measured value with its margin, and how one is written.

use aleator_analysis::{Sample, elo_of, upset};
use serde::{Deserialize, Serialize};

/// With fewer groups than this, their spread says too little for a margin.
const FEWEST: f64 = 10.0;

/// A value, and its 95% margin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Figure {
    pub value: f64,
    pub margin: f64,
}

/// What a figure counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Percent,
    /// Hundredths of a game.
    Points,
    Number,
    Elo,
}

impl Figure {
    pub fn mean(sample: &Sample) -> Option<Figure> {
        Figure::allowing_for(sample, 0.0)
    }

    /// The mean of scores or of yeses and noes, whose margin allows for results too rare to have come up.
    pub fn share(sample: &Sample) -> Option<Figure> {
        Figure::allowing_for(sample, upset(sample.mean()) / sample.weight)
    }

    fn allowing_for(sample: &Sample, surprise: f64) -> Option<Figure> {
        let margin = sample.margin(surprise).filter(|_| sample.groups >= FEWEST)?;
        Some(Figure { value: sample.mean(), margin })
    }

    /// The lead in Elo that some scores show.
    pub fn elo(scores: &Sample) -> Option<Figure> {
        let (value, margin) = elo_of(scores).filter(|_| scores.groups >= FEWEST)?;
        Some(Figure { value, margin })
    }

    /// The sum of two figures that were measured apart.
    pub fn plus(self, other: Figure) -> Figure {
        Figure { value: self.value + other.value, margin: self.margin.hypot(other.margin) }
    }

    pub fn minus(self, other: Figure) -> Figure {
        self.plus(Figure { value: -other.value, ..other })
    }

    /// Whether the whole of the margin lies above `limit`.
    pub fn exceeds(self, limit: f64) -> bool {
        self.value - self.margin > limit
    }

    pub fn is_below(self, limit: f64) -> bool {
        self.value + self.margin < limit
    }
}

impl Unit {
    /// What a value is multiplied by, and the decimals that are then shown.
    fn scale(self) -> (f64, usize) {
        match self {
            Unit::Percent | Unit::Points => (100.0, 1),
            Unit::Number => (1.0, 1),
            Unit::Elo => (1.0, 0),
        }
    }

    fn rounded(self, value: f64, round: fn(f64) -> f64) -> String {
        let (scale, decimals) = self.scale();
        let step = 10f64.powi(decimals as i32);
        // Adding zero takes the sign from a negative one.
        format!("{:.decimals$}", round(value * scale * step) / step + 0.0)
    }

    /// `52.1%`
    pub fn value(self, value: f64) -> String {
        self.rounded(value, f64::round) + if self == Unit::Percent { "%" } else { "" }
    }

    /// `± 0.3`. It is rounded up, so that it never shows as nothing.
    pub fn margin(self, figure: Figure) -> String {
        format!("± {}", self.rounded(figure.margin, f64::ceil))
    }

    /// `52.1% ± 0.3`
    pub fn write(self, figure: Figure) -> String {
        format!("{} {}", self.value(figure.value), self.margin(figure))
    }

    /// `+0.4 ± 0.3`
    pub fn write_change(self, change: Figure) -> String {
        let value = self.rounded(change.value, f64::round);
        let sign = if value.starts_with('-') { "" } else { "+" };
        format!("{sign}{value} {}", self.margin(change))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(scores: impl Iterator<Item = f64>) -> Sample {
        let mut sample = Sample::default();
        scores.for_each(|score| sample.add(score, 1.0));
        sample
    }

    #[test]
    fn what_never_came_up_still_has_a_margin() {
        let never = Figure::share(&of([0.0; 400].into_iter())).unwrap();
        assert_eq!(Unit::Percent.write(never), "0.0% ± 1.0");
        let sweep = Figure::elo(&of([1.0; 400].into_iter())).unwrap();
        assert!((1100.0..1200.0).contains(&sweep.value) && sweep.margin > 300.0, "{sweep:?}");
        assert_eq!(Figure::mean(&of([0.5; 9].into_iter())), None);
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let scores = of((0..4000).map(|game| f64::from(game % 4 > 0)));
        assert_eq!(Unit::Elo.write(Figure::elo(&scores).unwrap()), "191 ± 13");
    }

    #[test]
    fn a_change_has_its_sign() {
        let written = [0.0123, -0.0123, -0.0001]
            .map(|value| Unit::Points.write_change(Figure { value, margin: 0.0001 }));
        assert_eq!(written, ["+1.2 ± 0.1", "-1.2 ± 0.1", "+0.0 ± 0.1"]);
    }
}
