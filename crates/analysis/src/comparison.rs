//! Searching only some ways to play a roll, whether a turn is one move or several.

use aleator_base::Result;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Game, Move, Roll};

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
    let both = limits.clone().with_depth(depth.max(1)).with_lines(2);
    let both = both.among(vec![found.to_vec(), played.to_vec()]);
    let lines = engine.search(game, Some(roll), &both, |_| {})?.lines;
    let value = |start: &[Move]| {
        lines.iter().find(|line| line.moves().starts_with(start)).map(|line| line.score.expect())
    };
    Ok(value(found).zip(value(played)).map(Into::into))
}
