//! What the page needs to show a game.

use aleator_base::Result;
use aleator_engine::play::narration;
use aleator_rules::{Game, Position, Step};
use serde::Serialize;

use super::line::{GameLine, LineStep, Side};
use super::turn::{is_spell, without_move};
use super::variants::{DieFaces, VariantInfo};

/// A refereed line. `positions[i]` stands before `played[i]`, and there is one more at the end.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameView {
    variant: String,
    /// The game, if it is not among those on offer.
    house: Option<VariantInfo>,
    title: &'static str,
    dice: usize,
    faces: DieFaces,
    rolls: Vec<RollInfo>,
    positions: Vec<PositionView>,
    played: Vec<StepView>,
    outcome: Option<OutcomeView>,
    /// What had to be assumed about the starting position.
    note: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RollInfo {
    roll: String,
    chance: f64,
    meaning: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PositionView {
    fen: String,
    turn: Side,
    number: u32,
    /// The square of a king in check.
    check: Option<String>,
    /// The dice that are left, in mid-turn.
    roll: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StepView {
    step: LineStep,
    says: String,
    san: String,
    #[cfg_attr(test, ts(type = r#""move" | "skip" | "pass" | "reroll" | "continue""#))]
    effect: &'static str,
    spell: bool,
    /// The name of the spell that allowed the move, or in words why there was no move.
    remark: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OutcomeView {
    winner: Option<Side>,
    result: &'static str,
    headline: String,
    says: String,
}

impl GameView {
    pub fn of_line(line: &GameLine) -> Result<GameView> {
        Ok(GameView { note: line.start()?.1, ..GameView::of(&line.replay()?) })
    }

    pub fn of(game: &Game) -> GameView {
        let (variant, now) = (game.variant(), game.position());
        let rolls = variant.rolls().iter().map(|&roll| RollInfo {
            roll: roll.to_string(),
            chance: variant.chance(roll),
            meaning: narration::meaning(variant, roll),
        });
        let positions = game.steps().iter().map(|step| &step.before).chain([now]);
        GameView {
            variant: variant.to_line(),
            house: (!variant.is_built_in()).then(|| VariantInfo::of(variant)),
            title: variant.title(),
            dice: variant.dice(),
            faces: DieFaces::of(variant),
            rolls: rolls.collect(),
            positions: positions.map(PositionView::at).collect(),
            played: game.steps().iter().map(StepView::of).collect(),
            outcome: OutcomeView::of(game),
            note: None,
        }
    }
}

impl PositionView {
    pub fn of(game: &Game) -> PositionView {
        PositionView::at(game.position())
    }

    fn at(position: &Position) -> PositionView {
        let turn = position.turn();
        PositionView {
            fen: position.to_string(),
            turn: turn.into(),
            number: position.board().move_number,
            check: position.in_check().then(|| position.board().king(turn).to_string()),
            roll: position.dice_left().map(|left| left.to_string()),
        }
    }
}

impl StepView {
    pub fn of(step: &Step) -> StepView {
        let spell = step.mv.is_some_and(|mv| is_spell(&step.before, mv));
        let remark = step.roll.and_then(|roll| match step.mv {
            None => Some(without_move(&step.before, roll).to_owned()),
            Some(_) => spell.then(|| step.before.variant().brief(roll)),
        });
        StepView {
            step: LineStep::of(step),
            says: narration::step(step),
            san: step.san(),
            effect: step.effect.word(),
            spell,
            remark,
        }
    }
}

impl OutcomeView {
    pub fn of(game: &Game) -> Option<OutcomeView> {
        game.outcome().map(|outcome| OutcomeView {
            winner: outcome.winner.map(Side::from),
            result: outcome.result(),
            headline: narration::headline(outcome),
            says: narration::ending(game, outcome),
        })
    }
}
