//! `aleator rollout`

mod report;

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use aleator_analysis::rollout::{MAX_SHARD_BYTES, RolloutOptions, RolloutShard, rollout};
use aleator_base::{Shard, Stop};
use aleator_engine::Engine;
use aleator_engine::tablebase::Material;
use aleator_rules::{Color, Position};
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use self::report::Report;
use super::common::{
    KnowledgeArgs, Screen, input_name, marked_rough, note, on_interrupt, open_input,
    parse_duration, progress_bar, situation, warn, write_json,
};
use super::position::{PositionArgs, read_candidates};

const EXAMPLES: &str = "\
Examples:
  aleator rollout --variant diced --roll 21               The best first moves with a 2 and a 1
  aleator rollout --game game.pgn --at 19. --candidates 'Bd3 Nc3'
  aleator rollout --variant sixspells --time 1m           What the first move is worth
  aleator rollout --variant diced --games 100000 --shard 1/4 > 1.json
  aleator rollout --combine 1.json 2.json 3.json 4.json";

/// Play a position or its best moves out many times, for values with margins
///
/// Every move gets the same dice, and their luck is taken out. With no limit it stops at a margin
/// of 0.3 points, or of 1 in an ending and with three dice. Ctrl-C prints the answer so far.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The roll that has fallen, such as 4, 51, QP or 531 [default: before the roll]
    #[arg(long)]
    roll: Option<String>,
    /// The moves to compare, such as "Bd3 Nc3", or whole turns parted by commas [default: the search's best few]
    #[arg(long, value_name = "MOVES")]
    candidates: Option<String>,
    /// Stop after this many games for each move
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Stop when the margins are this small; 0.002 is 0.2 points
    #[arg(long, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// Stop after this long, such as 30s or 5m
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// The seed of the dice; it gives the same answer on any number of threads
    #[arg(long, default_value_t = RolloutOptions::default().seed)]
    seed: u64,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    /// Search the first N turns of each game; the rest look one turn ahead, or by default in an
    /// ending as far as it needs
    #[arg(long, value_name = "N", default_value_t = RolloutOptions::default().searched_turns)]
    #[arg(help_heading = "Play")]
    searched_turns: u32,
    /// How many turns ahead a searched turn looks. With three dice this and --searched-turns are
    /// halved and rounded up
    #[arg(long, value_name = "N", default_value_t = RolloutOptions::default().depth)]
    #[arg(help_heading = "Play")]
    depth: u32,
    /// End each game after N turns, at the engine's estimate: quicker, but the margins then allow
    /// 3 points for the error of that estimate
    #[arg(long, value_name = "N", help_heading = "Play")]
    cutoff: Option<u32>,
    /// Compare moves over whole games. In a middlegame the default is their first 24 turns, or 8
    /// with three dice, which needs a third of the games
    #[arg(long, help_heading = "Play")]
    whole_games: bool,
    /// Go on playing moves that are clearly behind
    #[arg(long, help_heading = "Play")]
    keep_all: bool,
    /// Threads to play with [default: one a core, up to 16]
    #[arg(long, value_name = "N", help_heading = "Play")]
    threads: Option<usize>,
    #[command(flatten, next_help_heading = "Play")]
    knowledge: KnowledgeArgs,
    /// Play only the Ith of N parts of the games, and print it for --combine
    #[arg(long, value_name = "I/N", requires = "games", conflicts_with_all = ["margin", "time"])]
    #[arg(help_heading = "On many machines")]
    shard: Option<Shard>,
    /// Add up what the shards printed
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "On many machines")]
    #[arg(conflicts_with_all = ["shard", "roll", "candidates", "games", "margin", "time", "seed"])]
    combine: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<()> {
    if !args.combine.is_empty() {
        return combine(&args);
    }
    let (game, roll) = args.position.game_and_roll(args.roll.as_deref())?;
    let Args { games, margin, time, seed, searched_turns, depth, cutoff, whole_games, .. } = args;
    let mut options = RolloutOptions::default();
    options.turns = read_candidates(&game, roll, args.candidates.as_deref())?;
    // Only the whole can tell that a move is behind.
    options.keep_all = args.keep_all || args.shard.is_some();
    options.set_shard(args.shard.unwrap_or(Shard::WHOLE));
    options.games = games;
    options.margin = margin;
    options.time = time;
    options.seed = seed;
    options.searched_turns = searched_turns;
    options.depth = depth;
    options.cutoff = cutoff;
    options.whole_games = whole_games;
    let engine = args.knowledge.engine(args.threads)?;
    let stop = options.stop.clone();
    on_interrupt(move || stop.stop())?;
    let is_unlimited = games.is_none() && time.is_none() && args.knowledge.tables.is_none();
    if is_unlimited && game.outcome().is_none() {
        build_table(&engine, game.position(), &options.stop);
    }

    let (position, screen, began) = (game.position(), Screen::detect(), Instant::now());
    let live = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{msg}")?);
    let found = rollout(&engine, &game, roll, &options, |found| {
        if !live.is_hidden() {
            live.set_message(Report { position, roll, found }.text(screen));
        }
    });
    live.finish_and_clear();
    let (found, mut out) = (&found?, io::stdout().lock());
    let report = Report { position, roll, found };
    let roughness = engine.roughness(game.variant());
    if args.json || args.shard.is_some() {
        let shard = args.shard.map(|_| RolloutShard::new((&engine, &game, roll), &options, found));
        return Ok(write_json(
            &mut out,
            &marked_rough(report.json(shard.transpose()?), roughness.as_deref()),
        )?);
    }
    let board = screen.board(position, Color::White, game.steps().last().and_then(|step| step.mv));
    writeln!(out, "{board}{position}\n\n{}\n\n{}", situation(&game, roll), report.text(screen))?;
    if found.depth > 1 {
        writeln!(out, "Every turn was searched {} deep.", found.depth)?;
    }
    if let Some(turns) = options.horizon(position).filter(|_| found.moves.len() > 1) {
        writeln!(
            out,
            "The moves were compared after {turns} turns. The margins allow for what might happen later."
        )?;
    }
    roughness.iter().try_for_each(|warning| writeln!(out, "{warning}"))?;
    Ok(writeln!(out, "Seed {seed}, {:.1} s", began.elapsed().as_secs_f64())?)
}

/// A table that needs no other file is built sooner than its ending is played out, and settles it.
fn build_table(engine: &Engine, position: &Position, stop: &Stop) {
    let tables = engine.tablebases();
    let is_alone = |&own: &Material| Material::in_building_order([own]).len() == 1;
    let lacked = tables.lacked_for(position).filter(is_alone);
    let Some((material, folder)) = lacked.zip(tables.folder()) else { return };
    note(format_args!("Building the table of {material} in {}", folder.display()));
    let bar = progress_bar(100, "%");
    let built = tables.build(material, stop, |_, share| bar.set_position((100.0 * share) as u64));
    bar.finish_and_clear();
    if let Err(error) = built {
        warn(format_args!("{error}; the ending is played out instead"));
    }
}

fn combine(args: &Args) -> Result<()> {
    let mut shards = Vec::new();
    for path in &args.combine {
        let (name, mut bytes) = (input_name(path), Vec::new());
        let read = open_input(path)?.take(MAX_SHARD_BYTES + 1).read_to_end(&mut bytes);
        let length = read.with_context(|| format!("cannot read {name}"))? as u64;
        ensure!(length <= MAX_SHARD_BYTES, "{name} is past the limit of {MAX_SHARD_BYTES} bytes");
        // PowerShell's `>` writes UTF-16, with a mark that says so.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let read = RolloutShard::read_all(&text).map_err(|error| error.at(&name))?;
        shards.extend(read.into_iter().map(|shard| (name.clone(), shard)));
    }
    let whole = RolloutShard::combine(&shards)?;
    if whole.lacking > 0 {
        let missing: Vec<String> = whole.missing.iter().take(10).map(Shard::to_string).collect();
        let cause = match missing.is_empty() {
            true => "a shard was stopped early".to_owned(),
            false => format!("no file has shard {}", missing.join(", ")),
        };
        warn(format_args!("{} games are missing: {cause}", whole.lacking));
    }
    let report = Report { position: &whole.position, roll: whole.roll, found: &whole.rollout };
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(write_json(
            &mut out,
            &marked_rough(report.json(None), whole.roughness.as_deref()),
        )?);
    }
    writeln!(out, "{}\n\n{}", whole.position, report.text(Screen::detect()))?;
    Ok(whole.roughness.iter().try_for_each(|warning| writeln!(out, "{warning}"))?)
}
