//! How a game stands, in words.

use crate::game::Game;
use crate::rules::Roll;

/// A line that says how a game stands, such as `White is to roll.`
pub(in crate::cli) fn situation(game: &Game, roll: Option<Roll>) -> String {
    let (position, variant) = (game.position(), game.variant());
    if let Some(outcome) = game.outcome() {
        return format!("The game is over: {outcome}.");
    }
    let check = match (position.in_check(), variant.tries(), position.tries_left()) {
        (false, ..) => String::new(),
        (true, 1, _) => ", in check,".to_owned(),
        (true, tries, left) => format!(", in check on try {} of {tries},", tries - left + 1),
    };
    let state = match roll {
        _ if !variant.has_dice() => "is to move".to_owned(),
        Some(roll) => format!("has rolled {roll}: {}", variant.meaning(roll)),
        None => "is to roll".to_owned(),
    };
    format!("{}{check} {state}.", position.turn())
}
