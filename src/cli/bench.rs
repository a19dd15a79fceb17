//! `aleator bench`: a fixed set of searches, whose node count signs the engine's behaviour.

use std::io::{self, Write};
use std::time::Duration;

use aleator_engine::search::turn_cost;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Game, Position, Variant};
use serde::Serialize;

use super::common::write_json;

/// Search fixed positions, and print the nodes visited and the speed
///
/// The node count is the same on every machine, and changes only when the search or a network does.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aleator bench --depth 6")]
pub(super) struct Args {
    /// How many turns deep to search
    #[arg(long, default_value_t = 5)]
    depth: u32,
    /// Search only this game's positions; those of threedice are searched half as deep [default:
    /// diced, sixspells and chess]
    #[arg(long, value_parser = Variant::open)]
    variant: Option<Variant>,
    /// Print one JSON object: nodes and nps
    #[arg(long)]
    json: bool,
}

/// A line each: the game, the roll or `-` to search before it, and the FEN.
const POSITIONS: &str = include_str!("bench.txt");

#[derive(Serialize)]
struct Total {
    nodes: u64,
    nps: u64,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let mut engine = Engine::new();
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (variant, roll, fen) = (words[0].parse::<Variant>()?, words[1], words[2..].join(" "));
        if args.variant.map_or(variant.rules().king_can_be_taken(), |wanted| wanted != variant) {
            continue;
        }
        let depth = args.depth.div_ceil(turn_cost(variant));
        let limits = Limits::default().with_depth(depth);
        let game = Game::from_position(Position::from_fen(variant, &fen)?);
        let roll = (roll != "-").then(|| variant.parse_roll(roll)).transpose()?;
        engine.new_game();
        let analysis = engine.search(&game, roll, &limits, |_| {})?;
        (nodes, time) = (nodes + analysis.nodes, time + analysis.time);
        if !args.json {
            writeln!(out, "{variant:<9} {:>10}  {}", analysis.nodes, game.position())?;
        }
    }
    if let Some(variant) = args.variant.filter(|_| nodes == 0) {
        anyhow::bail!("the benchmark has no positions of {}", variant.full_title());
    }
    let nps = (nodes as f64 / time.as_secs_f64().max(1e-9)) as u64;
    if args.json {
        return Ok(write_json(&mut out, &Total { nodes, nps })?);
    }
    Ok(writeln!(out, "{nodes} nodes {nps} nps")?)
}
