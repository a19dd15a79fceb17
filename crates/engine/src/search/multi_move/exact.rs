//! The search that gives the value of a textbook expectiminimax. Its levels are turns.
//!
//! One likely turn for each roll bounds a position's value from below, and that often shows that the
//! turn which led there is no match for an earlier one.

use aleator_rules::multi_move::{Hand, TurnState};

use super::searcher::{Found, TurnSearcher};
use super::selective::Contest;
use super::{average, backed_up};
use crate::eval::{INFINITE, Value, WIN};
use crate::search::limits::Searched;

impl TurnSearcher<'_> {
    /// Takes all of a contest's turns to `level`. Only the best `lines` are sure to get their values,
    /// and the others get bounds below those.
    pub fn sweep(&self, contest: &mut Contest, lines: usize, level: usize) -> Searched<()> {
        let ranking = contest.ranking(level - 1);
        let (leaders, others) = ranking.split_at(lines.min(ranking.len()));
        let mut best = Vec::new();
        for batch in [leaders].into_iter().chain(others.chunks(self.config.threads)) {
            let bar = best.get(lines - 1).map_or(-INFINITE, |&value| value);
            let mut due: Vec<_> = batch.iter().map(|&index| (index, 0)).collect();
            self.each(&mut due, |(index, value)| {
                *value = backed_up(self.exactly(&contest.turns[*index].turn.end, level, bar)?);
                Ok(())
            })?;
            for (index, value) in due {
                contest.turns[index].values.push(value);
                best.insert(best.partition_point(|&other| other >= value), value);
            }
        }
        Ok(())
    }

    /// The value before the roll, `depth` turns deep. If that leaves the player before with less than
    /// `bar`, it may be any lower bound that does too.
    fn exactly(&self, state: &TurnState, depth: usize, bar: Value) -> Searched<Value> {
        self.budget.check()?;
        if let Some(value) = self.known(state).or_else(|| Some(self.load(state, depth)?.value)) {
            return Ok(value);
        }
        let captures = state.king_captures();
        let mut values: [Value; 56] =
            std::array::from_fn(|roll| if captures.contains(roll) { WIN - 1 } else { -WIN });
        let mut best = Vec::new();
        for count in [1, usize::MAX] {
            best.clear();
            let rolls = (0..values.len()).filter(|&roll| !captures.contains(roll));
            let list = |worker: &mut super::TurnWorker| {
                let contest = |roll: usize| {
                    let (hand, kept) = (Hand::ROLLS[roll], if depth > 1 { count } else { 1 });
                    self.budget.spend(&mut worker.valuer.nodes);
                    self.budget.check()?;
                    Ok((roll, Contest::new(hand, worker.best_turns(hand, count).take(kept))))
                };
                rolls.map(contest).collect::<Searched<Vec<_>>>()
            };
            for (roll, mut contest) in self.at(state, list)? {
                if depth > 1 {
                    // The levels between are not searched, and only order the turns.
                    contest
                        .turns
                        .iter_mut()
                        .for_each(|turn| turn.values.resize(depth - 1, turn.values[0]));
                    self.sweep(&mut contest, 1, depth - 1)?;
                }
                let leader = contest.best(depth - 1);
                values[roll] = leader.values[depth - 1];
                best.push((roll, leader.turn));
                if backed_up(average(&values)) < bar {
                    return Ok(average(&values));
                }
            }
        }
        let found = Found::typical(&values, best.iter().map(|(roll, turn)| (*roll, turn)));
        self.store(state, depth, &found);
        Ok(found.value)
    }
}
