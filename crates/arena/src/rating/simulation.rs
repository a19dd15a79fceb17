//! Tests of the statistics on simulated tournaments, whose truth is known.

use aleator_base::Shard;
use aleator_rules::{Dice, Reason, Variant};

use super::adjustment::Scores;
use super::sample::score_of;
use super::sprt::Hypothesis;
use super::{Hypotheses, Pairing, Scoreboard};
use crate::schedule::Schedule;
use crate::summary::{GameSummary, JudgedLuck, Place};

/// A toy game with the features that matter: the first player's chance starts at `truth`, and each
/// of some rolls moves it fairly. The rolls favour a colour, and so opposite players in a pair.
/// The judge sees only part of each swing, with an error that also averages to 0.
fn toy_game(truth: f64, rolls: &[f64], first_is_white: bool, dice: &mut Dice) -> (f64, f64) {
    let (mut chance, mut luck) = (truth, 0.0);
    for &roll in rolls {
        // Games drift apart, after which the same roll no longer means the same.
        let roll = if dice.below(3) == 0 { roll } else { dice.fraction() };
        let roll = if (roll < 0.5) == first_is_white { 1.0 } else { -1.0 };
        let swing = 0.6 * roll * chance.min(1.0 - chance);
        chance += swing;
        luck += 0.9 * swing + 0.01 * roll;
    }
    (f64::from(u8::from(dice.fraction() < chance)), luck)
}

/// Plays pairs until there are `pairs` or a test is decided.
fn simulate(truth: f64, pairs: u64, test: Option<Hypotheses>, dice: &mut Dice) -> Pairing {
    let mut scoreboard = Scoreboard::new(test);
    let schedule = Schedule { pairings: 1, games: 2 * pairs, shard: Shard::WHOLE };
    let place = Place {
        settings: String::new(),
        seed: 0,
        number: 0,
        schedule,
        sequential: false,
        engines: Default::default(),
    };
    for pair in 0..pairs {
        let rolls: [f64; 16] = std::array::from_fn(|_| dice.fraction());
        for (number, white) in [(2 * pair + 1, true), (2 * pair + 2, false)] {
            let (points, luck) = toy_game(truth, &rolls, white, dice);
            scoreboard.add(&GameSummary {
                variant: Variant::Diced,
                players: if white { ["a", ""] } else { ["", "a"] }.map(String::from),
                points: if white { points } else { 1.0 - points },
                reason: Reason::Checkmate,
                luck: Some(JudgedLuck {
                    for_white: if white { luck } else { -luck },
                    judge: String::new(),
                }),
                efforts: Default::default(),
                fingerprint: number,
                place: Some(Place { number, ..place.clone() }),
            });
        }
        if !scoreboard.decided().is_empty() {
            break;
        }
    }
    scoreboard.into_ratings().pairings.remove(0)
}

#[test]
fn margins_cover_the_truth_nineteen_times_in_twenty() {
    const RUNS: usize = 2000;
    let mut dice = Dice::new(1);
    for (truth, pairs) in [
        (0.5, 10),
        (0.5, 50),
        (0.65, 30),
        (0.8, 10),
        (0.85, 50),
        (0.97, 20),
        (0.97, 50),
        (0.99, 10),
        (0.99, 150),
    ] {
        let mut covering = [0; 2];
        for _ in 0..RUNS {
            let mut scores = Scores::default();
            for place in 0..pairs {
                let rolls: [f64; 16] = std::array::from_fn(|_| dice.fraction());
                let games = [true, false].map(|white| toy_game(truth, &rolls, white, &mut dice));
                scores.add(place, games.into_iter());
            }
            for (count, sample) in covering.iter_mut().zip([scores.raw(), scores.adjusted()]) {
                let estimate = sample.estimate();
                *count += usize::from((estimate.score - truth).abs() <= estimate.margin);
            }
        }
        let shares = covering.map(|count| 100.0 * count as f64 / RUNS as f64);
        println!("score {truth}, {pairs} pairs: raw and adjusted margins cover it {shares:?}%");
        let most = if truth == 0.5 && pairs > 10 { 98.0 } else { 100.0 };
        assert!(shares.iter().all(|share| (93.0..=most).contains(share)), "{truth}, {pairs}");
    }
}

#[test]
fn adjustment_keeps_the_mean_and_shrinks_the_variance() {
    for truth in [0.5, 0.7] {
        let pairing = simulate(truth, 50_000, None, &mut Dice::new(2));
        let adjusted = pairing.first.adjusted().estimate();
        assert!((adjusted.score - truth).abs() < 1.5 * adjusted.margin, "{adjusted:?}");
        let [single, paired, adjusted] =
            [pairing.singles, pairing.first.raw(), pairing.first.adjusted()]
                .map(|sample| sample.variance().unwrap());
        assert!((single - truth * (1.0 - truth)).abs() < 0.002, "{single}");
        assert!(paired < single && adjusted < paired / 3.0, "{single} {paired} {adjusted}");
    }
}

#[test]
fn luck_that_the_players_waste_neither_widens_the_margin_nor_moves_the_mean() {
    const RUNS: usize = 4000;
    let mut dice = Dice::new(5);
    // The judge takes the players for equals, and so overrates each roll this many times.
    for (truth, overrating, pairs) in
        [(0.1, 4.0, 30), (0.1, 20.0, 30), (0.1, 4.0, 200), (0.5, 2.0, 30)]
    {
        let (mut errors, mut covering, mut narrowing) = (Vec::new(), 0, 0.0);
        for _ in 0..RUNS {
            let mut scores = Scores::default();
            for place in 0..pairs {
                let rolls: [f64; 16] = std::array::from_fn(|_| dice.fraction());
                let games = [true, false].map(|white| toy_game(truth, &rolls, white, &mut dice));
                let noise = [(); 2].map(|()| (overrating - 1.0) * 0.1 * (dice.fraction() - 0.5));
                let judged = games
                    .iter()
                    .zip(noise)
                    .map(|(game, noise)| (game.0, overrating * game.1 + noise));
                scores.add(place, judged);
            }
            let (raw, adjusted) = (scores.raw().estimate(), scores.adjusted().estimate());
            assert!(adjusted.margin <= raw.margin + 1e-9);
            errors.push(adjusted.score - truth);
            covering += usize::from((adjusted.score - truth).abs() <= adjusted.margin);
            narrowing += adjusted.margin / raw.margin / RUNS as f64;
        }
        let bias = errors.iter().sum::<f64>() / RUNS as f64;
        let spread = (errors.iter().map(|error| error * error).sum::<f64>() / RUNS as f64).sqrt();
        println!(
            "score {truth}, luck overrated {overrating} times, {pairs} pairs: bias {bias:+.4} ± {:.4}, \
             {covering} of {RUNS} margins cover it, at {narrowing:.2} of the raw margin",
            1.96 * spread / (RUNS as f64).sqrt()
        );
        assert!(bias.abs() < spread / 10.0 && covering * 100 > RUNS * 93 && narrowing < 0.95);
    }
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    const RUNS: usize = 1000;
    let mut dice = Dice::new(3);
    for (bounds, rates) in
        [("0,20", [0.05, 0.05]), ("-50,50", [0.05, 0.05]), ("0,25,0.02,0.2", [0.02, 0.2])]
    {
        let test: Hypotheses = bounds.parse().unwrap();
        let cases = [(test.elo0, Hypothesis::H0, rates[0]), (test.elo1, Hypothesis::H1, rates[1])];
        for (elo, right, rate) in cases {
            let mut run = || simulate(score_of(elo), 100_000, Some(test), &mut dice).sprt.unwrap();
            let wrong = (0..RUNS).filter(|_| run().verdict() != Some(right)).count() as f64;
            println!("SPRT {bounds} at {elo} Elo: wrong {wrong} times in {RUNS}");
            let allowed = rate * RUNS as f64;
            assert!(wrong <= allowed + 2.0 * allowed.sqrt(), "{wrong} for {bounds} at {elo}");
        }
    }
}

#[test]
fn the_verdict_does_not_depend_on_the_order_in_which_games_end() {
    let mut dice = Dice::new(4);
    let pairs: Vec<_> =
        (0..400).map(|place| (place, [(0.1 + dice.fraction(), 0.0), (0.5, 0.0)])).collect();
    let run = |order: &mut dyn Iterator<Item = &(u64, [(f64, f64); 2])>| {
        let mut sprt = super::sprt::Sprt::new("0,20".parse().unwrap());
        order.for_each(|&(place, scores)| sprt.add(0, place, scores));
        (sprt.verdict(), sprt.pairs(), sprt.llr())
    };
    let in_order = run(&mut pairs.iter());
    assert!(in_order.0 == Some(Hypothesis::H1) && in_order.1 < 400, "{in_order:?}");
    assert_eq!(run(&mut pairs.iter().rev()), in_order);
}
