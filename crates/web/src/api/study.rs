//! Looking closer at one position: a rollout, the chance of a mate, and a picture.

use std::time::Duration;

use aleator_analysis::rollout::{Rollout, RolloutOptions, rollout};
use aleator_base::{Result, Stop};
use aleator_engine::tablebase::Tablebases;
use aleator_engine::{Engine, Limits, solve_within};
use aleator_record::diagram::{Arrow, ArrowColor, Diagram};
use aleator_rules::{Color, Game, Roll};
use serde::{Deserialize, Serialize};

use super::line::{GameLine, Side, read_roll};
use super::search::MAX_SEARCH_TIME;

/// A rollout ends at this margin, if it has time.
const MARGIN: f64 = 0.003;
/// The longest mate that is looked for, and how long each may take.
const LONGEST_MATE: u32 = 4;
const MATE_TIME: Duration = Duration::from_secs(3);

/// The position at the end of a line, with a roll or before it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PositionRequest {
    line: GameLine,
    roll: Option<String>,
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
}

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

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DiagramRequest {
    #[serde(flatten)]
    position: PositionRequest,
    bottom: Side,
    /// Moves to draw, in coordinates.
    arrows: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DiagramAnswer {
    svg: String,
}

impl PositionRequest {
    fn read(&self) -> Result<(Game, Option<Roll>)> {
        let game = self.line.replay()?;
        let roll = read_roll(&game, self.roll.as_deref())?;
        Ok((game, roll))
    }

    pub fn roll_out(&self, stop: &Stop, progress: &dyn Fn(RolloutAnswer)) -> Result<RolloutAnswer> {
        let (game, roll) = self.read()?;
        let mut engine = Engine::new();
        engine.set_tablebases(Tablebases::built_in());
        let (time, margin) = (Some(MAX_SEARCH_TIME), Some(MARGIN));
        let mut options = RolloutOptions::default();
        options.time = time;
        options.margin = margin;
        options.stop = stop.clone();
        let describe = |found: &Rollout| {
            let rows = found.moves.iter().map(|row| RolloutRow {
                san: game.position().write_turn(roll, &row.moves),
                expect: row.expect,
                margin: row.margin,
                behind: row.behind,
                behind_margin: row.behind_margin,
            });
            let Rollout { expect, margin, games, .. } = *found;
            RolloutAnswer { expect, margin, games, moves: rows.collect() }
        };
        Ok(describe(&rollout(&engine, &game, roll, &options, |found| progress(describe(found)))?))
    }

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

impl DiagramRequest {
    pub fn answer(&self) -> Result<DiagramAnswer> {
        let (game, roll) = self.position.read()?;
        let arrow = |mv: &String| Ok(Arrow::of_move(mv.parse()?, ArrowColor::Blue));
        let mut diagram = Diagram::new(*game.position());
        diagram.roll = roll;
        diagram.bottom = Color::from(self.bottom);
        diagram.last_move = game.steps().last().and_then(|step| step.mv);
        diagram.arrows = self.arrows.iter().map(arrow).collect::<Result<_>>()?;
        Ok(DiagramAnswer { svg: diagram.to_svg() })
    }
}
