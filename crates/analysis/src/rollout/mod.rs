//! Rollouts: a position, or each of its candidate moves, played out many times with the luck taken
//! out and the same dice for all.
//!
//! Games are numbered, and each follows from the seed and its number alone. They are played in
//! batches of fixed sizes, between which moves are dropped and margins looked at. So the answer
//! does not depend on the number of threads.
//!
//! A middlegame is played one turn deep, which is quick and good enough. An ending may take a plan, so
//! there every turn is searched, and each game is played again one turn less deep. If the first games
//! show that this matters, or waste the lead that the search saw, the rollout starts again a turn deeper.

mod game;
mod shard;
mod tally;
#[cfg(test)]
mod tests;
mod thinning;

use std::ops::RangeInclusive;
use std::time::Duration;

use aleator_base::host::Instant;
use aleator_base::{Idle, Result, Shard, Stop, refuse};
use aleator_engine::eval::Evaluator;
use aleator_engine::playout::Playout;
use aleator_engine::search::{ENDING_MEN, turn_cost};
use aleator_engine::tablebase::{Material, TableSet};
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
/// The same in an ending or where turns have several moves, and a game takes ten times as long.
const COSTLY_MARGIN: f64 = 0.01;
/// Only games that will not end bring a wider allowance than this, and no effort makes such an answer sharp.
const VAGUE: f64 = 0.04;
/// Fewer games say too little about their own spread to stop or to drop a move on.
const LEAST_GAMES: u64 = 4 * STRATUM;
/// The search that picks the candidates: its size, the most that it picks, and how far behind the
/// best they may be.
const CHOOSING_NODES: u64 = 100_000;
const MOST_CHOSEN: usize = 5;
const CHOOSING_WINDOW: f64 = 0.03;
/// With more men, so few games reach an endgame table that loading them all would not repay.
const MEN_NEAR_TABLES: u32 = 10;
/// In a middlegame, turns are compared over so many moves. Later ones would treble the
/// noise in a gap, and have little to say about it. In an ending they may decide it.
const HORIZON: u32 = 24;
/// The deepest search of an ending's every turn, where a turn is one move.
const MOST_STRENGTH: u32 = 4;

/// What to roll out and when to stop. The first limit reached ends it; with none it stops at a
/// margin of 0.003, or of 0.01 in an ending and where a turn has several moves.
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
    /// How many turns at the start of each game are searched. Later ones look one turn ahead, or in
    /// an ending as far as it needs, unless this, `depth` or `cutoff` is changed.
    /// Where a turn has several moves, this and `depth` are halved, rounding up.
    pub searched_turns: u32,
    /// How many turns deep those are searched, from 1 to 6.
    pub depth: u32,
    /// Ends each game after so many turns, at the engine's estimate. That is quicker, but the
    /// margins then allow 3 points for the error of the estimate.
    pub cutoff: Option<u32>,
    /// Compares moves over whole games in a middlegame too, where the rule is the first 24 turns, or 8 of several moves.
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
        let is_middlegame = position.board().men_in_play() > ENDING_MEN;
        let turns = HORIZON / position.variant().moves_per_turn() as u32;
        (is_middlegame && !self.whole_games && self.cutoff.is_none()).then_some(turns)
    }

    /// The least depths of search that may be tried for every turn.
    fn strengths(&self, position: &Position) -> RangeInclusive<u32> {
        let (usual, scale) = (RolloutOptions::default(), turn_cost(position.variant()));
        let is_free = (self.searched_turns, self.depth, self.cutoff)
            == (usual.searched_turns, usual.depth, usual.cutoff);
        let is_ending = position.board().men_in_play() <= ENDING_MEN / scale;
        if is_free && is_ending { 2..=MOST_STRENGTH / scale } else { 1..=1 }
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
            refuse!(
                Limit,
                "the margin is a part of a game, so write 0.002 for 0.2 points; it must be above 0 and under 0.5, not {margin}"
            );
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
    let began = Instant::now();
    let after = |share: u32| options.time.and_then(|time| began.checked_add(time / share));
    let (tables, is_tabled) =
        (engine.tablebases(), Material::of(position).is_some_and(Material::is_built_in));
    let endgames = match position.board().occupied().len() {
        // Men that go to a reserve come back, so no smaller ending can be reached.
        _ if is_tabled || position.rules().has_reserves() => {
            tables.for_search(position, after(2), stop)?
        }
        ..=MEN_NEAR_TABLES => tables.for_playouts(position, after(2), stop)?,
        _ => TableSet::default(),
    };
    let (whole, lines) = candidates(engine, game, roll, options)?;
    let mut starts = vec![game.clone(); lines.len().max(1)];
    for (start, line) in starts.iter_mut().zip(&lines) {
        start.play_moves(line.roll, &line.moves())?;
    }
    let blank = Tally::new(whole, &lines, &starts);
    let strengths = if blank.is_settled() { 1..=1 } else { options.strengths(position) };
    let plan = Plan {
        side: position.turn(),
        options,
        endgames: &endgames,
        stop: stop.until(after(1)),
        horizon: options.horizon(position),
        strength: *strengths.start(),
    };
    let evaluator = engine.evaluator(position.variant())?;
    let mut run =
        Run { engine, evaluator, starts, plan, tally: blank.clone(), idle: Idle::default() };

    // Every shard plays these same games, and so comes to the same strength.
    let total = options.games.unwrap_or(MAX_GAMES);
    while run.plan.strength < *strengths.end() && total > LEAST_GAMES {
        let mut is_whole = true;
        for first in (0..LEAST_GAMES).step_by(STRATUM as usize) {
            is_whole &= run.play(first..first + STRATUM)?;
            progress(&run.found());
        }
        let has_time = after(8).is_none_or(|end| Instant::now() < end);
        let matters = run.tally.change_by_strength(1.0) > options.margin.unwrap_or(0.0) / 2.0;
        if !is_whole || !has_time || !matters || run.tally.doubt() > VAGUE {
            break;
        }
        (run.plan.strength, run.tally, run.idle) =
            (run.plan.strength + 1, blank.clone(), Idle::default());
    }
    if options.shard != Shard::WHOLE {
        run.tally = blank;
    }

    let is_costly = turn_cost(position.variant()) > 1 || run.plan.strength > 1;
    let is_vague = |tally: &Tally| tally.doubt() > VAGUE.max(2.0 * tally.noise());
    let is_precise = |run: &Run| match options.margin {
        Some(margin) => {
            // More games do nothing for the part of a margin that is not the dice's.
            let (widest, noise) = (run.found().widest_margin(), run.tally.noise());
            widest <= margin
                || noise <= margin && widest > noise.hypot(0.95 * margin)
                || is_vague(&run.tally)
        }
        None if options.games.is_some() => false,
        None if options.time.is_some() => run.tally.is_settled(),
        None if is_vague(&run.tally) => true,
        None => run.tally.noise() <= if is_costly { COSTLY_MARGIN } else { DEFAULT_MARGIN },
    };
    let strata = options.shard.items(total.div_ceil(STRATUM));
    let numbers = strata.flat_map(|n| n * STRATUM..total.min((n + 1) * STRATUM));
    let mut numbers = numbers.skip(run.tally.games() as usize);
    while run.tally.games() < LEAST_GAMES || !is_precise(&run) {
        let (before, size) =
            (run.tally.games(), (run.tally.games() / STRATUM / 16).clamp(1, 64) * STRATUM);
        run.play(numbers.by_ref().take(size as usize))?;
        if run.tally.games() >= LEAST_GAMES && !options.keep_all {
            run.tally.drop_stragglers();
        }
        if run.tally.games() < before + size {
            break;
        }
        progress(&run.found());
    }
    Ok(run.found())
}

/// A rollout under way, at one strength.
struct Run<'a> {
    engine: &'a Engine,
    evaluator: Evaluator,
    starts: Vec<Game>,
    plan: Plan<'a>,
    tally: Tally,
    idle: Idle<Playout>,
}

impl Run<'_> {
    /// Plays the games with these numbers, and says whether all of them were finished.
    fn play(&mut self, numbers: impl Iterator<Item = u64>) -> Result<bool> {
        let playing = |(row, start)| (!self.tally.is_dropped(row)).then_some(start);
        let starts: Vec<_> = self.starts.iter().enumerate().map(playing).collect();
        let playout = || -> Result<Playout> {
            let depth = self.plan.options.depth.max(self.plan.strength);
            let playout = Playout::new(self.evaluator.clone(), depth)?;
            Ok(playout.with_endgames(self.plan.endgames.clone()).with_shared_starts())
        };
        let played = self.engine.map(&Vec::from_iter(numbers), |&number| {
            if self.plan.stop.is_stopped() {
                return Ok(None);
            }
            let mut playout = self.idle.hire().map_or_else(playout, Ok)?;
            let played = self.plan.play(&mut playout, &starts, number);
            self.idle.release(playout);
            Ok(played)
        });
        let played: Vec<_> = played.into_iter().collect::<Result<_>>()?;
        // Games that finished after one that did not are the short ones, and would bias the mean.
        let finished = played.iter().map_while(Option::as_ref).map(|game| self.tally.add(game));
        Ok(finished.count() == played.len())
    }

    fn found(&self) -> Rollout {
        Rollout { tables: self.plan.endgames.names(), ..self.tally.rollout(self.plan.strength) }
    }
}

/// The search's own value of the position and whether that is from tables, and with a roll the moves to play out.
fn candidates(
    engine: &Engine,
    game: &Game,
    roll: Option<Roll>,
    options: &RolloutOptions,
) -> Result<((f64, bool), Vec<Line>)> {
    let mut given: Vec<Vec<Move>> = options.candidates.iter().map(|&mv| vec![mv]).collect();
    given.extend(options.turns.iter().cloned());
    let choosing = roll.is_some() && given.is_empty();
    let is_unfinished = |moves: &Vec<Move>| moves.len() < game.variant().moves_per_turn();
    // An ending's games are checked against these values, so a mere glance would widen its margins.
    let is_checked = *options.strengths(game.position()).start() > 1;
    let is_searched = choosing || is_checked || given.iter().any(is_unfinished);
    let limits = Limits::default()
        .with_nodes(if is_searched { CHOOSING_NODES } else { 1 })
        .with_time(options.time.map(|time| time / 4))
        .with_lines(if choosing { MOST_CHOSEN } else { usize::MAX })
        .with_stop(&options.stop);
    let limits = limits.among(given);
    let mut analysis = engine.repeatable_copy().search(game, roll, &limits, |_| {})?;
    let best = analysis.score.expect();
    let close = |line: &&Line| !choosing || line.score.expect() > best - CHOOSING_WINDOW;
    let count = if roll.is_some() { analysis.lines.iter().filter(close).count().max(2) } else { 0 };
    analysis.lines.truncate(count);
    Ok(((best, analysis.from_tables), analysis.lines))
}
