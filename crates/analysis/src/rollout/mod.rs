//! Rollouts: a position, or each of its candidate moves, played out many times with the luck taken
//! out and the same dice for all.
//!
//! Games are numbered, and each follows from the seed and its number alone. They are played in
//! batches of fixed sizes, between which moves are dropped and margins looked at. So the answer
//! does not depend on the number of threads.

mod game;
mod shard;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::time::Duration;

use aleator_base::host::Instant;
use aleator_base::{Result, Shard, Stop, lock, refuse};
use aleator_engine::playout::Playout;
use aleator_engine::search::turn_cost;
use aleator_engine::tablebase::TableSet;
use aleator_engine::{Engine, Limits, Line};
use aleator_rules::{Game, Move, Position, Roll, Variant};

use self::game::{Plan, STRATUM};
pub use self::shard::{MAX_SHARD_BYTES, RolloutShard};
use self::tally::Tally;
pub use self::tally::{RolledMove, Rollout};

pub const MAX_GAMES: u64 = 10_000_000;
pub(crate) const MAX_ROLLOUT_DEPTH: u32 = 6;
/// Where a rollout stops if it is given no limit.
const DEFAULT_MARGIN: f64 = 0.003;
/// The same where turns have several moves, and a game takes ten times as long.
const COSTLY_MARGIN: f64 = 0.01;
/// Fewer games say too little about their own spread to stop or to drop a move on.
const LEAST_GAMES: u64 = 4 * STRATUM;
/// The search that picks the candidates: its size, the most that it picks, and how far behind the
/// best they may be.
const CHOOSING_NODES: u64 = 100_000;
const MOST_CHOSEN: usize = 5;
const CHOOSING_WINDOW: f64 = 0.03;
/// With more men, so few games reach an endgame table that loading them all would not repay.
const MEN_NEAR_TABLES: u32 = 10;
/// With more men than this, moves are compared over so many turns. Later turns would treble the
/// noise in a gap, and have little to say about it. In an ending they may decide it.
const MIDDLEGAME_MEN: u32 = 12;
const HORIZON: u32 = 24;

/// What to roll out and when to stop. The first limit reached ends it; with none it stops at a
/// margin of 0.003, or of 0.01 where a turn has several moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RolloutOptions {
    /// With a roll, the moves to compare. Empty means the search's best few.
    pub candidates: Vec<Move>,
    /// Further candidates, where a turn has several moves. One that is only the start of a turn, as
    /// each of `candidates` is there, is finished as the search would finish it.
    pub turns: Vec<Vec<Move>>,
    /// How many games to play for each move, at most ten million.
    pub games: Option<u64>,
    /// Stops once the margin of every move still played, and of its gap, is this small.
    pub margin: Option<f64>,
    /// How long to play.
    pub time: Option<Duration>,
    /// Ends the rollout when set.
    pub stop: Stop,
    /// The seed of the dice.
    pub seed: u64,
    /// How many turns at the start of each game are searched. Later ones look one turn ahead.
    /// Where a turn has several moves, this and `depth` are halved, rounding up.
    pub searched_turns: u32,
    /// How many turns deep those are searched, from 1 to 6.
    pub depth: u32,
    /// Ends each game after so many turns, at the engine's estimate. That is quicker, but the
    /// margins then leave out the error of the estimate.
    pub cutoff: Option<u32>,
    /// Compares moves over whole games in a middlegame too, where the first 24 turns are the rule.
    pub whole_games: bool,
    /// Whether moves that are clearly behind go on being played.
    pub keep_all: bool,
    pub(crate) shard: Shard,
}

impl Default for RolloutOptions {
    fn default() -> RolloutOptions {
        RolloutOptions {
            candidates: Vec::new(),
            turns: Vec::new(),
            games: None,
            margin: None,
            time: None,
            stop: Stop::default(),
            seed: 1,
            searched_turns: 2,
            depth: 3,
            cutoff: None,
            whole_games: false,
            keep_all: false,
            shard: Shard::WHOLE,
        }
    }
}

impl RolloutOptions {
    /// Plays only one part of the games.
    #[doc(hidden)]
    pub fn set_shard(&mut self, shard: Shard) {
        self.shard = shard;
    }

    /// The turns over which the moves of a position are compared, unless that is the whole game.
    pub fn horizon(&self, position: &Position) -> Option<u32> {
        // Few games in which the king can be taken last so long.
        let is_middlegame =
            position.board().occupied().len() > MIDDLEGAME_MEN && !position.rules().takes_king();
        (is_middlegame && !self.whole_games && self.cutoff.is_none()).then_some(HORIZON)
    }

    /// How deep a game's turn is searched, counted from 0.
    fn depth_at(&self, variant: Variant, turn: u32) -> u32 {
        let scale = turn_cost(variant);
        if turn < self.searched_turns.div_ceil(scale) { self.depth.div_ceil(scale) } else { 1 }
    }

    fn check(&self) -> Result<()> {
        if let Some(games) = self.games.filter(|games| !(1..=MAX_GAMES).contains(games)) {
            refuse!(Limit, "a rollout has from 1 to {MAX_GAMES} games, not {games}");
        }
        if let Some(margin) = self.margin.filter(|&margin| !(margin > 0.0 && margin < 0.5)) {
            refuse!(Limit, "the margin is a part of a game, such as 0.002, and cannot be {margin}");
        }
        if !(1..=MAX_ROLLOUT_DEPTH).contains(&self.depth) {
            refuse!(
                Limit,
                "a rollout's depth is from 1 to {MAX_ROLLOUT_DEPTH}, not {}",
                self.depth
            );
        }
        if self.cutoff == Some(0) {
            refuse!(Limit, "a game cannot be cut off before its first turn");
        }
        Ok(())
    }
}

/// Plays out a game's position before the roll, or with `roll` each candidate move, using the
/// engine's network, tables and threads. `progress` hears the answer so far after each batch.
///
/// ```
/// # mod aleator { pub use {aleator_analysis::rollout::*, aleator_engine::*, aleator_rules::*}; }
/// use aleator::{Engine, Game, RolloutOptions, Variant, rollout};
///
/// let (game, roll) = (Game::new(Variant::Diced), Variant::Diced.parse_roll("21")?);
/// let mut options = RolloutOptions::default();
/// options.candidates = vec!["e2e4".parse()?, "f2f3".parse()?];
/// options.games = Some(20);
/// let found = rollout(&Engine::new(), &game, Some(roll), &options, |_| {})?;
/// let second = &found.moves[1];
/// println!("{:?} is {:.3} ± {:.3} behind", second.mv, second.behind, second.behind_margin);
/// assert_eq!(found.games, 20);
/// # Ok::<(), aleator_base::Error>(())
/// ```
pub fn rollout(
    engine: &Engine,
    game: &Game,
    roll: Option<Roll>,
    options: &RolloutOptions,
    mut progress: impl FnMut(&Rollout),
) -> Result<Rollout> {
    options.check()?;
    let (position, stop) = (game.position(), &options.stop);
    if !position.variant().has_dice() {
        refuse!(
            Illegal,
            "{} has no dice, so every game would be the same",
            position.variant().title()
        );
    }
    let roll = roll.or(position.dice_left());
    let deadline = options.time.and_then(|time| Instant::now().checked_add(time));
    let (guess, lines) = candidates(engine, game, roll, options)?;
    let mut starts = vec![game.clone(); lines.len().max(1)];
    for (start, line) in starts.iter_mut().zip(&lines) {
        start.play_moves(line.roll, &line.moves())?;
    }
    let endgames = match position.board().occupied().len() {
        ..=MEN_NEAR_TABLES => engine.tablebases().for_playouts(position, deadline, stop)?,
        _ => TableSet::default(),
    };
    let evaluator = engine.evaluator(position.variant())?;
    let playout = || -> Result<Playout> {
        let playout = Playout::new(evaluator.clone(), options.depth)?;
        Ok(playout.with_endgames(endgames.clone()).with_shared_starts())
    };
    let idle = Mutex::new(Vec::new());
    let idle = || lock(&idle);

    let plan = Plan::new(position, options, deadline);
    let mut tally = Tally::new(guess, &lines);
    let limitless = options.games.is_none() && options.time.is_none();
    let usual = if turn_cost(position.variant()) > 1 { COSTLY_MARGIN } else { DEFAULT_MARGIN };
    let margin = options.margin.or(limitless.then_some(usual));
    let total = options.games.unwrap_or(MAX_GAMES);
    let strata = options.shard.items(total.div_ceil(STRATUM));
    let mut numbers = strata.flat_map(|n| n * STRATUM..total.min((n + 1) * STRATUM));
    loop {
        let size = (tally.games() / STRATUM / 16).clamp(1, 64) * STRATUM;
        let batch: Vec<u64> = numbers.by_ref().take(size as usize).collect();
        let played = engine.map(&batch, |&number| -> Result<Option<Vec<Option<f64>>>> {
            let spare = idle().pop();
            let mut playout = spare.map_or_else(playout, Ok)?;
            let playing = |(row, start)| (!tally.is_dropped(row)).then_some(start);
            let values = plan.play(&mut playout, starts.iter().enumerate().map(playing), number);
            idle().push(playout);
            Ok(values)
        });
        let played: Vec<_> = played.into_iter().collect::<Result<_>>()?;
        // Games that finished after one that did not are the short ones, and would bias the mean.
        let finished = played.iter().map_while(Option::as_ref).map(|game| tally.add(game)).count();
        let telling = tally.games() >= LEAST_GAMES;
        if telling && !options.keep_all {
            tally.drop_stragglers();
        }
        let found = tally.rollout();
        if finished < size as usize || telling && margin.is_some_and(|m| found.is_within(m)) {
            return Ok(found);
        }
        progress(&found);
    }
}

/// The search's own value of the position, and with a roll the moves to play out.
fn candidates(
    engine: &Engine,
    game: &Game,
    roll: Option<Roll>,
    options: &RolloutOptions,
) -> Result<(f64, Vec<Line>)> {
    let mut given: Vec<Vec<Move>> = options.candidates.iter().map(|&mv| vec![mv]).collect();
    given.extend(options.turns.iter().cloned());
    let choosing = roll.is_some() && given.is_empty();
    let is_unfinished = |moves: &Vec<Move>| moves.len() < game.variant().moves_per_turn();
    let limits = Limits::default()
        .with_nodes(if choosing || given.iter().any(is_unfinished) { CHOOSING_NODES } else { 1 })
        .with_time(options.time.map(|time| time / 4))
        .with_lines(if choosing { MOST_CHOSEN } else { usize::MAX })
        .with_stop(&options.stop);
    let limits = limits.among(given);
    let mut analysis = engine.repeatable_copy().search(game, roll, &limits, |_| {})?;
    let best = analysis.score.expect();
    let close = |line: &&Line| !choosing || line.score.expect() > best - CHOOSING_WINDOW;
    let count = if roll.is_some() { analysis.lines.iter().filter(close).count().max(2) } else { 0 };
    analysis.lines.truncate(count);
    Ok((best, analysis.lines))
}
