//! A review as marks, comments and variations in the game's record. `earlier` must know all that
//! is written here.

use super::earlier::{ANNOTATOR, BEST, other_annotators};
use super::{Review, ReviewedTurn, capitalised};
use crate::game::{Effect, Game, Step};
use crate::record::{Annotation, Record, Variation, replay_step};

const VERSION: &str = env!("CARGO_PKG_VERSION");

impl Review {
    /// The record with the review's marks, comments and better moves after those of its authors.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        let others = self.record.tags.known("Annotator").into_iter().flat_map(other_annotators);
        let others: String = others.map(|name| format!("{name}, ")).collect();
        record.tags.set("Annotator", format_args!("{others}{ANNOTATOR} {VERSION}"));
        // The players' names stay out, since a comment may not hold all that a name may.
        let account = format!("[%review {VERSION}] {}", self.account());
        record.annotations.entry(0).or_default().add_comment(&account);
        for reviewed in self.turns.iter().filter(|reviewed| !reviewed.turn.is_skip()) {
            let annotation = record.annotations.entry(reviewed.turn.steps.end).or_default();
            annotate(reviewed, annotation);
            let is_given = |other: &Variation| {
                other.game.steps().iter().find_map(|step| step.mv) == reviewed.best
            };
            if reviewed.move_mark().is_some() && !annotation.variations.iter().any(is_given) {
                annotation.variations.extend(better_line(reviewed, &self.record.game));
            }
        }
        record
    }

    /// [`Review::to_record`] in PGN.
    pub fn to_pgn(&self) -> String {
        self.to_record().to_pgn()
    }
}

fn annotate(reviewed: &ReviewedTurn, annotation: &mut Annotation) {
    let ReviewedTurn { luck, loss, white_expect, .. } = reviewed;
    // Adding zero turns a negative zero positive.
    let luck = (1e4 * luck).round() / 1e4 + 0.0;
    annotation
        .add_comment(&format!("[%luck {luck:.4}] [%loss {loss:.4}] [%expect {white_expect:.4}]"));
    if let Some(check) = reviewed.rollout {
        annotation.add_comment(&format!("[%margin {:.4}]", check.margin));
    }
    match reviewed.move_mark().map(|mark| mark.glyph()) {
        Some(glyph) if annotation.glyphs.contains(&glyph) => {
            annotation.add_comment("[%marked author]")
        }
        glyph => annotation.glyphs.extend(glyph),
    }
    let luck_mark = reviewed.luck_mark().map(|mark| capitalised(mark.name()) + ".");
    luck_mark
        .into_iter()
        .chain(reviewed.criticism())
        .for_each(|sentence| annotation.add_comment(&sentence));
}

/// The turn with the same rolls and the better move, if there is one.
fn better_line(reviewed: &ReviewedTurn, game: &Game) -> Option<Variation> {
    let (last, failed) = game.steps()[reviewed.turn.steps.clone()].split_last()?;
    let mut variation = Variation::new(Game::from_position(reviewed.turn.before));
    // As a skip, the move takes one if it earns one.
    let better = Step { mv: Some(reviewed.better()?), effect: Effect::Skip, ..*last };
    failed
        .iter()
        .chain([&better])
        .try_for_each(|step| replay_step(&mut variation.game, step))
        .ok()?;
    variation.annotations.entry(failed.len() + 1).or_default().add_comment(BEST);
    Some(variation)
}
