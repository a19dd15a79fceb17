//! A game's review, for the page to draw and to save.

use std::time::Duration;

use aleator_analysis::review::{
    KeptReason, KeptReview, LuckMark, MoveMark, Review, ReviewSummary, ReviewedTurn,
};
use aleator_base::host::Instant;
use aleator_base::{Result, Stop, refuse};
use aleator_engine::Engine;
use aleator_engine::tablebase::Tablebases;
use serde::{Deserialize, Serialize};

use super::files::GameRecord;
use super::line::Side;

/// The longest review. That of a real game takes some seconds.
const MAX_REVIEW_TIME: Duration = Duration::from_secs(300);

/// How many turns have been judged.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewProgress {
    done: usize,
    total: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewAnswer {
    summary: ReviewSummary,
    turns: Vec<TurnReview>,
    html: String,
    pgn: String,
}

/// A game with what the page has kept of its review.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewedGame {
    record: GameRecord,
    review: KeptReview,
}

/// Losses and luck are in expected score, for the side that took the turn.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct TurnReview {
    /// The steps played by the end of the turn.
    ply: usize,
    side: Side,
    best: Option<String>,
    /// The whole of the best turn, in coordinates.
    best_moves: Vec<String>,
    best_san: String,
    loss: f64,
    /// The part of the loss that came of overlooking a skip.
    skip_loss: f64,
    luck: f64,
    unforced: bool,
    mark: Option<&'static str>,
    #[serde(rename = "slip")]
    move_mark: Option<&'static str>,
    #[serde(rename = "fortune")]
    luck_mark: Option<&'static str>,
    /// White's expected score after the turn.
    white: f64,
    reason: Option<KeptReason>,
}

/// It has no tables from files, and so judges alike on every machine.
pub(super) fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_tablebases(Tablebases::built_in());
    engine
}

pub(super) fn answer(
    record: &GameRecord,
    stop: &Stop,
    progress: &dyn Fn(ReviewProgress),
) -> Result<ReviewAnswer> {
    let record = record.record()?;
    let limits = Review::default_limits().with_stop(stop);
    let began = Instant::now();
    let report = |done, total| {
        progress(ReviewProgress { done, total });
        if began.elapsed() > MAX_REVIEW_TIME {
            stop.stop();
        }
    };
    let Some(review) = Review::new(&record, &engine(), &limits, report)? else {
        let most = MAX_REVIEW_TIME.as_secs();
        refuse!(Limit, "the review was stopped after {most} s; `aleator review` has no such limit")
    };
    Ok(ReviewAnswer::of(&review))
}

impl ReviewedGame {
    pub fn restore(&self) -> Result<Review> {
        self.review.restore(&self.record.record()?)
    }
}

impl ReviewAnswer {
    pub fn of(review: &Review) -> ReviewAnswer {
        let turns = review.turns.iter().filter(|judged| !judged.turn.is_skip());
        ReviewAnswer {
            summary: review.summary(),
            turns: turns.map(turn).collect(),
            html: review.to_html(),
            pgn: review.to_pgn(),
        }
    }
}

fn turn(judged: &ReviewedTurn) -> TurnReview {
    TurnReview {
        ply: judged.turn.steps.end,
        side: judged.turn.side().into(),
        best: judged.best.map(|mv| mv.to_string()),
        best_moves: judged.best_moves.iter().map(|mv| mv.to_string()).collect(),
        skip_loss: judged.skip_loss,
        best_san: judged.best_san(),
        loss: judged.loss,
        luck: judged.luck,
        unforced: judged.unforced,
        mark: judged.move_mark().map(MoveMark::suffix),
        move_mark: judged.move_mark().map(MoveMark::name),
        luck_mark: judged.luck_mark().map(LuckMark::name),
        white: judged.white_expect,
        reason: judged.explanation.as_ref().map(KeptReason::of),
    }
}
