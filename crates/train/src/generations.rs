//! Training that goes round by itself. Each generation learns from games of the one before, has its
//! policy network taught, and plays the best network so far, whose place it takes if it wins.
//!
//! All the work is in a folder beside the result. Each lesson there has its own checkpoint, and each
//! match leaves a file that is named for its verdict, so the names alone say how far a run has come.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aleator_analysis::{Sample, elo_of};
use aleator_base::files::Lock;
use aleator_base::{Stop, files};
use aleator_engine::eval::network::{Layout, Network};
use anyhow::{Context, Result, ensure};

use super::{Duel, Plan, train};

/// The policy network learns from one position for each so many that the values do.
const POLICY_SHARE: u64 = 40;
/// Its learning rate from nothing, and where it only has to keep up with the values.
const POLICY_RATES: [f64; 2] = [0.002, 0.0003];

pub struct Generations {
    /// What each generation learns, and what the first starts from.
    pub plan: Plan,
    pub count: u32,
    /// How many games each plays against the best.
    pub test_games: u64,
}

/// How a generation did against the best before it.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Kept,
    /// It lost within the margin. The next one goes on from it, so that small gains can add up.
    Level,
    /// It lost beyond the margin, and the next one goes back to the best.
    Dropped,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["kept", "level", "dropped"][*self as usize])
    }
}

impl Verdict {
    fn of(scores: &Sample) -> Verdict {
        match scores.mean() - 0.5 {
            lead if lead > 0.0 => Verdict::Kept,
            lead if scores.margin(0.0).is_some_and(|margin| -lead > margin) => Verdict::Dropped,
            _ => Verdict::Level,
        }
    }
}

/// What a run is doing.
pub enum News {
    /// Of so many positions, so many are learned, with this typical error.
    Learning { done: u64, total: u64, error: f64 },
    /// A step has begun or a match has ended, as these words say.
    Step(String),
}

impl Generations {
    /// Keeps the best network in `out`, going on from whatever an earlier run has done. Returns false if stopped.
    pub fn run(&self, out: &Path, stop: &Stop, mut report: impl FnMut(News)) -> Result<bool> {
        let _lock = Lock::beside(out, "run")?;
        let folder = Folder(files::with_suffix(out, ".generations"));
        ensure!(
            out.symlink_metadata().is_err() || folder.has_made(out),
            "{} exists and is none of this run's generations: choose another --out",
            out.display()
        );
        let mut best = folder.start(&self.plan)?;
        let mut parent = best.clone();
        for number in 1..=self.count {
            let (network, verdict) = match folder.verdict(number) {
                Some(verdict) => (folder.load(number, &self.plan)?, verdict),
                None => {
                    let learned = self.learn(&folder, number, parent, stop, &mut report)?;
                    let Some(network) = learned else { return Ok(false) };
                    let rivals = (&network, best.as_ref());
                    let tested = self.test(&folder, number, rivals, stop, &mut report)?;
                    let Some(verdict) = tested else { return Ok(false) };
                    (network, verdict)
                }
            };
            if verdict == Verdict::Kept {
                best = Some(network.clone());
            }
            parent = if verdict == Verdict::Dropped { best.clone() } else { Some(network) };
            let is_latest = folder.verdict(number + 1).is_none();
            if let Some(best) = best.as_ref().filter(|_| is_latest) {
                let is_ours = out.symlink_metadata().is_err() || folder.has_made(out);
                ensure!(is_ours, "{} has been replaced during the run", out.display());
                files::replace(out, &best.to_bytes())?;
            }
        }
        Ok(true)
    }

    /// Each generation has other dice.
    fn seed(&self, number: u32) -> u64 {
        self.plan.seed.wrapping_mul(1 << 16).wrapping_add(number.into())
    }

    fn learn(
        &self,
        folder: &Folder,
        number: u32,
        parent: Option<Arc<Network>>,
        stop: &Stop,
        report: &mut impl FnMut(News),
    ) -> Result<Option<Arc<Network>>> {
        let mut lesson = |plan: &Plan, what: &str| -> Result<_> {
            let path = folder.file(number, &format!("{what}.net"));
            report(News::Step(format!("Generation {number}: learning the {what}")));
            let total = plan.positions;
            let progress = |done, error| report(News::Learning { done, total, error });
            let is_done = train(plan, &path, stop, progress)?;
            Ok(is_done.then(|| Network::load_for(&path, plan.variant).map(Arc::new)).transpose()?)
        };
        let seed = self.seed(number);
        let values = Plan { from: parent, from_built_in: false, seed, ..self.plan.clone() };
        let Some(mut network) = lesson(&values, "values")? else { return Ok(None) };
        if network.shape().inputs.layout == Layout::Answers {
            let policy = Plan {
                policy: true,
                positions: values.positions.div_ceil(POLICY_SHARE),
                rate: POLICY_RATES[usize::from(network.policy().is_some())],
                from: Some(network),
                reuse: 1,
                depth: 1,
                ..values
            };
            let Some(taught) = lesson(&policy, "policy")? else { return Ok(None) };
            network = taught;
        }
        files::replace(&folder.file(number, "net"), &network.to_bytes())?;
        Ok(Some(network))
    }

    fn test(
        &self,
        folder: &Folder,
        number: u32,
        (new, best): (&Arc<Network>, Option<&Arc<Network>>),
        stop: &Stop,
        report: &mut impl FnMut(News),
    ) -> Result<Option<Verdict>> {
        let (verdict, result) = if let Some(best) = best {
            report(News::Step(format!("Generation {number}: playing the best so far")));
            let Plan { variant, depth, .. } = self.plan;
            let duel = Duel { variant, networks: [new, best], depth, seed: !self.seed(number) };
            let scores = duel.play(self.test_games.div_ceil(2), stop)?;
            if stop.is_stopped() {
                return Ok(None);
            }
            let (elo, margin) = elo_of(&scores).unwrap_or((0.0, f64::INFINITY));
            (
                Verdict::of(&scores),
                format!("{elo:+.1} ± {margin:.1} Elo in {} games", scores.weight),
            )
        } else {
            (Verdict::Kept, "the first network".to_owned())
        };
        let line = format!("Generation {number}: {result}, {verdict}");
        files::replace(&folder.file(number, &verdict.to_string()), format!("{line}\n").as_bytes())?;
        report(News::Step(line));
        Ok(Some(verdict))
    }
}

struct Folder(PathBuf);

impl Folder {
    fn file(&self, number: u32, ending: &str) -> PathBuf {
        self.0.join(format!("{number}.{ending}"))
    }

    fn verdict(&self, number: u32) -> Option<Verdict> {
        let all = [Verdict::Kept, Verdict::Level, Verdict::Dropped];
        all.into_iter().find(|verdict| self.file(number, &verdict.to_string()).exists())
    }

    fn load(&self, number: u32, plan: &Plan) -> Result<Arc<Network>> {
        Ok(Arc::new(Network::load_for(&self.file(number, "net"), plan.variant)?))
    }

    /// Whether a file is a copy of one of the generations.
    fn has_made(&self, path: &Path) -> bool {
        let Ok(bytes) = Network::load(path).map(|network| network.to_bytes()) else { return false };
        let numbers = (0..).take_while(|&number| number == 0 || self.verdict(number).is_some());
        numbers.into_iter().any(|number| files::holds(&self.file(number, "net"), &bytes))
    }

    /// The network that the run began with, if any. It is saved as generation 0, since the built-in one may change.
    fn start(&self, plan: &Plan) -> Result<Option<Arc<Network>>> {
        let (name, path) = (self.0.display(), self.file(0, "net"));
        // A network that is only borrowed is first given this game's inputs and name.
        let own = |from| Ok::<_, anyhow::Error>(super::adopted(plan.variant, from)?.to_bytes());
        let given = plan.from.as_deref().map(own).transpose()?;
        let has_begun = path.exists() || self.file(1, "values.net").exists();
        if !has_begun {
            std::fs::create_dir_all(&self.0)
                .with_context(|| format!("cannot make the folder {name}"))?;
            given.iter().try_for_each(|bytes| files::create(&path, bytes))?;
        }
        let is_same = match &given {
            Some(bytes) => plan.from_built_in && path.exists() || files::holds(&path, bytes),
            None => !path.exists(),
        };
        ensure!(is_same, "the run in {name} began with another --from: choose another --out");
        given.map(|_| self.load(0, plan)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_winner_is_kept_and_only_a_clear_loser_is_dropped() {
        let verdict = |lead: f64| {
            let mut scores = Sample::default();
            (0..100).for_each(|pair| scores.add(1.0 + lead + [0.2, -0.2][pair % 2], 2.0));
            Verdict::of(&scores).to_string()
        };
        assert_eq!(
            [0.001, -0.001, -0.03, -0.05].map(verdict),
            ["kept", "level", "level", "dropped"]
        );
    }
}
