//! Squares, bitboards, attacks and the board: everything that needs no dice.

pub mod attacks;
mod bitboard;
mod moves;
mod piece;
mod square;
mod state;
pub(crate) mod zobrist;

pub use bitboard::Bitboard;
pub use moves::{Move, MoveKind};
pub use piece::{Color, Piece};
pub use square::Square;
pub use state::Board;
pub(crate) use state::{CASTLES, Castle};
