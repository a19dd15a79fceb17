//! Deepening at the root, with a roll or before it, and what is reported.

use std::cmp::Reverse;
use std::time::Duration;

use aleator_base::Result;
use aleator_rules::multi_move::{Hand, TurnState, WholeTurn};
use aleator_rules::{Move, Play, Position, Roll, Token};

use super::average;
use super::searcher::TurnSearcher;
use super::selective::{Contest, MAX_LEVEL, RankedTurn, cost};
use super::worker::{TurnWorker, is_crowded};
use crate::eval::{ONE, Score, Value, WIN, is_certain};
use crate::search::limits::{Budget, Searched};
use crate::search::root::Root;
use crate::search::{Line, MAX_DEPTH, RollValue, SearchConfig};

/// How many turns of a roll are valued at the root: with the roll, before it, and for a playout.
/// Few rolls have more than the first.
const WITH_ROLL: usize = 1024;
const BEFORE_ROLL: usize = 48;
const HASTY: usize = 12;
/// The most that are ranked, however many lines are asked for. Only many queens have more.
const MOST_TURNS: usize = 8192;
/// Each line has to be written out within the time too, so a short search reports fewer.
const LINES_A_SECOND: f64 = 3000.0;
const LEAST_LINES: usize = 256;
/// On a clock, a turn that is this far ahead after a search is played without more thought.
const CLEAR_LEAD: Value = ONE / 8;

/// Every second level of the selective search sees one more turn in full.
fn depth_of(level: usize) -> u32 {
    (level as u32 + 3) / 2
}

pub(in crate::search) struct MultiMoveRoot<'a> {
    searcher: TurnSearcher<'a>,
    state: TurnState,
    /// One for each roll, or with a roll one for each turn asked for, or else just one.
    contests: Vec<Contest>,
    rolled: bool,
    in_table: bool,
    /// How many turns of each contest are reported.
    lines: usize,
    /// The selective search's budget so far.
    budget: f64,
    depth: u32,
}

impl<'a> MultiMoveRoot<'a> {
    pub fn new(
        config: SearchConfig<'a>,
        position: &Position,
        roll: Option<Roll>,
        budget: &'a Budget<'a>,
        hasty: bool,
    ) -> Result<Self> {
        let (searcher, limits) = (TurnSearcher::new(config, budget), budget.limits);
        let in_table = config.endgames.covers(position.board());
        let most = |count| if config.exact || in_table { usize::MAX } else { count };
        let (roll, mut state, mut lines) =
            (roll.or(position.dice_left()), position.turn_state(), 1);
        let contests = match roll {
            None => searcher.at(&state, |worker| {
                let count = most(if hasty { HASTY } else { BEFORE_ROLL });
                // A deeper search needs several turns to choose among.
                let guesses = count == HASTY && limits.depth == Some(1) && is_crowded(&state);
                let captures = guesses.then(|| state.king_captures());
                let contest = |(roll, hand)| match captures.is_some_and(|it| !it.contains(roll)) {
                    true => Contest::new(hand, [worker.likely_turn(hand)].into_iter()),
                    false => contest(worker, &state.rolled(hand), 1, count),
                };
                Hand::ROLLS.into_iter().enumerate().map(contest).collect()
            }),
            Some(roll) => {
                position.check_roll(roll)?;
                state = position.rolled_state(roll);
                let completions = |start| position.plays_from(roll, start);
                let wanted =
                    limits.starts().into_iter().map(completions).collect::<Result<Vec<_>>>()?;
                searcher.at(&state, |worker| {
                    if wanted.is_empty() {
                        let affordable =
                            |time: Duration| (time.as_secs_f64() * LINES_A_SECOND) as usize;
                        let most_lines = limits.allowance().map_or(usize::MAX, affordable);
                        lines = limits.lines.clamp(1, most_lines.max(LEAST_LINES));
                        return vec![contest(
                            worker,
                            &state,
                            lines,
                            most(lines.clamp(WITH_ROLL, MOST_TURNS)),
                        )];
                    }
                    let whole = |&moves: &Play| WholeTurn {
                        moves,
                        end: position.after(Some(roll), &moves, false).turn_state(),
                    };
                    wanted
                        .iter()
                        .map(|plays| {
                            valued(worker, state.hand(), plays.iter().map(whole).collect())
                        })
                        .collect()
                })
            }
        };
        Ok(MultiMoveRoot {
            searcher,
            state,
            contests,
            rolled: roll.is_some(),
            in_table,
            lines,
            budget: 0.5,
            depth: 1,
        })
    }

    /// The level at which all that is reported can be compared.
    fn level(&self) -> usize {
        self.contests.iter().map(|contest| contest.level(self.lines)).min().unwrap_or(0)
    }

    /// A turn, followed from the table by the best play for typical rolls.
    fn line(&self, hand: Hand, ranked: &RankedTurn, level: usize) -> Option<Line> {
        let mut pv = Vec::new();
        let mut state = add_turn(&mut pv, self.state.rolled(hand), &ranked.turn.moves)?;
        let mut levels = 1..level + 1;
        while let Some((level, found)) =
            levels.rev().find_map(|level| Some((level, self.searcher.load(&state, level)?)))
            && let Some(&hand) = Hand::ROLLS.get(found.roll)
            && let Some(next) = add_turn(&mut pv, state.rolled(hand), &found.moves)
        {
            (state, levels) = (next, 1..level);
        }
        let end = &ranked.turn.end;
        let is_near = self.in_table || !end.is_lost() && !end.is_drawn();
        let from_tables = is_near && self.searcher.known(end).is_some();
        Some(Line::new(pv, Score(ranked.values[level]), from_tables))
    }
}

impl Root for MultiMoveRoot<'_> {
    fn deepest(&self) -> u32 {
        if self.searcher.config.exact { MAX_DEPTH } else { depth_of(MAX_LEVEL) }
    }

    fn search_to(&mut self, depth: u32) -> Searched<()> {
        let (lines, turns) = (self.lines, depth as usize - 1);
        if turns > 0 && self.searcher.config.exact {
            let searcher = &self.searcher;
            searcher.each(&mut self.contests, |contest| searcher.sweep(contest, lines, turns))?;
        } else if turns > 0 {
            // Before the roll the work is 56 times as great, so each roll gets less.
            let top = 2 * turns - 1;
            let goal = cost(top) * if self.rolled { 16.0 } else { 4.0 };
            while self.budget < goal && !self.is_decided() {
                self.budget *= 2.0;
                let (searcher, budget) = (&self.searcher, self.budget);
                // A level tells two turns apart only if both can reach it.
                let top = (1..=top)
                    .take_while(|&level| level == 1 || 2.0 * cost(level) <= budget)
                    .count();
                searcher.each(&mut self.contests, |contest| {
                    searcher.filter(contest, budget, lines, top)
                })?;
            }
        }
        self.depth = depth;
        Ok(())
    }

    fn is_decided(&self) -> bool {
        let level = self.level();
        // Going on for as many turns as a win takes gives a quicker one the chance to turn up.
        let proven = |value: Value| is_certain(value) && WIN - value.abs() <= self.depth as Value;
        let settled = |contest: &Contest| {
            let known = |t: &RankedTurn| {
                self.searcher.known(&t.turn.end).is_some()
                    || t.values.last().is_some_and(|&v| proven(v))
            };
            let best = contest.best(level).values[level];
            contest.turns.iter().all(known) || self.lines == 1 && best > 0 && proven(best)
        };
        let clear = |contest: &Contest| {
            let value = |&index: &usize| contest.turns[index].values[1];
            let values: Vec<Value> = contest.ranking(1).iter().map(value).collect();
            let alone = values.get(1).is_none_or(|second| values[0] - second > CLEAR_LEAD);
            contest.turns.len() == 1 || alone && self.budget >= 32.0
        };
        let hurried = self.searcher.budget.limits.clock.is_some() && self.contests.len() == 1;
        self.contests.iter().all(settled) || hurried && clear(&self.contests[0])
    }

    fn report(&self) -> (Score, Vec<Line>, bool) {
        let (level, mut lines) = (self.level(), Vec::new());
        for contest in &self.contests {
            let best = contest.ranking(level).into_iter().take(self.lines);
            lines.extend(
                best.filter_map(|index| self.line(contest.hand, &contest.turns[index], level)),
            );
        }
        let score = if self.rolled {
            lines.sort_by_key(|line| Reverse(line.score));
            lines.truncate(self.searcher.budget.limits.lines_wanted());
            lines[0].score
        } else {
            Score(average(&lines.iter().map(|line| line.score.0).collect::<Vec<_>>()))
        };
        let mut turns = self.contests.iter().flat_map(|contest| &contest.turns);
        (score, lines, self.in_table && turns.all(|t| self.searcher.known(&t.turn.end).is_some()))
    }

    fn roll_values(&self) -> Vec<RollValue> {
        let level = self.level();
        let best = self.contests.iter().map(|contest| contest.best(level));
        best.map(|best| (best.turn.moves, Score(best.values[level]).expect())).collect()
    }
}

/// Adds a turn's tokens to `pv` and gives the position after it, unless it is not a legal turn.
fn add_turn(pv: &mut Vec<Token>, mut state: TurnState, moves: &[Move]) -> Option<TurnState> {
    let pass = moves.is_empty().then_some(None);
    for mv in moves.iter().copied().map(Some).chain(pass) {
        if !mv.map_or_else(|| !state.can_move(), |mv| state.paid_moves().contains(&mv)) {
            return None;
        }
        pv.push(Token { roll: Roll::of_pieces(state.hand().pieces())?, mv });
        state = state.play(mv).0;
    }
    Some(state)
}

/// The `count` likeliest turns with the dice of `state`, of which `lines` are to be reported.
fn contest(worker: &mut TurnWorker, state: &TurnState, lines: usize, count: usize) -> Contest {
    let hand = state.hand();
    let may_win = hand.index().is_none_or(|roll| state.king_captures().contains(roll));
    match may_win.then(|| state.winning_turn()).flatten() {
        Some(win) if lines == 1 => valued(worker, hand, vec![win]),
        Some(win) => {
            let mut turns = state.whole_turns(count.saturating_mul(8));
            turns.extend(Some(win).filter(|_| !turns.iter().any(|turn| turn.end.is_lost())));
            turns.sort_by_key(|turn| (!turn.end.is_lost(), turn.moves.len()));
            turns.truncate(count);
            valued(worker, hand, turns)
        }
        None => Contest::new(hand, worker.best_turns(hand, count)),
    }
}

fn valued(worker: &mut TurnWorker, hand: Hand, turns: Vec<WholeTurn>) -> Contest {
    let with_value = |turn: WholeTurn| {
        let value = worker.valuer.value(&turn.end);
        (turn, value)
    };
    Contest::new(hand, turns.into_iter().map(with_value))
}
