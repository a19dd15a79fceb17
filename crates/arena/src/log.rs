//! The log of everything said to and by the engines.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use aleator_base::{files, printable};
use anyhow::{Context, Result, bail, ensure};

/// The most that one engine's own words add to the log in one game.
const MAX_QUOTED_BYTES: usize = 4 << 20;

/// A log file that many threads append to, or by default nothing.
#[derive(Clone, Default)]
pub(super) struct Log {
    sink: Option<Arc<Sink>>,
    speaker: String,
    /// What the speaker's own words have added in this game.
    quoted_bytes: Arc<AtomicUsize>,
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
        Ok(Log { sink: Some(Arc::new(sink)), ..Log::default() })
    }

    /// The same log, for the lines of one engine under one runner.
    pub fn of(&self, runner: usize, name: &str) -> Log {
        Log { sink: self.sink.clone(), speaker: format!("[{runner}] {name}"), ..Log::default() }
    }

    pub fn new_game(&self) {
        self.quoted_bytes.store(0, Ordering::Relaxed);
    }

    /// Adds a line of the engine's, unless it has said too much: `>` for its output, `!` for its
    /// standard error.
    pub fn quote(&self, mark: char, line: &str) {
        if self.quoted_bytes.load(Ordering::Relaxed) < MAX_QUOTED_BYTES {
            let bytes = self.write(mark, line);
            let before = self.quoted_bytes.fetch_add(bytes, Ordering::Relaxed);
            if (before + 1..=before + bytes).contains(&MAX_QUOTED_BYTES) {
                let limit = MAX_QUOTED_BYTES >> 20;
                self.write('#', &format!("past {limit} MiB, its lines in this game are left out"));
            }
        }
    }

    /// Adds lines under a mark, such as `<` for those to the engine or `#` for notes. Gives the
    /// number of bytes added.
    pub fn write(&self, mark: char, text: &str) -> usize {
        let Some(sink) = &self.sink else { return 0 };
        let seconds = sink.opened.elapsed().as_secs_f64();
        let entry = |line| format!("{seconds:.4} {} {mark} {}\n", self.speaker, printable(line));
        let lines: String = text.lines().map(entry).collect();
        if let Err(error) = (&sink.file).write_all(lines.as_bytes()) {
            sink.failure.get_or_init(|| error);
        }
        lines.len()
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
