//! The inputs of a game in which a turn has several moves: what each side's next turn could take.
//!
//! A man that strikes can be gone again within the turn, so little depends on what defends what.
//! It matters more which dice a capture needs, and how likely they are.

use aleator_rules::multi_move::{HandSet, TurnState};
use aleator_rules::{Bitboard, Color, Piece, Square, attacks};
use fearless_simd::{Level, dispatch};

use super::inputs::Planes;

pub(super) const PAIRS: usize = 13;

/// Finds the planes of a position before the roll, whose mover takes the king with `captures`.
#[inline(never)]
pub(super) fn find(level: Level, state: &TurnState, captures: HandSet, planes: &mut Planes) {
    // In here, counting bits is one instruction.
    dispatch!(level, _ => find_planes(state, captures, planes));
}

#[inline(always)]
fn find_planes(state: &TurnState, captures: HandSet, planes: &mut Planes) {
    let waiting = state.ended();
    let sides = [Side::new(state, captures), Side::new(&waiting, waiting.king_captures())];
    for (own, enemy) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
        let color = own.state.turn();
        for piece in Piece::ALL {
            planes[piece.index()][color.index()] = state.of(color, piece).0;
        }
        let prey = own.prey();
        let facts = [own.king_hunt(), own.army(), own.cover(enemy)];
        for (plane, bits) in planes[6..PAIRS].iter_mut().zip(prey.into_iter().chain(facts)) {
            plane[color.index()] = bits;
        }
    }
}

/// Inputs packed one after another, from the lowest bit.
#[derive(Default)]
struct Facts {
    bits: u64,
    len: u32,
}

impl Facts {
    /// One input for each kind of piece in a set of them.
    #[inline(always)]
    fn push_kinds(&mut self, kinds: u8) {
        self.bits |= u64::from(kinds) << self.len;
        self.len += 6;
    }

    /// One input for each step of a scale, of which at most one is set.
    #[inline(always)]
    fn push_step(&mut self, count: u32, scale: &Scale) {
        self.bits |= (1 << scale.step_of[count.min(255) as usize] >> 1) << self.len;
        self.len += scale.steps;
    }
}

/// Sorts counts into steps. Those below the first have no input.
struct Scale {
    step_of: [u8; 256],
    steps: u32,
}

const fn scale(least: &[u8]) -> Scale {
    let (mut step_of, mut step, mut count) = ([0; 256], 0, 0);
    while count < 256 {
        step += (step < least.len() && count == least[step] as usize) as usize;
        step_of[count] = step as u8;
        count += 1;
    }
    Scale { step_of, steps: least.len() as u32 }
}

/// For chances in 216, and for numbers of men or squares.
static FINE_CHANCE: Scale =
    scale(&[1, 2, 3, 4, 6, 9, 13, 17, 20, 24, 29, 34, 40, 48, 58, 70, 92, 100, 112, 130, 153, 175]);
static CHANCE: Scale = scale(&[1, 8, 17, 26, 40, 65, 96, 112, 140, 170]);
static PAWNS: Scale = scale(&[1, 2, 3, 4, 5, 6, 7, 8]);
static FEW: Scale = scale(&[1, 2, 3]);
static SQUARES: Scale = scale(&[1, 2, 3, 5, 7, 10, 14]);

/// The kinds for which `holds` is true, a bit each.
#[inline(always)]
fn kinds(holds: impl Fn(usize) -> bool) -> u8 {
    (0..6).fold(0, |kinds, kind| kinds | u8::from(holds(kind)) << kind)
}

/// One side, as if it were to move.
struct Side<'a> {
    state: &'a TurnState,
    king_captures: HandSet,
    /// What each kind attacks, and where it can move.
    attacks: [Bitboard; 6],
    moves: [Bitboard; 6],
    /// What each kind but the sliders attacks after one move.
    onward: [Bitboard; 6],
    enemy_king: Square,
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(state: &'a TurnState, king_captures: HandSet) -> Side<'a> {
        let (us, occupied) = (state.turn(), state.occupied());
        let mut attacked = [Bitboard::EMPTY; 6];
        attacked[0] = attacks::pawns(us, state.of(us, Piece::Pawn));
        attacked[1] = attacks::knights(state.of(us, Piece::Knight));
        attacked[5] = attacks::kings(state.of(us, Piece::King));
        for piece in [Piece::Bishop, Piece::Rook, Piece::Queen] {
            for from in state.of(us, piece) {
                attacked[piece.index()] |= attacks::of(us, piece, from, occupied);
            }
        }
        let mut moves = attacked.map(|squares| squares & !state.side(us));
        moves[0] = state.pawn_targets();
        let mut onward = [Bitboard::EMPTY; 6];
        onward[0] = attacks::pawns(us, moves[0]);
        onward[1] = attacks::knights(moves[1]);
        onward[5] = attacks::kings(moves[5]);
        let enemy_king = state.of(!us, Piece::King).first();
        Side { state, king_captures, attacks: attacked, moves, onward, enemy_king }
    }

    fn enemy(&self) -> Color {
        !self.state.turn()
    }

    /// The kinds that could take a man on `square` in one move, and the others that could in two.
    #[inline(always)]
    fn takers(&self, square: Square) -> (u8, u8) {
        let occupied = self.state.occupied();
        let (diagonal, straight) =
            (attacks::bishop(square, occupied), attacks::rook(square, occupied));
        let in_one = kinds(|kind| self.attacks[kind].contains(square));
        let in_two = kinds(|kind| match kind {
            2 => (self.moves[2] & diagonal).any(),
            3 => (self.moves[3] & straight).any(),
            4 => (self.moves[4] & (diagonal | straight)).any(),
            _ => self.onward[kind].contains(square),
        });
        (in_one, in_two & !in_one)
    }

    /// Four planes: the men that can be taken in one move, and in two; by what each kind can; and
    /// the chances of taking each kind.
    #[inline(always)]
    fn prey(&self) -> [u64; 4] {
        let (mut near, mut far) = (0, 0);
        let (mut takers, mut chances) = (Facts::default(), Facts::default());
        let mut any_piece = HandSet::default();
        for victim in Piece::RESERVE {
            let (mut in_one, mut in_two, mut rolls) = (0, 0, HandSet::default());
            for square in self.state.of(self.enemy(), victim) {
                let (one, two) = self.takers(square);
                near |= u64::from(one != 0) << square.index();
                far |= u64::from(two != 0) << square.index();
                (in_one, in_two) = (in_one | one, in_two | two);
                if victim == Piece::Queen {
                    rolls.0 |= self.state.captures_on(square).0;
                }
            }
            takers.push_kinds(in_one);
            takers.push_kinds(in_two & !in_one);
            rolls.0 |= HandSet::showing(in_one, in_two).0;
            // A roll that takes the king takes nothing else.
            rolls.0 &= !self.king_captures.0;
            chances.push_step(rolls.weight(), &CHANCE);
            any_piece.0 |= if victim == Piece::Pawn { 0 } else { rolls.0 };
        }
        chances.push_step(any_piece.weight(), &CHANCE);
        [near, far, takers.bits, chances.bits]
    }

    /// The chance of taking the king, and with which dice.
    #[inline(always)]
    fn king_hunt(&self) -> u64 {
        let mut facts = Facts::default();
        facts.push_step(self.king_captures.weight(), &FINE_CHANCE);
        let mut fewer = 0;
        for count in 1..=3 {
            let enough = self.king_captures.kinds_that_suffice(count);
            facts.push_kinds(enough & !fewer);
            fewer = enough;
        }
        for &posts in &self.posts()[1..=3] {
            facts.push_step((posts & !self.state.side(self.enemy())).len(), &SQUARES);
        }
        facts.bits
    }

    /// Where each kind would attack the enemy king from.
    #[inline(always)]
    fn posts(&self) -> [Bitboard; 6] {
        self.state.posts(self.enemy_king)
    }

    /// The numbers of men and of their moves, and the rights to castle.
    #[inline(always)]
    fn army(&self) -> u64 {
        let us = self.state.turn();
        let mut facts = Facts::default();
        for piece in Piece::RESERVE {
            let scale = if piece == Piece::Pawn { &PAWNS } else { &FEW };
            facts.push_step(self.state.of(us, piece).len(), scale);
        }
        for moves in &self.moves[..5] {
            facts.push_step(moves.len(), &SQUARES);
        }
        facts.push_step((self.state.castling() >> (2 * us.index()) & 3).count_ones(), &FEW);
        facts.push_step((self.moves[0] & Bitboard::END_RANKS).len(), &FEW);
        facts.bits
    }

    /// How this side could guard its king: by stepping away, by taking the men that come at it in one
    /// move or two, or by standing in their way.
    #[inline(always)]
    fn cover(&self, enemy: &Side) -> u64 {
        let (king, posts) = (enemy.enemy_king, enemy.posts());
        let (mut direct, mut indirect, mut way) =
            (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::EMPTY);
        for piece in Piece::ALL {
            let (men, posts) = (self.state.of(self.enemy(), piece), posts[piece.index()]);
            direct |= men & posts;
            for post in enemy.moves[piece.index()] & posts {
                indirect |=
                    men & attacks::of(self.state.turn(), piece, post, self.state.occupied());
            }
        }
        for man in direct {
            way |= attacks::between(man, king);
        }
        let mut facts = Facts::default();
        for squares in [direct, indirect & !direct, way] {
            facts.push_kinds(kinds(|kind| (self.moves[kind] & squares).any()));
        }
        facts.push_step(direct.len(), &FEW);
        facts.push_step((indirect & !direct).len(), &FEW);
        let attacked = enemy.attacks.iter().fold(Bitboard::EMPTY, |all, &squares| all | squares);
        let flights = self.moves[5] & !attacked;
        let havens = flights.into_iter().filter(|&square| enemy.takers(square).1 == 0).count();
        facts.push_step(self.moves[5].len(), &PAWNS);
        facts.push_step(flights.len(), &FEW);
        facts.push_step(havens as u32, &FEW);
        facts.push_step((attacks::king(king) & attacked).len(), &PAWNS);
        facts.bits
    }
}
