//! `aleator perft`

use std::io::{self, Write};
use std::time::Instant;

use aleator_base::Stop;
use serde::Serialize;

use super::common::{spinner, write_json};
use super::position::PositionArgs;

const EXAMPLES: &str = "\
Examples:
  aleator perft 3 --variant diced
  aleator perft 2 --variant sixspells --moves '2:Qc3' --divide";

/// Count the sequences of rolls and moves, to check or time the move generator
///
/// Each of the 6, 21 or 56 distinct rolls counts once with each move that it allows, or once if it
/// allows none; in mid-turn the dice left are the one roll. Draws by repetition, material and the
/// fifty moves are ignored.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The length of the sequences, in tokens: a roll with one move, or with none
    depth: u32,
    /// Also give the count under each first roll and move
    #[arg(long)]
    divide: bool,
    /// Print one JSON object a line, the total last
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

// A count may be too large for `serde_json::Value`.
#[derive(Serialize)]
struct Branch {
    token: String,
    nodes: u128,
}

#[derive(Serialize)]
struct Total {
    depth: u32,
    nodes: u128,
    seconds: f64,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let position = *args.position.game()?.position();
    let (waiting, started, mut branches) = (spinner("Counting"), Instant::now(), Vec::new());
    let nodes = position.perft_by_token(args.depth, &Stop::default(), |token, nodes| {
        branches.extend(args.divide.then(|| Branch { token: token.to_string(), nodes }));
    })?;
    let (nodes, seconds) = (nodes.unwrap_or_default(), started.elapsed().as_secs_f64());
    drop(waiting);

    let mut out = io::stdout().lock();
    if args.json {
        branches.iter().try_for_each(|branch| write_json(&mut out, branch))?;
        return Ok(write_json(&mut out, &Total { depth: args.depth, nodes, seconds })?);
    }
    branches.iter().try_for_each(|branch| writeln!(out, "{}: {}", branch.token, branch.nodes))?;
    let speed = nodes as f64 / seconds.max(1e-9) / 1e6;
    writeln!(out, "Time: {seconds:.3} s, {speed:.1} million nodes a second")?;
    Ok(writeln!(out, "Nodes searched: {nodes}")?)
}
