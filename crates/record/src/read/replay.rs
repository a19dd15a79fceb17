//! Playing a parsed line through the referee, forgiving the slips whose meaning is plain.

use aleator_base::{Error, Result, quoted, refuse};
use aleator_rules::{Color, Effect, Game, Position, Roll, Step, Token};

use super::parsed::{Fallback, ParsedLine, ParsedTurn, ParsedVariation, check_tokens};
use super::results::{USUAL_RESULTS, is_score};
use super::words::Number;
use super::{MAX_PLAYED_NESTING, multi_move};
use crate::turns::label;
use crate::{Annotation, Annotations, FORGOTTEN_ROLL, Variation};

/// Why a turn may not have the several rolls that it is given.
pub const NO_REROLL: &str = "it has several rolls, but the rules give no further try here";

/// What is known of the skip that the last move earned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SkipState {
    None,
    Due,
    Written,
}

/// The main line or a variation, as far as it has been played.
pub(super) struct Replay<'a> {
    pub game: Game,
    pub annotations: Annotations,
    /// The slips in this line.
    pub warnings: Vec<String>,
    /// Why variations, at any depth, were kept as comments.
    pub unplayed: Vec<String>,
    /// Whether a move may come without its roll.
    pub rolls_optional: bool,
    /// How far the written move numbers are ahead of the true ones, once that is known.
    pub offset: Option<i64>,
    /// Whether play went on past an automatic draw.
    pub played_on: bool,
    /// Whether the record says how the game ended.
    pub has_result: bool,
    /// The text that variations were read from.
    source: &'a str,
    /// How many variations this line lies within.
    depth: usize,
    /// The tokens of the game's other lines so far.
    other_tokens: usize,
    skip: SkipState,
    /// Whether the writer numbers the moves.
    numbered: bool,
    /// Until a variation has begun, the roll of the turn that it replaces.
    replaced_roll: Option<Roll>,
}

impl<'a> Replay<'a> {
    pub fn new(start: Position, source: &'a str) -> Replay<'a> {
        Replay {
            game: Game::from_position(start),
            annotations: Annotations::new(),
            warnings: Vec::new(),
            unplayed: Vec::new(),
            rolls_optional: false,
            offset: None,
            played_on: false,
            has_result: false,
            source,
            depth: 0,
            other_tokens: 0,
            skip: SkipState::None,
            numbered: false,
            replaced_roll: None,
        }
    }

    pub fn play_line(&mut self, moves: ParsedLine) -> Result<()> {
        self.numbered = moves.turns.iter().any(|parsed| parsed.number.is_some());
        self.keep(moves.opening);
        let mut rest = moves.turns.into_iter();
        while let Some(mut parsed) = rest.next() {
            let offered = self.replaced_roll.take();
            multi_move::supply_roll(self.game.position(), &mut parsed, rest.as_slice(), offered);
            self.enter(&parsed)?;
            for variation in parsed.variations {
                self.add_variation(variation, &mut parsed.annotation)?;
            }
            check_tokens(self.tokens())
                .map_err(|error| error.at(format_args!("line {}", parsed.line)))?;
            self.keep(parsed.annotation);
        }
        Ok(())
    }

    /// Sets aside a draw that came about by itself, since the record goes on.
    pub fn play_on(&mut self) {
        if let Some(reason) = self.game.play_on()
            && !std::mem::replace(&mut self.played_on, true)
        {
            let number = self.position().board().move_number;
            self.warnings.push(format!(
                "move {number}: the rules make this a draw ({reason}), but play went on; \
                 the game is followed as played"
            ));
        }
    }

    fn position(&self) -> Position {
        *self.game.position()
    }

    fn tokens(&self) -> usize {
        self.other_tokens + self.game.steps().len()
    }

    fn keep(&mut self, annotation: Annotation) {
        if !annotation.is_empty() {
            self.annotations.entry(self.game.steps().len()).or_default().append(annotation);
        }
    }

    fn add_variation(
        &mut self,
        parsed: ParsedVariation,
        annotation: &mut Annotation,
    ) -> Result<()> {
        match (parsed.moves.and_then(|moves| self.play_variation(moves)), parsed.fallback) {
            (Ok(variation), _) => annotation.variations.push(variation),
            (Err(error), Fallback::Refusal) => return Err(error.at("a variation")),
            (Err(_), Fallback::Remark(span)) => annotation.add_comment(&self.source[span]),
            (Err(error), Fallback::Comment(span)) => {
                self.unplayed.push(format!("a variation: {error}; it is kept as a comment"));
                annotation.add_comment(&self.source[span]);
            }
        }
        check_tokens(self.tokens())
    }

    /// Plays an alternative to the last turn. One to its last move alone is given the moves before.
    fn play_variation(&mut self, moves: ParsedLine) -> Result<Variation> {
        let (Some((last, earlier)), Some(first)) =
            (self.game.steps().split_last(), moves.turns.first())
        else {
            refuse!(
                Syntax,
                "a variation needs a move of its own, and must follow the move that it replaces"
            )
        };
        if self.depth == MAX_PLAYED_NESTING {
            refuse!(Limit, "variations nest deeper than {MAX_PLAYED_NESTING}");
        }
        let same_turn = earlier.iter().rev().take_while(|step| step.effect.keeps_turn()).count();
        let earlier = &earlier[earlier.len() - same_turn..];
        let start = earlier.first().unwrap_or(last);
        let mut replay = Box::new(Replay::new(start.before, self.source));
        replay.replaced_roll = start.roll;
        if multi_move::replaces_only_move(start, last, first) {
            earlier.iter().try_for_each(|step| replay.game.replay(step))?;
        }
        (replay.depth, replay.other_tokens) = (self.depth + 1, self.tokens());
        (replay.rolls_optional, replay.offset) = (true, self.offset);
        let played = replay.play_line(moves);
        self.other_tokens = replay.tokens() - self.game.steps().len();
        played?;
        self.unplayed.append(&mut replay.unplayed);
        Ok(Variation { game: replay.game, annotations: replay.annotations })
    }

    fn enter(&mut self, parsed: &ParsedTurn) -> Result<()> {
        if parsed.is_null() && parsed.rolls.is_empty() && self.skip == SkipState::Due {
            self.skip = SkipState::Written;
        } else if !parsed.optional {
            let place = |number: String| {
                format!("line {}, move {number} {}", parsed.line, quoted(&parsed.mv))
            };
            let (steps, warnings) = (self.game.steps().len(), self.warnings.len());
            let skipping = self.game.steps().last().copied().filter(|s| s.effect == Effect::Skip);
            self.settle_skip(parsed)?;
            self.play_on();
            let before = self.position();
            let open = self.game.check_open();
            open.and_then(|()| self.check_number(parsed))
                .and_then(|()| self.play_or_end(parsed))
                .map_err(|error| {
                let written =
                    |n: Number| format!("{}{}", n.value, if n.black { "..." } else { "." });
                let error = match parsed.is_last && !self.has_result && is_score(&parsed.mv) {
                    true => Error::new(
                        error.kind(),
                        format!("{error}; if it is no move, {USUAL_RESULTS}"),
                    ),
                    false => error,
                };
                error.at(place(parsed.number.map_or_else(|| label(&before), written)))
            })?;
            // A roll that was never played shows no turn taken despite the skip.
            let is_unplayed = self.game.steps().len() == steps && self.game.outcome().is_none();
            if let Some(step) =
                skipping.filter(|step| is_unplayed && self.game.steps().last() != Some(step))
            {
                self.game.undo();
                self.game.replay(&step)?;
                self.warnings.truncate(warnings);
            }
            let earned = self.game.steps().last().is_some_and(|s| s.effect == Effect::Skip);
            self.skip = if earned { SkipState::Due } else { SkipState::None };
        }
        Ok(())
    }

    /// Takes back the skip that the last move earned, if `next` shows that it was overlooked.
    fn settle_skip(&mut self, next: &ParsedTurn) -> Result<()> {
        let last = self.game.steps().last().filter(|_| self.skip != SkipState::None);
        let Some(&Step { before, roll: Some(roll), mv: Some(mv), .. }) = last else {
            return Ok(());
        };
        let mover = before.turn();
        let overlooked = match next.black {
            Some(black) => black != (mover == Color::Black),
            None if self.skip == SkipState::Written => false,
            None => {
                // A second move of White's would have had a number.
                let implied = self.numbered && mover == Color::White;
                fits(&before.after_move(None, mv, false), next)
                    && (implied || !fits(&self.position(), next))
            }
        };
        if overlooked {
            self.game.undo();
            self.game.play_on();
            self.game.play_without_skip(Token { roll, mv: Some(mv) })?;
            self.warnings.push(format!(
                "move {}: {mover}'s {} with the double {} earned a skip, but {} took a turn; \
                 the game is followed as played",
                before.board().move_number,
                before.write_san(Some(roll), Some(mv)),
                before.variant().write_roll(roll),
                !mover,
            ));
        }
        Ok(())
    }

    /// Where turns can pass, a turn left out of the record may show only in the move numbers.
    /// In chess they matter only if they start again, as when games with no result are run together.
    fn check_number(&mut self, parsed: &ParsedTurn) -> Result<()> {
        let position = self.position();
        let matters = |&number: &Number| position.variant().has_dice() || number == Number::FIRST;
        let Some(number) = parsed.number.filter(matters) else {
            return Ok(());
        };
        let (turn, reached) = (position.turn(), position.board().move_number);
        let offset = i64::from(number.value) - i64::from(reached);
        let in_step = self.offset.replace(offset).is_none_or(|old| old == offset);
        // Some write `12.` before a move of Black's too.
        if turn.pick(number.black, !number.black && !in_step) {
            refuse!(Illegal, "it is {turn}'s turn at move {reached}: a roll or a move is missing");
        }
        if !in_step {
            let written = number.value;
            if self.depth > 0 {
                refuse!(Illegal, "it is numbered {written}, but stands at move {reached}");
            }
            let warning =
                format!("move {reached}: it is numbered {written}; no move is assumed lost");
            self.warnings.push(warning);
        }
        Ok(())
    }

    /// In PGN a roll follows its move, so the roll after which a game ended may stand with the last
    /// move's own.
    fn play_or_end(&mut self, parsed: &ParsedTurn) -> Result<()> {
        let (steps, own_rolls) =
            (self.game.steps().len(), usize::from(!self.position().is_mid_turn()));
        let Err(error) = self.play(parsed) else { return Ok(()) };
        if !parsed.is_last
            || !self.has_result
            || parsed.is_null()
            || parsed.rolls.len() <= own_rolls
        {
            return Err(error);
        }
        while self.game.steps().len() > steps && self.game.undo() {}
        let (own, last) = parsed.rolls.split_at(parsed.rolls.len() - 1);
        let turn =
            ParsedTurn { rolls: own.into(), ..ParsedTurn::new(parsed.line, None, &parsed.mv) };
        let end =
            ParsedTurn { rolls: last.into(), is_last: true, ..ParsedTurn::bare(parsed.line, None) };
        self.play(&turn).and_then(|()| self.play(&end)).map_err(|_| error)
    }

    /// A game may end between a roll and its move. That roll is then kept as a comment.
    fn play(&mut self, parsed: &ParsedTurn) -> Result<()> {
        let variant = self.position().variant();
        let may_stop = parsed.is_last && parsed.is_null() && (parsed.is_bare || self.has_result);
        let stops = |position: &Position, roll| may_stop && !position.legal_moves(roll).is_empty();
        let game = &mut self.game;
        if let Some(left) = game.position().dice_left() {
            multi_move::check_later_roll(game, parsed)?;
            let position = *game.position();
            let mv =
                (!parsed.is_null()).then(|| position.parse_move(left, &parsed.mv)).transpose()?;
            return if stops(&position, left) {
                Ok(())
            } else {
                game.play(Token { roll: left, mv })
            };
        }
        let (last, failed) = match (parsed.rolls.split_last(), parsed.is_null()) {
            (Some((last, failed)), _) => (last.as_str(), failed),
            (None, true) if !variant.has_dice() => return game.play_null(),
            (None, _) if self.rolls_optional || !variant.has_dice() => (FORGOTTEN_ROLL, &[][..]),
            (None, true) => refuse!(Illegal, "no skip is due, and a pass needs its roll"),
            (None, false) if variant.moves_per_turn() > 1 => {
                refuse!(
                    Syntax,
                    "it begins a turn, and its roll is missing, as in e4 {{[%roll 531]}}"
                )
            }
            (None, false) => refuse!(
                Syntax,
                "its roll is missing, as in (QP)e4 or e4 {{[%roll 51]}}; write ? for a roll that you have forgotten"
            ),
        };
        for roll in failed {
            game.play(Token { roll: variant.parse_roll(roll)?, mv: None })?;
            if game.steps().last().is_some_and(|step| step.effect != Effect::Reroll) {
                refuse!(Illegal, "{NO_REROLL}");
            }
            game.check_open()?;
        }
        let roll = (last != FORGOTTEN_ROLL).then(|| variant.parse_roll(last)).transpose()?;
        let mv =
            (!parsed.is_null()).then(|| game.position().read_move(roll, &parsed.mv)).transpose()?;
        match roll {
            Some(roll) if stops(game.position(), roll) => {
                let (side, roll) = (game.position().turn(), variant.write_roll(roll));
                let said = self.annotations.entry(game.steps().len()).or_default();
                said.add_comment(&format!("{side} rolled {roll}, and did not move."));
                Ok(())
            }
            Some(roll) => game.play(Token { roll, mv }),
            None => game.play_bare(mv),
        }
    }
}

/// Whether `parsed` could be the turn of the side to move, which is not in check.
fn fits(position: &Position, parsed: &ParsedTurn) -> bool {
    let Some(Ok(roll)) = parsed.rolls.first().map(|roll| position.variant().parse_roll(roll))
    else {
        return false;
    };
    match parsed.is_null() {
        true => position.legal_moves(roll).is_empty(),
        false => position.read_move(Some(roll), &parsed.mv).is_ok(),
    }
}
