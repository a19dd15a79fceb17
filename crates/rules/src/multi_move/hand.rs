//! The dice that a player has yet to spend, and sets of the 56 rolls.

use std::fmt;

use crate::board::Piece;

/// Up to three dice, as a count of two bits for each kind of piece.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u16);

impl Hand {
    pub const EMPTY: Hand = Hand(0);
    /// What castling spends.
    pub(crate) const CASTLING: Hand = Hand::EMPTY.with(Piece::King).with(Piece::Rook);
    /// The equally likely ways for three dice to fall.
    pub const OUTCOMES: u32 = 216;
    /// The distinct rolls, in the order 111, 211, 221, 222, 311, … 666.
    pub const ROLLS: [Hand; 56] = {
        let mut rolls = [Hand::EMPTY; 56];
        let mut i = 0;
        while i < 216 {
            let (a, b, c) = (i / 36, i / 6 % 6, i % 6);
            if a >= b && b >= c {
                rolls[place(a, b, c)] = Hand((1 << (2 * a)) + (1 << (2 * b)) + (1 << (2 * c)));
            }
            i += 1;
        }
        rolls
    };

    /// The dice that show these pieces. Any beyond the third are ignored.
    pub fn of(pieces: impl IntoIterator<Item = Piece>) -> Hand {
        pieces.into_iter().take(3).fold(Hand::EMPTY, Hand::with)
    }

    #[inline(always)]
    pub const fn with(self, piece: Piece) -> Hand {
        Hand(self.0 + (1 << (2 * piece.index())))
    }

    /// What is left after spending dice that the hand holds.
    #[inline(always)]
    pub const fn without(self, spent: Hand) -> Hand {
        Hand(self.0 - spent.0)
    }

    #[inline(always)]
    pub const fn count(self, piece: Piece) -> u32 {
        (self.0 >> (2 * piece.index()) & 3) as u32
    }

    #[inline(always)]
    pub const fn has(self, piece: Piece) -> bool {
        self.count(piece) != 0
    }

    pub(crate) const fn pays_for_castling(self) -> bool {
        self.has(Piece::King) && self.has(Piece::Rook)
    }

    pub const fn len(self) -> u32 {
        (self.0 & 0x555).count_ones() + 2 * (self.0 & 0xaaa).count_ones()
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each kind shown, once, from the pawn up.
    pub fn kinds(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |&piece| self.has(piece))
    }

    /// The piece on each die, from the pawn up.
    pub fn pieces(self) -> impl DoubleEndedIterator<Item = Piece> {
        let dice = move |piece| std::iter::repeat_n(piece, self.count(piece) as usize);
        Piece::ALL.into_iter().flat_map(dice)
    }

    /// The place in [`Hand::ROLLS`], if there are three dice.
    pub fn index(self) -> Option<usize> {
        let mut dice = self.pieces().map(Piece::index);
        let (low, middle, high) = (dice.next()?, dice.next()?, dice.next()?);
        Some(place(high, middle, low))
    }

    /// How many of the 216 outcomes give this roll of three dice.
    pub const fn weight(self) -> u32 {
        match ((self.0 | self.0 >> 1) & 0x555).count_ones() {
            1 => 1,
            2 => 3,
            _ => 6,
        }
    }

    pub(super) const fn bits(self) -> u16 {
        self.0
    }
}

const fn place(high: usize, middle: usize, low: usize) -> usize {
    high * (high + 1) * (high + 2) / 6 + middle * (middle + 1) / 2 + low
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().rev().try_for_each(|piece| write!(f, "{}", piece.index() + 1))
    }
}

/// A set of rolls. Bit `i` stands for `Hand::ROLLS[i]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandSet(pub u64);

/// The rolls with at least one, two and three dice of each kind.
const SHOWING: [[u64; 4]; 6] = {
    let mut showing = [[0; 4]; 6];
    let mut i = 0;
    while i < 56 * 24 {
        let (roll, kind, count) = (i / 24, i / 4 % 6, i % 4);
        if Hand::ROLLS[roll].count(Piece::from_index(kind)) >= count as u32 {
            showing[kind][count] |= 1 << roll;
        }
        i += 1;
    }
    showing
};

/// In place of a piece's index, a die that may show anything.
pub(super) const ANY: usize = 6;

static HOLDING: [[[u64; 8]; 8]; 8] = {
    let mut holding = [[[0; 8]; 8]; 8];
    let mut i = 0;
    while i < 512 {
        let (a, b, c) = (i / 64, i / 8 % 8, i % 8);
        let (mut rolls, mut kind) = (HandSet::ALL.0, 0);
        while kind < 6 {
            rolls &=
                SHOWING[kind][(a == kind) as usize + (b == kind) as usize + (c == kind) as usize];
            kind += 1;
        }
        holding[a][b][c] = rolls;
        i += 1;
    }
    holding
};

impl HandSet {
    pub const ALL: HandSet = HandSet((1 << 56) - 1);

    /// The rolls that hold these three dice, each a piece's index or [`ANY`].
    #[inline(always)]
    pub(super) fn holding(a: usize, b: usize, c: usize) -> u64 {
        HOLDING[a % 8][b % 8][c % 8]
    }

    /// The rolls with a die of one of the kinds in `once`, or two of one in `twice`. Bit `i` of each
    /// stands for the piece with that index.
    #[inline(always)]
    pub fn showing(once: u8, twice: u8) -> HandSet {
        static ANY_OF: [[u64; 64]; 2] = {
            let (mut any_of, mut i) = ([[0; 64]; 2], 0);
            while i < 2 * 64 * 6 {
                let (count, kinds, kind) = (i / 384, i / 6 % 64, i % 6);
                any_of[count][kinds] |= SHOWING[kind][count + 1] * (kinds >> kind & 1) as u64;
                i += 1;
            }
            any_of
        };
        HandSet(ANY_OF[0][usize::from(once % 64)] | ANY_OF[1][usize::from(twice % 64)])
    }

    /// The kinds of which any roll with `count` dice is in this set, as [`HandSet::showing`] takes them.
    #[inline(always)]
    pub fn kinds_that_suffice(self, count: usize) -> u8 {
        (0..6).fold(0, |kinds, kind| kinds | u8::from(SHOWING[kind][count] & !self.0 == 0) << kind)
    }

    #[inline(always)]
    pub fn contains(self, roll: usize) -> bool {
        self.0 >> roll & 1 != 0
    }

    /// How many of the 216 outcomes give one of these rolls.
    #[inline(always)]
    pub fn weight(self) -> u32 {
        const fn alike(count: usize) -> u64 {
            let (mut rolls, mut kind) = (0, 0);
            while kind < 6 {
                rolls |= SHOWING[kind][count];
                kind += 1;
            }
            rolls
        }
        let among = |rolls: u64| (self.0 & rolls).count_ones();
        6 * self.0.count_ones() - 3 * among(const { alike(2) }) - 2 * among(const { alike(3) })
    }
}
