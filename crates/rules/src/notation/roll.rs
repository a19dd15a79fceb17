//! A roll for people, and what it means in words. The rules need these to say why a move is refused.

use aleator_base::listed;

use super::{plain_dash, plain_piece};
use crate::rule_set::{Face, Promotion, Spell};
use crate::{Piece, Roll, Variant};

/// For each spell, what it means and the same in two words.
const SPELLS: [(&str, &str); Spell::ALL.len()] = [
    ("a pawn may step one square sideways", "pawn sidestep"),
    ("any piece may jump like a knight", "knight jump"),
    ("a queen, rook or bishop may capture over one piece", "cannon"),
    ("a captured piece may be put back", "put back"),
    ("a capture is compulsory, if there is one", "must capture"),
    ("no capture is allowed", "no capture"),
];

#[doc(hidden)]
impl Variant {
    /// A roll in text for people: `QP` where the dice show pieces, and otherwise its digits.
    /// Formats for programs always have the digits.
    pub fn write_roll(self, roll: Roll) -> String {
        match self.rules().shows_pieces() && roll != Roll::CERTAIN {
            true => roll.pieces().map(Piece::letter).collect(),
            false => roll.to_string(),
        }
    }

    /// Reads up to three of this game's dice, as digits, dice, letters or figurines. They may have
    /// a sign between each two.
    pub(crate) fn read_dice(self, text: &str) -> Option<Roll> {
        let face = |&c: &char| match c {
            '1'..='6' => Some(c as u8 - b'0'),
            '⚀'..='⚅' => Some((c as u32 - '⚀' as u32) as u8 + 1),
            _ if self.rules().shows_pieces() => {
                Piece::from_letter(plain_piece(c)).map(|piece| piece.index() as u8 + 1)
            }
            _ => None,
        };
        let parts = |c| matches!(plain_dash(c), ',' | '-' | '/' | '+');
        let is_blank = |c: &char| c.is_whitespace() || matches!(c, '\u{fe0e}' | '\u{fe0f}');
        let chars: Vec<char> = text.chars().filter(|c| !is_blank(c)).take(6).collect();
        let step = match chars[..] {
            ['0'] => return Some(Roll::CERTAIN),
            [_, sign, _] if parts(sign) => 2,
            [_, first, _, second, _] if parts(first) && parts(second) => 2,
            _ => 1,
        };
        Roll::of_faces(chars.iter().step_by(step).map(face).collect::<Option<Vec<_>>>()?)
    }

    /// What one of this variant's rolls means to a player, as a clause: "a pawn may move".
    pub fn meaning(self, roll: Roll) -> String {
        let (rules, kinds) = (self.rules(), self.kinds(roll));
        if let Some(spell) = rules.spell(roll) {
            SPELLS[spell as usize].0.to_owned()
        } else if rules.set.move_per_die {
            let moves = kinds.into_iter().map(|(piece, count)| match count {
                1 => format!("a {piece} move"),
                2 => format!("two {piece} moves"),
                _ => format!("three {piece} moves"),
            });
            let subject = if roll.dice() == 1 { "the die pays" } else { "the dice pay" };
            format!("{subject} for {}", listed(moves, "and"))
        } else if rules.picks_pieces(roll) {
            let promotes = |kind: &(Piece, usize)| {
                rules.set.promotion == Promotion::Rolled && Piece::PROMOTIONS.contains(&kind.0)
            };
            let also =
                if kinds.iter().any(promotes) { ", or a pawn may promote to one" } else { "" };
            format!(
                "{} may move{also}",
                listed(kinds.iter().map(|kind| format!("a {}", kind.0)), "or")
            )
        } else if let Some((piece, _)) =
            kinds.first().filter(|_| roll.is_double() && rules.has_skips())
        {
            format!("any piece may move, and a {piece} move without check earns another turn")
        } else {
            "any ordinary move".to_owned()
        }
    }

    /// The same in two or three words: "pawn sidestep".
    pub fn brief(self, roll: Roll) -> String {
        let words = self.kinds(roll).into_iter().map(|(piece, count)| match count {
            1 => piece.to_string(),
            _ if self.rules().set.move_per_die => format!("{count} {piece}s"),
            _ if roll.is_double() => format!("double {piece}"),
            _ => piece.to_string(),
        });
        let spell = self.rules().spell(roll).map(|spell| SPELLS[spell as usize].1.to_owned());
        let any = self
            .rules()
            .set
            .faces_of(roll)
            .find(|&face| face == Face::Any)
            .map(|_| "any piece".to_owned());
        words.chain(spell).chain(any).collect::<Vec<_>>().join(", ")
    }

    /// Each kind of piece that the dice name, with how many name it.
    fn kinds(self, roll: Roll) -> Vec<(Piece, usize)> {
        let faces: Vec<Face> = self.rules().set.faces_of(roll).collect();
        let kind = |run: &[Face]| {
            if let Face::Piece(piece) = run[0] { Some((piece, run.len())) } else { None }
        };
        faces.chunk_by(Face::eq).filter_map(kind).collect()
    }
}
