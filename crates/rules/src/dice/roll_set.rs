//! Sets of rolls, a bit each.

use crate::set_operators::set_operators;

/// The most distinct rolls in a game of one move a turn.
pub const MAX_ROLLS: usize = 21;

/// Some of a variant's rolls, each known by its index in [`Rules::rolls`](crate::Rules::rolls).
/// Its complement includes bits that stand for no roll, so use that only as a mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RollSet(pub u64);

set_operators!(RollSet, [BitAnd::bitand, BitOr::bitor], [BitOrAssign::bitor_assign]);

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
