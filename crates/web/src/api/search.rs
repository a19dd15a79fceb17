//! The engine's part: its move in a game, and analysis.

use std::sync::Mutex;
use std::time::Duration;

use aleator_analysis::review::MoveMark;
use aleator_base::{Result, Stop, lock, refuse};
use aleator_engine::{Analysis, Engine, Limits};
use aleator_rules::{Game, Position, Roll, Step};
use serde::{Deserialize, Serialize};

use super::line::{GameLine, LineStep, read_roll};
use super::turn::without_move;

/// The longest search that can be asked for.
pub(super) const MAX_SEARCH_TIME: Duration = Duration::from_secs(30);
/// A crowded turn of three dice takes a millisecond to write out. So only so many are ranked, and once a
/// search is stopped no more are written than there can be rolls.
const MOST_LINES: usize = 1024;
const LEAST_LINES: usize = 56;
/// Each search has a table of its own, of this many megabytes.
const HASH: usize = 16;

/// The engine of the last search that asked for it to be kept, and what it searched.
static KEPT: Mutex<Option<(Subject, Engine)>> = Mutex::new(None);

type Subject = (Position, usize, Option<Roll>);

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
    /// The most positions to visit.
    #[cfg_attr(test, ts(optional))]
    nodes: Option<u64>,
    /// Goes on from the last search that had this set, if it was of the same position.
    #[cfg_attr(test, ts(optional))]
    resume: Option<bool>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SearchAnswer {
    depth: u32,
    nodes: u64,
    /// The expected score of the side to move.
    expect: f64,
    exact: bool,
    tables: bool,
    /// Whether the game is played with another game's network.
    rough: bool,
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
    /// The rest of the turn, from this move on.
    steps: Vec<LineStep>,
    /// The position after them.
    fen: String,
    /// Why there is no move, or on how many of the opponent's rolls it wins.
    remark: Option<String>,
    exact: bool,
    tables: bool,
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
        let subject = (*game.position(), game.steps().len(), roll);
        let resumes = self.resume == Some(true) && self.level.is_none();
        let kept = || lock(&KEPT);
        let earlier = kept().take_if(|(searched, _)| resumes && *searched == subject);
        let mut engine = earlier.map_or_else(new_engine, |(_, engine)| Ok(engine))?;
        self.level.map_or(Ok(()), |level| engine.set_skill(level))?;
        let limits = Limits::default()
            .with_time(self.time())
            .with_nodes(self.nodes)
            .with_lines(if self.level.is_some() { 1 } else { MOST_LINES })
            .with_stop(stop);
        let is_rough = engine.roughness(game.variant()).is_some();
        let report = |analysis: &Analysis| progress(describe(&game, analysis, is_rough, stop));
        let analysis = engine.search(&game, roll, &limits, report)?;
        if resumes {
            *kept() = Some((subject, engine));
        }
        Ok(describe(&game, &analysis, is_rough, stop))
    }
}

pub(super) fn new_engine() -> Result<Engine> {
    let mut engine = Engine::new();
    engine.set_hash(HASH)?;
    Ok(engine)
}

fn describe(game: &Game, analysis: &Analysis, is_rough: bool, stop: &Stop) -> SearchAnswer {
    let whole = analysis.score.expect();
    let is_wanted = |&(place, _): &(usize, _)| place < LEAST_LINES || !stop.is_stopped();
    let lines = analysis.lines.iter().enumerate().take_while(is_wanted).map(|(_, line)| {
        let loss = (whole - line.score.expect()).max(0.0);
        let after = after_turn(game.position(), line);
        let turn = after.steps();
        RankedMove {
            roll: line.roll.to_string(),
            mv: line.mv.map(|mv| mv.to_string()),
            san: turn.iter().map(Step::san).collect::<Vec<_>>().join(" "),
            expect: line.score.expect(),
            loss,
            mark: MoveMark::of(loss).map(MoveMark::suffix),
            sequel: sequel(&after, line),
            steps: turn.iter().map(LineStep::of).collect(),
            fen: after.position().to_string(),
            remark: remark(&after),
            exact: line.exact,
            tables: line.from_tables,
        }
    });
    SearchAnswer {
        depth: analysis.depth,
        nodes: analysis.nodes,
        expect: whole,
        exact: analysis.exact,
        tables: analysis.from_tables,
        rough: is_rough && !analysis.from_tables,
        lines: lines.collect(),
    }
}

/// A game that consists of a line's first turn.
fn after_turn(position: &Position, line: &aleator_engine::Line) -> Game {
    let mut game = Game::from_position(*position);
    game.play_on();
    let length = line.moves().len().max(1);
    // The search gives only legal tokens.
    let _ = line.pv.iter().take(length).try_for_each(|&token| game.play(token));
    game
}

fn remark(turn: &Game) -> Option<String> {
    let (first, variant) = (turn.steps().first()?, turn.variant());
    if first.mv.is_none() {
        return Some(without_move(&first.before, first.roll?).to_owned());
    }
    let checked = Some(turn.position()).filter(|after| after.in_check() && variant.has_dice())?;
    let (all, failing) =
        (variant.rules().outcomes(), variant.rules().weight(checked.odds().failing));
    match variant.rules().set.check_rolls {
        _ if failing == 0 || failing == all => None,
        1 => Some(format!(
            "wins on {failing} {} of {all}",
            if failing == 1 { "roll" } else { "rolls" }
        )),
        _ => {
            Some(format!("wins by forfeit {:.0}% of the time", 100.0 * (1.0 - checked.survival())))
        }
    }
}

/// What may follow a line's first turn, as in `(51) e5 (32) Nf3`.
fn sequel(turn: &Game, line: &aleator_engine::Line) -> String {
    let rest = &line.pv[turn.steps().len()..];
    Game::spell_out(turn.position(), rest, " ").collect::<Vec<_>>().join(" ")
}
