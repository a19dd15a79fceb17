//! A game's lesson, openings and built-in puzzles, as exercises for the page to set.

use aleator_analysis::{Goal, Puzzle, with_percent};
use aleator_base::Result;
use aleator_rules::{Position, Variant};
use serde::{Deserialize, Serialize};

use super::opening::{self, OpeningInfo};
use super::turn::{MoveKind, legal_moves};

const LESSONS: &str = include_str!("lessons.json");

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LearnRequest {
    variant: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LearnAnswer {
    lesson: Vec<LessonPart>,
    themes: Vec<&'static str>,
    puzzles: Vec<PuzzleInfo>,
    openings: Vec<OpeningInfo>,
}

/// A turn to be played.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Exercise {
    fen: String,
    roll: String,
    task: String,
    /// The right ways to begin the turn, each some moves in coordinates. With none, any will do.
    #[serde(default)]
    answers: Vec<Vec<String>>,
    /// The position that the answer leads to. Any other way to it is as good.
    outcome: Option<String>,
    /// What to say once it is done.
    moral: String,
}

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LessonPart {
    title: String,
    #[serde(flatten)]
    exercise: Exercise,
}

/// An entry of `lessons.json`.
#[derive(Deserialize)]
struct WrittenPart {
    variant: String,
    /// Every move of this kind is an answer.
    any: Option<MoveKind>,
    #[serde(flatten)]
    part: LessonPart,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleInfo {
    themes: Vec<String>,
    /// From 1 to 10.
    difficulty: u8,
    #[serde(flatten)]
    exercise: Exercise,
}

impl LearnRequest {
    pub fn answer(&self) -> Result<LearnAnswer> {
        let variant: Variant = self.variant.parse()?;
        let written: Vec<WrittenPart> =
            serde_json::from_str(LESSONS).expect("the built-in lessons are well formed");
        let name = variant.as_built_in().map(|built_in| built_in.to_string());
        let own = written.into_iter().filter(|written| name.as_ref() == Some(&written.variant));
        Ok(LearnAnswer {
            lesson: own.map(|written| written.expanded(variant)).collect::<Result<_>>()?,
            openings: opening::table(variant)?,
            themes: Puzzle::themes_of(variant),
            puzzles: Puzzle::built_in(variant).into_iter().map(describe).collect(),
        })
    }
}

impl WrittenPart {
    fn expanded(mut self, variant: Variant) -> Result<LessonPart> {
        let exercise = &mut self.part.exercise;
        let position = Position::from_fen(variant, &exercise.fen)?;
        let mut moves = legal_moves(&position, variant.parse_roll(&exercise.roll)?);
        moves.retain(|legal| Some(legal.kind) == self.any);
        exercise.answers.extend(moves.into_iter().map(|legal| vec![legal.mv]));
        Ok(self.part)
    }
}

fn describe(puzzle: Puzzle) -> PuzzleInfo {
    let (side, san) = (puzzle.position.turn(), puzzle.san());
    let (task, moral) = match &puzzle.goal {
        Goal::Mate { mate, fraction } => (
            format!("Find {side}'s best chance to win in {mate}."),
            match fraction.as_str() {
                "1" => format!("{san} wins whatever the dice do."),
                _ => format!("{san} wins in {mate} with a chance of {}.", with_percent(fraction)),
            },
        ),
        Goal::BestMove { gap } => (
            format!("Find {side}'s best play."),
            format!("{san} is {:.0} points better than anything else.", 100.0 * gap),
        ),
    };
    let (fen, roll) = (puzzle.position.to_string(), puzzle.roll.to_string());
    let answers = vec![puzzle.moves.iter().map(|mv| mv.to_string()).collect()];
    let after = || puzzle.position.after(Some(puzzle.roll), &puzzle.moves, false).to_string();
    let outcome = (puzzle.moves.len() > 1).then(after);
    let exercise = Exercise { fen, roll, task, answers, outcome, moral };
    PuzzleInfo { themes: puzzle.themes, difficulty: puzzle.difficulty, exercise }
}
