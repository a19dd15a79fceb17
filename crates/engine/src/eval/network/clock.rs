//! The inputs for the halfmove clock.
//!
//! Each step that the clock has passed stays on, so that what is learned at one clock holds at the
//! next. A side that can reset the clock at will has steps of its own, as it is in no hurry.

use aleator_rules::{Bitboard, Color, FIFTY_MOVE_LIMIT};

use crate::eval::FADE_FROM;

/// The steps, in halfmoves that are left. Values change fastest at the end.
const STEPS: [u16; 24] =
    [79, 70, 62, 55, 48, 42, 37, 32, 28, 24, 21, 18, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1];

const _: () = assert!(STEPS[0] + FADE_FROM + 1 == FIFTY_MOVE_LIMIT);

/// The pair of planes. `men` gives a side's pawns, and whether it has a man in reserve.
#[inline(always)]
pub(super) fn planes(
    clock: u16,
    occupied: Bitboard,
    men: impl Fn(Color) -> (Bitboard, bool),
) -> [u64; 2] {
    if clock <= FADE_FROM {
        return [0; 2];
    }
    let left = FIFTY_MOVE_LIMIT.saturating_sub(clock);
    let passed = (1 << STEPS.partition_point(|&step| step >= left)) - 1;
    Color::ALL.map(|color| {
        let (pawns, can_drop) = men(color);
        if can_drop || (pawns.advance(color) & !occupied).any() { passed << 32 } else { passed }
    })
}
