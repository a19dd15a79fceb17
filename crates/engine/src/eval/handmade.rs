//! Material and squares. It plays ordinary chess, orders moves, and is the networks' yardstick.

use aleator_rules::{Board, Color, Move, Piece, Rules, Square};

use super::{LOGIT, Value, from_logit};

/// In centipawns. A king is never lost.
pub const WORTH: [i32; 6] = [100, 320, 330, 500, 900, 0];

/// What each piece is worth on each square, as White sees the board.
static SQUARES: [[i32; 64]; 6] = {
    const CENTRAL: [i32; 8] = [0, 2, 3, 4, 4, 3, 2, 0];
    const ADVANCED: [i32; 8] = [0, 0, 4, 12, 28, 60, 110, 0];
    let mut table = [[0; 64]; 6];
    let mut i = 0;
    while i < 6 * 64 {
        let (piece, file, rank) = (i / 64, i % 8, i / 8 % 8);
        let centre = CENTRAL[file] + CENTRAL[rank] - 4;
        table[piece][i % 64] = WORTH[piece]
            + match Piece::from_index(piece) {
                Piece::Pawn if rank > 1 => ADVANCED[rank] + 3 * CENTRAL[file],
                Piece::Knight => 8 * centre,
                Piece::Bishop => 5 * centre,
                Piece::Rook => 2 * CENTRAL[file] + if rank == 6 { 20 } else { 0 },
                Piece::Queen => 2 * centre,
                Piece::Pawn | Piece::King => 0,
            };
        i += 1;
    }
    table
};

#[inline(always)]
pub(super) fn on_square(color: Color, piece: Piece, square: Square) -> i32 {
    SQUARES[piece.index()][square.index() ^ color.pick(0, 56)]
}

#[inline(always)]
fn side_total(rules: &Rules, board: &Board, color: Color) -> i32 {
    let mut total = 0;
    for piece in Piece::RESERVE {
        let placed = board.of(color, piece).into_iter().map(|at| on_square(color, piece, at));
        total += placed.sum::<i32>();
        if rules.has_reserves() {
            total += i32::from(board.reserve(color, piece)) * WORTH[piece.index()] / 3;
        }
    }
    // The king keeps home while there is an enemy queen, and heads for the centre afterwards.
    let king = board.king(color);
    total
        + if board.of(!color, Piece::Queen).any() || rules.has_reserves() {
            -20 * i32::from(color.pick(king.rank(), 7 - king.rank()))
        } else {
            on_square(color, Piece::Bishop, king) - WORTH[Piece::Bishop.index()]
        }
}

pub(super) fn evaluate(rules: &Rules, board: &Board) -> Value {
    // Dice make a lead in material much less sure to win.
    let centipawns_per_logit = if rules.has_dice() { 480 } else { 174 };
    let lead = side_total(rules, board, board.turn()) - side_total(rules, board, !board.turn());
    from_logit(lead * (LOGIT / centipawns_per_logit))
}

/// Roughly what a legal move gains at once, in centipawns.
#[inline(always)]
pub fn gain(board: &Board, mv: Move) -> i32 {
    let (us, piece) = (board.turn(), board.mover(mv));
    let left = mv.from().map_or(WORTH[piece.index()] / 3, |from| on_square(us, piece, from));
    let taken = board.victim(mv).map_or(0, |victim| on_square(!us, victim, mv.to()));
    on_square(us, mv.promotion().unwrap_or(piece), mv.to()) - left + taken
}
