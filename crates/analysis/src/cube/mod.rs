//! The doubling cube, in play for money.
//!
//! Before rolling, a player may double the stake if the cube is in the centre or is theirs. The
//! opponent passes and loses the stake, or takes and owns the cube. Every win counts the same.
//!
//! `equity` guesses what a position is worth, `forecast` looks one turn ahead, `lookahead` joins
//! forecasts into a search, `solved` has the smallest endings exactly, and `rollout` plays games out.

mod equity;
mod forecast;
mod lookahead;
mod rollout;
mod solved;

use std::fmt;
use std::str::FromStr;

use aleator_base::{Error, Result, quoted, refuse};
use aleator_engine::{Engine, Limits};
use aleator_rules::{Color, Game};
use serde::Serialize;

pub use self::equity::Equities;
pub use self::forecast::Forecaster;
use self::lookahead::Lookahead;
pub use self::rollout::CubeRollout;

/// Where the cube is, for a player who may double. It is read as `centre` or `mine`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cube {
    /// Nobody has doubled yet.
    Centre,
    /// The player to roll took the last double.
    Mine,
}

impl FromStr for Cube {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cube> {
        match text.trim().to_lowercase().as_str() {
            "centre" | "center" => Ok(Cube::Centre),
            "mine" => Ok(Cube::Mine),
            _ => refuse!(
                Syntax,
                "a player may double only if the cube is centre or mine, not {}",
                quoted(text)
            ),
        }
    }
}

/// What both players should do. It displays as words, such as `Double, take`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CubeAction {
    /// Roll on.
    NoDouble,
    /// Double, and the opponent should play on.
    DoubleTake,
    /// Double, and the opponent should give up.
    DoublePass,
}

impl CubeAction {
    /// The same as a sentence: `White should double, and Black should take.`
    pub fn advice(self, mover: Color) -> String {
        match self {
            CubeAction::NoDouble => {
                format!("{mover} should not double. If doubled, {} should take.", !mover)
            }
            CubeAction::DoubleTake => format!("{mover} should double, and {} should take.", !mover),
            CubeAction::DoublePass => format!("{mover} should double, and {} should pass.", !mover),
        }
    }

    fn best(no_double: f64, take: f64) -> CubeAction {
        match take {
            1.0.. => CubeAction::DoublePass,
            // Of two that are equal but for rounding, the smaller stake is kept.
            _ if take > no_double + 1e-4 => CubeAction::DoubleTake,
            _ => CubeAction::NoDouble,
        }
    }
}

impl fmt::Display for CubeAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["No double", "Double, take", "Double, pass"][*self as usize])
    }
}

/// Whether to double before the roll, and whether to take. Equities are what the player to roll can
/// expect to win, with the present stake as 1.
///
/// ```
/// # mod aleator { pub use {aleator_analysis::cube::*, aleator_engine::*, aleator_rules::*}; }
/// use aleator::{Cube, CubeAction, CubeAdvice, Engine, Game, Limits, Variant};
/// let (start, limits) = (Game::new(Variant::ThreeDice), Limits::default().with_depth(1));
/// let advice = CubeAdvice::new(&Engine::new(), &start, Cube::Centre, &limits)?;
/// assert_eq!(advice.action, CubeAction::NoDouble);
/// assert!(advice.take < advice.no_double);
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct CubeAdvice {
    /// What the equities call for.
    pub action: CubeAction,
    /// The equity of rolling on.
    pub no_double: f64,
    /// The equity of a double that is taken.
    pub take: f64,
    /// The equity of a double that is passed, which is always 1.
    pub pass: f64,
    /// Whether the ending was solved with the cube, so that they are exact but for repetition.
    pub solved: bool,
}

impl CubeAdvice {
    /// Looks ahead within `limits`, and at least one turn, with the engine's network, tables and
    /// threads. Unless a time is among them, the advice is the same on any number of threads.
    ///
    /// With three men, in a game won by taking the king, it solves the ending instead. That takes
    /// some seconds, and only [`Limits::stop`] cuts it short.
    pub fn new(engine: &Engine, game: &Game, cube: Cube, limits: &Limits) -> Result<CubeAdvice> {
        Ok(CubeAdvice::for_each_place(engine, game, limits)?[cube as usize])
    }

    /// The same for the cube in the centre and for the player's own, in the time of one.
    #[doc(hidden)]
    pub fn for_each_place(
        engine: &Engine,
        game: &Game,
        limits: &Limits,
    ) -> Result<[CubeAdvice; 2]> {
        check(game)?;
        let solved = solved::equities(game.position(), &limits.stop);
        let equities = solved
            .map_or_else(|| Lookahead::new(engine, game, limits).map(|it| it.equities()), Ok)?;
        Ok([Cube::Centre, Cube::Mine].map(|cube| CubeAdvice {
            action: equities.action(cube),
            no_double: equities.with(cube),
            take: equities.take(),
            pass: 1.0,
            solved: solved.is_some(),
        }))
    }
}

/// Refuses a game in which nobody may double now.
pub fn check(game: &Game) -> Result<()> {
    game.check_open()?;
    let position = game.position();
    if !game.variant().has_dice() {
        refuse!(Illegal, "{} has no dice, and so no cube", game.variant().title());
    }
    if position.dice_left().is_some() || position.board().failed_rolls > 0 {
        refuse!(
            Illegal,
            "{} has already rolled, and may double only before the roll",
            position.turn()
        );
    }
    Ok(())
}
