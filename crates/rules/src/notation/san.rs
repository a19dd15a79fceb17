//! Standard algebraic notation: written strictly, read as people type it.

use aleator_base::{Result, quoted, refuse};

use super::plain_dash;
use crate::board::{Board, Move, Piece, Square};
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
    /// origin, `0-0`, `e8Q`, figurines and the wrong letter case are all forgiven.
    pub fn parse_move(&self, roll: Roll, text: &str) -> Result<Move> {
        self.check_roll(roll)?;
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
        let readings = Pattern::readings(text);
        if readings.is_empty() {
            refuse!(Syntax, "{} is not a move", quoted(text));
        }
        let find = |moves: Vec<Move>| {
            let mut matches = readings.iter().map(|pattern| pattern.select(self, &moves));
            matches.find(|found| !found.is_empty()).unwrap_or_default()
        };
        match find(self.moves_for(roll))[..] {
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
        // The move is not legal. If it is clear which was meant, the rules can say why not.
        if let Some(mv) = find(self.moves_for(None)).first().copied().or(text.parse().ok()) {
            self.check_move(roll, mv)?;
        }
        let check = if self.in_check() { ", who is in check" } else { "" };
        refuse!(Illegal, "{} is not a legal move for {}{check}", quoted(text), self.turn())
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

/// Whether a pawn steps sideways or jumps.
fn is_pawn_spell(board: &Board, mv: Move) -> bool {
    let (from, to) = (mv.origin(), mv.to());
    let step = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    board.mover(mv) == Piece::Pawn && !matches!(step, (0, _) | (1, 1))
}

/// What a piece of text says about a move.
#[derive(Clone, Copy)]
enum Pattern {
    Castling {
        short: bool,
    },
    Drop(Move),
    Move {
        piece: Option<Piece>,
        file: Option<u8>,
        rank: Option<u8>,
        to: Square,
        promotion: Option<Piece>,
    },
}

impl Pattern {
    /// The ways to read `text`, likeliest first: `bc4` is a pawn's move before it is a bishop's.
    fn readings(text: &str) -> Vec<Pattern> {
        let mut text = text.trim();
        for suffix in ["e.p.", "ep", "ch", "mate"] {
            text = text.trim_end_matches(['+', '#', '!', '?', '†', '‡', '‼', '⁇', '⁈', '⁉', ' ']);
            text = text.strip_suffix(suffix).unwrap_or(text);
        }
        let figurine = |c: char| match c {
            '♔'..='♟' => b"KQRBNP"[(c as usize - '♔' as usize) % 6] as char,
            _ => plain_dash(c),
        };
        let filler = |c: &char| matches!(c, 'x' | 'X' | '×' | ':' | '-' | '=' | '(' | ')' | '/');
        let chars: Vec<char> = text.chars().map(figurine).filter(|c| !filler(c)).take(8).collect();

        if matches!(chars.len(), 2 | 3) && chars.iter().all(|c| matches!(c, 'O' | 'o' | '0')) {
            return vec![Pattern::Castling { short: chars.len() == 2 }];
        }
        if chars.contains(&'@') {
            let pawn = if chars[0] == '@' { "P" } else { "" };
            let drop = format!("{pawn}{}", String::from_iter(&chars)).parse();
            return drop.map(Pattern::Drop).into_iter().collect();
        }
        let Some((&first, rest)) = chars.split_first() else { return Vec::new() };
        let named = Piece::from_letter(first).and_then(|piece| Pattern::read(Some(piece), rest));
        let unnamed = Pattern::read(None, &chars);
        // A capital B is a bishop, unless the files are capitals too.
        let shouted = !text.contains(|c: char| c.is_ascii_lowercase());
        match first {
            'B' if !shouted => named.into_iter().collect(),
            'B' => named.into_iter().chain(unnamed).collect(),
            _ => unnamed.into_iter().chain(named).collect(),
        }
    }

    /// Reads what follows the piece's letter.
    fn read(piece: Option<Piece>, chars: &[char]) -> Option<Pattern> {
        let promotion = Piece::from_letter(*chars.last()?);
        let chars = &chars[..chars.len() - usize::from(promotion.is_some())];
        let (origin, &[to_file, to_rank]) = chars.split_last_chunk()?;
        let file_of = |c| Square::from_chars(c, '1').map(Square::file);
        let rank_of = |c| Square::from_chars('a', c).map(Square::rank);
        let (file, rank) = match *origin {
            [] => (None, None),
            [c] if c.is_ascii_digit() => (None, Some(rank_of(c)?)),
            [c] => (Some(file_of(c)?), None),
            [file, rank] => (Some(file_of(file)?), Some(rank_of(rank)?)),
            _ => return None,
        };
        // Coordinates leave the piece open; any shorter form without a letter is a pawn's.
        let piece = piece.or((origin.len() < 2).then_some(Piece::Pawn));
        Some(Pattern::Move {
            piece,
            file,
            rank,
            to: Square::from_chars(to_file, to_rank)?,
            promotion,
        })
    }

    fn select(self, position: &Position, moves: &[Move]) -> Vec<Move> {
        let board = &position.board;
        let mut found: Vec<Move> =
            moves.iter().copied().filter(|&mv| self.fits(position, mv)).collect();
        // A pawn's spell is written with its whole origin, so a shorter form means the ordinary move.
        if found.iter().any(|&mv| !is_pawn_spell(board, mv)) {
            found.retain(|&mv| !is_pawn_spell(board, mv));
        }
        found
    }

    fn fits(self, position: &Position, mv: Move) -> bool {
        let board = &position.board;
        let Some(from) = mv.from() else {
            return matches!(self, Pattern::Drop(drop) if drop == mv);
        };
        match self {
            Pattern::Castling { short } => board.is_castling(mv) && short == (mv.to() > from),
            Pattern::Drop(_) => false,
            Pattern::Move { piece, file, rank, to, promotion } => {
                let mover = board.mover(mv);
                // A bare square is never a pawn's capture.
                let unnamed_capture =
                    mover == Piece::Pawn && file.is_none() && position.victim(mv).is_some();
                mv.to() == to
                    && !unnamed_capture
                    && piece.is_none_or(|piece| piece == mover)
                    && file.is_none_or(|file| file == from.file())
                    && rank.is_none_or(|rank| rank == from.rank())
                    && promotion.is_none_or(|piece| mv.promotion() == Some(piece))
            }
        }
    }
}
