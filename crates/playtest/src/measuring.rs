//! Playing a game's trials on every thread, and keeping their tally.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use aleator_base::{Result, Stop};

use crate::store::{Measured, Stored};
use crate::trial::{Observation, Trials};

/// Where games are over at once, so many trials say all that there is to say.
const MOST_TRIALS: u64 = 50_000_000;
const MOST_IN_A_SLICE: u64 = 200_000;

pub(crate) struct Measuring {
    pub trials: Trials,
    pub done: Measured,
    path: PathBuf,
}

impl Measuring {
    /// Goes on from the file at `path`, if the same player made it.
    pub fn open(trials: Trials, path: PathBuf) -> anyhow::Result<Measuring> {
        let player = format!("{} {}", env!("CARGO_PKG_VERSION"), trials.evaluator.name());
        let saved = Some(Measured::load(&path)?).filter(|saved| saved.player == player);
        let done = saved.unwrap_or(Measured { player, ..Measured::default() });
        Ok(Measuring { trials, done, path })
    }

    pub fn is_complete(&self) -> bool {
        self.done.tally.trials >= MOST_TRIALS
    }

    /// Begins trials for so long on the threads of the current pool, and saves the tally. A trial that has
    /// begun is finished unless `halt` is set, or else the long games would be missed.
    pub fn play_for(&mut self, time: Duration, halt: &Stop) -> anyhow::Result<()> {
        let (began, first) = (Instant::now(), self.done.tally.trials);
        let next = AtomicU64::new(first);
        let play = |_: rayon::BroadcastContext| -> Result<Vec<(u64, Observation)>> {
            let (mut tester, mut seen) = (self.trials.tester()?, Vec::new());
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let observation = tester.play(number, halt)?;
                if halt.is_stopped() {
                    return Ok(seen);
                }
                seen.push((number, observation));
                if began.elapsed() >= time || number >= first + MOST_IN_A_SLICE {
                    return Ok(seen);
                }
            }
        };
        let mut seen = Vec::new();
        for part in rayon::broadcast(play) {
            seen.extend(part?);
        }
        seen.sort_unstable_by_key(|trial| trial.0);
        for (number, observation) in seen {
            // What follows a trial that was cut short is played again with it.
            if number == self.done.tally.trials {
                self.done.tally.add(observation);
            }
        }
        self.done.seconds += began.elapsed().as_secs_f64() * rayon::current_num_threads() as f64;
        self.done.save(&self.path)
    }
}
