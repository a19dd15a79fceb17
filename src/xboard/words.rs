//! What the player reads: the roll, what has happened since their move, thinking and the result.
//!
//! XBoard looks for certain words anywhere in a line. "Draw" ends the game, for one, so it appears
//! only in a result.

use crate::board::Color;
use crate::engine::{Analysis, Score};
use crate::game::{Effect, Game, Outcome, Reason, Step};
use crate::rules::{Position, Roll, Token, Variant};

/// How many tokens the title recalls at most.
const RECALLED: usize = 4;
const MATE_SCORE: i32 = 100_000;

/// The roll and what it allows, short enough for the line above the board.
pub(super) fn roll_in_brief(position: &Position, roll: Roll) -> String {
    if position.variant() == Variant::SixSpells {
        const SPELLS: [&str; 6] =
            ["pawns sidestep", "knight jumps", "cannon", "put back", "must capture", "no captures"];
        let spell = roll.faces().map(|face| SPELLS[usize::from(face) - 1]).collect::<String>();
        return format!("Roll {roll}: {spell} [{}]", position.reserve_letters(position.turn()));
    }
    let names: Vec<_> = roll.pieces().map(|piece| piece.to_string()).collect();
    match roll.is_double() {
        true => format!("Roll {roll}: any; {} goes again", names[0]),
        false => format!("Roll {roll}: {}", names.join(" or ")),
    }
}

/// The roll and what it allows, as a sentence for a dialog.
pub(super) fn roll_in_full(position: &Position, roll: Roll) -> String {
    format!("{} rolls {roll}: {}.", position.turn(), position.variant().meaning(roll))
}

/// The window's title: what the player may have missed, their roll, and both reserves.
pub(super) fn title(game: &Game, roll: Roll) -> String {
    let (position, turn) = (game.position(), game.position().turn());
    let mut title = format!("{}{turn} rolls {roll}.", story(game, turn));
    let reserves = Color::ALL.map(|color| position.reserve_letters(color)).concat();
    if !reserves.is_empty() {
        title += &format!(" Reserves [{reserves}]");
    }
    title
}

/// The tokens since `player` last moved, each as a sentence.
fn story(game: &Game, player: Color) -> String {
    let steps = game.steps();
    let is_own_move = |step: &&Step| step.before.turn() == player && step.mv.is_some();
    let news = steps.iter().rev().take(RECALLED).take_while(|step| !is_own_move(step)).count();
    let tell = |step: &Step| {
        let (turn, roll) = (step.before.turn(), step.roll?);
        let played = match (step.mv, step.effect) {
            (None, Effect::Reroll) => "no escape".to_owned(),
            (None, _) => "no move".to_owned(),
            (_, Effect::Skip) => format!("{}, {} skipped", step.san(), !turn),
            _ => step.san(),
        };
        Some(format!("{turn} rolled {roll}: {played}. "))
    };
    match steps.last() {
        Some(step) if news == 0 && step.effect == Effect::Skip => format!("{} skipped. ", !player),
        _ => steps[steps.len() - news..].iter().filter_map(tell).collect(),
    }
}

/// The line that ends the game.
pub(super) fn result(game: &Game, outcome: Outcome) -> String {
    let stuck = game.position().turn();
    let last = game.steps().iter().rev().take_while(|step| step.mv.is_none());
    let last = last.take_while(|step| step.before.turn() == stuck);
    let mut rolls: Vec<_> = last.filter_map(|step| Some(step.roll?.to_string())).collect();
    rolls.reverse();
    let rolled = match rolls.is_empty() {
        true => String::new(),
        false => format!(": {stuck} rolled {} and had no move", rolls.join(", ")),
    };
    let reason = match outcome.reason {
        Reason::Checkmate => format!("{} mates{rolled}", !stuck),
        Reason::Forfeit => format!("{} wins by forfeit{rolled}", !stuck),
        Reason::Stalemate => format!("Stalemate{rolled}"),
        Reason::Material => "Draw by insufficient material".to_owned(),
        Reason::FiftyMoves => "Draw by the fifty-move rule".to_owned(),
        other => format!("Draw by {other}"),
    };
    format!("{} {{{reason}}}", outcome.result())
}

/// Thinking output: the best line, or before the roll a line for each roll and then the whole.
pub(super) fn thinking(position: &Position, roll: Option<Roll>, analysis: &Analysis) -> String {
    let (depth, nodes, centiseconds) =
        (analysis.depth, analysis.nodes, analysis.time.as_millis() / 10);
    let line = |score: Score, text: String| {
        let score =
            score.mate().map_or(score.centipawns(), |moves| moves + moves.signum() * MATE_SCORE);
        format!("{depth} {score} {centiseconds} {nodes} {text}")
    };
    let lines =
        analysis.lines.iter().map(|found| line(found.score, variation(position, &found.pv)));
    let whole = roll.is_none().then(|| {
        line(analysis.score, format!("(before the roll: {:.1}%)", 100.0 * analysis.score.expect()))
    });
    lines.chain(whole).collect::<Vec<_>>().join("\n")
}

/// Tokens in SAN, as in `(51)Qh5 (32)Nf6`. XBoard would read a bare number as part of the line's head.
fn variation(start: &Position, tokens: &[Token]) -> String {
    Game::spell_out(start, tokens, "").collect::<Vec<_>>().join(" ")
}
