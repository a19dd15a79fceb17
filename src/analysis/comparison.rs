//! Searching only some ways to play a roll, whether a turn is one move or several.

use crate::board::Move;
use crate::engine::{Engine, Limits};
use crate::error::Result;
use crate::game::Game;
use crate::rules::{Roll, Variant};

impl Limits {
    /// The same limits for only these turns. One that is just begun counts as its best completion.
    pub(crate) fn among(self, variant: Variant, turns: Vec<Vec<Move>>) -> Limits {
        match variant.is_multi_move() {
            true => Limits { turns, ..self },
            false => Limits { moves: turns.concat(), ..self },
        }
    }
}

/// The expected scores of a turn that a search `found` and of another that was `played` or begun,
/// when both are searched to `depth`. A move that is not the best would otherwise get only a bound.
/// `None` if they come to the same.
pub(super) fn compare(
    engine: &mut Engine,
    (game, roll): (&Game, Roll),
    [found, played]: [&[Move]; 2],
    depth: u32,
    limits: &Limits,
) -> Result<Option<[f64; 2]>> {
    if found.starts_with(played) || game.position().is_same_turn(roll, found, played) {
        return Ok(None);
    }
    let both = Limits { depth: Some(depth.max(1)), lines: 2, ..limits.clone() };
    let both = both.among(game.variant(), vec![found.to_vec(), played.to_vec()]);
    let lines = engine.search(game, Some(roll), &both, |_| {})?.lines;
    let value = |start: &[Move]| {
        lines.iter().find(|line| line.moves().starts_with(start)).map(|line| line.score.expect())
    };
    Ok(value(found).zip(value(played)).map(Into::into))
}
