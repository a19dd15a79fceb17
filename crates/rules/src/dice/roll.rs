//! What the dice show.

use std::cmp::Reverse;
use std::fmt;

use crate::board::Piece;

/// What the dice show, written `4`, `51` or `531` with the highest die first. Where each die pays
/// for a move, it may also be the dice that are left in mid-turn.
///
/// Get one from [`Variant::parse_roll`](crate::Variant::parse_roll),
/// [`Variant::rolls`](crate::Variant::rolls), [`Dice`](crate::Dice) or
/// [`Position::dice_left`](crate::Position::dice_left).
/// Ordinary chess has a single roll, which shows no faces and is written `0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Roll(
    /// Highest first. A die that is not thrown, or is spent, is 0.
    [u8; 3],
);

impl Roll {
    /// The faces shown, from 1 to 6, highest first.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().filter(|&face| face != 0)
    }
}

#[doc(hidden)]
impl Roll {
    pub const CERTAIN: Roll = Roll([0; 3]);

    pub const fn of_one(face: u8) -> Roll {
        Roll([face, 0, 0])
    }

    pub fn of_two(a: u8, b: u8) -> Roll {
        Roll::sorted([a, b, 0])
    }

    fn sorted(mut faces: [u8; 3]) -> Roll {
        faces.sort_by_key(|&face| Reverse(face));
        Roll(faces)
    }

    /// The roll that shows these faces, if there are from one to three.
    pub(crate) fn of_faces(faces: impl IntoIterator<Item = u8>) -> Option<Roll> {
        let mut faces = faces.into_iter().fuse();
        let [a, b, c, extra] = [(); 4].map(|()| faces.next());
        extra.is_none().then_some(Roll::sorted([a?, b.unwrap_or(0), c.unwrap_or(0)]))
    }

    /// The same on dice that show pieces.
    pub fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Option<Roll> {
        Roll::of_faces(pieces.into_iter().map(|piece| piece.index() as u8 + 1))
    }

    /// How many dice there are.
    pub fn dice(self) -> usize {
        self.faces().count()
    }

    /// The pieces that the faces name, on dice that show pieces.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        self.faces().map(|face| Piece::from_index(usize::from(face) - 1))
    }

    /// The dice that are left when one that shows `piece` is spent, if there is such a die. With
    /// none left it is [`Roll::CERTAIN`].
    pub fn without(self, piece: Piece) -> Option<Roll> {
        let mut faces = self.0;
        *faces.iter_mut().find(|face| usize::from(**face) == piece.index() + 1)? = 0;
        Some(Roll::sorted(faces))
    }

    /// Whether it is two dice that show the same.
    pub fn is_double(self) -> bool {
        matches!(self.0, [high, low @ (1..), 0] if high == low)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.faces().fold(0, |digits, face| 10 * digits + u16::from(face));
        f.pad(&digits.to_string())
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
