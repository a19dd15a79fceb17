//! Every roll's best move and value, by a small fixed search: what luck is judged by and what
//! networks learn from.

use super::chance::leaders;
use super::root::Root;
use super::{Limits, SearchConfig, Stop};
use crate::board::Move;
use crate::eval::Score;
use crate::game::Game;
use crate::rules::{Rules, with_rules};

/// A roll's best move, if it allows one, and the mover's expected score once it has fallen.
pub(crate) type RollValue = (Option<Move>, f64);

/// Searches a game that is not over `depth` turns deep. Gives a value for each roll.
pub(crate) fn roll_values(
    config: SearchConfig,
    game: &Game,
    depth: u32,
    stop: &Stop,
) -> Vec<RollValue> {
    let limits = Limits { stop: stop.clone(), ..Limits::default() };
    with_rules!(game.variant(), R => search_rolls::<R>(config, game, depth, &limits), else {
        let turns = super::turn_values(config, game.position(), depth, stop).into_iter();
        turns.map(|(moves, value)| (moves.first().copied(), value)).collect()
    })
}

fn search_rolls<R: Rules>(
    config: SearchConfig,
    game: &Game,
    depth: u32,
    limits: &Limits,
) -> Vec<RollValue> {
    let mut root = Root::<R>::new(config, game, None, limits, true);
    // A search that is stopped still has a value for every roll.
    let _ = (1..=depth).try_for_each(|depth| root.search_to(depth));
    let (chance, best) = (root.chance(), leaders::<R>(root.candidates()));
    let roll_value = |roll| {
        let mv = best.iter().find(|candidate| candidate.rolls.contains(roll)).and_then(|c| c.mv);
        (mv, Score(chance.value_of(roll)).expect())
    };
    (0..R::ROLLS.len()).map(roll_value).collect()
}
