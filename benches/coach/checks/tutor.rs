//! The tutor against the review.

use aleator::{CostlyMove, Engine, Limits, MoveMark, Record, Review, Variant};

use super::seeded;

/// Gives the tutor at least `count` turns move by move, as a player would, and reviews the same games.
/// Returns how many turns there were, how many it warned of, and on how many the two differ in the
/// mark, the cost or the reason.
pub fn against_review(variant: Variant, seed: u64, count: usize, limits: &Limits) -> [usize; 3] {
    let (mut engine, [mut turns, mut warned, mut differing]) = (Engine::new(), [0; 3]);
    for number in 0.. {
        let mut played = seeded::turns(variant, seed, number);
        played.truncate(count - turns);
        let Some(last) = played.last() else { break };
        let review = Review::new(&Record::new(last.after(&last.moves)), &engine, limits, |_, _| {});
        let review = review.unwrap().unwrap();
        for (turn, reviewed) in
            played.iter().zip(review.turns.iter().filter(|it| it.turn.mv.is_some()))
        {
            let (&mv, earlier) = turn.moves.split_last().unwrap();
            let game = if earlier.is_empty() { turn.game.clone() } else { turn.after(earlier) };
            let roll = game.position().dice_left().unwrap_or(turn.roll);
            let costly = CostlyMove::find(&game, roll, mv, &mut engine, limits).unwrap();
            let agrees = match &costly {
                Some(it) => {
                    (it.best_expect - it.expect - reviewed.loss).abs() < 1e-9
                        && Some(&it.explanation) == reviewed.explanation.as_ref()
                }
                None => reviewed.move_mark() < Some(MoveMark::Mistake),
            };
            turns += 1;
            warned += usize::from(costly.is_some());
            differing += usize::from(!agrees);
        }
    }
    [turns, warned, differing]
}
