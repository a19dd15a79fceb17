//! What a puzzle is about.

use aleator_engine::eval::handmade::WORTH;
use aleator_rules::rule_set::Spell;
use aleator_rules::{Color, Move, Piece, Position, Roll, Variant};

use super::king_capture;

const SKIP: &str = "skip";
const FORFEIT: &str = "forfeit";
const SACRIFICE: &str = "sacrifice";
const QUIET: &str = "quiet";

/// The least that a sacrifice gives up: the exchange, in hundredths of a pawn.
const LEAST_SACRIFICE: i32 = 170;
/// The least chance of a forfeit for which a check is said to play for one.
const LEAST_FORFEIT: f64 = 0.1;

pub(super) fn possible(variant: Variant) -> Vec<&'static str> {
    if variant.moves_per_turn() > 1 {
        return king_capture::THEMES.to_vec();
    }
    let spells =
        variant.rolls().iter().filter_map(|&roll| variant.rules().spell(roll)).map(Spell::name);
    let own = [
        variant.rules().has_skips().then_some(SKIP),
        (variant.rules().set.check_rolls > 1).then_some(FORFEIT),
    ];
    spells.chain(own.into_iter().flatten()).chain([SACRIFICE, QUIET]).collect()
}

pub(super) fn of(position: &Position, roll: Roll, key: Move, needs_spell: bool) -> Vec<String> {
    let skips = position.earns_skip(roll, key);
    let after = position.after_move(None, key, skips);
    let is_forcing = position.victim(key).is_some() || is_attacked(&after, !position.turn());
    let is_quiet = !is_forcing
        && !skips
        && !is_attacked(position, position.turn())
        && key.promotion().is_none();
    let themes = [
        position.rules().spell(roll).filter(|_| needs_spell).map(Spell::name),
        skips.then_some(SKIP),
        plays_for_forfeit(&after).then_some(FORFEIT),
        (!skips && material_given(position, key) >= LEAST_SACRIFICE).then_some(SACRIFICE),
        is_quiet.then_some(QUIET),
    ];
    themes.into_iter().flatten().map(str::to_owned).collect()
}

/// Whether a side's king is attacked, which in a game with no check the board does not note.
fn is_attacked(position: &Position, side: Color) -> bool {
    let board = position.board();
    board.attackers(board.king(side), !side, board.occupied()).any()
}

fn plays_for_forfeit(after: &Position) -> bool {
    after.rules().set.check_rolls > 1
        && !after.is_checkmate()
        && 1.0 - after.survival() >= LEAST_FORFEIT
}

/// What `mv` loses if ordinary captures on its square follow, for as long as they pay.
fn material_given(position: &Position, mv: Move) -> i32 {
    -captured(position, mv) + exchange(&position.after_move(None, mv, false), mv)
}

fn captured(position: &Position, mv: Move) -> i32 {
    let worth = |piece: Option<Piece>| piece.map_or(0, |piece| WORTH[piece.index()]);
    worth(position.board().victim(mv)) + worth(mv.promotion())
}

/// What the side to move gains by taking the piece that `last` has moved, with its least piece.
fn exchange(position: &Position, last: Move) -> i32 {
    // Where the rules let a king step into an attack, it still does not pay.
    let is_safe = |&mv: &Move| !position.after_move(None, mv, false).board().exposes_king();
    let captures = position.ordinary_moves().into_iter().filter(|mv| mv.to() == last.to());
    let captures = captures.filter(|mv| position.victim(*mv) != Some(Piece::King) && is_safe(mv));
    let least = captures.min_by_key(|&mv| position.board().mover(mv));
    least.map_or(0, |mv| (-material_given(position, mv)).max(0))
}

/// Whether a move is one that anybody would look at first: an ordinary capture or promotion that
/// gives nothing up.
pub(super) fn is_obvious(position: &Position, roll: Roll, mv: Move) -> bool {
    captured(position, mv) > 0
        && position.ordinary_moves().contains(&mv)
        && !position.earns_skip(roll, mv)
        && material_given(position, mv) < LEAST_SACRIFICE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_theme_is_found_where_it_is_and_nowhere_else() {
        for (variant, fen, roll, key, expected) in [
            (Variant::SixSpells, "kbK5/pp6/1P6/8/8/8/8/R7[] w", "6", "a1a6", "sacrifice quiet"),
            (Variant::SixSpells, "kbK5/pp6/1P6/8/8/8/8/R7[] w", "6", "a1a2", "quiet"),
            (Variant::Diced, "4k3/8/8/8/8/8/8/K6R w", "42", "h1e1", "forfeit"),
            (Variant::Diced, "4k3/8/8/8/8/8/8/K6R w", "44", "h1h7", "skip"),
            (Variant::Diced, "6k1/5ppp/8/8/8/8/8/R3K3 w", "41", "a1a8", ""),
            (Variant::Diced, "3r2k1/8/8/8/8/8/3R4/3RK3 w", "41", "d2d7", "quiet"),
            (Variant::Diced, "3rk3/8/8/8/8/8/3R4/3RK3 w", "41", "d2d7", "sacrifice quiet"),
            (Variant::OneDie, "4k3/8/8/8/8/8/3R4/3RK3 w", "4", "d2d7", "quiet"),
            (Variant::OneDie, "4k3/8/8/8/8/8/3R4/4K3 w", "4", "d2d8", "sacrifice"),
        ] {
            let position = Position::from_fen(variant, fen).unwrap();
            let found =
                of(&position, variant.parse_roll(roll).unwrap(), key.parse().unwrap(), false);
            assert_eq!(found.join(" "), expected, "{fen} {key}");
        }
    }
}
