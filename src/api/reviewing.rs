//! A game's review, for the page to draw and to save.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::files::Sheet;
use super::think::new_engine;
use crate::analysis::review::{
    HTML_END, LuckMark, MoveMark, ReviewedTurn, default_limits, html_start, review,
};
use crate::engine::{Limits, Stop};
use crate::error::{Result, refuse};

/// The longest review. That of a real game takes some seconds.
const MAX_REVIEW_TIME: Duration = Duration::from_secs(300);

pub(super) fn answer(sheet: &Sheet, stop: &Stop, progress: &dyn Fn(Value)) -> Result<Value> {
    let record = sheet.record()?;
    let limits = Limits { stop: stop.clone(), ..default_limits() };
    let began = Instant::now();
    let report = |done, total| {
        progress(json!({ "done": done, "total": total }));
        if began.elapsed() > MAX_REVIEW_TIME {
            stop.stop();
        }
    };
    let Some(review) = review(&record, &mut new_engine()?, &limits, report)? else {
        let most = MAX_REVIEW_TIME.as_secs();
        refuse!(Limit, "the review was stopped after {most} s; `aleator review` has no such limit")
    };
    let turns = review.turns.iter().filter(|judged| !judged.turn.is_skip());
    Ok(json!({
        "summary": review.to_json()["summary"],
        "turns": turns.map(turn).collect::<Value>(),
        "html": html_start() + &review.to_html(1) + HTML_END,
        "pgn": review.to_pgn(),
    }))
}

fn turn(judged: &ReviewedTurn) -> Value {
    json!({
        "ply": judged.turn.steps.end,
        "best": judged.best.map(|mv| mv.to_string()),
        "bestSan": judged.best_san(),
        "loss": judged.loss,
        "luck": judged.luck,
        "unforced": judged.unforced,
        "mark": judged.move_mark().map(MoveMark::suffix),
        "slip": judged.move_mark().map(MoveMark::name),
        "fortune": judged.luck_mark().map(LuckMark::name),
        "white": judged.white_expect,
    })
}
