//! Time controls, one player's time under them, and the limits of a search that follow.

use std::time::Duration;

use crate::engine::{Clock, Limits};

/// How much time a player gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    PerMove(Duration),
    /// `base` comes again after every `moves` moves, which is not 0.
    Clock {
        moves: Option<u32>,
        base: Duration,
        increment: Duration,
    },
}

/// One player's time in one game.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    control: TimeControl,
    remaining: Duration,
    moves_made: u32,
}

impl Timer {
    /// The time for the first move, which has its increment like any other.
    pub fn new(control: TimeControl) -> Timer {
        let remaining = match control {
            TimeControl::PerMove(time) => time,
            TimeControl::Clock { base, increment, .. } => base + increment,
        };
        Timer { control, remaining, moves_made: 0 }
    }

    /// A clock that someone else keeps, as it stands now.
    pub fn showing(clock: Clock) -> Timer {
        let Clock { remaining, increment, moves_to_go } = clock;
        let moves = moves_to_go.filter(|&moves| moves > 0);
        let control = TimeControl::Clock { moves, base: remaining, increment };
        Timer { control, remaining, moves_made: 0 }
    }

    /// This timer as it would stand with `remaining` on its clock after so many moves.
    pub fn set_to(self, remaining: Duration, moves_made: u32) -> Timer {
        match self.control {
            TimeControl::PerMove(_) => self,
            TimeControl::Clock { .. } => Timer { remaining, moves_made, ..self },
        }
    }

    /// The most that the coming move may take.
    pub fn remaining(&self) -> Duration {
        self.remaining
    }

    /// `None` for a fixed time a move.
    pub fn clock(&self) -> Option<Clock> {
        let TimeControl::Clock { moves, increment, .. } = self.control else { return None };
        let moves_to_go = moves.map(|moves| moves - self.moves_made % moves);
        Some(Clock { remaining: self.remaining, increment, moves_to_go })
    }

    /// Books a move after which the turn goes on, and so earns no time yet.
    pub fn charge_mid_turn(&mut self, used: Duration) {
        if let TimeControl::Clock { .. } = self.control {
            self.remaining = self.remaining.saturating_sub(used);
        }
    }

    /// Books the move that ends a turn. An overrun empties the clock and leaves no debt.
    pub fn charge(&mut self, used: Duration) {
        if let TimeControl::Clock { base, increment, .. } = self.control {
            let ends_period = self.clock().is_some_and(|clock| clock.moves_to_go == Some(1));
            let refill = if ends_period { base } else { Duration::ZERO };
            self.remaining = self.remaining.saturating_sub(used) + increment + refill;
        }
        self.moves_made += 1;
    }

    /// The limits for the coming move, if each move loses `overhead` outside the search.
    pub fn limits(&self, overhead: Duration) -> Limits {
        let clock = self.clock().map(|clock| Clock {
            remaining: clock.remaining.saturating_sub(overhead),
            increment: clock.increment.saturating_sub(overhead),
            ..clock
        });
        let time = clock.is_none().then(|| self.remaining - overhead.min(self.remaining / 2));
        Limits { time, clock, ..Limits::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increment_from_the_first_move_and_its_next_period() {
        let [base, increment] = [1000, 100].map(Duration::from_millis);
        let mut timer = Timer::new(TimeControl::Clock { moves: Some(2), base, increment });
        assert_eq!(timer.remaining(), base + increment);
        let mut after = |millis| {
            timer.charge(Duration::from_millis(millis));
            (timer.remaining().as_millis(), timer.clock().unwrap().moves_to_go.unwrap())
        };
        assert_eq!([after(300), after(300), after(5000)], [(900, 1), (1700, 2), (100, 1)]);
    }
}
