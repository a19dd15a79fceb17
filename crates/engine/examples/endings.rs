//! How far networks are from the endgame tables, with no search, on random positions.
//!
//!     cargo run --release -p aleator-engine --example endings -- diced TABLES a.net b.net

use std::ops::Range;
use std::path::Path;

use aleator_base::Stop;
use aleator_engine::Score;
use aleator_engine::eval::Evaluator;
use aleator_engine::eval::network::Network;
use aleator_engine::search::evaluate;
use aleator_engine::tablebase::{TableSet, Tablebases};
use aleator_rules::{Dice, Piece, Position, Variant, scattered};
use anyhow::{Result, bail};

/// Training gives each game a stream of its seed, and never gets to this one.
const STREAM: u64 = 1 << 60;
const TRIES: usize = 6000;
const CLOCKS: [Range<usize>; 4] = [0..21, 21..60, 60..90, 90..100];

/// Positions with so many `men` besides the kings, and their exact expected scores.
fn endings(
    variant: Variant,
    tables: &TableSet,
    men: usize,
    clocks: Range<usize>,
) -> Vec<(Position, f64)> {
    let mut dice = Dice::with_stream(1, STREAM);
    let ending = |_| {
        let mut position = scattered(variant, men, &Piece::RESERVE, &mut dice);
        position.board_mut().halfmove_clock = (clocks.start + dice.below(clocks.len())) as u16;
        Some((position, Score::of(tables.value(position.board())?).expect()))
    };
    (0..TRIES).filter_map(ending).collect()
}

/// The mean error in points with its 95% margin, and the worst.
fn summary(evaluator: &mut Evaluator, endings: &[(Position, f64)]) -> String {
    let error =
        |(position, truth): &_| 100.0 * f64::abs(evaluate(evaluator, position).expect() - truth);
    let (errors, count): (Vec<f64>, _) =
        (endings.iter().map(error).collect(), endings.len() as f64);
    let mean = errors.iter().sum::<f64>() / count;
    let variance = errors.iter().map(|error| (error - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let (margin, worst) =
        (1.96 * (variance / count).sqrt(), errors.into_iter().fold(0.0, f64::max));
    format!("{mean:6.2} ± {margin:.2} (worst {worst:4.1})")
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [variant, folder, files @ ..] = &arguments[..] else {
        bail!("name a game, a folder of tables and some networks")
    };
    let variant = Variant::open(variant)?;
    let start = Position::start(variant);
    let tables = Tablebases::in_folder(folder).for_playouts(&start, None, &Stop::default())?;
    let load =
        |file| Ok(Evaluator::with_network(Network::load_for(Path::new(file), variant)?.into()));
    let mut evaluators = files.iter().map(load).collect::<Result<Vec<_>>>()?;
    for (men, clocks) in [1, 2].into_iter().flat_map(|men| CLOCKS.map(|clocks| (men, clocks))) {
        let endings = endings(variant, &tables, men, clocks.clone());
        if endings.len() > 1 {
            let errors: Vec<_> = evaluators.iter_mut().map(|it| summary(it, &endings)).collect();
            println!(
                "{} men, clocks {:2} to {}: {}",
                men + 2,
                clocks.start,
                clocks.end - 1,
                errors.join("  ")
            );
        }
    }
    Ok(())
}
