//! The chance node: the average over the rolls of the best move that each allows.

use aleator_rules::{Board, MAX_ROLLS, Odds, Play, RollSet, Rules, Sequel};

use super::likely::likely_moves;
use crate::eval::{INFINITE, ONE, Score, Value, WIN, clamped};
use crate::search::RollValue;
use crate::search::candidate::Candidate;

/// Lists every way to play the turn, a pass included, and returns the node that they fill.
#[inline(always)]
pub(super) fn list(
    rules: &'static Rules,
    board: &Board,
    ply: i32,
    list: &mut Vec<Candidate>,
) -> Chance {
    let mut movable = RollSet::NONE;
    rules.for_each_choice(board, |choice| {
        movable |= choice.rolls;
        list.push(Candidate::new(Some(choice.mv), choice.rolls, choice.again));
    });
    let chance = Chance::new(rules, board, ply, movable);
    if !chance.passing.is_empty() {
        list.push(Candidate::new(None, chance.passing, false));
    }
    chance
}

/// Like [`list`], but perhaps without moves that are seldom best. Also says whether it has all.
#[inline(always)]
pub(super) fn list_likely(
    rules: &'static Rules,
    board: &Board,
    ply: i32,
    candidates: &mut Vec<Candidate>,
) -> (Chance, bool) {
    let keep = |mv, rolls| candidates.push(Candidate::new(Some(mv), rolls, false));
    if rules.has_all_spells()
        && !board.in_check()
        && likely_moves(rules, board, keep) == rules.all_rolls()
    {
        return (Chance::new(rules, board, ply, rules.all_rolls()), false);
    }
    candidates.clear();
    (list(rules, board, ply, candidates), true)
}

/// The best value so far for each roll. Until every move is in, the whole is a lower bound.
#[derive(Clone)]
pub(super) struct Chance {
    best: [Value; MAX_ROLLS],
    /// The rolls that pass the turn.
    pub passing: RollSet,
    /// The rolls that allow no move but may be thrown again. They all have the one value: that of
    /// losing, or of the pass that follows the last try.
    failing: RollSet,
    /// The node is worth `(scale * sum + failure * v) / total`, where `sum` adds up the rolls' weighted
    /// values and `v` is that of a failing roll. One division at the end keeps it exact.
    sum: i64,
    scale: i64,
    failure: i64,
    total: i64,
    pub rules: &'static Rules,
}

impl Chance {
    /// A node `ply` turns from the root, in which the rolls of `movable` allow a move.
    #[inline(always)]
    pub fn new(rules: &'static Rules, board: &Board, ply: i32, movable: RollSet) -> Chance {
        let mut chance = Chance {
            best: [-INFINITE; MAX_ROLLS],
            passing: RollSet::NONE,
            failing: RollSet::NONE,
            sum: -i64::from(ONE) * i64::from(rules.outcomes()),
            scale: 1,
            failure: 0,
            total: rules.outcomes().into(),
            rules,
        };
        let idle = rules.all_rolls() & !movable;
        for roll in idle.iter() {
            match rules.sequel(board, roll, movable) {
                Sequel::Pass => chance.passing |= RollSet::only(roll),
                Sequel::Stalemate => chance.record(RollSet::only(roll), 0),
                Sequel::Checkmate => chance.best[roll] = ply - WIN,
                Sequel::RollAgain => chance.failing |= RollSet::only(roll),
                Sequel::Retry => {
                    chance.best[roll] = ply - WIN;
                    chance.failing |= RollSet::only(roll);
                }
            }
        }
        if !chance.failing.is_empty() {
            chance.weigh(rules.odds(board, movable));
        }
        chance
    }

    /// Allows for the failing rolls, whose values have not been recorded.
    fn weigh(&mut self, Odds { failing, scale, forfeit, passes, total }: Odds) {
        let ways = i64::from(self.rules.weight(failing));
        (self.scale, self.total) = (scale as i64, total as i64);
        self.failure = forfeit as i64 - self.scale * ways;
        if passes {
            self.passing = failing;
            failing.iter().for_each(|roll| self.best[roll] = -INFINITE);
        }
    }

    /// Takes in a move that `rolls` allow.
    #[inline(always)]
    pub fn record(&mut self, rolls: RollSet, value: Value) {
        for roll in rolls.iter() {
            let best = &mut self.best[roll];
            let raised = value.max(*best);
            self.sum +=
                i64::from(self.rules.ways(roll)) * i64::from(clamped(raised) - clamped(*best));
            *best = raised;
        }
    }

    #[inline(always)]
    pub fn record_all(mut self, candidates: &[Candidate]) -> Chance {
        for run in candidates.chunk_by(|a, b| a.rolls == b.rolls) {
            self.record(run[0].rolls, run.iter().fold(-INFINITE, |best, c| best.max(c.value)));
        }
        self
    }

    #[inline(always)]
    fn numerator(&self) -> i64 {
        let failed = self.failing.iter().next().map_or(0, |roll| clamped(self.best[roll]));
        self.scale * self.sum + self.failure * i64::from(failed)
    }

    /// The average, or the slowest win or loss if every roll is certain of it.
    #[inline(always)]
    pub fn value(&self) -> Value {
        let average = self.numerator().div_euclid(self.total) as Value;
        if average.abs() < ONE {
            return average;
        }
        // A roll that is only thrown again has no value of its own.
        let is_thrown_again =
            self.failure + self.scale * i64::from(self.rules.weight(self.failing)) == 0;
        let ignored = if is_thrown_again { self.failing } else { RollSet::NONE };
        let counted = (self.rules.all_rolls() & !ignored).iter().map(|roll| self.best[roll]);
        let nearest = counted.map(|best| best * average.signum()).min();
        nearest.map_or(average, |nearest| nearest.max(ONE) * average.signum())
    }

    /// Whether a roll that gives no move on `board` is followed by another.
    pub fn may_roll_again(&self, board: &Board) -> bool {
        let has_tries = board.failed_rolls + 1 < self.rules.set.check_rolls;
        !self.failing.is_empty() && (has_tries || !board.in_check())
    }

    /// What the node of `board` is worth once `roll` has fallen.
    pub fn value_of(&self, board: &Board, roll: usize) -> Value {
        if !self.failing.contains(roll) || !self.may_roll_again(board) {
            return self.best[roll];
        }
        let (mut again, next) =
            (self.clone(), if board.in_check() { board.rerolled() } else { *board });
        again.weigh(self.rules.odds(&next, self.rules.all_rolls() & !self.failing));
        Chance { best: self.best, ..again }.value()
    }

    /// Each roll's best move and value, once all of `candidates` are recorded.
    pub fn roll_values(&self, board: &Board, candidates: &[Candidate]) -> Vec<RollValue> {
        let roll_value = |roll| {
            let is_best = |c: &&Candidate| c.value == self.best[roll] && c.rolls.contains(roll);
            let mv = candidates.iter().find(is_best).and_then(|c| c.mv);
            (Play::from_iter(mv), Score(self.value_of(board, roll)).expect())
        };
        self.rules.all_rolls().iter().map(roll_value).collect()
    }

    /// The chance that the turn is played with one of `rolls`, none of which fails.
    #[inline(always)]
    pub fn chance_of(&self, rolls: RollSet) -> f64 {
        (i64::from(self.rules.weight(rolls)) * self.scale) as f64 / self.total as f64
    }

    /// Those of `rolls` for which no move is worth more than `value`.
    #[inline(always)]
    pub fn led_by(&self, rolls: RollSet, value: Value) -> RollSet {
        rolls.iter().filter(|&roll| self.best[roll] <= value).collect()
    }

    /// The values between which a move that `rolls` allow bears on a node that is still below
    /// `beta`. The node's `alpha` helps only without dice: any other roll might yet win.
    #[inline(always)]
    pub fn window(&self, rolls: RollSet, alpha: Value, beta: Value) -> (Value, Value) {
        let floor = if self.rules.has_dice() { -INFINITE } else { alpha };
        (self.least_of(rolls).max(floor), self.beta_for(rolls, beta))
    }

    /// A move that `rolls` allow changes nothing unless it is worth more than this.
    #[inline(always)]
    pub fn least_of(&self, rolls: RollSet) -> Value {
        rolls.iter().map(|roll| self.best[roll]).min().unwrap_or(INFINITE)
    }

    /// A move that `rolls` allow lifts the node to `beta` if it is worth this much. The node is
    /// below `beta` now.
    #[inline(always)]
    fn beta_for(&self, mut rolls: RollSet, beta: Value) -> Value {
        if beta <= -ONE {
            return beta;
        }
        if beta > ONE {
            return if self.least_of(self.rules.all_rolls() & !rolls) >= beta {
                beta
            } else {
                INFINITE
            };
        }
        if !(rolls & self.failing).is_empty() {
            return INFINITE;
        }
        let deficit = (i64::from(beta) * self.total - self.numerator() - 1) / self.scale + 1;
        loop {
            let held = |roll: usize| {
                i64::from(self.rules.ways(roll)) * i64::from(clamped(self.best[roll]))
            };
            let needed = deficit + rolls.iter().map(held).sum::<i64>();
            let level = -(-needed).div_euclid(self.rules.weight(rolls).into());
            if level > ONE.into() {
                return INFINITE;
            }
            // A roll that is already above the level gains nothing, and only raised the estimate.
            let lifted = self.led_by(rolls, level as Value);
            if lifted == rolls {
                return level as Value;
            }
            rolls = lifted;
        }
    }
}

/// The candidates that are best for some roll, each with just those rolls, likeliest first.
pub(super) fn leaders(rules: &'static Rules, candidates: &[Candidate]) -> Vec<Candidate> {
    let mut leaders = Vec::new();
    let mut open = rules.all_rolls();
    // Of equals `min_by_key` takes the first, which is the one that was searched first.
    while let Some(best) =
        candidates.iter().filter(|c| !(c.rolls & open).is_empty()).min_by_key(|c| -c.value)
    {
        leaders.push(Candidate { rolls: best.rolls & open, ..*best });
        open = open & !best.rolls;
    }
    leaders.sort_by_key(|leader| std::cmp::Reverse(rules.weight(leader.rolls)));
    leaders
}
