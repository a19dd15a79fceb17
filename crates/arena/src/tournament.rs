//! A tournament from its file to its last game.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use aleator_base::{Stop, quoted};
use anyhow::{Context, Result};

use super::finished::FinishedGame;
use super::journal::Journal;
use super::log::Log;
use super::player::Launcher;
use super::rating::{Numbers, Scoreboard};
use super::runner::{GameRunner, MatchContext};
use super::schedule::Schedule;
use super::settings::{MatchPlan, MatchSettings};
use super::summary::GameSummary;

/// The most games played at once.
pub const MAX_CONCURRENCY: u64 = 1024;

/// What a running tournament has to tell.
pub enum News {
    Warning(String),
    /// Another game is on disk. The text sums up the results so far.
    Game(String),
}

/// A tournament that is ready to start or to go on.
pub struct Tournament {
    plan: MatchPlan,
    launchers: Vec<Launcher>,
    log: Log,
    stop: Stop,
    /// The games that the file had to begin with.
    saved: Numbers,
    results: Results,
}

/// Where finished games go.
struct Results {
    journal: Journal,
    scoreboard: Scoreboard,
}

impl Tournament {
    /// Reads the games that `pgn` has, and tries the engines. Nothing in the file changes unless
    /// all is well.
    pub fn open(
        settings: MatchSettings,
        pgn: &Path,
        log: Option<&Path>,
        stop: Stop,
        mut warn: impl FnMut(String),
    ) -> Result<Tournament> {
        let mut plan = MatchPlan::new(settings)?;
        let mut scoreboard = Scoreboard::new(plan.settings.test);
        let (mut saved, mut judges) = (Numbers::default(), BTreeSet::new());
        let digest = plan.digest.clone();
        let found = Journal::read(pgn, &digest, |summary: GameSummary| {
            saved.insert(plan.adopt(&summary)?);
            scoreboard.add(&summary);
            judges.extend(summary.luck.map(|luck| luck.judge));
            Ok(())
        })?;
        plan.settle_seed()?;

        let find =
            |spec| Launcher::find(spec).with_context(|| format!("engine {}", quoted(&spec.name)));
        let launchers = plan.settings.engines.iter().map(find).collect::<Result<Vec<_>>>()?;
        let log = log.map(|log| Log::open(log, pgn)).transpose()?.unwrap_or_default();
        let mut runner = GameRunner::new(
            MatchContext { plan: &plan, launchers: &launchers, log: &log, stop: &stop },
            0,
        );
        runner.try_engines()?.into_iter().for_each(&mut warn);
        if judges.iter().any(|judge| *judge != runner.judge_name()) {
            warn(format!(
                "{} has games whose luck another network judged, which does no harm. But they are from another version of this program, which may play differently",
                pgn.display()
            ));
        }
        drop(runner);

        let journal = found.resume(&mut warn)?;
        Ok(Tournament {
            plan,
            launchers,
            log,
            stop,
            saved,
            results: Results { journal, scoreboard },
        })
    }

    pub fn seed(&self) -> u64 {
        self.plan.seed()
    }

    /// How many games the file has.
    pub fn games_saved(&self) -> u64 {
        self.saved.len()
    }

    /// How many games there are to play, unless sequential tests end sooner.
    pub fn games_left(&self) -> u64 {
        let schedule = self.plan.schedule;
        let decided = self.results.scoreboard.decided();
        let is_wanted = |n| schedule.contains(n) && !decided.contains(&schedule.pairing_of(n));
        let done = self.saved.iter().filter(|&number| is_wanted(number)).count() as u64;
        schedule.len() - decided.len() as u64 * schedule.games - done
    }

    /// Plays until the games run out, the tests are decided or the tournament is stopped.
    pub fn run(mut self, concurrency: u64, tell: impl FnMut(News)) -> Result<Scoreboard> {
        let runners = concurrency.min(self.games_left()) as usize;
        let Tournament { plan, launchers, log, stop, saved, results } = &mut self;
        let context = MatchContext { plan, launchers, log, stop };
        let queue = Queue::new(context.plan.schedule, saved);
        queue.close(results.scoreboard.decided());
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(16 * runners);
            let started = (1..=runners).try_for_each(|number| {
                let (sender, queue) = (sender.clone(), &queue);
                let serve =
                    move || serve(GameRunner::new(context, number), context, queue, &sender);
                thread::Builder::new().spawn_scoped(scope, serve).map(drop)
            });
            drop(sender);
            let result = (started.context("cannot start a thread for each game"))
                .and_then(|()| results.keep(finished, context, &queue, tell));
            if result.is_err() {
                context.stop.stop();
            }
            result
        })?;
        Ok(std::mem::take(&mut results.scoreboard))
    }
}

/// The numbers of the games still to start.
struct Queue<'a> {
    schedule: Schedule,
    state: Mutex<QueueState<'a>>,
}

struct QueueState<'a> {
    numbers: Box<dyn Iterator<Item = u64> + Send + 'a>,
    /// The pairings that need no more games.
    closed: BTreeSet<u64>,
}

impl<'a> Queue<'a> {
    fn new(schedule: Schedule, saved: &'a Numbers) -> Queue<'a> {
        let numbers = schedule.numbers().filter(|&number| !saved.contains(number));
        Queue {
            schedule,
            state: Mutex::new(QueueState { numbers: Box::new(numbers), closed: BTreeSet::new() }),
        }
    }

    fn next(&self) -> Option<u64> {
        let QueueState { numbers, closed } = &mut *self.state.lock().ok()?;
        if closed.len() as u64 == self.schedule.pairings {
            return None;
        }
        numbers.find(|&number| !closed.contains(&self.schedule.pairing_of(number)))
    }

    fn close(&self, pairings: &BTreeSet<u64>) {
        if let Ok(mut state) = self.state.lock()
            && state.closed.len() < pairings.len()
        {
            state.closed.clone_from(pairings);
        }
    }
}

/// Plays one game after another.
fn serve(
    mut runner: GameRunner,
    context: MatchContext,
    queue: &Queue,
    finished: &SyncSender<Result<FinishedGame>>,
) {
    let judge = runner.judge_name();
    while let Some(number) = queue.next() {
        let game = runner
            .play(number)
            .and_then(|game| FinishedGame::new(game, context.plan, number, &judge));
        // A game that was cut short, or whose engine the same signal killed, is not a result.
        if context.stop.is_stopped() || finished.send(game).is_err() {
            return;
        }
    }
}

impl Results {
    /// Saves and counts games as they come, until every runner has finished.
    fn keep(
        &mut self,
        finished: Receiver<Result<FinishedGame>>,
        context: MatchContext,
        queue: &Queue,
        mut tell: impl FnMut(News),
    ) -> Result<()> {
        let mut last_trace = None;
        while let Ok(first) = finished.recv() {
            // Games that come faster than the disk share one wait for it.
            for game in std::iter::once(first).chain(finished.try_iter().take(256)) {
                let game = game?;
                self.journal.append(&game.pgn)?;
                self.scoreboard.add(&game.summary);
                queue.close(self.scoreboard.decided());
                if let Some(mut warning) = game.warning {
                    // One slip in a bot may end every game.
                    if let Some(trace) = game.trace.filter(|new| last_trace.as_ref() != Some(new)) {
                        warning = format!("{warning}\n{}", last_trace.insert(trace));
                    }
                    tell(News::Warning(warning));
                }
                tell(News::Game(self.scoreboard.summary()));
            }
            self.journal.sync()?;
            context.log.check()?;
        }
        Ok(())
    }
}
