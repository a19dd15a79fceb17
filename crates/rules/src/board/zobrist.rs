//! The random numbers whose XOR is a position's key.

use super::{Color, Piece, Square};

/// SplitMix64, so that keys, and with them node counts, are the same on every machine.
const fn numbers<const N: usize>(block: u64) -> [u64; N] {
    let mut numbers = [0; N];
    let mut i = 0;
    while i < N {
        let mut z = ((block << 32) + i as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        numbers[i] = z ^ z >> 31;
        i += 1;
    }
    numbers
}

static PIECES: [u64; 12 * 64] = numbers(0);
static RESERVES: [u64; 12 * 32] = numbers(1);
static CASTLING: [u64; 16] = numbers(2);
static EN_PASSANT: [u64; 8] = numbers(3);
static FAILED_ROLLS: [u64; 4] = numbers(4);
pub(super) const BLACK_TO_MOVE: u64 = numbers::<1>(5)[0];

#[inline(always)]
pub(crate) fn piece(color: Color, piece: Piece, square: Square) -> u64 {
    PIECES[(color.index() * 6 + piece.index()) * 64 + square.index()]
}

/// The key of one more such piece in a reserve that already holds `held`.
#[inline(always)]
pub(super) fn reserve(color: Color, piece: Piece, held: u8) -> u64 {
    RESERVES[(color.index() * 6 + piece.index()) * 32 + usize::from(held % 32)]
}

#[inline(always)]
pub(super) fn castling(rights: u8) -> u64 {
    CASTLING[usize::from(rights % 16)]
}

#[inline(always)]
pub(super) fn en_passant(square: Square) -> u64 {
    EN_PASSANT[usize::from(square.file())]
}

#[inline(always)]
pub(super) fn failed_rolls(count: u8) -> u64 {
    FAILED_ROLLS[usize::from(count % 4)]
}
