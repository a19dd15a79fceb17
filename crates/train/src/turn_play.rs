//! Self-play where a turn has several moves.
//!
//! The targets are those of [`selfplay`](super::selfplay), but an exact average over 56 rolls would
//! cost too much. The rolls that take the king are counted exactly, as they are outside the network,
//! and a few of the others are sampled evenly.

use aleator_base::Stop;
use aleator_engine::Score;
use aleator_engine::playout::PlayedTurn;
use aleator_engine::search::multi_move::TurnWorker;
use aleator_rules::multi_move::{Hand, HandSet};
use aleator_rules::{Dice, Variant};

use super::selfplay::{Sample, new_game, samples};

/// How many rolls are tried in each position, and how many turns of each are valued.
const SAMPLED_ROLLS: usize = 7;
const VALUED_TURNS: usize = 6;
/// How much of each later correction reaches a position from the next.
const LAMBDA: f64 = 0.6;
/// How often one of the better turns is played at random, and how often any turn at all.
const EXPLORATION: f64 = 0.08;
const BLUNDERS: f64 = 0.04;
/// A game ends with this part of the chance that the king is taken, so that late positions are
/// seen more often than in play.
const MORTALITY: f64 = 0.75;
const MAX_TURNS: usize = 120;

/// Plays one game, and gives its positions with their values for a roll that does not take the king.
pub(super) fn play(
    worker: &mut TurnWorker,
    variant: Variant,
    dice: &mut Dice,
    stop: &Stop,
) -> Vec<Sample> {
    let mut state = new_game(variant, dice).position().turn_state();
    let mut turns = Vec::new();
    while turns.len() < MAX_TURNS && !state.is_drawn() && !stop.is_stopped() {
        let captures = state.king_captures();
        if captures == HandSet::ALL {
            break;
        }
        worker.start(&state);
        let rolls = sampled_rolls(captures, dice);
        let best = rolls.map(|hand| {
            let best = worker.best_turns(hand, VALUED_TURNS).next();
            best.map_or((state.ended(), 0.5), |(turn, value)| (turn.end, Score::of(value).expect()))
        });
        let average = best.iter().map(|best| best.1).sum::<f64>() / SAMPLED_ROLLS as f64;
        let (played, whim) = (dice.below(SAMPLED_ROLLS), dice.fraction());
        let (end, chosen) = if whim < BLUNDERS + EXPLORATION {
            let count = if whim < BLUNDERS { usize::MAX } else { 2 * VALUED_TURNS };
            let options: Vec<_> = worker.best_turns(rolls[played], count).collect();
            (options[dice.below(options.len())].0.end, None)
        } else {
            (best[played].0, Some(best[played].1))
        };
        let capture = f64::from(captures.weight()) / f64::from(Hand::OUTCOMES);
        let (board, survival) = (state.board(), 1.0 - capture);
        turns.push(PlayedTurn { board, capture, survival, average, chosen });
        if turns.len() > 1 && dice.fraction() < MORTALITY * capture {
            break;
        }
        state = end;
    }
    samples(&turns, None, LAMBDA).collect()
}

/// Rolls at even steps through the outcomes that are not among `captures`, from a random start.
fn sampled_rolls(captures: HandSet, dice: &mut Dice) -> [Hand; SAMPLED_ROLLS] {
    let others = Hand::ROLLS.into_iter().enumerate().filter(|&(roll, _)| !captures.contains(roll));
    let outcomes: Vec<Hand> =
        others.flat_map(|(_, hand)| std::iter::repeat_n(hand, hand.weight() as usize)).collect();
    let start = dice.below(outcomes.len());
    std::array::from_fn(|step| outcomes[(start + step * outcomes.len()) / SAMPLED_ROLLS])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_are_sampled_by_their_chances() {
        let (mut dice, mut counts) = (Dice::new(1), [0.0; 56]);
        let captures = HandSet(0xff00);
        for hand in (0..20_000).flat_map(|_| sampled_rolls(captures, &mut dice)) {
            counts[hand.index().unwrap()] += 1.0 / (20_000 * SAMPLED_ROLLS) as f64;
        }
        for (roll, hand) in Hand::ROLLS.into_iter().enumerate() {
            let weight = if captures.contains(roll) { 0 } else { hand.weight() };
            let chance = f64::from(weight) / f64::from(Hand::OUTCOMES - captures.weight());
            assert!((counts[roll] - chance).abs() <= 0.15 * chance, "{hand:?}");
        }
    }
}
