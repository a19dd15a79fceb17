//! The tournament's PGN file, which is also all of its saved state.
//!
//! Games are only ever appended, each in one write. So whenever the program dies, the file is whole
//! games and then at most the beginning of one more, which is played again.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use aleator_base::{Lines, files};
use aleator_record::{ReadOptions, RecordReader};
use anyhow::{Context, Result, ensure};

use super::summary::{EVENT, GameSummary, SETTINGS};

/// Far more than a game of ours takes, in one line or in all.
const MAX_GAME_BYTES: u64 = 4 << 20;
const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

/// A locked file that is ready for more games.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// Where the whole games end, or `None` for a device or a pipe.
    end: Option<u64>,
}

/// A file that has been read and found to be ours, and not yet changed or created.
pub(super) struct Found {
    path: PathBuf,
    journal: Option<Journal>,
}

impl Journal {
    /// Shows each whole game in the file to `adopt`, which may refuse it. A torn game at the end
    /// must not show other settings than `digest`.
    pub fn read(
        path: &Path,
        digest: &str,
        adopt: impl FnMut(GameSummary) -> Result<()>,
    ) -> Result<Found> {
        ensure!(path != Path::new("-"), "--pgn needs a file, from which a match can resume");
        if !path.is_file() {
            return Ok(Found { path: path.into(), journal: None });
        }
        let mut journal = Journal::open(path)?;
        journal.read_games(digest, adopt).with_context(|| {
            format!("cannot resume from {}, which is left as it was", path.display())
        })?;
        Ok(Found { path: path.into(), journal: Some(journal) })
    }

    fn open(path: &Path) -> Result<Journal> {
        let file = files::append(path, "match")?;
        let end = Some(file.metadata()?).filter(|data| data.is_file()).map(|data| data.len());
        Ok(Journal { path: path.into(), file, end })
    }

    fn read_games(
        &mut self,
        digest: &str,
        mut adopt: impl FnMut(GameSummary) -> Result<()>,
    ) -> Result<()> {
        let end = end_of_whole_games(&self.file)?;
        self.file.rewind()?;
        let mut games = RecordReader::new((&self.file).take(end), ReadOptions::default());
        while let Some(record) = games.next() {
            let game = format!("game {}", games.games());
            let summary = GameSummary::of(&record?).context(game.clone())?;
            let summary = summary.with_context(|| format!("{game} has no result"))?;
            adopt(summary).with_context(|| format!("{game} is from other settings"))?;
        }
        ensure!(end == 0 || games.games() > 0, "it holds no games");
        let mut rest = Vec::new();
        self.file.seek(SeekFrom::Start(end))?;
        (&self.file).take(MAX_GAME_BYTES).read_to_end(&mut rest)?;
        let is_utf16 = matches!(rest[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'[', 0, ..]);
        ensure!(!is_utf16, "it has been saved in UTF-16: save it as UTF-8");
        ensure!(
            (rest.len() as u64) < MAX_GAME_BYTES && is_torn_game(&rest, digest),
            "it has something other than games with these settings, from byte {end} on"
        );
        self.end = Some(end);
        Ok(())
    }

    /// Adds a game, or leaves the file as it was.
    pub fn append(&mut self, game: &str) -> Result<()> {
        let written = self.file.write_all(game.as_bytes());
        match (&written, &mut self.end) {
            (Ok(()), Some(end)) => *end += game.len() as u64,
            // If this fails too, resuming will remove the torn game.
            (Err(_), Some(end)) => drop(files::truncate(&self.path, *end)),
            (_, None) => {}
        }
        written.map_err(|error| self.failure(&error))
    }

    /// Waits until the games are safe from a power cut.
    pub fn sync(&self) -> Result<()> {
        self.end.map_or(Ok(()), |_| self.file.sync_data()).map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> anyhow::Error {
        let path = self.path.display();
        anyhow::anyhow!(
            "cannot write {path}: {error}; once there is room, the same command resumes"
        )
    }

    /// Removes a torn game, and makes sure that a blank line parts the last game from the next.
    /// Returns whether there was a torn game.
    fn mend(&mut self) -> io::Result<bool> {
        let Some(end) = self.end else { return Ok(false) };
        let mut rest = Vec::new();
        self.file.seek(SeekFrom::Start(end))?;
        self.file.read_to_end(&mut rest)?;
        let gap: &[u8] = if end == 0 { b"" } else { b"\n\n" };
        if rest != gap {
            files::truncate(&self.path, end)?;
            self.file.write_all(gap)?;
        }
        self.end = Some(end + gap.len() as u64);
        Ok(!rest.trim_ascii().is_empty())
    }
}

impl Found {
    /// Creates the file, or makes it ready for more games.
    pub fn resume(self, warn: impl FnOnce(String)) -> Result<Journal> {
        let path = self.path.display();
        let Some(mut journal) = self.journal else {
            let journal = Journal::open(&self.path)?;
            ensure!(journal.end.unwrap_or(0) == 0, "another match has just written {path}");
            return Ok(journal);
        };
        if journal.mend().map_err(|error| journal.failure(&error))? {
            warn(format!("the last game in {path} was cut short, and will be played again"));
        }
        Ok(journal)
    }
}

/// The offset just past the result that ends the last whole game.
fn end_of_whole_games(file: impl Read) -> Result<u64> {
    let (mut lines, mut end) = (Lines::new(file, MAX_GAME_BYTES as usize), 0);
    // A tag may end like a result when it is torn, but tags come before the blank line.
    let mut in_tags = false;
    while let Some(line) = lines.read()? {
        ensure!(!line.is_too_long(), "it has a line longer than {MAX_GAME_BYTES} bytes");
        let text = line.bytes.trim_ascii_end();
        in_tags = text.starts_with(b"[Event ") || in_tags && !text.is_empty();
        if !in_tags && RESULTS.iter().any(|result| text.ends_with(result.as_bytes())) {
            end = line.start + text.len() as u64;
        }
    }
    Ok(end)
}

/// Whether `rest` is nothing, or the beginning of one game with these settings.
fn is_torn_game(rest: &[u8], digest: &str) -> bool {
    let text = String::from_utf8_lossy(rest);
    // After a power cut, a file may end in zeros.
    let mut lines = text.trim_end_matches('\0').trim().lines();
    let (event, settings) = (format!("[Event \"{EVENT}\"]"), format!("[{SETTINGS} \"{digest}\"]"));
    let is_alien = |line: &str| {
        line.starts_with("[Event ")
            || line.starts_with(&format!("[{SETTINGS} ")) && !settings.starts_with(line)
    };
    lines.next().is_none_or(|first| event.starts_with(first)) && !lines.any(is_alien)
}
