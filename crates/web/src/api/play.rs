//! Playing a game: each request takes it up as a [`LiveGame`], acts once, and hands it back.

use std::time::Duration;

use aleator_base::{Result, Stop};
use aleator_engine::Limits;
use aleator_engine::play::{DiceQueues, LiveGame, Need, PlayerKind, narration};
use aleator_rules::{Color, Dice, Game, Roll};
use serde::{Deserialize, Serialize};

use super::line::{GameLine, Side};
use super::search::new_engine;
use super::turn::TurnAnswer;
use super::view::GameView;

/// The engine thinks for at most this, times the square of its level.
const THINKING_UNIT: Duration = Duration::from_millis(10);
/// How long it considers the offer of a draw.
const DRAW_TIME: Duration = Duration::from_millis(300);

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayRequest {
    #[serde(flatten)]
    state: GameState,
    /// The engine's level for each side that it plays.
    #[serde(default)]
    levels: BySide<Option<u8>>,
    /// The players throw, and enter what they get.
    #[serde(default)]
    own_dice: bool,
    /// Gives the dice that the same seed gives in the terminal.
    #[cfg_attr(test, ts(optional))]
    seed: Option<u64>,
    /// With none, the answer only says how the game stands.
    #[cfg_attr(test, ts(optional))]
    action: Option<Action>,
}

/// All that changes as a game is played.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameState {
    line: GameLine,
    /// Thrown, and not yet played. In mid-turn there is none: the position has the dice left.
    roll: Option<String>,
    /// Rolls that were taken back, and so come again.
    #[serde(default)]
    coming: BySide<Vec<String>>,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BySide<T> {
    white: T,
    black: T,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Action {
    Roll(String),
    Move(String),
    Advance,
    TakeBack,
    Resign(Side),
    OfferDraw(Side),
    AgreeDraw,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayAnswer {
    state: GameState,
    view: GameView,
    prompt: Prompt,
    can_take_back: bool,
    /// The side that is meant when someone resigns.
    speaker: Side,
}

/// What the game waits for. An engine's turn and a roll with no move are played by `advance`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "need", rename_all = "camelCase")]
enum Prompt {
    Roll { says: String },
    Move { turn: TurnAnswer },
    EngineMove { turn: TurnAnswer },
    NoMove { turn: TurnAnswer },
    Nothing,
}

impl PlayRequest {
    pub fn answer(&self, stop: &Stop) -> Result<PlayAnswer> {
        let mut live = self.take_up()?;
        self.action.iter().try_for_each(|action| action.apply(&mut live, stop))?;
        let prompt = Prompt::of(&mut live);
        Ok(PlayAnswer {
            state: self.put_away(&live)?,
            view: GameView::of(live.game()),
            prompt,
            can_take_back: live.can_take_back(),
            speaker: live.speaker().into(),
        })
    }

    fn take_up(&self) -> Result<LiveGame> {
        let GameState { line, roll, coming } = &self.state;
        let game = line.replay()?;
        let queue = |side: Color, later: &[String]| -> Result<Vec<Roll>> {
            let thrown = roll.iter().filter(|_| Some(side) == thrower(&game));
            thrown.chain(later).map(|text| game.variant().parse_roll(text)).collect()
        };
        let queues = [queue(Color::White, &coming.white)?, queue(Color::Black, &coming.black)?];
        let seed = (!self.own_dice).then(|| self.seed.unwrap_or_else(Dice::system_seed));
        let dice = DiceQueues::resume(&game, seed, queues)?;
        let levels = [self.levels.white, self.levels.black];
        let players = levels.map(|level| level.map_or(PlayerKind::Person, PlayerKind::Engine));
        Ok(LiveGame::with_dice(game, players, dice))
    }

    fn put_away(&self, live: &LiveGame) -> Result<GameState> {
        let mut queues = Color::ALL.map(|side| live.dice().coming(side).map(|r| r.to_string()));
        let roll = thrower(live.game()).and_then(|side| queues[side.index()].next());
        let [white, black] = queues.map(Iterator::collect);
        let line = self.state.line.played_as(live.game())?;
        Ok(GameState { line, roll, coming: BySide { white, black } })
    }
}

/// The side whose next roll is the one on the table, unless dice are left from an earlier move.
fn thrower(game: &Game) -> Option<Color> {
    game.position().dice_left().is_none().then(|| game.position().turn())
}

impl Action {
    fn apply(&self, live: &mut LiveGame, stop: &Stop) -> Result<()> {
        let position = *live.game().position();
        match self {
            Action::Roll(text) => live.enter_roll(position.variant().parse_roll(text)?),
            Action::Move(text) => {
                live.game().check_open()?;
                let mv = position.read_move(live.roll(), text)?;
                live.play(Some(mv)).map(drop)
            }
            Action::Advance => {
                let time = match live.player(position.turn()) {
                    PlayerKind::Engine(level) => Some(THINKING_UNIT * u32::from(level).pow(2)),
                    PlayerKind::Person => None,
                };
                let limits = Limits::default().with_time(time).with_stop(stop);
                // One engine plays the whole turn, which it plans with its first move.
                let mut engine = new_engine()?;
                while live.advance(&mut engine, &limits)?.is_some()
                    && live.game().position().is_mid_turn()
                {}
                Ok(())
            }
            Action::TakeBack => live.take_back().map(drop),
            Action::Resign(side) => live.resign((*side).into()).map(drop),
            Action::OfferDraw(side) => {
                let limits = Limits::default().with_time(DRAW_TIME).with_stop(stop);
                live.offer_draw((*side).into(), &mut new_engine()?, &limits).map(drop)
            }
            Action::AgreeDraw => live.agree_draw().map(drop),
        }
    }
}

impl Prompt {
    fn of(live: &mut LiveGame) -> Prompt {
        let need = live.need();
        let turn = |roll| TurnAnswer::of(live.game().position(), roll);
        match need {
            Need::Roll => Prompt::Roll { says: narration::situation(live.game(), None) },
            Need::Move(roll) => Prompt::Move { turn: turn(roll) },
            Need::EngineMove(roll) => Prompt::EngineMove { turn: turn(roll) },
            Need::NoMove(roll) => Prompt::NoMove { turn: turn(roll) },
            Need::Nothing(_) => Prompt::Nothing,
        }
    }
}
