//! The tutor: a second look at a move before it is played.

use std::fmt;

use aleator_base::Result;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Game, Move, Roll};

use super::comparison::compare;
use super::review::MoveMark;

/// A move that a review would call a mistake or a blunder. It displays as a warning that does not
/// give the best move away.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CostlyMove {
    /// The move in SAN.
    pub san: String,
    /// The mover's expected score after it.
    pub expect: f64,
    /// The best move.
    pub best: Move,
    /// The mover's expected score after that.
    pub best_expect: f64,
}

impl CostlyMove {
    /// Compares `mv` with the best move that `roll` allows, and gives `None` if it is good enough.
    /// In a turn of several moves, each is judged by the best way to go on from it.
    ///
    /// ```
    /// # mod aleator { pub use {aleator_analysis::*, aleator_engine::*, aleator_rules::*}; }
    /// use aleator::{CostlyMove, Engine, Game, Limits, Position, Variant};
    /// let game = Game::from_position(Position::from_fen(Variant::Diced, "4k3/8/8/3q4/4P3/8/8/4K3 w")?);
    /// let (roll, mut limits) = (Variant::Diced.parse_roll("21")?, Limits::default());
    /// limits.depth = Some(2);
    /// let costly = CostlyMove::find(&game, roll, "e4e5".parse()?, &mut Engine::new(), &limits)?;
    /// assert_eq!(costly.expect("the queen was there to take").best.to_string(), "e4d5");
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn find(
        game: &Game,
        roll: Roll,
        mv: Move,
        engine: &mut Engine,
        limits: &Limits,
    ) -> Result<Option<CostlyMove>> {
        game.position().check_move(Some(roll), mv)?;
        let found = engine.search(game, Some(roll), limits, |_| {})?;
        let turn = found.lines[0].moves();
        let values = compare(engine, (game, roll), [&turn, &[mv]], found.depth, limits)?;
        let Some(([best_expect, expect], &best)) = values.zip(turn.first()) else {
            return Ok(None);
        };
        let san = game.position().write_san(Some(roll), Some(mv));
        let is_costly = MoveMark::of(best_expect - expect) >= Some(MoveMark::Mistake);
        Ok(is_costly.then_some(CostlyMove { san, expect, best, best_expect }))
    }
}

impl fmt::Display for CostlyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (san, after, best) = (&self.san, 100.0 * self.expect, 100.0 * self.best_expect);
        write!(
            f,
            "{san} looks costly: it leaves you {after:.1}%, and the best move keeps {best:.1}%."
        )
    }
}
