//! Positions and moves as text: FEN, SAN and diagrams.

mod diagram;
mod fen;
mod pasted;
mod pattern;
mod roll;
mod san;
mod turn;

pub use pasted::fen_of_epd;
pub use san::is_null_move;
pub use turn::MovesJson;

/// Replaces what word processors make of a hyphen.
pub fn plain_dash(c: char) -> char {
    if matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}') { '-' } else { c }
}

/// Replaces a figurine of either colour with its capital letter.
pub fn plain_piece(c: char) -> char {
    match c {
        '♔'..='♟' => b"KQRBNP"[(c as usize - '♔' as usize) % 6] as char,
        _ => c,
    }
}
