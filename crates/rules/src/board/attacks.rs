//! The squares that each piece attacks. Sliders use magic bitboards, since PEXT is slow on some
//! processors and absent from baseline x86-64.

use std::sync::LazyLock;

use super::{Bitboard, Color, Piece, Square};

type Steps = [(i8, i8)];

const STRAIGHT: &Steps = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: &Steps = &[(1, 1), (-1, 1), (1, -1), (-1, -1)];
const AROUND: &Steps = &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const JUMPS: &Steps = &[(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// Repeats each step from `from` up to and including the first occupied square.
const fn slide(from: Square, steps: &Steps, occupied: Bitboard) -> Bitboard {
    let mut reached = 0;
    let mut i = 0;
    while i < steps.len() {
        let mut square = from;
        while let Some(next) = square.step(steps[i].0, steps[i].1) {
            reached |= next.bit().0;
            if occupied.contains(next) {
                break;
            }
            square = next;
        }
        i += 1;
    }
    Bitboard(reached)
}

const fn table(steps: &Steps, occupied: Bitboard) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut i = 0;
    while i < 64 {
        table[i] = slide(Square::new(i as u8), steps, occupied);
        i += 1;
    }
    table
}

static KNIGHT: [Bitboard; 64] = table(JUMPS, Bitboard::FULL);
static KING: [Bitboard; 64] = table(AROUND, Bitboard::FULL);
static PAWN: [[Bitboard; 64]; 2] =
    [table(&[(1, 1), (-1, 1)], Bitboard::FULL), table(&[(1, -1), (-1, -1)], Bitboard::FULL)];
static ROOK_RAYS: [Bitboard; 64] = table(STRAIGHT, Bitboard::EMPTY);
static BISHOP_RAYS: [Bitboard; 64] = table(DIAGONAL, Bitboard::EMPTY);

/// For each pair of aligned squares, those strictly between them, or else their whole line.
const fn pairs(whole_line: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut i = 0;
    while i < 64 * 8 {
        let (from, (files, ranks)) = (Square::new((i / 8) as u8), AROUND[i % 8]);
        let line = slide(from, &[(files, ranks), (-files, -ranks)], Bitboard::EMPTY).0;
        let (mut square, mut passed) = (from, 0);
        while let Some(next) = square.step(files, ranks) {
            table[i / 8][next.index()].0 = if whole_line { line | from.bit().0 } else { passed };
            passed |= next.bit().0;
            square = next;
        }
        i += 1;
    }
    table
}

static BETWEEN: [[Bitboard; 64]; 64] = pairs(false);
static LINE: [[Bitboard; 64]; 64] = pairs(true);

/// A perfect hash from the blockers of one slider on one square to its place in [`SLIDES`].
#[derive(Clone, Copy)]
struct Magic {
    blockers: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

/// A power of two, so that a mask replaces the bounds check.
const SLOTS: usize = 1 << 17;
const ROOK_SLOTS: u32 = 102_400;

impl Magic {
    #[inline(always)]
    fn slot(&self, occupied: Bitboard) -> usize {
        let hash = (occupied.0 & self.blockers).wrapping_mul(self.factor) >> self.shift;
        (self.offset as usize + hash as usize) % SLOTS
    }

    /// Every arrangement of the blockers.
    fn arrangements(self) -> impl Iterator<Item = Bitboard> {
        let next = move |&set: &u64| (set != 0).then(|| (set - 1) & self.blockers);
        std::iter::successors(Some(self.blockers), next).map(Bitboard)
    }
}

const fn magics(steps: &Steps, factors: &[u64; 64], mut offset: u32) -> [Magic; 64] {
    let mut magics = [Magic { blockers: 0, factor: 0, shift: 0, offset: 0 }; 64];
    let mut i = 0;
    while i < 64 {
        let square = Square::new(i as u8);
        // A piece at the far end of a ray hides nothing.
        let sides = Bitboard::FILE_A.0 | Bitboard::FILE_H.0;
        let ends = (Bitboard::END_RANKS.0 & !(0xff << (8 * square.rank())))
            | (sides & !(Bitboard::FILE_A.0 << square.file()));
        let blockers = slide(square, steps, Bitboard::EMPTY).0 & !ends;
        magics[i] = Magic { blockers, factor: factors[i], shift: blockers.count_zeros(), offset };
        offset += 1 << blockers.count_ones();
        i += 1;
    }
    magics
}

static ROOK_MAGICS: [Magic; 64] = magics(STRAIGHT, &ROOK_FACTORS, 0);
static BISHOP_MAGICS: [Magic; 64] = magics(DIAGONAL, &BISHOP_FACTORS, ROOK_SLOTS);

static SLIDES: LazyLock<Box<[Bitboard; SLOTS]>> = LazyLock::new(|| {
    let mut slides = vec![Bitboard::EMPTY; SLOTS];
    for (steps, magics) in [(STRAIGHT, &ROOK_MAGICS), (DIAGONAL, &BISHOP_MAGICS)] {
        for (square, magic) in Square::all().zip(magics) {
            for occupied in magic.arrangements() {
                slides[magic.slot(occupied)] = slide(square, steps, occupied);
            }
        }
    }
    slides.try_into().expect("the table was made with this length")
});

#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// What any of `pawns` attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.advance(color);
    ahead.west() | ahead.east()
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

/// Every square a knight's jump from any of `pieces`.
#[inline(always)]
pub fn knights(pieces: Bitboard) -> Bitboard {
    let one = (pieces.west() | pieces.east()).0;
    let two = (pieces.west().west() | pieces.east().east()).0;
    Bitboard(one << 16 | one >> 16 | two << 8 | two >> 8)
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

/// Every square a king's step from any of `pieces`.
#[inline(always)]
pub fn kings(pieces: Bitboard) -> Bitboard {
    let beside = pieces.west() | pieces.east();
    let row = (beside | pieces).0;
    Bitboard(row << 8 | row >> 8) | beside
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    SLIDES[BISHOP_MAGICS[from.index()].slot(occupied)]
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    SLIDES[ROOK_MAGICS[from.index()].slot(occupied)]
}

/// What a bishop attacks on an empty board.
#[inline(always)]
pub(crate) fn bishop_rays(from: Square) -> Bitboard {
    BISHOP_RAYS[from.index()]
}

/// What a rook attacks on an empty board.
#[inline(always)]
pub(crate) fn rook_rays(from: Square) -> Bitboard {
    ROOK_RAYS[from.index()]
}

#[inline(always)]
pub fn of(color: Color, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece {
        Piece::Pawn => pawn(color, from),
        Piece::Knight => knight(from),
        Piece::Bishop => bishop(from, occupied),
        Piece::Rook => rook(from, occupied),
        Piece::Queen => bishop(from, occupied) | rook(from, occupied),
        Piece::King => king(from),
    }
}

/// The pieces that a slider reaches over exactly one other.
#[inline(always)]
pub fn cannon(slider: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let behind = occupied & !of(Color::White, slider, from, occupied);
    behind & of(Color::White, slider, from, behind)
}

/// The squares strictly between two that share a line; none if they do not.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The whole line through two squares; none if they share no line.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    LINE[a.index()][b.index()]
}

// Found by trying sparse random numbers. Any that pass the test below will do.
#[rustfmt::skip]
const ROOK_FACTORS: [u64; 64] = [
    0x008000400016e080, 0x0640002000100248, 0x0380088490002000, 0x0200081006002140,
    0x2a00040821020010, 0x0500084400020100, 0x84000130a8121004, 0x1200040423124082,
    0x1100800040008026, 0x1084401000402008, 0x0020801000802000, 0x0011000b10002100,
    0x1084800800800400, 0x020e000200085005, 0x2003008c09000200, 0xd502000206408914,
    0x808004c02000c000, 0x8310044000200040, 0x00d0008010200084, 0x8000210010010008,
    0x0004808004000803, 0x0001010008020400, 0x0008840001020810, 0x01421a0003008244,
    0x0440005080008020, 0x9000210200408200, 0x020a401100200300, 0x8440080280100080,
    0x0088010100041008, 0x0821000900240042, 0x0400900400012218, 0x404100010000906a,
    0x8420400022801081, 0xc010004000402008, 0x00510210c3002000, 0x4120800804801000,
    0x0b14000800800480, 0x0002002004040010, 0x028200030e000418, 0x0000249102000044,
    0x0020804000308000, 0x8000804001010020, 0x0000200010008080, 0xc8300051004b0020,
    0x0940200606020010, 0x00060014480a0011, 0x6241080210040001, 0x1000804084020001,
    0x0040004020801080, 0x0202044080290200, 0x4012048040102a00, 0x1c40100080080480,
    0x0204000480080080, 0x0404008004020080, 0x4850103201089400, 0x8400009044090a00,
    0x1010102042800303, 0x0020208012010042, 0xc8700a4020010013, 0x0102004008042012,
    0x5c01000408001043, 0x1202008108041002, 0x9000021000884104, 0x9044008040240102,
];

#[rustfmt::skip]
const BISHOP_FACTORS: [u64; 64] = [
    0x429a1004018c1440, 0x0120010441084000, 0x00c2208101000000, 0x0084040a88400088,
    0x4904042080840420, 0x00a2021004034892, 0x0002008208404020, 0x0102002084100800,
    0x0048302008e08183, 0x0080045400820219, 0x0080880849002004, 0x0000144102200000,
    0x00d104030808020a, 0x8001008820080004, 0x03b0008804022004, 0x4080004400a41003,
    0x4040000850040088, 0x8050000921080480, 0x2001101000420640, 0x0604042041022080,
    0x0824000a10220091, 0x1402002022100200, 0x4414010104010439, 0x0420816100880100,
    0xc008208040020284, 0x2004204091020080, 0x0080480110049010, 0x01020080a8008102,
    0x4010040000802107, 0x8050020825030104, 0x0812120000411020, 0x0004010000410089,
    0x000848090e442020, 0x9841016002110400, 0x0009109000080240, 0x0194202020080081,
    0x1818020400101100, 0x0090005040020102, 0x081a081042012400, 0x8001004200410105,
    0x6804042084280804, 0x0001110910002100, 0x0202020202000100, 0x8040054010481200,
    0x0208680104004840, 0x0304288408100501, 0x0860840082020880, 0x0001480081004080,
    0x005080b008e01808, 0x0440808401608089, 0x80000b1088041001, 0xa000200420880200,
    0x0300100810240800, 0x4420081010409000, 0x0010051004204000, 0x0420080090808001,
    0x04004020a8084008, 0x0402420220940400, 0x000212004c040408, 0x4001045000c20880,
    0x0002001892020200, 0x0002004010223090, 0x0440081014081062, 0x0420e0010a410840,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magics_agree_with_walking_the_rays() {
        for square in Square::all() {
            for occupied in ROOK_MAGICS[square.index()].arrangements() {
                assert_eq!(rook(square, occupied), slide(square, STRAIGHT, occupied));
            }
            for occupied in BISHOP_MAGICS[square.index()].arrangements() {
                assert_eq!(bishop(square, occupied), slide(square, DIAGONAL, occupied));
            }
            assert_eq!(knights(square.bit()), knight(square));
        }
    }
}
