//! Russian roulette: when little hangs on the rest of a game, half of such games are dropped, and the
//! rest of the others counts double. The mean stays the same, and the time goes where the noise is.

use aleator_engine::playout::PlayedTurn;
use aleator_rules::Dice;

/// The coin is tossed whenever the stake, times the weight, falls to this part of the first turn's.
const LEAST_STAKE: f64 = 0.45;
/// With more, one rare game could count for too much.
const MOST_TOSSES: usize = 3;

pub(super) struct Thinning {
    coin: Dice,
    /// The chance that no roll so far has lost at once.
    survival: f64,
    /// The turns before which the game survived a toss.
    doubled: Vec<usize>,
    is_dropped: bool,
}

/// In proportion to how far a turn's value may be out.
fn stake(turn: &PlayedTurn) -> f64 {
    (turn.average * (1.0 - turn.average)).max(0.0).sqrt()
}

impl Thinning {
    pub fn new(coin: Dice) -> Thinning {
        Thinning { coin, survival: 1.0, doubled: Vec::new(), is_dropped: false }
    }

    /// Is asked once before each turn whether the game ends here.
    pub fn drops(&mut self, played: &[PlayedTurn]) -> bool {
        let Some((first, last)) = played.first().zip(played.last()) else { return false };
        self.survival *= last.survival;
        let is_slight = self.weight() * self.survival * stake(last)
            < LEAST_STAKE * first.survival * stake(first);
        if is_slight && self.doubled.len() < MOST_TOSSES {
            self.is_dropped = self.coin.below(2) == 0;
            self.doubled.extend(Some(played.len()).filter(|_| !self.is_dropped));
        }
        self.is_dropped
    }

    /// For how many games the end of this one counts.
    pub fn weight(&self) -> f64 {
        if self.is_dropped { 0.0 } else { f64::from(1 << self.doubled.len()) }
    }

    /// By how much all that follows from a turn on is multiplied there.
    pub fn factor_at(&self, turn: usize) -> f64 {
        if self.doubled.contains(&turn) { 2.0 } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use aleator_rules::{Position, Variant};

    use super::*;

    #[test]
    fn games_are_dropped_once_little_is_at_stake_and_the_others_make_up_for_them() {
        let board = *Position::start(Variant::Diced).board();
        let turn = |average| PlayedTurn {
            board,
            capture: 0.0,
            survival: 1.0,
            average,
            chosen: None,
            gain: 0.0,
        };
        let played = [0.5, 0.7, 0.9, 0.96, 0.995, 0.999, 0.9999].map(turn);
        let (mut weights, mut turns) = (0.0, 0);
        for game in 0..4000 {
            let mut thinning = Thinning::new(Dice::with_stream(1, game));
            let end = (0..=played.len()).find(|&turn| thinning.drops(&played[..turn]));
            assert!(end.is_none_or(|end| end >= 4));
            let factors: f64 = (0..=played.len()).map(|turn| thinning.factor_at(turn)).product();
            assert!(end.is_some() || factors == thinning.weight());
            (weights, turns) = (weights + thinning.weight(), turns + usize::from(end.is_none()));
        }
        assert!((weights / 4000.0 - 1.0).abs() < 0.12 && turns < 600, "{weights} {turns}");
    }
}
