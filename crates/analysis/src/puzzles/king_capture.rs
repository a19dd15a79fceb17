//! Puzzles of a game whose turns have several moves: the one way to take the king, and their themes.

use aleator_engine::eval::handmade::WORTH;
use aleator_rules::{Move, Piece, Play, Position, Roll};

const CLEARANCE: &str = "clearance";
const TOUR: &str = "tour";
const DEFENCE: &str = "defence";
const QUIET: &str = "quiet";
pub(super) const THEMES: [&str; 4] = [CLEARANCE, TOUR, DEFENCE, QUIET];

/// How much a defence lowers the chance that the next roll takes the king, at the least.
const LEAST_DEFENCE: f64 = 0.25;

/// The moves that take the king with `roll`, if there are several and no other way does it.
pub(super) fn only_win(position: &Position, roll: Roll) -> Option<Vec<Move>> {
    let index = position.variant().index_of(roll).ok()?;
    if !position.king_captures().contains(index) {
        return None;
    }
    let mut wins = Vec::new();
    gather_wins(position, roll, Play::PASS, &mut wins);
    wins.pop().filter(|moves| wins.is_empty() && moves.len() > 1).map(|moves| moves.to_vec())
}

/// Adds the ways to take the king that go on from `begun`, until there are two.
fn gather_wins(position: &Position, dice: Roll, begun: Play, wins: &mut Vec<Play>) {
    for mv in position.legal_moves(dice) {
        let next = position.after_move(Some(dice), mv, false);
        if next.has_lost_king() {
            wins.push(begun.then(mv));
        } else if let Some(left) = next.dice_left().filter(|_| wins.len() < 2) {
            gather_wins(&next, left, begun.then(mv), wins);
        }
    }
}

pub(super) fn themes(position: &Position, roll: Roll, moves: &[Move]) -> Vec<String> {
    let after = position.after(Some(roll), moves, false);
    let at_once = position.moves_for(None);
    let is_cleared = |(index, mv): (usize, &Move)| {
        moves[..index].iter().all(|earlier| earlier.to() != mv.origin()) && !at_once.contains(mv)
    };
    let is_tour = moves.len() > 2 && moves.windows(2).all(|pair| pair[0].to() == pair[1].origin());
    let averted = position.passed().king_capture_chance() - after.king_capture_chance();
    let themes = [
        moves.iter().enumerate().any(is_cleared),
        is_tour,
        !after.has_lost_king() && averted >= LEAST_DEFENCE,
        !after.has_lost_king() && gain(position, roll, moves) == 0,
    ];
    THEMES.iter().zip(themes).filter(|theme| theme.1).map(|theme| (*theme.0).to_owned()).collect()
}

/// What a turn captures and promotes to.
fn gain(position: &Position, roll: Roll, moves: &[Move]) -> i32 {
    let pieces =
        position.along(Some(roll), moves).flat_map(|(at, _, mv)| [at.victim(mv), mv.promotion()]);
    pieces.flatten().filter(|&piece| piece != Piece::King).map(|piece| WORTH[piece.index()]).sum()
}

/// Whether a turn is the one that anybody would look at first: it takes the most that can be taken.
pub(super) fn is_obvious(position: &Position, roll: Roll, moves: &[Move]) -> bool {
    let own = gain(position, roll, moves);
    own > 0 && position.plays(roll).iter().all(|other| gain(position, roll, other) <= own)
}
