//! Writing PGN and the inventor's notation.

use super::{Annotation, Record, SUFFIXES, Tags, Turn};
use crate::board::Color;
use crate::game::Reason;
use crate::rules::{Position, Roll, Variant};

/// PGN's export format keeps lines under 80 characters.
const WIDTH: usize = 79;
/// The tags that every PGN game has, in their order, and what each is when it is not known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

impl Record {
    /// The game in PGN. It ends with a blank line, so that games can be joined into a file.
    pub fn to_pgn(&self) -> String {
        let mut tags = Tags::default();
        ROSTER.iter().for_each(|(name, unknown)| tags.set(name, unknown));
        self.tags.iter().for_each(|(name, value)| tags.set(name, value));
        self.describe_game(&mut tags);

        let mut page = Page::with_tags(&tags);
        let (turns, mut after_comment) = (self.turns(), false);
        self.annotations.get(&0).into_iter().for_each(|note| page.comment(&note.comment));
        for (index, turn) in turns.iter().enumerate() {
            let mut words = Vec::new();
            if after_comment || needs_number(&turns, index) {
                words.push(turn.label());
            }
            words.push(turn.san());
            let rolls = turn.written_rolls(|roll| roll.to_string());
            if !rolls.is_empty() {
                words.push(format!("{{[%roll {}]}}", rolls.join(" ")));
            }
            page.put(&words.join(" "));
            let notes: Vec<&Annotation> = self.notes_on(turn).collect();
            notes.iter().flat_map(|note| &note.glyphs).for_each(|nag| page.put(&format!("${nag}")));
            notes.iter().for_each(|note| page.comment(&note.comment));
            after_comment = notes.iter().any(|note| !note.comment.is_empty());
        }
        page.finish(self.result())
    }

    /// The game as the inventor of Diced Chess writes it, under only such tags as say something
    /// that the moves do not. It ends with a blank line.
    pub fn to_spanton(&self) -> String {
        let turns = self.turns();
        let mut tags = self.tags.clone();
        self.describe_game(&mut tags);
        for (name, unknown) in ROSTER {
            if name == "Result" || tags.get(name) == Some(unknown) {
                tags.remove(name);
            }
        }
        if turns.iter().any(|turn| !turn.rolls.is_empty()) {
            tags.remove("Variant");
        } else if self.game.variant() == Variant::Chess {
            tags.set("Variant", "Standard");
        }
        if tags.termination().is_some_and(|reason| !matches!(reason, Reason::Time | Reason::Fault))
        {
            tags.remove("Termination");
        }

        let mut page = Page::with_tags(&tags);
        for (index, turn) in turns.iter().enumerate() {
            let mut word = if needs_number(&turns, index) { turn.label() } else { String::new() };
            word.extend(turn.written_rolls(letters).iter().map(|roll| format!("({roll})")));
            word += &turn.san();
            let mut glyphs = self.notes_on(turn).flat_map(|note| &note.glyphs);
            word.extend(
                glyphs.find_map(|&nag| SUFFIXES.get(usize::from(nag).checked_sub(1)?).copied()),
            );
            page.put(&word);
        }
        page.finish(self.result())
    }

    fn notes_on(&self, turn: &Turn) -> impl Iterator<Item = &Annotation> {
        self.annotations.range(turn.steps.start + 1..turn.steps.end + 1).map(|entry| entry.1)
    }

    /// Makes the tags that describe the game agree with it.
    fn describe_game(&self, tags: &mut Tags) {
        let variant = self.game.variant();
        tags.set("Result", self.result());
        match variant {
            Variant::Chess => tags.remove("Variant"),
            _ => tags.set("Variant", variant.title()),
        }
        if *self.game.start() == Position::start(variant) {
            tags.remove("SetUp");
            tags.remove("FEN");
        } else {
            tags.set("SetUp", 1);
            tags.set("FEN", self.game.start());
        }
        // Other programs' words, such as `normal`, stay unless they would be misread.
        let reason = self.game.outcome().map(|outcome| outcome.reason);
        let misread = match tags.termination() {
            None => matches!(reason, Some(Reason::Time | Reason::Fault)),
            stated => stated != reason,
        };
        match reason {
            Some(reason) if misread || tags.get("Termination").is_none() => {
                tags.set("Termination", reason);
            }
            None if misread => tags.remove("Termination"),
            _ => {}
        }
    }
}

/// Black's turn has a number only at the start, or to show that it was taken despite a skip.
fn needs_number(turns: &[Turn], index: usize) -> bool {
    index == 0 || turns[index].side() == Color::White || turns[index - 1].skip_overlooked
}

/// Two dice as the pieces that they name, and one as its number.
fn letters(roll: Roll) -> String {
    match roll.faces().count() {
        2 => roll.pieces().map(|piece| piece.letter()).collect(),
        _ => roll.to_string(),
    }
}

/// A game's text, wrapped as it grows.
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn with_tags(tags: &Tags) -> Page {
        let mut text = String::new();
        for (name, value) in tags.iter() {
            text += &format!("[{name} \"{}\"]\n", value.replace('\\', r"\\").replace('"', "\\\""));
        }
        if !tags.is_empty() {
            text.push('\n');
        }
        Page { text, column: 0 }
    }

    /// Adds words that stay on one line.
    fn put(&mut self, words: &str) {
        let width = words.chars().count();
        if self.column > 0 {
            let fits = self.column + 1 + width <= WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text += words;
        self.column += width;
    }

    fn comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            // A comment cannot hold the brace that would end it.
            let braced = format!("{{{}}}", comment.replace('{', "(").replace('}', ")"));
            braced.split_whitespace().for_each(|word| self.put(word));
        }
    }

    fn finish(mut self, result: &str) -> String {
        self.put(result);
        self.text + "\n\n"
    }
}
