//! Standard algebraic notation: written strictly, read as people type it.

use aleator_base::{Result, printable, quoted, refuse};

use super::pattern::{Pattern, is_pawn_spell};
use super::plain_dash;
use crate::board::{Move, Piece, Square};
use crate::{Position, Roll};

impl Position {
    /// Writes a move in SAN, told apart from the others that `roll` allows.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Position, Variant};
    /// let start = Position::start(Variant::SixSpells);
    /// let two = Variant::SixSpells.parse_roll("2")?;
    /// assert_eq!(start.san(two, "d1c3".parse()?)?, "Qc3");
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn san(&self, roll: Roll, mv: Move) -> Result<String> {
        self.check_move(Some(roll), mv)?;
        Ok(self.write_san(Some(roll), Some(mv)))
    }

    /// Reads a move that `roll` allows, in SAN or coordinates. Check marks, `!?`, a needless
    /// origin, `0-0`, `e8Q`, `QxK`, figurines and the wrong letter case are all forgiven.
    pub fn parse_move(&self, roll: Roll, text: &str) -> Result<Move> {
        self.read_move(Some(roll), text)
    }

    /// SAN for a legal move, or `--` for none. With no roll, the move is told apart from all that
    /// any roll allows.
    #[doc(hidden)]
    pub fn write_san(&self, roll: Option<Roll>, mv: Option<Move>) -> String {
        let Some(mv) = mv else { return "--".to_owned() };
        let board = &self.board;
        let (piece, from, to) = (board.mover(mv), mv.origin(), mv.to());
        let takes = if self.victim(mv).is_some() { "x" } else { "" };
        let mut san = if mv.dropped().is_some() {
            mv.to_string()
        } else if board.is_castling(mv) {
            if to > from { "O-O" } else { "O-O-O" }.to_owned()
        } else if piece != Piece::Pawn {
            format!("{}{}{takes}{to}", piece.letter(), self.distinction(roll, mv))
        } else if is_pawn_spell(board, mv) {
            format!("{from}{takes}{to}")
        } else if takes.is_empty() {
            to.to_string()
        } else {
            format!("{}x{to}", from.file_char())
        };
        if let Some(piece) = mv.promotion() {
            san.extend(['=', piece.letter()]);
        }
        let next = self.after_move(roll, mv, false);
        if next.in_check() {
            san.push(if next.is_checkmate() { '#' } else { '+' });
        }
        san
    }

    /// As much of a piece's origin as tells it from others that can reach the same square.
    fn distinction(&self, roll: Option<Roll>, mv: Move) -> String {
        let (from, piece) = (mv.origin(), self.board.mover(mv));
        let rivals: Vec<Square> = (self.moves_for(roll).into_iter())
            .filter(|&other| other.to() == mv.to() && self.board.mover(other) == piece)
            .filter_map(|other| other.from().filter(|&square| square != from))
            .collect();
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|rival| rival.file() != from.file()) {
            from.file_char().to_string()
        } else if rivals.iter().all(|rival| rival.rank() != from.rank()) {
            from.rank_char().to_string()
        } else {
            from.to_string()
        }
    }

    /// Like [`Position::parse_move`]; with no roll, any move that some roll allows will do.
    #[doc(hidden)]
    pub fn read_move(&self, roll: Option<Roll>, text: &str) -> Result<Move> {
        roll.map_or(Ok(()), |roll| self.check_roll(roll))?;
        let readings = Pattern::readings(text);
        let find = |moves: Vec<Move>| {
            let mut matches = readings.iter().map(|pattern| pattern.select(self, &moves));
            matches.find(|found| !found.is_empty()).unwrap_or_default()
        };
        match find(self.moves_for(roll))[..] {
            // Coordinates are what programs write, and must be exact.
            [mv] if mv.promotion().is_none()
                && text.parse().is_ok_and(|own: Move| own.promotion().is_some()) => {}
            [mv] => return Ok(mv),
            [] => {}
            ref several => {
                let names: Vec<_> =
                    several.iter().map(|&mv| self.write_san(roll, Some(mv))).collect();
                refuse!(
                    Illegal,
                    "{} is ambiguous: it could be {}",
                    quoted(text),
                    names.join(" or ")
                )
            }
        }
        let name = printable(text.trim());
        let likely = text.parse().ok().or_else(|| find(self.moves_for(None)).first().copied());
        let meant = readings.iter().map(|pattern| pattern.meant(self, roll));
        match likely.map(Ok).or_else(|| meant.reduce(Result::or)) {
            Some(Ok(mv)) if !self.moves_for(roll).contains(&mv) => {
                refuse!(Illegal, "{}", self.cause(roll, mv, &name))
            }
            Some(Err(lack)) => {
                refuse!(Illegal, "{name} is not legal: {} has no {lack}", self.turn())
            }
            _ => refuse!(Syntax, "{} is not a move", quoted(text)),
        }
    }
}

/// Whether `text` is one of the ways to write that no move is made: `--`, `0000`, `Z0`, `pass`.
pub fn is_null_move(text: &str) -> bool {
    let text = text.trim().trim_end_matches(['!', '?']);
    let words = ["0000", "z0", "@@@@", "null", "pass"];
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
        || (1..=3).contains(&text.chars().count())
            && text != "-"
            && text.chars().all(|c| plain_dash(c) == '-')
}
