//! `aleator solve`

use std::io::{self, Write};

use anyhow::Context;
use serde_json::{Map, Value, json};

use super::common::{Screen, Side, situation, spinner, write_json};
use super::position::PositionArgs;
use crate::board::Color;
use crate::engine::{Key, Solution, Stop, solve};
use crate::rules::{Position, Roll};

const EXAMPLES: &str = "\
Examples:
  aleator solve --mate 1 --roll 4 --fen 'kr6/pp6/8/8/8/8/8/4K3[N] w - - 0 1'
  aleator solve --mate 2 --variant diced --fen '4k3/8/8/8/4N3/8/8/4K3 w - - 0 1'";

/// Work out the exact chance of a mate, and every move that attains it
///
/// Mate in N is a win within 2N turns, those of both sides counted, when one side plays for just
/// that and the other against it. Draws by repetition, material and the fifty moves are ignored.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The number of moves to mate in
    #[arg(long, value_name = "N")]
    mate: u32,
    /// The roll that has fallen, such as 4, 51 or QP [default: before the roll]
    #[arg(long)]
    roll: Option<String>,
    /// Whose chance to find [default: the side to move]
    #[arg(long = "for", value_name = "SIDE", ignore_case = true)]
    winner: Option<Side>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (game, roll) = args.position.game_and_roll(args.roll.as_deref())?;
    let position = game.position();
    let winner = args.winner.map_or(position.turn(), Color::from);

    let waiting = spinner("Solving");
    let solution = solve(position, roll, winner, args.mate, &Stop::default())?;
    let solution = solution.context("the search was stopped")?;
    drop(waiting);

    let mut out = io::stdout().lock();
    if args.json {
        return Ok(write_json(&mut out, &to_json(&solution))?);
    }
    let board = Screen::detect().board(position, Color::White, None);
    writeln!(out, "{board}{position}\n\n{}", situation(&game, roll))?;
    let (fraction, percent) = (solution.fraction(), 100.0 * solution.chance());
    writeln!(out, "{winner}'s chance of mate in {}: {fraction} ({percent:.4}%)", args.mate)?;
    // With no chance at all, every move is as good as the next.
    if fraction != "0" || winner != position.turn() {
        let heading = if winner == position.turn() { "Key" } else { "Best defence" };
        for key in &solution.keys {
            writeln!(out, "{heading}: {}", describe(key, position, roll, winner))?;
        }
    }
    Ok(())
}

fn describe(key: &Key, position: &Position, roll: Option<Roll>, winner: Color) -> String {
    let san = position.write_san(roll, Some(key.mv));
    let rolls = saving_rolls(key);
    if rolls.is_empty() || position.variant.dice() == 0 {
        san
    } else if rolls.len() == position.variant.rolls().len() {
        format!("{san} (no roll of {}'s is sure to lose)", !winner)
    } else {
        format!("{san} (rolls that can save {}: {})", !winner, rolls.join(" "))
    }
}

fn saving_rolls(key: &Key) -> Vec<String> {
    key.saving_rolls.iter().map(Roll::to_string).collect()
}

fn to_json(solution: &Solution) -> Value {
    let saving = solution.keys.iter().map(|key| (key.mv.to_string(), saving_rolls(key).into()));
    json!({
        "winchance": solution.chance(),
        "fraction": solution.fraction(),
        "keys": solution.keys.iter().map(|key| key.mv.to_string()).collect::<Value>(),
        "saving_rolls": saving.collect::<Map<_, _>>(),
        "nodes": solution.nodes,
    })
}
