//! The search that drops unlikely turns early.
//!
//! A position is valued at a *level*. Level 0 is the evaluation, and level 1 the average over the
//! rolls of the best turn's. Each further level has eight times the budget, counted in chance nodes,
//! to share among the rolls. A roll's turns pass through the levels as through filters: only those
//! near the best go on, and turns are compared only at the same level.

use std::cmp::Reverse;

use aleator_rules::Play;
use aleator_rules::multi_move::{Hand, TurnState, WholeTurn};

use super::searcher::{Found, TurnSearcher};
use super::worker::{TurnWorker, is_crowded};
use super::{average, backed_up};
use crate::eval::{ONE, Value, WIN, clamped, is_certain};
use crate::search::limits::Searched;

/// The last level, whose budget no machine could spend unless the game must end within it.
pub(super) const MAX_LEVEL: usize = 15;

/// Ten rolls of three different dice, among which each two faces meet twice: 321, 421, 531, 641,
/// 651, 632, 542, 652, 543 and 643. Level 2 deepens only these.
const SAMPLE: [usize; 10] = [5, 11, 23, 41, 45, 39, 27, 46, 28, 43];

/// The gap in expected score that makes a turn e times less deserving: by the evaluation, and by a
/// search.
const GAP_SCALES: [f64; 2] = [0.03, 0.012];
/// As a logarithm. With it every turn is looked at in the end.
const MAX_HANDICAP: f64 = 9.0;
/// The sampled rolls' mean correction is shrunk as if so many more had needed none.
const DOUBT: Value = 3;

/// A level's budget.
pub(super) fn cost(level: usize) -> f64 {
    (1u64 << (3 * (level - 1))) as f64
}

/// A turn with its value to the mover at each level that it has reached.
#[derive(Clone)]
pub(super) struct RankedTurn {
    pub turn: WholeTurn,
    pub values: Vec<Value>,
}

/// The turns of one roll that are being chosen among. Never empty.
#[derive(Clone)]
pub(super) struct Contest {
    pub hand: Hand,
    pub turns: Vec<RankedTurn>,
}

impl Contest {
    pub fn new(hand: Hand, turns: impl Iterator<Item = (WholeTurn, Value)>) -> Contest {
        let turns = turns.map(|(turn, value)| RankedTurn { turn, values: vec![value] });
        Contest { hand, turns: turns.collect() }
    }

    /// The places of the turns that have reached `level`, best first, and the shorter of two wins.
    pub fn ranking(&self, level: usize) -> Vec<usize> {
        let reached = |&index: &usize| self.turns[index].values.len() > level;
        let mut places: Vec<usize> = (0..self.turns.len()).filter(reached).collect();
        places.sort_by_key(|&index| {
            let RankedTurn { turn, values } = &self.turns[index];
            (Reverse(values[level]), turn.moves.len())
        });
        places
    }

    /// The highest level that `count` turns have reached, or all if there are fewer. The best turn of
    /// the level below must be among them: with threads, a limit may have cut its search short.
    pub fn level(&self, count: usize) -> usize {
        let counts = |&level: &usize| {
            let reached = self.turns.iter().filter(|turn| turn.values.len() > level).count();
            reached >= count.min(self.turns.len()) && self.best(level - 1).values.len() > level
        };
        (1..).take_while(counts).count()
    }

    pub fn best(&self, level: usize) -> &RankedTurn {
        &self.turns[self.ranking(level)[0]]
    }
}

/// How many times the leader's claim on the budget exceeds that of a turn worth `value`. The same
/// gap means more when the game is nearly decided, and when both values come from a search.
fn handicap(leader: Value, value: Value, level: usize) -> f64 {
    let lead = f64::from(clamped(leader)) / f64::from(ONE);
    let gap = f64::from(clamped(leader) - clamped(value)) / f64::from(2 * ONE);
    let scale = GAP_SCALES[usize::from(level > 1)];
    libm::exp((gap / (scale * (1.05 - lead * lead))).min(MAX_HANDICAP))
}

impl TurnSearcher<'_> {
    /// Takes a contest's turns as far up to `top` as `budget` allows. The best `sure` of each level
    /// go on together.
    pub fn filter(
        &self,
        contest: &mut Contest,
        budget: f64,
        sure: usize,
        top: usize,
    ) -> Searched<()> {
        for level in (1..=top).take_while(|&level| cost(level) <= budget) {
            let ranking = contest.ranking(level - 1);
            let value = |index: usize| contest.turns[index].values[level - 1];
            let bar = value(ranking[sure.min(ranking.len()) - 1]);
            let goes_on = |&(place, &index): &(usize, &usize)| {
                let share =
                    (place + 2).saturating_sub(sure) as f64 * handicap(bar, value(index), level);
                place < sure || cost(level) * share <= budget
            };
            let due = ranking.iter().enumerate().take_while(goes_on).map(|(_, &index)| index);
            let due = due.filter(|&index| contest.turns[index].values.len() == level);
            let mut due: Vec<(usize, Option<Value>)> = due.map(|index| (index, None)).collect();
            let searched = self.each(&mut due, |(index, value)| {
                let RankedTurn { turn, values } = &contest.turns[*index];
                *value = Some(match values[level - 1] {
                    proven if is_certain(proven) && proven > 0 => proven,
                    _ => backed_up(self.selectively(&turn.end, level)?),
                });
                Ok(())
            });
            due.into_iter().for_each(|(index, value)| contest.turns[index].values.extend(value));
            searched?;
        }
        Ok(())
    }

    /// The value before the roll at a level above 0.
    fn selectively(&self, state: &TurnState, level: usize) -> Searched<Value> {
        self.budget.check()?;
        if let Some(value) = self.known(state).or_else(|| Some(self.load(state, level)?.value)) {
            return Ok(value);
        }
        let captures = state.king_captures();
        let quiet = (0..Hand::ROLLS.len()).filter(|&roll| !captures.contains(roll));
        let mut contests: Vec<(usize, Contest)> = self.at(state, |worker| {
            let contest = |roll: usize| {
                let hand = Hand::ROLLS[roll];
                let count = TurnWorker::usual_count(hand) * level.saturating_sub(2).max(1);
                let kept = if level > 3 { count } else { 1 };
                self.budget.check()?;
                if level <= 2 && is_crowded(state) {
                    return Ok((roll, Contest::new(hand, [worker.likely_turn(hand)].into_iter())));
                }
                Ok((roll, Contest::new(hand, worker.best_turns(hand, count).take(kept))))
            };
            quiet.map(contest).collect::<Searched<_>>()
        })?;
        if level > 1 {
            self.each(&mut contests, |(roll, contest)| {
                let share =
                    cost(level) * f64::from(contest.hand.weight()) / f64::from(Hand::OUTCOMES);
                let least = if level > 2 || SAMPLE.contains(roll) { 1.0 } else { 0.0 };
                self.filter(contest, share.max(least), 1, level - 1)
            })?;
        }
        let found = conclude(&contests);
        self.store(state, level, &found);
        Ok(found.value)
    }
}

/// A position's value, from the contests of the rolls that do not take the king.
fn conclude(contests: &[(usize, Contest)]) -> Found {
    let best: Vec<_> = contests.iter().map(|(roll, c)| (*roll, c.best(c.level(1)))).collect();
    // Where the evaluation misjudges the sampled rolls, it misjudges the others in part alike.
    let changes: Vec<Value> = (best.iter().filter_map(|(_, turn)| turn.values.first_chunk()))
        .map(|&[before, after]| clamped(after) - clamped(before))
        .collect();
    let shared = changes.iter().sum::<Value>() / (changes.len() as Value + DOUBT);
    let mut values = [WIN - 1; Hand::ROLLS.len()];
    for &(roll, turn) in &best {
        values[roll] = match turn.values[..] {
            [value] if !is_certain(value) => clamped(value + shared),
            _ => turn.values[turn.values.len() - 1],
        };
    }
    Found::typical(&values, best.iter().map(|&(roll, ranked)| (roll, &ranked.turn)))
}

impl Found {
    /// The average of the rolls' `values`, with the middling one of the likeliest among `turns`.
    pub fn typical<'t>(
        values: &[Value],
        turns: impl Iterator<Item = (usize, &'t WholeTurn)>,
    ) -> Found {
        let mut turns: Vec<_> = turns.collect();
        let likeliest = turns.iter().map(|&(roll, _)| Hand::ROLLS[roll].weight()).max();
        turns.retain(|&(roll, _)| Some(Hand::ROLLS[roll].weight()) == likeliest);
        turns.sort_by_key(|&(roll, _)| values[roll]);
        let middle = turns.get(turns.len() / 2).map(|&(roll, turn)| (roll, turn.moves));
        let (roll, moves) = middle.unwrap_or((SAMPLE[0], Play::PASS));
        Found { value: average(values), roll, moves }
    }
}
