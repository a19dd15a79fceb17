//! Following a turn of several moves, wherever the writer has put its roll.

use aleator_base::{Result, refuse};
use aleator_rules::{Game, Position, Roll, Step};

use super::NO_REROLL;
use super::parsed::ParsedTurn;
use crate::FORGOTTEN_ROLL;

/// The roll written beside a move. Spaces may part its dice, as in `[%roll 5 3 1]`.
fn written_roll(parsed: &ParsedTurn) -> Option<String> {
    Some(parsed.rolls.concat()).filter(|roll| !roll.is_empty() && roll != FORGOTTEN_ROLL)
}

/// Gives the first move of a turn its roll: the one written beside it, or else the dice that the
/// turn's moves spend if that is all of them, one written beside a `later` move, or that `offered`.
pub(super) fn supply_roll(
    position: &Position,
    parsed: &mut ParsedTurn,
    later: &[ParsedTurn],
    offered: Option<Roll>,
) {
    let most = position.variant().moves_per_turn();
    let is_one_roll = parsed.rolls.len() <= 1 || parsed.rolls.iter().all(|die| die.len() == 1);
    if most == 1 || !is_one_roll {
        return;
    }
    let mut roll = written_roll(parsed);
    if roll.is_none() && position.dice_left().is_none() && !parsed.is_null() {
        let goes_on = |next: &&ParsedTurn| next.black.is_none() && !next.is_null();
        let sequel = || later.iter().take(most - 1).take_while(goes_on);
        let moves = [&*parsed].into_iter().chain(sequel()).map(|word| word.mv.as_str());
        roll = (roll_spent_by(position, moves).map(|roll| roll.to_string()))
            .or_else(|| sequel().find_map(written_roll))
            .or_else(|| Some(offered?.to_string()));
    }
    if let Some(roll) = roll {
        parsed.rolls = vec![roll];
    }
}

/// The roll that the first of `moves` spend, if they spend a whole one.
fn roll_spent_by<'a>(start: &Position, moves: impl Iterator<Item = &'a str>) -> Option<Roll> {
    let (mut position, mut spent) = (*start, Vec::new());
    for text in moves {
        let mv = position.read_move(None, text).ok()?;
        spent.extend(position.dice_spent(mv));
        if spent.len() == start.variant().dice() {
            return Roll::of_pieces(spent);
        }
        position = position.after_move(None, mv, false).passed();
    }
    None
}

/// Beside a turn's later move may stand the dice that are left, or the whole roll again.
pub(super) fn check_later_roll(game: &Game, parsed: &ParsedTurn) -> Result<()> {
    let position = *game.position();
    if parsed.rolls.len() > 1 {
        refuse!(Illegal, "{NO_REROLL}");
    }
    if let Some(text) = written_roll(parsed) {
        let first = game.steps().iter().rfind(|step| !step.before.is_mid_turn());
        let is_repeat = |roll| first.is_some_and(|step| step.roll == Some(roll));
        if !position.variant().parse_roll(&text).is_ok_and(is_repeat) {
            position.parse_roll(&text)?;
        }
    }
    Ok(())
}

/// Whether a variation that opens with `first` stands for only the `last` move of a turn, as in
/// ordinary PGN, and not for the turn from its `start`. A number or a whole roll speaks for the turn.
pub(super) fn replaces_only_move(start: &Step, last: &Step, first: &ParsedTurn) -> bool {
    let fits = |step: &Step| step.before.read_move(step.roll, &first.mv).is_ok();
    last.before != start.before
        && last.before.is_mid_turn()
        && match written_roll(first) {
            Some(roll) => last.before.parse_roll(&roll).is_ok(),
            None => fits(last) && !(first.number.is_some() && fits(start)),
        }
}
