//! What each side attacks, from which most inputs follow.

use aleator_rules::{Bitboard, Board, Color, Piece, attacks};
use fearless_simd::Simd;

use super::lanes::{ByKind, Kinds, Sides};

pub(super) struct Forces<S: Simd> {
    pub men: Kinds<S>,
    pub side: Sides<S>,
    pub empty: Sides<S>,
    /// What each kind attacks.
    pub by: Kinds<S>,
    /// The same as a cannon and by a jump, in a game with spells.
    pub by_cannon: Kinds<S>,
    pub by_jump: Kinds<S>,
    pub all: Sides<S>,
    /// What more than one kind attacks.
    pub twice: Sides<S>,
    /// Where each kind could move, pins aside.
    pub targets: Kinds<S>,
    /// Where each kind would give check from.
    pub checking: Kinds<S>,
    /// The men of either side that alone shield the enemy king.
    pub blockers: Sides<S>,
}

/// What the bishops, rooks and queens reach in some of the directions.
struct Slides<S: Simd> {
    direct: Sides<S>,
    over_one: Sides<S>,
}

impl<S: Simd> Slides<S> {
    /// Along both ways of two lines.
    #[inline(always)]
    fn new<const A: i32, const B: i32, const C: i32, const D: i32>(
        men: Sides<S>,
        empty: Sides<S>,
        spells: bool,
    ) -> Self {
        let (a, b) = (men.slide::<A>(empty), men.slide::<B>(empty));
        let (c, d) = (men.slide::<C>(empty), men.slide::<D>(empty));
        let over_one = if spells {
            ((a & !empty).slide::<A>(empty)
                | (b & !empty).slide::<B>(empty)
                | (c & !empty).slide::<C>(empty)
                | (d & !empty).slide::<D>(empty))
                & !empty
        } else {
            Sides::none(men.0.simd)
        };
        Slides { direct: a | b | c | d, over_one }
    }
}

/// Puts together what bishops and queens reach on diagonals, and rooks and queens on straights.
#[inline(always)]
fn by_kind<S: Simd>(
    leapers: Sides<S>,
    diagonal: Sides<S>,
    straight: Sides<S>,
    kings: Sides<S>,
) -> Kinds<S> {
    let queens = (diagonal | straight).turned();
    Kinds([leapers, diagonal.beside(straight.turned()), queens.beside(kings)])
}

impl<S: Simd> Forces<S> {
    #[inline(always)]
    pub fn new(simd: S, board: &Board, spells: bool) -> Self {
        let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|p| board.pieces(p).0);
        let side = Sides::new(simd, [board.side(Color::White), board.side(Color::Black)]);
        let (occupied, none) = (board.occupied(), Sides::none(simd));
        let empty = Sides::alike(simd, !occupied.0);
        let men = Kinds([
            Sides::halves(simd, pawns, knights),
            Sides::halves(simd, bishops, rooks),
            Sides::halves(simd, queens, kings),
        ]) & side;
        let (white, black) = (board.king(Color::White), board.king(Color::Black));

        let diagonal = Sides::halves(simd, bishops, queens) & side;
        let diagonal = Slides::new::<7, 9, -7, -9>(diagonal, empty, spells);
        let straight = Sides::halves(simd, rooks, queens) & side;
        let straight = Slides::new::<1, 8, -1, -8>(straight, empty, spells);
        let (ahead, jumps) = (men.0[0].advance(1), men.0[0].jumps());
        let rings = Sides::new(simd, [attacks::king(white), attacks::king(black)]);
        let by = by_kind(ahead.sideways().beside(jumps), diagonal.direct, straight.direct, rings);
        let (all, twice) = by.once_and_twice();

        // A knight's jumps are its ordinary moves, and no pawn may jump to its first rank.
        let jumps = jumps & Sides::of(simd, [!0xff, !0 >> 8, 0, 0]);
        let by_jump = Kinds([jumps, men.0[1].jumps(), men.0[2].jumps()]) & !side;
        let mut targets = by & !side;
        targets.0[0] = (by.0[0] & side.swapped() | ahead & empty).beside(targets.0[0]);

        let leaps = [
            attacks::pawn(Color::Black, black).0,
            attacks::pawn(Color::White, white).0,
            attacks::knight(black).0,
            attacks::knight(white).0,
        ];
        let diagonals = [attacks::bishop(black, occupied), attacks::bishop(white, occupied)];
        let straights = [attacks::rook(black, occupied), attacks::rook(white, occupied)];
        let (diagonals, straights) = (Sides::new(simd, diagonals), Sides::new(simd, straights));
        let blockers = [board.king_blockers(Color::Black), board.king_blockers(Color::White)];
        Forces {
            men,
            side,
            empty,
            by,
            by_cannon: by_kind(none, diagonal.over_one, straight.over_one, none),
            by_jump,
            all,
            twice,
            targets,
            checking: by_kind(Sides::of(simd, leaps), diagonals, straights, none),
            blockers: Sides::new(simd, blockers),
        }
    }

    /// The squares around the enemy king.
    #[inline(always)]
    pub fn king_ring(&self) -> Sides<S> {
        self.by.of(Piece::King).swapped()
    }

    /// What the enemy attacks with men other than the king.
    #[inline(always)]
    pub fn guarded(&self) -> Sides<S> {
        (self.all & !self.by.of(Piece::King) | self.twice).swapped()
    }

    #[inline(always)]
    pub fn unpack(&self, into: &mut AttackMaps, spells: bool) {
        (into.by, into.targets) = (self.by.unpacked(), self.targets.unpacked());
        into.checking = self.checking.unpacked();
        (into.all, into.twice) = (self.all.pair().map(Bitboard), self.twice.pair().map(Bitboard));
        into.guarded = self.guarded().pair().map(Bitboard);
        into.blockers = self.blockers.pair().map(Bitboard);
        if spells {
            into.by_jump = self.by_jump.unpacked();
            into.jumps = self.by_jump.once_and_twice().0.pair().map(Bitboard);
            into.cannons = self.by_cannon.once_and_twice().0.pair().map(Bitboard);
        }
    }
}

/// [`Forces`] for code that goes move by move. The arrays are by colour.
#[derive(Clone, Default)]
pub struct AttackMaps {
    pub(super) by: ByKind,
    pub(super) by_jump: ByKind,
    pub(super) targets: ByKind,
    pub(super) checking: ByKind,
    pub(super) all: [Bitboard; 2],
    pub(super) twice: [Bitboard; 2],
    pub(super) guarded: [Bitboard; 2],
    pub(super) blockers: [Bitboard; 2],
    /// What any man reaches by a jump, and as a cannon.
    pub(super) jumps: [Bitboard; 2],
    pub(super) cannons: [Bitboard; 2],
}
