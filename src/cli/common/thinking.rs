//! The arguments that say how long, and with what, the engine thinks.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::parse_duration;
use crate::engine::{Engine, Limits, MAX_DEPTH, options};
use crate::tablebase::Tablebases;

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
    time: Option<Duration>,
    /// Threads to search with [default: one a core, up to 16; one with --depth or --nodes, so that the
    /// answer is the same each time]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Megabytes for remembering positions [default: 64]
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
                Limits { depth, nodes, time, ..Limits::default() }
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
}

/// What the engine values positions with.
#[derive(clap::Args)]
pub(in crate::cli) struct KnowledgeArgs {
    /// A network to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    eval_file: Option<String>,
    /// The folder of endgame tables [default: where `aleator tables` puts them]
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
}

impl KnowledgeArgs {
    /// An engine with so many threads, or one a core up to 16.
    pub fn engine(&self, threads: Option<usize>) -> anyhow::Result<Engine> {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16));
        let mut engine = Engine::new();
        engine.set_threads(threads.unwrap_or(cores))?;
        if let Some(file) = &self.eval_file {
            engine.set_option(options::EVAL_FILE, file)?;
        }
        if let Some(folder) = &self.tables {
            engine.set_tablebases(Tablebases::in_existing_folder(folder)?);
        }
        Ok(engine)
    }
}
