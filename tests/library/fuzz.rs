//! Seeded mutations of good input, through every reader. `ALEATOR_FUZZ=100000` tries that many.

use aleator::unstable::fuzz;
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

fn run<T: AsRef<[u8]>>(target: fn(&[u8]), seeds: impl IntoIterator<Item = T>, usual: u64) {
    let seeds: Vec<Vec<u8>> = seeds.into_iter().map(|seed| seed.as_ref().to_vec()).collect();
    let rounds = std::env::var("ALEATOR_FUZZ").map_or(usual, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let mut rng = ChaCha8Rng::seed_from_u64(round);
        let mut bytes = seeds[round as usize % seeds.len()].clone();
        (0..rng.random_range(0..4)).for_each(|_| mutate(&mut bytes, &seeds, &mut rng));
        let shown = || String::from_utf8_lossy(&bytes[..bytes.len().min(3000)]).into_owned();
        assert!(
            std::panic::catch_unwind(|| target(&bytes)).is_ok(),
            "round {round}: {:?}",
            shown()
        );
    }
}

#[test]
fn fens() {
    run(fuzz::fen, cases("positions.jsonl").iter().map(|case| text(case, "fen")), 600);
}

#[test]
fn tokens() {
    let games = cases("games.jsonl");
    let san = "e4 -- 2:Nf3 51:d5 exd5 O-O e8=Q+ N@c7 4:P@e4 1:e4d4 QP:♘c3!?";
    run(fuzz::tokens, games.iter().map(|case| text(case, "tokens")).chain([san]), 1000);
}

#[test]
fn records() {
    let pgn = "[White \"A \\\"B\\\"\"]\n[Variant \"Six Spells\"]\n\n1. Qc3 {[%roll 2] good} e5 $1 {[%roll 1]} \
        (1... d5) 2. Qxe5+ {[%roll 5]} ; so\n1-0\n\n[FEN \"4k3/8/8/8/8/8/8/K6R w - - 0 1\"]\n\n1. Rh2 Z0 2. Rh8+ *";
    let short = "1.(PP)e4 (QR)-- 2.(RR)d4 (KK)e5 3.(BB)Bb5 -- 4.(QB)Bxd7+ (RR)Kxd7 1/2-1/2";
    let json = r#"{"variant":"diced","tags":{"White":"A"},"start":"4k3/8/8/8/8/8/8/K6R w - - 0 1","turns":[{"side":"white","rolls":["42"],"move":"h1e1"}],"result":"*"}"#;
    run(fuzz::records, [include_str!("../data/diced-first-game.txt"), pgn, short, json], 2000);
}

#[test]
fn uci() {
    let seeds = [
        "setoption name UCI_Variant value diced\nposition startpos moves 11:e2e4 54:f2f3\nroll 62\nlegal\ngo wtime 5 btime 5 winc 1 movestogo 3\nstatus\nd",
        "setoption name UCI_Variant value sixspells\nposition fen k7/8/8/8/8/8/8/7K[Qq] w - - 99 7\ngo mate 1\ngo perft 2\nroll\ngo preroll nodes 9\nfen",
        "setoption name MultiPV value 3\nsetoption name Skill Level value 2\ngo depth 2 searchmoves e2e4 d2d4\nstop\nucinewgame\ngo movetime 1",
    ];
    run(fuzz::uci, seeds, 300);
}

#[test]
fn xboard() {
    let seeds = [
        "xboard\nprotover 2\nnew\nvariant diced\noption Seed=3\nlevel 40 0:30 1\ntime 10\nsd 1\npost\nlift e2\nusermove e2e4\nremove\ngo\nping 1",
        "xboard\nnew\nvariant sixspells\nforce\nsetboard k7/8/8/8/8/8/P7/7K[Qq] w - - 0 1\nst 0.001\nusermove Q@c3\nundo\nplayother\nhint\nresult 1-0 {}",
    ];
    run(fuzz::xboard, seeds, 300);
}

#[test]
fn web() {
    let line = r#"{"variant":"diced","fen":"4k3/8/8/8/8/8/8/K6R w - - 0 1","steps":[{"roll":"44","move":"h1h2","overlooked":true},{"roll":"21"}],"ending":null}"#;
    let request = format!(
        r#"{{"line":{line},"roll":"41","ms":5,"level":3,"white":"A","black":"B","tags":[["Site","x"]]}}"#
    );
    run(fuzz::web, [line, &request, "1.(QP)e4 (QR)--"], 2000);
}

#[test]
fn networks() {
    run(fuzz::network, [include_bytes!("../data/format-1.net")], 200);
}
