//! The solver's turns, where each die pays for a move and the king is to be taken.
//!
//! The attacker's last turn is never listed, since its winning rolls can be counted.

use std::cmp::Reverse;
use std::collections::HashMap;

use aleator_rules::multi_move::{Hand, Progress, TurnLister, TurnState, WholeTurn};
use aleator_rules::{Color, Move, Odds, Piece, Play, Position, RollSet};

use super::Precision;
use super::counter::{Lister, Node};
use crate::search::limits::Budget;

/// A defender first tries every so manyth turn of each roll, which often refutes the attack.
const STRIDE: usize = 8;

#[derive(Default)]
pub(super) struct WholeTurns {
    lister: TurnLister,
    /// The rolls that take the king, and the position that stands for the result of them all.
    wins: Option<(RollSet, TurnState)>,
    /// The rolls yet to be listed, each with its stride. Here and in `places` the last comes first.
    waiting: Vec<(usize, usize)>,
    roll: usize,
    places: Vec<usize>,
    swamped: bool,
}

impl Lister for WholeTurns {
    type State = TurnState;

    fn state(position: &Position) -> TurnState {
        position.turn_state()
    }

    fn mover(state: &TurnState) -> Color {
        state.turn()
    }

    fn key(state: &TurnState) -> u64 {
        state.without_clock().key()
    }

    fn counted(state: &TurnState, Node { attacking, turns, .. }: Node) -> Option<(u64, u64)> {
        match (attacking, turns) {
            _ if state.is_lost() => Some((u64::from(!attacking), 1)),
            (true, 0) | (false, 0 | 1) => Some((0, 1)),
            (true, 1 | 2) => Some((state.king_captures().weight().into(), Hand::OUTCOMES.into())),
            _ => None,
        }
    }

    fn plays(
        position: &Position,
        node: Node,
        rolls: RollSet,
        precision: Precision,
        budget: &Budget,
    ) -> Option<Vec<(Play, RollSet, bool)>> {
        let (mut plays, mut places) = (Vec::<(Play, RollSet, bool)>::new(), HashMap::new());
        let (each_roll, captures) = (position.rolls(), position.king_captures());
        let is_last = node.attacking && node.turns <= 2 && precision != Precision::All;
        let mut lister = TurnLister::default();
        lister.start(&position.turn_state());
        for roll in rolls.iter().take_while(|_| budget.check().is_ok()) {
            let state = position.rolled_state(each_roll[roll]);
            let may_win = position.dice_left().is_some() || captures.contains(roll);
            let mut turns = match may_win.then(|| state.winning_turn()).flatten() {
                Some(win) if precision == Precision::Enough => vec![win],
                Some(_) if precision == Precision::Best => wins(&state),
                None if is_last => continue,
                _ if lister.is_too_much(state.hand()) => return None,
                Some(_) => {
                    let others = state.whole_turns(usize::MAX).into_iter();
                    wins(&state).into_iter().chain(others.filter(|t| !t.end.is_lost())).collect()
                }
                None => state.quiet_turns(),
            };
            turns.sort_by_cached_key(|turn| Reverse(threat(&turn.end)));
            for turn in turns.iter().filter(|turn| !turn.moves.is_empty()) {
                let place = *places.entry(turn.moves).or_insert_with(|| {
                    plays.push((turn.moves, RollSet::NONE, false));
                    plays.len() - 1
                });
                plays[place].1 |= RollSet::only(roll);
            }
        }
        Some(plays)
    }

    fn start(&mut self, state: &TurnState, node: Node, probing: bool) -> (Odds, RollSet) {
        let captures = RollSet(state.king_captures().0);
        let king = state.of(!state.turn(), Piece::King).first();
        self.wins = Some((captures, state.without(king).ended()));
        self.lister.start(&state.without_clock());
        self.places.clear();
        self.waiting.clear();
        for stride in [STRIDE, 1].into_iter().skip(usize::from(!probing)) {
            self.waiting
                .extend((node.rules.all_rolls() & !captures).iter().map(|roll| (roll, stride)));
        }
        self.waiting.reverse();
        (Odds::even(node.rules), RollSet::NONE)
    }

    fn is_swamped(&self) -> bool {
        self.swamped
    }

    fn next(&mut self, node: Node, open: RollSet) -> Option<(RollSet, TurnState)> {
        if let Some(wins) = self.wins.take() {
            return Some(wins);
        }
        while self.places.is_empty() || !open.contains(self.roll) {
            let stride;
            (self.roll, stride) =
                std::iter::from_fn(|| self.waiting.pop()).find(|next| open.contains(next.0))?;
            self.places.clear();
            if self.lister.is_too_much(Hand::ROLLS[self.roll]) {
                self.swamped = true;
                return None;
            }
            self.places.extend((0..self.lister.list(Hand::ROLLS[self.roll])).step_by(stride).rev());
            if node.attacking {
                self.places.sort_by_cached_key(|&place| threat(&self.lister.end(place)));
            }
        }
        Some((RollSet::only(self.roll), self.lister.end(self.places.pop()?)))
    }
}

/// How near a turn has come to the enemy king: the chance of taking it, were the opponent to pass.
fn threat(end: &TurnState) -> u32 {
    end.ended().king_captures().weight()
}

/// For each first move, the shortest way to take the king with the dice of `state`.
fn wins(state: &TurnState) -> Vec<WholeTurn> {
    let mut first_moves = state.paid_moves();
    first_moves.sort_by_key(|&mv| Move::code(Some(mv)));
    let win = |mv: Move| match state.play(Some(mv)) {
        (end, Progress::KingCaptured) => Some(WholeTurn { moves: mv.into(), end }),
        (next, Progress::Continues) => next.winning_turn().map(|rest| WholeTurn {
            moves: rest.moves.iter().copied().fold(mv.into(), Play::then),
            ..rest
        }),
        (_, Progress::Ended) => None,
    };
    first_moves.into_iter().filter_map(win).collect()
}
