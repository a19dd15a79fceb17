//! A whole playtest: which games are learned and measured, and for how long.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use aleator_base::Stop;
use aleator_engine::{learned_path, network_for};
use aleator_rules::{Game, Variant};
use anyhow::{Context, Result, ensure};

use crate::Report;
use crate::findings::Findings;
use crate::learning::Learning;
use crate::measuring::Measuring;
use crate::trial::Trials;

/// As many as a table and a plot have room for.
pub const MAX_GAMES: usize = 8;
/// Learning a game gets so many times as long as measuring one.
const LEARNING_SHARES: f64 = 3.0;
/// The part of the time that is shared out. The rest is for reading networks and writing the report.
const WORKING_SHARE: f64 = 0.98;
/// The games are measured in turn for so long, so that all have come as far when a run is stopped.
const SLICE: Duration = Duration::from_secs(3);
/// A game that lacks less than this part of its time is not taken up again.
const NEGLIGIBLE: f64 = 0.1;

/// What to test, and how.
pub struct Playtest {
    /// The games. One from a file that comes alone is compared with its base.
    pub games: Vec<Variant>,
    /// For the whole run, including what earlier runs have done of it.
    pub time: Duration,
    /// How many turns deep the measured games are searched.
    pub depth: u32,
    pub seed: u64,
}

/// How a run stands.
pub struct Progress {
    /// How long the run will take in all.
    pub time: Duration,
    /// What it is doing: `learning two-rolls: 120000 positions`.
    pub doing: String,
}

impl Playtest {
    /// Runs it on the threads of the current rayon pool. At `stop` it saves what is done, and reports on
    /// that if every game has been measured at all.
    pub fn run(
        &self,
        stop: &Stop,
        progress: &(impl Fn(Progress) + Sync),
    ) -> Result<Option<Report>> {
        let (began, games) = (Instant::now(), self.all_games()?);
        let mut seen = HashSet::new();
        let distinct: Vec<Variant> =
            games.iter().copied().filter(|game| seen.insert(game.identity())).collect();
        let is_new =
            |game: &&Variant| game.as_built_in().is_none() && Game::new(**game).outcome().is_none();
        let open = |&game: &Variant| Ok((game, Learning::open(game, &place_of(game)?)?));
        let mut pupils: Vec<(Variant, Learning)> =
            distinct.iter().filter(is_new).map(open).collect::<Result<_>>()?;

        // Shares are in seconds of one thread, so that a run can go on with another number of them.
        let threads = rayon::current_num_threads() as f64;
        let shares = distinct.len() as f64 + LEARNING_SHARES * pupils.len() as f64;
        let share = WORKING_SHARE * self.time.as_secs_f64() * threads / shares;
        let on_the_clock = |seconds: f64| Duration::from_secs_f64(seconds.max(0.0) / threads);
        let lessons: Vec<f64> =
            pupils.iter().map(|pupil| pupil.1.lacks(LEARNING_SHARES * share)).collect();
        let time = on_the_clock(lessons.iter().sum::<f64>() + share * distinct.len() as f64);
        for ((game, learning), seconds) in
            pupils.iter_mut().zip(lessons).filter(|pair| pair.1 > 0.0)
        {
            let report = |count| {
                progress(Progress { time, doing: format!("learning {game}: {count} positions") })
            };
            report(learning.done.positions);
            learning.learn(on_the_clock(seconds), self.seed, stop, report)?;
            if stop.is_stopped() {
                return Ok(None);
            }
        }

        let mut measurings: Vec<Measuring> =
            distinct.iter().map(|&game| self.measuring(game)).collect::<Result<_>>()?;
        let lacks = |measuring: &Measuring| share - measuring.done.seconds;
        let mut unfinished: Vec<_> =
            measurings.iter_mut().filter(|it| lacks(it) > NEGLIGIBLE * share).collect();
        // Whatever the learning has run over is taken from all the games alike.
        let deadline = began + self.time.mul_f64(f64::midpoint(WORKING_SHARE, 1.0));
        let wanted = on_the_clock(unfinished.iter().map(|it| lacks(it)).sum());
        let left = wanted.min(deadline.saturating_duration_since(Instant::now()));
        let (time, slice) =
            (began.elapsed() + left, SLICE.min(left / (4 * unfinished.len().max(1) as u32)));
        let halt = &stop.until(Some(deadline));
        while !halt.is_stopped()
            && let Some(next) = unfinished.iter_mut().max_by(|a, b| lacks(a).total_cmp(&lacks(b)))
        {
            let (game, count) = (next.trials.variant, next.done.tally.games());
            progress(Progress { time, doing: format!("measuring {game}: {count} games") });
            next.play_for(slice.min(on_the_clock(lacks(next))), halt)?;
            unfinished.retain(|it| lacks(it) > 0.0 && !it.is_complete());
        }

        // However short the time, there are games enough for margins.
        for measuring in &mut measurings {
            while !Findings::suffices(&measuring.done.tally) {
                if stop.is_stopped() {
                    return Ok(None);
                }
                measuring.play_for(SLICE / 100, stop)?;
            }
        }
        let findings = |&game: &Variant| {
            let is_same = |other: Variant| other.identity() == game.identity();
            let measuring =
                measurings.iter().find(|it| is_same(it.trials.variant)).context("no such game")?;
            let learned =
                pupils.iter().find(|pupil| is_same(pupil.0)).map(|pupil| pupil.1.done.clone());
            let lender = network_for(game)?.and_then(|found| found.lender);
            let findings =
                Findings::of(&measuring.trials, measuring.done.tally.clone(), learned, lender)?;
            Ok(Findings { variant: game, ..findings })
        };
        let is_a_base =
            |game: &Variant| games.iter().any(|other| other != game && other.base() == *game);
        let reference = games.iter().position(is_a_base).unwrap_or(0);
        Ok(Some(Report::new(games.iter().map(findings).collect::<Result<_>>()?, reference)))
    }

    fn all_games(&self) -> Result<Vec<Variant>> {
        let mut games = self.games.clone();
        if let [alone] = games[..] {
            games.push(alone.base());
        }
        let mut seen = HashSet::new();
        games.retain(|&game| seen.insert(game));
        ensure!(
            (1..=MAX_GAMES).contains(&games.len()),
            "a playtest takes 1 to {MAX_GAMES} games, not {}",
            games.len()
        );
        ensure!(
            games.iter().all(|game| game.has_dice()),
            "a playtest needs dice, or else every game is the same: use {}, or a game's file",
            Variant::dice_names()
        );
        Ok(games)
    }

    fn measuring(&self, game: Variant) -> Result<Measuring> {
        let network = network_for(game)?.context("the game has no dice")?.network;
        let path =
            place_of(game)?.with_extension(format!("seed-{}.depth-{}.json", self.seed, self.depth));
        Measuring::open(Trials::new(game, network, self.depth, self.seed)?, path)
    }
}

/// Where a game's learned network belongs, in a folder that is there.
fn place_of(game: Variant) -> Result<std::path::PathBuf> {
    let path = learned_path(game)
        .context("this user has no cache folder, in which a playtest keeps its work")?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    Ok(path)
}
