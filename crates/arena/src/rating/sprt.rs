//! The sequential probability ratio test, on pairs less their luck.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Serialize;

use super::adjustment::Scores;
use super::sample::{ScoreSample, score_of};

/// Scatter that the test assumes on top of what it sees: that of one pair won 1½-½. Without it, a
/// few like results at the start would pass for certainty.
const PRIOR_SCATTER: f64 = 0.25;
const MAX_ELO: f64 = 1000.0;

/// The question: is the first engine `elo0` stronger, or `elo1`?
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hypotheses {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    beta: f64,
}

impl Hypotheses {
    /// The log-likelihood ratios at which the test accepts `elo0` and `elo1`.
    pub(super) fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }
}

impl FromStr for Hypotheses {
    type Err = Error;

    fn from_str(text: &str) -> Result<Hypotheses> {
        const FORM: &str = "write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in 0,10";
        let numbers: Option<Vec<f64>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.context(FORM)?[..] {
            [elo0, elo1] => (elo0, elo1, 0.05, 0.05),
            [elo0, elo1, alpha, beta] => (elo0, elo1, alpha, beta),
            _ => bail!(FORM),
        };
        ensure!(elo0.abs() <= MAX_ELO && elo1.abs() <= MAX_ELO, "the limit is ±{MAX_ELO} Elo");
        ensure!(elo0 < elo1, "ELO0 must be less than ELO1");
        ensure!(
            [alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5),
            "ALPHA and BETA must lie between 0 and 0.5"
        );
        Ok(Hypotheses { elo0, elo1, alpha, beta })
    }
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Hypothesis {
    H0,
    H1,
}

/// The first player's points and luck in each of two games.
type Pair = [(f64, f64); 2];

/// A test under way. It takes pairs in the order of their numbers, not of their ending, so that
/// its verdict is the same at any concurrency and does not lean towards short games.
#[derive(Clone, Debug)]
pub(super) struct Sprt {
    pub hypotheses: Hypotheses,
    scores: Scores,
    /// The adjusted `scores`.
    sample: ScoreSample,
    next: u64,
    early: BTreeMap<(u64, usize), Pair>,
}

impl Sprt {
    pub fn new(hypotheses: Hypotheses) -> Sprt {
        Sprt {
            hypotheses,
            scores: Scores::default(),
            sample: ScoreSample::default(),
            next: 0,
            early: BTreeMap::new(),
        }
    }

    /// Adds the pair with this `place` in its pairing, from one of the tournaments being rated.
    pub fn add(&mut self, tournament: usize, place: u64, pair: Pair) {
        self.early.insert((place, tournament), pair);
        while let Some(first) = self.early.first_entry().filter(|first| first.key().0 <= self.next)
        {
            self.next = self.next.max(first.key().0 + 1);
            let ((place, _), pair) = first.remove_entry();
            self.weigh(place, pair);
        }
    }

    /// Takes in the pairs that were waiting for an earlier one, when no more will come.
    pub fn close_gaps(&mut self) {
        std::mem::take(&mut self.early)
            .into_iter()
            .for_each(|((place, _), pair)| self.weigh(place, pair));
    }

    fn weigh(&mut self, place: u64, pair: Pair) {
        if self.verdict().is_none() {
            self.scores.add(place, pair.into_iter());
            self.sample = self.scores.adjusted();
        }
    }

    pub fn pairs(&self) -> u64 {
        self.sample.groups() as u64
    }

    /// The log-likelihood ratio for normal pairs, each hypothesis with the variance that fits it.
    pub fn llr(&self) -> f64 {
        let pairs = self.sample.groups();
        let scatter_about = |elo| {
            let miss = 2.0 * (self.sample.mean() - score_of(elo));
            PRIOR_SCATTER + self.sample.scatter() + pairs * miss * miss
        };
        let Hypotheses { elo0, elo1, .. } = self.hypotheses;
        pairs / 2.0 * (scatter_about(elo0) / scatter_about(elo1)).ln()
    }

    pub fn verdict(&self) -> Option<Hypothesis> {
        let ((lower, upper), llr) = (self.hypotheses.bounds(), self.llr());
        if llr <= lower { Some(Hypothesis::H0) } else { (llr >= upper).then_some(Hypothesis::H1) }
    }
}
