//! The one facade over the search, which every front end thinks with.

mod evaluation;
mod learned;
pub mod options;
mod plan;
mod skill;

use std::path::Path;
use std::time::Duration;

use aleator_base::host::Instant;
use aleator_base::{Result, Stop, refuse};
use aleator_rules::{Game, Position, Roll, Variant};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::evaluation::Evaluation;
pub use self::evaluation::{UsualNetwork, built_in, network_for};
pub use self::learned::learned_path;
use self::plan::Plan;
use self::skill::Handicap;
pub use self::skill::MAX_SKILL;
use crate::eval::Evaluator;
pub use crate::eval::Score;
use crate::search;
pub use crate::search::{
    Analysis, Clock, Fraction, Key, Limits, Line, MAX_DEPTH, MAX_MATE, Solution, solve,
    solve_within,
};
use crate::search::{SearchConfig, TranspositionTable};
use crate::tablebase::{Material, TableSet, Tablebases};

/// In megabytes.
pub(crate) const DEFAULT_HASH: usize = 64;
pub(crate) const MAX_HASH: usize = 1 << 20;
pub const MAX_THREADS: usize = 256;
const PONDER_TIME: Duration = Duration::from_secs(120);

/// Finds the best moves. It remembers what it has searched until [`Engine::new_game`].
///
/// ```
/// # mod aleator { pub use {aleator_engine::*, aleator_rules::*}; }
/// use aleator::{Engine, Game, Limits, Variant};
///
/// let game = Game::new(Variant::Diced);
/// let roll = Variant::Diced.parse_roll("51")?;
/// let mut limits = Limits::default();
/// limits.depth = Some(2);
/// let analysis = Engine::new().search(&game, Some(roll), &limits, |_| {})?;
/// let best = analysis.lines[0].mv.expect("a 1 allows a pawn move");
/// assert!(game.position().legal_moves(roll).contains(&best));
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Default)]
pub struct Engine {
    /// Not allocated until it is needed or sized, so that starting is quick.
    table: Option<TranspositionTable>,
    /// The variant whose positions the table holds.
    variant: Option<Variant>,
    /// `None` for one thread, which is then the caller's.
    pool: Option<ThreadPool>,
    handicap: Option<Handicap>,
    /// With the handicap that it was made under, since a live game sets the level for each move.
    plan: Option<(Plan, Option<Handicap>)>,
    evaluation: Evaluation,
    tablebases: Tablebases,
    /// The endgame tables of the last search, on which the hash table's values rest.
    endgames: TableSet,
    exact: bool,
    /// `None` leaves it to the evaluation.
    quiescence: Option<bool>,
}

impl Engine {
    /// An engine at full strength, with one thread and a 64 MB table.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Forgets every earlier search.
    pub fn new_game(&mut self) {
        self.plan = None;
        self.table.iter_mut().for_each(TranspositionTable::clear);
    }

    /// Sets the size of the table. If the memory cannot be had, the old table stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<()> {
        check_range("Hash", megabytes, MAX_HASH)?;
        self.table = Some(TranspositionTable::new(megabytes)?);
        Ok(())
    }

    /// Sets how many threads search. With one, a search to a given depth always goes the same way.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        check_range("Threads", threads, MAX_THREADS)?;
        // A thread that waits for another takes on its work, one line of play on top of another.
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20);
        match (threads > 1).then(|| builder.build()).transpose() {
            Ok(pool) => self.pool = pool,
            Err(error) => refuse!(Limit, "{threads} threads could not be started: {error}"),
        }
        Ok(())
    }

    /// Sets the strength of play with a roll, from 1 for a beginner's opponent to 10 for full.
    pub fn set_skill(&mut self, level: u8) -> Result<()> {
        check_range("Skill Level", level.into(), MAX_SKILL.into())?;
        self.handicap = Handicap::of(level);
        Ok(())
    }

    /// Plays with the network in a file, in place of the built-in ones. A damaged file is refused
    /// here and changes nothing; a network for another game is refused when that game is searched.
    ///
    /// ```
    /// # use aleator_engine as aleator;
    /// # std::env::set_current_dir("../..").unwrap();
    /// let mut engine = aleator::Engine::new();
    /// engine.load_network("networks/diced.net")?;
    /// assert!(engine.load_network("README.md").is_err());
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn load_network(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.evaluation.load(path.as_ref())?;
        self.new_game();
        Ok(())
    }

    /// A warning, if this engine's figures for a game are rough. They are if the game has no network of
    /// its own, and so is played with that of the nearest built-in game. `aleator playtest` learns one.
    ///
    /// ```
    /// # mod aleator { pub use {aleator_engine::*, aleator_rules::*}; }
    /// use aleator::{Engine, Variant};
    /// let game = Variant::from_toml("base = 'diced'\nstart = 'k7/pp6/8/8/8/8/6PP/7K w'", "pawns")?;
    /// assert!(Engine::new().roughness(game).is_some_and(|warning| warning.contains("Diced Chess")));
    /// assert_eq!(Engine::new().roughness(Variant::Diced), None);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn roughness(&self, variant: Variant) -> Option<String> {
        self.evaluation.lender(variant).map(Engine::warning_of)
    }

    /// Says where the endgame tables of four men are. The default is [`Tablebases::default`].
    pub fn set_tablebases(&mut self, tablebases: Tablebases) {
        self.tablebases = tablebases;
    }

    /// Where the endgame tables of four men are.
    pub fn tablebases(&self) -> &Tablebases {
        &self.tablebases
    }

    /// Waits until the endgame tables that a search of `position` could use are ready, or `stop`
    /// is set. A search with a time limit waits for only a part of it, and then does without.
    pub fn load_tables(&self, position: &Position, stop: &Stop) -> Result<()> {
        self.tablebases.for_search(position, None, stop).map(drop)
    }

    /// What a position is worth to the side to move before the roll, with no search. In check, the
    /// risk of losing to the roll is counted exactly, as is any chance of taking the king. An endgame
    /// table gives its own value. With dice left, it is the value after their best use.
    ///
    /// ```
    /// # mod aleator { pub use {aleator_engine::*, aleator_rules::*}; }
    /// use aleator::{Engine, Position, Variant};
    /// let queen_up = Position::from_fen(Variant::Diced, "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w")?;
    /// assert!(Engine::new().evaluate(&queen_up)?.expect() > 0.8);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> Result<Score> {
        let mut evaluator = self.evaluator(position.variant())?;
        let estimate = search::evaluate(&mut evaluator, position);
        Ok(self
            .tablebases
            .probe(position)?
            .filter(|_| estimate.mate().is_none())
            .unwrap_or(estimate))
    }

    /// Searches the game's position with `roll`, or before the roll if that is `None`, until a
    /// limit is reached or the answer is certain. `progress` hears of each depth completed.
    ///
    /// Where a turn has several moves, each line is a whole turn. If the game follows the best, its
    /// later moves are given at once, unless `limits` ask for more than they did.
    ///
    /// It refuses a game that is over, a roll of another variant, and limits that make no sense.
    pub fn search(
        &mut self,
        game: &Game,
        roll: Option<Roll>,
        limits: &Limits,
        mut progress: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis> {
        let waived = game.with_fifty_moves_waived();
        let game = waived.as_ref().unwrap_or(game);
        let roll = roll.or(game.position().dice_left());
        let plan = self.plan.as_ref().filter(|plan| plan.1 == self.handicap);
        if let Some(planned) = plan.and_then(|plan| plan.0.answer(game, roll, limits)) {
            progress(&planned);
            return Ok(planned);
        }
        let analysis = match self.handicap.filter(|_| roll.is_some()) {
            None => self.think(game, roll, limits, &mut progress)?,
            Some(handicap) => {
                let ranking =
                    self.think(game, roll, &handicap.limits(game, limits), &mut |_| {})?;
                let analysis = handicap.misjudge(game, limits.lines, ranking);
                progress(&analysis);
                analysis
            }
        };
        self.plan = roll.and_then(|_| Some((Plan::of(game, limits, &analysis)?, self.handicap)));
        Ok(analysis)
    }
}

#[doc(hidden)]
impl Engine {
    /// What is said of figures that come from the network of another game, the `lender`.
    pub fn warning_of(lender: Variant) -> String {
        format!(
            "These figures are rough: they come from the network of {}, until `aleator playtest` has learned this game.",
            lender.full_title()
        )
    }

    pub fn evaluator(&self, variant: Variant) -> Result<Evaluator> {
        self.evaluation.evaluator(variant)
    }

    /// An engine with this one's evaluation and tables that has searched nothing, at full strength
    /// on one thread. So its answers are the same every time.
    pub fn repeatable_copy(&self) -> Engine {
        let (evaluation, tablebases) = (self.evaluation.clone(), self.tablebases.clone());
        Engine { evaluation, tablebases, ..Engine::new() }
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `job` on each item, on the engine's threads.
    pub fn map<T: Sync, U: Send>(&self, items: &[T], job: impl Fn(&T) -> U + Sync) -> Vec<U> {
        match &self.pool {
            Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&job).collect()),
            None => items.iter().map(job).collect(),
        }
    }

    /// Refuses now what a search of this game would refuse later: a network for another game.
    pub fn check_variant(&self, variant: Variant) -> Result<()> {
        self.evaluator(variant).map(drop)
    }

    /// Thinks on the opponent's time, until `stop` is set or for two minutes, so that the next
    /// search finds its first turns in the table. `roll` is the opponent's, if it is known. A weak
    /// level must not look further than it does, and so rests.
    pub fn ponder(&mut self, game: &Game, roll: Option<Roll>, stop: &Stop) {
        if self.handicap.is_none() {
            let limits = Limits::default().with_time(PONDER_TIME).with_lines(3).with_stop(stop);
            // Whatever stands in the way will be reported by the search that is asked for.
            let _ = self.search(game, roll, &limits, |_| {});
        }
    }

    fn think(
        &mut self,
        game: &Game,
        roll: Option<Roll>,
        limits: &Limits,
        progress: &mut (dyn FnMut(&Analysis) + Send),
    ) -> Result<Analysis> {
        let (began, allowance) = (Instant::now(), limits.allowance());
        // A position's own table leaves nothing to search, but a clock's time is better saved.
        let is_own = limits.clock.is_none() && Material::of(game.position()).is_some();
        let wait = allowance.map(|time| time - time / if is_own { 10 } else { 2 });
        let deadline = wait.and_then(|wait| began.checked_add(wait));
        let endgames = match self.tablebases.for_search(game.position(), deadline, &limits.stop) {
            // A damaged table must not cost a game on the clock.
            Err(_) if limits.clock.is_some() => TableSet::default(),
            found => found?,
        };
        if self.variant.replace(game.variant()) != Some(game.variant())
            || endgames.differs_from(&self.endgames)
        {
            self.new_game();
        }
        self.endgames = endgames;
        let waited = began.elapsed();
        let time = limits.time.map(|time| time.saturating_sub(waited));
        let clock =
            limits.clock.map(|c| Clock { remaining: c.remaining.saturating_sub(waited), ..c });
        let limits = &Limits { time, clock, ..limits.clone() };
        let evaluator = &self.evaluation.evaluator(game.variant())?;
        let table = match &mut self.table {
            Some(table) => table,
            unallocated => unallocated.insert(TranspositionTable::new(DEFAULT_HASH)?),
        };
        table.begin_search();
        let threads = self.pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        let endgames = &self.endgames;
        let usual = SearchConfig::new(table, evaluator);
        let quiescence = self.quiescence.unwrap_or(usual.quiescence);
        let config = SearchConfig { endgames, threads, exact: self.exact, quiescence, ..usual };
        let mut run = || search::search(config, game, roll, limits, progress);
        match &self.pool {
            Some(pool) => pool.install(run),
            None => run(),
        }
    }
}

fn check_range(name: &str, value: usize, most: usize) -> Result<()> {
    if !(1..=most).contains(&value) {
        refuse!(Limit, "{name} must be from 1 to {most}, not {value}");
    }
    Ok(())
}
