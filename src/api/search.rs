//! The engine's part: its move in a game, and analysis.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::line::{GameLine, read_roll};
use crate::analysis::review::MoveMark;
use crate::engine::{self, Analysis, Engine, Limits, Stop};
use crate::error::{Result, refuse};
use crate::game::Game;

/// The longest search that can be asked for.
pub(super) const MAX_SEARCH_TIME: Duration = Duration::from_secs(30);
/// Each search has a table of its own, of this many megabytes.
const HASH: usize = 16;

/// With a level, asks for the move that the engine plays. Without, asks for every move of the roll
/// ranked, or with no roll either for the best move of each.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SearchRequest {
    line: GameLine,
    roll: Option<String>,
    ms: u64,
    #[cfg_attr(test, ts(optional))]
    level: Option<u8>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SearchAnswer {
    depth: u32,
    /// The expected score of the side to move.
    expect: f64,
    exact: bool,
    lines: Vec<RankedMove>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RankedMove {
    roll: String,
    #[serde(rename = "move")]
    mv: Option<String>,
    san: String,
    expect: f64,
    loss: f64,
    mark: Option<&'static str>,
    sequel: String,
    exact: bool,
}

impl SearchRequest {
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.ms)
    }

    pub fn answer(
        &self,
        stop: &Stop,
        progress: &(dyn Fn(SearchAnswer) + Sync),
    ) -> Result<SearchAnswer> {
        if self.time() > MAX_SEARCH_TIME {
            let most = MAX_SEARCH_TIME.as_millis();
            refuse!(Limit, "a search may take at most {most} ms, not {}", self.ms);
        }
        let game = self.line.replay()?;
        let roll = read_roll(&game, self.roll.as_deref())?;
        let mut engine = new_engine()?;
        self.level.map_or(Ok(()), |level| engine.set_skill(level))?;
        let limits = Limits {
            time: Some(self.time()),
            lines: if self.level.is_some() { 1 } else { usize::MAX },
            stop: stop.clone(),
            ..Limits::default()
        };
        let report = |analysis: &Analysis| progress(describe(&game, analysis));
        Ok(describe(&game, &engine.search(&game, roll, &limits, report)?))
    }
}

pub(super) fn new_engine() -> Result<Engine> {
    let mut engine = Engine::new();
    engine.set_hash(HASH)?;
    Ok(engine)
}

fn describe(game: &Game, analysis: &Analysis) -> SearchAnswer {
    let whole = analysis.score.expect();
    let lines = analysis.lines.iter().map(|line| {
        let loss = (whole - line.score.expect()).max(0.0);
        RankedMove {
            roll: line.roll.to_string(),
            mv: line.mv.map(|mv| mv.to_string()),
            san: game.position().write_san(Some(line.roll), line.mv),
            expect: line.score.expect(),
            loss,
            mark: MoveMark::of(loss).map(MoveMark::suffix),
            sequel: sequel(game, line),
            exact: line.exact,
        }
    });
    SearchAnswer {
        depth: analysis.depth,
        expect: whole,
        exact: analysis.exact,
        lines: lines.collect(),
    }
}

/// What may follow a line's move, as in `(51) e5 (32) Nf3`.
fn sequel(game: &Game, line: &engine::Line) -> String {
    Game::spell_out(game.position(), &line.pv, " ").skip(1).collect::<Vec<_>>().join(" ")
}
