//! The referee: one game's history, and every way that it can end.

mod outcome;
mod random;
mod step;

use std::collections::HashMap;

use aleator_base::{Result, quoted, refuse};
pub use outcome::{Outcome, Reason};
pub use random::random_positions;
pub use step::{Effect, Step};

use crate::board::Move;
use crate::notation::is_null_move;
use crate::{Position, Roll, Sequel, Token, Variant};

/// The most tokens in one game. Real games have about a hundred.
pub const MAX_GAME_LENGTH: usize = 50_000;
/// Moves with no capture, pawn move or drop that draw the game.
pub const FIFTY_MOVE_LIMIT: u16 = 100;
/// The same where that draw has to be claimed, and is not.
const SEVENTY_FIVE_MOVE_LIMIT: u16 = 150;

/// A game in progress or finished. It accepts only legal play, and knows when it is over.
///
/// ```
/// # use aleator_rules as aleator;
/// use aleator::{Color, Game, Variant};
/// let mut game = Game::new(Variant::Diced);
/// game.play_text("11:e2e4")?; // A pawn move on a double 1: Black skips a turn.
/// assert_eq!(game.position().turn(), Color::White);
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    steps: Vec<Step>,
    /// How often each key has stood at the start or after a move.
    occurrences: HashMap<u64, u16>,
    outcome: Option<Outcome>,
    /// Whether this is a copy for a search, whose clock has been put back.
    is_waived: bool,
}

impl Game {
    /// A game from the starting position.
    pub fn new(variant: Variant) -> Game {
        Game::from_position(Position::start(variant))
    }

    /// A game from any position. It may be over already.
    pub fn from_position(position: Position) -> Game {
        let occurrences = HashMap::from([(position.board.key(), 1)]);
        let mut game =
            Game { position, steps: Vec::new(), occurrences, outcome: None, is_waived: false };
        game.outcome = game.ending();
        game
    }

    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.position.variant
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the game ended, or `None` while it goes on. Ordinary chess goes on past a draw that a
    /// player would have to claim, until the fifth repetition or the seventy-fifth move.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Plays a roll and its move. An illegal token changes nothing.
    pub fn play(&mut self, token: Token) -> Result<()> {
        self.advance(Some(token.roll), token.mv, true)
    }

    /// Plays a token such as `51:e2e4` or `54:0000`, whose move may also be in SAN. A move with no
    /// roll in front may be any that some roll allows, and earns no skip; in a game with passes
    /// `0000` or `--` hands the turn over. Where each die pays for a move, only a turn's later moves
    /// can do without their roll, which is then the dice left.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Color, Game, Variant};
    /// let mut game = Game::new(Variant::ThreeDice);
    /// for token in ["531:e2e4", "53:Bc4", "Qh5"] {
    ///     assert_eq!(game.position().turn(), Color::White);
    ///     game.play_text(token)?;
    /// }
    /// assert_eq!(game.position().turn(), Color::Black);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn play_text(&mut self, text: &str) -> Result<()> {
        self.check_open()?;
        let (roll, mv) = match text.split_once(':') {
            Some((roll, mv)) => (Some(self.position.parse_roll(roll)?), mv),
            None => (self.position.fixed_roll(), text),
        };
        let mv = if is_null_move(mv) { None } else { Some(self.position.read_move(roll, mv)?) };
        if roll.is_none() { self.play_bare(mv) } else { self.advance(roll, mv, true) }
    }

    /// Takes back the last token, with the skip that it earned. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.steps.pop() else { return false };
        if step.mv.is_some() {
            self.occurrences.entry(self.position.board.key()).and_modify(|count| *count -= 1);
        }
        self.position = step.before;
        self.outcome = None;
        true
    }

    /// Plays one of a record's steps again, in a game that has reached it.
    pub fn replay(&mut self, step: &Step) -> Result<()> {
        self.play_on();
        match (step.roll, step.mv) {
            (None, None) => self.play_null(),
            (None, mv) => self.play_bare(mv),
            (Some(roll), mv) if step.effect == Effect::Skip => self.play(Token { roll, mv }),
            (Some(roll), mv) => self.play_without_skip(Token { roll, mv }),
        }
    }

    /// The position in which the game began.
    pub fn start(&self) -> &Position {
        self.steps.first().map_or(&self.position, |step| &step.before)
    }

    /// Everything played so far, in order.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Effect, Game, Variant};
    /// let mut game = Game::new(Variant::Diced);
    /// game.play_text("51:e4")?;
    /// game.play_text("54:0000")?;
    /// let history: Vec<_> = game.steps().iter().map(|step| (step.san(), step.effect)).collect();
    /// assert_eq!(history, [("e4".to_owned(), Effect::Move), ("--".to_owned(), Effect::Pass)]);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

#[doc(hidden)]
impl Game {
    /// Plays `moves` with `roll` and the dice that each leaves, or with none the token that has no
    /// move. They must lie within one turn. After a refusal the earlier ones stay played.
    pub fn play_moves(&mut self, roll: Roll, moves: &[Move]) -> Result<()> {
        self.play(Token { roll, mv: moves.first().copied() })?;
        moves.iter().skip(1).try_for_each(|&mv| match self.position.dice_left() {
            Some(roll) => self.play(Token { roll, mv: Some(mv) }),
            None => refuse!(Illegal, "the turn is over before {mv}"),
        })
    }

    /// Plays tokens as [`Game::play_text`] does. An error names the one at fault. Where draws are
    /// claimed, people also play on past those that are not.
    pub fn play_all<'a>(&mut self, tokens: impl IntoIterator<Item = &'a str>) -> Result<()> {
        tokens.into_iter().enumerate().try_for_each(|(index, token)| {
            let place = || format!("token {} ({})", index + 1, quoted(token));
            if !self.variant().has_dice() {
                self.play_on();
            }
            self.play_text(token).map_err(|error| error.at(place()))
        })
    }

    /// Each of `tokens` as in `(QP)Qh5`, with `gap` after the roll, as far as they can be played.
    /// A turn's later moves stand without their dice.
    pub fn spell_out(
        start: &Position,
        tokens: &[Token],
        gap: &str,
    ) -> impl Iterator<Item = String> {
        let mut game = Game::from_position(*start);
        tokens.iter().map_while(move |&token| {
            game.play(token).ok()?;
            let step = game.steps.last()?;
            let roll = step.thrown().map_or(String::new(), |roll| {
                format!("({}){gap}", game.variant().write_roll(roll))
            });
            Some(roll + &step.san())
        })
    }

    /// Plays a move or hands the turn over when the roll is not known. No skip is earned.
    pub fn play_bare(&mut self, mv: Option<Move>) -> Result<()> {
        let variant = self.variant();
        if mv.is_none() && variant.has_dice() && !variant.rules().has_passes() {
            refuse!(
                Illegal,
                "{} has no passes; no move needs its roll, as in 6:0000",
                variant.title()
            );
        }
        self.advance(self.position.fixed_roll(), mv, false)
    }

    /// Plays a token but not the skip that it earns, to follow players who overlooked it.
    pub fn play_without_skip(&mut self, token: Token) -> Result<()> {
        self.advance(Some(token.roll), token.mv, false)
    }

    /// Hands the turn over in any variant, to follow the null moves of ordinary PGN.
    pub fn play_null(&mut self) -> Result<()> {
        self.advance(None, None, false)
    }

    /// Reopens a game that repetition, material or the fifty moves have drawn, to follow people who
    /// played on. Gives the draw that was set aside; the next move may bring it back.
    pub fn play_on(&mut self) -> Option<Reason> {
        let automatic = [Reason::Repetition, Reason::Material, Reason::FiftyMoves];
        self.outcome.take_if(|outcome| automatic.contains(&outcome.reason)).map(|o| o.reason)
    }

    /// Ends the game for a reason that the rules do not give, such as resignation.
    pub fn adjudicate(&mut self, outcome: Outcome) -> Result<()> {
        self.check_open()?;
        self.outcome = Some(outcome);
        Ok(())
    }

    /// The key of each position that could still recur and has counted towards a repetition, in
    /// rising order, and how often it has.
    pub fn occurrences(&self) -> impl Iterator<Item = (u64, u8)> {
        let (mut board, forgets) =
            (&self.position.board, self.variant().rules().has_irreversible_moves());
        let mut keys = vec![board.key()];
        for step in self.steps.iter().rev() {
            if forgets && step.mv.is_some() && board.halfmove_clock == 0 {
                break;
            }
            board = &step.before.board;
            keys.push(board.key());
        }
        keys.sort_unstable();
        keys.dedup();
        let counted = keys.into_iter().filter_map(|key| Some((key, *self.occurrences.get(&key)?)));
        // Players may have gone on long past a draw.
        counted
            .filter(|entry| entry.1 > 0 && self.variant().rules().set.repetition)
            .map(|(key, count)| (key, count.min(5) as u8))
    }

    /// The draw that a player of ordinary chess could claim now.
    pub fn claimable_draw(&self) -> Option<Reason> {
        self.outcome.is_none().then(|| self.drawn_by(3, FIFTY_MOVE_LIMIT)).flatten()
    }

    /// If the fifty moves have passed unclaimed, this game with its halfmove clock put back, so
    /// that a search sees a draw only where the rules would impose it.
    pub fn with_fifty_moves_waived(&self) -> Option<Game> {
        let clock = self.position.board.halfmove_clock;
        (self.outcome.is_none() && !self.variant().has_dice() && clock >= FIFTY_MOVE_LIMIT).then(
            || {
                let mut game = Game { is_waived: true, ..self.clone() };
                let left = SEVENTY_FIVE_MOVE_LIMIT.checked_sub(clock).filter(|&left| left > 0);
                game.position.board.halfmove_clock = left.map_or(0, |left| FIFTY_MOVE_LIMIT - left);
                game
            },
        )
    }

    /// Whether play may go on when the halfmove clock reaches [`FIFTY_MOVE_LIMIT`].
    pub fn fifty_moves_need_claim(&self) -> bool {
        !self.variant().has_dice() && !self.is_waived
    }

    /// Whether repetition or the fifty moves could spoil a shortest win that takes so many turns.
    /// Such a win passes through no position twice.
    pub fn may_be_drawn_within(&self, turns: u32) -> bool {
        let (variant, earlier) = (self.variant(), turns.saturating_sub(1));
        let moves = earlier * variant.moves_per_turn() as u32;
        u32::from(self.position.board.halfmove_clock) + moves >= FIFTY_MOVE_LIMIT.into()
            || earlier > 0
                && variant.rules().set.repetition
                && self.occurrences().any(|(_, count)| count > 1)
    }

    /// Refuses if the game is over.
    pub fn check_open(&self) -> Result<()> {
        match self.outcome {
            Some(outcome) => refuse!(GameOver, "the game is over ({outcome})"),
            None => Ok(()),
        }
    }

    fn advance(&mut self, roll: Option<Roll>, mv: Option<Move>, skips: bool) -> Result<()> {
        self.check_open()?;
        if self.steps.len() >= MAX_GAME_LENGTH {
            refuse!(
                Limit,
                "the game is longer than the limit of {MAX_GAME_LENGTH} moves and passes"
            );
        }
        let before = self.position;
        let effect = match (roll, mv) {
            (_, Some(mv)) => self.make_move(roll, mv, before.check_move(roll, mv)? && skips),
            (Some(roll), None) => self.make_no_move(roll)?,
            (None, None) => self.hand_over()?,
        };
        // A pass may leave the opponent with no move under any roll.
        if effect == Effect::Pass && before.rules().has_passes() && self.position.ends_unrolled() {
            self.outcome = self.ending();
        }
        self.steps.push(Step { before, roll, mv, effect });
        Ok(())
    }

    fn make_move(&mut self, roll: Option<Roll>, mv: Move, again: bool) -> Effect {
        self.position = self.position.after_move(roll, mv, again);
        *self.occurrences.entry(self.position.board.key()).or_default() += 1;
        self.outcome = self.ending();
        match self.position.dice_left() {
            Some(_) => Effect::Continue,
            None if again => Effect::Skip,
            None => Effect::Move,
        }
    }

    fn make_no_move(&mut self, roll: Roll) -> Result<Effect> {
        let position = self.position;
        position.check_roll(roll)?;
        if let Some(&mv) = position.legal_moves(roll).first() {
            let (turn, san) = (position.turn(), position.write_san(Some(roll), Some(mv)));
            refuse!(Illegal, "{turn} has a move, such as {san}, and so may not pass");
        }
        let sequel = position.sequel(roll);
        match (position.after_no_move(roll), sequel) {
            (Some(next), _) => self.position = next,
            (None, Sequel::Stalemate) => self.outcome = Some(Outcome::draw(Reason::Stalemate)),
            (None, _) => {
                let reason =
                    if sequel == Sequel::Retry { Reason::Forfeit } else { Reason::Checkmate };
                self.outcome = Some(Outcome::loss(position.turn(), reason));
            }
        }
        if position.is_mid_turn() {
            // Only a FEN can leave dice that cannot be spent. Its moves may have completed the fifty.
            self.outcome = self.ending();
        }
        Ok(if matches!(sequel, Sequel::Retry | Sequel::RollAgain) {
            Effect::Reroll
        } else {
            Effect::Pass
        })
    }

    fn hand_over(&mut self) -> Result<Effect> {
        if self.position.may_forfeit() {
            refuse!(
                Illegal,
                "{} is in check and so cannot hand the turn over",
                self.position.turn()
            );
        }
        if let Some(roll) = self.position.dice_left() {
            let roll = self.variant().write_roll(roll);
            refuse!(Illegal, "{} has {roll} still to play", self.position.turn());
        }
        self.position = self.position.passed();
        Ok(Effect::Pass)
    }

    /// How the game stands at its start or after a move.
    fn ending(&self) -> Option<Outcome> {
        let position = &self.position;
        if position.has_lost_king() {
            return Some(Outcome::loss(position.turn(), Reason::KingCaptured));
        }
        if position.ends_unrolled() {
            return Some(match position.in_check() {
                true => Outcome::loss(position.turn(), Reason::Checkmate),
                false => Outcome::draw(Reason::Stalemate),
            });
        }
        let reason = if position.rules().is_dead(&position.board) {
            Some(Reason::Material)
        } else if !position.variant.has_dice() {
            self.drawn_by(5, SEVENTY_FIVE_MOVE_LIMIT)
        } else {
            self.drawn_by(3, FIFTY_MOVE_LIMIT)
        };
        reason.map(Outcome::draw)
    }

    fn drawn_by(&self, occurrences: u16, halfmove_clock: u16) -> Option<Reason> {
        let board = &self.position.board;
        let repeats = self.occurrences.get(&board.key()).is_some_and(|&count| count >= occurrences);
        if self.position.is_mid_turn() {
            None
        } else if repeats && self.variant().rules().set.repetition {
            Some(Reason::Repetition)
        } else {
            (board.halfmove_clock >= halfmove_clock).then_some(Reason::FiftyMoves)
        }
    }
}
