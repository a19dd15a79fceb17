//! The tutor: a second look at a turn before it is played.

use std::fmt;

use aleator_base::Result;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Game, Move, Position, Roll};

use crate::Explanation;
use crate::judgement::Shortfall;
use crate::review::{MoveMark, Review};

/// A turn that a review within the same limits would call a mistake or a blunder. It displays as a
/// warning that says why, and does not name the best move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CostlyMove {
    /// The position in which the turn began.
    pub before: Position,
    /// The turn's moves.
    pub moves: Vec<Move>,
    /// The same in SAN.
    pub san: String,
    /// The mover's expected score after it.
    pub expect: f64,
    /// The first move of the best turn.
    pub best: Move,
    /// The whole of that turn.
    pub best_moves: Vec<Move>,
    /// The mover's expected score after it.
    pub best_expect: f64,
    /// What is wrong with it.
    pub explanation: Explanation,
}

impl CostlyMove {
    /// Compares `mv` with the best that `roll` allows, and gives `None` if it is good enough. In
    /// mid-turn it judges the whole turn, from its first move, as [`CostlyMove::find_turn`] does.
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
        CostlyMove::find_turn(game, roll, &[mv], engine, limits)
    }

    /// The same for several `moves`, which follow any that the game's last turn has already. A turn
    /// that they leave unfinished is judged by the best way to finish it.
    pub fn find_turn(
        game: &Game,
        roll: Roll,
        moves: &[Move],
        engine: &Engine,
        limits: &Limits,
    ) -> Result<Option<CostlyMove>> {
        game.check_open()?;
        game.position().plays_from(roll, moves)?;
        let (mut game, mut roll, mut moves) = (game.clone(), roll, moves.to_vec());
        while game.position().is_mid_turn()
            && let Some((dice, mv)) = game.steps().last().and_then(|step| step.roll.zip(step.mv))
        {
            game.undo();
            roll = dice;
            moves.insert(0, mv);
        }
        let mut engine = engine.repeatable_copy();
        engine.set_hash(Review::HASH)?;
        let found = Shortfall::find(&mut engine, (&game, roll), &moves, limits, None)?;
        let Some(found) = found.filter(|it| MoveMark::of(it.cost) >= Some(MoveMark::Mistake))
        else {
            return Ok(None);
        };
        Ok(Some(CostlyMove {
            before: *game.position(),
            san: game.position().write_turn(Some(roll), &moves),
            moves,
            expect: found.best_expect - found.cost,
            best: found.best[0],
            best_moves: found.best.to_vec(),
            best_expect: found.best_expect,
            explanation: Explanation::find(&mut engine, &game, &found, limits)?,
        }))
    }
}

impl fmt::Display for CostlyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (san, after, best) = (&self.san, 100.0 * self.expect, 100.0 * self.best_expect);
        let (turn, why) = (crate::explanation::noun(&self.before), &self.explanation);
        write!(
            f,
            "{san} looks costly: it leaves you {after:.1}%, and the best {turn} keeps {best:.1}%. {why}"
        )
    }
}
