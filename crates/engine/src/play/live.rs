//! A game as it is played: whose turn it is, what they rolled, and what they may do about it.

use aleator_base::{Result, refuse};
use aleator_rules::{Color, Dice, Game, Move, Outcome, Position, Reason, Roll, Step, Token};

use super::{DiceQueues, Event};
use crate::engine::{Analysis, Engine, Limits, MAX_SKILL};

/// The engine takes a draw when it expects less than this.
const DRAW_THRESHOLD: f64 = 0.45;

/// Who chooses a side's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    /// A person, or any program whose moves come from outside.
    Person,
    /// The engine, at a level from 1 to 10.
    Engine(u8),
}

/// What a game needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// What the players' own dice show: see [`LiveGame::enter_roll`].
    Roll,
    /// A person's move with this roll.
    Move(Roll),
    /// The engine's move with this roll.
    EngineMove(Roll),
    /// Only that this roll, which allows no move, be played.
    NoMove(Roll),
    /// Nothing: the game is over.
    Nothing(Outcome),
}

/// A game among people and engines. It throws the dice, makes the passes, claims draws as soon as
/// they can be claimed, and takes moves back without changing anyone's luck.
///
/// ```
/// # mod aleator { pub use {aleator_engine::*, aleator_engine::play::*, aleator_rules::*}; }
/// use aleator::{Dice, Engine, Game, Limits, LiveGame, Need, PlayerKind, Variant};
///
/// let players = [PlayerKind::Person, PlayerKind::Engine(3)];
/// let mut live = LiveGame::new(Game::new(Variant::Diced), players, Some(Dice::new(41)));
/// let (mut engine, limits) = (Engine::new(), Limits::default());
/// let Need::Move(roll) = live.need() else { panic!("this seed lets White move") };
/// println!("{}", live.play(Some(live.game().position().legal_moves(roll)[0]))?);
/// while let Some(event) = live.advance(&mut engine, &limits)? {
///     println!("{event}");
/// }
/// live.take_back()?;
/// assert_eq!(live.need(), Need::Move(roll));
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Debug)]
pub struct LiveGame {
    game: Game,
    players: [PlayerKind; 2],
    dice: DiceQueues,
    /// The steps that were entered with no roll, each with the roll that it used up, once that has
    /// been thrown.
    unrolled: Vec<(usize, Option<Roll>)>,
}

impl LiveGame {
    /// Goes on with `game` between White's player and Black's. With no `dice` the players throw
    /// their own.
    pub fn new(game: Game, players: [PlayerKind; 2], dice: Option<Dice>) -> LiveGame {
        LiveGame::with_dice(game, players, dice.map_or_else(DiceQueues::own, DiceQueues::shared))
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives up the dice and keeps the game.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// Who plays `side`.
    pub fn player(&self, side: Color) -> PlayerKind {
        self.players[side.index()]
    }

    /// Changes who plays White and Black.
    pub fn set_players(&mut self, players: [PlayerKind; 2]) {
        self.players = players;
    }

    /// Begins another game, with the same players and dice but none of the rolls that have fallen.
    pub fn restart(&mut self, game: Game) {
        self.dice.clear();
        self.unrolled.clear();
        self.game = game;
    }

    /// The roll of the side to move, thrown now if it has not been. `None` if the players have yet
    /// to enter it. In mid-turn it is the dice that are left.
    pub fn roll(&mut self) -> Option<Roll> {
        let variant = self.game.variant();
        if let Some(roll) = self.game.position().fixed_roll() {
            return Some(roll);
        }
        for (index, used) in self.unrolled.iter_mut().filter(|entry| entry.1.is_none()) {
            let side = self.game.steps()[*index].before.turn();
            *used = self.dice.peek(side, variant);
            self.dice.spend(side);
        }
        self.dice.peek(self.turn(), variant)
    }

    /// Says what comes next. It throws the dice and claims a draw where that is due.
    pub fn need(&mut self) -> Need {
        self.claim_draw();
        if let Some(outcome) = self.game.outcome() {
            return Need::Nothing(outcome);
        }
        let Some(roll) = self.roll() else { return Need::Roll };
        match self.player(self.turn()) {
            _ if self.game.position().legal_moves(roll).is_empty() => Need::NoMove(roll),
            PlayerKind::Person => Need::Move(roll),
            PlayerKind::Engine(_) => Need::EngineMove(roll),
        }
    }

    /// Takes what the players' own dice show, in place of any roll entered and not yet played.
    pub fn enter_roll(&mut self, roll: Roll) -> Result<()> {
        if !self.dice.are_own() {
            refuse!(Illegal, "the dice of this game are thrown for the players");
        }
        self.set_roll(roll)
    }

    /// Plays a move, or none, with the mover's roll. An illegal one changes nothing.
    pub fn play(&mut self, mv: Option<Move>) -> Result<Event> {
        let (side, roll) = (self.turn(), self.current_roll()?);
        self.game.play(Token { roll, mv })?;
        let step = self.game.steps()[self.game.steps().len() - 1];
        if step.thrown().is_some() {
            self.dice.spend(side);
        }
        self.claim_draw();
        Ok(Event::Played(step))
    }

    /// Plays the next step if it needs no person: the engine's move, or a roll that allows none.
    pub fn advance(&mut self, engine: &mut Engine, limits: &Limits) -> Result<Option<Event>> {
        let mv = match self.need() {
            Need::NoMove(_) => None,
            Need::EngineMove(_) => self.think(engine, limits, |_| {})?.lines[0].mv,
            _ => return Ok(None),
        };
        self.play(mv).map(Some)
    }

    /// Searches the mover's roll at the mover's level, and leaves `engine` at full strength.
    pub fn think(
        &mut self,
        engine: &mut Engine,
        limits: &Limits,
        progress: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis> {
        let roll = self.current_roll()?;
        engine.set_skill(match self.player(self.turn()) {
            PlayerKind::Engine(level) => level,
            PlayerKind::Person => MAX_SKILL,
        })?;
        let analysis = engine.search(&self.game, Some(roll), limits, progress);
        engine.set_skill(MAX_SKILL).and(analysis)
    }

    /// Searches the mover's roll at full strength, whatever the players' levels.
    pub fn hint(&mut self, engine: &mut Engine, limits: &Limits) -> Result<Analysis> {
        let roll = self.current_roll()?;
        engine.set_skill(MAX_SKILL)?;
        engine.search(&self.game, Some(roll), limits, |_| {})
    }

    /// The side that is meant when someone resigns or offers a draw without saying for whom: the
    /// only person, or else the mover.
    pub fn speaker(&self) -> Color {
        match self.players {
            [PlayerKind::Person, PlayerKind::Engine(_)] => Color::White,
            [PlayerKind::Engine(_), PlayerKind::Person] => Color::Black,
            _ => self.turn(),
        }
    }

    /// Ends the game with a loss for `side`, whoever is to move.
    pub fn resign(&mut self, side: Color) -> Result<Event> {
        self.adjudicate(Outcome::loss(side, Reason::Resignation))?;
        Ok(Event::Resigned(side))
    }

    /// Ends the game in a draw that both sides want.
    pub fn agree_draw(&mut self) -> Result<Event> {
        self.adjudicate(Outcome::draw(Reason::Agreement))?;
        Ok(Event::DrawAgreed)
    }

    /// Offers a draw on behalf of `side`. The engine answers at once, and accepts if it stands
    /// worse with the roll that has fallen. A person accepts with [`LiveGame::agree_draw`].
    pub fn offer_draw(
        &mut self,
        side: Color,
        engine: &mut Engine,
        limits: &Limits,
    ) -> Result<Event> {
        self.game.check_open()?;
        if self.player(!side) == PlayerKind::Person {
            return Ok(Event::DrawOffered(side));
        }
        let roll = self.roll();
        engine.set_skill(MAX_SKILL)?;
        let movers = engine.search(&self.game, roll, limits, |_| {})?.score.expect();
        let engines = if side == self.turn() { 1.0 - movers } else { movers };
        if engines < DRAW_THRESHOLD { self.agree_draw() } else { Ok(Event::DrawDeclined(!side)) }
    }

    /// Whether [`LiveGame::take_back`] would do anything.
    pub fn can_take_back(&self) -> bool {
        self.take_back_target().is_some()
    }

    /// Takes back a resignation or the like, or else a person's last move and all that followed.
    /// Each side then gets the same rolls again. A turn of several moves goes back a move at a time.
    ///
    /// A roll of the players' own dice may have been entered wrongly. So with those it takes back
    /// the roll just entered or else one step, whose roll is asked for again.
    pub fn take_back(&mut self) -> Result<Event> {
        let Some(kept) = self.take_back_target() else {
            refuse!(Illegal, "there is no move to take back")
        };
        if !self.is_conceded() && self.dice.are_own() {
            self.dice.clear();
        }
        self.rewind(kept)?;
        Ok(Event::TakenBack)
    }
}

#[doc(hidden)]
impl LiveGame {
    pub fn with_dice(game: Game, players: [PlayerKind; 2], dice: DiceQueues) -> LiveGame {
        LiveGame { game, players, dice, unrolled: Vec::new() }
    }

    pub fn dice(&self) -> &DiceQueues {
        &self.dice
    }

    pub fn dice_mut(&mut self) -> &mut DiceQueues {
        &mut self.dice
    }

    fn turn(&self) -> Color {
        self.game.position().turn()
    }

    /// Goes on from another position of the same variant. Whoever moves there has the mover's
    /// rolls, so that setting up a position is no way to roll again.
    pub fn set_position(&mut self, position: Position) {
        if position.turn() != self.turn() {
            self.dice.swap_sides();
        }
        self.unrolled.clear();
        self.game = Game::from_position(position);
    }

    /// Gives the mover this roll whatever the dice, to go on from a point in a record.
    pub fn set_roll(&mut self, roll: Roll) -> Result<()> {
        self.game.check_open()?;
        self.game.position().check_roll(roll)?;
        if self.game.position().fixed_roll().is_none() {
            self.dice.spend(self.turn());
            self.dice.give_back(self.turn(), roll);
        }
        Ok(())
    }

    fn current_roll(&mut self) -> Result<Roll> {
        self.game.check_open()?;
        match self.roll() {
            Some(roll) => Ok(roll),
            None => refuse!(Illegal, "{} has to roll first", self.turn()),
        }
    }

    /// Enters a move or a pass without regard to the dice, as in editing a game. It claims no draw,
    /// and uses up the roll that the turn would have had.
    pub fn play_unrolled(&mut self, mv: Option<Move>) -> Result<()> {
        let (side, has_rolled) = (self.turn(), self.game.position().dice_left().is_some());
        self.game.play_bare(mv)?;
        if has_rolled {
            return Ok(());
        }
        self.unrolled.push((self.game.steps().len() - 1, self.dice.coming(side).next()));
        self.dice.spend(side);
        Ok(())
    }

    fn claim_draw(&mut self) {
        if let Some(reason) = self.game.claimable_draw() {
            // A draw can be claimed only in a game that goes on, which may be adjudicated.
            let _ = self.game.adjudicate(Outcome::draw(reason));
        }
    }

    /// Ends the game for a reason that the rules do not give, such as a fallen flag.
    pub fn adjudicate(&mut self, outcome: Outcome) -> Result<()> {
        self.game.adjudicate(outcome)
    }

    /// Whether the game was ended by the players or an arbiter, and not on the board.
    fn is_conceded(&self) -> bool {
        use Reason::{Agreement, Fault, Resignation, Time};
        let reason = self.game.outcome().map(|outcome| outcome.reason);
        matches!(reason, Some(Resignation | Agreement | Time | Fault))
    }

    fn has_entered_roll(&self) -> bool {
        self.dice.are_own() && self.dice.coming(self.turn()).next().is_some()
    }

    /// How many steps a take-back would keep.
    fn take_back_target(&self) -> Option<usize> {
        let steps = self.game.steps();
        if self.is_conceded() || self.has_entered_roll() {
            return Some(steps.len());
        }
        let by_person = |step: &Step| self.player(step.before.turn()) == PlayerKind::Person;
        if self.dice.are_own() && self.game.variant().has_dice() {
            // With no roll to ask for, the engine would at once play its move again.
            return steps
                .iter()
                .rposition(|step| step.before.dice_left().is_none() || by_person(step));
        }
        steps.iter().rposition(|step| step.mv.is_some() && by_person(step))
    }

    /// Keeps only the first `kept` steps, and no claim, resignation or the like. The rolls of the
    /// others go back to their sides.
    pub fn rewind(&mut self, kept: usize) -> Result<()> {
        if kept >= self.game.steps().len() {
            return self.reopen();
        }
        while let Some(&step) = self.game.steps()[kept..].last() {
            self.game.undo();
            let index = self.game.steps().len();
            let used = self.unrolled.pop_if(|entry| entry.0 == index).and_then(|entry| entry.1);
            let thrown = step.thrown().or(used);
            if let Some(roll) = thrown.filter(|_| !self.dice.are_own()) {
                self.dice.give_back(step.before.turn(), roll);
            }
        }
        Ok(())
    }

    /// Leaves the game with whatever outcome the rules alone give it.
    pub fn reopen(&mut self) -> Result<()> {
        match self.game.steps().last().copied() {
            _ if self.game.outcome().is_none() => {}
            None => self.game = Game::from_position(*self.game.position()),
            Some(step) => {
                self.game.undo();
                self.game.replay(&step)?;
            }
        }
        Ok(())
    }
}
