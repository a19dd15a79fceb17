//! Making a set: seeded self-play, in which the closer decisions are the likelier to be rolled out.

use std::path::Path;

use aleator_analysis::rollout::{RolloutOptions, rollout};
use aleator_engine::eval::network::Network;
use aleator_engine::search::turn_cost;
use aleator_engine::tablebase::Tablebases;
use aleator_engine::{Engine, Limits, Line, built_in};
use aleator_rules::{Dice, Game, Move, Roll, Variant};
use anyhow::{Context, Result};

use super::set::{Decision, RolledTurn, SampledGame, Set, stake};

const SEED: u64 = 2401;
/// The search that plays the games, and the one that picks a decision's turns.
const PLAYING_NODES: u64 = 500;
const PICKING_NODES: u64 = 8000;
/// Turns within so many points of the best are rolled out, in an even game.
const WINDOW: f64 = 2.0;
/// A decision is e times less likely to be kept for each so many points between its two best turns.
const CLOSE: f64 = 1.5;
const LEAST_CHANCE: f64 = 0.1;
/// The work is saved after so many games.
const CHECKPOINT: usize = 25;

/// What differs where a turn has several moves, and games are short and costly.
struct Recipe {
    /// The share of the rolls that are looked at.
    share: f64,
    most_turns: usize,
    /// For each of the two rollouts: the games for each turn, and the turns in each game.
    games: u64,
    cutoff: u32,
}

const ONE_MOVE: Recipe = Recipe { share: 0.15, most_turns: 4, games: 36, cutoff: 16 };
const SEVERAL_MOVES: Recipe = Recipe { share: 0.3, most_turns: 5, games: 18, cutoff: 5 };

impl Recipe {
    fn of(variant: Variant) -> &'static Recipe {
        if turn_cost(variant) > 1 { &SEVERAL_MOVES } else { &ONE_MOVE }
    }
}

fn new_engine() -> Result<Engine> {
    let mut engine = Engine::new();
    engine.set_tablebases(Tablebases::built_in());
    engine.set_hash(8)?;
    Ok(engine)
}

/// The name of this build's network.
pub fn network(variant: Variant) -> Result<String> {
    Ok(built_in(variant).context("the game has no network")?.name())
}

/// Adds games to the set until it has `count`.
pub fn extend(variant: Variant, count: u64) -> Result<()> {
    let (mut set, mut engine) = (Set::read_or_begin(variant)?, new_engine()?);
    for number in set.games.len() as u64..count {
        set.games.push(sample_game(&mut engine, variant, number)?);
        if set.games.len() % CHECKPOINT == 0 {
            set.save()?;
        }
    }
    set.save()
}

/// Replaces the older of each decision's rollouts by one with the network in `file`, or else this build's,
/// unless it has one. Rollouts share their network's mistakes, so only a set that both have played is fair
/// to two networks.
pub fn roll_again(variant: Variant, file: Option<&Path>) -> Result<()> {
    let (mut set, mut engine, mut network) =
        (Set::read(variant)?, new_engine()?, network(variant)?);
    if let Some(file) = file {
        engine.load_network(file)?;
        network = Network::load_for(file, variant)?.name();
    }
    for index in 0..set.games.len() {
        let SampledGame { number, networks, decisions, .. } = &mut set.games[index];
        if networks.contains(&network) {
            continue;
        }
        let mut dice = Dice::with_stream(u64::from_str_radix(&network, 16)?, *number);
        for decision in decisions {
            let (position, roll) = decision.question(variant)?;
            let turns = decision.turns.iter().map(|turn| Ok(turn.play()?.to_vec()));
            let turns: Vec<_> = turns.collect::<Result<_>>()?;
            let leads = roll_out(&engine, &Game::from_position(position), roll, &turns, &mut dice)?;
            for (turn, lead) in decision.turns.iter_mut().zip(leads) {
                turn.2 = [turn.2[1], lead];
            }
        }
        *networks = [networks[1].clone(), network.clone()];
        if index % CHECKPOINT == 0 {
            set.save()?;
        }
    }
    set.save()
}

/// How many points each turn is ahead of the first.
fn roll_out(
    engine: &Engine,
    game: &Game,
    roll: Roll,
    turns: &[Vec<Move>],
    dice: &mut Dice,
) -> Result<Vec<f64>> {
    let (recipe, mut options) = (Recipe::of(game.variant()), RolloutOptions::default());
    (options.turns, options.seed) = (turns.to_vec(), dice.below(usize::MAX) as u64);
    (options.games, options.cutoff, options.depth) = (Some(recipe.games), Some(recipe.cutoff), 2);
    // A move that only a search finds may need a search to follow it up.
    options.searched_turns = recipe.cutoff;
    let rolled = rollout(engine, game, Some(roll), &options, |_| {})?.moves;
    let behind = |moves: &Vec<Move>| {
        let found = rolled.iter().find(|turn| turn.moves == *moves);
        found.map(|turn| 100.0 * turn.behind).context("a turn was not rolled out")
    };
    turns.iter().map(|moves| Ok(rounded(behind(&turns[0])? - behind(moves)?))).collect()
}

fn sample_game(engine: &mut Engine, variant: Variant, number: u64) -> Result<SampledGame> {
    let (recipe, network) = (Recipe::of(variant), network(variant)?);
    let networks = [network.clone(), network];
    let (mut dice, mut game) = (Dice::with_stream(SEED, number), Game::new(variant));
    let mut sampled = SampledGame { number, rolls: 0, networks, decisions: Vec::new() };
    engine.new_game();
    while game.outcome().is_none() {
        let roll = dice.roll(variant);
        sampled.rolls += 1;
        if dice.fraction() < recipe.share {
            let alone = Game::from_position(*game.position());
            sampled.decisions.extend(decision(engine, &alone, roll, recipe, &mut dice)?);
        }
        let limits = Limits::default().with_nodes(PLAYING_NODES);
        let best = engine.search(&game, Some(roll), &limits, |_| {})?.lines[0].moves();
        game.play_moves(roll, &best)?;
    }
    Ok(sampled)
}

fn rounded(value: f64) -> f64 {
    (100.0 * value).round() / 100.0
}

fn decision(
    engine: &mut Engine,
    game: &Game,
    roll: Roll,
    recipe: &Recipe,
    dice: &mut Dice,
) -> Result<Option<Decision>> {
    let limits = Limits::default().with_nodes(PICKING_NODES).with_lines(recipe.most_turns);
    let analysis = engine.search(game, Some(roll), &limits, |_| {})?;
    let (mut lines, expect) = (analysis.lines, 100.0 * analysis.score.expect());
    if lines.len() < 2 || analysis.from_tables || analysis.score.mate().is_some() {
        return Ok(None);
    }
    let lead = |line: &Line| 100.0 * line.score.expect() - expect;
    let stake = stake(expect);
    let chance = (stake * (lead(&lines[1]) / (CLOSE * stake)).exp()).max(LEAST_CHANCE);
    if dice.fraction() >= chance {
        return Ok(None);
    }
    lines.truncate(lines.partition_point(|line| lead(line) > -WINDOW * stake).max(2));

    let turns: Vec<_> = lines.iter().map(Line::moves).collect();
    let mut half = || roll_out(engine, game, roll, &turns, dice);
    let halves = [half()?, half()?];
    let turn = |(index, line): (usize, &Line)| {
        let leads = halves.each_ref().map(|half| half[index]);
        RolledTurn(Move::list_text(&turns[index]), rounded(lead(line)), leads)
    };
    Ok(Some(Decision {
        fen: game.position().to_string(),
        roll: roll.to_string(),
        weight: rounded(1.0 / (recipe.share * chance)),
        expect: rounded(expect),
        turns: lines.iter().enumerate().map(turn).collect(),
    }))
}
