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
use aleator_engine::playout::{PlayedTurn, Playout, corrected_values};
use aleator_engine::search::Glance;
use aleator_engine::tablebase::TableSet;
use aleator_rules::{Board, Color, Dice, Game, Piece, Position, Square, Variant};
use rayon::prelude::*;

use super::composed;
use super::explorer::Explorer;

/// How much of each later correction reaches a position from the next, and the most turns in a
/// game. Only an untrained network shuffles for longer.
const USUAL: (f64, usize) = (0.75, 300);
/// The same where the rolls are sampled, which makes the corrections noisier.
const SAMPLED: (f64, usize) = (0.6, 120);
/// The same from a composed position. A lead there may take a hundred turns to tell, and with the usual
/// fading the network would stay too near an even score.
const COMPOSED: (f64, usize) = (0.95, 60);
/// How many games start with men missing, so that composed positions are not wholly strange.
const THINNED_STARTS: f64 = 0.1;
/// How often a man in such a start fares differently from its opposite number.
const UNEVENNESS: f64 = 0.08;
/// Where they are taught: how many games start from a composed position, and how many sets of endings
/// are looked up in the tables with each game.
const COMPOSED_STARTS: f64 = 0.45;
const ENDINGS_PER_GAME: usize = 24;
/// For a network that sees the clock, one position in so many is also valued at a late one.
const LATE_TWINS: usize = 5;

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
    /// They come with one game in so many.
    pub spacing: u64,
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
            let endgames = self.composed.clone().unwrap_or_default();
            let mut glance =
                Glance::new(self.variant, &evaluator, &endgames).filter(|_| self.depth == 1);
            let mut playout =
                Playout::new(evaluator, self.depth)?.with_endgames(endgames).deepening_one_roll();
            let clock = network.shape().inputs.clock;
            let game = |&number| self.game(&mut playout, glance.as_mut(), clock, number, stop);
            Ok(numbers.iter().map(game).collect())
        };
        let games: Result<Vec<Vec<_>>> = numbers.par_chunks(25).map(play).collect();
        Ok(games?.concat())
    }

    fn game(
        &self,
        playout: &mut Playout,
        glance: Option<&mut Glance>,
        sees_clock: bool,
        number: u64,
        stop: &Stop,
    ) -> Vec<Sample> {
        let mut dice = Dice::with_stream(self.seed, number);
        let composed = self.composed.as_ref().filter(|_| number.is_multiple_of(self.spacing));
        let endings = composed.iter().flat_map(|tables| self.endings(tables, &mut dice));
        let endings: Vec<Sample> = endings.collect();
        let is_composed = composed.is_some() && dice.fraction() < COMPOSED_STARTS;
        let mut game = match is_composed {
            true => Game::from_position(composed::start(self.variant, &mut dice)),
            false => new_game(self.variant, &mut dice),
        };
        let (lambda, turns) = match (glance.is_some(), is_composed) {
            (true, _) => SAMPLED,
            (false, true) => COMPOSED,
            (false, false) => USUAL,
        };
        let mut explorer = Explorer::new(dice, self.depth, turns, glance);
        let mut play = |game: &mut Game, explorer: &mut Explorer| {
            let mut played = playout.run(game, explorer, stop);
            played.iter_mut().for_each(|turn| set_captures_aside(self.variant, turn));
            let target = |average: f64, change: f64| (average + lambda * change).clamp(0.0, 1.0);
            let sample = |(turn, target): (&PlayedTurn, f64)| Sample {
                board: turn.board,
                target: target as f32,
            };
            corrected_values(&played, game.outcome(), target).map(sample).collect::<Vec<_>>()
        };
        let mut samples = play(&mut game, &mut explorer);
        if sees_clock {
            // Play seldom lets the clock run with many men on the board.
            explorer.turns = 1;
            for _ in 0..samples.len().div_ceil(LATE_TWINS) {
                let board = samples[explorer.dice.below(samples.len())].board;
                let twin = composed::late(Position::new(self.variant, board), &mut explorer.dice);
                samples.splice(..0, play(&mut Game::from_position(twin), &mut explorer));
            }
        }
        let is_seen = |sample: &Sample| sees_clock || sample.board.halfmove_clock <= FADE_FROM;
        endings.into_iter().chain(samples).filter(is_seen).collect()
    }

    /// Some random endings with their exact values.
    fn endings(&self, tables: &TableSet, dice: &mut Dice) -> Vec<Sample> {
        let sample = |position: Position| {
            let (board, capture) = (*position.board(), position.king_capture_chance());
            let (expect, open) =
                (Score::of(tables.value(&board)?).expect(), position.survival() - capture);
            let target = ((expect - capture) / open).clamp(0.0, 1.0) as f32;
            (open > 0.0).then_some(Sample { board, target })
        };
        let endings = (0..ENDINGS_PER_GAME).flat_map(|_| composed::endings(self.variant, dice));
        endings.filter_map(sample).collect()
    }
}

/// Takes the rolls that take the king out of a searched turn's average. They are counted exactly,
/// outside the network.
fn set_captures_aside(variant: Variant, turn: &mut PlayedTurn) {
    if turn.capture == 0.0 && variant.rules().king_can_be_taken() {
        let capture = Position::new(variant, turn.board).king_capture_chance();
        let average = (turn.average - capture) / (1.0 - capture);
        *turn = PlayedTurn { capture, survival: turn.survival - capture, average, ..*turn };
    }
}

/// The usual start, or now and then one with men missing: mostly from both sides alike, at times
/// from one alone.
fn new_game(variant: Variant, dice: &mut Dice) -> Game {
    let mut start = Position::start(variant);
    if dice.fraction() < THINNED_STARTS {
        let (board, thinning) = (start.board_mut(), dice.fraction());
        for square in board.side(Color::White) & !board.pieces(Piece::King) {
            let (piece, both) = (board.occupant(square), dice.fraction() < thinning);
            for color in Color::ALL.into_iter().filter(|_| both != (dice.fraction() < UNEVENNESS)) {
                let rank = color.pick(square.rank(), 7 - square.rank());
                let square = Square::at(square.file(), rank);
                if board.of(color, piece).contains(square) {
                    board.toggle(color, piece, square);
                }
            }
        }
        start = composed::settled(start);
    }
    // Bare kings would give a game with no position to learn from.
    let game = Game::from_position(start);
    if game.outcome().is_some() { Game::new(variant) } else { game }
}

#[cfg(test)]
mod tests {
    use aleator_engine::built_in;

    use super::*;

    #[test]
    fn the_rolls_that_take_the_king_are_no_part_of_a_target() {
        // A 4 takes the king, and only a 6 allows another move.
        let position = Position::from_fen(Variant::OneDie, "k7/8/8/8/8/8/8/R3K3 w").unwrap();
        let board = *position.board();
        let mut turn = PlayedTurn {
            board,
            capture: 0.0,
            survival: 1.0,
            average: 0.875,
            chosen: None,
            gain: 0.0,
        };
        set_captures_aside(Variant::OneDie, &mut turn);
        assert_eq!((turn.capture, turn.survival, turn.average), (0.5, 0.5, 0.75));
    }

    #[test]
    fn the_games_between_composed_ones_are_ordinary() {
        let (variant, network) = (Variant::Diced, built_in(Variant::Diced).unwrap());
        let games = |composed| {
            let play = SelfPlay { variant, depth: 1, seed: 1, composed, spacing: 3 };
            play.games(&network, &[0, 1, 2, 3], &Stop::default()).unwrap()
        };
        let (plain, spaced) = (games(None), games(Some(TableSet::default())));
        let same: Vec<bool> = plain.iter().zip(&spaced).map(|(a, b)| a == b).collect();
        assert_eq!(same, [false, true, true, false]);
    }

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
