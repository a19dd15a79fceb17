//! The moves of one turn as text. In most games that is a single move.

use aleator_base::{Result, quoted, refuse};
use serde::Serialize;

use crate::board::Move;
use crate::{Position, Roll, Variant};

/// The fields that JSON has beside `move` and `san`, where those are only the first of a turn's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MovesJson {
    pub moves: Vec<String>,
    pub sans: Vec<String>,
}

impl MovesJson {
    /// `None` in a game of single moves. A pass is one move, `0000`.
    pub fn of(position: &Position, roll: Option<Roll>, moves: &[Move]) -> Option<MovesJson> {
        let words = |text: String| text.split(' ').map(str::to_owned).collect();
        (position.variant.moves_per_turn() > 1).then(|| MovesJson {
            moves: words(Move::list_text(moves)),
            sans: words(position.write_turn(roll, moves)),
        })
    }
}

#[doc(hidden)]
impl Variant {
    /// The width of a table's column that holds a turn in SAN.
    pub fn turn_width(self) -> usize {
        3 + 6 * self.moves_per_turn()
    }
}

#[doc(hidden)]
impl Move {
    /// Writes a turn's moves in coordinates, parted by spaces, or `0000` for none.
    pub fn list_text(moves: &[Move]) -> String {
        match moves {
            [] => Move::text(None),
            _ => moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "),
        }
    }
}

#[doc(hidden)]
impl Position {
    /// Each of a turn's legal `moves` in SAN.
    pub fn write_sans(&self, roll: Option<Roll>, moves: &[Move]) -> Vec<String> {
        let plays = self.along(roll, moves);
        plays.map(|(position, roll, mv)| position.write_san(roll, Some(mv))).collect()
    }

    /// The same as one text, such as `e4 Bc4 Qh5`, or `--` for no move.
    pub fn write_turn(&self, roll: Option<Roll>, moves: &[Move]) -> String {
        match moves {
            [] => self.write_san(roll, None),
            _ => self.write_sans(roll, moves).join(" "),
        }
    }

    /// Reads a turn, or the start of one, from moves that are parted by spaces.
    pub fn read_turn(&self, roll: Roll, text: &str) -> Result<Vec<Move>> {
        let (mut position, mut dice, mut moves) = (*self, Some(roll), Vec::new());
        for word in text.split_whitespace().filter(|&word| word != "e.p.") {
            let Some(roll) = dice else {
                refuse!(Illegal, "the turn is over before {}", quoted(word))
            };
            let mv = position.parse_move(roll, word)?;
            position = position.after_move(dice, mv, false);
            dice = position.dice_left();
            moves.push(mv);
        }
        Ok(moves)
    }
}
