//! What `analyse --json` prints.

use std::ops::Not;

use aleator_engine::{Analysis, Line};
use aleator_rules::{Game, Move, MovesJson, Roll, Token};
use serde::Serialize;

use super::cube::CubeAnswer;

#[derive(Serialize)]
pub(super) struct Answer {
    variant: String,
    fen: String,
    roll: Option<String>,
    #[serde(flatten)]
    ended: Option<Ended>,
    #[serde(flatten)]
    searched: Option<Searched>,
    #[serde(flatten)]
    rows: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    cube: Option<CubeAnswer>,
}

#[derive(Serialize)]
struct Ended {
    expect: f64,
    result: &'static str,
    reason: String,
}

#[derive(Serialize)]
struct Searched {
    expect: f64,
    depth: u32,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Not::not")]
    exact: bool,
    #[serde(skip_serializing_if = "Not::not")]
    from_tables: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Rows {
    Moves(Vec<Row>),
    Rolls(Vec<Row>),
}

#[derive(Serialize)]
struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(rename = "move")]
    mv: String,
    san: String,
    #[serde(flatten)]
    whole: Option<MovesJson>,
    expect: f64,
    mate: Option<i32>,
    pv: Vec<String>,
    #[serde(skip_serializing_if = "Not::not")]
    exact: bool,
    #[serde(skip_serializing_if = "Not::not")]
    from_tables: bool,
}

impl Answer {
    /// There is no analysis of a game that is over.
    pub fn new(
        game: &Game,
        roll: Option<Roll>,
        analysis: Option<&Analysis>,
        cube: Option<CubeAnswer>,
    ) -> Answer {
        let position = game.position();
        let row = |line: &Line| Row {
            roll: roll.is_none().then(|| line.roll.to_string()),
            chance: roll.is_none().then(|| game.variant().chance(line.roll)),
            mv: Move::text(line.mv),
            san: position.write_san(Some(line.roll), line.mv),
            whole: MovesJson::of(position, Some(line.roll), &line.moves()),
            expect: line.score.expect(),
            mate: line.score.mate(),
            pv: line.pv.iter().map(Token::to_string).collect(),
            exact: line.exact,
            from_tables: line.from_tables,
        };
        let rows = analysis.iter().flat_map(|analysis| &analysis.lines).map(row).collect();
        Answer {
            variant: game.variant().to_string(),
            fen: position.to_string(),
            roll: roll.filter(|&roll| roll != Roll::CERTAIN).map(|roll| roll.to_string()),
            ended: game.outcome().map(|outcome| Ended {
                expect: outcome.points(position.turn()),
                result: outcome.result(),
                reason: outcome.reason.to_string(),
            }),
            searched: analysis.map(|analysis| Searched {
                expect: analysis.score.expect(),
                depth: analysis.depth,
                nodes: analysis.nodes,
                seconds: analysis.time.as_secs_f64(),
                exact: analysis.exact,
                from_tables: analysis.from_tables,
            }),
            rows: if roll.is_some() { Rows::Moves(rows) } else { Rows::Rolls(rows) },
            cube,
        }
    }
}
