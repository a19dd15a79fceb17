//! Valuing positions with no search, and finding a roll's best turns by those values.

use std::cmp::Reverse;

use aleator_rules::Position;
use aleator_rules::multi_move::{Hand, HandSet, TurnLister, TurnState, WholeTurn};

use super::backed_up;
use super::ordering::TurnOrdering;
use crate::eval::{Evaluator, ONE, Value, WIN};
use crate::tablebase::TableSet;

/// A position's value with no search: with dice left, the value after their best use.
pub fn evaluate(evaluator: &mut Evaluator, position: &Position) -> Value {
    let state = position.turn_state();
    if state.hand().is_empty() {
        return static_value(evaluator, &state);
    }
    let turns = state.winning_turn().map_or_else(|| state.quiet_turns(), |win| vec![win]);
    turns.iter().map(|turn| backed_up(static_value(evaluator, &turn.end))).fold(-WIN, Value::max)
}

/// The value before the roll. The chance of taking the king with that roll is counted exactly.
#[inline]
pub(super) fn static_value(evaluator: &mut Evaluator, state: &TurnState) -> Value {
    if let Some(value) = final_value(state) {
        return value;
    }
    let captures = state.king_captures();
    if captures == HandSet::ALL {
        return WIN - 1;
    }
    let otherwise = evaluator.without_king_capture(state, captures);
    otherwise + (ONE - otherwise) * captures.weight() as Value / Hand::OUTCOMES as Value
}

/// The value of a game that is over.
#[inline(always)]
fn final_value(state: &TurnState) -> Option<Value> {
    if state.is_lost() { Some(-WIN) } else { state.is_drawn().then_some(0) }
}

/// The same, or else that of an endgame table.
#[inline(always)]
pub(super) fn known_value(endgames: &TableSet, state: &TurnState) -> Option<Value> {
    final_value(state).or_else(|| endgames.value_of_turn(state))
}

/// How many ways to spend two dice are followed up with the third, when a likely turn will do.
const BEAM: usize = 2;
/// What that turn is short of the best on average, in expected score, in an even game.
const MISSED: f64 = 0.0075;

/// Whether there are men enough for a turn to be made of good single moves. A few have to go a long way.
pub(super) fn is_crowded(state: &TurnState) -> bool {
    state.occupied().len() > 8
}

const REMEMBERED: usize = 2048;

/// An evaluator that remembers its latest values, since many rolls share some of their results.
pub(super) struct Valuer {
    evaluator: Evaluator,
    endgames: TableSet,
    recent: Vec<(u64, Value)>,
    /// The positions valued since this was last taken.
    pub nodes: u64,
}

impl Valuer {
    /// What `end` is worth to the player whose turn led there.
    #[inline]
    pub fn value(&mut self, end: &TurnState) -> Value {
        self.nodes += 1;
        if let Some(value) = known_value(&self.endgames, end) {
            return backed_up(value);
        }
        let key = end.key();
        let slot = &mut self.recent[key as usize % REMEMBERED];
        if slot.0 != key {
            *slot = (key, backed_up(static_value(&mut self.evaluator, end)));
        }
        slot.1
    }
}

/// What one thread needs to list and value the turns from a position.
pub struct TurnWorker {
    pub(super) valuer: Valuer,
    pub(super) turns: TurnLister,
    ordering: TurnOrdering,
    ranked: Vec<(Value, u32)>,
}

impl TurnWorker {
    pub fn new(evaluator: &Evaluator) -> TurnWorker {
        let recent = vec![(0, 0); REMEMBERED];
        let valuer = Valuer {
            evaluator: evaluator.clone(),
            endgames: TableSet::default(),
            recent,
            nodes: 0,
        };
        TurnWorker {
            valuer,
            turns: TurnLister::default(),
            ordering: TurnOrdering::new(),
            ranked: Vec::new(),
        }
    }

    /// The same worker, taking values from these tables where it can.
    pub fn with_endgames(mut self, endgames: &TableSet) -> TurnWorker {
        self.valuer.endgames = endgames.clone();
        self
    }

    /// Turns to another position.
    pub fn start(&mut self, state: &TurnState) {
        self.turns.start(state);
        self.ordering.start(state);
    }

    /// Values the `count` likeliest turns of a roll that cannot take the king, and gives them best
    /// first.
    pub fn best_turns(
        &mut self,
        hand: Hand,
        count: usize,
    ) -> impl Iterator<Item = (WholeTurn, Value)> {
        let turns = &mut self.turns;
        let listed = if count == usize::MAX { turns.list(hand) } else { turns.list_some(hand) };
        self.best_listed(listed, count)
    }

    /// A good turn of such a roll, if [`is_crowded`], for under half the work of finding the best. Its value
    /// allows for the better turns that are missed.
    pub fn likely_turn(&mut self, hand: Hand) -> (WholeTurn, Value) {
        let TurnWorker { valuer, turns, ordering, .. } = self;
        let listed = turns.list_likely(hand, BEAM, |moves| ordering.guess::<true>(valuer, moves));
        let count = 1 + hand.weight() as usize / 2;
        let (turn, value) = self.best_listed(listed, count).next().expect("a pass is a turn too");
        let lead = f64::from(value) / f64::from(ONE);
        let missed = if listed > count { MISSED * (1.0 - lead * lead).max(0.0) } else { 0.0 };
        (turn, value + (missed * f64::from(2 * ONE)) as Value)
    }

    /// Values the `count` likeliest of the turns that have just been listed.
    fn best_listed(
        &mut self,
        listed: usize,
        count: usize,
    ) -> impl Iterator<Item = (WholeTurn, Value)> {
        let TurnWorker { valuer, turns, ordering, ranked } = self;
        let best_first = |&(value, index): &(Value, u32)| (Reverse(value), index);
        ranked.clear();
        ranked.extend((0..listed as u32).map(|index| (0, index)));
        if listed > count {
            for (guess, index) in ranked.iter_mut() {
                *guess = ordering.guess::<false>(valuer, turns.moves(*index as usize));
            }
            ranked.select_nth_unstable_by_key(count, best_first);
            ranked.truncate(count);
        }
        for (value, index) in ranked.iter_mut() {
            *value = valuer.value(&turns.end(*index as usize));
        }
        ranked.sort_unstable_by_key(best_first);
        ranked.iter().map(|&(value, index)| (turns.turn(index as usize), value))
    }

    /// How many of a roll's turns are worth valuing, when only the best matters.
    pub fn usual_count(hand: Hand) -> usize {
        2 + hand.weight() as usize
    }
}
