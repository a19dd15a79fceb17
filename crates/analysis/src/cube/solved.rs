//! Exact equities, in the endings that can be solved with the cube.

use aleator_base::Stop;
use aleator_engine::tablebase::CubeTables;
use aleator_rules::{Color, Game, Play, Position, Roll};

use super::Equities;

/// The equities of rolling without doubling, if the ending has tables. Each roll gets the best turn for
/// each place of the cube. The cubeless equity is left at 0.
pub(super) fn equities(position: &Position, stop: &Stop) -> Option<Equities> {
    let (tables, mover) = (CubeTables::after(position, stop)?, position.turn());
    let after = |roll: Roll, play: &Play| {
        let mut game = Game::from_position(*position);
        game.play_moves(roll, play).ok()?;
        if let Some(outcome) = game.outcome() {
            return Some(Equities::of_result(outcome.points(mover)));
        }
        let [centre, mine, theirs] = tables.equities(game.position())?;
        let whites = Equities { cubeless: 0.0, centre, mine, theirs };
        Some(if mover == Color::White { whites } else { whites.opposed() })
    };
    let (variant, odds) = (position.variant(), position.odds());
    let mut sum = Equities::default();
    for (_, &roll) in
        variant.rolls().iter().enumerate().filter(|entry| !odds.failing.contains(entry.0))
    {
        let mut best = Equities::of_result(0.0);
        for play in position.plays(roll) {
            let Equities { centre, mine, theirs, .. } = after(roll, &play)?;
            (best.centre, best.mine, best.theirs) =
                (best.centre.max(centre), best.mine.max(mine), best.theirs.max(theirs));
        }
        sum = sum + best * odds.chance(variant.ways(roll));
    }
    Some(Equities { cubeless: 0.0, ..sum })
}
