//! The inventor's notation, `1.(QP)e4 (QR)--`, picked out from whatever remarks surround it.

use super::draft::{Draft, Entry, NO_MOVE};
use super::prose::{Kind, Text, Token};
use super::sections::Section;
use super::words::Number;
use crate::error::quoted;

pub(super) fn read(section: Section) -> Vec<Draft> {
    let mut text = Text::default();
    let mut draft = section.draft;
    let mut line = section.line;
    for paragraph in section.body.split("\n\n") {
        if let Err(error) = text.add_paragraph(paragraph, &mut line) {
            draft.fail(line, error);
            return vec![draft];
        }
        line += 2;
    }
    let mut picker = Picker {
        text: &text,
        next: 0,
        drafts: Vec::new(),
        draft,
        reached: None,
        last_taken: None,
        doubtful: None,
        stray: None,
        resigned: None,
    };
    while picker.next < text.tokens.len() {
        picker.step();
    }
    picker.end_game(line);
    picker.drafts
}

/// Decides which tokens belong to a game.
struct Picker<'a> {
    text: &'a Text<'a>,
    next: usize,
    drafts: Vec<Draft>,
    draft: Draft,
    /// The last turn of the game so far, as nearly as the numbers show.
    reached: Option<Number>,
    /// The index of the last token taken into the game.
    last_taken: Option<usize>,
    /// The latest turn that was taken from a sentence: its number, and its place among the entries.
    doubtful: Option<(Number, usize)>,
    /// The line and text of what looks like a move with no roll, right after the game so far.
    stray: Option<(u64, &'a str)>,
    /// The result that a remark gives in words. One in figures outranks it.
    resigned: Option<&'static str>,
}

/// Whether a word could be a move or a roll, perhaps mistyped.
fn resembles_play(word: &str) -> bool {
    let has_rank = word.starts_with(char::is_alphabetic) && word.contains(char::is_numeric);
    has_rank && word.len() <= 8 || word.len() == 2 && word.chars().all(|c| "PNBRQK".contains(c))
}

impl<'a> Picker<'a> {
    fn step(&mut self) {
        let start = self.next;
        let first = self.text.tokens[start];
        let number = match first.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        };
        self.next += usize::from(number.is_some());
        let Some(&token) = self.text.tokens.get(self.next) else { return };
        // A sentence may end with a number, and the next line start with a move.
        if token.line != first.line && self.in_prose(first) {
            return;
        }
        match token.kind {
            Kind::Number(_) => {}
            Kind::Roll(_) => self.rolled_move(start, number),
            Kind::Dash if !self.in_prose(token) => {
                self.next += 1;
                let entry = Entry::new(token.line, number, NO_MOVE);
                if number.is_some() || self.follows_game(start) {
                    self.take(Entry { optional: number.is_none(), ..entry });
                }
            }
            Kind::Result(result) => {
                self.next += 1;
                if self.is_games_result(self.next - 1, result) {
                    self.draft.result.get_or_insert(result);
                }
            }
            Kind::Resignation(result) => {
                if self.follows_game(self.next) || !self.in_prose(token) {
                    self.resigned = Some(result);
                }
                self.next += 1;
            }
            Kind::Prose(word) => {
                self.next += 1;
                if self.follows_game(start)
                    && self.shares_line_with_game(start)
                    && resembles_play(word)
                {
                    self.stray = Some((token.line, word));
                }
            }
            _ => self.next += 1,
        }
    }

    /// Closes the game in hand, and starts another at `line`.
    fn end_game(&mut self, line: u64) {
        // In the middle of a game a lost move makes the next one illegal. At the end nothing shows it.
        if let Some((line, word)) = self.stray.take() {
            self.leave_out(line, word, "follows the last move, but has no roll in brackets");
        }
        self.doubtful = None;
        self.draft.result = self.draft.result.or(self.resigned.take());
        self.drafts.push(std::mem::replace(&mut self.draft, Draft::at(line)));
    }

    fn leave_out(&mut self, line: u64, word: &str, why: &str) {
        let warning = format!("line {line}: {} {why}; it is taken as a remark", quoted(word));
        self.draft.warnings.push(warning);
    }

    fn in_prose(&self, token: Token) -> bool {
        self.text.prose_lines.contains(&token.line)
    }

    fn follows_game(&self, index: usize) -> bool {
        self.last_taken.is_some_and(|last| last + 1 == index)
    }

    /// Whether the game's last move is on the line of the token at `index`.
    fn shares_line_with_game(&self, index: usize) -> bool {
        let tokens = &self.text.tokens;
        self.last_taken.is_some_and(|last| tokens[last].line == tokens[index].line)
    }

    fn is_games_result(&self, index: usize, result: &str) -> bool {
        let token = self.text.tokens[index];
        let ends_line = self.text.tokens.get(index + 1).is_none_or(|next| next.line > token.line);
        let by_moves = self.shares_line_with_game(index) && (ends_line || self.follows_game(index));
        let starts_line = index == 0 || self.text.tokens[index - 1].line < token.line;
        let announced = self.text.ending_lines.contains(&token.line) && (starts_line || ends_line);
        match result {
            // Asterisks also part paragraphs.
            "*" => self.follows_game(index) && ends_line,
            _ => by_moves || !self.in_prose(token) || announced,
        }
    }

    /// Reads the rolls of one turn and its move, which a pass may lack.
    fn rolled_move(&mut self, start: usize, number: Option<Number>) {
        let tokens = &self.text.tokens;
        let first = tokens[self.next];
        let mut rolls = Vec::new();
        while let Some(&Token { kind: Kind::Roll(roll), attached, .. }) = tokens.get(self.next)
            && (attached || rolls.is_empty())
        {
            rolls.push(roll.to_owned());
            self.next += 1;
        }
        let chained = self.follows_game(start)
            && (self.shares_line_with_game(start) || !self.in_prose(first));
        let expected = number.is_some() || chained;
        let mv = match tokens.get(self.next).map(|&token| (token.kind, token)) {
            Some((Kind::Move(mv), token)) => {
                self.next += 1;
                let played = token.attached || expected || !self.in_prose(first);
                // A lone number in brackets more often starts an item of a list.
                if !played && rolls[0].len() > 1 {
                    self.leave_out(first.line, mv, "stands apart from its roll, in a sentence");
                }
                played.then_some(mv)
            }
            // A mistyped move is kept, to be refused.
            Some((Kind::Prose(word), token)) if token.line == first.line => {
                (expected && (token.attached || resembles_play(word))).then_some(word)
            }
            _ => expected.then_some(NO_MOVE),
        };
        if let Some(mv) = mv {
            self.consider(Entry { rolls, ..Entry::new(first.line, number, mv) }, first);
        }
    }

    /// Takes a move with its roll, unless its number shows it to be a look back or a new game.
    fn consider(&mut self, entry: Entry, token: Token) {
        let in_prose = self.in_prose(token);
        let is_repeat =
            |&mut (number, _): &mut (Number, usize)| !in_prose && entry.number == Some(number);
        if self.draft.result.is_none()
            && self.draft.entries.last().is_some_and(|last| !last.is_null())
            && let Some((_, place)) = self.doubtful.take_if(is_repeat)
        {
            // A line of nothing but moves outranks a sentence.
            let quoted = self.draft.entries.split_off(place).swap_remove(0);
            self.leave_out(quoted.line, &quoted.mv, "is replaced by a later move with its number");
            return self.take(entry);
        }
        let first = self.draft.entries.is_empty().then_some(Number::FIRST);
        if let Some(number) = entry.number.or(first).filter(|&number| Some(number) > self.reached) {
            self.doubtful = in_prose.then_some((number, self.draft.entries.len()));
        }
        let Some((number, reached)) = entry.number.zip(self.reached) else {
            return self.take(entry);
        };
        let rolls_again =
            number == reached && self.draft.entries.last().is_some_and(Entry::is_null);
        if number > reached || rolls_again {
            return self.take(entry);
        }
        let has_ended = self.draft.result.or(self.resigned).is_some();
        if number == Number::FIRST && (has_ended || !in_prose && reached > Number::FIRST) {
            self.end_game(entry.line);
        } else if in_prose {
            return self.pass_over(&entry, number);
        }
        self.take(entry);
    }

    /// Leaves out an earlier move that a remark quotes, and the moves that follow from it.
    fn pass_over(&mut self, entry: &Entry, number: Number) {
        let why = format!("is numbered {}, a turn already played", number.value);
        self.leave_out(entry.line, &entry.mv, &why);
        let goes_on =
            |token: &&Token| token.line == entry.line && !matches!(token.kind, Kind::Prose(_));
        self.next += self.text.tokens[self.next..].iter().take_while(goes_on).count();
    }

    fn take(&mut self, entry: Entry) {
        if !entry.rolls.is_empty() {
            // Play goes on, so what looked like a result was a remark.
            (self.draft.result, self.resigned) = (None, None);
        }
        // A roll with no move may have been one of several in the same turn.
        let alternates = self.draft.entries.last().is_some_and(|last| !last.is_null());
        let next = self.reached.map(|last| Number { black: last.black || alternates, ..last });
        self.reached = entry.number.or(if entry.optional { self.reached } else { next });
        (self.last_taken, self.stray) = (Some(self.next - 1), None);
        self.draft.entries.push(entry);
    }
}
