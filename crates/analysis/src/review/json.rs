//! A review as JSON: the record's own, with more fields.

use aleator_record::{RecordJson, Turn, TurnJson};
use aleator_rules::{Color, Move, MovesJson};
use serde::Serialize;

use super::{LuckMark, MoveMark, Review, ReviewedTurn, RolloutCheck};
use crate::stats::MistakeKind;

#[derive(Serialize)]
struct ReviewJson<'a> {
    #[serde(flatten)]
    record: RecordJson<'a, ReviewedTurnJson>,
    summary: ReviewSummary,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rough: bool,
}

#[derive(Serialize)]
struct ReviewedTurnJson {
    #[serde(flatten)]
    turn: TurnJson,
    best: String,
    best_san: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_sans: Option<Vec<String>>,
    loss: f64,
    luck: f64,
    unforced: bool,
    skip_overlooked: bool,
    skip_loss: f64,
    move_mark: Option<&'static str>,
    roll_mark: Option<&'static str>,
    white_expect: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    rollout: Option<RolloutJson>,
    #[serde(flatten)]
    reason: Option<ReasonJson>,
}

#[derive(Serialize)]
struct ReasonJson {
    kind: MistakeKind,
    why: String,
    threat: Option<ThreatJson>,
}

#[derive(Serialize)]
struct ThreatJson {
    roll: String,
    moves: Vec<String>,
    sans: Vec<String>,
}

#[derive(Serialize)]
struct RolloutJson {
    rival: String,
    gap: f64,
    margin: f64,
    games: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewSummary {
    white: PlayerSummary,
    black: PlayerSummary,
    start: f64,
    end: f64,
    unexplained: f64,
    verdict: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlayerSummary {
    luck: f64,
    loss: f64,
    decisions: usize,
    loss_per_decision: f64,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

impl Review {
    /// The review as one JSON object, on one line with no line end.
    pub fn to_json(&self) -> String {
        let record =
            self.record.json_with(|turn, index| ReviewedTurnJson::of(turn, &self.turns[index]));
        serde_json::to_string(&ReviewJson {
            record,
            summary: self.summary(),
            rough: self.roughness.is_some(),
        })
        .expect("every key is a string")
    }

    #[doc(hidden)]
    pub fn summary(&self) -> ReviewSummary {
        let [white, black] = Color::ALL.map(|color| {
            let totals = self.totals(color);
            PlayerSummary {
                luck: totals.luck,
                loss: totals.loss,
                decisions: totals.decisions,
                loss_per_decision: totals.loss_per_decision(),
                inaccuracies: totals.marked(MoveMark::Inaccuracy),
                mistakes: totals.marked(MoveMark::Mistake),
                blunders: totals.marked(MoveMark::Blunder),
            }
        });
        let (unexplained, verdict) = (self.unexplained(), self.verdict());
        ReviewSummary { white, black, start: self.start, end: self.end, unexplained, verdict }
    }
}

impl ReviewedTurnJson {
    fn of(turn: TurnJson, reviewed: &ReviewedTurn) -> ReviewedTurnJson {
        let Turn { before, roll, .. } = reviewed.turn;
        let whole = MovesJson::of(&before, roll, &reviewed.best_moves);
        let (best_moves, best_sans) = whole.map(|whole| (whole.moves, whole.sans)).unzip();
        ReviewedTurnJson {
            turn,
            best: Move::text(reviewed.best),
            best_san: before.write_san(roll, reviewed.best),
            best_moves,
            best_sans,
            loss: reviewed.loss,
            luck: reviewed.luck,
            unforced: reviewed.unforced,
            skip_overlooked: reviewed.turn.skip_overlooked,
            skip_loss: reviewed.skip_loss,
            move_mark: reviewed.move_mark().map(MoveMark::name),
            roll_mark: reviewed.luck_mark().map(LuckMark::name),
            white_expect: reviewed.white_expect,
            rollout: reviewed.rollout.map(|RolloutCheck { rival, gap, margin, games }| {
                RolloutJson { rival: rival.to_string(), gap, margin, games }
            }),
            reason: reviewed.explanation.as_ref().map(|explanation| ReasonJson {
                kind: explanation.kind,
                why: explanation.why.clone(),
                threat: explanation.threat.as_ref().map(|threat| ThreatJson {
                    roll: threat.roll.to_string(),
                    moves: threat.moves.iter().map(Move::to_string).collect(),
                    sans: threat.position.write_sans(Some(threat.roll), &threat.moves),
                }),
            }),
        }
    }
}
