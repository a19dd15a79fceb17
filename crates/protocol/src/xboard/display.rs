//! The game's narration, fitted to the places where XBoard shows text; and the engine's thinking.
//!
//! XBoard looks for certain words anywhere in a line. "Draw" ends the game, for one, so it appears
//! only in a result.

use aleator_engine::play::narration;
use aleator_engine::{Analysis, Score};
use aleator_rules::{Color, Effect, Game, Outcome, Position, Roll, Step, Token};

/// How many tokens the title recalls at most.
const RECALLED: usize = 4;
const MATE_SCORE: i32 = 100_000;

/// The roll and what it allows, short enough for the line above the board.
pub(super) fn roll_in_brief(position: &Position, roll: Roll) -> String {
    let text =
        format!("Roll {}: {}", position.variant().write_roll(roll), position.variant().brief(roll));
    match position.rules().has_reserves() {
        true => format!("{text} [{}]", position.reserve_letters(position.turn())),
        false => text,
    }
}

/// The window's title: what the player may have missed, their roll, and both reserves.
pub(super) fn title(game: &Game, roll: Roll) -> String {
    let (position, turn) = (game.position(), game.position().turn());
    let mut title =
        format!("{}{turn} rolls {}.", story(game, turn), game.variant().write_roll(roll));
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
    let tell = |step| Some(narration::step_in_brief(step)? + " ");
    match steps.last() {
        Some(step) if news == 0 && step.effect == Effect::Skip => format!("{} skipped. ", !player),
        _ => steps[steps.len() - news..].iter().filter_map(tell).collect(),
    }
}

/// The line that ends the game.
pub(super) fn result(game: &Game, outcome: Outcome) -> String {
    format!("{} {{{}}}", outcome.result(), narration::ending_in_brief(game, outcome))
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
