//! A review as annotated PGN.

use super::{MoveMark, Review, ReviewedTurn, points};

/// What starts each of our comments, so that a second review replaces the first.
const TURN_COMMAND: &str = "[%luck ";
const GAME_COMMAND: &str = "[%review]";

impl Review<'_> {
    pub fn to_pgn(&self) -> String {
        let mut record = self.record.clone();
        record.tags.set("Annotator", concat!("Aleator ", env!("CARGO_PKG_VERSION")));
        let mut annotate = |steps: usize, command: &str, comment: String| {
            let note = record.annotations.entry(steps).or_default();
            note.comment.truncate(note.comment.find(command).unwrap_or(note.comment.len()));
            note.comment.truncate(note.comment.trim_end().len());
            note.add_comment(&comment);
        };
        // The players' names stay out, since a comment may not hold all that a name may.
        annotate(0, GAME_COMMAND, format!("{GAME_COMMAND} {}", self.account()));
        let played = || self.turns.iter().filter(|judged| !judged.turn.is_skip());
        for judged in played() {
            annotate(judged.turn.steps.end, TURN_COMMAND, comment(judged));
        }
        for judged in played() {
            let glyphs = &mut record.annotations.entry(judged.turn.steps.end).or_default().glyphs;
            // A move has one mark: ours, or else praise that it had.
            let slip = judged.move_mark().map(MoveMark::glyph);
            let is_blame = |glyph: u8| MoveMark::ALL.map(MoveMark::glyph).contains(&glyph);
            glyphs.retain(|&glyph| glyph > 6 || slip.is_none() && !is_blame(glyph));
            glyphs.extend(slip);
        }
        record.to_pgn()
    }
}

fn comment(judged: &ReviewedTurn) -> String {
    let ReviewedTurn { luck, loss, white_expect, .. } = judged;
    let mut comment =
        format!("{TURN_COMMAND}{luck:.4}] [%loss {loss:.4}] [%expect {white_expect:.4}]");
    if let Some(fortune) = judged.luck_mark() {
        comment += &format!(" {}.", sentence(fortune.name()));
    }
    if let Some(slip) = judged.move_mark() {
        let (name, best) = (sentence(slip.name()), judged.better());
        comment += &format!(" {name}: {best} was {} points better.", points(*loss));
    }
    comment
}

fn sentence(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}
