//! Win chances by plain enumeration: the same generator as the solver, each move visited once, no
//! bounds and no table. It is the solver's check, and the yardstick of its speed.

use crate::board::{Board, Color};
use crate::rules::{MAX_ROLLS, NoMove, Position, RollSet, Rules, with_rules};

/// The chance that `winner` has won within `turns`, with the roll of this index or before the roll.
pub(crate) fn enumerate(
    position: &Position,
    roll: Option<usize>,
    winner: Color,
    turns: u32,
) -> f64 {
    with_rules!(position.variant, R => chance::<R>(&position.board, roll, winner, turns), else unreachable!("it enumerates single moves"))
}

fn chance<R: Rules>(board: &Board, fallen: Option<usize>, winner: Color, turns: u32) -> f64 {
    let attacking = board.turn() == winner;
    if turns == 0 || turns == 1 && (attacking || !board.in_check()) {
        return 0.0;
    }
    let wanted = fallen.map_or(R::ALL_ROLLS, RollSet::only);
    let better = if attacking { f64::max } else { f64::min };
    let (mut best, mut movable) = ([f64::from(u8::from(!attacking)); MAX_ROLLS], RollSet::NONE);
    R::choices(board, |choice| {
        movable |= choice.rolls;
        if !(choice.rolls & wanted).is_empty() {
            let value =
                chance::<R>(&R::play(board, choice.mv, choice.again), None, winner, turns - 1);
            choice.rolls.iter().for_each(|roll| best[roll] = better(best[roll], value));
        }
    });
    let (mut passed, mut failing) = (None, RollSet::NONE);
    for roll in (R::ALL_ROLLS & !movable).iter() {
        match R::no_move(board, R::ROLLS[roll], movable) {
            NoMove::Pass if wanted.contains(roll) => {
                let pass = || chance::<R>(&board.passed(), None, winner, turns - 1);
                best[roll] = *passed.get_or_insert_with(pass);
            }
            NoMove::Retry => failing |= RollSet::only(roll),
            NoMove::Stalemate => best[roll] = 0.0,
            NoMove::Pass | NoMove::Checkmate => {}
        }
    }
    let average = |best: &[f64]| {
        R::WEIGHTS.iter().zip(best).map(|(&w, v)| f64::from(w) * v).sum::<f64>()
            / f64::from(R::OUTCOMES)
    };
    if let Some(roll) =
        fallen.filter(|&roll| failing.contains(roll) && board.failed_rolls + 1 < R::TRIES)
    {
        best[roll] = chance::<R>(&board.rerolled(), None, winner, turns);
    } else if !failing.is_empty() {
        for _ in board.failed_rolls + 1..R::TRIES {
            let again = average(&best);
            failing.iter().for_each(|roll| best[roll] = again);
        }
    }
    fallen.map_or_else(|| average(&best), |roll| best[roll])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random_positions;
    use crate::rules::Dice;
    use crate::search::{Stop, solve};

    #[test]
    fn the_solver_equals_the_enumeration() {
        let (mut dice, mut wins) = (Dice::new(3), 0);
        for position in random_positions(6).into_iter().step_by(7) {
            let mate = if position.choices().len() < 25 { 2 } else { 1 };
            let variant = position.variant;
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
