//! How self-play throws its dice and chooses its turns.

use aleator_engine::playout::{PlayedTurn, Policy};
use aleator_engine::search::{Glance, RollValue};
use aleator_rules::{Dice, Game, Play, Position, Roll};

/// How often a move is chosen at random, so that bad positions are learned too.
const EXPLORATION: f64 = 0.03;
const OPENING_EXPLORATION: f64 = 0.12;
const OPENING_TURNS: usize = 8;
/// Beyond this expected score there is little to learn, and each turn has some chance to be the last.
const DECIDED: f64 = 0.98;
const RESIGNATION: f64 = 0.12;
/// A game ends with this part of the chance that the king is taken, so that late positions are
/// seen more often than in play.
const MORTALITY: f64 = 0.75;

/// Where rolls are sampled: how many are tried in each position, and how many turns of each.
const SAMPLED_ROLLS: usize = 7;
const VALUED_TURNS: usize = 6;
/// How often one of the better turns is then played at random, and how often any turn at all.
const SLIPS: f64 = 0.08;
const BLUNDERS: f64 = 0.04;

/// Mostly plays the best turn, and gives up games that are decided.
pub(super) struct Explorer<'a> {
    pub dice: Dice,
    depth: u32,
    /// The most turns to play.
    pub turns: usize,
    /// What values a sample of the rolls, where an exact average would cost too much.
    glance: Option<&'a mut Glance>,
    /// Whether this turn's move is chosen at random.
    exploring: bool,
    /// The chance that the latest turn had of taking the king. No such roll is ever thrown.
    danger: f64,
}

impl<'a> Explorer<'a> {
    pub fn new(dice: Dice, depth: u32, turns: usize, glance: Option<&'a mut Glance>) -> Self {
        Explorer { dice, depth, turns, glance, exploring: false, danger: 0.0 }
    }
}

impl Policy for Explorer<'_> {
    fn begin_turn(&mut self, game: &Game, played: &[PlayedTurn]) -> Option<u32> {
        let danger = std::mem::replace(&mut self.danger, game.position().king_capture_chance());
        let risk = match (played, danger > 0.0 || game.position().rules().takes_king()) {
            ([_, _, ..], true) => Some(MORTALITY * danger),
            ([.., last], false) if (last.average - 0.5).abs() > DECIDED - 0.5 => Some(RESIGNATION),
            _ => None,
        };
        let gives_up = risk.is_some_and(|risk| self.dice.fraction() < risk);
        if gives_up || played.len() >= self.turns || self.danger >= 1.0 {
            return None;
        }
        let opening = played.len() < OPENING_TURNS;
        let exploration = if opening { OPENING_EXPLORATION } else { EXPLORATION };
        self.exploring = self.glance.is_none() && self.dice.fraction() < exploration;
        Some(self.depth)
    }

    fn play_unsearched(&mut self, game: &mut Game) -> Option<PlayedTurn> {
        let (position, dice) = (*game.position(), &mut self.dice);
        let mut best_turns = self.glance.as_mut()?.at(&position);
        let rolls = sampled_rolls(&position, dice);
        let best = rolls.map(|roll| best_turns(roll, VALUED_TURNS)[0]);
        let (thrown, whim) = (dice.below(SAMPLED_ROLLS), dice.fraction());
        let (play, chosen) = if whim < BLUNDERS + SLIPS {
            let count = if whim < BLUNDERS { usize::MAX } else { 2 * VALUED_TURNS };
            let options = best_turns(rolls[thrown], count);
            (options[dice.below(options.len())].0, None)
        } else {
            (best[thrown].0, Some(best[thrown].1))
        };
        game.play_moves(rolls[thrown], &play).expect("the turn was listed for this roll");
        let average = best.iter().map(|best| best.1).sum::<f64>() / SAMPLED_ROLLS as f64;
        let (board, capture) = (*position.board(), self.danger);
        Some(PlayedTurn { board, capture, survival: 1.0 - capture, average, chosen, gain: 0.0 })
    }

    fn roll(&mut self, position: &Position, _values: &[RollValue]) -> Roll {
        let (variant, captures) = (position.variant(), position.king_captures());
        loop {
            let roll = self.dice.roll(variant);
            if variant.index_of(roll).is_ok_and(|index| !captures.contains(index)) {
                return roll;
            }
        }
    }

    fn choose(&mut self, position: &Position, roll: Roll, best: Play) -> Play {
        let plays = if self.exploring { position.plays(roll) } else { vec![best] };
        plays[self.dice.below(plays.len())]
    }
}

/// Rolls at even steps through the outcomes that do not take the king, from a random start.
fn sampled_rolls(position: &Position, dice: &mut Dice) -> [Roll; SAMPLED_ROLLS] {
    let (rules, captures) = (position.rules(), position.king_captures());
    let ways = |index| std::iter::repeat_n(rules.rolls()[index], rules.ways(index) as usize);
    let outcomes: Vec<Roll> = (rules.all_rolls() & !captures).iter().flat_map(ways).collect();
    let start = dice.below(outcomes.len());
    std::array::from_fn(|step| outcomes[(start + step * outcomes.len()) / SAMPLED_ROLLS])
}

#[cfg(test)]
mod tests {
    use aleator_rules::Variant;

    use super::*;

    #[test]
    fn rolls_are_sampled_by_their_chances() {
        let (variant, mut dice, mut counts) = (Variant::ThreeDice, Dice::new(1), [0.0; 56]);
        let position = Position::from_fen(variant, "4k3/8/8/8/8/8/8/R3K3 w").unwrap();
        for roll in (0..5000).flat_map(|_| sampled_rolls(&position, &mut dice)) {
            counts[variant.index_of(roll).unwrap()] += 1.0 / (5000 * SAMPLED_ROLLS) as f64;
        }
        let (captures, left) = (position.king_captures(), 1.0 - position.king_capture_chance());
        assert!(!captures.is_empty());
        for (index, &roll) in variant.rolls().iter().enumerate() {
            let chance = if captures.contains(index) { 0.0 } else { variant.chance(roll) / left };
            assert!((counts[index] - chance).abs() <= 0.25 * chance, "{roll}");
        }
    }
}
