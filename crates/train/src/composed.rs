//! Positions that ordinary games seldom or never reach: odds games, compositions and endings.

use aleator_engine::eval::FADE_FROM;
use aleator_rules::{
    Bitboard, Dice, FIFTY_MOVE_LIMIT, Piece, Position, Square, Variant, scattered,
};

/// Of the composed starts, the odds games. The others are scattered men.
const ODDS_GAMES: f64 = 0.3;
/// Of the scattered starts and the endings, those whose halfmove clock is late.
const LATE: f64 = 0.55;
/// How many more endings are made from one of four men.
const RELATED_ENDINGS: usize = 14;
/// The most men, kings aside, that are scattered.
const MOST_SCATTERED: usize = 12;
/// Pawns come three times, since most real endings have some.
const BAG: [Piece; 7] = [
    Piece::Pawn,
    Piece::Pawn,
    Piece::Pawn,
    Piece::Knight,
    Piece::Bishop,
    Piece::Rook,
    Piece::Queen,
];

/// A start for a training game. The game may be over there already.
pub(super) fn start(variant: Variant, dice: &mut Dice) -> Position {
    if dice.fraction() < ODDS_GAMES {
        return odds(variant, dice);
    }
    // The lower of two draws: few men are furthest from what ordinary games teach.
    let men = 1 + dice.below(MOST_SCATTERED).min(dice.below(MOST_SCATTERED));
    let mut position = scattered(variant, men, &BAG, dice);
    if variant.rules().has_reserves() && dice.below(2) == 0 {
        for _ in 0..=dice.below(4) {
            position.board_mut().add_to_reserve(dice.color(), BAG[dice.below(BAG.len())]);
        }
    }
    if dice.fraction() < LATE { late(position, dice) } else { position }
}

/// Some positions of the kings and one or two men, as the tables have. Those of two differ in where the
/// weaker man stands, since a table's file is slow to read and keeps such boards together.
pub(super) fn endings(variant: Variant, dice: &mut Dice) -> Vec<Position> {
    let men = if dice.below(8) == 0 { 1 } else { 2 };
    let held = variant.rules().has_reserves() && dice.below(8) == 0;
    let mut position = scattered(variant, men - usize::from(held), &Piece::RESERVE, dice);
    if held {
        position.board_mut().add_to_reserve(dice.color(), Piece::RESERVE[dice.below(5)]);
    }
    let mut positions = vec![position];
    let tries = if men == 2 && !held { RELATED_ENDINGS } else { 0 };
    positions.extend((0..tries).filter_map(|_| with_weakest_elsewhere(position, dice)));
    let clocked = |position| if dice.fraction() < LATE { late(position, dice) } else { position };
    positions.into_iter().map(clocked).collect()
}

fn with_weakest_elsewhere(mut position: Position, dice: &mut Dice) -> Option<Position> {
    let (takes_king, board) = (position.rules().takes_king(), position.board_mut());
    let from = board.occupied().into_iter().min_by_key(|&square| board.occupant(square))?;
    let ((color, piece), to) =
        (board.piece_at(from)?, Square::at(dice.below(8) as _, dice.below(8) as _));
    if board.occupied().contains(to) || piece == Piece::Pawn && Bitboard::END_RANKS.contains(to) {
        return None;
    }
    board.toggle(color, piece, from);
    board.toggle(color, piece, to);
    board.settle(dice.color(), 0, None);
    let is_legal = !board.exposes_king();
    if takes_king {
        board.forget_checks();
    }
    is_legal.then_some(position)
}

/// The position at a random clock that matters, most often near the limit.
pub(super) fn late(mut position: Position, dice: &mut Dice) -> Position {
    let clocks = usize::from(FIFTY_MOVE_LIMIT - FADE_FROM - 1);
    position.board_mut().halfmove_clock =
        FADE_FROM + 1 + dice.below(clocks).max(dice.below(clocks)) as u16;
    position
}

/// A start from which men have been taken, or the usual one if that leaves a king open to attack.
pub(super) fn settled(mut start: Position) -> Position {
    let (variant, board) = (start.variant(), start.board_mut());
    board.settle(board.turn(), board.castling(), None);
    if board.in_check() || board.exposes_king() { Position::start(variant) } else { start }
}

/// The usual start less one to three men, each of which may be in reserve if the game has one.
fn odds(variant: Variant, dice: &mut Dice) -> Position {
    let mut start = Position::start(variant);
    let board = start.board_mut();
    for _ in 0..=dice.below(3) {
        let (color, piece) = (dice.color(), BAG[dice.below(BAG.len())]);
        let squares: Vec<Square> = board.of(color, piece).into_iter().collect();
        if !squares.is_empty() {
            board.toggle(color, piece, squares[dice.below(squares.len())]);
            if variant.rules().has_reserves() && dice.below(4) == 0 {
                board.add_to_reserve(color, piece);
            }
        }
    }
    settled(start)
}
