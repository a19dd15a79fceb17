//! The moves of one turn as text. In most games that is a single move.

use crate::board::Move;
use crate::error::{Result, quoted, refuse};
use crate::rules::{Position, Roll};

impl Position {
    /// Each of a turn's legal `moves` in SAN.
    pub(crate) fn write_sans(&self, roll: Option<Roll>, moves: &[Move]) -> Vec<String> {
        let plays = self.along(roll, moves);
        plays.map(|(position, roll, mv)| position.write_san(roll, Some(mv))).collect()
    }

    /// The same as one text, such as `e4 Bc4 Qh5`, or `--` for no move.
    pub(crate) fn write_turn(&self, roll: Option<Roll>, moves: &[Move]) -> String {
        match moves {
            [] => self.write_san(roll, None),
            _ => self.write_sans(roll, moves).join(" "),
        }
    }

    /// Reads a turn, or the start of one, from moves that are parted by spaces.
    pub(crate) fn read_turn(&self, roll: Roll, text: &str) -> Result<Vec<Move>> {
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
