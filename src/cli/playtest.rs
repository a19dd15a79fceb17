//! `aleator playtest`: what a game is like, and what a rule does to it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use aleator_base::{files, lock, printable};
use aleator_engine::MAX_THREADS;
use aleator_playtest::{Playtest, Progress, Report};
use aleator_rules::Variant;
use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::common::{INTERRUPTED, cores, note, parse_duration, stop_on_interrupt, write_json};

const EXAMPLES: &str = "\
Examples:
  aleator playtest mine.toml                          Compare a game of your own with its base
  aleator playtest mine.toml --out report.html        Also write a page with plots
  aleator playtest diced sixspells onedie --time 1m   Set three games side by side

The same command again resumes a run that was stopped, and a longer --time adds to one that has finished.";

/// Learn a game, and measure it by self-play
///
/// Gives White's score, the draws, the length, how games end, how much skill counts, what each piece and each roll is
/// worth, and the best first turns. What is learned is kept, and every other command then plays the game with it.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Built-in games, or games' files. A file alone is compared with its base
    #[arg(required = true, value_name = "GAME", value_parser = Variant::open)]
    games: Vec<Variant>,
    /// How long the whole run takes, such as 30s, 10m or 1h
    #[arg(long, default_value = "10m", value_parser = parse_duration)]
    time: Duration,
    /// The seed of the dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the report as a web page too
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many turns ahead the measured games look; each further turn costs about ten times as much
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=3))]
    depth: u32,
    /// How many games are played at once [default: one a core, up to 16]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

/// Refuses, before the work and not after it, a page that could not be written.
fn check_out(path: &Path) -> Result<()> {
    ensure!(
        path != Path::new("-"),
        "--out must be a file, since the figures go to standard output"
    );
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(
        folder.is_none_or(Path::is_dir),
        "cannot write {}: there is no such folder",
        path.display()
    );
    files::check_ours(path, Report::begins)
}

/// Shows a bar on a terminal, and otherwise a line a minute for the log.
fn meter() -> impl Fn(Progress) + Sync {
    let style = ProgressStyle::with_template("{bar:30} {elapsed_precise}  {msg}")
        .expect("the template is well formed");
    let bar = ProgressBar::new(1)
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(500));
    let (began, logged) = (Instant::now(), Mutex::new(Instant::now()));
    move |Progress { time, doing }| {
        let left = time.saturating_sub(began.elapsed()).as_secs();
        let message = format!("{}:{:02} left, {}", left / 60, left % 60, printable(&doing));
        if bar.is_hidden() && lock(&logged).elapsed() >= Duration::from_secs(60) {
            *lock(&logged) = Instant::now();
            note(&message);
        }
        bar.set_length(time.as_millis() as u64);
        bar.set_position(began.elapsed().as_millis() as u64);
        bar.set_message(message);
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let Args { games, time, seed, out, depth, threads, json } = args;
    out.as_deref().map_or(Ok(()), check_out)?;
    let stop = stop_on_interrupt()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or_else(cores, usize::from));
    let playtest = Playtest { games, time, depth, seed };
    if let Some(report) = pool.build()?.install(|| playtest.run(&stop, &meter()))? {
        // The page is written even if nobody reads the text, and the text even if the page cannot be.
        let written =
            out.map(|path| files::write(&path, report.to_html().as_bytes(), Report::begins));
        let mut stdout = io::stdout().lock();
        match json {
            true => report.to_json().iter().try_for_each(|game| write_json(&mut stdout, game))?,
            false => write!(stdout, "{report}")?,
        }
        written.transpose()?;
    }
    if stop.is_stopped() {
        note("Interrupted: the same command resumes the playtest");
        std::process::exit(INTERRUPTED);
    }
    Ok(())
}
