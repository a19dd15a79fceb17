//! The inputs of every network for a game of single moves: material, threats, checks and room.
//!
//! These state facts that hold wherever they occur, such as "a knight attacks an undefended rook".
//! With dice those decide most positions, and a network would be slow to learn them square by
//! square. Each side's facts are about its attack on the other.

use aleator_rules::{Bitboard, Board, Color, Piece};
use fearless_simd::Simd;

use super::forces::Forces;
use super::lanes::{Kinds, Sides};

/// The pairs of planes, the men's included, for games without spells and with.
pub(super) const PAIRS: [usize; 2] = [11, 13];
/// The pair with the material, which even a network that sees no attacks has.
pub(super) const MATERIAL: usize = 10;

/// The kinds but for the king, in the order of their inputs.
pub(super) const MEN: [Piece; 5] =
    [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// One input for each count from 1 to `most`, which also stands for any higher count.
#[inline(always)]
pub(super) const fn one_of(count: u32, most: u32) -> u64 {
    1 << if count < most { count } else { most } >> 1
}

/// 16 inputs: the kinds of piece that are gone from the board, and the reserve.
#[inline(always)]
pub(super) fn material<S: Simd>(men: Kinds<S>, board: &Board, spells: bool) -> [u64; 2] {
    let mut facts = men.facts(5, 0, 1).folded().pair().map(|present| present ^ 0b1_1111);
    for color in Color::ALL.into_iter().filter(|_| spells) {
        let held = |piece, most| one_of(board.reserve(color, piece).into(), most);
        facts[color.index()] |= held(Piece::Pawn, 3) << 5
            | held(Piece::Knight, 2) << 8
            | held(Piece::Bishop, 2) << 10
            | held(Piece::Rook, 2) << 12
            | held(Piece::Queen, 2) << 14;
    }
    facts
}

/// For [`Sides::by_size`]: five inputs for 1 to 5 squares or more, or for 4 down to none.
const fn counts(downwards: bool) -> u64 {
    let (mut table, mut size) = (0, 0);
    while size < 8 {
        table |= one_of(if downwards { 5u32.saturating_sub(size) } else { size }, 5) << (8 * size);
        size += 1;
    }
    table
}

impl<S: Simd> Forces<S> {
    /// Fills the pairs of planes that follow the men's.
    #[inline(always)]
    pub fn threat_planes(&self, board: &Board, spells: bool, pairs: &mut [[u64; 2]]) {
        let (all, twice) = (self.all.swapped(), self.twice.swapped());
        pairs[6] = (self.all & self.side.swapped()).pair();
        pairs[7] = self.passed_pawns().pair();
        let weakly = self.threats(self.by, !all, 0) | self.threats(self.by, all & !twice, 30);
        pairs[8] = weakly.folded().pair();
        pairs[9] = (self.threats(self.by, twice, 0) | self.checks(board)).folded().pair();
        let (material, room) = (material(self.men, board, spells), self.room().folded().pair());
        pairs[MATERIAL] = [material[0] | room[0], material[1] | room[1]];
        if spells {
            let jumps = self.threats(self.by_jump, !all, 0) | self.threats(self.by_jump, all, 30);
            pairs[11] = jumps.folded().pair();
            // Only three of the six attackers can be cannons, which leaves room to interleave.
            let cannons =
                self.threats(self.by_cannon, !all, 0) | self.threats(self.by_cannon, all, 3);
            pairs[12] = (Sides(cannons.0 >> 2) | self.spell_checks(board)).folded().pair();
        }
    }

    /// 30 inputs from `first`, an attacker by a victim, for the victims that stand `within`.
    #[inline(always)]
    fn threats(&self, by: Kinds<S>, within: Sides<S>, first: u32) -> Sides<S> {
        let (victims, by) = (self.men.swapped(), by & within);
        (by & victims.of(Piece::Pawn)).facts(6, first, 1)
            | (by & victims.of(Piece::Knight)).facts(6, first + 6, 1)
            | (by & victims.of(Piece::Bishop)).facts(6, first + 12, 1)
            | (by & victims.of(Piece::Rook)).facts(6, first + 18, 1)
            | (by & victims.of(Piece::Queen)).facts(6, first + 24, 1)
    }

    #[inline(always)]
    fn passed_pawns(&self) -> Sides<S> {
        let mut ahead = self.men.0[0].advance(1);
        ahead = ahead | ahead.advance(1);
        ahead = ahead | ahead.advance(2);
        ahead = ahead | ahead.advance(4);
        self.men.0[0] & !(ahead | ahead.sideways()).swapped()
    }

    /// Two inputs from `first`: whether pawns with these targets promote under attack, and safely.
    #[inline(always)]
    fn promotions(&self, targets: Kinds<S>, first: u32) -> Sides<S> {
        let attacked = self.all.swapped();
        let promotions = targets.of(Piece::Pawn) & Bitboard::END_RANKS.0;
        (promotions & attacked.beside(!attacked)).facts(first, first + 1)
    }

    /// 34 inputs from the 30th: the checks that are given or could be, pins, and promotions.
    #[inline(always)]
    fn checks(&self, board: &Board) -> Sides<S> {
        let (ring, enemies) = (self.king_ring(), self.men.swapped());
        let safe = !self.guarded() & (!ring | self.twice);
        let checks = self.targets & self.checking;
        (checks & (safe & ring)).facts(5, 30, 6)
            | (checks & (safe & !ring)).facts(5, 31, 6)
            | (checks & !safe).facts(5, 32, 6)
            | (checks & self.side.swapped()).facts(5, 33, 6)
            | (self.by & enemies.of(Piece::King)).facts(5, 34, 6)
            | (enemies & self.blockers).facts(5, 35, 6)
            | (self.blockers.beside(ring & board.checkers().0) & self.side).facts(60, 61)
            | self.promotions(self.targets, 62)
    }

    /// 30 inputs from the 16th: how hemmed in the enemy king is, and how few safe moves each kind
    /// of piece has. A roll can force a piece to move, so that matters more than in ordinary chess.
    #[inline(always)]
    fn room(&self) -> Sides<S> {
        let (simd, ring) = (self.all.0.simd, self.king_ring());
        let flights = !self.side.swapped() & !self.all;
        let table = Sides::halves(simd, const { counts(true) }, const { counts(false) });
        let king = (ring & flights.beside(self.all)).by_size::<8>(table).raised(16, 21);

        // No safe move; one or two; three to five.
        let table = Sides::alike(simd, 0x88_8442);
        let [a, b, c] = (self.targets & !self.all.swapped()).0;
        let few = a.by_size::<4>(table).raised(26, 30)
            | b.by_size::<4>(table).raised(34, 38)
            | c.by_size::<4>(table).raised(42, 0).beside(Sides::none(simd));
        let stuck = !self.targets.facts(5, 26, 4);
        king | few & !Sides(stuck.0 << 1 & 0x2_2222 << 26) | self.men.facts(5, 26, 4) & stuck
    }

    /// 25 inputs from the 30th: safe checks by a jump or a drop, promotions by a jump, and how
    /// few squares the enemy king could jump to.
    #[inline(always)]
    fn spell_checks(&self, board: &Board) -> Sides<S> {
        let (simd, ring) = (self.all.0.simd, self.king_ring());
        let checks = self.checking & (!self.guarded() & (!ring | self.all));
        let held = |first: Piece, second: Piece| {
            let count = |color, piece| u64::from(board.reserve(color, piece));
            let (white, black) = (Color::White, Color::Black);
            [count(white, first), count(black, first), count(white, second), count(black, second)]
        };
        let drops = Kinds([
            Sides::of(simd, held(Piece::Pawn, Piece::Knight)).then(self.empty),
            Sides::of(simd, held(Piece::Bishop, Piece::Rook)).then(self.empty),
            Sides::of(simd, held(Piece::Queen, Piece::King)).then(self.empty),
        ]);
        let escapes = self.checking.of(Piece::Knight) & !self.side.swapped() & !self.all;
        (checks & ring & self.by_jump).facts(5, 30, 4)
            | (checks & !ring & self.by_jump).facts(5, 31, 4)
            | (checks & ring & drops).facts(5, 32, 4)
            | (checks & !ring & drops).facts(5, 33, 4)
            | self.promotions(self.by_jump, 50)
            | escapes.by_size::<4>(Sides::alike(simd, 0x124)).raised(52, 52)
    }
}
