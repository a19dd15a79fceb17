//! The exact chance of a quick win.

use std::time::Duration;

use aleator_base::{Result, Stop};
use aleator_engine::{Limits, solve_within};
use serde::Serialize;

use super::line::PositionRequest;

/// The longest mate that is looked for, and how long each may take.
const LONGEST_MATE: u32 = 4;
const MATE_TIME: Duration = Duration::from_secs(3);

/// The chance of the side to move, for each length of mate from 1 that has been worked out.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MateAnswer {
    mates: Vec<MateChance>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MateChance {
    within: u32,
    fraction: String,
    chance: f64,
    /// With a roll, the moves that attain it.
    keys: Vec<String>,
}

impl PositionRequest {
    pub fn solve(&self, stop: &Stop, progress: &dyn Fn(MateAnswer)) -> Result<MateAnswer> {
        let (game, roll) = self.read()?;
        game.check_open()?;
        let (position, mut answer) = (game.position(), MateAnswer::default());
        let limits = Limits::default().with_time(MATE_TIME).with_stop(stop);
        for within in 1..=LONGEST_MATE {
            let Some(found) = solve_within(position, roll, position.turn(), within, &limits)?
            else {
                break;
            };
            let keys = found.keys.iter().map(|key| position.write_turn(roll, &key.moves)).collect();
            let (fraction, chance) = (found.fraction(), found.chance());
            let is_certain = fraction == "1";
            answer.mates.push(MateChance { within, fraction, chance, keys });
            if is_certain {
                break;
            }
            progress(answer.clone());
        }
        Ok(answer)
    }
}
