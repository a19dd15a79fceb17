//! Endgame tables: the exact value of every position of three or four men, at every halfmove clock.
//!
//! `generate` sweeps a `graph` of the moves between the boards that `index` numbers, in any game whose
//! `turn` it is told. Tables of three men are worked out when a search first comes near them. Those of four are built on request
//! and kept in a `file`. Repetition is ignored.

mod build;
mod cache;
mod cube;
mod file;
pub mod fuzz;
mod generate;
mod graph;
mod index;
mod leads;
mod material;
mod table;
#[cfg(test)]
mod tests;
mod turn;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use aleator_base::host::Instant;
use aleator_base::{Result, Stop, lock, quoted, refuse};
use aleator_rules::Position;
use etcetera::BaseStrategy;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::cache::Request;
pub use self::cube::CubeTables;
pub use self::material::Material;
use self::material::{men_of, most_men, without_repeats};
pub use self::table::TableSet;
use crate::eval::Score;

/// Where endgame tables of four men are kept. Those of three need no files, and are always at hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tablebases {
    folder: Option<PathBuf>,
}

/// The folder `aleator` in the user's cache folder.
impl Default for Tablebases {
    fn default() -> Tablebases {
        let cache = etcetera::base_strategy::choose_native_strategy().map(|all| all.cache_dir());
        Tablebases { folder: cache.ok().map(|cache| cache.join("aleator")) }
    }
}

/// One thread, so that no table is worked out twice and a game in progress keeps its processor.
fn loader() -> Option<&'static ThreadPool> {
    // A forked process, as Python's are, has none of its parent's threads.
    static LOADER: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut loader, process) = (lock(&LOADER), if cfg!(unix) { std::process::id() } else { 0 });
    if loader.is_none_or(|(owner, _)| owner != process) {
        let pool = ThreadPoolBuilder::new().num_threads(1).build().ok()?;
        *loader = Some((process, Box::leak(Box::new(pool))));
    }
    loader.map(|(_, pool)| pool)
}

impl Tablebases {
    /// The tables in a folder, which need not exist until one is built.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Tablebases {
        Tablebases { folder: Some(folder.into()) }
    }

    /// The same for reading, where a folder that is not there is surely a slip.
    #[doc(hidden)]
    pub fn in_existing_folder(folder: &Path) -> Result<Tablebases> {
        if !folder.is_dir() {
            refuse!(Table, "{} is not a folder of tables", quoted(&folder.to_string_lossy()));
        }
        Ok(Tablebases::in_folder(folder))
    }

    /// Only the tables of three men, which are the same on every machine.
    pub fn built_in() -> Tablebases {
        Tablebases { folder: None }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Whether an ending's table is built in or has a file, whole or not.
    pub fn has(&self, material: Material) -> bool {
        Request::new(material, self.folder()).is_some()
    }

    /// The table that would give a position's exact value, if it has not been built.
    pub fn lacked_for(&self, position: &Position) -> Option<Material> {
        Material::of(position).filter(|&material| !self.has(material))
    }

    /// A position's exact value for the side to move, before the roll. There is none without its
    /// table, with a right to castle or to capture en passant, after a failed roll or with dice left.
    ///
    /// ```
    /// # mod aleator { pub use {aleator_engine::tablebase::*, aleator_rules::*}; }
    /// use aleator::{Position, Tablebases, Variant};
    /// let rook = Position::from_fen(Variant::Diced, "8/8/8/4k3/8/8/8/R3K3 w - - 90 60")?;
    /// let score = Tablebases::built_in().probe(&rook)?.expect("three men need no file");
    /// assert_eq!(format!("{:.1}", 100.0 * score.expect()), "68.8");
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn probe(&self, position: &Position) -> Result<Option<Score>> {
        let own = Material::of(position).filter(|_| position.dice_left().is_none());
        let tables = self.gather(Vec::from_iter(own), own, None, &Stop::default())?;
        Ok(tables.value(position.board()).map(Score))
    }

    /// The tables that a search of `position` may reach: its own, or those one capture away, and
    /// their successors. Any that are not ready by `deadline`, or when `stop` is set, are left out
    /// and go on loading in the background.
    #[doc(hidden)]
    pub fn for_search(
        &self,
        position: &Position,
        deadline: Option<Instant>,
        stop: &Stop,
    ) -> Result<TableSet> {
        self.gather(in_sight(position), Material::of(position), deadline, stop)
    }

    /// Every table at hand for a position's game, for play that may run into any ending.
    #[doc(hidden)]
    pub fn for_playouts(
        &self,
        position: &Position,
        deadline: Option<Instant>,
        stop: &Stop,
    ) -> Result<TableSet> {
        let all = Material::all_in(position.variant());
        self.gather(all, Material::of(position), deadline, stop)
    }

    /// Only the table of the position's `own` ending is read past clock 0.
    fn gather(
        &self,
        wanted: Vec<Material>,
        own: Option<Material>,
        deadline: Option<Instant>,
        stop: &Stop,
    ) -> Result<TableSet> {
        let requests: Vec<(Request, bool)> = (wanted.into_iter())
            .filter_map(|m| Some((Request::new(m, self.folder())?, Some(m) == own)))
            .collect();
        let ready = || requests.iter().filter_map(|(request, whole)| request.ready(*whole));
        if ready().count() < requests.len() {
            load_in_background(requests.clone(), deadline, stop);
        }
        ready().collect::<Result<_>>().map(TableSet)
    }
}

fn load_in_background(requests: Vec<(Request, bool)>, deadline: Option<Instant>, stop: &Stop) {
    const POLL: Duration = Duration::from_millis(5);
    let (done, waiting) = mpsc::channel::<()>();
    // A refusal is kept with the table's name, for whoever asks next.
    let load = |(request, whole): &(Request, bool)| drop(request.load(*whole));
    let Some(loader) = loader() else {
        // With no threads, as in a browser, what is not begun in time is left to a later search.
        let in_time = |_: &_| deadline.is_none_or(|end| Instant::now() < end);
        return requests.iter().take_while(in_time).for_each(load);
    };
    loader.spawn(move || {
        requests.iter().for_each(load);
        drop(done);
    });
    let left = || deadline.map_or(POLL, |end| end.saturating_duration_since(Instant::now()));
    while !stop.is_stopped()
        && !left().is_zero()
        && waiting.recv_timeout(left().min(POLL)) == Err(RecvTimeoutError::Timeout)
    {}
}

fn in_sight(position: &Position) -> Vec<Material> {
    let (variant, board) = (&position.variant(), position.board());
    // A man that goes to a reserve still counts.
    let captures = usize::from(!variant.rules().has_reserves());
    if 2 + men_of(board).count() > most_men(variant.rules()) + captures {
        return Vec::new();
    }
    let without = |taken| men_of(board).enumerate().filter(move |man| man.0 != taken).map(|m| m.1);
    let nearest: Vec<Material> = match Material::of(position) {
        Some(own) => vec![own],
        None => (0..3).filter_map(|n| Some(Material::new(*variant, without(n))?.0)).collect(),
    };
    without_repeats(nearest.iter().copied().chain(nearest.iter().flat_map(|m| m.successors())))
}
