//! A review as marks, comments and variations in the game's record. `earlier` must know all that
//! is written here.

use aleator_record::{Annotation, Record, Variation};
use aleator_rules::Game;

use super::earlier::{ANNOTATOR, BEST, checksum, other_annotators};
use super::{Review, ReviewedTurn, capitalised};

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
                let moves = other.game.steps().iter().filter_map(|step| step.mv);
                moves.take(reviewed.best_moves.len()).eq(reviewed.best_moves.iter().copied())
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
    if let Some(explanation) = reviewed.why() {
        annotation.add_comment(&format!("[%why {}]", checksum(&explanation.why)));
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
        .chain(reviewed.why().map(ToString::to_string))
        .for_each(|sentence| annotation.add_comment(&sentence));
}

/// The turn with the same rolls and the better move, if there is one.
fn better_line(reviewed: &ReviewedTurn, played: &Game) -> Option<Variation> {
    let turn = &reviewed.turn;
    let mut game = Game::from_position(turn.before);
    let failed = &played.steps()[turn.steps.start..turn.decision()];
    failed.iter().try_for_each(|step| game.replay(step)).ok()?;
    game.play_on();
    game.play_moves(turn.roll?, reviewed.better()?).ok()?;
    let mut variation = Variation::new(game);
    variation.annotations.entry(variation.game.steps().len()).or_default().add_comment(BEST);
    Some(variation)
}
