//! Saving a run so that the same command resumes it.
//!
//! A checkpoint is the network file itself and a line of JSON beside it. The optimiser's running
//! means and the pool of positions are not saved: they are built up again, at a gentler rate.
//!
//! The JSON is written first, and names by checksum both the network to come and the one before.
//! So whenever a run dies, the network on disk is known, and any other is someone else's.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use aleator_base::files;
use aleator_base::files::Lock;
use aleator_engine::eval::network::Network;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Learner, Model, Plan, game_name};

const FORMAT: u32 = 3;
/// Room for the names of many thousands of data files.
const MAX_STATE_BYTES: u64 = 16 << 20;
const BUILT_IN: &str = "built-in";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    pub rounds: u64,
    pub positions: u64,
}

/// One save of the network.
#[derive(Serialize, Deserialize)]
struct Save {
    progress: Progress,
    /// The network's checksum, which format 1 does not have.
    network: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct State {
    format: u32,
    settings: Value,
    #[serde(flatten)]
    latest: Save,
    previous: Option<Save>,
}

pub(super) struct Checkpoint<'a> {
    plan: &'a Plan,
    /// What must be the same for a run to resume, by flag.
    settings: Value,
    network: PathBuf,
    state: PathBuf,
    /// The save that the network file holds, if there is such a file.
    on_disk: Option<Save>,
    _lock: Lock,
}

fn settings(plan: &Plan, checksums: Option<Vec<String>>) -> Value {
    let from =
        |network: &Network| if plan.from_built_in { BUILT_IN.to_owned() } else { network.name() };
    json!({
        "variant": game_name(plan.variant),
        "width": plan.width,
        "ranker": plan.policy.then_some(true),
        "from": plan.from.as_deref().map(from),
        "data": plan.data.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        "checksums": checksums,
        "positions": plan.positions,
        "reuse": plan.reuse,
        "depth": plan.depth,
        "composed": plan.composed.as_ref().map(|tables| format!("and {} tables", tables.len())),
        "rate": plan.rate.to_string(),
        "seed": plan.seed,
    })
}

fn read_state(path: &Path) -> Result<Option<State>> {
    let name = path.display();
    if !path.is_file() {
        return files::check_free(path).map(|()| None);
    }
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    let state: State = serde_json::from_reader(BufReader::new(file).take(MAX_STATE_BYTES))
        .with_context(|| format!("{name} is not a training checkpoint"))?;
    ensure!(
        (1..=FORMAT).contains(&state.format),
        "{name} has format {}, which this release cannot read",
        state.format
    );
    Ok(Some(state))
}

impl<'a> Checkpoint<'a> {
    /// `checksums` are those of the plan's files of data.
    pub fn new(
        plan: &'a Plan,
        checksums: Option<Vec<String>>,
        out: &Path,
    ) -> Result<Checkpoint<'a>> {
        let settings = settings(plan, checksums);
        let (network, state) = (out.to_owned(), files::with_suffix(out, ".json"));
        Ok(Checkpoint {
            plan,
            settings,
            network,
            state,
            on_disk: None,
            _lock: Lock::beside(out, "run")?,
        })
    }

    /// What an earlier run with the same settings saved. Anything else in the way is refused.
    pub fn load(&mut self) -> Result<(Option<Network>, Progress)> {
        let (path, state) = (self.network.display(), read_state(&self.state)?);
        if self.network.symlink_metadata().is_err() {
            // A checkpoint of nothing, or of a first save that never came, binds nobody.
            let has_lost_work = state.is_some_and(|state| match state.latest.network {
                Some(_) => state.previous.is_some(),
                None => state.latest.progress.rounds > 0,
            });
            let name = self.state.display();
            ensure!(!has_lost_work, "{path} has gone: put it back, or remove {name} to start anew");
            return Ok((None, Progress::default()));
        }
        let Some(state) = state else {
            bail!("{path} exists and has no checkpoint: choose another --out")
        };
        let network = Network::load(&self.network).with_context(|| self.foreign())?;
        let name = network.name();
        let is_named = |save: &&Save| save.network.as_ref() == Some(&name);
        let named = state.previous.iter().chain([&state.latest]).rfind(is_named);
        ensure!(named.is_some() || state.latest.network.is_none(), self.foreign());
        let progress = named.unwrap_or(&state.latest).progress;
        self.check_settings(&state)?;
        ensure!(named.is_some() || self.may_have_made(&network, &state), self.foreign());
        self.on_disk = Some(Save { progress, network: Some(name) });
        Ok(((progress.rounds > 0).then_some(network), progress))
    }

    fn check_settings(&self, state: &State) -> Result<()> {
        let path = self.network.display();
        for (flag, value) in self.settings.as_object().into_iter().flatten() {
            let saved = &state.settings[flag];
            // Older formats give what a default came to at the time, and have no checksums.
            let is_untold = match flag.as_str() {
                "from" => value == BUILT_IN && saved.is_string(),
                "width" => value.is_null(),
                "composed" => saved == "and 0 tables" && value.is_string(),
                other => other == "checksums",
            };
            if saved == value || state.format < 3 && is_untold {
                continue;
            }
            let mut files = self.plan.data.iter().enumerate().filter(|_| flag == "checksums");
            if let Some((_, file)) = files.find(|&(index, _)| saved[index] != value[index]) {
                bail!(
                    "{} has changed since {path} was trained on it: choose another --out",
                    file.display()
                );
            }
            bail!(
                "{path} was trained with --{flag} {saved}, not {value}: choose another --out, and give --from {path} to build on it"
            );
        }
        Ok(())
    }

    /// All that can be told of a network with no checksum to go by.
    fn may_have_made(&self, network: &Network, state: &State) -> bool {
        let (shape, plan) = (network.shape(), self.plan);
        if state.latest.progress.rounds > 0 {
            let is_old = shape.grown(shape.variant, shape.width).is_ok_and(|grown| grown != shape);
            return is_old
                && shape.variant == plan.variant
                && state.settings["width"] == shape.width;
        }
        let random = || Model::new(shape, None, plan.seed).network().floats();
        plan.from.as_deref().map_or_else(random, Network::floats) == network.floats()
    }

    fn foreign(&self) -> String {
        let (network, state) = (self.network.display(), self.state.display());
        format!("{network} is not the network that {state} was saved with: choose another --out")
    }

    /// Saves the run, unless it has done nothing since the last save.
    pub fn save(&mut self, network: &Network, progress: Progress) -> Result<()> {
        if progress.rounds == self.on_disk.as_ref().map_or(0, |save| save.progress.rounds) {
            return Ok(());
        }
        // Hours may have passed, and either file may have been put there meanwhile.
        let is_there = self.network.symlink_metadata().is_ok();
        let found = Network::load(&self.network).ok().map(|found| found.name());
        let is_ours = self.on_disk.as_ref().is_some_and(|save| save.network == found);
        ensure!(is_ours || !is_there, self.foreign());
        read_state(&self.state)?;

        let latest = Save { progress, network: Some(network.name()) };
        let previous = self.on_disk.take();
        let state = State { format: FORMAT, settings: self.settings.clone(), latest, previous };
        files::replace(&self.state, (serde_json::to_string(&state)? + "\n").as_bytes())?;
        files::replace(&self.network, &network.to_bytes())?;
        self.on_disk = Some(state.latest);
        Ok(())
    }
}
