//! The distinct results of a roll, with work shared among the rolls.
//!
//! The positions after one die are listed once, and so are those after each pair of dice. A roll's
//! results are one move on from those of its pairs.

use std::cmp::Reverse;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::{Hand, TurnState, WholeTurn};
use crate::board::{Bitboard, Move, Piece, zobrist};

const MOST_WAYS: usize = 400_000;

/// A position part of the way through the turn.
struct Partial {
    state: TurnState,
    moves: [Option<Move>; 2],
}

/// A whole turn in short: a listed position, and perhaps one more move.
#[derive(Clone, Copy)]
pub struct Ending {
    partial: u32,
    last: Option<Move>,
    piece: Piece,
}

/// Lists the turns from one position, and keeps its memory for the next.
///
/// It is for rolls that cannot take the king: see [`TurnState::king_captures`].
#[derive(Default)]
pub struct TurnLister {
    /// The first is the position itself.
    partials: Vec<Partial>,
    /// Where the positions after each set of one or two dice are, once they are listed.
    lists: Vec<(Hand, Range<usize>)>,
    /// For the lists that have been ranked, their places with the likeliest first.
    ranked: Vec<(Hand, Range<usize>)>,
    ranking: Vec<(Reverse<i32>, u32)>,
    endings: Vec<Ending>,
    seen: Seen,
}

impl TurnLister {
    /// Turns to another position. Any dice that it has are ignored.
    pub fn start(&mut self, state: &TurnState) {
        self.partials.clear();
        self.partials.push(Partial { state: state.rolled(Hand::EMPTY), moves: [None; 2] });
        self.lists.clear();
        self.lists.push((Hand::EMPTY, 0..1));
        self.ranked.clear();
        self.ranking.clear();
    }

    /// Lists one legal way to each distinct result of `hand`, which may be a pass, and counts them.
    pub fn list(&mut self, hand: Hand) -> usize {
        self.list_every(hand, 1)
    }

    /// The same, but of a roll that [is too much](TurnLister::is_too_much) only an even sample.
    pub fn list_some(&mut self, hand: Hand) -> usize {
        let step = self.ways(hand) / MOST_WAYS + 1;
        self.list_every(hand, step)
    }

    /// The same, but only the turns that begin in the `beam` ways which `guess` rates highest, for each
    /// die that could be spent last. It must rate the same moves alike until the next position.
    pub fn list_likely(
        &mut self,
        hand: Hand,
        beam: usize,
        mut guess: impl FnMut([Option<Move>; 3]) -> i32,
    ) -> usize {
        self.endings.clear();
        let sources = self.sources(hand);
        self.seen.clear();
        for (piece, rest, list) in sources {
            let known = self.ranked.iter().find(|(ranked, _)| *ranked == rest);
            let places = known.map(|known| known.1.clone()).unwrap_or_else(|| {
                let start = self.ranking.len();
                self.ranking.extend(list.map(|index| {
                    let [first, second] = self.partials[index].moves;
                    (Reverse(guess([first, second, None])), index as u32)
                }));
                self.ranking[start..].sort_unstable();
                self.ranked.push((rest, start..self.ranking.len()));
                start..self.ranking.len()
            });
            let mut left = beam;
            for place in places {
                left -= usize::from(self.finish(self.ranking[place].1 as usize, piece));
                if left == 0 {
                    break;
                }
            }
        }
        self.or_spend_fewer(hand)
    }

    /// Whether listing every turn would take more than a few milliseconds and megabytes, as it does with
    /// three dice for five queens.
    pub fn is_too_much(&mut self, hand: Hand) -> bool {
        self.ways(hand) >= MOST_WAYS
    }

    /// About how many last moves there are to try.
    fn ways(&mut self, hand: Hand) -> usize {
        let ways =
            |(piece, rest)| self.after(rest).len() * self.after(Hand::EMPTY.with(piece)).len();
        one_fewer(hand).map(ways).sum()
    }

    fn list_every(&mut self, hand: Hand, step: usize) -> usize {
        self.endings.clear();
        let sources = self.sources(hand);
        self.seen.clear();
        for (piece, _, list) in sources {
            list.step_by(step).for_each(|index| _ = self.finish(index, piece));
        }
        self.or_spend_fewer(hand)
    }

    /// If no turn has been found that spends every die, lists those that spend the most.
    fn or_spend_fewer(&mut self, hand: Hand) -> usize {
        let mut parts: ArrayVec<Hand, 6> = [hand].into_iter().collect();
        while self.endings.is_empty() {
            let larger = parts.take();
            for part in larger.into_iter().flat_map(one_fewer).map(|(_, rest)| rest) {
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
            if parts.is_empty() {
                parts.push(Hand::EMPTY);
            }
            let lists: ArrayVec<_, 6> = parts.iter().map(|&part| self.after(part)).collect();
            self.seen.clear();
            for partial in lists.into_iter().flatten() {
                if self.seen.insert(self.partials[partial].state.ended().key()) {
                    self.endings.push(Ending {
                        partial: partial as u32,
                        last: None,
                        piece: Piece::King,
                    });
                }
            }
        }
        self.endings.len()
    }

    /// The position after one of the turns last listed, before the opponent's roll.
    #[inline(always)]
    pub fn end(&self, index: usize) -> TurnState {
        let Ending { partial, last, piece } = self.endings[index];
        let state = &self.partials[partial as usize].state;
        last.map_or(*state, |mv| state.after(piece, mv)).ended()
    }

    /// The moves of one of the turns last listed, with gaps.
    #[inline(always)]
    pub fn moves(&self, index: usize) -> [Option<Move>; 3] {
        let Ending { partial, last, .. } = self.endings[index];
        let [first, second] = self.partials[partial as usize].moves;
        [first, second, last]
    }

    /// One of the turns last listed.
    pub fn turn(&self, index: usize) -> WholeTurn {
        WholeTurn { moves: self.moves(index).into_iter().flatten().collect(), end: self.end(index) }
    }

    /// The lists that a last move goes on from to spend all of `hand`, each with the kind that makes
    /// it, or none for castling.
    fn sources(&mut self, hand: Hand) -> ArrayVec<(Option<Piece>, Hand, Range<usize>), 4> {
        let castling = hand.pays_for_castling().then(|| (None, hand.without(Hand::CASTLING)));
        let moves = one_fewer(hand).map(|(piece, rest)| (Some(piece), rest));
        moves.chain(castling).map(|(piece, rest)| (piece, rest, self.after(rest))).collect()
    }

    /// The positions after spending all of one or two dice.
    fn after(&mut self, hand: Hand) -> Range<usize> {
        if let Some((_, list)) = self.lists.iter().find(|(listed, _)| *listed == hand) {
            return list.clone();
        }
        let sources = self.sources(hand);
        let start = self.partials.len();
        self.seen.clear();
        for (piece, _, list) in sources {
            for index in list {
                let Partial { state, moves: [first, _] } = self.partials[index];
                let mut add = |piece, mv| {
                    let state = state.after(piece, mv);
                    if self.seen.insert(state.key()) {
                        let moves =
                            if first.is_some() { [first, Some(mv)] } else { [Some(mv), None] };
                        self.partials.push(Partial { state, moves });
                    }
                };
                match piece {
                    Some(piece) => state.moves_of(piece, |mv| add(piece, mv)),
                    None => state.castlings().for_each(|mv| add(Piece::King, mv)),
                }
            }
        }
        self.lists.push((hand, start..self.partials.len()));
        start..self.partials.len()
    }

    /// Lists the turns that end with a move of one kind, or with castling, after a listed position. Most
    /// are told apart without being made. Says whether there is such a move.
    #[inline(always)]
    fn finish(&mut self, index: usize, piece: Option<Piece>) -> bool {
        let (state, mut can_move) = (&self.partials[index].state, false);
        let mut add = |piece, mv, key| {
            can_move = true;
            if self.seen.insert(key) {
                self.endings.push(Ending { partial: index as u32, last: Some(mv), piece });
            }
        };
        match piece {
            Some(piece) => keyed_moves(state, piece, |mv, key| add(piece, mv, key)),
            None => state.castlings().for_each(|mv| {
                add(Piece::King, mv, state.after(Piece::King, mv).ended().key());
            }),
        }
        can_move
    }
}

impl TurnState {
    /// One way to each distinct end of the turn, when the dice left cannot take the king.
    pub fn quiet_turns(&self) -> Vec<WholeTurn> {
        let mut turns = TurnLister::default();
        turns.start(self);
        (0..turns.list(self.hand)).map(|index| turns.turn(index)).collect()
    }
}

/// Each kind in a hand, with what is left without one die of it.
fn one_fewer(hand: Hand) -> impl Iterator<Item = (Piece, Hand)> {
    hand.kinds().map(move |piece| (piece, hand.without(Hand::EMPTY.with(piece))))
}

/// Hands over the moves of one kind, each with the key of the position if the turn ends with it.
#[inline(always)]
fn keyed_moves(state: &TurnState, piece: Piece, mut sink: impl FnMut(Move, u64)) {
    let (us, ended) = (state.turn(), state.ended());
    let clock = if piece == Piece::Pawn { 0 } else { state.halfmove_clock().saturating_add(1) };
    let key = state.men_key ^ ended.rights_key(ended.en_passant, clock);
    let rights = state.squares_with_rights();
    let mut eventful = state.side(!us);
    if piece == Piece::Pawn {
        let enemies = state.of(!us, Piece::Pawn) & Bitboard::rank_of(us, 3);
        eventful |= Bitboard::END_RANKS | enemies.west() | enemies.east();
    }
    for from in state.of(us, piece) {
        let targets = state.targets(piece, from);
        let plain = if rights.contains(from) { Bitboard::EMPTY } else { targets & !eventful };
        let lifted = key ^ zobrist::piece(us, piece, from);
        for to in plain {
            sink(Move::new(from, to), lifted ^ zobrist::piece(us, piece, to));
        }
        state.moves_to(piece, from, targets & !plain, |mv| {
            sink(mv, state.after(piece, mv).ended().key());
        });
    }
}

/// A set of keys that is emptied in no time: each slot's low byte says which filling it is of.
struct Seen {
    slots: Vec<u64>,
    filling: u8,
    len: usize,
}

impl Default for Seen {
    fn default() -> Seen {
        Seen { slots: vec![0; 1 << 12], filling: 1, len: 0 }
    }
}

impl Seen {
    fn clear(&mut self) {
        self.len = 0;
        self.filling = self.filling.checked_add(1).unwrap_or_else(|| {
            self.slots.fill(0);
            1
        });
    }

    /// Whether the key is new.
    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        let (entry, mask) = (key & !0xff | u64::from(self.filling), self.slots.len() - 1);
        let mut index = (key >> 32) as usize & mask;
        while self.slots[index] as u8 == self.filling {
            if self.slots[index] == entry {
                return false;
            }
            index = (index + 1) & mask;
        }
        self.slots[index] = entry;
        self.len += 1;
        if self.len > mask / 4 {
            self.grow();
        }
        true
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.slots.len()];
        self.len = 0;
        for entry in std::mem::replace(&mut self.slots, larger) {
            if entry as u8 == self.filling {
                self.insert(entry);
            }
        }
    }
}
