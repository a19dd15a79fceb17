//! The rules of chess with dice: the board, the dice, each game, notation and the referee.
//!
//! A game is a [`RuleSet`], from which its [`Rules`] are worked out once. There are two move
//! generators, for a turn of `one_move` and for a `multi_move` turn in which each die pays for a move.
//! [`Position`] puts one interface over both, in which a whole turn is a [`Play`].

mod board;
mod dice;
mod game;
pub mod multi_move;
mod notation;
mod one_move;
mod play;
mod position;
pub mod rule_set;
mod rules;
mod set_operators;
mod token;
mod variant;

pub use board::{Bitboard, Board, Color, Move, MoveKind, Piece, Square, attacks};
pub use dice::{Dice, MAX_ROLLS, Roll, RollSet};
pub use game::{
    Effect, FIFTY_MOVE_LIMIT, Game, MAX_GAME_LENGTH, Outcome, Reason, Step, random_positions,
};
pub use notation::{MovesJson, fen_of_epd, is_null_move, plain_dash, plain_piece};
pub use one_move::{Batch, Checks, Choice};
pub use play::Play;
pub use position::{Position, check_perft_depth, scattered};
pub use rule_set::RuleSet;
pub use rules::{Odds, Rules, Sequel};
pub use token::Token;
pub use variant::{HouseRules, Variant};
