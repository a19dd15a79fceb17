//! Checking a review's marked moves by rollout.

use aleator_base::Result;
use aleator_engine::Engine;
use aleator_rules::Move;

use super::reviewer::noticeable;
use super::{Review, points};
use crate::rollout::{RolloutOptions, rollout};

/// What a rollout made of a marked move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RolloutCheck {
    /// The move that the search preferred: the first, if its turn has several.
    pub rival: Move,
    /// How much better it did than the move played. Negative if it did worse.
    pub gap: f64,
    /// The 95% margin of that.
    pub margin: f64,
    /// The games that each move played.
    pub games: u64,
}

impl RolloutCheck {
    /// `rolled out to ±0.9`
    pub(super) fn remark(&self) -> String {
        format!("rolled out to ±{}", points(self.margin))
    }
}

impl Review {
    /// Plays out each marked move against the better one, with the same dice, and takes the gap
    /// found as its loss. So a mark may change or go. `options` say when each rollout ends, and
    /// `progress` hears how many moves are done and how many there are. It does nothing to a game
    /// without dice, and ends early if `options.stop` is set.
    pub fn roll_out(
        &mut self,
        engine: &Engine,
        options: &RolloutOptions,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<()> {
        let has_dice = self.record.game.variant().has_dice();
        let marked =
            self.turns.iter_mut().filter(|reviewed| has_dice && reviewed.move_mark().is_some());
        let checks: Vec<_> = marked
            .filter_map(|reviewed| Some((reviewed.better()?.to_vec(), reviewed.best?, reviewed)))
            .collect();
        let total = checks.len();
        for (done, (better, rival, reviewed)) in checks.into_iter().enumerate() {
            progress(done, total);
            let game = self.record.game_after(reviewed.turn.decision())?;
            let turns = vec![better.clone(), reviewed.turn.moves.clone()];
            let options = RolloutOptions { candidates: Vec::new(), turns, ..options.clone() };
            let found = rollout(engine, &game, reviewed.turn.roll, &options, |_| {})?;
            if options.stop.is_stopped() {
                return Ok(());
            }
            let [_, second] = &found.moves[..] else { continue };
            let gap = if second.moves == better { -second.behind } else { second.behind };
            let loss = noticeable(gap);
            reviewed.best_moves = if loss > 0.0 { better } else { reviewed.turn.moves.clone() };
            reviewed.best = reviewed.best_moves.first().copied();
            reviewed.loss = loss + reviewed.skip_loss;
            reviewed.rollout = Some(RolloutCheck {
                rival,
                gap,
                margin: second.behind_margin,
                games: second.games,
            });
            reviewed.explain_anew(&mut engine.repeatable_copy(), &game, options.depth)?;
        }
        progress(total, total);
        Ok(())
    }
}
