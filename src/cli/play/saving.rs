//! Saving a game without harm to any other file.

use std::path::PathBuf;

use aleator_base::files;
use anyhow::bail;

/// The files that this game has been saved to, which alone it may replace.
#[derive(Default)]
pub(super) struct Saves {
    /// Each save in turn, with its text.
    files: Vec<(PathBuf, String)>,
}

impl Saves {
    /// Saves under `name`, or if that is empty under the name used last.
    pub fn save(&mut self, name: &str, text: String) -> anyhow::Result<PathBuf> {
        let path = match (name.trim_matches(['"', '\'']), self.files.last()) {
            ("", Some((last, _))) => last.clone(),
            ("", None) => bail!("name a file, as in: save game.pgn"),
            (name, _) => PathBuf::from(name),
        };
        // The file may have been edited or replaced since it was saved to.
        let is_unchanged = |(saved, text): &(PathBuf, String)| {
            files::is_same_file(saved, &path) && files::holds(&path, text.as_bytes())
        };
        match self.files.iter().any(is_unchanged) {
            true => files::replace(&path, text.as_bytes())?,
            false => files::create(&path, text.as_bytes())?,
        }
        self.files.push((path.clone(), text));
        Ok(path)
    }

    pub fn holds(&self, text: &str) -> bool {
        self.files.last().is_some_and(|(_, saved)| saved == text)
    }
}
