//! The game in sentences, so that the page can explain the rules without knowing them.

use crate::game::{Effect, Game, Outcome, Reason, Step};
use crate::rules::{NoMove, Position, Roll};

/// What a roll allows, whatever the position.
pub(super) fn meaning(position: &Position, roll: Roll) -> String {
    let clause = position.variant.meaning(roll);
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// What the player must know about a roll before it is played: a check, or that it allows no move.
pub(super) fn roll(position: &Position, roll: Roll, has_move: bool) -> Option<String> {
    let side = position.turn();
    let tries = position.variant.tries();
    let attempt = format!("roll {} of {tries}", position.board.failed_rolls + 1);
    if has_move {
        return position.in_check().then(|| match tries {
            1 => format!("{side} is in check."),
            _ => format!("{side} is in check, and {attempt} finds a way out."),
        });
    }
    Some(match position.no_move(roll) {
        NoMove::Pass => format!("{side} has no such move, so the turn passes."),
        NoMove::Retry if position.tries_left() > 1 => {
            format!("No way out of check on {attempt}. {side} rolls again.")
        }
        NoMove::Retry => format!("No way out of check on {attempt}. {side} forfeits."),
        NoMove::Checkmate => format!("That leaves {side} no way out of check."),
        NoMove::Stalemate => format!("That leaves {side} no move at all."),
    })
}

/// What a step did.
pub(super) fn step(step: &Step, san: &str) -> String {
    let side = step.before.turn();
    match (step.effect, step.roll) {
        (Effect::Move, _) => format!("{side} plays {san}."),
        (Effect::Skip, _) => {
            let piece = step.mv.map(|mv| step.before.board.mover(mv).to_string());
            let piece = piece.filter(|_| !san.starts_with('O')).unwrap_or("castling".to_owned());
            format!("{side} plays {san}, a {piece} move on its double: {} skips a turn.", !side)
        }
        (_, Some(thrown)) => roll(&step.before, thrown, false).unwrap_or_default(),
        (_, None) => format!("{side} does not move."),
    }
}

pub(super) fn headline(outcome: Outcome) -> String {
    outcome.winner.map_or("A draw".to_owned(), |winner| format!("{winner} wins"))
}

/// Why the game ended.
pub(super) fn ending(game: &Game, outcome: Outcome) -> String {
    let stuck = game.position().turn();
    let loser = outcome.winner.map_or(stuck, |winner| !winner);
    let by_roll = game.steps().last().filter(|step| step.mv.is_none()).and_then(|step| step.roll);
    match (outcome.reason, by_roll) {
        (Reason::Checkmate, Some(roll)) => {
            format!("Checkmate: {loser} rolled {roll}, which allows no way out of check.")
        }
        (Reason::Checkmate, None) => format!("Checkmate: {loser} has no way out of check."),
        (Reason::Forfeit, _) => format!("Forfeit: three rolls gave {loser} no way out of check."),
        (Reason::Stalemate, _) => format!("Stalemate: {stuck} has no move, and is not in check."),
        (Reason::Material, _) => "Too little material is left to win with.".to_owned(),
        (Reason::Repetition, _) => "The position has been repeated too often.".to_owned(),
        (Reason::FiftyMoves, _) => "The fifty-move rule ends the game.".to_owned(),
        (Reason::Resignation, _) => format!("{loser} resigned."),
        (Reason::Agreement, _) => "The players agreed to it.".to_owned(),
        (Reason::Time, _) => "A player's time ran out.".to_owned(),
        (Reason::Adjudication, _) => "The result was adjudicated.".to_owned(),
        (Reason::Abandonment, _) => "The game was abandoned.".to_owned(),
        (Reason::Fault, _) => "An engine crashed, hung or made an illegal move.".to_owned(),
    }
}
