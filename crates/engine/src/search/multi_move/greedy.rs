//! The usual baseline among programs for this game.

use aleator_rules::multi_move::TurnState;
use aleator_rules::{Dice, Piece, Play, Position, Roll};

const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 0];

/// The moves of a turn that takes the king, or else leaves the greatest lead in material. `dice`
/// choose among equals.
pub fn greedy(position: &Position, roll: Roll, dice: &mut Dice) -> Play {
    let state = position.rolled_state(roll);
    if let Some(win) = state.winning_turn() {
        return win.moves;
    }
    let lead = |end: &TurnState| -> i32 {
        let count = |color, piece| end.of(color, piece).len() as i32;
        let surplus = |piece| count(state.turn(), piece) - count(end.turn(), piece);
        Piece::ALL.into_iter().map(|piece| WORTH[piece.index()] * surplus(piece)).sum()
    };
    let mut turns = state.quiet_turns();
    let most = turns.iter().map(|turn| lead(&turn.end)).max();
    turns.retain(|turn| Some(lead(&turn.end)) == most);
    turns[dice.below(turns.len())].moves
}
