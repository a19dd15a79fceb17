//! The arguments that say how long, and with what, the engine thinks.

use std::path::PathBuf;
use std::time::Duration;

use aleator_engine::tablebase::Tablebases;
use aleator_engine::{Engine, Limits, MAX_DEPTH, MAX_THREADS, options};
use anyhow::ensure;
use clap::value_parser;

use super::parse_duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct ThinkingArgs {
    /// Look this many turns ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Visit about this many positions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Think this long about a position, such as 2s or 500ms
    #[arg(long, value_parser = parse_duration)]
    pub time: Option<Duration>,
    /// Threads to search with [default: one a core, up to 16; one where more would keep --depth or
    /// --nodes from giving the same answer each time]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Megabytes for remembering positions [default: 64; in a review, 16 for each thread]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    #[command(flatten)]
    pub knowledge: KnowledgeArgs,
}

impl ThinkingArgs {
    /// The limits that were given, or `default` if none was.
    pub fn limits(&self, default: Limits) -> Limits {
        match *self {
            ThinkingArgs { depth: None, nodes: None, time: None, .. } => default,
            ThinkingArgs { depth, nodes, time, .. } => {
                Limits::default().with_depth(depth).with_nodes(nodes).with_time(time)
            }
        }
    }

    /// An engine to search within `limits`.
    pub fn engine(&self, limits: &Limits) -> anyhow::Result<Engine> {
        let repeatable = limits.depth.is_some() || limits.nodes.is_some();
        let mut engine = self.knowledge.engine(self.threads.or(repeatable.then_some(1)))?;
        if let Some(megabytes) = self.hash {
            engine.set_hash(megabytes)?;
        }
        Ok(engine)
    }

    /// An engine that knows the same on every machine, since it has no tables from files unless
    /// `--tables` names them.
    pub fn portable_engine(&self) -> anyhow::Result<Engine> {
        self.knowledge.portable_engine(self.threads)
    }

    /// One such engine of one thread for each thread, to share out work whose parts stand alone.
    /// Each has `hash` megabytes, unless `--hash` says otherwise.
    pub fn engines(&self, hash: usize) -> anyhow::Result<Vec<Engine>> {
        let threads = self.threads.unwrap_or_else(cores);
        ensure!(
            (1..=MAX_THREADS).contains(&threads),
            "Threads must be from 1 to {MAX_THREADS}, not {threads}"
        );
        let model = self.knowledge.portable_engine(Some(1))?;
        let copy = |_| {
            let mut engine = model.repeatable_copy();
            engine.set_hash(self.hash.unwrap_or(hash))?;
            Ok(engine)
        };
        (0..threads).map(copy).collect()
    }
}

/// What the engine values positions with.
#[derive(clap::Args)]
pub(in crate::cli) struct KnowledgeArgs {
    /// A network to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    eval_file: Option<String>,
    /// The folder of endgame tables [default: where `aleator tables` puts them; in a review, none]
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
}

impl KnowledgeArgs {
    /// An engine with so many threads, or one a core up to 16.
    pub fn engine(&self, threads: Option<usize>) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        engine.set_threads(threads.unwrap_or_else(cores))?;
        if let Some(file) = &self.eval_file {
            engine.set_option(options::EVAL_FILE, file)?;
        }
        if let Some(folder) = &self.tables {
            engine.set_tablebases(Tablebases::in_existing_folder(folder)?);
        }
        Ok(engine)
    }

    fn portable_engine(&self, threads: Option<usize>) -> anyhow::Result<Engine> {
        let mut engine = self.engine(threads)?;
        if self.tables.is_none() {
            engine.set_tablebases(Tablebases::built_in());
        }
        Ok(engine)
    }
}

pub(in crate::cli) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16))
}
