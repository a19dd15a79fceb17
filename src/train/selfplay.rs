//! Games of a network against itself, and what their positions should have been valued at.
//!
//! A result says little about a position, since it is mostly luck. So a position's target starts
//! from the exact average over its rolls, and adds how wrong the search then proved to be about the
//! move played. No roll's luck enters either part.

use crate::board::{Board, Color, Piece, Square};
use crate::eval::Evaluator;
use crate::game::{Game, Outcome};
use crate::rules::{Dice, Position, Token, Variant};
use crate::search::{RollValue, SearchConfig, Stop, TranspositionTable, roll_values};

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

struct Turn {
    board: Board,
    /// The chance of not losing to the roll at once.
    survival: f64,
    /// The average value of the rolls that do not.
    average: f64,
    /// The value given to the move played, if that was the best.
    chosen: Option<f64>,
}

/// Plays games with one network at one depth.
pub(super) struct Player {
    variant: Variant,
    evaluator: Evaluator,
    table: TranspositionTable,
    depth: u32,
}

impl Player {
    pub fn new(variant: Variant, evaluator: Evaluator, depth: u32) -> crate::error::Result<Player> {
        let table =
            if depth > 1 { TranspositionTable::new(8)? } else { TranspositionTable::smallest() };
        Ok(Player { variant, evaluator, table, depth })
    }

    /// Plays the game with this number among those of `seed`.
    pub fn play(&mut self, seed: u64, number: u64, stop: &Stop) -> Vec<Sample> {
        self.table.clear();
        let mut dice = Dice::with_stream(seed, number);
        let mut game = new_game(self.variant, &mut dice);
        let mut turns = Vec::new();
        while game.outcome().is_none() && turns.len() < MAX_TURNS && !stop.is_stopped() {
            let values = roll_values(
                SearchConfig::new(&self.table, &self.evaluator),
                &game,
                self.depth,
                stop,
            );
            let (survival, average) = self.weigh(&game, &values);
            let board = game.position().board;
            let exploration =
                if turns.len() < OPENING_TURNS { OPENING_EXPLORATION } else { EXPLORATION };
            let explore = dice.fraction() < exploration;
            let chosen = play_turn(&mut game, &mut dice, &values, explore);
            turns.push(Turn { board, survival, average, chosen });
            if (average - 0.5).abs() > DECIDED - 0.5 && dice.fraction() < RESIGNATION {
                break;
            }
        }
        targets(&turns, game.outcome())
    }

    fn weigh(&self, game: &Game, values: &[RollValue]) -> (f64, f64) {
        let (position, mut safe, mut sum) = (game.position(), 0.0, 0.0);
        for (&roll, &(mv, value)) in self.variant.rolls().iter().zip(values) {
            if mv.is_some() || !position.in_check() {
                safe += self.variant.chance(roll);
                sum += self.variant.chance(roll) * value;
            }
        }
        (1.0 - (1.0 - safe).powi(position.tries_left().into()), sum / safe)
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

/// Rolls until the turn is over, and gives the value of what was played unless that was at random.
fn play_turn(game: &mut Game, dice: &mut Dice, values: &[RollValue], explore: bool) -> Option<f64> {
    loop {
        let roll = dice.roll(game.variant());
        let (best, value) = values[game.variant().index_of(roll).ok()?];
        let mv = best.map(|best| {
            let moves = if explore { game.position().legal_moves(roll) } else { vec![best] };
            moves[dice.below(moves.len())]
        });
        game.play(Token { roll, mv }).expect("the search gives legal moves");
        if game.outcome().is_some() || game.position().board.failed_rolls == 0 {
            // Losing to the roll is luck, which the survival chance already counts.
            let lost = mv.is_none() && game.position().in_check();
            return (mv == best && !lost).then_some(value);
        }
    }
}

fn targets(turns: &[Turn], outcome: Option<Outcome>) -> Vec<Sample> {
    let mut next = outcome.map(|outcome| (Color::White, outcome.points(Color::White)));
    let sample = |turn: &Turn| {
        let mover = turn.board.turn();
        let outcome = next.map(|(side, value)| if side == mover { value } else { 1.0 - value });
        let correction = outcome.zip(turn.chosen).map_or(0.0, |(outcome, chosen)| outcome - chosen);
        let target = (turn.average + LAMBDA * correction).clamp(0.0, 1.0);
        next = Some((mover, turn.survival * target));
        Sample { board: turn.board, target: target as f32 }
    };
    turns.iter().rev().map(sample).collect()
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
