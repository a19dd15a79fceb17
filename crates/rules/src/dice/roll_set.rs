//! Sets of rolls, a bit each.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// The most distinct rolls in a game of one move a turn.
pub const MAX_ROLLS: usize = 21;

/// Some of a variant's rolls, each known by its index in [`Rules::rolls`](crate::Rules::rolls).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RollSet(pub u64);

impl RollSet {
    pub const NONE: RollSet = RollSet(0);

    #[inline(always)]
    pub const fn only(index: usize) -> RollSet {
        RollSet(1 << index)
    }

    #[inline(always)]
    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let index = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            index
        })
    }
}

impl FromIterator<usize> for RollSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(rolls: I) -> RollSet {
        rolls.into_iter().fold(RollSet::NONE, |set, roll| set | RollSet::only(roll))
    }
}

impl BitOr for RollSet {
    type Output = RollSet;

    #[inline(always)]
    fn bitor(self, other: RollSet) -> RollSet {
        RollSet(self.0 | other.0)
    }
}

impl BitOrAssign for RollSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: RollSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for RollSet {
    type Output = RollSet;

    #[inline(always)]
    fn bitand(self, other: RollSet) -> RollSet {
        RollSet(self.0 & other.0)
    }
}

/// The complement includes bits that stand for no roll, so use it only as a mask.
impl Not for RollSet {
    type Output = RollSet;

    #[inline(always)]
    fn not(self) -> RollSet {
        RollSet(!self.0)
    }
}
