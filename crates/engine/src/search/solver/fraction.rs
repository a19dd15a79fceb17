//! Exact chances.

use std::fmt;
use std::iter::Sum;
use std::ops::Mul;

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::{One, ToPrimitive, Zero};
use serde::{Serialize, Serializer};

/// An exact chance. It displays, and is serialised, in lowest terms: `5/6`, or `0` or `1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(Ratio<BigUint>);

impl Fraction {
    #[doc(hidden)]
    pub fn new(numerator: impl Into<BigUint>, denominator: impl Into<BigUint>) -> Fraction {
        Fraction(Ratio::new(numerator.into(), denominator.into()))
    }

    #[doc(hidden)]
    pub fn zero() -> Fraction {
        Fraction(Ratio::zero())
    }

    #[doc(hidden)]
    pub fn one() -> Fraction {
        Fraction(Ratio::one())
    }

    /// Whether there is no chance at all.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The nearest number, from 0 to 1.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(0.0)
    }
}

impl Mul for &Fraction {
    type Output = Fraction;

    fn mul(self, other: &Fraction) -> Fraction {
        Fraction(&self.0 * &other.0)
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Fraction>>(parts: I) -> Fraction {
        Fraction(parts.map(|part| part.0).sum())
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
