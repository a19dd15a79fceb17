//! A tournament from its file to its last game.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use anyhow::{Context, Result};

use super::entry::Entry;
use super::journal::Journal;
use super::log::Log;
use super::player::Launcher;
use super::rating::{Numbers, Tally};
use super::settings::{Plan, Settings};
use super::sheet::Sheet;
use super::table::{Hall, Table};
use crate::engine::Stop;
use crate::error::quoted;

/// The most games played at once.
pub(crate) const MAX_CONCURRENCY: u64 = 1024;

/// What a running tournament has to tell.
pub(crate) enum News {
    Warning(String),
    /// Another game is on disk. The text sums up the results so far.
    Game(String),
}

/// A tournament that is ready to start or to go on.
pub(crate) struct Tournament {
    plan: Plan,
    launchers: Vec<Launcher>,
    log: Log,
    stop: Stop,
    /// The games that the file had to begin with.
    saved: Numbers,
    books: Books,
}

/// Where finished games go.
struct Books {
    journal: Journal,
    tally: Tally,
}

impl Tournament {
    /// Reads the games that `pgn` has, and tries the engines. Nothing in the file changes unless
    /// all is well.
    pub fn open(
        settings: Settings,
        pgn: &Path,
        log: Option<&Path>,
        stop: Stop,
        mut warn: impl FnMut(String),
    ) -> Result<Tournament> {
        let mut plan = Plan::new(settings)?;
        let mut tally = Tally::new(plan.settings.test);
        let (mut saved, mut judges) = (Numbers::default(), BTreeSet::new());
        let digest = plan.digest().to_owned();
        let found = Journal::read(pgn, &digest, |entry: Entry| {
            saved.insert(plan.adopt(&entry)?);
            tally.add(&entry);
            judges.extend(entry.luck.map(|luck| luck.judge));
            Ok(())
        })?;
        plan.settle_seed()?;

        let find =
            |spec| Launcher::find(spec).with_context(|| format!("engine {}", quoted(&spec.name)));
        let launchers = plan.settings.engines.iter().map(find).collect::<Result<Vec<_>>>()?;
        let log = log.map(|log| Log::open(log, pgn)).transpose()?.unwrap_or_default();
        let mut table =
            Table::new(Hall { plan: &plan, launchers: &launchers, log: &log, stop: &stop }, 0);
        table.try_engines()?.into_iter().for_each(&mut warn);
        if judges.iter().any(|judge| *judge != table.judge_name()) {
            warn(format!("{} has games from another version of this program", pgn.display()));
        }
        drop(table);

        let journal = found.resume(&mut warn)?;
        Ok(Tournament { plan, launchers, log, stop, saved, books: Books { journal, tally } })
    }

    pub fn seed(&self) -> u64 {
        self.plan.seed()
    }

    /// How many games the file has.
    pub fn games_saved(&self) -> u64 {
        self.saved.len()
    }

    /// How many games there are to play, unless a sequential test ends sooner.
    pub fn games_left(&self) -> u64 {
        let schedule = self.plan.schedule;
        let done = self.saved.iter().filter(|&number| schedule.contains(number)).count();
        if self.books.tally.is_decided() { 0 } else { schedule.len() - done as u64 }
    }

    /// Plays until the games run out, the test is decided or the tournament is stopped.
    pub fn run(mut self, concurrency: u64, tell: impl FnMut(News)) -> Result<Tally> {
        let tables = concurrency.min(self.games_left()) as usize;
        let Tournament { plan, launchers, log, stop, saved, books } = &mut self;
        let hall = Hall { plan, launchers, log, stop };
        let queue = Queue::new(hall.plan.schedule.numbers().filter(|&n| !saved.contains(n)));
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(16 * tables);
            let started = (1..=tables).try_for_each(|number| {
                let (sender, queue) = (sender.clone(), &queue);
                let serve = move || serve(Table::new(hall, number), hall, queue, &sender);
                thread::Builder::new().spawn_scoped(scope, serve).map(drop)
            });
            drop(sender);
            let result = (started.context("cannot start a thread for each game"))
                .and_then(|()| books.keep(finished, hall, &queue, tell));
            if result.is_err() {
                hall.stop.stop();
            }
            result
        })?;
        Ok(std::mem::take(&mut books.tally))
    }
}

/// The numbers of the games still to start.
struct Queue<'a>(Mutex<Box<dyn Iterator<Item = u64> + Send + 'a>>);

impl<'a> Queue<'a> {
    fn new(numbers: impl Iterator<Item = u64> + Send + 'a) -> Queue<'a> {
        Queue(Mutex::new(Box::new(numbers)))
    }

    fn next(&self) -> Option<u64> {
        self.0.lock().ok()?.next()
    }

    fn clear(&self) {
        if let Ok(mut numbers) = self.0.lock() {
            *numbers = Box::new(std::iter::empty());
        }
    }
}

/// Plays one game after another at a table.
fn serve(mut table: Table, hall: Hall, queue: &Queue, finished: &SyncSender<Result<Sheet>>) {
    let judge = table.judge_name();
    while let Some(number) = queue.next() {
        let game = table.play(number).and_then(|bout| Sheet::new(bout, hall.plan, number, &judge));
        // A game that was cut short, or whose engine the same signal killed, is not a result.
        if hall.stop.is_stopped() || finished.send(game).is_err() {
            return;
        }
    }
}

impl Books {
    /// Saves and counts games as they come, until every table has finished.
    fn keep(
        &mut self,
        finished: Receiver<Result<Sheet>>,
        hall: Hall,
        queue: &Queue,
        mut tell: impl FnMut(News),
    ) -> Result<()> {
        while let Ok(first) = finished.recv() {
            // Games that come faster than the disk share one wait for it.
            for game in std::iter::once(first).chain(finished.try_iter().take(256)) {
                let game = game?;
                self.journal.append(&game.pgn)?;
                self.tally.add(&game.entry);
                if self.tally.is_decided() {
                    queue.clear();
                }
                game.mishap.into_iter().for_each(|mishap| tell(News::Warning(mishap)));
                tell(News::Game(self.tally.summary()));
            }
            self.journal.sync()?;
            hall.log.check()?;
        }
        Ok(())
    }
}
