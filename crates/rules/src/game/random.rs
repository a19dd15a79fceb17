//! Random play, for the tests and benchmarks.

use super::Game;
use crate::{Dice, Position, Token, Variant};

#[doc(hidden)]
impl Game {
    /// Rolls, and plays any move that the roll allows.
    pub fn play_at_random(&mut self, dice: &mut Dice) {
        let roll = self.position.dice_left().unwrap_or_else(|| dice.roll(self.variant()));
        let moves = self.position.legal_moves(roll);
        let mv = (!moves.is_empty()).then(|| moves[dice.below(moves.len())]);
        self.play(Token { roll, mv }).expect("the game is open and the move is legal");
    }
}

/// The positions of seeded random games of each of [`Variant::single_move`].
pub fn random_positions(games: u64) -> Vec<Position> {
    let mut positions = Vec::new();
    for (variant, seed) in Variant::single_move().flat_map(|v| (0..games).map(move |s| (v, s))) {
        let (mut game, mut dice) = (Game::new(variant), Dice::new(seed));
        while game.outcome().is_none() && game.steps().len() < 300 {
            positions.push(*game.position());
            game.play_at_random(&mut dice);
        }
    }
    positions
}
