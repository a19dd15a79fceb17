//! A review put together again from its figures.

use aleator_base::{Result, refuse};
use aleator_engine::Engine;
use aleator_engine::tablebase::Tablebases;
use aleator_record::{Record, RollStyle, Turn};
use aleator_rules::{Color, Move, Position};
use serde::{Deserialize, Serialize};

use super::{MoveMark, Review, ReviewedTurn, earlier};
use crate::stats::MistakeKind;
use crate::{Explanation, Threat};

/// The longest reason that is read. Ours are half as long at most.
const MAX_REASON: usize = 500;

/// What must be kept of a review besides its game.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KeptReview {
    /// White's expected score before the first roll.
    start: f64,
    /// One for each turn that was not skipped.
    turns: Vec<KeptTurn>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct KeptTurn {
    best_moves: Vec<String>,
    loss: f64,
    skip_loss: f64,
    luck: f64,
    unforced: bool,
    white: f64,
    /// Reviews that earlier releases kept have none.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    reason: Option<KeptReason>,
}

/// Why a turn was wrong, as the page shows and keeps it.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KeptReason {
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    kind: MistakeKind,
    why: String,
    threat: Option<KeptThreat>,
}

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct KeptThreat {
    roll: String,
    /// In coordinates.
    moves: Vec<String>,
    /// The roll and the moves for people.
    text: String,
}

impl KeptReason {
    pub fn of(Explanation { kind, why, threat, .. }: &Explanation) -> KeptReason {
        let kept = |threat: &Threat| KeptThreat {
            roll: threat.roll.to_string(),
            moves: threat.moves.iter().map(Move::to_string).collect(),
            text: threat.to_string(),
        };
        KeptReason { kind: *kind, why: why.clone(), threat: threat.as_ref().map(kept) }
    }

    fn restore(&self, position: Position) -> Result<Explanation> {
        if self.why.len() > MAX_REASON {
            refuse!(Limit, "a reason is longer than the limit of {MAX_REASON} bytes");
        }
        let read = |threat: &KeptThreat| -> Result<Threat> {
            let roll = position
                .variant()
                .certain_roll()
                .map_or_else(|| position.parse_roll(&threat.roll), Ok)?;
            Ok(Threat { position, roll, moves: position.read_turn(roll, &threat.moves.join(" "))? })
        };
        let threat = self.threat.as_ref().map(read).transpose()?;
        Ok(Explanation { threat, ..Explanation::plain(self.kind, self.why.clone()) })
    }
}

impl KeptReview {
    /// It searches only to give a marked turn the reason that it lacks.
    pub fn restore(&self, record: &Record) -> Result<Review> {
        let turns = record.turns();
        let taken = turns.iter().filter(|turn| !turn.is_skip()).count();
        if taken != self.turns.len() {
            refuse!(Syntax, "the review has {} turns, and its game {taken}", self.turns.len());
        }
        let (mut kept, mut end) = (self.turns.iter(), checked(self.start, 0.0, 1.0)?);
        let judge = |turn: Turn| {
            let skipped = KeptTurn::skipped(end);
            let figures = if turn.is_skip() { None } else { kept.next() }.unwrap_or(&skipped);
            end = figures.white;
            let place = turn.label();
            figures.judge(turn).map_err(|error| error.at(format_args!("the review of {place}")))
        };
        let mut turns: Vec<_> = turns.into_iter().map(judge).collect::<Result<_>>()?;
        let mut engine = Engine::new();
        engine.set_tablebases(Tablebases::built_in());
        engine.set_hash(1)?;
        for reviewed in
            turns.iter_mut().filter(|it| it.move_mark().is_some() && it.explanation.is_none())
        {
            reviewed.explain_anew(&mut engine, &record.game_after(reviewed.turn.decision())?, 1)?;
        }
        Ok(Review {
            turns,
            record: earlier::cleared(record),
            start: self.start,
            end,
            roll_style: RollStyle::Letters,
            bottom: Color::White,
            roughness: aleator_engine::Engine::new().roughness(record.game.variant()),
        })
    }
}

impl KeptTurn {
    fn skipped(white: f64) -> KeptTurn {
        let best_moves = Vec::new();
        KeptTurn {
            best_moves,
            loss: 0.0,
            skip_loss: 0.0,
            luck: 0.0,
            unforced: false,
            white,
            reason: None,
        }
    }

    fn judge(&self, turn: Turn) -> Result<ReviewedTurn> {
        // The best move is for the last roll, which may follow failed ones.
        let read = |roll| turn.before.read_turn(roll, &self.best_moves.join(" "));
        let best_moves = turn.roll.map_or_else(|| Ok(turn.moves.clone()), read)?;
        let reason = self.reason.as_ref().filter(|_| MoveMark::of(self.loss).is_some());
        // A threat follows the best way to finish a turn that the record has only begun.
        let explanation =
            reason.filter(|_| !turn.after.is_mid_turn()).map(|it| it.restore(turn.after));
        Ok(ReviewedTurn {
            explanation: explanation.transpose()?,
            best: best_moves.first().copied(),
            best_moves,
            // A poor move and an overlooked skip add up, as does the luck of several rolls.
            loss: checked(self.loss, 0.0, 2.0)?,
            skip_loss: checked(self.skip_loss, 0.0, 1.0)?,
            luck: checked(self.luck, -3.0, 3.0)?,
            unforced: self.unforced,
            white_expect: checked(self.white, 0.0, 1.0)?,
            rollout: None,
            turn,
        })
    }
}

fn checked(figure: f64, least: f64, most: f64) -> Result<f64> {
    if !(least..=most).contains(&figure) {
        refuse!(Syntax, "{figure} is not between {least} and {most}");
    }
    Ok(figure)
}
