//! Positions and moves as text: FEN, SAN and diagrams.

mod diagram;
mod fen;
mod pasted;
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
