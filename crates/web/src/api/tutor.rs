//! A second look at a turn before its last move is played.

use aleator_analysis::CostlyMove;
use aleator_analysis::review::{KeptReason, Review};
use aleator_base::{Result, Stop, refuse};
use serde::{Deserialize, Serialize};

use super::line::{GameLine, read_roll};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TutorRequest {
    line: GameLine,
    roll: Option<String>,
    #[serde(rename = "move")]
    mv: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TutorAnswer {
    /// None unless a review would call the whole turn a mistake or a blunder.
    costly: Option<Warning>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Warning {
    san: String,
    expect: f64,
    best_expect: f64,
    reason: KeptReason,
}

impl TutorRequest {
    pub fn answer(&self, stop: &Stop) -> Result<TutorAnswer> {
        let game = self.line.replay()?;
        let Some(roll) = read_roll(&game, self.roll.as_deref())? else {
            refuse!(Illegal, "a move can be judged only with its roll")
        };
        let mv = game.position().read_move(Some(roll), &self.mv)?;
        let limits = Review::default_limits().with_stop(stop);
        let found = CostlyMove::find_turn(&game, roll, &[mv], &super::review::engine(), &limits)?;
        let warning = |CostlyMove { san, expect, best_expect, explanation, .. }| Warning {
            san,
            expect,
            best_expect,
            reason: KeptReason::of(&explanation),
        };
        Ok(TutorAnswer { costly: found.map(warning) })
    }
}
