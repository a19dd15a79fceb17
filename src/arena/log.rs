//! The log of everything said to and by the engines.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::files;

/// A log file that many threads append to, or by default nothing.
#[derive(Clone, Default)]
pub(super) struct Log {
    sink: Option<Arc<Sink>>,
    speaker: String,
}

struct Sink {
    path: PathBuf,
    file: File,
    opened: Instant,
    /// Kept for [`Log::check`], since a log that fails is not the fault of whoever was speaking.
    failure: OnceLock<io::Error>,
}

/// Whether text starts as every line of a log does: `0.0123 `.
fn begins_with_time(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let time = text.split_once(' ').and_then(|(time, _)| time.split_once('.'));
    let is_number = |digits: &str| digits.parse::<u64>().is_ok();
    time.is_some_and(|(whole, part)| is_number(whole) && is_number(part) && part.len() == 4)
}

impl Log {
    /// Opens a log for appending, which must not be the file of the `games`.
    pub fn open(path: &Path, games: &Path) -> Result<Log> {
        let shared = files::is_same_file(path, games);
        ensure!(!shared, "the log and the games cannot share {}", path.display());
        files::check_ours(path, begins_with_time)?;
        let file = files::append_shared(path).context("cannot open the log")?;
        let sink =
            Sink { path: path.into(), file, opened: Instant::now(), failure: OnceLock::new() };
        Ok(Log { sink: Some(Arc::new(sink)), speaker: String::new() })
    }

    /// The same log, for the lines of one engine at one table.
    pub fn of(&self, table: usize, name: &str) -> Log {
        Log { sink: self.sink.clone(), speaker: format!("[{table}] {name}") }
    }

    /// Adds lines under a mark: `<` to the engine, `>` from it, `!` its standard error, `#` notes.
    pub fn write(&self, mark: char, text: &str) {
        let Some(sink) = &self.sink else { return };
        let seconds = sink.opened.elapsed().as_secs_f64();
        let lines = text.lines().fold(String::new(), |mut lines, line| {
            let _ = writeln!(lines, "{seconds:.4} {} {mark} {line}", self.speaker);
            lines
        });
        if let Err(error) = (&sink.file).write_all(lines.as_bytes()) {
            sink.failure.get_or_init(|| error);
        }
    }

    /// Fails if any line could not be written.
    pub fn check(&self) -> Result<()> {
        if let Some(sink) = &self.sink
            && let Some(error) = sink.failure.get()
        {
            bail!("cannot write the log {}: {error}", sink.path.display());
        }
        Ok(())
    }
}
