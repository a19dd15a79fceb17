//! Training positions in files, so that many machines can play the games.
//!
//! A file is text: a line of JSON with its settings, then one line a game with the game's number
//! and, parted by tabs, each position's FEN and target.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use aleator_base::{LineEnd, Lines, Shard, Stop, files};
use aleator_engine::eval::network::Network;
use aleator_rules::{Position, Variant};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::game_name;
use super::selfplay::{Sample, SelfPlay};

const FORMAT: u32 = 1;
/// Many times the longest game's line.
const MAX_LINE: usize = 1 << 20;
const GAMES_PER_WRITE: usize = 100;

/// Which games to play.
pub struct DataPlan {
    pub variant: Variant,
    pub network: Arc<Network>,
    /// Over all the shards.
    pub games: u64,
    pub depth: u32,
    pub seed: u64,
    pub shard: Shard,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    format: u32,
    variant: String,
    network: String,
    depth: u32,
    seed: u64,
    shard: String,
}

/// One file, read a line at a time. A last line with no end was being written, and is left out.
struct Reader {
    path: PathBuf,
    file: Lines<File>,
    line: String,
    lines: u64,
    /// Where that last line starts, once it has been met.
    torn: Option<u64>,
}

impl Reader {
    fn open(path: &Path) -> Result<(Reader, Header)> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        Reader::new(path, file)
    }

    fn new(path: &Path, file: File) -> Result<(Reader, Header)> {
        let (path, file) = (path.to_owned(), Lines::new(file, MAX_LINE));
        let mut reader = Reader { path, file, line: String::new(), lines: 0, torn: None };
        let is_whole = reader.advance()?;
        let header: Header = serde_json::from_str(&reader.line)
            .with_context(|| format!("{} is not Aleator training data", reader.path.display()))?;
        let (place, format) = (reader.place(), header.format);
        ensure!(format == FORMAT, "{place}: this release cannot read format {format}");
        ensure!(is_whole, "{} has no games", reader.path.display());
        Ok((reader, header))
    }

    fn place(&self) -> String {
        format!("{}, line {}", self.path.display(), self.lines)
    }

    /// Reads the next line that is not blank, and says whether there was one.
    fn advance(&mut self) -> Result<bool> {
        loop {
            self.line.clear();
            self.lines += 1;
            let Some(line) = self.file.read().with_context(|| self.place())? else {
                return Ok(false);
            };
            ensure!(!line.is_too_long(), "{}: longer than {MAX_LINE} bytes", self.place());
            self.line = line.text();
            if line.end == LineEnd::Input {
                self.torn = Some(line.start);
                return Ok(false);
            } else if !self.line.is_empty() {
                return Ok(true);
            }
        }
    }

    /// The game on the current line.
    fn game(&self, variant: Variant) -> Result<Vec<Sample>> {
        let sample = |field: &str| {
            let (fen, target) =
                field.trim().rsplit_once(' ').context("a position has no target")?;
            let target = target.parse().ok().filter(|target| (0.0..=1.0).contains(target));
            let target = target.context("a target is not a number from 0 to 1")?;
            Ok(Sample { board: *Position::from_fen(variant, fen)?.board(), target })
        };
        let fields = self.line.split('\t').skip(1);
        let game: Result<Vec<Sample>> = fields.map(sample).collect();
        let found =
            |game: Vec<_>| if game.is_empty() { Err(anyhow!("no positions")) } else { Ok(game) };
        game.and_then(found).with_context(|| self.place())
    }
}

/// Plays this shard's games that `out` lacks, and adds them to it. `report` hears how many it has
/// and needs. Returns false if stopped.
pub fn generate(
    plan: &DataPlan,
    out: &Path,
    stop: &Stop,
    mut report: impl FnMut(u64, u64),
) -> Result<bool> {
    let DataPlan { variant, ref network, games, depth, seed, shard } = *plan;
    let header = Header {
        format: FORMAT,
        variant: game_name(variant),
        network: network.name(),
        depth,
        seed,
        shard: shard.to_string(),
    };
    let unwritable = || format!("cannot write {}", out.display());
    ensure!(out.is_file() || !out.exists(), "{} is not a file", out.display());
    let mut file = files::append(out, "run")?;

    let mut done = 0;
    let line = serde_json::to_string(&header)? + "\n";
    let mut start = Vec::new();
    // Windows lets no other handle read a file that is locked.
    if file.metadata()?.len() > 0 {
        (&file).take(line.len() as u64).read_to_end(&mut start)?;
        file.rewind()?;
    }
    let length = start.len();
    if length < line.len() && line.as_bytes().starts_with(&start) {
        // The file is new, or a run was cut off in its header.
        file.write_all(&line.as_bytes()[length..]).with_context(unwritable)?;
    } else {
        let (mut reader, found) = Reader::new(out, file)?;
        ensure!(
            found == header,
            "{} was made with other settings: choose another --out",
            out.display()
        );
        while reader.advance()? {
            done += 1;
        }
        reader.torn.map_or(Ok(()), |end| files::truncate(out, end)).with_context(unwritable)?;
        file = reader.file.into_inner();
    }

    let total = shard.share_of(games);
    let mut missing = shard.items(games).skip(done as usize).map(|item| item + 1);
    while done < total && !stop.is_stopped() {
        let numbers: Vec<u64> = missing.by_ref().take(GAMES_PER_WRITE).collect();
        let games = SelfPlay { variant, depth, seed, composed: None, spacing: 1 }
            .games(network, &numbers, stop)?;
        if stop.is_stopped() {
            break;
        }
        let mut text = String::new();
        for (number, game) in numbers.iter().zip(games) {
            text += &number.to_string();
            for &Sample { board, target } in game.iter().rev() {
                text += &format!("\t{} {target:.5}", Position::new(variant, board));
            }
            text.push('\n');
        }
        file.write_all(text.as_bytes()).with_context(unwritable)?;
        done += numbers.len() as u64;
        report(done, total);
    }
    Ok(done >= total)
}

/// A file's length and date.
fn stamp(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    path.metadata().ok().map(|facts| (facts.len(), facts.modified().ok()))
}

/// A file of data as it was when the run began.
struct Source<'a> {
    path: &'a Path,
    stamp: Option<(u64, Option<SystemTime>)>,
    checksum: u32,
}

impl<'a> Source<'a> {
    fn check(path: &'a Path, variant: Variant) -> Result<Source<'a>> {
        let (stamp, name) = (stamp(path), path.display());
        let (mut reader, header) = Reader::open(path)?;
        ensure!(header.variant == game_name(variant), "{name} is not data for {variant}");
        let (mut hasher, mut games) = (crc32fast::Hasher::new(), 0);
        while reader.advance()? {
            hasher.update(reader.line.as_bytes());
            games += 1;
        }
        ensure!(games > 0, "{name} has no games");
        ensure!(
            reader.line.is_empty(),
            "{name} stops in the middle of a line: run its --generate again"
        );
        Ok(Source { path, stamp, checksum: hasher.finalize() })
    }
}

/// The games of some files, over and over.
pub(super) struct Cycle<'a> {
    sources: Vec<Source<'a>>,
    /// How often a file has been opened.
    opened: usize,
    reader: Option<Reader>,
    variant: Variant,
}

impl<'a> Cycle<'a> {
    /// Checks the files. With no files there is no cycle.
    pub fn open(paths: &'a [PathBuf], variant: Variant) -> Result<Option<Cycle<'a>>> {
        let sources =
            paths.iter().map(|path| Source::check(path, variant)).collect::<Result<_>>()?;
        Ok((!paths.is_empty()).then_some(Cycle { sources, opened: 0, reader: None, variant }))
    }

    pub fn checksums(&self) -> Vec<String> {
        self.sources.iter().map(|source| format!("{:08x}", source.checksum)).collect()
    }

    pub fn skip(&mut self, games: u64) -> Result<()> {
        (0..games).try_for_each(|_| self.next_line().map(drop))
    }

    fn next_line(&mut self) -> Result<&Reader> {
        if !self.reader.as_mut().map_or(Ok(false), Reader::advance)? {
            let path = self.sources[self.opened % self.sources.len()].path;
            self.opened += 1;
            let reader = self.reader.insert(Reader::open(path)?.0);
            ensure!(reader.advance()?, "{} has no games", path.display());
        }
        self.reader.as_ref().context("there are no data files")
    }

    /// The positions of the next so many games.
    pub fn take(&mut self, games: u64) -> Result<Vec<Sample>> {
        let variant = self.variant;
        let games: Result<Vec<_>> = (0..games).map(|_| self.next_line()?.game(variant)).collect();
        for Source { path, stamp: first, .. } in &self.sources {
            ensure!(stamp(path) == *first, "{} has changed during the run", path.display());
        }
        Ok(games?.concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changes_during_a_run_is_refused() {
        let (mut file, sample) = (
            tempfile::NamedTempFile::new().unwrap(),
            include_str!("../../../tests/data/format-1.data"),
        );
        file.write_all(sample.as_bytes()).unwrap();
        let paths = [file.path().to_owned()];
        let mut cycle = Cycle::open(&paths, Variant::SixSpells).unwrap().unwrap();
        assert!(!cycle.take(9).unwrap().is_empty());
        writeln!(file, "{}", sample.lines().last().unwrap()).unwrap();
        assert!(cycle.take(1).unwrap_err().to_string().contains("has changed"));
    }
}
