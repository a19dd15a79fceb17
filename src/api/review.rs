//! A game's review, for the page to draw and to save.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::files::GameRecord;
use super::search::new_engine;
use crate::analysis::review::{
    HTML_END, LuckMark, MoveMark, Review, ReviewedTurn, default_limits, html_start, review,
};
use crate::board::Color;
use crate::engine::{Limits, Stop};
use crate::error::{Result, refuse};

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

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReviewSummary {
    white: PlayerSummary,
    black: PlayerSummary,
    start: f64,
    end: f64,
    unexplained: f64,
    verdict: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayerSummary {
    luck: f64,
    loss: f64,
    decisions: usize,
    loss_per_decision: f64,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

/// Losses and luck are in expected score, for the side that took the turn.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct TurnReview {
    /// The steps played by the end of the turn.
    ply: usize,
    best: Option<String>,
    best_san: String,
    loss: f64,
    luck: f64,
    unforced: bool,
    mark: Option<&'static str>,
    #[serde(rename = "slip")]
    move_mark: Option<&'static str>,
    #[serde(rename = "fortune")]
    luck_mark: Option<&'static str>,
    /// White's expected score after the turn.
    white: f64,
}

pub(super) fn answer(
    record: &GameRecord,
    stop: &Stop,
    progress: &dyn Fn(ReviewProgress),
) -> Result<ReviewAnswer> {
    let record = record.record()?;
    let limits = Limits { stop: stop.clone(), ..default_limits() };
    let began = Instant::now();
    let report = |done, total| {
        progress(ReviewProgress { done, total });
        if began.elapsed() > MAX_REVIEW_TIME {
            stop.stop();
        }
    };
    let Some(review) = review(&record, &mut new_engine()?, &limits, report)? else {
        let most = MAX_REVIEW_TIME.as_secs();
        refuse!(Limit, "the review was stopped after {most} s; `aleator review` has no such limit")
    };
    let turns = review.turns.iter().filter(|judged| !judged.turn.is_skip());
    Ok(ReviewAnswer {
        summary: summary(&review),
        turns: turns.map(turn).collect(),
        html: html_start() + &review.to_html(1) + HTML_END,
        pgn: review.to_pgn(),
    })
}

fn summary(review: &Review) -> ReviewSummary {
    let [white, black] = Color::ALL.map(|color| {
        let totals = review.totals(color);
        let [inaccuracies, mistakes, blunders] = totals.slips;
        PlayerSummary {
            luck: totals.luck,
            loss: totals.loss,
            decisions: totals.decisions,
            loss_per_decision: totals.loss_per_decision(),
            inaccuracies,
            mistakes,
            blunders,
        }
    });
    let (unexplained, verdict) = (review.remainder(), review.verdict());
    ReviewSummary { white, black, start: review.start, end: review.end, unexplained, verdict }
}

fn turn(judged: &ReviewedTurn) -> TurnReview {
    TurnReview {
        ply: judged.turn.steps.end,
        best: judged.best.map(|mv| mv.to_string()),
        best_san: judged.best_san(),
        loss: judged.loss,
        luck: judged.luck,
        unforced: judged.unforced,
        mark: judged.move_mark().map(MoveMark::suffix),
        move_mark: judged.move_mark().map(MoveMark::name),
        luck_mark: judged.luck_mark().map(LuckMark::name),
        white: judged.white_expect,
    }
}
