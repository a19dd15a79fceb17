//! A move in sixteen bits, and its coordinate notation.

use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

use aleator_base::{Error, quoted, refuse};

use super::{Piece, Square};

/// A move, read and written as in UCI: `e2e4`, `e7e8q`, `e1g1` for castling, `N@c7` for a drop.
///
/// Where there may be no move (`0000`), the library uses `Option<Move>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

/// What a move says beyond its squares. Castling and en passant need no mark: the board shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Plain,
    Promotion(Piece),
    Drop(Piece),
}

/// Always set, so that `Option<Move>` also takes two bytes.
const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();
const DROP: u16 = 7;

impl Move {
    #[inline(always)]
    const fn pack(from: usize, to: Square, tag: u16) -> Move {
        let bits = PRESENT.get() | from as u16 | (to.index() as u16) << 6 | tag << 12;
        Move(NonZeroU16::new(bits).unwrap())
    }

    /// The square left, or `None` for a drop.
    pub fn from(self) -> Option<Square> {
        self.dropped().is_none().then(|| self.origin())
    }

    /// The square reached: the king's, in castling.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::new((self.bits() >> 6) as u8)
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub fn promotion(self) -> Option<Piece> {
        if let MoveKind::Promotion(piece) = self.kind() { Some(piece) } else { None }
    }

    /// What is put back, if this is a drop.
    #[inline(always)]
    pub fn dropped(self) -> Option<Piece> {
        if let MoveKind::Drop(piece) = self.kind() { Some(piece) } else { None }
    }
}

#[doc(hidden)]
impl Move {
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Move {
        Move::pack(from.index(), to, 0)
    }

    #[inline(always)]
    pub(crate) fn promoting(from: Square, to: Square, piece: Piece) -> Move {
        Move::pack(from.index(), to, piece.index() as u16)
    }

    #[inline(always)]
    pub fn dropping(piece: Piece, to: Square) -> Move {
        Move::pack(piece.index(), to, DROP)
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        self.0.get()
    }

    /// A legal move in fifteen bits, or 0 for none.
    #[inline(always)]
    pub fn code(mv: Option<Move>) -> u16 {
        mv.map_or(0, |mv| mv.bits() ^ PRESENT.get())
    }

    #[inline(always)]
    pub fn from_code(code: u16) -> Option<Move> {
        (code != 0).then_some(Move(PRESENT | code))
    }

    #[inline(always)]
    pub fn kind(self) -> MoveKind {
        match self.bits() >> 12 & 7 {
            0 => MoveKind::Plain,
            DROP => MoveKind::Drop(Piece::from_index(self.origin().index())),
            tag => MoveKind::Promotion(Piece::from_index(tag.into())),
        }
    }

    /// The square left, for a move known not to be a drop.
    #[inline(always)]
    pub fn origin(self) -> Square {
        Square::new(self.bits() as u8)
    }

    /// Writes a move, or `0000` for none.
    pub fn text(mv: Option<Move>) -> String {
        mv.map_or_else(|| "0000".to_owned(), |mv| mv.to_string())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (self.origin(), self.to());
        match self.kind() {
            MoveKind::Plain => write!(f, "{from}{to}"),
            MoveKind::Promotion(piece) => {
                write!(f, "{from}{to}{}", piece.letter().to_ascii_lowercase())
            }
            MoveKind::Drop(piece) => write!(f, "{}@{to}", piece.letter()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        let square = |file: u8, rank: u8| Square::from_chars(file as char, rank as char);
        let piece = |letter: u8, allowed: &[Piece]| {
            Piece::from_letter(letter as char).filter(|piece| allowed.contains(piece))
        };
        let read = || match *text.as_bytes() {
            [p, b'@', f, r] => Some(Move::dropping(piece(p, &Piece::RESERVE)?, square(f, r)?)),
            [a, b, f, r] => Some(Move::new(square(a, b)?, square(f, r)?)),
            [a, b, f, r, p] => {
                Some(Move::promoting(square(a, b)?, square(f, r)?, piece(p, &Piece::PROMOTIONS)?))
            }
            _ => None,
        };
        match read() {
            Some(mv) => Ok(mv),
            None => refuse!(Syntax, "{} is not a move such as e2e4, e7e8q or N@c7", quoted(text)),
        }
    }
}
