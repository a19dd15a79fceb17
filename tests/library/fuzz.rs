//! Seeded mutations of good input, through every reader. `ALEATOR_FUZZ=100000` tries that many.

use std::fs;

use aleator_readers as fuzz;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::{cases, text};

const ODDITIES: [&str; 16] = [
    "0",
    "-1",
    "65535",
    "4294967295",
    "99999999999999999999",
    " ",
    "\n",
    "\r",
    "é",
    "–",
    "\u{feff}",
    "[",
    "{",
    "(",
    "\"",
    "--",
];

fn mutate(bytes: &mut Vec<u8>, seeds: &[Vec<u8>], rng: &mut ChaCha8Rng) {
    let donor = &seeds[rng.random_range(0..seeds.len())];
    let from = rng.random_range(0..donor.len());
    let length = if rng.random() { 1 } else { rng.random_range(1..20) };
    // The start of a file, where its header is, gets more than its share.
    let reach = if rng.random_ratio(1, 8) { bytes.len().min(20) } else { bytes.len() };
    let at = rng.random_range(0..=reach);
    let (removed, added) = match rng.random_range(0..6) {
        0 => (length, Vec::new()),
        1 => (1, vec![rng.random()]),
        2 => (rng.random_range(0..2), ODDITIES[rng.random_range(0..ODDITIES.len())].into()),
        3 => (0, donor[from..].iter().take(length).copied().collect()),
        _ => (length, donor[from..].iter().take(length).copied().collect()),
    };
    bytes.splice(at..bytes.len().min(at + removed), added);
}

/// The samples that `fuzz/run` starts from too.
fn seeds(reader: &str) -> impl Iterator<Item = Vec<u8>> {
    let folder = format!("{}/tests/data/seeds/{reader}", env!("CARGO_MANIFEST_DIR"));
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| fs::read(path).unwrap())
}

/// Some of the changed inputs must be accepted, or the checks of what is accepted are never made.
fn run<T: AsRef<[u8]>>(target: fn(&[u8]) -> bool, seeds: impl IntoIterator<Item = T>, usual: u64) {
    let seeds: Vec<Vec<u8>> = seeds.into_iter().map(|seed| seed.as_ref().to_vec()).collect();
    let rounds = std::env::var("ALEATOR_FUZZ").map_or(usual, |rounds| rounds.parse().unwrap());
    let (mut accepted, mut refused) = (0, 0);
    for round in 0..rounds {
        let mut rng = ChaCha8Rng::seed_from_u64(round);
        let mut bytes = seeds[round as usize % seeds.len()].clone();
        (0..rng.random_range(0..4)).for_each(|_| mutate(&mut bytes, &seeds, &mut rng));
        let shown = || String::from_utf8_lossy(&bytes[..bytes.len().min(3000)]).into_owned();
        match std::panic::catch_unwind(|| target(&bytes)) {
            Ok(true) => accepted += u32::from(!seeds.contains(&bytes)),
            Ok(false) => refused += 1,
            Err(_) => panic!("round {round}: {:?}", shown()),
        }
    }
    assert!(accepted > 0 && refused > 0, "{accepted} accepted, and {refused} refused");
}

#[test]
fn fens() {
    let positions = [cases("positions.jsonl"), cases("threedice-positions.jsonl")].concat();
    let fens = positions.iter().map(|case| text(case, "fen").into());
    run(fuzz::fen, fens.chain(seeds("fen")), 600);
}

#[test]
fn games() {
    run(fuzz::games, seeds("games"), 400);
}

#[test]
fn problems() {
    run(fuzz::problems, seeds("problems"), 600);
}

#[test]
fn tokens() {
    let games = cases("games.jsonl");
    let played = games.iter().map(|case| text(case, "tokens").into());
    run(fuzz::tokens, played.chain(seeds("tokens")), 1000);
}

#[test]
fn records() {
    let first_game = include_bytes!("../data/diced-first-game.txt").into();
    run(fuzz::records, seeds("records").chain([first_game]), 2000);
}

#[test]
fn uci() {
    run(fuzz::uci, seeds("uci"), 300);
}

#[test]
fn xboard() {
    run(fuzz::xboard, seeds("xboard"), 300);
}

#[test]
fn web() {
    run(fuzz::web, seeds("web"), 2000);
}

#[test]
fn networks() {
    run(fuzz::network, [include_bytes!("../data/format-1.net")], 200);
    run(fuzz::network, [include_bytes!("../data/format-2.net")], 40);
    run(fuzz::network, [include_bytes!("../data/format-3.net")], 40);
}

#[test]
fn tables() {
    run(fuzz::table, [include_bytes!("../data/format-1.table")], 30);
}

#[test]
fn rollout_shards() {
    run(fuzz::rollout, [include_bytes!("../data/format-1.rollout.json")], 2000);
}

#[test]
fn playtests() {
    run(fuzz::playtest, seeds("playtest"), 120);
}
