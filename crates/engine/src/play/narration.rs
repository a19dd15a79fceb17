//! A game in words, for every front end. Whatever is particular to a variant comes from its rules.

use std::fmt;

use aleator_base::listed;
use aleator_rules::rule_set::InCheck;
use aleator_rules::{
    Board, Color, Effect, Game, Move, Outcome, Piece, Position, Reason, Roll, Sequel, Step, Variant,
};

/// Something that happened in a [`LiveGame`](crate::LiveGame). It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A roll was played, with a move or none.
    Played(Step),
    /// The game went back to an earlier point.
    TakenBack,
    /// This side gave up.
    Resigned(Color),
    /// This side offers a draw, and waits for the answer.
    DrawOffered(Color),
    /// This side plays on.
    DrawDeclined(Color),
    /// Both sides took a draw.
    DrawAgreed,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Event::Played(played) => f.write_str(&step_with_roll(played)),
            Event::TakenBack => f.write_str("Taken back."),
            Event::Resigned(side) => write!(f, "{side} resigns."),
            Event::DrawOffered(side) => write!(f, "{side} offers a draw."),
            Event::DrawDeclined(side) => write!(f, "{side} declines the draw."),
            Event::DrawAgreed => f.write_str("The draw is agreed."),
        }
    }
}

/// What a roll allows, whatever the position: `A queen or a pawn may move.`
pub fn meaning(variant: Variant, roll: Roll) -> String {
    let clause = variant.meaning(roll);
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// How a game stands: `White has rolled QP: a queen or a pawn may move.`
pub fn situation(game: &Game, roll: Option<Roll>) -> String {
    let (position, variant) = (game.position(), game.variant());
    if let Some(outcome) = game.outcome() {
        return format!("The game is over: {outcome}.");
    }
    let check = match position.in_check() {
        true => format!(", in check{},", attempt(position)),
        false => String::new(),
    };
    let state = match roll.or(position.dice_left()) {
        _ if !variant.has_dice() => "is to move".to_owned(),
        Some(left) if position.is_mid_turn() => {
            format!("has {} left: {}", variant.write_roll(left), variant.meaning(left))
        }
        Some(roll) => format!("has rolled {}: {}", variant.write_roll(roll), variant.meaning(roll)),
        None => "is to roll".to_owned(),
    };
    format!("{}{check} {state}.", position.turn())
}

/// What the player must know about a roll before it is played: a check, or that it allows no move.
pub fn warning(position: &Position, roll: Roll) -> Option<String> {
    let side = position.turn();
    if position.legal_moves(roll).is_empty() {
        return Some(format!("{side} {}.", no_move(position, roll)));
    }
    position.in_check().then(|| match tries(position) {
        1 => format!("{side} is in check."),
        _ => format!("{side} is in check, and has a way out{}.", attempt(position)),
    })
}

/// What a step did, where its roll is in sight: `White plays e4.`
pub fn step(step: &Step) -> String {
    format!("{} {}.", step.before.turn(), deed(step))
}

/// The same with its roll: `White rolls QP (queen, pawn) and plays e4.`
fn step_with_roll(played: &Step) -> String {
    let (side, variant) = (played.before.turn(), played.before.variant());
    match played.roll.filter(|_| variant.has_dice() && !played.before.is_mid_turn()) {
        Some(roll) => {
            format!(
                "{side} rolls {} ({}) and {}.",
                variant.write_roll(roll),
                variant.brief(roll),
                deed(played)
            )
        }
        None => step(played),
    }
}

/// The same where room is short: `White rolled QP: e4.` A step with no roll is not told.
pub fn step_in_brief(step: &Step) -> Option<String> {
    let (side, roll) = (step.before.turn(), step.before.variant().write_roll(step.roll?));
    let played = match (step.mv, step.effect) {
        (None, Effect::Reroll) if step.before.in_check() => "no escape".to_owned(),
        (None, _) => "no move".to_owned(),
        (_, Effect::Skip) => format!("{}, {} skipped", step.san(), !side),
        _ => step.san(),
    };
    Some(format!("{side} rolled {roll}: {played}."))
}

/// What the mover did, to follow their name.
fn deed(step: &Step) -> String {
    let before = &step.before;
    match (step.mv, step.roll) {
        (Some(mv), _) if step.effect == Effect::Skip => {
            let (cause, skipped) = (skip_cause(before.board(), mv), !before.turn());
            format!("plays {}, {cause}: {skipped} skips a turn", step.san())
        }
        (Some(mv), _) if before.victim(mv) == Some(Piece::King) => {
            format!("plays {}, which takes the king", step.san())
        }
        (Some(_), _) => format!("plays {}{}", step.san(), unspent(step).unwrap_or_default()),
        (None, Some(roll)) => no_move(before, roll),
        (None, None) => "does not move".to_owned(),
    }
}

/// `, with no move left for a rook`, if the step ends a turn before its dice are spent.
fn unspent(step: &Step) -> Option<String> {
    let ends_turn = step.effect == Effect::Move && step.before.variant().moves_per_turn() > 1;
    let left = step.before.change_from(step.roll.filter(|_| ends_turn)?, step.mv?)?;
    let mut pieces: Vec<Piece> = left.pieces().collect();
    pieces.dedup();
    (!pieces.is_empty()).then(|| format!(", with no move left for a {}", listed(pieces, "or a")))
}

/// What comes of a roll that allows no move, to follow the mover's name.
fn no_move(position: &Position, roll: Roll) -> String {
    let trapped = format!("has no way out of check{}", attempt(position));
    match position.sequel(roll) {
        Sequel::Pass if position.in_check() => trapped + ", so the turn passes",
        Sequel::RollAgain => "has no such move, so rolls again".to_owned(),
        Sequel::Pass => "has no such move, so the turn passes".to_owned(),
        Sequel::Retry if position.tries_left() > 1 => trapped + ", so rolls again",
        Sequel::Retry => trapped + ", so forfeits",
        Sequel::Checkmate => trapped,
        Sequel::Stalemate => "has no move at all".to_owned(),
    }
}

/// The rolls that a player in check may need. Where every roll allows every escape, it is one.
fn tries(position: &Position) -> u8 {
    let set = &position.rules().set;
    if set.in_check == InCheck::Free { 1 } else { set.check_rolls }
}

/// ` on try 2 of 3`, for a player in check who has more than one.
fn attempt(position: &Position) -> String {
    match tries(position) {
        1 => String::new(),
        tries => format!(" on try {} of {tries}", tries - position.tries_left() + 1),
    }
}

pub fn headline(outcome: Outcome) -> String {
    outcome.winner.map_or("A draw".to_owned(), |winner| format!("{winner} wins"))
}

/// Why the game ended, as a sentence.
pub fn ending(game: &Game, outcome: Outcome) -> String {
    let loser = outcome.winner.map_or(game.position().turn(), |winner| !winner);
    match outcome.reason {
        Reason::Resignation => format!("{loser} resigned."),
        Reason::Time if outcome.winner.is_some() => format!("{loser} ran out of time."),
        Reason::Fault => "An engine crashed, hung or made an illegal move.".to_owned(),
        _ => ending_in_brief(game, outcome) + ".",
    }
}

/// The same in the words of a result's comment: `White mates`, `Draw by repetition`.
pub fn ending_in_brief(game: &Game, outcome: Outcome) -> String {
    let stuck = game.position().turn();
    let is_failure = |step: &&Step| step.mv.is_none() && step.before.turn() == stuck;
    let failures = game.steps().iter().rev().take_while(is_failure);
    let mut rolls: Vec<_> =
        failures.filter_map(|step| Some(game.variant().write_roll(step.roll?))).collect();
    rolls.reverse();
    let rolled = match rolls.is_empty() {
        true => String::new(),
        false => format!(": {stuck} rolled {} and had no move", rolls.join(", ")),
    };
    match (outcome.reason, outcome.winner) {
        (Reason::Checkmate, Some(winner)) => format!("{winner} mates{rolled}"),
        (Reason::Forfeit, Some(winner)) => format!("{winner} wins by forfeit{rolled}"),
        (Reason::KingCaptured, Some(winner)) => format!("{winner} takes the king"),
        (Reason::Stalemate, _) => format!("Stalemate{rolled}"),
        (Reason::Material, _) => "Draw by insufficient material".to_owned(),
        (Reason::FiftyMoves, _) => "Draw by the fifty-move rule".to_owned(),
        (Reason::Time, None) => "Draw: a flag fell, and the other side cannot win".to_owned(),
        (reason, Some(winner)) => format!("{winner} wins by {reason}"),
        (reason, None) => format!("Draw by {reason}"),
    }
}

/// Why a move earns a skip, to follow the move.
fn skip_cause(board: &Board, mv: Move) -> String {
    match board.is_castling(mv) {
        true => "castling on its double".to_owned(),
        false => format!("a {} move on its double", board.mover(mv)),
    }
}
