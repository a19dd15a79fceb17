//! Games of a network against itself, and what their positions should have been valued at.
//!
//! A result says little about a position, since it is mostly luck. So a position's target starts
//! from the average over its rolls, and adds how wrong the search then proved to be about the
//! move played. No roll's luck enters either part. Later corrections fade as in TD(λ).

use std::sync::Arc;

use aleator_base::{Result, Stop};
use aleator_engine::Score;
use aleator_engine::eval::network::Network;
use aleator_engine::eval::{Evaluator, FADE_FROM};
use aleator_engine::playout::{Playout, corrected_values};
use aleator_engine::search::Glance;
use aleator_engine::tablebase::TableSet;
use aleator_rules::{Board, Color, Dice, Game, Piece, Position, Square, Variant, scattered};
use rayon::prelude::*;

use super::composed;
use super::explorer::Explorer;

/// How much of each later correction reaches a position from the next, and the most turns in a
/// game. Only an untrained network shuffles for longer.
const USUAL: (f64, usize) = (0.75, 300);
/// The same where the rolls are sampled, which makes the corrections noisier.
const SAMPLED: (f64, usize) = (0.6, 120);
/// How many games start with men missing, so that composed positions are not wholly strange.
const THINNED_STARTS: f64 = 0.1;
/// How often a man in such a start fares differently from its opposite number.
const UNEVENNESS: f64 = 0.08;
/// Where they are taught: how many games start from a composed position, how long those go on,
/// and how many positions from the endgame tables come with each game.
const COMPOSED_STARTS: f64 = 0.45;
const MAX_COMPOSED_TURNS: usize = 40;
const ENDINGS_PER_GAME: usize = 16;

/// A position, and the mover's expected score if the roll neither takes the king nor loses at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub board: Board,
    pub target: f32,
}

/// How the games of a run are played.
pub(super) struct SelfPlay {
    pub variant: Variant,
    /// The depth of the searches.
    pub depth: u32,
    pub seed: u64,
    /// If composed positions and endings are taught too, the tables that the endings come from.
    pub composed: Option<TableSet>,
}

impl SelfPlay {
    /// Plays the games with these numbers on the threads of the current rayon pool, and gives the
    /// positions of each to learn from. Once `stop` is set, they are cut short.
    pub fn games(
        &self,
        network: &Arc<Network>,
        numbers: &[u64],
        stop: &Stop,
    ) -> Result<Vec<Vec<Sample>>> {
        let play = |numbers: &[u64]| {
            let evaluator = Evaluator::with_network(network.clone());
            let mut glance = Glance::new(self.variant, &evaluator);
            let endgames = self.composed.clone().unwrap_or_default();
            let mut playout = Playout::new(evaluator, self.depth)?.with_endgames(endgames);
            Ok(numbers.iter().map(|&n| self.game(&mut playout, glance.as_mut(), n, stop)).collect())
        };
        let games: Result<Vec<Vec<_>>> = numbers.par_chunks(25).map(play).collect();
        Ok(games?.concat())
    }

    fn game(
        &self,
        playout: &mut Playout,
        glance: Option<&mut Glance>,
        number: u64,
        stop: &Stop,
    ) -> Vec<Sample> {
        let (lambda, most_turns) = if glance.is_some() { SAMPLED } else { USUAL };
        let mut dice = Dice::with_stream(self.seed, number);
        let endings = self.composed.iter().flat_map(|tables| self.endings(tables, &mut dice));
        let endings: Vec<Sample> = endings.collect();
        let (mut game, turns) = if self.composed.is_some() && dice.fraction() < COMPOSED_STARTS {
            (Game::from_position(composed::start(self.variant, &mut dice)), MAX_COMPOSED_TURNS)
        } else {
            (new_game(self.variant, &mut dice), most_turns)
        };
        let mut explorer = Explorer { dice, depth: self.depth, turns, glance, exploring: false };
        let played = playout.run(&mut game, &mut explorer, stop);
        let target = |average: f64, change: f64| (average + lambda * change).clamp(0.0, 1.0);
        // The network does not see the halfmove clock: the evaluation allows for it afterwards.
        let samples = corrected_values(&played, game.outcome(), target)
            .filter(|(turn, _)| turn.board.halfmove_clock <= FADE_FROM)
            .map(|(turn, target)| Sample { board: turn.board, target: target as f32 });
        endings.into_iter().chain(samples).collect()
    }

    /// Some random endings with their exact values.
    fn endings(&self, tables: &TableSet, dice: &mut Dice) -> Vec<Sample> {
        let sample = |number: usize| {
            let men = if number.is_multiple_of(8) { 1 } else { 2 };
            let position = scattered(self.variant, men, &Piece::RESERVE, dice);
            let (board, expect) =
                (*position.board(), Score::of(tables.value(position.board())?).expect());
            let survival = position.survival();
            (survival > 0.0).then(|| Sample { board, target: (expect / survival).min(1.0) as f32 })
        };
        (0..ENDINGS_PER_GAME).filter_map(sample).collect()
    }
}

/// The usual start, or now and then one with men missing: mostly from both sides alike, at times
/// from one alone. No piece there can reach a king, whatever is taken away.
fn new_game(variant: Variant, dice: &mut Dice) -> Game {
    let mut start = Position::start(variant);
    if dice.fraction() < THINNED_STARTS {
        let (board, thinning) = (start.board_mut(), dice.fraction());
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
