//! Playing a position, or some of its moves, out many times.

use aleator_analysis::rollout::{Rollout, RolloutOptions, rollout};
use aleator_base::{Result, Stop, refuse};
use aleator_engine::Engine;
use aleator_engine::tablebase::Tablebases;
use serde::{Deserialize, Serialize};

use super::line::PositionRequest;
use super::search::MAX_SEARCH_TIME;

/// A rollout ends at this margin, if it has time.
const MARGIN: f64 = 0.003;
/// More would each get too few games in that time.
const MAX_TURNS: usize = 32;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RolloutRequest {
    #[serde(flatten)]
    position: PositionRequest,
    /// The turns to compare, each as its moves in coordinates. With none, the search chooses.
    #[serde(default)]
    turns: Vec<Vec<String>>,
}

/// Scores are for the side to move, and margins are 95%.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RolloutAnswer {
    expect: f64,
    margin: f64,
    games: u64,
    /// With a roll, the best first.
    moves: Vec<RolloutRow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct RolloutRow {
    san: String,
    expect: f64,
    margin: f64,
    behind: f64,
    behind_margin: f64,
    /// It is behind the best by no more than the margin of that gap.
    rival: bool,
}

impl RolloutRequest {
    pub fn answer(&self, stop: &Stop, progress: &dyn Fn(RolloutAnswer)) -> Result<RolloutAnswer> {
        let (game, roll) = self.position.read()?;
        if self.turns.len() > MAX_TURNS {
            refuse!(Limit, "a rollout on the board compares at most {MAX_TURNS} moves");
        }
        let mut engine = Engine::new();
        engine.set_tablebases(Tablebases::built_in());
        let read_turn = |moves: &Vec<String>| moves.iter().map(|mv| mv.parse()).collect();
        let mut options = RolloutOptions::default();
        options.turns = self.turns.iter().map(read_turn).collect::<Result<_>>()?;
        options.time = Some(MAX_SEARCH_TIME);
        options.margin = Some(MARGIN);
        options.stop = stop.clone();
        let describe = |found: &Rollout| {
            let rows = found.moves.iter().map(|row| RolloutRow {
                san: game.position().write_turn(roll, &row.moves),
                expect: row.expect,
                margin: row.margin,
                behind: row.behind,
                behind_margin: row.behind_margin,
                rival: found.rivals().any(|rival| rival.moves == row.moves),
            });
            let Rollout { expect, margin, games, .. } = *found;
            RolloutAnswer { expect, margin, games, moves: rows.collect() }
        };
        Ok(describe(&rollout(&engine, &game, roll, &options, |found| progress(describe(found)))?))
    }
}
