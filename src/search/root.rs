//! Iterative deepening at the root, with a roll or before it.

use std::cmp::Reverse;

use super::chance::{self, Candidate, Chance};
use super::exact::{Bounded, Tally, put_leaders_first};
use super::pace::soft_limit;
use super::path::SearchPath;
use super::report::{Analysis, Report};
use super::searcher::{SearchConfig, Searched, Searcher, Worker};
use super::selective::{DOUBLING, Node, SETTLED, Scratch, TURN};
use super::shares::{Costs, sharpness};
use super::{Limits, MAX_DEPTH, Tuning};
use crate::error::{Result, refuse};
use crate::eval::{INFINITE, ONE, Score, Value, WIN, clamped, is_certain};
use crate::game::Game;
use crate::rules::{Roll, RollSet, Rules, with_rules};

/// A hasty search lists the moves that a node with this effort would.
const HASTY_EFFORT: i32 = TURN;
/// With no more men than this, moves differ too little for a ranker to tell which make progress.
const ENDING_MEN: u32 = 12;

/// As deep as the greatest effort reaches. Only a position with a draw close ahead gets there.
const MAX_SELECTIVE_DEPTH: u32 = (SETTLED as i32 / TURN) as u32 + 1;

/// Searches a game's position with `roll`, or before the roll, telling `progress` of each depth.
pub(crate) fn search(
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
    let position = game.position();
    with_rules!(game.variant(), R => {
        if roll.is_some() {
            limits.moves.iter().try_for_each(|&mv| position.check_move(roll, mv).map(drop))?;
        }
        let roll = roll.map(|roll| game.variant().index_of(roll)).transpose()?;
        Ok(Root::<R>::new(config, game, roll, limits, false).run(progress))
    }, else super::turns::search(config, position, roll, limits, progress))
}

pub(super) struct Root<'a, R> {
    searcher: Searcher<'a, R>,
    worker: Worker,
    path: SearchPath<'static>,
    limits: &'a Limits,
    /// The roll that has fallen, if it allows a move or a pass. Only its moves are then listed.
    chosen: Option<usize>,
    /// The roll that was asked about.
    roll: Option<usize>,
    list: Vec<Candidate>,
    empty: Chance<R>,
    depth: u32,
}

impl<'a, R: Rules> Root<'a, R> {
    /// Lists the moves with their static values, so that there is an answer however soon a limit
    /// is reached. A `hasty` search leaves out the unlikely ones, except in an ending.
    pub fn new(
        config: SearchConfig<'a>,
        game: &Game,
        roll: Option<usize>,
        limits: &'a Limits,
        hasty: bool,
    ) -> Self {
        let (searcher, mut worker) =
            (Searcher::new(config, game, limits), Worker::new(config.evaluator));
        let path = SearchPath::root(game.position().board, &searcher.played);
        let mut list = Vec::new();
        let empty = if hasty && path.board.occupied().len() > ENDING_MEN {
            searcher.list_for(&mut worker, &path.board, 0, HASTY_EFFORT, &mut list).0
        } else {
            chance::list::<R>(&path.board, 0, &mut list)
        };
        let chosen = roll.filter(|&roll| list.iter().any(|c| c.rolls.contains(roll)));
        if let Some(roll) = chosen {
            let wanted = |mv| limits.moves.is_empty() || limits.moves.contains(&mv);
            list.retain(|c| c.rolls.contains(roll) && c.mv.is_none_or(wanted));
            list.iter_mut().for_each(|candidate| candidate.rolls = RollSet::only(roll));
        }
        for candidate in &mut list {
            searcher.evaluate_statically(&mut worker, &path, candidate);
        }
        if config.endgames.covers(&path.board) {
            searcher.put_quickest_first(&path, &mut list);
            if chosen.is_some() && limits.lines <= 1 {
                searcher.steer_clear_of_repetition(&path, &mut list);
            }
        }
        Root { searcher, worker, path, limits, chosen, roll, list, empty, depth: 1 }
    }

    /// Without dice, bounds prune far more than likelihood does.
    fn is_exact(&self) -> bool {
        self.searcher.config.exact || !R::HAS_DICE
    }

    fn lines(&self) -> usize {
        self.limits.lines.clamp(1, self.list.len().max(1))
    }

    fn run(mut self, progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        let deepest = if self.is_exact() { MAX_DEPTH } else { MAX_SELECTIVE_DEPTH };
        for depth in 1..=self.limits.depth.map_or(deepest, |depth| depth.min(deepest)) {
            if self.search_to(depth).is_err() {
                break;
            }
            progress(&self.analysis());
            if self.is_decided() || self.searcher.check_limits(&mut self.worker).is_err() {
                break;
            }
        }
        self.analysis()
    }

    /// Takes a search that has reached the depth before to `depth`.
    pub fn search_to(&mut self, depth: u32) -> Searched<()> {
        if self.is_exact() { self.exactly(depth) } else { self.selectively(depth) }?;
        self.depth = depth;
        Ok(())
    }

    /// Whether more searching could not change the answer.
    fn is_decided(&self) -> bool {
        let forced = self.roll.is_some() && (self.chosen.is_none() || self.list.len() == 1);
        let ended = self.roll.is_some() && self.chosen.is_none() && !self.empty.may_roll_again();
        // Going on for as many turns as a win takes gives a quicker one the chance to turn up.
        let proven = |value: Value| is_certain(value) && WIN - value.abs() <= self.depth as i32;
        let won = self.chosen.is_some() && self.list.iter().any(|c| c.value > 0 && proven(c.value));
        ended
            || forced && self.limits.clock.is_some()
            || won && self.lines() == 1
            || self.list.iter().all(|c| c.effort == SETTLED || proven(c.value))
    }

    fn exactly(&mut self, depth: u32) -> Searched<()> {
        put_leaders_first::<R>(&mut self.list);
        let (mut list, lines) = (self.list.clone(), self.lines());
        let Root { searcher, worker, path, .. } = self;
        let result = if self.chosen.is_some() {
            searcher.sweep(
                worker,
                path,
                depth,
                &mut list,
                &mut BestLines { lines, best: Vec::new() },
            )
        } else {
            let mut tally =
                Bounded { chance: self.empty.clone(), alpha: -INFINITE, beta: INFINITE };
            searcher.sweep(worker, path, depth, &mut list, &mut tally)
        };
        // A depth left unfinished still counts once it has valued the old best move.
        if result.is_ok() || self.chosen.is_some() && lines == 1 && list[0].value > -INFINITE {
            self.list = list;
        }
        result
    }

    fn selectively(&mut self, depth: u32) -> Searched<()> {
        // With a roll the runner-up gets the full effort too, since the choice lies between them.
        let full = if self.chosen.is_some() { self.lines().max(2) } else { 1 };
        let Root { searcher, worker, path, list, .. } = self;
        if depth == 1 {
            let mut deeper = list.iter_mut().filter(|_| searcher.config.quiescence);
            return deeper.try_for_each(|c| searcher.evaluate_quiescent(worker, path, c).map(drop));
        }
        let mut node = Node::whole(list, self.empty.clone());
        let goal = (depth as i32 - 1) * TURN - 2 * DOUBLING;
        let (tuning, mut scratch) = (searcher.config.tuning, Scratch::default());
        let price = |node: &Node<R>, costs: &mut Costs| {
            root_costs::<R>(&tuning, node.list, full, &mut costs.costs)
        };
        let is_paced = searcher.config.soft_limit && self.chosen.is_some();
        for short in (0..TURN / DOUBLING).rev() {
            let effort = goal - short * DOUBLING;
            searcher.spend(worker, path, &mut node, effort, &mut scratch, price)?;
            if let Some(clock) = self.limits.clock.filter(|_| is_paced) {
                searcher.allow(soft_limit(&tuning, clock, node.list));
            }
        }
        Ok(())
    }

    pub fn chance(&self) -> Chance<R> {
        self.empty.clone().record_all(&self.list)
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.list
    }

    fn analysis(&mut self) -> Analysis {
        let nodes = self.searcher.nodes(&mut self.worker);
        let Root { searcher, path, list, depth, .. } = &*self;
        let (report, chance) = (Report { searcher, path, list, depth: *depth }, self.chance());
        let lines = match (self.chosen, self.roll) {
            (Some(roll), _) => report.ranked_moves(roll, self.lines()),
            (None, Some(roll)) => report.best_moves(roll..roll + 1, &chance),
            (None, None) => report.best_moves(0..R::ROLLS.len(), &chance),
        };
        let score = if self.roll.is_some() { lines[0].score } else { Score(chance.value()) };
        let exact = report.is_exact();
        Analysis { exact, depth: *depth, nodes, time: searcher.started.elapsed(), score, lines }
    }
}

/// Every roll is reported, so at the root no roll's chance counts. The `full` best moves of each get
/// the whole effort, and the others less by how far they fall short of those.
fn root_costs<R: Rules>(tuning: &Tuning, list: &[Candidate], full: usize, costs: &mut Vec<i32>) {
    costs.clear();
    costs.resize(list.len(), tuning.max_root_cost);
    for roll in 0..R::ROLLS.len() {
        let allowed = |candidate: &&Candidate| candidate.rolls.contains(roll);
        let mut values: Vec<Value> =
            list.iter().filter(allowed).map(|c| clamped(c.value)).collect();
        values.sort_unstable_by_key(|&value| Reverse(value));
        let Some(&bar) = values.get(full - 1).or(values.last()) else { continue };
        let rate = sharpness(tuning, bar) * f64::from(DOUBLING) / tuning.root_breadth;
        for (candidate, cost) in list.iter().zip(costs.iter_mut()).filter(|pair| allowed(&pair.0)) {
            let shortfall = (bar - candidate.value.max(-ONE)).max(0);
            *cost = (*cost).min((f64::from(shortfall) * rate) as i32);
        }
    }
}

/// The exact values of the best few moves of one roll.
struct BestLines {
    lines: usize,
    /// Highest first.
    best: Vec<Value>,
}

impl Tally for BestLines {
    fn window(&self, _rolls: RollSet) -> Option<(Value, Value)> {
        Some((self.best.get(self.lines - 1).copied().unwrap_or(-INFINITE), INFINITE))
    }

    fn record(&mut self, _rolls: RollSet, value: Value) {
        self.best.insert(self.best.partition_point(|&other| other >= value), value);
    }
}
