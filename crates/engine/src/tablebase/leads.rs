//! The values in a table: White's *lead*, from -1 for a certain loss to 1 for a certain win.

use aleator_rules::FIFTY_MOVE_LIMIT;

/// The halfmove clocks at which a game goes on.
pub(super) const CLOCKS: usize = FIFTY_MOVE_LIMIT as usize;

/// A board's leads with White to roll and with Black to roll.
///
/// A side in check is always to roll, and the other entry repeats its lead. So a move that checks
/// is worth the same with the roll that would otherwise earn a skip, which is the rule.
pub(super) type Leads = [f32; 2];

/// [`Leads`] in sixteen bits each.
pub(super) type Stored = [i16; 2];

/// The leads of some boards, at each halfmove clock.
pub(super) type Layers = Vec<Vec<Stored>>;

/// What stands for a lead of 1. It is a multiple of 16, so that a file's rounding keeps it.
const STORED_ONE: f32 = 32_752.0;

#[inline(always)]
pub(super) fn store(lead: f32) -> i16 {
    (lead * STORED_ONE + 0.5f32.copysign(lead)) as i16
}

pub(super) fn unstore(stored: i16) -> f32 {
    (f32::from(stored) / STORED_ONE).clamp(-1.0, 1.0)
}
