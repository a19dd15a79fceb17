//! What a network sees: planes of 64 yes-or-no inputs.
//!
//! Planes come in pairs, White's and Black's. The first six pairs are the men by square, the next
//! two are other sets of squares, and the rest are facts. A [`View`] turns them to the mover's
//! side. All of this is part of the file format.

use aleator_rules::multi_move::{HandSet, TurnExtra, TurnState};
use aleator_rules::{Bitboard, Board, Color, Piece, Square, Variant};
use fearless_simd::{Level, Simd, dispatch};

use super::forces::{AttackMaps, Forces};
use super::{answers, captures, clock, kings, threats};

const PIECE_PLANES: usize = 12;
const SQUARE_PLANES: usize = 16;
/// A multiple of 4, up to 64.
pub(super) const MAX_PLANES: usize = 52;
pub(crate) const MAX_KING_BUCKETS: usize = 3;

pub type Planes = [[u64; 2]; MAX_PLANES / 2];

/// Which facts a network is told. Its number is in the network's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The men and the material.
    Men = 0,
    /// Also what attacks what.
    Threats = 1,
    /// Also how each check could be answered, and the men near each king.
    Answers = 2,
    /// For turns of several moves, in place of the others: what each side's next turn could take.
    Captures = 3,
}

impl Layout {
    /// The one that a new network has. The others are those of older files.
    pub(super) fn fullest(variant: Variant) -> Layout {
        if variant.rules().set.move_per_die { Layout::Captures } else { Layout::Answers }
    }

    pub fn from_code(code: u8) -> Option<Layout> {
        [Layout::Men, Layout::Threats, Layout::Answers, Layout::Captures]
            .into_iter()
            .find(|&l| l as u8 == code)
    }
}

/// Which inputs a network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Whether the game has reserves, jumps and cannons.
    pub spells: bool,
    /// Sets of piece weights, chosen by the rank of the mover's king.
    pub king_buckets: usize,
    /// Whether the board is turned so that the mover's king is on the queen's side.
    pub mirror: bool,
    pub layout: Layout,
    /// Whether a last pair of planes gives the halfmove clock.
    pub clock: bool,
}

/// How the planes of a position map to rows of weights.
#[derive(Clone, Copy)]
pub struct View {
    /// XORed with a square's index.
    pub(super) flip: usize,
    bucket: usize,
    buckets: usize,
}

impl View {
    /// Positions with the same number give each input the same row.
    #[inline(always)]
    pub fn number(self) -> usize {
        self.bucket * 4 + (self.flip & 1) + (self.flip >> 5) * 2
    }

    /// An input's row is this, XORed with its bit.
    #[inline(always)]
    pub(super) fn origin(self, plane: usize) -> usize {
        let side = plane & 1 ^ self.flip >> 5;
        if plane < PIECE_PLANES {
            return (self.bucket * PIECE_PLANES + 6 * side + plane / 2) * 64 + self.flip;
        }
        let flip = if plane < SQUARE_PLANES { self.flip } else { 0 };
        ((self.buckets - 1) * PIECE_PLANES + (plane & !1 | side)) * 64 + flip
    }

    /// Calls `row` with the row of each active input.
    #[inline(always)]
    pub fn rows(self, planes: &Planes, mut row: impl FnMut(usize)) {
        for (plane, &bits) in planes.as_flattened().iter().enumerate() {
            let origin = self.origin(plane);
            Bitboard(bits).into_iter().for_each(|bit| row(origin ^ bit.index()));
        }
    }
}

impl Inputs {
    fn pairs(self) -> usize {
        let threats = threats::PAIRS[usize::from(self.spells)];
        let facts = match self.layout {
            Layout::Men | Layout::Threats => threats,
            Layout::Answers => threats + answers::PAIRS + kings::PAIRS,
            Layout::Captures => captures::PAIRS,
        };
        facts + usize::from(self.clock)
    }

    /// The number of rows of weights.
    pub fn count(self) -> usize {
        64 * ((self.king_buckets - 1) * PIECE_PLANES + 2 * self.pairs())
    }

    /// Every view, in the order of their numbers.
    pub(super) fn views(self) -> impl Iterator<Item = View> {
        let buckets = self.king_buckets;
        (0..buckets)
            .flat_map(move |bucket| [0, 7, 56, 63].map(|flip| View { flip, bucket, buckets }))
    }

    #[inline(always)]
    pub fn view(self, board: &Board) -> View {
        self.view_from(board.turn(), board.king(board.turn()))
    }

    /// The view of a mover whose king is on `king`.
    #[inline(always)]
    pub(super) fn view_from(self, turn: Color, king: Square) -> View {
        let mirror = if self.mirror && king.file() > 3 { 7 } else { 0 };
        let flip = turn.pick(0, 56) | mirror;
        let bucket = ((king.index() ^ flip) / 8).min(self.king_buckets - 1);
        View { flip, bucket, buckets: self.king_buckets }
    }

    /// Finds the planes that this layout has, and leaves the others alone. [`Layout::Answers`]
    /// also fills in `maps`.
    #[inline(never)]
    pub fn find(self, level: Level, board: &Board, planes: &mut Planes, maps: &mut AttackMaps) {
        if self.layout == Layout::Captures {
            let state = TurnState::new(board, TurnExtra::default());
            return self.find_for_turn(level, &state, state.king_captures(), planes);
        }
        if self.spells {
            dispatch!(level, simd => self.find_with::<_, true>(simd, board, planes, maps));
        } else {
            dispatch!(level, simd => self.find_with::<_, false>(simd, board, planes, maps));
        }
        if self.clock {
            let can_drop =
                |color| Piece::RESERVE.iter().any(|&piece| board.reserve(color, piece) > 0);
            let men = |color| (board.of(color, Piece::Pawn), can_drop(color));
            planes[self.pairs() - 1] = clock::planes(board.halfmove_clock, board.occupied(), men);
        }
    }

    /// The same for [`Layout::Captures`], where the mover takes the king with `captures`.
    #[inline(always)]
    pub(super) fn find_for_turn(
        self,
        level: Level,
        state: &TurnState,
        captures: HandSet,
        planes: &mut Planes,
    ) {
        captures::find(level, state, captures, planes);
        if self.clock {
            let men = |color| (state.of(color, Piece::Pawn), false);
            planes[captures::PAIRS] = clock::planes(state.halfmove_clock(), state.occupied(), men);
        }
    }

    #[inline(always)]
    fn find_with<S: Simd, const SPELLS: bool>(
        self,
        simd: S,
        board: &Board,
        planes: &mut Planes,
        maps: &mut AttackMaps,
    ) {
        let forces = Forces::new(simd, board, SPELLS);
        for piece in Piece::ALL {
            planes[piece.index()] =
                Color::ALL.map(|color| forces.men.unpacked().of(color, piece).0);
        }
        if self.layout == Layout::Men {
            planes[threats::MATERIAL] = threats::material(forces.men, board, SPELLS);
            return;
        }
        forces.threat_planes(board, SPELLS, planes);
        if self.layout == Layout::Answers {
            forces.unpack(maps, SPELLS);
            let later = &mut planes[threats::PAIRS[usize::from(SPELLS)]..];
            answers::planes(board, maps, SPELLS, &mut later[..answers::PAIRS]);
            kings::planes(board, &mut later[answers::PAIRS..][..kings::PAIRS]);
        }
    }
}
