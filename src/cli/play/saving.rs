//! Saving a game without harm to any other file.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

/// The files that this game has been saved to, which alone it may replace.
#[derive(Default)]
pub(super) struct Saves {
    files: Vec<PathBuf>,
    /// What was saved last.
    text: String,
}

impl Saves {
    /// Saves under `name`, or if that is empty under the name used last.
    pub fn save(&mut self, name: &str, text: String) -> anyhow::Result<PathBuf> {
        let path = match (name.trim_matches(['"', '\'']), self.files.last()) {
            ("", Some(last)) => last.clone(),
            ("", None) => bail!("name a file, as in: save game.pgn"),
            (name, _) => PathBuf::from(name),
        };
        if self.files.contains(&path) {
            // The earlier save stays whole until the new one is.
            let draft = PathBuf::from(format!("{}.{}.tmp", path.display(), std::process::id()));
            create(&draft, &text)?;
            fs::rename(&draft, &path)
                .with_context(|| format!("cannot write {}", path.display()))?;
        } else {
            create(&path, &text)?;
        }
        self.files.push(path.clone());
        self.text = text;
        Ok(path)
    }

    pub fn holds(&self, text: &str) -> bool {
        self.text == text
    }
}

fn create(path: &Path, text: &str) -> anyhow::Result<()> {
    let failure = || format!("cannot write {}", path.display());
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} exists already; choose another name", path.display())
        }
        other => other.with_context(failure)?,
    };
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    if written.is_err() {
        // Half a game is of no use, and would block the name.
        let _ = fs::remove_file(path);
    }
    written.with_context(failure)
}
