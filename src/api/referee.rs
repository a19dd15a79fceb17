//! What the page needs to show a game, and to offer the moves of a roll.

use serde::Deserialize;
use serde_json::{Value, json};

use super::line::{Line, LineStep, Side, read_roll};
use super::narrate;
use crate::board::Move;
use crate::error::Result;
use crate::game::{Game, Step};
use crate::rules::{Dice, Position, Variant};

/// Every position and step of a line, and its outcome.
pub(super) fn view(line: &Line) -> Result<Value> {
    let game = line.replay()?;
    let (variant, now) = (game.variant(), game.position());
    let rolls = variant.rolls().iter().map(|&roll| {
        let meaning = narrate::meaning(now, roll);
        json!({ "roll": roll.to_string(), "chance": variant.chance(roll), "meaning": meaning })
    });
    let positions = game.steps().iter().map(|step| &step.before).chain([now]);
    Ok(json!({
        "variant": variant.to_string(),
        "title": variant.title(),
        "dice": variant.dice(),
        "rolls": rolls.collect::<Value>(),
        "positions": positions.map(position).collect::<Value>(),
        "played": game.steps().iter().map(played).collect::<Value>(),
        "outcome": outcome(&game),
        "note": line.start()?.1,
    }))
}

fn position(position: &Position) -> Value {
    let turn = position.turn();
    json!({
        "fen": position.to_string(),
        "turn": Side::from(turn),
        "number": position.board.move_number,
        "check": position.in_check().then(|| position.board.king(turn).to_string()),
    })
}

fn played(step: &Step) -> Value {
    let san = step.san();
    json!({
        "step": LineStep::of(step),
        "says": narrate::step(step, &san),
        "san": san,
        "effect": step.effect.word(),
        "spell": step.mv.is_some_and(|mv| !ordinary_moves(&step.before).contains(&mv)),
    })
}

fn outcome(game: &Game) -> Option<Value> {
    let outcome = game.outcome()?;
    Some(json!({
        "winner": outcome.winner.map(Side::from),
        "result": outcome.result(),
        "headline": narrate::headline(outcome),
        "says": narrate::ending(game, outcome),
    }))
}

/// The moves that ordinary chess would allow. Any other is a spell.
fn ordinary_moves(position: &Position) -> Vec<Move> {
    Position { variant: Variant::Chess, ..*position }.moves_for(None)
}

/// Asks what a roll allows at the end of a line. With no roll, one is thrown.
#[derive(Debug, Deserialize)]
pub(super) struct TurnRequest {
    line: Line,
    roll: Option<String>,
}

impl TurnRequest {
    pub fn answer(&self) -> Result<Value> {
        let game = self.line.replay()?;
        game.check_open()?;
        let position = game.position();
        let given = read_roll(&game, self.roll.as_deref())?;
        let roll = given.unwrap_or_else(|| Dice::from_system().roll(game.variant()));
        let index = game.variant().index_of(roll)?;

        let ordinary = ordinary_moves(position);
        let mut choices = position.choices();
        choices.retain(|choice| choice.rolls.contains(index));
        let listed = choices.iter().map(|choice| {
            let kind = match (choice.again, ordinary.contains(&choice.mv)) {
                (true, _) => "skip",
                (false, true) => "ordinary",
                (false, false) => "spell",
            };
            json!({ "move": choice.mv.to_string(), "kind": kind })
        });
        Ok(json!({
            "roll": roll.to_string(),
            "meaning": narrate::meaning(position, roll),
            "says": narrate::roll(position, roll, !choices.is_empty()),
            "choices": listed.collect::<Value>(),
        }))
    }
}
