//! The inventor's notation, `1.(QP)e4 (QR)--`, picked out from whatever remarks surround it.

use std::ops::Range;

use aleator_base::{printable, quoted};

use super::parsed::{NO_MOVE, ParsedGame, ParsedTurn};
use super::prose::{Lexeme, LexemeKind, Prose};
use super::remarks::Remarks;
use super::results::{USUAL_RESULTS, is_score};
use super::section::Section;
use super::words::Number;

pub(super) fn read(section: Section) -> Vec<ParsedGame> {
    let (mut game, mut line) = (section.game, section.line);
    game.source = section.body.into();
    let source = game.source.clone();
    let (mut prose, mut offset) = (Prose::new(&game.tags), 0);
    for paragraph in source.split("\n\n") {
        if let Err(error) = prose.add_paragraph(paragraph, offset, &mut line) {
            game.fail(line, error);
            return vec![game];
        }
        (offset, line) = (offset + paragraph.len() + 2, line + 2);
    }
    let mut picker = Picker {
        prose: &prose,
        remarks: Remarks::new(&source, &prose.asides),
        first: 0,
        next: 0,
        games: Vec::new(),
        game,
        spans: Vec::new(),
        result_span: None,
        reached: None,
        last_taken: None,
        doubtful: None,
        stray: None,
        unrolled: None,
        resigned: None,
    };
    while picker.next < prose.lexemes.len() {
        picker.step();
    }
    picker.end_game(line, None);
    picker.games
}

/// Decides which lexemes belong to a game.
struct Picker<'a> {
    prose: &'a Prose<'a>,
    remarks: Remarks<'a>,
    /// The indices of the first lexeme of the turn being read, and of the next lexeme.
    first: usize,
    next: usize,
    games: Vec<ParsedGame>,
    game: ParsedGame,
    /// Where each of the game's turns stands in the text, and its result. The rest is remarks.
    spans: Vec<Range<usize>>,
    result_span: Option<Range<usize>>,
    /// The last turn of the game so far, as nearly as the numbers show.
    reached: Option<Number>,
    /// The index of the last lexeme taken into the game.
    last_taken: Option<usize>,
    /// The latest turn that was taken from a sentence: its number, and its place among the turns.
    doubtful: Option<(Number, usize)>,
    /// The warning about what looks like play, right after the game so far.
    stray: Option<String>,
    /// The number, the line and the place of a move of White's with no roll, right after the game so far.
    unrolled: Option<(Number, u64, usize)>,
    /// The result that a remark gives in words. One in figures outranks it.
    resigned: Option<&'static str>,
}

/// Whether a word could be a move or a roll, perhaps mistyped.
fn resembles_play(word: &str) -> bool {
    let has_rank = word.starts_with(char::is_alphabetic) && word.contains(char::is_numeric);
    has_rank && word.len() <= 8
        || (2..=3).contains(&word.len()) && word.chars().all(|c| "PNBRQKOx".contains(c))
        || word.len() == 3 && word.get(1..2) == Some("x")
}

/// Whether the line that `text` starts speaks of how a game ended.
fn speaks_of_ending(text: &str) -> bool {
    let line: String = text.chars().take(200).take_while(|&c| c != '\n').collect();
    let stems = ["resign", "agree", "draw", "time", "flag", "abandon", "forfeit", "gave up"];
    stems.iter().any(|stem| line.to_lowercase().contains(stem))
}

fn left_out(line: u64, word: &str, why: &str) -> String {
    format!("line {line}: {} {why}; it is taken as a remark", quoted(word))
}

impl<'a> Picker<'a> {
    fn step(&mut self) {
        let start = self.next;
        self.first = start;
        let first = self.prose.lexemes[start];
        let number = match first.kind {
            LexemeKind::Number(number) => Some(number),
            _ => None,
        };
        self.next += usize::from(number.is_some());
        let Some(&lexeme) = self.prose.lexemes.get(self.next) else { return };
        // A sentence may end with a number, and the next line start with a move.
        if lexeme.line != first.line && self.in_prose(first) {
            return;
        }
        match lexeme.kind {
            LexemeKind::Number(_) => {}
            LexemeKind::Roll(_) => self.rolled_move(start, number),
            LexemeKind::Sequel(mv) => {
                self.next += 1;
                if self.follows_game(start) {
                    let reached = self.reached;
                    self.take(ParsedTurn::new(lexeme.line, None, mv));
                    self.reached = reached;
                }
            }
            LexemeKind::Dash if !self.in_prose(lexeme) => {
                self.next += 1;
                let turn = ParsedTurn::new(lexeme.line, number, NO_MOVE);
                if number.is_some() || self.follows_game(start) {
                    self.take(ParsedTurn { optional: number.is_none(), ..turn });
                }
            }
            LexemeKind::Result(result) => {
                self.next += 1;
                if self.is_games_result(self.next - 1, result) && self.game.result.is_none() {
                    (self.game.result, self.result_span) = (Some(result), Some(self.span()));
                }
            }
            LexemeKind::Resignation(result) => {
                if self.follows_game(self.next) || !self.in_prose(lexeme) {
                    self.resigned = Some(result);
                }
                self.next += 1;
            }
            LexemeKind::Words(word) => {
                self.next += 1;
                self.doubt(start, number, lexeme.line, word);
            }
            _ => self.next += 1,
        }
    }

    /// Notes a word that is taken as a remark, but may have been meant as a move or a result.
    fn doubt(&mut self, start: usize, number: Option<Number>, line: u64, word: &str) {
        let later = &self.prose.lexemes[self.next..];
        let has_roll_after = later
            .first()
            .is_some_and(|next| next.line == line && matches!(next.kind, LexemeKind::Roll(_)));
        let is_opening = number == Some(Number::FIRST) && self.last_taken.is_none();
        if is_opening && has_roll_after && resembles_play(word) {
            return self.game.reject(
                line,
                format!("the roll goes before its move, as in (QP){}", printable(word)),
            );
        }
        if !self.follows_game(start) {
            return;
        }
        self.game.if_unfinished =
            Some(left_out(line, word, "stands where the turn has a move to come, but is no move"));
        if is_score(word) && self.game.result.is_none() {
            self.stray = Some(left_out(line, word, &format!("is no result: {USUAL_RESULTS}")));
        } else if resembles_play(word)
            && (self.shares_line_with_game(start) || number > self.reached)
        {
            self.stray =
                Some(left_out(line, word, "follows the last move, but has no roll in brackets"));
            let is_next = |number: &Number| !number.black && Some(*number) > self.reached;
            let place = self.prose.lexemes[self.next - 1].start;
            self.unrolled = number.filter(is_next).map(|number| (number, line, place));
        }
    }

    /// The text of what is being read.
    fn span(&self) -> Range<usize> {
        self.prose.lexemes[self.first].start..self.prose.lexemes[self.next - 1].end
    }

    /// Closes the game in hand, and starts another at `line`, whose first turn is at `sequel`.
    fn end_game(&mut self, line: u64, sequel: Option<usize>) {
        // In the middle of a game a lost move makes the next one illegal. At the end nothing shows it.
        if let Some(warning) = self.stray.take() {
            self.game.warnings.push(warning);
            self.game.if_unfinished = None;
        }
        (self.doubtful, self.unrolled) = (None, None);
        self.game.result = self.game.result.or(self.resigned.take());
        let spans = std::mem::take(&mut self.spans);
        self.remarks.attach(&mut self.game, &spans, self.result_span.take(), sequel);
        let next = ParsedGame::at(line, self.game.source.clone());
        self.games.push(std::mem::replace(&mut self.game, next));
    }

    fn leave_out(&mut self, line: u64, word: &str, why: &str) {
        self.game.warnings.push(left_out(line, word, why));
    }

    fn in_prose(&self, lexeme: Lexeme) -> bool {
        self.prose.prose_lines.contains(&lexeme.line)
    }

    fn follows_game(&self, index: usize) -> bool {
        self.last_taken.is_some_and(|last| last + 1 == index)
    }

    /// Whether the game's last move is on the line of the lexeme at `index`.
    fn shares_line_with_game(&self, index: usize) -> bool {
        let lexemes = &self.prose.lexemes;
        self.last_taken.is_some_and(|last| lexemes[last].line == lexemes[index].line)
    }

    fn is_games_result(&self, index: usize, result: &str) -> bool {
        let lexeme = self.prose.lexemes[index];
        let ends_line =
            self.prose.lexemes.get(index + 1).is_none_or(|next| next.line > lexeme.line);
        let by_moves = self.shares_line_with_game(index) && (ends_line || self.follows_game(index));
        let starts_line = index == 0 || self.prose.lexemes[index - 1].line < lexeme.line;
        let announced =
            self.prose.ending_lines.contains(&lexeme.line) && (starts_line || ends_line);
        match result {
            // Asterisks also part paragraphs.
            "*" => self.follows_game(index) && ends_line,
            _ => by_moves || !self.in_prose(lexeme) || announced,
        }
    }

    /// Reads the rolls of one turn and its move, which a pass may lack.
    fn rolled_move(&mut self, start: usize, number: Option<Number>) {
        let lexemes = &self.prose.lexemes;
        let first = lexemes[self.next];
        let mut rolls = Vec::new();
        while let Some(&Lexeme { kind: LexemeKind::Roll(roll), attached, .. }) =
            lexemes.get(self.next)
            && (attached || rolls.is_empty())
        {
            rolls.push(roll.to_owned());
            self.next += 1;
        }
        let chained = self.follows_game(start)
            && (self.shares_line_with_game(start) || !self.in_prose(first));
        let expected = number.is_some() || chained;
        let mv = match lexemes.get(self.next).map(|&lexeme| (lexeme.kind, lexeme)) {
            Some((LexemeKind::Move(mv), lexeme)) => {
                self.next += 1;
                let played = lexeme.attached || expected || !self.in_prose(first);
                // A lone number in brackets more often starts an item of a list.
                if !played && rolls[0].len() > 1 {
                    self.leave_out(first.line, mv, "stands apart from its roll, in a sentence");
                }
                played.then_some(mv)
            }
            // A mistyped move is kept, to be refused.
            Some((LexemeKind::Words(word), lexeme)) if lexeme.line == first.line => {
                let is_next = self.follows_game(start)
                    && number.map_or(chained && rolls[0].len() > 1, |n| Some(n) > self.reached);
                if is_next && !speaks_of_ending(&self.game.source[lexeme.start..]) {
                    self.stray =
                        Some(left_out(first.line, word, "follows the last roll, but is no move"));
                }
                (expected && (lexeme.attached || resembles_play(word))).then_some(word)
            }
            _ if expected => {
                return self
                    .consider(ParsedTurn { rolls, ..ParsedTurn::bare(first.line, number) }, first);
            }
            _ => None,
        };
        if let Some(mv) = mv {
            self.consider(ParsedTurn { rolls, ..ParsedTurn::new(first.line, number, mv) }, first);
        }
    }

    /// Takes a move with its roll, unless its number shows it to be a look back or a new game.
    fn consider(&mut self, turn: ParsedTurn, lexeme: Lexeme) {
        let in_prose = self.in_prose(lexeme);
        let is_repeat =
            |&mut (number, _): &mut (Number, usize)| !in_prose && turn.number == Some(number);
        if self.game.result.is_none()
            && self.game.moves.turns.last().is_some_and(|last| !last.is_null())
            && let Some((_, place)) = self.doubtful.take_if(is_repeat)
        {
            // A line of nothing but moves outranks a sentence.
            self.spans.truncate(place);
            let quoted = self.game.moves.turns.split_off(place).swap_remove(0);
            self.leave_out(quoted.line, &quoted.mv, "is replaced by a later move with its number");
            return self.take(turn);
        }
        let first = self.game.moves.turns.is_empty().then_some(Number::FIRST);
        if let Some(number) = turn.number.or(first).filter(|&number| Some(number) > self.reached) {
            self.doubtful = in_prose.then_some((number, self.game.moves.turns.len()));
        }
        let Some((number, reached)) = turn.number.zip(self.reached) else {
            return self.take(turn);
        };
        let rolls_again =
            number == reached && self.game.moves.turns.last().is_some_and(ParsedTurn::is_null);
        if number > reached || rolls_again {
            return self.take(turn);
        }
        let has_ended = self.game.result.or(self.resigned).is_some();
        if number == Number::FIRST && (has_ended || !in_prose && reached > Number::FIRST) {
            self.end_game(turn.line, Some(self.span().start));
        } else if in_prose {
            return self.pass_over(&turn, number);
        }
        self.take(turn);
    }

    /// Leaves out an earlier move that a remark quotes, and the moves that follow from it.
    fn pass_over(&mut self, turn: &ParsedTurn, number: Number) {
        let why = format!("is numbered {}, a turn already played", number.value);
        self.leave_out(turn.line, &turn.mv, &why);
        let goes_on = |lexeme: &&Lexeme| {
            lexeme.line == turn.line && !matches!(lexeme.kind, LexemeKind::Words(_))
        };
        self.next += self.prose.lexemes[self.next..].iter().take_while(goes_on).count();
    }

    /// A bare move is no remark if nothing but moves follows it, and the game goes on from there.
    fn refuse_unrolled(&mut self, next: &ParsedTurn) {
        let Some((number, line, place)) = self.unrolled.take() else { return };
        let between = self.game.source.get(place..self.span().start).unwrap_or_default();
        if let Some(mv) = between.split_whitespace().next().map(printable)
            && next.number.is_none_or(|next| next > number)
            && between.split_whitespace().all(resembles_play)
        {
            let cause = format!(
                "{}.{mv} has no roll: write it in brackets before the move, or (?){mv} if you have forgotten it",
                number.value
            );
            self.game.reject(line, cause);
        }
    }

    fn take(&mut self, turn: ParsedTurn) {
        self.refuse_unrolled(&turn);
        if !turn.rolls.is_empty() {
            // Play goes on, so what looked like a result was a remark.
            (self.game.result, self.result_span, self.resigned) = (None, None, None);
        }
        // A roll with no move may have been one of several in the same turn.
        let alternates = self.game.moves.turns.last().is_some_and(|last| !last.is_null());
        let next = self.reached.map(|last| Number { black: last.black || alternates, ..last });
        self.reached = turn.number.or(if turn.optional { self.reached } else { next });
        (self.last_taken, self.stray, self.game.if_unfinished) = (Some(self.next - 1), None, None);
        self.spans.push(self.span());
        self.game.moves.turns.push(turn);
    }
}
