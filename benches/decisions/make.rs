//! Making a set: seeded self-play, in which the closer decisions are the likelier to be rolled out.

use std::fs::File;
use std::io::Write;

use aleator_analysis::rollout::{RolloutOptions, rollout};
use aleator_engine::search::turn_cost;
use aleator_engine::tablebase::Tablebases;
use aleator_engine::{Engine, Limits, Line};
use aleator_rules::{Dice, Game, Move, Roll, Variant};
use anyhow::{Context, Result};

use super::set::{self, Decision, RolledTurn, SampledGame, Set, stake};

const SEED: u64 = 2401;
/// The search that plays the games, and the one that picks a decision's turns.
const PLAYING_NODES: u64 = 500;
const PICKING_NODES: u64 = 8000;
/// Turns within so many points of the best are rolled out, in an even game.
const WINDOW: f64 = 2.0;
/// A decision is e times less likely to be kept for each so many points between its two best turns.
const CLOSE: f64 = 1.5;
const LEAST_CHANCE: f64 = 0.1;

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

/// Adds games to the set until it has `count`.
pub fn extend(variant: Variant, count: u64) -> Result<()> {
    let path = set::path(variant);
    let mut file = File::options().create(true).append(true).open(&path)?;
    let mut engine = Engine::new();
    engine.set_tablebases(Tablebases::built_in());
    engine.set_hash(8)?;
    for number in Set::read(variant)?.games.len() as u64..count {
        let game = sample_game(&mut engine, variant, number)?;
        file.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
    }
    Ok(())
}

fn sample_game(engine: &mut Engine, variant: Variant, number: u64) -> Result<SampledGame> {
    let recipe = if turn_cost(variant) > 1 { &SEVERAL_MOVES } else { &ONE_MOVE };
    let (mut dice, mut game) = (Dice::with_stream(SEED, number), Game::new(variant));
    let mut sampled = SampledGame { number, rolls: 0, decisions: Vec::new() };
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

    let mut options = RolloutOptions::default();
    options.turns = lines.iter().map(Line::moves).collect();
    (options.games, options.cutoff, options.depth) = (Some(recipe.games), Some(recipe.cutoff), 2);
    let mut roll_out = || {
        options.seed = dice.below(usize::MAX) as u64;
        rollout(engine, game, Some(roll), &options, |_| {})
    };
    let halves = [roll_out()?, roll_out()?];
    let behind = |half: usize, line: &Line| {
        let found = halves[half].moves.iter().find(|turn| turn.moves == line.moves());
        found.map(|turn| 100.0 * turn.behind).context("a turn was not rolled out")
    };
    let turn = |line: &Line| -> Result<RolledTurn> {
        let ahead = |half| anyhow::Ok(rounded(behind(half, &lines[0])? - behind(half, line)?));
        Ok(RolledTurn(Move::list_text(&line.moves()), rounded(lead(line)), [ahead(0)?, ahead(1)?]))
    };
    Ok(Some(Decision {
        fen: game.position().to_string(),
        roll: roll.to_string(),
        weight: rounded(1.0 / (recipe.share * chance)),
        expect: rounded(expect),
        turns: lines.iter().map(turn).collect::<Result<_>>()?,
    }))
}
