//! What a piece of text says about a move, however loosely it is written.

use super::{plain_dash, plain_piece};
use crate::board::{Board, CASTLES, Move, Piece, Square, attacks};
use crate::{Position, Roll};

/// Far longer than any move with all its marks.
const MAX_LENGTH: usize = 100;

/// Whether a pawn steps sideways or jumps.
pub(super) fn is_pawn_spell(board: &Board, mv: Move) -> bool {
    let (from, to) = (mv.origin(), mv.to());
    let step = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    board.mover(mv) == Piece::Pawn && !matches!(step, (0, _) | (1, 1))
}

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Castling {
        short: bool,
    },
    Drop(Move),
    /// `QxK`: a capture that names its victim, and no square.
    Capture {
        piece: Piece,
        file: Option<u8>,
        victim: Piece,
    },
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
    pub fn readings(text: &str) -> Vec<Pattern> {
        let mut text = Some(text.trim()).filter(|text| text.len() <= MAX_LENGTH).unwrap_or("");
        for suffix in ["e.p.", "ep", "ch", "mate"] {
            text = text.trim_end_matches(['+', '#', '!', '?', '†', '‡', '‼', '⁇', '⁈', '⁉', ' ']);
            text = text.strip_suffix(suffix).unwrap_or(text);
        }
        let filler = |c: &char| {
            matches!(
                c,
                'x' | 'X' | '×' | ':' | '-' | '=' | '(' | ')' | '/' | '\u{fe0e}' | '\u{fe0f}'
            )
        };
        let chars: Vec<char> =
            text.chars().map(plain_piece).map(plain_dash).filter(|c| !filler(c)).take(8).collect();

        if matches!(chars.len(), 2 | 3) && chars.iter().all(|c| matches!(c, 'O' | 'o' | '0')) {
            return vec![Pattern::Castling { short: chars.len() == 2 }];
        }
        if chars.contains(&'@') {
            let pawn = if chars[0] == '@' { "P" } else { "" };
            let drop = format!("{pawn}{}", String::from_iter(&chars)).parse();
            return drop.map(Pattern::Drop).into_iter().collect();
        }
        let Some((&first, rest)) = chars.split_first() else { return Vec::new() };
        if let &[last] = rest
            && let Some(victim) = Piece::from_letter(last).filter(|_| last != 'b')
            && text.contains(['x', 'X', '×', ':'])
        {
            let file =
                Square::from_chars(first, '1').filter(|_| first.is_lowercase()).map(Square::file);
            let piece = file.map(|_| Piece::Pawn).or(Piece::from_letter(first));
            return Vec::from_iter(piece.map(|piece| Pattern::Capture { piece, file, victim }));
        }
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

    pub fn select(self, position: &Position, moves: &[Move]) -> Vec<Move> {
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
            Pattern::Capture { piece, file, victim } => {
                (board.mover(mv), position.victim(mv)) == (piece, Some(victim))
                    && file.is_none_or(|file| file == from.file())
            }
            Pattern::Move { piece, file, rank, to, promotion } => {
                let mover = board.mover(mv);
                // A bare square is never a pawn's capture.
                let unnamed_capture =
                    mover == Piece::Pawn && file.is_none() && position.victim(mv).is_some();
                // A pawn that takes the king promotes nothing, but people write that it does.
                let ends_game = mover == Piece::Pawn && position.victim(mv) == Some(Piece::King);
                mv.to() == to
                    && !unnamed_capture
                    && piece.is_none_or(|piece| piece == mover)
                    && file.is_none_or(|file| file == from.file())
                    && rank.is_none_or(|rank| rank == from.rank())
                    && promotion.is_none_or(|piece| mv.promotion() == Some(piece) || ends_game)
            }
        }
    }

    /// The move that was most likely meant, though it is not legal; or else what the player lacks.
    pub fn meant(self, position: &Position, roll: Option<Roll>) -> Result<Move, String> {
        let (board, turn) = (&position.board, position.turn());
        let (piece, file, rank, to, promotion) = match self {
            Pattern::Drop(drop) => return Ok(drop),
            Pattern::Castling { short } => {
                let castle = &CASTLES[2 * turn.index() + usize::from(!short)];
                let is_home = board.of(turn, Piece::King).contains(castle.king);
                let mv = is_home.then_some(Move::new(castle.king, castle.king_to));
                return mv.ok_or_else(|| format!("king on {} to castle with", castle.king));
            }
            Pattern::Capture { piece, victim, .. } => {
                return Err(format!("{piece} that can take a {victim}"));
            }
            Pattern::Move { piece, file, rank, to, promotion } => {
                (piece, file, rank, to, promotion)
            }
        };
        let promotion = promotion.filter(|piece| Piece::PROMOTIONS.contains(piece));
        let from =
            |from| promotion.map_or(Move::new(from, to), |piece| Move::promoting(from, to, piece));
        let Some(piece) = piece else {
            return Ok(from(Square::at(file.unwrap_or_default(), rank.unwrap_or_default())));
        };
        let verb = if piece == Piece::Pawn && file.is_none() { "advance to" } else { "reach" };
        let from_there = if file.or(rank).is_some() { " from there" } else { "" };
        let file = file.or((piece == Piece::Pawn).then_some(to.file()));
        let is_named = |own: &Square| {
            file.is_none_or(|file| file == own.file()) && rank.is_none_or(|rank| rank == own.rank())
        };
        let men: Vec<Square> = board.of(turn, piece).into_iter().filter(is_named).collect();
        let aiming = men.iter().filter(|&&own| position.aims_at(roll, own, to));
        let blockers = |own: &&Square| (attacks::between(**own, to) & board.occupied()).len();
        let man = aiming.min_by_key(blockers).or(men.first().filter(|_| men.len() == 1));
        man.copied().map(from).ok_or_else(|| format!("{piece} that can {verb} {to}{from_there}"))
    }
}
