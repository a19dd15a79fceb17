//! Guessing which of a roll's turns are best, without valuing each.
//!
//! A turn puts at most three men elsewhere and may take others on the way. The evaluation is asked
//! what each such change is worth alone, and a turn's guess is the sum. A few hundred questions then
//! serve all the thousands of turns from a position.

use aleator_rules::multi_move::{TurnExtra, TurnState};
use aleator_rules::{Bitboard, Board, Move, Piece, Square};
use arrayvec::ArrayVec;

use super::worker::Valuer;
use crate::eval::{ONE, Value};

/// What a quiet step is taken to gain, where that is not worth finding out. Most do harm.
const UNKNOWN_GAIN: Value = -ONE / 5;

/// A man that a turn has moved.
#[derive(Clone, Copy)]
struct Moved {
    home: Square,
    at: Square,
    promotion: Option<Piece>,
}

pub(super) struct TurnOrdering {
    state: TurnState,
    /// The value of passing, once it is needed.
    base: Option<Value>,
    /// What is gained by putting the man of one square on another. On the same square it is what is
    /// gained by taking the man off.
    gains: Box<[[Value; 64]; 64]>,
    /// Which of those have been worked out.
    known: [Bitboard; 64],
}

impl TurnOrdering {
    pub fn new() -> TurnOrdering {
        let state = TurnState::new(&Board::empty(), TurnExtra::default());
        TurnOrdering {
            state,
            base: None,
            gains: Box::new([[0; 64]; 64]),
            known: [Bitboard::EMPTY; 64],
        }
    }

    pub fn start(&mut self, state: &TurnState) {
        (self.state, self.base, self.known) = (*state, None, [Bitboard::EMPTY; 64]);
    }

    /// Roughly what a turn gains over passing. A `THRIFTY` guess asks the evaluation only about captures
    /// and first moves.
    #[inline]
    pub fn guess<const THRIFTY: bool>(
        &mut self,
        valuer: &mut Valuer,
        moves: [Option<Move>; 3],
    ) -> Value {
        let us = self.state.turn();
        let mut men = ArrayVec::<Moved, 4>::new();
        let mut visited = Bitboard::EMPTY;
        for mv in moves.into_iter().flatten() {
            let (from, to, promotion) = (mv.origin(), mv.to(), mv.promotion());
            visited |= to.bit();
            if let Some(man) = men.iter_mut().find(|man| man.at == from) {
                (man.at, man.promotion) = (to, man.promotion.or(promotion));
                continue;
            }
            men.push(Moved { home: from, at: to, promotion });
            if let Some((home, at)) = self.state.castling_rook(mv) {
                men.push(Moved { home, at, promotion: None });
            } else if self.state.takes_en_passant(mv) {
                visited |= to.bit().advance(!us);
            }
        }
        let mut total = 0;
        for man in men.into_iter().filter(|man| man.at != man.home) {
            visited &= !man.at.bit();
            total += match man.promotion {
                None if THRIFTY && self.is_obscure(man) => UNKNOWN_GAIN,
                None => self.gain(valuer, man.home, man.at),
                Some(piece) => self.find_gain(valuer, man.home, piece, man.at),
            };
        }
        let taken = (visited & self.state.side(!us)).into_iter();
        total + taken.map(|victim| self.gain(valuer, victim, victim)).sum::<Value>()
    }

    #[inline(always)]
    fn is_obscure(&self, Moved { home, at, .. }: Moved) -> bool {
        let state = &self.state;
        !(self.known[home.index()] | state.side(!state.turn())).contains(at)
            && !state.targets(state.occupant(home), home).contains(at)
    }

    #[inline(always)]
    fn gain(&mut self, valuer: &mut Valuer, from: Square, to: Square) -> Value {
        if !self.known[from.index()].contains(to) {
            let gain = self.find_gain(valuer, from, self.state.occupant(from), to);
            self.gains[from.index()][to.index()] = gain;
            self.known[from.index()] |= to.bit();
        }
        self.gains[from.index()][to.index()]
    }

    #[inline(never)]
    fn find_gain(&mut self, valuer: &mut Valuer, from: Square, piece: Piece, to: Square) -> Value {
        let (state, us) = (self.state, self.state.turn());
        if state.of(us, Piece::King).contains(to) {
            return 0;
        }
        let base = *self.base.get_or_insert_with(|| valuer.value(&state.ended()));
        let cleared = state.without(to);
        if from == to {
            return valuer.value(&cleared.ended()) - base;
        }
        let gain = valuer.value(&cleared.without(from).with(us, piece, to).ended()) - base;
        // A man of the mover's own was not taken: it had left the square.
        if state.side(us).contains(to) { gain - self.gain(valuer, to, to) } else { gain }
    }
}
