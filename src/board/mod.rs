//! Squares, bitboards, attacks and the board: everything that needs no dice.

pub(crate) mod attacks;
mod bitboard;
mod moves;
mod piece;

mod square;
mod state;
mod zobrist;

pub(crate) use bitboard::Bitboard;
pub use moves::Move;
pub(crate) use moves::MoveKind;
pub use piece::{Color, Piece};
pub use square::Square;
pub(crate) use state::{Board, CASTLES};
