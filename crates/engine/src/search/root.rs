//! Iterative deepening at the root, in any game, with a roll or before it.

use aleator_base::{Idle, Result, Stop, refuse};
use aleator_rules::{Board, Game, Play, Position, Roll, Variant};

use super::limits::{Budget, Searched};
use super::multi_move::{self, MultiMoveRoot, TurnWorker};
use super::one_move::{self, OneMoveRoot, Worker};
use super::{Analysis, Limits, Line, MAX_DEPTH, TranspositionTable, Tuning};
use crate::eval::{Evaluator, Score};
use crate::tablebase::TableSet;

/// Setting a worker up costs a fifth of a search of one turn, so a playout keeps them from turn to turn.
#[derive(Default)]
pub struct IdleWorkers {
    pub(super) one_move: Idle<Worker>,
    pub(super) multi_move: Idle<TurnWorker>,
}

/// The means that a search works with.
#[derive(Clone, Copy)]
pub struct SearchConfig<'a> {
    pub table: &'a TranspositionTable,
    pub evaluator: &'a Evaluator,
    pub endgames: &'a TableSet,
    /// Workers from earlier searches with this evaluator and these tables, which save time and change no result.
    pub idle: Option<&'a IdleWorkers>,
    /// With more than one, the search must be run inside a rayon pool of this size.
    pub threads: usize,
    /// Turns off everything that could change the value of a search to a given depth.
    pub exact: bool,
    /// Whether captures and checks are played out at the leaves.
    pub quiescence: bool,
    pub tuning: Tuning,
}

impl<'a> SearchConfig<'a> {
    /// The strongest way to search with one thread.
    pub fn new(table: &'a TranspositionTable, evaluator: &'a Evaluator) -> SearchConfig<'a> {
        SearchConfig {
            table,
            evaluator,
            endgames: TableSet::NONE,
            idle: None,
            threads: 1,
            exact: false,
            quiescence: !evaluator.sees_threats(),
            tuning: if evaluator.has_policy() { Tuning::WITH_POLICY } else { Tuning::FULL_WIDTH },
        }
    }

    /// The same for one search of many, with tables and with workers that are kept between them.
    pub(crate) fn lasting(self, endgames: &'a TableSet, idle: &'a IdleWorkers) -> SearchConfig<'a> {
        SearchConfig { endgames, idle: Some(idle), ..self }
    }
}

/// A roll's best turn, and the mover's expected score once the roll has fallen.
pub type RollValue = (Play, f64);

/// A kernel's root. It starts with its turns valued statically, so that there is an answer however
/// soon a limit is reached.
pub(super) trait Root {
    /// The depth beyond which it cannot go.
    fn deepest(&self) -> u32;

    /// Takes a search that has reached the depth before to `depth`.
    fn search_to(&mut self, depth: u32) -> Searched<()>;

    /// Whether more searching could not change the answer, or on a clock is not worth the time.
    fn is_decided(&self) -> bool;

    /// What [`Analysis`] has as its `score`, `lines` and `from_tables`.
    fn report(&self) -> (Score, Vec<Line>, bool);

    /// A value for each of [`Position::rolls`], if no roll was given.
    fn roll_values(&self) -> Vec<RollValue>;
}

/// A `hasty` search before the roll leaves out the unlikely turns.
fn open<'a>(
    config: SearchConfig<'a>,
    game: &Game,
    roll: Option<Roll>,
    budget: &'a Budget<'a>,
    hasty: bool,
) -> Result<Box<dyn Root + 'a>> {
    let position = game.position();
    Ok(match position.rules().set.move_per_die {
        true => Box::new(MultiMoveRoot::new(config, position, roll, budget, hasty)?),
        false => Box::new(OneMoveRoot::new(config, game, roll, budget, hasty)?),
    })
}

/// With so few men, play needs a plan, and no move may be passed over at first sight.
pub const ENDING_MEN: u32 = 12;

pub(crate) fn is_ending(board: &Board) -> bool {
    board.men_in_play() <= ENDING_MEN
}

/// By how many turns of an ordinary search the work grows when this game's looks one turn further.
pub fn turn_cost(variant: Variant) -> u32 {
    if variant.rules().set.move_per_die { 2 } else { 1 }
}

/// A position's static value, or its result if the game would be over there.
pub fn evaluate(evaluator: &mut Evaluator, position: &Position) -> Score {
    Score(match Game::from_position(*position).outcome() {
        Some(outcome) if outcome.winner.is_none() => 0,
        _ if position.rules().set.move_per_die => multi_move::evaluate(evaluator, position),
        _ => one_move::static_value(position.rules(), evaluator, position.board(), 0),
    })
}

/// Searches a game's position with `roll`, or before the roll, telling `progress` of each depth.
pub fn search(
    config: SearchConfig,
    game: &Game,
    roll: Option<Roll>,
    limits: &Limits,
    progress: &mut dyn FnMut(&Analysis),
) -> Result<Analysis> {
    game.check_open()?;
    if let Some(depth) = limits.depth.filter(|depth| !(1..=MAX_DEPTH).contains(depth)) {
        refuse!(Limit, "the depth must be from 1 to {MAX_DEPTH}, not {depth}");
    }
    let budget = Budget::new(limits);
    let (mut root, mut depth) = (open(config, game, roll, &budget, false)?, 1);
    let analysis = |root: &dyn Root, depth| {
        let (score, mut lines, from_tables) = root.report();
        let tables_hold = !game.variant().rules().set.repetition;
        lines.iter_mut().for_each(|line| line.exact = line.from_tables && tables_hold);
        Analysis {
            depth,
            nodes: budget.nodes(),
            time: budget.started.elapsed(),
            score,
            lines,
            from_tables,
            exact: from_tables && tables_hold,
        }
    };
    for next in 1..=limits.depth.unwrap_or(MAX_DEPTH).min(root.deepest()) {
        if root.search_to(next).is_err() {
            break;
        }
        depth = next;
        progress(&analysis(&*root, depth));
        if root.is_decided() || budget.check().is_err() {
            break;
        }
    }
    Ok(analysis(&*root, depth))
}

/// Searches a game that is not over `depth` turns deep, and gives a value for each of
/// [`Position::rolls`] even if it is stopped. Luck is judged by these, and networks learn from them.
pub fn roll_values(config: SearchConfig, game: &Game, depth: u32, stop: &Stop) -> Vec<RollValue> {
    let limits = Limits::default().with_depth(depth).with_stop(stop);
    let budget = Budget::new(&limits);
    let mut root =
        open(config, game, None, &budget, true).expect("nothing was asked that could be refused");
    let _ = (1..=depth).try_for_each(|depth| root.search_to(depth));
    root.roll_values()
}
