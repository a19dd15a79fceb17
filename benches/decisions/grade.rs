//! Asking versions of the engine about every decision, and adding up what their choices lose.
//!
//! A rollout's noise has nothing to do with a version's choice, so the difference between two versions
//! has no bias. But the best of several noisy values is too high, so the distance from perfect play
//! needs a model, and is rough.

use std::time::{Duration, Instant};

use aleator_analysis::Sample;
use aleator_arena::{Examinee, Launcher, Spec};
use aleator_engine::tablebase::Tablebases;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Dice, Game, Play, Variant};
use anyhow::{Context, Result};

use super::set::{Decision, Set, stake};

/// Near an even score.
const ELO_A_POINT: f64 = 6.95;
/// The search that judges a turn which was not rolled out.
const JUDGING_NODES: u64 = 10_000;
const DRAWS: usize = 200;

/// Prints each version's loss, and how the first stands against the others.
pub fn compare(set: &Set, versions: &[&str]) -> Result<()> {
    let own = [format!("cmd={}", env!("CARGO_BIN_EXE_aleator"))];
    let read =
        |version: &&str| Spec::read(&shlex::split(version).context("a quote is open")?, &own);
    let specs: Vec<Spec> = versions.iter().map(read).collect::<Result<_>>()?;
    let launchers: Vec<Launcher> = specs.iter().map(Launcher::find).collect::<Result<_>>()?;
    let start = |(spec, launcher)| Examinee::start(spec, launcher, set.variant);
    let mut engines: Vec<_> = specs.iter().zip(&launchers).map(start).collect::<Result<_>>()?;
    let mut judge = Engine::new();
    judge.set_tablebases(Tablebases::built_in());

    // For each game, each version's points above the turns that the set lists first.
    let mut leads = vec![vec![0.0; engines.len()]; set.games.len()];
    let mut times = vec![Duration::ZERO; engines.len()];
    for (game, leads) in set.games.iter().zip(&mut leads) {
        for decision in &game.decisions {
            let (position, roll) = decision.question(set.variant)?;
            for ((engine, lead), time) in engines.iter_mut().zip(leads.iter_mut()).zip(&mut times) {
                let began = Instant::now();
                let play = engine.play(&position, roll).with_context(|| decision.fen.clone())?;
                *time += began.elapsed();
                *lead += decision.weight * lead_of(&mut judge, set.variant, decision, play)?;
            }
        }
    }

    let sample = |points: &dyn Fn(&[f64]) -> f64, per_roll: bool| {
        let mut sample = Sample::default();
        for (game, leads) in set.games.iter().zip(&leads) {
            // Each game has the turns of two players.
            sample.add(points(leads), if per_roll { game.rolls.into() } else { 2.0 });
        }
        (sample.mean(), sample.margin(0.0).unwrap_or(f64::INFINITY))
    };
    let decisions: usize = set.games.iter().map(|game| game.decisions.len()).sum();
    println!("{decisions} decisions from {} games of {}", set.games.len(), set.variant);
    let rolls: f64 = set.games.iter().map(|game| f64::from(game.rolls)).sum();
    let (regret, doubt) = regret_of_first_turns(set);
    let (regret, doubt) = (regret / rolls, doubt / rolls);
    let elo = ELO_A_POINT * rolls / (2 * set.games.len()) as f64;
    for (index, version) in versions.iter().enumerate() {
        let (lead, margin) = sample(&|leads| leads[index], true);
        let (loss, margin) = (regret - lead, margin.hypot(doubt));
        println!(
            "{version}: loses {loss:.3} ± {margin:.3} points a roll, or {:.0} ± {:.0} Elo, in {:.2} ms a decision",
            elo * loss,
            elo * margin,
            1e3 * times[index].as_secs_f64() / decisions as f64
        );
    }
    for (index, version) in versions.iter().enumerate().skip(1) {
        let (gain, margin) = sample(&|leads| ELO_A_POINT * (leads[0] - leads[index]), false);
        println!("{} against {version}: {gain:+.1} ± {margin:.1} Elo", versions[0]);
    }
    Ok(())
}

/// How many points a turn is ahead of the decision's first.
fn lead_of(judge: &mut Engine, variant: Variant, decision: &Decision, play: Play) -> Result<f64> {
    let (position, roll) = decision.question(variant)?;
    for turn in &decision.turns {
        if position.is_same_turn(roll, &turn.play()?, &play) {
            return Ok(turn.lead());
        }
    }
    let both = vec![decision.turns[0].play()?.to_vec(), play.to_vec()];
    let limits = Limits::default().with_nodes(JUDGING_NODES).among(both);
    judge.new_game();
    let lines = judge.search(&Game::from_position(position), Some(roll), &limits, |_| {})?.lines;
    let gap = 100.0 * (lines[0].score.expect() - lines[1].score.expect());
    Ok(if lines[0].play() == play { gap } else { -gap })
}

/// The points that the turns listed first lose in all the games, and the margin of that.
///
/// Both rollouts differ from the search by its error and by their own noise, and only the error is in
/// their covariance. Errors of that size are then drawn at random, to see what trusting the search costs.
fn regret_of_first_turns(set: &Set) -> (f64, f64) {
    let mut variance = Sample::default();
    let decisions = || set.games.iter().flat_map(|game| &game.decisions);
    for decision in decisions() {
        let stake = stake(decision.expect);
        let close = decision.turns[1..].iter().filter(|turn| turn.1 > -3.0 * stake);
        let products = close.clone().map(|turn| (turn.2[0] - turn.1) * (turn.2[1] - turn.1));
        variance.add(products.sum(), close.count() as f64 * stake * stake);
    }
    let regret = |variance: f64| {
        // A gap has the errors of two turns.
        let (spread, mut dice) = ((variance.max(0.0) / 2.0).sqrt(), Dice::new(1));
        let mut normal = || (0..12).map(|_| dice.fraction()).sum::<f64>() - 6.0;
        let mut draw = |decision: &Decision| {
            let error = spread * stake(decision.expect);
            let values: Vec<f64> =
                decision.turns.iter().map(|it| it.1 + error * normal()).collect();
            decision.weight * (values.iter().copied().fold(f64::MIN, f64::max) - values[0])
        };
        decisions().flat_map(|it| [it; DRAWS]).map(&mut draw).sum::<f64>() / DRAWS as f64
    };
    let (mean, margin) = (variance.mean(), variance.margin(0.0).unwrap_or(0.0));
    (regret(mean), (regret(mean + margin) - regret(mean - margin)) / 2.0)
}
