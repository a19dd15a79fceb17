//! The span of skill. Random play hardly ever beats the best, so the span is climbed in steps.

use aleator_base::{Result, Stop};
use aleator_engine::Limits;
use aleator_engine::playout::MAX_TURNS;
use aleator_engine::search::{SearchConfig, search};
use aleator_rules::{Color, Dice, Game};

use super::Tester;

/// The share of its turns that each player on the ladder chooses at random. The others are the best.
pub(crate) const RANDOM_TURNS: [f64; 6] = [1.0, 0.7, 0.45, 0.25, 0.1, 0.0];

impl Tester<'_> {
    /// What the player above a step scores in a game against the one below. Only the roll that falls
    /// is searched, which saves more than taking out the luck would: most of it is in the random turns.
    pub(super) fn climb(
        &mut self,
        step: usize,
        is_white: bool,
        mut dice: Dice,
        stop: &Stop,
    ) -> Result<f64> {
        let (variant, upper) =
            (self.trials.variant, if is_white { Color::White } else { Color::Black });
        self.table.clear();
        let config = SearchConfig::new(&self.table, &self.trials.evaluator);
        let limits = Limits::default().with_depth(self.trials.depth).with_stop(stop);
        let (mut game, mut turns) = (Game::new(variant), 0);
        while game.outcome().is_none() && turns < MAX_TURNS && !stop.is_stopped() {
            let (roll, mover) = (dice.roll(variant), game.position().turn());
            let plays = game.position().plays(roll);
            let is_random = dice.fraction() < RANDOM_TURNS[step + usize::from(mover == upper)];
            let play = match is_random || plays.len() == 1 {
                true => plays[dice.below(plays.len())],
                false => search(config, &game, Some(roll), &limits, &mut |_| {})?.lines[0].play(),
            };
            game.play_moves(roll, &play)?;
            turns += usize::from(!play.is_empty() || game.position().turn() != mover);
        }
        Ok(game.outcome().map_or(0.5, |outcome| outcome.points(upper)))
    }
}
