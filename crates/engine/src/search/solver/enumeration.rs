//! Win chances by plain enumeration: the same generator as the solver, each move visited once, no
//! bounds and no table. It is the yardstick of the solver's speed, and its check in games
//! where no king is taken and no roll is thrown again outside check.

use aleator_rules::{Board, Color, MAX_ROLLS, Position, RollSet, Rules, Sequel};

/// The chance that `winner` has won within `turns`, with the roll of this index or before the roll.
pub fn enumerate(position: &Position, roll: Option<usize>, winner: Color, turns: u32) -> f64 {
    chance(position.rules(), position.board(), roll, winner, turns)
}

fn chance(
    rules: &'static Rules,
    board: &Board,
    fallen: Option<usize>,
    winner: Color,
    turns: u32,
) -> f64 {
    let attacking = board.turn() == winner;
    if turns == 0 || turns == 1 && (attacking || !board.in_check()) {
        return 0.0;
    }
    let wanted = fallen.map_or(rules.all_rolls(), RollSet::only);
    let better = if attacking { f64::max } else { f64::min };
    let (mut best, mut movable) = ([f64::from(u8::from(!attacking)); MAX_ROLLS], RollSet::NONE);
    rules.for_each_choice(board, |choice| {
        movable |= choice.rolls;
        if !(choice.rolls & wanted).is_empty() {
            let value =
                chance(rules, &rules.play(board, choice.mv, choice.again), None, winner, turns - 1);
            choice.rolls.iter().for_each(|roll| best[roll] = better(best[roll], value));
        }
    });
    let (mut passed, mut failing) = (None, RollSet::NONE);
    for roll in (rules.all_rolls() & !movable).iter() {
        match rules.sequel(board, roll, movable) {
            Sequel::Pass if wanted.contains(roll) => {
                let pass = || chance(rules, &board.passed(), None, winner, turns - 1);
                best[roll] = *passed.get_or_insert_with(pass);
            }
            Sequel::Retry => failing |= RollSet::only(roll),
            Sequel::Stalemate => best[roll] = 0.0,
            _ => {}
        }
    }
    let average = |best: &[f64]| {
        rules.all_rolls().iter().map(|roll| f64::from(rules.ways(roll)) * best[roll]).sum::<f64>()
            / f64::from(rules.outcomes())
    };
    if let Some(roll) = fallen
        .filter(|&roll| failing.contains(roll) && board.failed_rolls + 1 < rules.set.check_rolls)
    {
        best[roll] = chance(rules, &board.rerolled(), None, winner, turns);
    } else if !failing.is_empty() {
        for _ in board.failed_rolls + 1..rules.set.check_rolls {
            let again = average(&best);
            failing.iter().for_each(|roll| best[roll] = again);
        }
    }
    fallen.map_or_else(|| average(&best), |roll| best[roll])
}

#[cfg(test)]
mod tests {
    use aleator_base::Stop;
    use aleator_rules::{Dice, random_positions};

    use super::*;
    use crate::search::solve;

    #[test]
    fn the_solver_equals_the_enumeration() {
        let (mut dice, mut wins) = (Dice::new(3), 0);
        for position in random_positions(6).into_iter().step_by(7) {
            let mate = if position.rules().choices(position.board()).len() < 25 { 2 } else { 1 };
            let variant = position.variant();
            for (winner, roll) in Color::ALL.into_iter().flat_map(|c| [(c, None), (c, Some(()))]) {
                let roll = roll.map(|()| dice.roll(variant));
                let index = roll.map(|roll| variant.index_of(roll).unwrap());
                let expected = enumerate(&position, index, winner, 2 * mate);
                let found =
                    solve(&position, roll, winner, mate, &Stop::default()).unwrap().unwrap();
                assert!((found.chance() - expected).abs() < 1e-12, "{position} {roll:?} {winner}");
                wins += u32::from(expected > 0.0);
            }
        }
        assert!(wins > 100);
    }
}
