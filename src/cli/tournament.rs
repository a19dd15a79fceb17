//! `aleator match`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use aleator_arena::{
    Hypotheses, MAX_CONCURRENCY, MAX_GAMES, MatchSettings, News, Spec, Tournament, read_openings,
};
use aleator_base::{Shard, Stop};
use aleator_rules::Variant;
use anyhow::Context;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use indicatif::{HumanDuration, ProgressBar};

use super::common::{INTERRUPTED, input_name, note, on_interrupt, open_input, progress_bar, warn};

const DETAILS: &str = "\
Each SPEC is one key=value argument:
  name=NAME          What the tables and the PGN call the engine
  cmd=PROGRAM        By default this engine
  arg=WORD, dir=DIR  An argument for it (repeat for more), and the directory that it runs in
  proto=PROTOCOL     uci (with dice; the default), orthodox (an ordinary chess engine), random,
                     or greedy (for three dice: the king if it can, or else the most material)
  tc=10+0.1          A clock, in seconds; also 40/60, 1:30+1 and 0+0.1
  st=0.05            Seconds for each move
  depth=N, nodes=N   A fixed search
  option.NAME=VALUE  A UCI option, in quotes if it has a space
  timemargin=MS      How late a move may be (default: 1000 with st, 100 with tc)
  timeout=SECONDS    How long a silence is a hang where no clock decides (default: 60)

Examples:
  aleator match --variant diced --engine depth=2 --engine depth=1 --games 200 --pgn depth.pgn
  aleator match --variant sixspells --engine --engine cmd=/usr/games/stockfish proto=orthodox \\
      --each st=0.02 --games 1000 --concurrency 2 --pgn baseline.pgn
  aleator match --variant diced --engine name=new --engine name=old cmd=./aleator-old \\
      --each tc=2+0.02 --sprt 0,10 --pgn patch.pgn";

/// How often progress is told where there is no terminal to draw a bar on.
const QUIET_PERIOD: Duration = Duration::from_secs(15);

/// Play a tournament between engines, with the luck taken out
///
/// Games come in pairs, with the same dice and the colours swapped. Each is saved as it ends, and
/// the same command resumes a tournament that was stopped.
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(super) struct Args {
    #[arg(long, value_parser = Variant::open, help = format!("The game: {}", Variant::names()))]
    variant: Variant,
    #[command(flatten)]
    engines: Engines,
    /// Settings for every engine, which an engine's own override
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    each: Vec<String>,
    /// How many games each pairing plays; with --sprt, at most
    #[arg(long, value_name = "N", required_unless_present = "sprt")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// The file for the games, and to resume from
    #[arg(long, value_name = "FILE")]
    pgn: PathBuf,
    /// Pair the first engine with each other one, instead of all with all
    #[arg(long)]
    gauntlet: bool,
    /// The seed of the dice [default: the file's, or a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_CONCURRENCY))]
    concurrency: u64,
    /// Stop each pairing once it is clear whether its first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    /// Play only part I of N, counting from 1; `aleator rate` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Starting positions, used in order: a FEN or EPD on each line, or games to go on from
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Append all that is said to and by the engines to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print a line of JSON for each pairing
    #[arg(long)]
    json: bool,
}

/// The words after each `--engine`. Derived arguments would run them together.
struct Engines(Vec<Vec<String>>);

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Engines, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Engines(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Engines::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

impl clap::Args for Engines {
    fn augment_args(command: clap::Command) -> clap::Command {
        let engine = Arg::new("engine").long("engine").value_name("SPEC").required(true);
        let help = "An engine and its settings; give this twice or more";
        command.arg(engine.num_args(0..).action(ArgAction::Append).help(help))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Engines::augment_args(command)
    }
}

impl Args {
    fn settings(&self) -> anyhow::Result<MatchSettings> {
        let read = |path: &PathBuf| {
            let name = input_name(path);
            let warn = |warning| warn(format_args!("{name}: {warning}"));
            read_openings(open_input(path)?, self.variant, warn).context(name.clone())
        };
        Ok(MatchSettings {
            variant: self.variant,
            engines: Spec::read_all(&self.engines.0, &self.each)?,
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(MAX_GAMES),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            seed: self.seed,
            openings: self.openings.as_ref().map(read).transpose()?.unwrap_or_default(),
            test: self.sprt,
        })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    for output in args.log.iter().chain([&args.pgn]) {
        aleator_base::files::check_not_input(output, &args.openings)?;
    }
    let stop = Stop::default();
    let tournament =
        Tournament::open(args.settings()?, &args.pgn, args.log.as_deref(), stop.clone(), warn)?;
    let (seed, saved) = (tournament.seed(), tournament.games_saved());
    match saved {
        0 => note(format_args!("Playing with seed {seed}")),
        _ => note(format_args!("Resuming after {saved} games, with seed {seed}")),
    }
    let handler = stop.clone();
    on_interrupt(move || handler.stop())?;

    let mut progress = MatchProgress::new(saved, args.games.map(|_| tournament.games_left()));
    let scoreboard = tournament.run(args.concurrency, |news| progress.tell(news));
    progress.bar.finish_and_clear();
    let ratings = scoreboard?.into_ratings();
    ratings.advice().for_each(|advice| note(format_args!("note: {advice}")));
    ratings.write(&mut io::stdout().lock(), args.json)?;
    if stop.is_stopped() {
        note("Interrupted: the same command resumes");
        std::process::exit(INTERRUPTED);
    }
    Ok(())
}

/// A bar on a terminal, and elsewhere a line now and then.
struct MatchProgress {
    bar: ProgressBar,
    next_line: Option<Instant>,
}

impl MatchProgress {
    /// With no number of games `left` there is no telling how long it will take.
    fn new(saved: u64, left: Option<u64>) -> MatchProgress {
        let bar = match left {
            Some(left) => progress_bar(saved + left, "games"),
            None => ProgressBar::new_spinner().with_style(
                indicatif::ProgressStyle::with_template("{pos} games in {elapsed}  {msg}")
                    .expect("the template is well formed"),
            ),
        };
        let bar = bar.with_position(saved);
        bar.reset_eta();
        bar.tick();
        let next_line = (!io::stderr().is_terminal()).then(|| Instant::now() + QUIET_PERIOD);
        MatchProgress { bar, next_line }
    }

    fn tell(&mut self, news: News) {
        let summary = match news {
            News::Warning(warning) => return self.bar.suspend(|| warn(warning)),
            News::Game(summary) => summary,
        };
        self.bar.inc(1);
        if self.next_line.is_some_and(|due| due <= Instant::now()) {
            self.next_line = Some(Instant::now() + QUIET_PERIOD);
            let (done, left) = (self.bar.position(), HumanDuration(self.bar.eta()));
            match self.bar.length() {
                Some(all) => note(format_args!("{done}/{all} games, {left:#} left  {summary}")),
                None => note(format_args!("{done} games  {summary}")),
            }
        }
        self.bar.set_message(summary);
    }
}
