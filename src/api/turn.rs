//! The moves that a roll allows.

use serde::{Deserialize, Serialize};

use super::line::{GameLine, read_roll};
use crate::error::Result;
use crate::play::narration;
use crate::rules::{Dice, Position, Roll};

/// Asks what a roll allows at the end of a line. With no roll, one is thrown.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TurnRequest {
    line: GameLine,
    roll: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TurnAnswer {
    roll: String,
    meaning: String,
    /// What the player must know first: a check, or that the roll allows no move.
    says: Option<String>,
    choices: Vec<LegalMove>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LegalMove {
    #[serde(rename = "move")]
    mv: String,
    kind: MoveKind,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum MoveKind {
    Ordinary,
    Spell,
    Skip,
}

impl TurnRequest {
    pub fn answer(&self) -> Result<TurnAnswer> {
        let game = self.line.replay()?;
        game.check_open()?;
        let given = read_roll(&game, self.roll.as_deref())?;
        let roll = given.unwrap_or_else(|| Dice::from_system().roll(game.variant()));
        TurnAnswer::of(game.position(), roll)
    }
}

impl TurnAnswer {
    pub fn of(position: &Position, roll: Roll) -> Result<TurnAnswer> {
        let index = position.variant.index_of(roll)?;
        let ordinary = position.ordinary_moves();
        let mut choices = position.choices();
        choices.retain(|choice| choice.rolls.contains(index));
        let listed = choices.iter().map(|choice| LegalMove {
            mv: choice.mv.to_string(),
            kind: match (choice.again, ordinary.contains(&choice.mv)) {
                (true, _) => MoveKind::Skip,
                (false, true) => MoveKind::Ordinary,
                (false, false) => MoveKind::Spell,
            },
        });
        Ok(TurnAnswer {
            roll: roll.to_string(),
            meaning: narration::meaning(position.variant, roll),
            says: narration::warning(position, roll),
            choices: listed.collect(),
        })
    }
}
