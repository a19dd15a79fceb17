//! Giving a game a network of its own, in the time that there is.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use aleator_base::files::Lock;
use aleator_base::{Stop, files};
use aleator_engine::eval::network::Network;
use aleator_engine::network_for;
use aleator_rules::Variant;
use aleator_train::{Duel, Refresher, adopted};
use anyhow::{Context, Result};

use crate::figure::Figure;
use crate::store::{Learned, Stored};

/// The part of the time that goes to a match between the new network and the old.
const MATCH_SHARE: f64 = 0.08;
/// A network that has seen fewer is still as good as borrowed, and stays a draft.
const FEWEST_POSITIONS: u64 = 100_000;
/// How much is lost at most, if the program is killed.
const BETWEEN_SAVES: Duration = Duration::from_secs(30);

pub(crate) struct Learning {
    variant: Variant,
    pub done: Learned,
    /// Where every command looks for the game's network.
    network: PathBuf,
    draft: PathBuf,
    record: PathBuf,
}

impl Learning {
    pub fn open(variant: Variant, network: &Path) -> Result<Learning> {
        let [draft, record] = ["draft", "json"].map(|ending| network.with_extension(ending));
        let saved = Learned::load(&record)?;
        let has_draft = saved.has_draft && draft.exists();
        // Whoever has deleted the network wants it learned afresh.
        let done = Some(Learned { has_draft, ..saved }).filter(|_| has_draft || network.exists());
        Ok(Learning {
            variant,
            done: done.unwrap_or_default(),
            network: network.into(),
            draft,
            record,
        })
    }

    /// The seconds of one thread that it still needs, to have had `seconds`. A finished network that
    /// has had half of them is left alone, since a new one has to be measured from the start.
    pub fn lacks(&self, seconds: f64) -> f64 {
        let is_enough = !self.done.has_draft && self.done.seconds >= seconds / 2.0;
        let least = MATCH_SHARE * seconds;
        if is_enough { 0.0 } else { (seconds - self.done.seconds).max(least) }
    }

    /// Learns for `time` on the threads of the current pool, and keeps the new network unless the old one
    /// beats it. `report` hears the positions seen. At `stop` a draft is left for the next run.
    pub fn learn(
        &mut self,
        time: Duration,
        seed: u64,
        stop: &Stop,
        report: impl Fn(u64),
    ) -> Result<()> {
        let _lock = Lock::beside(&self.network, "playtest")?;
        let old = network_for(self.variant)?.context("the game has no dice")?.network;
        let from = match self.done.has_draft {
            true => Arc::new(Network::load_for(&self.draft, self.variant)?),
            false => old.clone(),
        };
        let (began, earlier) = (Instant::now(), self.done.clone());
        let threads = rayon::current_num_threads() as f64;
        let spent = || earlier.seconds + began.elapsed().as_secs_f64() * threads;
        let practice = time.mul_f64(1.0 - MATCH_SHARE);
        let whole = earlier.seconds + practice.as_secs_f64() * threads;
        // A run that goes on must not play the games of the one before.
        let mut refresher = Refresher::new(self.variant, &from, seed ^ earlier.positions)?;
        let halt = &stop.until(Some(began + practice));
        let mut saved = began;
        while !halt.is_stopped() {
            let positions = refresher.round(spent() / whole, halt)?;
            (self.done.positions, self.done.seconds) = (earlier.positions + positions, spent());
            report(self.done.positions);
            if saved.elapsed() >= BETWEEN_SAVES {
                saved = Instant::now();
                self.save_draft(refresher.network())?;
            }
        }

        if self.done.positions == earlier.positions && !self.done.has_draft {
            return Ok(());
        }
        let new = refresher.network();
        self.save_draft(new)?;
        if self.done.positions < FEWEST_POSITIONS {
            return Ok(());
        }
        let duel = Duel { variant: self.variant, networks: [new, &old], depth: 1, seed };
        let scores = duel.play(u64::MAX, &stop.until(Some(began + time)))?;
        if stop.is_stopped() {
            return Ok(());
        }
        let gain = Figure::elo(&scores);
        let best = match gain.is_some_and(|gain| gain.value < 0.0) {
            true => Arc::new(adopted(self.variant, &old)?),
            false => new.clone(),
        };
        files::replace(&self.network, &best.to_bytes())?;
        self.done = Learned { seconds: spent(), has_draft: false, gain, ..self.done };
        self.done.save(&self.record)?;
        std::fs::remove_file(&self.draft)
            .with_context(|| format!("cannot delete {}", self.draft.display()))
    }

    fn save_draft(&mut self, network: &Network) -> Result<()> {
        files::replace(&self.draft, &network.to_bytes())?;
        self.done.has_draft = true;
        self.done.save(&self.record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_is_taken_up_again_and_becomes_the_network_once_it_has_seen_enough() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.net");
        let file = "base = 'threedice'\nstart = '4k3/8/8/8/8/8/8/R3K3 w - - 90 60'";
        let variant = Variant::from_toml(file, "rook").unwrap();
        let open = || Learning::open(variant, &path).unwrap();
        let borrowed = aleator_engine::built_in(variant).unwrap();
        let draft = adopted(variant, &borrowed).unwrap();
        for (positions, is_enough) in [(FEWEST_POSITIONS - 1, false), (FEWEST_POSITIONS, true)] {
            let mut stopped = open();
            stopped.done = Learned { seconds: 70.0, positions, ..Learned::default() };
            stopped.save_draft(&draft).unwrap();
            assert_eq!(open().lacks(100.0), 30.0);
            let stop = Stop::default();
            stop.stop();
            open().learn(Duration::ZERO, 1, &stop, |_| {}).unwrap();
            assert!(!path.exists());
            open().learn(Duration::ZERO, 1, &Stop::default(), |_| {}).unwrap();
            assert_eq!(Network::load_for(&path, variant).is_ok(), is_enough);
        }
        assert!(open().lacks(100.0) == 0.0 && open().lacks(1000.0) > 800.0);
        std::fs::remove_file(&path).unwrap();
        assert_eq!(open().lacks(100.0), 100.0);
    }
}
