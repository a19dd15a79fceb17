//! `aleator bench`: a fixed set of searches, whose node count signs the engine's behaviour.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use super::common::write_json;
use crate::engine::{Engine, Limits};
use crate::game::Game;
use crate::rules::Position;
use crate::rules::Variant::{self, Chess, Diced, SixSpells};

/// Search fixed positions, and print the nodes visited and the speed
///
/// The node count is the same on every machine, and changes only when the search or a network does.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  aleator bench --depth 6")]
pub(super) struct Args {
    /// How many turns deep to search
    #[arg(long, default_value_t = 5)]
    depth: u32,
    /// Print one JSON object: nodes and nps
    #[arg(long)]
    json: bool,
}

const BUSY: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq";

/// Each with its roll, or none to search before the roll.
const POSITIONS: [(Variant, &str, Option<&str>); 11] = [
    (Diced, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", Some("21")),
    (Diced, BUSY, None),
    (Diced, "1rb1kbr1/ppp2p2/2p1n1pp/4p3/3P4/8/PPP2PPP/RNBQR1K1 w", Some("55")),
    (Diced, "5bkr/p4p1p/2p2p2/4P1B1/8/1n4P1/4KP1P/4R3 w", Some("43")),
    (Diced, "1k4r1/2p2p2/pr6/1p4p1/3B4/2K1P3/PPP2nPP/4R1R1 b", None),
    (SixSpells, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", Some("2")),
    (SixSpells, BUSY, None),
    (SixSpells, "rnbk1b1r/1pp1p1pp/B2p1n2/8/4P3/N5P1/PPP3P1/R1B1K1NR[QPPqpp] b", Some("4")),
    (SixSpells, "r3kb1r/1pp2ppp/pbnppn2/8/7P/N1PPPP2/PP1KQ1P1/R1B2BNR[q] b kq", Some("3")),
    (SixSpells, "8/8/k4p2/1p6/1p3n2/1K4PP/8/7R[QRBBNNPPPPPPqrrbbnppppp] b", None),
    (Chess, BUSY, Some("0")),
];

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let (mut engine, limits) =
        (Engine::new(), Limits { depth: Some(args.depth), ..Limits::default() });
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (variant, fen, roll) in POSITIONS {
        let game = Game::from_position(Position::from_fen(variant, fen)?);
        let roll = roll.map(|roll| variant.parse_roll(roll)).transpose()?;
        engine.new_game();
        let analysis = engine.search(&game, roll, &limits, |_| {})?;
        (nodes, time) = (nodes + analysis.nodes, time + analysis.time);
        if !args.json {
            writeln!(out, "{variant:<9} {:>10}  {}", analysis.nodes, game.position())?;
        }
    }
    let nps = (nodes as f64 / time.as_secs_f64().max(1e-9)) as u64;
    if args.json {
        return Ok(write_json(&mut out, &json!({ "nodes": nodes, "nps": nps }))?);
    }
    Ok(writeln!(out, "{nodes} nodes {nps} nps")?)
}
