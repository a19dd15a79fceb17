//! The men within two squares of each king, by their offset from it. A shelter or an attack is much
//! the same wherever the king stands, and so need be learned only once.

use aleator_rules::{Bitboard, Board, Color, Piece, attacks};

/// Room for 25 offsets of five kinds of each side.
pub(super) const PAIRS: usize = 4;

/// Fills the [`PAIRS`]. Each king is seen from its own side and turned to the queen's wing.
#[inline(always)]
pub(super) fn planes(board: &Board, pairs: &mut [[u64; 2]]) {
    pairs.fill([0; 2]);
    for color in Color::ALL {
        let king = board.king(color);
        let flip = color.pick(0, 56) | if king.file() > 3 { 7 } else { 0 };
        let ring = attacks::king(king);
        let wide = ring | ring.west() | ring.east();
        let near = wide | Bitboard(wide.0 << 8 | wide.0 >> 8);
        for square in near & board.occupied() & !board.pieces(Piece::King) {
            // Counted from the corner of the five by five squares.
            let place = (square.index() ^ flip) + 18 - (king.index() ^ flip);
            let enemy = usize::from(!board.side(color).contains(square));
            let input =
                25 * (5 * enemy + board.occupant(square).index()) + place / 8 * 5 + place % 8;
            pairs[input / 64 % PAIRS][color.index()] |= 1 << (input % 64);
        }
    }
}
