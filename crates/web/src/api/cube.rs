//! Whether to double the stake before the roll.

use std::time::Duration;

use aleator_analysis::cube::CubeAdvice;
use aleator_base::{Result, Stop};
use aleator_engine::Limits;
use serde::Serialize;

use super::line::PositionRequest;
use super::search::new_engine;

const CUBE_TIME: Duration = Duration::from_secs(2);

/// The advice for each place of the cube from which the player to roll may double.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CubeAnswer {
    centre: CubeRow,
    mine: CubeRow,
}

/// Equities are the player's, in stakes.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct CubeRow {
    says: String,
    no_double: f64,
    take: f64,
    pass: f64,
}

impl PositionRequest {
    /// A roll that has been chosen is ignored, since a double comes before it.
    pub fn cube(&self, stop: &Stop) -> Result<CubeAnswer> {
        let ((game, _), limits) =
            (self.read()?, Limits::default().with_time(CUBE_TIME).with_stop(stop));
        let [centre, mine] = CubeAdvice::for_each_place(&new_engine()?, &game, &limits)?.map(
            |CubeAdvice { action, no_double, take, pass, .. }| CubeRow {
                says: action.advice(game.position().turn()),
                no_double,
                take,
                pass,
            },
        );
        Ok(CubeAnswer { centre, mine })
    }
}
