//! `aleator train`: self-play and fitting.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use aleator_base::{Shard, Stop, files};
use aleator_engine::eval::network::Network;
use aleator_engine::tablebase::Tablebases;
use aleator_engine::{MAX_THREADS, built_in};
use aleator_rules::{Position, Variant};
use aleator_train::{DataPlan, Generations, News, Plan};
use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use super::common::{INTERRUPTED, note, on_interrupt, progress_bar};

const BUILT_IN: &str = "built-in";

const EXAMPLES: &str = "\
Examples:
  aleator train --variant diced --positions 10M --out diced.net
  aleator train --variant diced --from built-in --generations 10 --composed --depth 2 --rate 0.0002 --out best.net
  aleator train --variant house.toml --from built-in --positions 2M --rate 0.0005 --out house.net
  aleator train --variant diced --from diced.net --generate 100000 --shard 1/4 --out 1.data
  aleator train --variant diced --from diced.net --data *.data --out next.net

The same command again resumes a run that was stopped.";

/// Teach a network by self-play, or play games for it to learn from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game: the name of one with dice, or a file of rules
    #[arg(long, value_parser = Variant::open)]
    variant: Variant,
    /// Where to write the network, or with --generate the positions
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from a network file, or from 'built-in', instead of random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many turns deep the moves of the games are searched
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=8))]
    depth: u32,
    /// The seed of the dice, the first weights and the order of fitting
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many games are played at once; the result is the same with any number
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    #[command(flatten, next_help_heading = "Fitting")]
    fitting: Fitting,
    /// Only play this many games with the --from network, and save their positions
    #[arg(long, value_name = "GAMES", value_parser = parse_count, help_heading = "Playing only")]
    #[arg(requires = "from", conflicts_with = "Fitting")]
    generate: Option<u64>,
    /// Play only every Nth of those games, starting from game I
    #[arg(long, value_name = "I/N", requires = "generate", help_heading = "Playing only")]
    shard: Option<Shard>,
}

#[derive(clap::Args)]
struct Fitting {
    /// How many positions to learn from, such as 500k or 40M
    #[arg(long, value_name = "N", default_value = "20M", value_parser = parse_count)]
    positions: u64,
    /// How often each position is fitted, on average
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u64).range(1..=100))]
    reuse: u64,
    /// The learning rate at the start; it falls to a fiftieth of this
    #[arg(long, default_value_t = 0.0015)]
    rate: f64,
    /// Go round so many times: learn from --positions, play the best network so far, and keep the better
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    #[arg(conflicts_with_all = ["data", "ranker"])]
    generations: Option<u32>,
    /// How many games each generation plays against the best
    #[arg(long, value_name = "N", default_value = "2000", value_parser = parse_count, requires = "generations")]
    test_games: u64,
    /// Teach only the policy network, which guesses the moves worth evaluating; needs --from
    #[arg(long, requires = "from")]
    ranker: bool,
    /// The size of the first layer, a multiple of 128 [default: 256, or that of --from]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Take the positions from files made by --generate, in turn, instead of playing
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "depth")]
    data: Vec<PathBuf>,
    /// Also learn from odds games, composed positions and the endgame tables
    #[arg(long, conflicts_with = "data")]
    composed: bool,
    /// The folder of those tables [default: where `aleator tables` puts them]
    #[arg(long, value_name = "DIR", requires = "composed")]
    tables: Option<PathBuf>,
}

fn parse_count(text: &str) -> Result<u64, String> {
    const MOST: u64 = 1_000_000_000_000;
    let units = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000)];
    let scaled = units.into_iter().find_map(|(ends, unit)| Some((text.strip_suffix(ends)?, unit)));
    let (digits, unit) = scaled.unwrap_or((text, 1));
    let count = digits.parse::<u64>().ok().and_then(|number| number.checked_mul(unit));
    count
        .filter(|count| (1..=MOST).contains(count))
        .ok_or_else(|| format!("write a whole number from 1 to {MOST}, such as 20000, 500k or 40M"))
}

fn load(path: &Path, variant: Variant) -> Result<Arc<Network>> {
    if path == Path::new(BUILT_IN) {
        return built_in(variant).with_context(|| format!("{variant} has no built-in network"));
    }
    Ok(Arc::new(Network::load_for(path, variant)?))
}

/// A bar on a terminal, and otherwise a line a minute for the log.
struct Meter {
    bar: ProgressBar,
    things: &'static str,
    logged: Instant,
}

impl Meter {
    fn new(things: &'static str) -> Meter {
        Meter { bar: progress_bar(0, things), things, logged: Instant::now() }
    }

    fn show(&mut self, done: u64, total: u64, remark: String) {
        if self.bar.is_hidden() && self.logged.elapsed() >= Duration::from_secs(60) {
            self.logged = Instant::now();
            note(format_args!("{done}/{total} {}  {remark}", self.things));
        }
        let resumed = self.bar.position() == 0;
        self.bar.set_length(total);
        self.bar.set_position(done.min(total));
        self.bar.set_message(remark);
        if resumed {
            self.bar.reset_eta();
        }
    }

    fn learned(&mut self, done: u64, total: u64, error: f64) {
        self.show(done, total, format!("typical error {error:.4}"));
    }
}

fn work(args: &Args, stop: &Stop) -> Result<bool> {
    let Args { variant, depth, seed, ref out, ref fitting, .. } = *args;
    if fitting.ranker {
        variant.check_single_move("--ranker")?;
    }
    let from = args.from.as_deref().map(|path| load(path, variant)).transpose()?;
    if let Some((games, network)) = args.generate.zip(from.clone()) {
        let plan = DataPlan {
            variant,
            network,
            games,
            depth,
            seed,
            shard: args.shard.unwrap_or(Shard::WHOLE),
        };
        let mut meter = Meter::new("games");
        return aleator_train::generate(&plan, out, stop, |done, all| {
            meter.show(done, all, String::new())
        });
    }
    let Fitting { positions, reuse, rate, ref data, composed, ref tables, ranker, .. } = *fitting;
    ensure!(rate > 0.0 && rate <= 0.1, "--rate must be above 0 and at most 0.1, not {rate:?}");
    let tables =
        tables.as_deref().map_or(Ok(Tablebases::default()), Tablebases::in_existing_folder)?;
    let composed =
        composed.then(|| tables.for_playouts(&Position::start(variant), None, stop)).transpose()?;
    let plan = Plan {
        composed,
        variant,
        width: fitting.width,
        from,
        from_built_in: args.from.as_deref() == Some(Path::new(BUILT_IN)),
        policy: ranker,
        data: data.clone(),
        positions,
        reuse,
        depth,
        rate,
        seed,
    };
    let mut meter = Meter::new("positions");
    let Some(count) = fitting.generations else {
        return aleator_train::train(&plan, out, stop, |done, error| {
            meter.learned(done, positions, error)
        });
    };
    Generations { plan, count, test_games: fitting.test_games }.run(out, stop, |news| match news {
        News::Learning { done, total, error } => meter.learned(done, total, error),
        News::Step(words) => {
            meter.bar.finish_and_clear();
            note(words);
            meter = Meter::new("positions");
        }
    })
}

pub(super) fn run(args: Args) -> Result<()> {
    ensure!(args.out != Path::new("-"), "--out must be a file, since a run resumes from it");
    let from = args.from.iter().filter(|&path| path != Path::new(BUILT_IN));
    for output in [&args.out, &files::with_suffix(&args.out, ".json")] {
        files::check_not_input(output, from.clone().chain(&args.fitting.data))?;
    }
    let stop = Stop::default();
    let signal = stop.clone();
    on_interrupt(move || signal.stop())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build()?;
    if !pool.install(|| work(&args, &stop))? {
        note(format_args!("Interrupted: the same command resumes {}", args.out.display()));
        std::process::exit(INTERRUPTED);
    }
    note(format_args!("{} is finished", args.out.display()));
    Ok(())
}
