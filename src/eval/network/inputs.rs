//! What a network sees: planes of 64 yes-or-no inputs, from the mover's side.
//!
//! The first planes have a bit for each square. The rest state facts that hold wherever they occur,
//! such as "a knight attacks an undefended rook". With dice those decide most positions, and a
//! network would be slow to learn them square by square. This layout is part of the file format.

use crate::board::{Bitboard, Board, Color, Piece, attacks};

const PIECE_PLANES: usize = 12;
const SQUARE_PLANES: usize = 16;
/// Planes for games without spells, and with.
const PLANES: [usize; 2] = [22, 26];
pub(crate) const MAX_KING_BUCKETS: usize = 3;

pub(crate) type Planes = [u64; PLANES[1]];

/// Which inputs a network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inputs {
    /// Whether the game has reserves, jumps and cannons.
    pub spells: bool,
    /// Sets of piece weights, chosen by the rank of the mover's king.
    pub king_buckets: usize,
    /// Whether the board is turned so that the mover's king is on the queen's side.
    pub mirror: bool,
    /// Whether it sees what attacks what.
    pub attacks: bool,
}

/// How the planes of a position map to rows of weights.
#[derive(Clone, Copy)]
pub(crate) struct View {
    /// XORed with a square's index.
    flip: usize,
    bucket: usize,
    buckets: usize,
}

impl View {
    /// Positions with the same number give each input the same row.
    #[inline(always)]
    pub fn number(self) -> usize {
        self.bucket * 4 + (self.flip & 1) + (self.flip >> 5) * 2
    }

    /// Calls `row` with the row of each input in `bits` of a plane.
    #[inline(always)]
    pub fn rows(self, plane: usize, bits: u64, mut row: impl FnMut(usize)) {
        let flip = if plane < SQUARE_PLANES { self.flip } else { 0 };
        let before = if plane < PIECE_PLANES { self.bucket } else { self.buckets - 1 };
        for bit in Bitboard(bits) {
            row((before * PIECE_PLANES + plane) * 64 + (bit.index() ^ flip));
        }
    }
}

impl Inputs {
    /// The number of rows of weights.
    pub fn count(self) -> usize {
        64 * ((self.king_buckets - 1) * PIECE_PLANES + PLANES[usize::from(self.spells)])
    }

    /// How many different [`View::number`]s there are.
    pub fn views(self) -> usize {
        4 * self.king_buckets
    }

    #[inline(always)]
    pub fn view(self, board: &Board) -> View {
        let king = board.king(board.turn());
        let mirror = if self.mirror && king.file() > 3 { 7 } else { 0 };
        let flip = board.turn().pick(0, 56) | mirror;
        let bucket = ((king.index() ^ flip) / 8).min(self.king_buckets - 1);
        View { flip, bucket, buckets: self.king_buckets }
    }

    #[inline(always)]
    pub fn planes(self, board: &Board) -> Planes {
        let mut planes = [0; PLANES[1]];
        let sides = [board.turn(), !board.turn()];
        for (side, color) in sides.into_iter().enumerate() {
            for piece in Piece::ALL {
                planes[side * 6 + piece.index()] = board.of(color, piece).0;
            }
            planes[20 + side] = material(board, color, self.spells);
        }
        if !self.attacks {
            return planes;
        }
        let forces =
            [Force::new(board, sides[0], self.spells), Force::new(board, sides[1], self.spells)];
        for side in 0..2 {
            let front = Front::new(board, &forces[side], &forces[1 - side]);
            let threats = front.threats(&front.own.by, 3);
            planes[12 + side] = (front.own.all & front.enemy.men).0;
            planes[14 + side] = front.passed_pawns().0;
            planes[16 + side] = threats as u64 & ((1 << 60) - 1);
            planes[18 + side] = (threats >> 60) as u64 | front.checks() << 30;
            planes[20 + side] |= front.room() << 16;
            if self.spells {
                (planes[22 + side], planes[24 + side]) = front.spells();
            }
        }
        planes
    }
}

/// Inputs packed one after another, from the lowest bit.
#[derive(Default)]
struct Facts {
    bits: u64,
    len: u32,
}

impl Facts {
    #[inline(always)]
    fn push(&mut self, fact: bool) {
        self.bits |= u64::from(fact) << self.len;
        self.len += 1;
    }

    /// One input for each count from 1 to `most`, which also stands for any higher count.
    #[inline(always)]
    fn push_count(&mut self, count: u32, most: u32) {
        self.bits |= (1 << count.min(most) >> 1) << self.len;
        self.len += most;
    }
}

const MEN: [Piece; 5] = [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// 16 inputs: the kinds of piece that are gone from the board, and the reserve.
#[inline(always)]
fn material(board: &Board, color: Color, spells: bool) -> u64 {
    let mut facts = Facts::default();
    for piece in MEN {
        facts.push(board.of(color, piece).is_empty());
    }
    if spells {
        for piece in MEN {
            facts.push_count(
                board.reserve(color, piece).into(),
                if piece == Piece::Pawn { 3 } else { 2 },
            );
        }
    }
    facts.bits
}

/// What one side attacks.
struct Force {
    color: Color,
    men: Bitboard,
    /// By each kind of piece.
    by: [Bitboard; 6],
    /// By each kind of piece as a cannon.
    by_cannon: [Bitboard; 6],
    all: Bitboard,
    /// By more than one kind.
    twice: Bitboard,
}

impl Force {
    #[inline(always)]
    fn new(board: &Board, color: Color, spells: bool) -> Force {
        let (mut by, mut by_cannon) = ([Bitboard::EMPTY; 6], [Bitboard::EMPTY; 6]);
        by[Piece::Pawn.index()] = attacks::pawns(color, board.of(color, Piece::Pawn));
        by[Piece::Knight.index()] = attacks::knights(board.of(color, Piece::Knight));
        by[Piece::King.index()] = attacks::king(board.king(color));
        for piece in [Piece::Bishop, Piece::Rook, Piece::Queen] {
            for from in board.of(color, piece) {
                by[piece.index()] |= attacks::of(color, piece, from, board.occupied());
                if spells {
                    by_cannon[piece.index()] |= attacks::cannon(piece, from, board.occupied());
                }
            }
        }
        let (mut all, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for squares in by {
            twice |= all & squares;
            all |= squares;
        }
        Force { color, men: board.side(color), by, by_cannon, all, twice }
    }
}

/// One side's attack on the other.
struct Front<'a> {
    board: &'a Board,
    own: &'a Force,
    enemy: &'a Force,
    /// The squares around the enemy king.
    king_ring: Bitboard,
    /// What the enemy's other pieces attack.
    guarded: Bitboard,
    /// Where each kind of piece would give check from.
    checking: [Bitboard; 5],
}

impl<'a> Front<'a> {
    #[inline(always)]
    fn new(board: &'a Board, own: &'a Force, enemy: &'a Force) -> Front<'a> {
        let king = board.king(enemy.color);
        let (diagonal, straight) =
            (attacks::bishop(king, board.occupied()), attacks::rook(king, board.occupied()));
        let (pawn, knight) = (attacks::pawn(enemy.color, king), attacks::knight(king));
        let king_ring = enemy.by[Piece::King.index()];
        let guarded = enemy.all & !king_ring | enemy.twice;
        Front {
            board,
            own,
            enemy,
            king_ring,
            guarded,
            checking: [pawn, knight, diagonal, straight, diagonal | straight],
        }
    }

    /// 30 inputs, an attacker by a victim, for each number of kinds of defender under `defences`.
    #[inline(always)]
    fn threats(&self, by: &[Bitboard; 6], defences: usize) -> u128 {
        let reached = by[0] | by[1] | by[2] | by[3] | by[4] | by[5];
        let mut threats = 0;
        for square in reached & self.enemy.men & !self.board.pieces(Piece::King) {
            let mut attackers = 0u32;
            for (kind, squares) in by.iter().enumerate() {
                attackers |= u32::from(squares.contains(square)) << kind;
            }
            let defence = usize::from(self.enemy.all.contains(square))
                + usize::from(defences > 2 && self.enemy.twice.contains(square));
            threats |=
                u128::from(attackers) << (30 * defence + 6 * self.board.occupant(square).index());
        }
        threats
    }

    #[inline(always)]
    fn passed_pawns(&self) -> Bitboard {
        let mut ahead = self.board.of(self.enemy.color, Piece::Pawn).advance(self.enemy.color).0;
        for shift in [8, 16, 32] {
            ahead |= self.enemy.color.pick(ahead << shift, ahead >> shift);
        }
        let ahead = Bitboard(ahead);
        self.board.of(self.own.color, Piece::Pawn) & !(ahead | ahead.west() | ahead.east())
    }

    /// Where a kind of piece could move, pins aside.
    #[inline(always)]
    fn targets(&self, piece: Piece) -> Bitboard {
        let attacked = self.own.by[piece.index()];
        if piece != Piece::Pawn {
            return attacked & !self.own.men;
        }
        let pushes = self.board.of(self.own.color, piece).advance(self.own.color);
        attacked & self.enemy.men | pushes & !self.board.occupied()
    }

    /// 34 inputs: the checks that are given or could be, pins, and promotions.
    #[inline(always)]
    fn checks(&self) -> u64 {
        let mut facts = Facts::default();
        let (king, king_blockers) =
            (self.board.king(self.enemy.color), self.board.king_blockers(self.enemy.color));
        let safe = !self.guarded & (!self.king_ring | self.own.twice);
        for piece in MEN {
            let checks = self.targets(piece) & self.checking[piece.index()];
            facts.push((checks & safe & self.king_ring).any());
            facts.push((checks & safe & !self.king_ring).any());
            facts.push((checks & !safe).any());
            facts.push((checks & self.enemy.men).any());
            facts.push(self.own.by[piece.index()].contains(king));
            facts.push((king_blockers & self.board.of(self.enemy.color, piece)).any());
        }
        let promotions = self.targets(Piece::Pawn) & Bitboard::END_RANKS;
        facts.push((king_blockers & self.own.men).any());
        facts.push((self.board.checkers() & self.king_ring & self.own.men).any());
        facts.push((promotions & self.enemy.all).any());
        facts.push((promotions & !self.enemy.all).any());
        facts.bits
    }

    /// 30 inputs: how hemmed in the enemy king is, and how few safe moves each kind of piece has.
    /// A roll can force a piece to move, so that matters more than in ordinary chess.
    #[inline(always)]
    fn room(&self) -> u64 {
        let mut facts = Facts::default();
        let flights = (self.king_ring & !self.enemy.men & !self.own.all).len();
        facts.push_count(5u32.saturating_sub(flights), 5);
        facts.push_count((self.king_ring & self.own.all).len(), 5);
        for piece in MEN {
            let present = self.board.of(self.own.color, piece).any();
            let moves = self.targets(piece);
            let safe = (moves & !self.enemy.all).len();
            facts.push(present && moves.is_empty());
            facts.push(moves.any() && safe == 0);
            facts.push((1..3).contains(&safe));
            facts.push((3..6).contains(&safe));
        }
        facts.bits
    }

    /// Two planes: what jumps threaten; then what cannons do, and the checks by a jump or a drop.
    #[inline(always)]
    fn spells(&self) -> (u64, u64) {
        let (board, color) = (self.board, self.own.color);
        let mut jumps = [Bitboard::EMPTY; 6];
        for piece in [Piece::Pawn, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King] {
            jumps[piece.index()] = attacks::knights(board.of(color, piece)) & !self.own.men;
        }
        jumps[Piece::Pawn.index()] &= !Bitboard::rank_of(color, 0);

        // Only three of the six attackers can be cannons, which leaves room to interleave.
        let cannons = self.threats(&self.own.by_cannon, 2) as u64;
        let mut facts = Facts { bits: cannons >> 2 & 0x3fff_ffff | cannons >> 32 << 3, len: 30 };
        let safe = !self.guarded & (!self.king_ring | self.own.all);
        for piece in MEN {
            let checks = self.checking[piece.index()] & safe;
            let held = board.reserve(color, piece) > 0;
            for targets in
                [jumps[piece.index()], if held { !board.occupied() } else { Bitboard::EMPTY }]
            {
                facts.push((checks & targets & self.king_ring).any());
                facts.push((checks & targets & !self.king_ring).any());
            }
        }
        let promotions = jumps[Piece::Pawn.index()] & Bitboard::END_RANKS;
        facts.push((promotions & self.enemy.all).any());
        facts.push((promotions & !self.enemy.all).any());
        let escapes =
            attacks::knight(board.king(self.enemy.color)) & !self.enemy.men & !self.own.all;
        facts.push_count(3u32.saturating_sub(escapes.len()), 3);
        (self.threats(&jumps, 2) as u64, facts.bits)
    }
}
