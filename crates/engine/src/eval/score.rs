//! The scale on which positions are valued.

/// An expected score for the side to move, from `-ONE` (no chance) to `ONE`, or beyond that a
/// certain result. Integers keep ties exact and every machine's search the same.
pub type Value = i32;

pub(crate) const ONE: Value = 1 << 17;
/// A certain win `n` turns from the root is `WIN - n`. No average ever falls in this band.
pub(crate) const WIN: Value = ONE + 10_000;
pub(crate) const INFINITE: Value = WIN + 1;

/// One unit of log-odds, as [`from_logit`] takes them.
pub(crate) const LOGIT: i32 = 1 << 14;

#[inline(always)]
pub fn is_certain(value: Value) -> bool {
    value.abs() > ONE
}

/// What a value counts for in an average.
#[inline(always)]
pub(crate) fn clamped(value: Value) -> Value {
    value.clamp(-ONE, ONE)
}

/// The logistic curve, in steps of 1/32.
static LOGISTIC: [Value; 322] = {
    const E_TO_THE_STEP: f64 = 1.031_743_407_499_102_8;
    let (mut table, mut odds, mut i) = ([0; 322], 1.0, 0);
    while i < table.len() {
        table[i] = (ONE as f64 * (odds - 1.0) / (odds + 1.0)) as Value;
        odds *= E_TO_THE_STEP;
        i += 1;
    }
    table
};

/// The value with these log-odds of winning.
#[inline(always)]
pub(crate) fn from_logit(logit: i32) -> Value {
    const STEP: u32 = LOGIT as u32 / 32;
    let size = logit.unsigned_abs().min(320 * STEP);
    let (index, part) = ((size / STEP) as usize, (size % STEP) as i32);
    let (low, high) = (LOGISTIC[index], LOGISTIC[index + 1]);
    (low + (high - low) * part / STEP as i32) * logit.signum()
}

/// See [`Score::centipawns`].
pub fn centipawns_of(expect: f64) -> i32 {
    let expect = expect.clamp(0.0, 1.0);
    (400.0 * (expect / (1.0 - expect)).log10()).clamp(-2000.0, 2000.0).round() as i32
}

/// How good a position or move is for the side to move. Better scores compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) Value);

impl Score {
    #[doc(hidden)]
    pub fn of(value: Value) -> Score {
        Score(value)
    }

    #[doc(hidden)]
    pub fn value(self) -> Value {
        self.0
    }

    /// The expected score from 0 to 1, a draw counting half.
    pub fn expect(self) -> f64 {
        0.5 + f64::from(clamped(self.0)) / f64::from(2 * ONE)
    }

    /// The expected score `e` as `400 log10(e / (1 - e))`, rounded and kept within ±2000, for
    /// programs that want centipawns.
    pub fn centipawns(self) -> i32 {
        centipawns_of(self.expect())
    }

    /// `N` for a win within `2N` turns whatever the dice do, though a quicker one may exist. `-N`
    /// if the opponent has such a win after this turn, and 0 if this turn loses at once.
    pub fn mate(self) -> Option<i32> {
        let turns = WIN - self.0.abs();
        // The turn in which the loser finds no escape is not among `turns`.
        is_certain(self.0).then(|| if self.0 > 0 { turns / 2 + 1 } else { -((turns + 1) / 2) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_follows_the_logistic_curve() {
        for logit in (-12 * LOGIT..12 * LOGIT).step_by(97) {
            let exact = 1.0 / (1.0 + (-f64::from(logit) / f64::from(LOGIT)).exp());
            assert!((Score(from_logit(logit)).expect() - exact).abs() < 1e-4);
        }
        assert!(!is_certain(from_logit(i32::MIN)));
    }
}
