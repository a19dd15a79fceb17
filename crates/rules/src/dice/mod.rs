//! Seedable dice, and what they show.

mod roll;
mod roll_set;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub use self::roll::Roll;
pub use self::roll_set::{MAX_ROLLS, RollSet};
use crate::Variant;
use crate::board::Color;

/// Fair dice. A seed gives the same rolls on every machine and in every release.
///
/// ```
/// # use aleator_rules as aleator;
/// use aleator::{Dice, Variant};
/// assert_eq!(Dice::new(7).roll(Variant::Diced), Dice::new(7).roll(Variant::Diced));
/// ```
#[derive(Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice whose rolls follow from `seed`.
    pub fn new(seed: u64) -> Dice {
        Dice::with_stream(seed, 0)
    }

    /// Dice seeded by the operating system.
    pub fn from_system() -> Dice {
        Dice::new(Dice::system_seed())
    }

    /// Throws the dice of `variant`.
    pub fn roll(&mut self, variant: Variant) -> Roll {
        Roll::of_faces((0..variant.dice()).map(|_| self.below(6) as u8 + 1))
            .unwrap_or(Roll::CERTAIN)
    }
}

#[doc(hidden)]
impl Dice {
    /// One of the independent sequences that a seed has.
    pub fn with_stream(seed: u64, stream: u64) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        Dice(ChaCha8Rng::from_seed(key))
    }

    pub fn system_seed() -> u64 {
        aleator_base::host::seed()
    }

    /// A uniform number under `bound`, which is not 0. The sampling is done here because `rand`
    /// may change its own between versions.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let number = self.0.next_u64();
            if number < fair {
                return (number % bound) as usize;
            }
        }
    }

    pub fn color(&mut self) -> Color {
        Color::ALL[self.below(2)]
    }

    /// A uniform number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}
