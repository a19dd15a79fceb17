//! Writing PGN and the inventor's notation.

use aleator_rules::{Color, Position, Reason, Roll, Variant};
use unicode_normalization::char::is_combining_mark;

use super::tags::ROSTER;
use super::{
    AnnotatedTurn, Annotations, Record, Remark, RollStyle, SUFFIXES, Tags, Turn, annotated_turns,
    termination, variant_of_roll,
};

/// PGN's export format keeps lines under 80 characters.
const WIDTH: usize = 79;

impl Record {
    /// The game in PGN. It ends with a blank line, so that games can be joined into a file.
    pub fn to_pgn(&self) -> String {
        let mut tags = Tags::default();
        ROSTER.iter().for_each(|(name, unknown)| tags.set(name, unknown));
        self.tags.iter().for_each(|(name, value)| tags.set(name, value));
        self.describe_game(&mut tags);
        self.write(&tags, Notation::Pgn)
    }

    /// The game as the inventor of Diced Chess writes it, under only such tags as say something
    /// that the moves do not. It ends with a blank line.
    pub fn to_spanton(&self) -> String {
        let mut tags = self.tags.clone();
        self.describe_game(&mut tags);
        for (name, unknown) in ROSTER {
            if name == "Result" || tags.get(name) == Some(unknown) {
                tags.remove(name);
            }
        }
        let variant = self.game.variant();
        // With no tag above it, an opening comment would be read as the last game's final one.
        let is_introduced = self.annotations.get(&0).is_some_and(|said| !said.comment.is_empty());
        // Of two games with the same dice, rolls alone stand for the first.
        let shows_variant = |roll: Roll| variant_of_roll(&roll.to_string()) == Some(variant);
        if variant == Variant::ORTHODOX {
            tags.set("Variant", "Standard");
        } else if !is_introduced
            && self.game.steps().iter().find_map(|step| step.roll).is_some_and(shows_variant)
        {
            tags.remove("Variant");
        }
        let in_comment = termination::in_comment(self.last_comment());
        if tags.termination().is_some() && self.ending_is_plain() && in_comment.is_none() {
            tags.remove("Termination");
        }
        self.write(&tags, Notation::Spanton)
    }

    fn write(&self, tags: &Tags, notation: Notation) -> String {
        let mut text = String::new();
        for (name, value) in tags.iter() {
            text += &format!("[{name} \"{}\"]\n", value.replace('\\', r"\\").replace('"', "\\\""));
        }
        if !tags.is_empty() {
            text.push('\n');
        }
        let mut movetext = Movetext { notation, chunks: Vec::new() };
        movetext.line(self.turns(), &self.annotations, false);
        movetext.chunks.push(self.result().to_owned());
        text + &movetext.wrapped() + "\n\n"
    }

    pub(super) fn last_comment(&self) -> &str {
        self.annotations.get(&self.game.steps().len()).map_or("", |said| &said.comment)
    }

    /// Whether the moves and the result are enough to tell why the game ended.
    fn ending_is_plain(&self) -> bool {
        match self.game.outcome().map(|outcome| outcome.reason) {
            Some(Reason::Agreement) => self.game_after(usize::MAX).is_ok_and(|mut game| {
                game.play_on();
                game.claimable_draw().is_none()
            }),
            reason => !reason.is_some_and(termination::is_imposed),
        }
    }

    /// Makes the tags that describe the game agree with it.
    fn describe_game(&self, tags: &mut Tags) {
        let variant = self.game.variant();
        tags.set("Result", self.result());
        match variant {
            Variant::ORTHODOX => tags.remove("Variant"),
            _ => tags.set("Variant", variant.title()),
        }
        match variant.house_rules() {
            Some(rules) => tags.set("Rules", rules),
            None if tags.house_rules().is_some() => tags.remove("Rules"),
            None => {}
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
        let stays = tags.known("Termination").is_some_and(|word| match tags.termination() {
            None => self.ending_is_plain(),
            stated => stated == reason && Reason::from_word(word).is_none(),
        });
        match reason {
            Some(reason) if !stays => tags.set("Termination", termination::word(reason)),
            None if !stays => tags.remove("Termination"),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Pgn,
    Spanton,
}

/// A move, or `--`, with what is said of it.
struct WrittenMove<'a> {
    san: String,
    is_move: bool,
    glyphs: &'a [u8],
    comment: &'a str,
}

impl<'a> WrittenMove<'a> {
    /// Those of a turn. Each of several keeps its own marks and comment.
    fn all(annotated: &'a AnnotatedTurn) -> Vec<WrittenMove<'a>> {
        let AnnotatedTurn { turn, glyphs, comment, by_move, .. } = annotated;
        let is_move = turn.mv.is_some();
        if by_move.is_empty() {
            return vec![WrittenMove { san: turn.san(), is_move, glyphs, comment }];
        }
        let written = |(san, Remark { glyphs, comment }): (String, &'a Remark)| WrittenMove {
            san,
            is_move,
            glyphs,
            comment,
        };
        turn.before
            .write_sans(turn.roll, &turn.moves)
            .into_iter()
            .zip(by_move)
            .map(written)
            .collect()
    }
}

/// A game's moves and annotations, in chunks that a line may end between.
struct Movetext {
    notation: Notation,
    chunks: Vec<String>,
}

impl Movetext {
    fn line(&mut self, turns: Vec<Turn>, annotations: &Annotations, is_variation: bool) {
        let (opening, turns) = annotated_turns(turns, annotations);
        if !opening.is_empty() {
            self.chunks.push(String::new());
            self.comment(None, &opening);
        }
        let mut interrupted = true;
        for annotated in &turns {
            let turn = &annotated.turn;
            let is_multi_move = turn.before.variant().moves_per_turn() > 1;
            // In PGN nothing else would show where a turn of several moves begins.
            let needs_number = interrupted || is_multi_move && self.notation == Notation::Pgn;
            let mut number = (needs_number || turn.side() == Color::White).then(|| turn.label());
            // A variation's moves are mostly given with no thought of the dice.
            let has_rolls = !is_variation || !turn.rolls.is_empty() || turn.mv.is_none();
            let mut rolled = has_rolls.then_some(turn);
            for written in WrittenMove::all(annotated) {
                match self.notation {
                    Notation::Pgn => self.pgn_move(&written, number.take(), rolled.take()),
                    Notation::Spanton => self.spanton_move(&written, number.take(), rolled.take()),
                }
            }
            for variation in &annotated.variations {
                let first = self.chunks.len();
                self.line(variation.turns(), &variation.annotations, true);
                if let Some(chunk) = self.chunks.get_mut(first) {
                    chunk.insert(0, '(');
                    self.attach(")");
                }
            }
            // Black's number also shows that a turn was taken despite a skip.
            interrupted = turn.skip_overlooked
                || !annotated.comment.is_empty()
                || !annotated.variations.is_empty();
        }
    }

    /// Some readers take only this order: the move, its glyphs, and one comment. That has the rolls
    /// of the turn that is `rolled`.
    fn pgn_move(&mut self, written: &WrittenMove, number: Option<String>, rolled: Option<&Turn>) {
        self.chunks.push(number.map_or(String::new(), |number| number + " ") + &written.san);
        self.glyphs(written.glyphs);
        let rolls = rolled.map(|turn| turn.written_rolls(RollStyle::Digits).join(" "));
        let rolls = rolls.filter(|rolls| !rolls.is_empty());
        self.comment(rolls.map(|rolls| format!("[%roll {rolls}]")), written.comment);
    }

    fn spanton_move(
        &mut self,
        written: &WrittenMove,
        number: Option<String>,
        rolled: Option<&Turn>,
    ) {
        let WrittenMove { san, glyphs, comment, is_move } = written;
        let mut word = number.unwrap_or_default();
        word.extend(rolled.map(|turn| turn.bracketed_rolls(RollStyle::Letters)));
        let first = glyphs.first().filter(|_| *is_move);
        let suffix = first.and_then(|&glyph| SUFFIXES.get(usize::from(glyph).checked_sub(1)?));
        self.chunks.push(word + san + suffix.unwrap_or(&""));
        self.glyphs(&glyphs[usize::from(suffix.is_some())..]);
        self.comment(None, comment);
    }

    fn glyphs(&mut self, glyphs: &[u8]) {
        self.chunks.extend(glyphs.iter().map(|glyph| format!("${glyph}")));
    }

    /// Writes one comment, which starts with any `command` and then stays beside its move.
    fn comment(&mut self, command: Option<String>, comment: &str) {
        let mut words = comment.split_whitespace();
        let mut in_command = false;
        match command {
            Some(command) => self.attach(&format!(" {{{command}")),
            None => {
                let Some(first) = words.next() else { return };
                in_command = first.starts_with("[%");
                match self.chunks.last().is_some_and(String::is_empty) {
                    true => self.attach(&format!("{{{first}")),
                    // At the start of a line this would look like JSON.
                    false if first.starts_with('"') => self.attach(&format!(" {{{first}")),
                    false => self.chunks.push(format!("{{{first}")),
                }
            }
        }
        for word in words {
            // No line may start as an escape, a tag or JSON does.
            let opens = word.starts_with("[%");
            match !opens && (in_command || word.starts_with(['%', '[', '"'])) {
                true => self.attach(&format!(" {word}")),
                false => self.chunks.push(word.to_owned()),
            }
            in_command = opens;
        }
        self.attach("}");
    }

    fn attach(&mut self, text: &str) {
        self.chunks.last_mut().into_iter().for_each(|chunk| chunk.push_str(text));
    }

    fn wrapped(&self) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for chunk in &self.chunks {
            let width = chunk.chars().filter(|&c| !is_combining_mark(c)).count();
            if !text.is_empty() {
                let fits = column + 1 + width <= WIDTH;
                text.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            text += chunk;
            column += width;
        }
        text
    }
}
