//! The speed of each part of a search, for telling whether a change helps: `cargo bench --bench
//! parts`. Criterion compares each run with the one before.

use std::hint::black_box;

use aleator::unstable::bench::{evaluation_job, generation_job};
use aleator::{Engine, Game, Limits, Position, Variant};
use criterion::{Criterion, Throughput};

const GAMES: [Variant; 2] = [Variant::Diced, Variant::SixSpells];
const MIDDLEGAME: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq";

/// A job that searches a busy middlegame before the roll, and gives its nodes.
fn search_job(variant: Variant) -> impl FnMut() -> (usize, i64) {
    let game = Game::from_position(Position::from_fen(variant, MIDDLEGAME).unwrap());
    let (mut engine, mut limits) = (Engine::new(), Limits::default());
    limits.depth = Some(4);
    move || {
        engine.new_game();
        let analysis = engine.search(&game, None, &limits, |_| {}).unwrap();
        (analysis.nodes as usize, analysis.score.centipawns().into())
    }
}

/// Times a job in each game, by the number of things that it says it has done.
fn measure<J: FnMut() -> (usize, i64)>(
    criterion: &mut Criterion,
    name: &str,
    job: fn(Variant) -> J,
) {
    let mut group = criterion.benchmark_group(name);
    for variant in GAMES {
        let mut job = job(variant);
        group.throughput(Throughput::Elements(job().0 as u64));
        group.bench_function(variant.to_string(), |bencher| bencher.iter(|| black_box(job())));
    }
    group.finish();
}

fn main() {
    let criterion = &mut Criterion::default().sample_size(20).configure_from_args();
    measure(criterion, "move generation", generation_job);
    measure(criterion, "evaluation", |variant| evaluation_job(variant, true));
    measure(criterion, "search", search_job);
    criterion.final_summary();
}
