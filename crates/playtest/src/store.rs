//! What a playtest keeps beside the learned networks, so that no later run does its work again.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use aleator_base::files;
use aleator_rules::{MAX_GAME_LENGTH, Reason};
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::figure::Figure;
use crate::tally::Tally;
use crate::trial::UNFINISHED;

const FORMAT: u32 = 1;
/// Many times what a tally with every length of game takes.
const MAX_BYTES: u64 = 1 << 20;
/// No count or time gets near this.
const MOST: f64 = 1e15;

/// How far the learning of a game has got. Times are in seconds of one thread.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Learned {
    pub seconds: f64,
    pub positions: u64,
    /// Whether a run has left a draft of the network, which the next goes on from.
    pub has_draft: bool,
    /// In Elo, how the last network that was learned played against the one that it started from.
    pub gain: Option<Figure>,
}

/// How far the measuring of a game has got, with one seed and depth.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Measured {
    /// The release and the network that played. With any other, the trials would go differently.
    pub player: String,
    pub seconds: f64,
    pub tally: Tally,
}

pub(crate) trait Stored: Serialize + DeserializeOwned + Default {
    /// Whether a playtest could have written it.
    fn is_sound(&self) -> bool;

    fn read(text: impl Read) -> Result<Self> {
        let file: Saved<serde_json::Value> =
            serde_json::from_reader(BufReader::new(text.take(MAX_BYTES)))?;
        ensure!(
            file.format == FORMAT,
            "it has format {}, and this release reads {FORMAT}",
            file.format
        );
        let saved: Self = serde_json::from_value(file.saved)?;
        ensure!(saved.is_sound(), "its figures are impossible");
        Ok(saved)
    }

    /// What the file holds, or with no file nothing done.
    fn load(path: &Path) -> Result<Self> {
        if !path.is_file() {
            return files::check_free(path).map(|()| Self::default());
        }
        let read = File::open(path).map_err(anyhow::Error::from).and_then(Self::read);
        read.with_context(|| {
            format!("delete {} to do without it, as it cannot be read", path.display())
        })
    }

    fn save(&self, path: &Path) -> Result<()> {
        let line = serde_json::to_string(&Saved { format: FORMAT, saved: self })? + "\n";
        files::replace(path, line.as_bytes())
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    format: u32,
    saved: T,
}

impl Stored for Learned {
    fn is_sound(&self) -> bool {
        [self.seconds, self.positions as f64].iter().all(|count| (0.0..MOST).contains(count))
    }
}

impl Stored for Measured {
    fn is_sound(&self) -> bool {
        let tally = &self.tally;
        let is_ending = |word: &String| word == UNFINISHED || Reason::from_word(word).is_some();
        [self.seconds, tally.trials as f64].iter().all(|count| (0.0..MOST).contains(count))
            && tally.endings.keys().all(is_ending)
            && tally.lengths.keys().all(|&turns| turns as usize <= MAX_GAME_LENGTH)
            && tally.lengths.values().sum::<f64>() == tally.games()
            && tally.endings.values().sum::<f64>() == tally.games()
    }
}

/// Reads any bytes as a playtest's files, and reports on what is accepted. It panics only on a bug, and gives
/// whether they were accepted.
pub fn fuzz(bytes: &[u8]) -> bool {
    use aleator_rules::Variant;

    use crate::findings::Findings;
    use crate::trial::Trials;

    let Ok(measured) = Measured::read(bytes) else { return Learned::read(bytes).is_ok() };
    let network = aleator_engine::built_in(Variant::Diced).expect("it is built in");
    let trials = Trials::new(Variant::Diced, network, 1, 1).expect("the start can be searched");
    let findings = Findings::of(&trials, measured.tally, None, None).expect("games can be played");
    let report = crate::Report::new(vec![findings], 0);
    assert!(!(report.to_string() + &report.to_html()).is_empty() && report.to_json().len() == 1);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_of_format_1_are_read() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/seeds/playtest");
        let learned = Learned::load(&folder.join("format-1.learned.json")).unwrap();
        assert!(learned.positions > 0 && learned.gain.is_some());
        let measured = Measured::load(&folder.join("format-1.measured.json")).unwrap();
        assert!(measured.tally.games() > 10.0 && measured.tally.typical_game().is_some());
    }

    #[test]
    fn a_later_format_is_named() {
        let error = Learned::read(&br#"{"format": 2, "saved": []}"#[..]).unwrap_err();
        assert_eq!(error.to_string(), "it has format 2, and this release reads 1");
    }
}
