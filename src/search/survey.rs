//! Every roll's best move and value, by a small fixed search: what luck is judged by and what
//! networks learn from.

use super::chance::leaders;
use super::root::Root;
use super::{Limits, Setup, Stop};
use crate::board::Move;
use crate::eval::Score;
use crate::game::Game;
use crate::rules::{Rules, with_rules};

/// A roll's best move, if it allows one, and the mover's expected score once it has fallen.
pub(crate) type Prospect = (Option<Move>, f64);

/// Searches a game that is not over `depth` turns deep. Gives a prospect for each of its rolls.
pub(crate) fn survey(setup: Setup, game: &Game, depth: u32, stop: &Stop) -> Vec<Prospect> {
    let limits = Limits { stop: stop.clone(), ..Limits::default() };
    with_rules!(game.variant(), R => prospects::<R>(setup, game, depth, &limits))
}

fn prospects<R: Rules>(setup: Setup, game: &Game, depth: u32, limits: &Limits) -> Vec<Prospect> {
    let mut root = Root::<R>::new(setup, game, None, limits, true);
    // A search that is stopped still has a value for every roll.
    let _ = (1..=depth).try_for_each(|depth| root.search_to(depth));
    let (chance, best) = (root.chance(), leaders::<R>(root.candidates()));
    let prospect = |roll| {
        let mv = best.iter().find(|candidate| candidate.rolls.contains(roll)).and_then(|c| c.mv);
        (mv, Score(chance.value_of(roll)).expect())
    };
    (0..R::ROLLS.len()).map(prospect).collect()
}
