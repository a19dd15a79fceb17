//! Playing a draft through the referee, forgiving the slips whose meaning is plain.

use super::ReadOptions;
use super::draft::{Draft, Entry};
use super::words::{self, Number, Word};
use crate::board::Color;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::{Effect, Game, Outcome, Reason, Step};
use crate::record::turns::label;
use crate::record::{Annotation, FORGOTTEN_ROLL, Record, Tags};
use crate::rules::{Position, Token, Variant};

pub(super) fn replay(draft: Draft, options: ReadOptions) -> Result<Record> {
    let at_start = |error: Error| error.at(format_args!("line {}", draft.line));
    let mut tags = draft.tags.clone();
    draft.stated.iter().for_each(|(name, value)| tags.set(name, value));
    let variant = find_variant(&tags, &draft.entries, options.variant).map_err(at_start)?;
    let (start, guess) = match tags.known("FEN") {
        Some(fen) => Position::read_fen(variant, fen).map_err(at_start)?,
        None => (Position::start(variant), None),
    };
    let mut record = Record::new(Game::from_position(start));
    record.tags = draft.tags;
    record.had_variations = draft.had_variations;
    record.warnings = guess.into_iter().chain(draft.warnings).collect();

    let mut replay = Replay {
        record,
        skip: Skip::None,
        numbered: draft.entries.iter().any(|entry| entry.number.is_some()),
        // A game from a position may count its moves from 1 or from where the FEN does.
        offset: tags.known("FEN").is_none().then_some(0),
    };
    replay.keep(draft.opening);
    let last_line = draft.entries.last().map_or(draft.line, |entry| entry.line);
    draft.entries.into_iter().try_for_each(|entry| replay.enter(entry))?;
    let mut record = replay.record;
    conclude(&mut record, &tags, draft.result)
        .map_err(|error| error.at(format_args!("line {last_line}")))?;
    match record.warnings.first() {
        Some(warning) if options.strict => {
            // What follows the semicolon says how the slip would have been forgiven.
            let slip = warning.rsplit_once(';').map_or(warning.as_str(), |parts| parts.0);
            refuse!(Illegal, "{slip} (refused by --strict)")
        }
        _ => Ok(record),
    }
}

fn find_variant(tags: &Tags, entries: &[Entry], asked: Option<Variant>) -> Result<Variant> {
    let tagged = tags.known("Variant").filter(|name| !name.eq_ignore_ascii_case("From Position"));
    let rolled = || entries.iter().flat_map(|e| &e.rolls).find_map(|r| words::variant_of_roll(r));
    let shown = match tagged {
        Some(name) => Some(name.parse()?),
        None => rolled().or_else(|| Position::variant_of_fen(tags.get("FEN")?)),
    };
    match (shown, asked) {
        (Some(shown), Some(asked)) if shown != asked => {
            refuse!(Syntax, "the record shows the variant {shown}, not {asked}")
        }
        _ => Ok(shown.or(asked).unwrap_or(Variant::Chess)),
    }
}

/// What is known of the skip that the last move earned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skip {
    None,
    Due,
    Written,
}

struct Replay {
    record: Record,
    skip: Skip,
    /// Whether the writer numbers the moves.
    numbered: bool,
    /// How far the written move numbers are ahead of the true ones.
    offset: Option<i64>,
}

impl Replay {
    fn position(&self) -> Position {
        *self.record.game.position()
    }

    fn steps(&self) -> usize {
        self.record.game.steps().len()
    }

    fn keep(&mut self, note: Annotation) {
        if !note.is_empty() {
            let kept = self.record.annotations.entry(self.steps()).or_default();
            kept.glyphs.extend(note.glyphs);
            kept.add_comment(&note.comment);
        }
    }

    fn enter(&mut self, entry: Entry) -> Result<()> {
        if entry.is_null() && entry.rolls.is_empty() && self.skip == Skip::Due {
            self.skip = Skip::Written;
        } else if !entry.optional {
            let place = |number: String| {
                format!("line {}, move {number} {}", entry.line, quoted(&entry.mv))
            };
            self.settle_skip(&entry)?;
            let before = self.position();
            self.check_number(&entry).and_then(|()| self.play(&entry)).map_err(|error| {
                let written =
                    |n: Number| format!("{}{}", n.value, if n.black { "..." } else { "." });
                error.at(place(entry.number.map_or_else(|| label(&before), written)))
            })?;
            let earned = self.record.game.steps().last().is_some_and(|s| s.effect == Effect::Skip);
            self.skip = if earned { Skip::Due } else { Skip::None };
        }
        self.keep(entry.note);
        Ok(())
    }

    /// Takes back the skip that the last move earned, if `next` shows that it was overlooked.
    fn settle_skip(&mut self, next: &Entry) -> Result<()> {
        let last = self.record.game.steps().last().filter(|_| self.skip != Skip::None);
        let Some(&Step { before, roll: Some(roll), mv: Some(mv), .. }) = last else {
            return Ok(());
        };
        let mover = before.turn();
        let overlooked = match next.black {
            Some(black) => black != (mover == Color::Black),
            None if self.skip == Skip::Written => false,
            None => {
                // A second move of White's would have had a number.
                let implied = self.numbered && mover == Color::White;
                fits(&before.after(mv, false), next) && (implied || !fits(&self.position(), next))
            }
        };
        if overlooked {
            self.record.game.undo();
            self.record.game.play_without_skip(Token { roll, mv: Some(mv) })?;
            self.record.warnings.push(format!(
                "move {}: {mover}'s {} with the double {roll} earned a skip, but {} took a turn; \
                 the game is followed as played",
                before.board.move_number,
                before.write_san(Some(roll), Some(mv)),
                !mover,
            ));
        }
        Ok(())
    }

    /// Where turns can pass, a turn left out of the record may show only in the move numbers.
    /// In chess they matter only if they start again, as when games with no result are run together.
    fn check_number(&mut self, entry: &Entry) -> Result<()> {
        self.record.game.check_open()?;
        let position = self.position();
        let matters =
            |&number: &Number| position.variant != Variant::Chess || number == Number::FIRST;
        let Some(number) = entry.number.filter(matters) else {
            return Ok(());
        };
        let (turn, reached) = (position.turn(), position.board.move_number);
        let offset = i64::from(number.value) - i64::from(reached);
        let in_step = self.offset.replace(offset).is_none_or(|old| old == offset);
        // Some write `12.` before a move of Black's too.
        if turn.pick(number.black, !number.black && !in_step) {
            refuse!(Illegal, "it is {turn}'s turn at move {reached}: a roll or a move is missing");
        }
        if !in_step {
            let written = number.value;
            let warning =
                format!("move {reached}: it is numbered {written}; no move is assumed lost");
            self.record.warnings.push(warning);
        }
        Ok(())
    }

    fn play(&mut self, entry: &Entry) -> Result<()> {
        let variant = self.position().variant;
        let game = &mut self.record.game;
        let Some((last, failed)) = entry.rolls.split_last() else {
            return match (variant, entry.is_null()) {
                (Variant::Chess, true) => game.play_null(),
                (Variant::Chess, false) => {
                    game.play_bare(Some(game.position().read_move(None, &entry.mv)?))
                }
                (_, true) => refuse!(Illegal, "no skip is due, and a pass needs its roll"),
                (_, false) => refuse!(Syntax, "its roll is missing, as in e4 {{[%roll 51]}}"),
            };
        };
        for roll in failed {
            game.play(Token { roll: variant.parse_roll(roll)?, mv: None })?;
            if game.steps().last().is_some_and(|step| step.effect != Effect::Reroll) {
                refuse!(
                    Illegal,
                    "it has several rolls, but only a Diced player in check rolls again"
                );
            }
            game.check_open()?;
        }
        let roll = (last != FORGOTTEN_ROLL).then(|| variant.parse_roll(last)).transpose()?;
        let mv =
            (!entry.is_null()).then(|| game.position().read_move(roll, &entry.mv)).transpose()?;
        match roll {
            Some(roll) => game.play(Token { roll, mv }),
            None => game.play_bare(mv),
        }
    }
}

/// Whether `entry` could be the turn of the side to move, which is not in check.
fn fits(position: &Position, entry: &Entry) -> bool {
    let Some(Ok(roll)) = entry.rolls.first().map(|roll| position.variant.parse_roll(roll)) else {
        return false;
    };
    match entry.is_null() {
        true => position.legal_moves(roll).is_empty(),
        false => position.read_move(Some(roll), &entry.mv).is_ok(),
    }
}

/// Ends the game as the record says, if the rules have not.
fn conclude(record: &mut Record, tags: &Tags, written: Option<&str>) -> Result<()> {
    let tagged = match tags.known("Result").map(|tag| (tag, words::next(tag.trim()))) {
        Some((_, (Word::Result(result), ""))) => Some(result),
        Some((tag, _)) => refuse!(Syntax, "the Result tag is {}, not a result", quoted(tag)),
        None => None,
    };
    let result = match [written, tagged].map(|result| result.filter(|&result| result != "*")) {
        [Some(written), Some(tagged)] if written != tagged => {
            refuse!(Syntax, "the moves end with {written}, but the Result tag is {tagged}")
        }
        [Some(result), _] | [_, Some(result)] => result,
        _ => return Ok(()),
    };
    match record.game.outcome() {
        Some(outcome) if outcome.result() == result => return Ok(()),
        Some(outcome) => refuse!(Illegal, "the result is given as {result}, but is {outcome}"),
        None if written.is_none() => record.warnings.push(format!(
            "no result follows the moves, which may be cut short; the tag's {result} is taken"
        )),
        None => {}
    }
    let winner = Color::ALL.into_iter().find(|color| color.pick("1-0", "0-1") == result);
    let usual = match winner {
        Some(_) => Reason::Resignation,
        None => record.game.claimable_draw().unwrap_or(Reason::Agreement),
    };
    let reason = match tags.termination() {
        Some(reason @ (Reason::Time | Reason::Fault)) => reason,
        Some(Reason::Agreement) if winner.is_none() => Reason::Agreement,
        Some(stated) if stated != usual => {
            let warning =
                format!("the moves do not end in {stated}, as the record says; {usual} is assumed");
            record.warnings.push(warning);
            usual
        }
        _ => usual,
    };
    record.game.adjudicate(Outcome { winner, reason })
}
