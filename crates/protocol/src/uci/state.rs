//! The game and the roll that a client has set up, and the engine's own dice.
//!
//! A refused variant, position or roll is remembered in place of what it was to replace, so that
//! nothing stale can be asked about.

use aleator_base::{Error, ErrorKind, Result, refuse};
use aleator_rules::{Dice, Game, Move, Position, Roll, Variant};

use crate::message::PositionCommand;

pub(super) struct PositionState {
    variant: Result<Variant>,
    game: Result<Loaded>,
    roll: Result<Option<Roll>>,
    /// The `Roll` option. It is read when used, because the variant may be set after it.
    standing_roll: Result<String>,
    pub dice: Dice,
}

/// A game, with the words that set it up so that the next `position` can carry on from them.
struct Loaded {
    game: Game,
    fen: Option<String>,
    tokens: String,
    /// What was assumed in reading the FEN.
    note: Option<String>,
}

impl Loaded {
    fn start(variant: Variant) -> Loaded {
        Loaded { game: Game::new(variant), fen: None, tokens: String::new(), note: None }
    }

    fn read(variant: Variant, arguments: PositionCommand) -> Result<Loaded> {
        let (start, note) = match arguments.fen {
            Some(fen) => Position::read_fen(variant, fen)?,
            None => (Position::start(variant), None),
        };
        let mut game = Game::from_position(start);
        game.play_all(arguments.tokens.split_whitespace())?;
        Ok(Loaded {
            game,
            fen: arguments.fen.map(str::to_owned),
            tokens: arguments.tokens.into(),
            note,
        })
    }

    /// Plays just the new tokens, if `arguments` only adds some and they are legal.
    fn carry_on(mut self, arguments: PositionCommand) -> Option<Loaded> {
        let added =
            arguments.beyond(PositionCommand { fen: self.fen.as_deref(), tokens: &self.tokens })?;
        self.game.play_all(added.split_whitespace()).ok()?;
        self.tokens += added;
        Some(self)
    }
}

fn remembered(what: &str, error: &Error) -> Error {
    error.clone().at(format_args!("the last {what} was refused"))
}

/// Stores a value or its refusal, and passes the refusal on.
fn store<T>(slot: &mut Result<T>, what: &str, value: Result<T>) -> Result<()> {
    let result = value.as_ref().map(|_| ()).map_err(Error::clone);
    *slot = value.map_err(|error| remembered(what, &error));
    result
}

fn stored<T>(slot: &Result<T>) -> Result<&T> {
    slot.as_ref().map_err(Error::clone)
}

impl PositionState {
    pub fn new() -> PositionState {
        PositionState {
            variant: Ok(Variant::ORTHODOX),
            game: Ok(Loaded::start(Variant::ORTHODOX)),
            roll: Ok(None),
            standing_roll: Ok(String::new()),
            dice: Dice::from_system(),
        }
    }

    /// Another variant begins at its starting position, unless a refused one is still to be mended.
    pub fn set_variant(&mut self, variant: Variant) {
        self.variant = Ok(variant);
        if self.game.as_ref().is_ok_and(|loaded| loaded.game.variant() != variant) {
            (self.game, self.roll) = (Ok(Loaded::start(variant)), Ok(None));
        }
    }

    pub fn refuse_variant(&mut self, error: &Error) {
        self.variant = Err(remembered("variant", error));
    }

    /// Gives a note for the user if anything was assumed.
    pub fn set_position(&mut self, arguments: Result<PositionCommand>) -> Result<Option<&str>> {
        self.roll = Ok(None);
        let unset = Err(Error::new(ErrorKind::Position, "no position is set"));
        let earlier = std::mem::replace(&mut self.game, unset).ok();
        let loaded = self.variant.clone().and_then(|variant| {
            let arguments = arguments?;
            let carried = earlier.and_then(|earlier| earlier.carry_on(arguments));
            carried.map_or_else(|| Loaded::read(variant, arguments), Ok)
        });
        store(&mut self.game, "position", loaded)?;
        Ok(stored(&self.game)?.note.as_deref())
    }

    pub fn set_roll(&mut self, text: Result<&str>) -> Result<()> {
        let position = *self.loaded()?.position();
        store(&mut self.roll, "roll", text.and_then(|text| position.parse_roll(text)).map(Some))
    }

    pub fn set_standing_roll(&mut self, text: &str) -> Result<()> {
        let fits = |variant: &Variant| variant.parse_roll(text).is_ok();
        if !text.is_empty() && !Variant::ALL.iter().any(fits) {
            // The variant in use can best say what a roll looks like.
            let variant = self.variant.clone().ok().filter(|variant| variant.has_dice());
            variant.unwrap_or(Variant::FEATURED).parse_roll(text)?;
        }
        self.standing_roll = Ok(text.to_owned());
        Ok(())
    }

    pub fn refuse_standing_roll(&mut self, error: &Error) {
        self.standing_roll = Err(remembered("Roll option", error));
    }

    /// Throws the dice, unless some are left to play, and sets the roll.
    pub fn throw(&mut self) -> Result<Roll> {
        let position = *self.loaded()?.position();
        let roll = position.dice_left().unwrap_or_else(|| self.dice.roll(position.variant()));
        self.roll = Ok(Some(roll));
        Ok(roll)
    }

    fn loaded(&self) -> Result<&Game> {
        stored(&self.variant)?;
        Ok(&stored(&self.game)?.game)
    }

    /// The game, unless a refusal is still to be put right.
    pub fn game(&self) -> Result<&Game> {
        let game = self.loaded()?;
        stored(&self.roll)?;
        Ok(game)
    }

    /// The same for a `go`. A GUI for ordinary chess may not know all the draws, and still wants a
    /// move.
    pub fn game_to_search(&self) -> Result<Game> {
        let mut game = self.game()?.clone();
        if !game.variant().has_dice() {
            game.play_on();
        }
        Ok(game)
    }

    /// The dice that are left, or the roll that a command has set, or else the `Roll` option.
    pub fn roll(&self) -> Result<Option<Roll>> {
        let variant = self.game()?.variant();
        if let Some(roll) = self.game()?.position().fixed_roll().or(*stored(&self.roll)?) {
            return Ok(Some(roll));
        }
        let text = Some(stored(&self.standing_roll)?).filter(|text| !text.is_empty());
        text.map(|text| variant.parse_roll(text).map_err(|error| error.at("Roll"))).transpose()
    }

    /// What may follow the roll in a token, in the order of the alphabet.
    pub fn legal(&self) -> Result<Vec<Option<Move>>> {
        let game = self.game()?;
        if game.outcome().is_some() {
            return Ok(Vec::new());
        }
        let Some(roll) = self.roll()? else { refuse!(Illegal, "no roll is set: send roll first") };
        let mut moves = game.position().legal_moves(roll);
        moves.sort_by_cached_key(Move::to_string);
        Ok(if moves.is_empty() { vec![None] } else { moves.into_iter().map(Some).collect() })
    }
}
