//! Games of a network against itself, and what their positions should have been valued at.
//!
//! A result says little about a position, since it is mostly luck. So a position's target starts
//! from the exact average over its rolls, and adds how wrong the search then proved to be about the
//! move played. No roll's luck enters either part.

use crate::board::{Board, Color, Move, Piece, Square};
use crate::game::Game;
use crate::play::playout::{PlayedTurn, Playout, Policy, corrected_values};
use crate::rules::{Dice, Position, Roll, Variant};
use crate::search::{RollValue, Stop};

/// How much of each later correction reaches a position from the next.
const LAMBDA: f64 = 0.75;
/// How often a move is chosen at random, so that bad positions are learned too.
const EXPLORATION: f64 = 0.03;
const OPENING_EXPLORATION: f64 = 0.12;
const OPENING_TURNS: usize = 8;
/// How many games start with men missing, so that composed positions are not wholly strange.
const THINNED_STARTS: f64 = 0.1;
/// How often a man in such a start fares differently from its opposite number.
const UNEVENNESS: f64 = 0.08;
/// Beyond this expected score there is little to learn, and each turn has some chance to be the last.
const DECIDED: f64 = 0.98;
const RESIGNATION: f64 = 0.12;
/// Only an untrained network shuffles for longer.
const MAX_TURNS: usize = 300;

/// A position, and the mover's expected score if no roll in check loses at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub board: Board,
    pub target: f32,
}

/// Plays the game with this number among those of `seed`, and gives its positions, last first.
pub(super) fn play_game(
    playout: &mut Playout,
    (variant, depth): (Variant, u32),
    (seed, number): (u64, u64),
    stop: &Stop,
) -> Vec<Sample> {
    let mut dice = Dice::with_stream(seed, number);
    let mut game = new_game(variant, &mut dice);
    let turns = playout.run(&mut game, &mut Explorer { dice, depth, exploring: false }, stop);
    let target = |_, average: f64, correction: f64| (average + LAMBDA * correction).clamp(0.0, 1.0);
    corrected_values(&turns, game.outcome(), target)
        .map(|(turn, target)| Sample { board: turn.board, target: target as f32 })
        .collect()
}

/// Mostly plays the best move, and gives up games that are decided.
struct Explorer {
    dice: Dice,
    depth: u32,
    /// Whether this turn's move is chosen at random.
    exploring: bool,
}

impl Policy for Explorer {
    fn begin_turn(&mut self, _game: &Game, played: &[PlayedTurn]) -> Option<u32> {
        let decided = played.last().is_some_and(|last| (last.average - 0.5).abs() > DECIDED - 0.5);
        if decided && self.dice.fraction() < RESIGNATION || played.len() >= MAX_TURNS {
            return None;
        }
        let opening = played.len() < OPENING_TURNS;
        let exploration = if opening { OPENING_EXPLORATION } else { EXPLORATION };
        self.exploring = self.dice.fraction() < exploration;
        Some(self.depth)
    }

    fn roll(&mut self, position: &Position, _values: &[RollValue]) -> Roll {
        self.dice.roll(position.variant)
    }

    fn choose(&mut self, position: &Position, roll: Roll, best: Move) -> Move {
        let moves = if self.exploring { position.legal_moves(roll) } else { vec![best] };
        moves[self.dice.below(moves.len())]
    }
}

/// The usual start, or now and then one with men missing: mostly from both sides alike, at times
/// from one alone. No piece there can reach a king, whatever is taken away.
fn new_game(variant: Variant, dice: &mut Dice) -> Game {
    let mut start = Position::start(variant);
    if dice.fraction() < THINNED_STARTS {
        let (board, thinning) = (&mut start.board, dice.fraction());
        for square in board.side(Color::White) & !board.pieces(Piece::King) {
            let (piece, both) = (board.occupant(square), dice.fraction() < thinning);
            for color in Color::ALL.into_iter().filter(|_| both != (dice.fraction() < UNEVENNESS)) {
                let rank = color.pick(square.rank(), 7 - square.rank());
                board.toggle(color, piece, Square::at(square.file(), rank));
            }
        }
        board.settle(Color::White, board.castling(), None);
    }
    // Bare kings would give a game with no position to learn from.
    let game = Game::from_position(start);
    if game.outcome().is_some() { Game::new(variant) } else { game }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_start_is_legal_and_has_a_turn_to_play() {
        for variant in [Variant::SixSpells, Variant::Diced] {
            let (mut dice, mut thinned) = (Dice::new(1), 0);
            for _ in 0..50_000 {
                let game = new_game(variant, &mut dice);
                assert_eq!(game.outcome(), None, "{}", game.position());
                if *game.position() != Position::start(variant) {
                    let fen = game.position().to_string();
                    assert_eq!(Position::from_fen(variant, &fen).unwrap(), *game.position());
                    thinned += 1;
                }
            }
            assert!((4000..6000).contains(&thinned), "{thinned}");
        }
    }
}
