//! The root's moves, with a roll or before it.

use std::cmp::Reverse;

use aleator_base::Result;
use aleator_rules::{Game, Roll, RollSet, Rules};

use super::chance;
use super::chance::Chance;
use super::exact::{Bounded, Tally, put_leaders_first};
use super::path::SearchPath;
use super::report::Report;
use super::searcher::{Searcher, USUAL_MOVES, Worker};
use super::selective::{DOUBLING, Node, SETTLED, Scratch, TURN};
use super::shares::{Costs, sharpness};
use crate::eval::{Evaluator, INFINITE, ONE, Score, Value, WIN, clamped, is_certain};
use crate::search::candidate::Candidate;
use crate::search::limits::{Budget, Searched};
use crate::search::root::{Root, is_ending};
use crate::search::{Limits, Line, MAX_DEPTH, RollValue, SearchConfig, Tuning};

/// A hasty search lists the moves that a node with this depth would.
const HASTY_DEPTH: i32 = TURN;

/// As deep as the greatest depth reaches. Only a position with a draw close ahead gets there.
const MAX_SELECTIVE_DEPTH: u32 = (SETTLED as i32 / TURN) as u32 + 1;

pub(in crate::search) struct OneMoveRoot<'a> {
    rules: &'static Rules,
    searcher: Searcher<'a>,
    worker: Worker,
    path: SearchPath<'static>,
    limits: &'a Limits,
    /// The roll that has fallen, if it allows a move or a pass. Only its moves are then listed.
    chosen: Option<usize>,
    /// The roll that was asked about.
    roll: Option<usize>,
    list: Vec<Candidate>,
    empty: Chance,
    depth: u32,
}

impl<'a> OneMoveRoot<'a> {
    /// A `hasty` search leaves out the unlikely moves, except in an ending.
    pub fn new(
        config: SearchConfig<'a>,
        game: &Game,
        roll: Option<Roll>,
        budget: &'a Budget<'a>,
        hasty: bool,
    ) -> Result<Self> {
        let (position, rules, limits) = (game.position(), game.variant().rules(), budget.limits);
        let starts = limits.starts();
        if let Some(roll) = roll {
            starts.iter().try_for_each(|start| position.plays_from(roll, start).map(drop))?;
        }
        let roll = roll.map(|roll| position.index_of(roll)).transpose()?;
        let searcher = Searcher::new(config, game, budget);
        let mut worker = searcher.hire();
        let path = SearchPath::root(*position.board(), &searcher.played);
        let mut list = Vec::with_capacity(USUAL_MOVES);
        let empty = if hasty && !is_ending(&path.board) {
            searcher.list_for(&mut worker, &path.board, 0, HASTY_DEPTH, &mut list).0
        } else {
            chance::list(rules, &path.board, 0, &mut list)
        };
        // The pass that follows a last try in check is not this roll's to choose.
        let is_retried = |c: &Candidate| c.mv.is_none() && empty.may_roll_again(&path.board);
        let chosen =
            roll.filter(|&roll| list.iter().any(|c| c.rolls.contains(roll) && !is_retried(c)));
        if let Some(roll) = chosen {
            let wanted =
                |mv| starts.is_empty() || starts.iter().any(|start| [mv].starts_with(start));
            list.retain(|c| c.rolls.contains(roll) && c.mv.is_none_or(wanted));
            list.iter_mut().for_each(|candidate| candidate.rolls = RollSet::only(roll));
        }
        for candidate in &mut list {
            searcher.evaluate_statically(&mut worker, &path, candidate);
        }
        searcher.count_nodes(&mut worker);
        Ok(OneMoveRoot {
            rules,
            searcher,
            worker,
            path,
            limits,
            chosen,
            roll,
            list,
            empty,
            depth: 1,
        })
    }

    /// Without dice, bounds prune far more than likelihood does.
    fn is_exact(&self) -> bool {
        self.searcher.config.exact || !self.rules.has_dice()
    }

    fn lines(&self) -> usize {
        self.limits.lines_wanted().min(self.list.len().max(1))
    }

    fn exactly(&mut self, depth: u32) -> Searched<()> {
        put_leaders_first(self.rules, &mut self.list);
        let (mut list, lines) = (self.list.clone(), self.lines());
        let Self { searcher, worker, path, .. } = self;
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
        let is_move_wanted = self.chosen.is_some() && self.limits.lines_wanted() == 1;
        // With a roll the runner-up gets the full depth too, since the choice lies between them.
        let full = if self.chosen.is_some() { self.lines().max(2) } else { 1 };
        let Self { searcher, worker, path, list, .. } = self;
        if depth == 1 {
            if searcher.rules.set.repetition && searcher.config.endgames.covers(&path.board) {
                let best = is_move_wanted && list.iter().all(|c| c.depth == SETTLED);
                searcher.heed_repetition(worker, path, list, best)?;
            }
            let mut deeper = list.iter_mut().filter(|_| searcher.config.quiescence);
            return deeper.try_for_each(|c| searcher.evaluate_quiescent(worker, path, c).map(drop));
        }
        let mut node = Node::whole(list, self.empty.clone());
        let goal = (depth as i32 - 1) * TURN - 2 * DOUBLING;
        let (tuning, mut scratch) = (searcher.config.tuning, Scratch::default());
        let price = |node: &Node, costs: &mut Costs| {
            root_costs(searcher.rules, &tuning, node.list, full, &mut costs.costs)
        };
        for short in (0..TURN / DOUBLING).rev() {
            searcher.spend(
                worker,
                path,
                &mut node,
                goal - short * DOUBLING,
                &mut scratch,
                price,
            )?;
        }
        Ok(())
    }

    fn chance(&self) -> Chance {
        self.empty.clone().record_all(&self.list)
    }
}

impl Drop for OneMoveRoot<'_> {
    fn drop(&mut self) {
        let blank = Worker::new(&Evaluator::HandMade);
        self.searcher.release(std::mem::replace(&mut self.worker, blank));
    }
}

impl Root for OneMoveRoot<'_> {
    fn deepest(&self) -> u32 {
        if self.is_exact() { MAX_DEPTH } else { MAX_SELECTIVE_DEPTH }
    }

    fn search_to(&mut self, depth: u32) -> Searched<()> {
        let searched = if self.is_exact() { self.exactly(depth) } else { self.selectively(depth) };
        self.searcher.count_nodes(&mut self.worker);
        searched.map(|()| self.depth = depth)
    }

    fn is_decided(&self) -> bool {
        let forced = self.roll.is_some() && (self.chosen.is_none() || self.list.len() == 1);
        let ended = self.roll.is_some()
            && self.chosen.is_none()
            && !self.empty.may_roll_again(&self.path.board);
        // Going on for as many turns as a win takes gives a quicker one the chance to turn up.
        let proven = |value: Value| is_certain(value) && WIN - value.abs() <= self.depth as i32;
        let won = self.chosen.is_some() && self.list.iter().any(|c| c.value > 0 && proven(c.value));
        ended
            || forced && self.limits.clock.is_some()
            || won && self.lines() == 1
            || self.list.iter().all(|c| c.depth == SETTLED || proven(c.value))
    }

    fn report(&self) -> (Score, Vec<Line>, bool) {
        let Self { searcher, path, list, depth, .. } = self;
        let (report, chance) = (Report { searcher, path, list, depth: *depth }, self.chance());
        let lines = match (self.chosen, self.roll) {
            (Some(roll), _) => report.ranked_moves(roll, self.lines()),
            (None, Some(roll)) => report.best_moves(roll..roll + 1, &chance),
            (None, None) => report.best_moves(0..self.rules.rolls().len(), &chance),
        };
        let score = if self.roll.is_some() { lines[0].score } else { Score(chance.value()) };
        (score, lines, report.is_from_tables())
    }

    fn roll_values(&self) -> Vec<RollValue> {
        self.chance().roll_values(&self.path.board, &self.list)
    }
}

/// Every roll is reported, so at the root no roll's chance counts. The `full` best moves of each get
/// the whole depth, and the others less by how far they fall short of those.
fn root_costs(
    rules: &'static Rules,
    tuning: &Tuning,
    list: &[Candidate],
    full: usize,
    costs: &mut Vec<i32>,
) {
    costs.clear();
    costs.resize(list.len(), tuning.max_root_cost);
    for roll in 0..rules.rolls().len() {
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
