//! What `benches/speed.rs` times.

use std::collections::BTreeSet;

use aleator_base::Stop;
use aleator_engine::Engine;
use aleator_engine::eval::network::{Kernel, NetworkEvaluator};
use aleator_engine::search::enumerate;
use aleator_rules::multi_move::reference::Plain;
use aleator_rules::multi_move::{Hand, TurnLister, TurnState};
use aleator_rules::{Position, Roll, Variant, random_positions};

/// An engine with these protocol options.
pub fn engine_with(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new();
    for (name, value) in options {
        engine.set_option(name, value).expect("the option is valid");
    }
    engine
}

/// The mover's chance of a mate in so many moves, by the solver.
pub fn solved(position: &Position, roll: Option<Roll>, mate_in: u32) -> f64 {
    let solution =
        aleator_engine::solve(position, roll, position.turn(), mate_in, &Stop::default());
    solution.ok().flatten().expect("the problem is valid").chance()
}

/// The same by plain enumeration.
pub fn enumerated(position: &Position, roll: Option<Roll>, mate_in: u32) -> f64 {
    let index = roll.and_then(|roll| position.variant().index_of(roll).ok());
    enumerate(position, index, position.turn(), 2 * mate_in)
}

/// Some positions from random games.
fn parents(variant: Variant) -> Vec<Position> {
    random_positions(8).into_iter().filter(|position| position.variant() == variant).collect()
}

fn evaluator(variant: Variant, kernel: Kernel) -> NetworkEvaluator {
    NetworkEvaluator::new(
        aleator_engine::built_in(variant).expect("the variant has a network"),
        kernel,
    )
}

/// A job that evaluates the children of some positions with a variant's network, by plain loops or
/// by vector code. It returns the number evaluated and the sum of their log-odds.
pub fn evaluation_job(variant: Variant, vector: bool) -> impl FnMut() -> (usize, i64) {
    let mut evaluator = evaluator(variant, if vector { Kernel::detect() } else { Kernel::Plain });
    let children = |p: Position| {
        p.rules()
            .choices(p.board())
            .into_iter()
            .map(move |c| *p.after_move(None, c.mv, c.again).board())
    };
    let boards: Vec<_> = parents(variant).into_iter().flat_map(children).collect();
    move || {
        let logits = boards.iter().map(|board| match variant.rules().has_skips() {
            true => evaluator.logit::<true>(board),
            false => evaluator.logit::<false>(board),
        });
        (boards.len(), logits.map(i64::from).sum())
    }
}

/// How many distinct results the 56 rolls have in these three-dice positions, by the search's
/// generator or the `slow` one. A roll that takes the king needs no list.
pub fn distinct_results(positions: &[Position], slow: bool) -> usize {
    let (mut turns, mut total) = (TurnLister::default(), 0);
    for state in positions.iter().map(Position::turn_state) {
        let captures = state.king_captures();
        turns.start(&state);
        for (_, &hand) in Hand::ROLLS.iter().enumerate().filter(|roll| !captures.contains(roll.0)) {
            total += match slow {
                true => BTreeSet::from_iter(Plain::new(&state, hand).results()).len(),
                false => turns.list(hand),
            };
        }
    }
    total
}

/// How many outcomes take the king in these three-dice positions, by counting or by the `slow`
/// generator.
pub fn king_captures(positions: &[Position], slow: bool) -> u32 {
    let count = |state: TurnState| match slow {
        true => Hand::ROLLS
            .into_iter()
            .filter(|&hand| Plain::new(&state, hand).wins())
            .map(Hand::weight)
            .sum(),
        false => state.king_captures().weight(),
    };
    positions.iter().map(Position::turn_state).map(count).sum()
}
