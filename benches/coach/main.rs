//! How good the coach's advice is: `cargo bench --bench coach`, or `-- reasons` for one part.
//! `COACH_SCALE=0.5` halves the samples.
//! `tests/library/coach.rs` makes the same checks at a small size.

mod checks;

use aleator::{Limits, MoveMark, Piece, Variant};

use self::checks::exact::Ending;
use self::checks::money::{self, Player};
use self::checks::{recount, seeded, tutor};

/// Nothing was tuned on this seed.
const SEED: u64 = 2027;

fn main() {
    let parts: [(&str, fn()); 4] =
        [("reasons", reasons), ("endings", endings), ("money", money), ("tutor", tutor)];
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("{name}");
            part();
        }
    }
}

/// The default review of a game with several moves a turn would take an hour here.
fn depth(variant: Variant) -> u32 {
    if variant.moves_per_turn() > 1 { 2 } else { 3 }
}

/// The size of a sample.
fn scaled(size: usize) -> usize {
    let scale = std::env::var("COACH_SCALE").map_or(1.0, |scale| scale.parse().expect("a number"));
    (size as f64 * scale).ceil() as usize
}

/// `part` of `whole`, with its 95% margin.
fn share(part: usize, whole: usize) -> String {
    let (chance, count) = (part as f64 / whole as f64, whole as f64);
    let margin = 1.96 * (chance * (1.0 - chance) / count).sqrt();
    format!("{part} of {whole} ({:.0}% ± {:.0})", 100.0 * chance, 100.0 * margin)
}

fn reasons() {
    for variant in Variant::with_dice() {
        let (depth, mut rows) = (depth(variant), Vec::new());
        let is_cheap = variant.moves_per_turn() == 1;
        for error in seeded::errors(variant, SEED, depth).take(scaled(200)) {
            let counts = recount::check(&error);
            let held = counts.then(|| recount::share(&error, depth - 1) / error.cost());
            assert!(held.is_none_or(|share| share >= 0.5), "{held:?} {}", error.costly);
            let deeper =
                counts && is_cheap && recount::share(&error, depth + 1) >= error.cost() / 2.0;
            rows.push((MoveMark::of(error.cost()), error.has_reason(), counts, deeper));
        }
        let count =
            |is: &dyn Fn(&(_, bool, bool, bool)) -> bool| rows.iter().filter(|row| is(row)).count();
        let blunder = Some(MoveMark::Blunder);
        println!(
            "  {variant}: a reason for {} errors and {} blunders; it counts rolls for {} blunders",
            share(count(&|row| row.1), rows.len()),
            share(count(&|row| row.0 == blunder && row.1), count(&|row| row.0 == blunder)),
            count(&|row| row.0 == blunder && row.2),
        );
        if is_cheap {
            let kept = share(count(&|row| row.3), count(&|row| row.2));
            println!(
                "    searched two turns deeper, the rolls of {kept} still carry half the cost"
            );
        }
    }
}

fn endings() {
    let kings = Ending::of_kings();
    let report = |name: &str, ending: &Ending| {
        let errors = ending.errors(SEED, scaled(8));
        let most = errors.iter().copied().fold(0.0, f64::max);
        println!("  {name}: {} equities are out by {most:.4} at most", errors.len());
    };
    report("kings", &kings);
    for piece in [Piece::Knight, Piece::Rook] {
        report(&piece.to_string(), &Ending::with(piece, &kings));
    }
}

fn money() {
    let rival = money::best_thresholds(&money::games(SEED + 1, scaled(1000)));
    let games = money::games(SEED, scaled(2000));
    println!("  the best thresholds are {rival:?}");
    for (name, adjusted) in [("as they fell", false), ("with the luck taken out", true)] {
        let (mean, margin) = money::winnings(&games, Player::Advised, rival, adjusted);
        println!("  {name}, the advice wins {mean:+.4} ± {margin:.4} stakes a game");
    }
}

fn tutor() {
    for variant in Variant::with_dice() {
        let limits = Limits::default().with_depth(depth(variant));
        let [turns, warned, differing] = tutor::against_review(variant, SEED, scaled(300), &limits);
        println!(
            "  {variant}: {warned} warnings in {turns} turns, and {differing} differ from the review"
        );
    }
}
