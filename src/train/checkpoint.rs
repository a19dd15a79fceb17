//! Saving a run so that the same command resumes it.
//!
//! A checkpoint is the network file itself and a line of JSON beside it. The optimiser's running
//! means and the pool of positions are not saved: they are built up again, at a gentler rate.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Plan;
use crate::eval::network::Network;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    pub rounds: u64,
    pub positions: u64,
}

#[derive(Serialize, Deserialize)]
struct State {
    format: u32,
    settings: Value,
    progress: Progress,
}

pub(super) struct Checkpoint {
    network: PathBuf,
    state: PathBuf,
    settings: Value,
    _claim: Claim,
}

/// Keeps other runs off a network. The lock is on a file of its own, since the network is replaced.
struct Claim {
    path: PathBuf,
    _locked: File,
}

impl Claim {
    fn new(out: &Path) -> Result<Claim> {
        let path = with_suffix(out, ".lock");
        let file =
            File::create(&path).with_context(|| format!("cannot write {}", out.display()))?;
        let taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        ensure!(!taken, "{} is being written by another run", out.display());
        Ok(Claim { path, _locked: file })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // One left behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Writes beside the file and renames, so that a crash or a full disk leaves the old one whole.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = with_suffix(path, ".part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

impl Checkpoint {
    pub fn new(plan: &Plan, out: &Path) -> Result<Checkpoint> {
        let claim = Claim::new(out)?;
        let inputs = plan.shape.inputs;
        let settings = json!({
            "variant": plan.shape.variant.to_string(),
            "width": plan.shape.width,
            "king-buckets": inputs.king_buckets,
            "no-mirror": !inputs.mirror,
            "no-attacks": !inputs.attacks,
            "from": plan.from.as_ref().map(|network| format!("{:08x}", network.checksum())),
            "data": plan.data.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
            "positions": plan.positions,
            "reuse": plan.reuse,
            "depth": plan.depth,
            "rate": plan.rate.to_string(),
            "seed": plan.seed,
        });
        Ok(Checkpoint {
            network: out.to_owned(),
            state: with_suffix(out, ".json"),
            settings,
            _claim: claim,
        })
    }

    /// What an earlier run with the same settings saved. Anything else in the way is refused.
    pub fn load(&self) -> Result<(Option<Network>, Progress)> {
        let (network, name) = (self.network.display(), self.state.display());
        if !self.state.exists() {
            ensure!(
                !self.network.exists(),
                "{network} exists and has no checkpoint: choose another --out"
            );
            // Without this, a run killed between its first two writes could not be resumed.
            self.save_state(Progress::default())?;
            return Ok((None, Progress::default()));
        }
        let file = File::open(&self.state).with_context(|| format!("cannot read {name}"))?;
        let state: State = serde_json::from_reader(std::io::BufReader::new(file))
            .with_context(|| format!("{name} is not a training checkpoint"))?;
        ensure!(
            state.format == FORMAT,
            "{name} has format {}, which this release cannot read",
            state.format
        );
        for (flag, value) in self.settings.as_object().into_iter().flatten() {
            let saved = &state.settings[flag];
            ensure!(
                saved == value,
                "{network} was trained with --{flag} {saved}, not {value}: choose another --out"
            );
        }
        let begun = state.progress.rounds > 0;
        Ok((begun.then(|| Network::load(&self.network)).transpose()?, state.progress))
    }

    pub fn save(&self, network: &Network, progress: Progress) -> Result<()> {
        replace(&self.network, &network.to_bytes())?;
        self.save_state(progress)
    }

    fn save_state(&self, progress: Progress) -> Result<()> {
        let state = State { format: FORMAT, settings: self.settings.clone(), progress };
        replace(&self.state, format!("{}\n", serde_json::to_string(&state)?).as_bytes())
    }
}
