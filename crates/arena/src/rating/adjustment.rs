//! Taking the luck out of scores, as far as that helps.
//!
//! A score less any fixed multiple of its luck has the same expectation. Between good players the
//! best multiple is 1, but weak ones waste their luck. So the pairs are dealt into folds, and each
//! fold's weight is fitted to the others: it is then independent of the luck that it multiplies.

use aleator_analysis::student;

use super::sample::ScoreSample;

const FOLDS: usize = 8;

/// Some groups of games, from which their scores can be had at any weight of luck.
#[derive(Clone, Copy, Debug, Default)]
struct Fold {
    raw: ScoreSample,
    /// With all of the luck taken out.
    full: ScoreSample,
    /// The sum over the groups of the product of those two leads.
    cross: f64,
}

impl Fold {
    fn merge(&mut self, other: &Fold) {
        self.raw.merge(other.raw);
        self.full.merge(other.full);
        self.cross += other.cross;
    }

    fn without(&self, part: &Fold) -> Fold {
        let (raw, full) = (self.raw.without(part.raw), self.full.without(part.full));
        Fold { raw, full, cross: self.cross - part.cross }
    }

    fn weighted(&self, weight: f64) -> ScoreSample {
        self.raw.blend(self.full, self.cross, weight)
    }

    /// The weight that leaves the least scatter if it is clearly under 1, and otherwise 1.
    fn fitted_weight(&self) -> f64 {
        // The scatter is a parabola in the weight.
        let [below, raw, full] = [-1.0, 0.0, 1.0].map(|weight| self.weighted(weight).scatter());
        let (of_luck, shared) = ((below + full) / 2.0 - raw, (below - full) / 4.0);
        let freedom = self.raw.groups() - 2.0;
        if freedom < 1.0 || of_luck < 1e-9 {
            return 1.0;
        }
        let best = shared / of_luck;
        let error = ((raw - best * shared).max(0.0) / freedom / of_luck).sqrt();
        if best + student(freedom) * error < 1.0 { best.max(0.0) } else { 1.0 }
    }
}

/// Games with their luck. Its size does not grow with their number.
#[derive(Clone, Debug, Default)]
pub(super) struct Scores {
    folds: [Fold; FOLDS],
    all: Fold,
}

impl Scores {
    /// Adds a group, given each game's points and luck. Its `place` chooses its fold.
    pub fn add(&mut self, place: u64, games: impl Iterator<Item = (f64, f64)> + Clone) {
        let mut group = Fold::default();
        group.raw.add(games.clone().map(|(points, _)| points));
        group.full.add(games.map(|(points, luck)| points - luck));
        group.cross = group.raw.lead() * group.full.lead();
        self.folds[(place % FOLDS as u64) as usize].merge(&group);
        self.all.merge(&group);
    }

    pub fn raw(&self) -> ScoreSample {
        self.all.raw
    }

    pub fn adjusted(&self) -> ScoreSample {
        self.adjusted_with_weight().0
    }

    /// The scores less their luck, and the mean weight that it was given. If that would add
    /// noise they are the raw scores.
    pub fn adjusted_with_weight(&self) -> (ScoreSample, f64) {
        let (mut adjusted, mut weights) = (ScoreSample::default(), 0.0);
        for fold in self.folds.iter().filter(|fold| fold.raw.groups() > 0.0) {
            let weight = self.all.without(fold).fitted_weight();
            adjusted.merge(fold.weighted(weight));
            weights += weight * fold.raw.groups();
        }
        let raw = self.raw();
        // Margins have a floor and a ceiling, which can hide it. Two groups show no variance to go by.
        let scatters_more = raw.groups() > 2.0 && adjusted.scatter() > raw.scatter() + 1e-9;
        if scatters_more || adjusted.estimate().margin > raw.estimate().margin + 1e-9 {
            return (raw, 0.0);
        }
        (adjusted, weights / adjusted.groups().max(1.0))
    }
}
