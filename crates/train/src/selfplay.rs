//! Games of a network against itself, and what their positions should have been valued at.
//!
//! A result says little about a position, since it is mostly luck. So a position's target starts
//! from the exact average over its rolls, and adds how wrong the search then proved to be about the
//! move played. No roll's luck enters either part. Later corrections fade as in TD(λ).

use aleator_base::{Result, Stop};
use aleator_engine::Score;
use aleator_engine::eval::{Evaluator, FADE_FROM};
use aleator_engine::playout::{PlayedTurn, Playout, Policy, corrected_values};
use aleator_engine::search::RollValue;
use aleator_engine::tablebase::TableSet;
use aleator_rules::{
    Board, Color, Dice, Game, Outcome, Piece, Play, Position, Roll, Square, Variant, scattered,
};

use super::composed;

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
/// Where they are taught: how many games start from a composed position, how long those go on,
/// and how many positions from the endgame tables come with each game.
const COMPOSED_STARTS: f64 = 0.45;
const MAX_COMPOSED_TURNS: usize = 40;
const ENDINGS_PER_GAME: usize = 16;

/// A position, and the mover's expected score if no roll in check loses at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub board: Board,
    pub target: f32,
}

/// How the games of a run are played.
#[derive(Clone)]
pub struct SelfPlay {
    pub variant: Variant,
    /// The depth of the searches.
    pub depth: u32,
    pub seed: u64,
    /// If composed positions and endings are taught too, the tables that the endings come from.
    pub composed: Option<TableSet>,
}

impl SelfPlay {
    pub(super) fn playout(&self, evaluator: Evaluator) -> Result<Playout> {
        let endgames = self.composed.clone().unwrap_or_default();
        Ok(Playout::new(evaluator, self.depth)?.with_endgames(endgames))
    }

    /// Plays the game with this number, and gives the positions to learn from.
    pub(super) fn play(&self, playout: &mut Playout, number: u64, stop: &Stop) -> Vec<Sample> {
        let mut dice = Dice::with_stream(self.seed, number);
        let endings = self.composed.iter().flat_map(|tables| self.endings(tables, &mut dice));
        let endings: Vec<Sample> = endings.collect();
        let (mut game, turns) = if self.composed.is_some() && dice.fraction() < COMPOSED_STARTS {
            (Game::from_position(composed::start(self.variant, &mut dice)), MAX_COMPOSED_TURNS)
        } else {
            (new_game(self.variant, &mut dice), MAX_TURNS)
        };
        let mut explorer = Explorer { dice, depth: self.depth, turns, exploring: false };
        let played = playout.run(&mut game, &mut explorer, stop);
        endings.into_iter().chain(samples(&played, game.outcome(), LAMBDA)).collect()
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

/// A game's positions with their targets. `lambda` of each correction reaches the turn before.
pub(super) fn samples(
    played: &[PlayedTurn],
    outcome: Option<Outcome>,
    lambda: f64,
) -> impl Iterator<Item = Sample> {
    let target = move |average: f64, change: f64| (average + lambda * change).clamp(0.0, 1.0);
    // The network does not see the halfmove clock: the evaluation allows for it afterwards.
    corrected_values(played, outcome, target)
        .filter(|(turn, _)| turn.board.halfmove_clock <= FADE_FROM)
        .map(|(turn, target)| Sample { board: turn.board, target: target as f32 })
}

/// Mostly plays the best move, and gives up games that are decided.
struct Explorer {
    dice: Dice,
    depth: u32,
    /// The most turns to play.
    turns: usize,
    /// Whether this turn's move is chosen at random.
    exploring: bool,
}

impl Policy for Explorer {
    fn begin_turn(&mut self, _game: &Game, played: &[PlayedTurn]) -> Option<u32> {
        let decided = played.last().is_some_and(|last| (last.average - 0.5).abs() > DECIDED - 0.5);
        if decided && self.dice.fraction() < RESIGNATION || played.len() >= self.turns {
            return None;
        }
        let opening = played.len() < OPENING_TURNS;
        let exploration = if opening { OPENING_EXPLORATION } else { EXPLORATION };
        self.exploring = self.dice.fraction() < exploration;
        Some(self.depth)
    }

    fn roll(&mut self, position: &Position, _values: &[RollValue]) -> Roll {
        self.dice.roll(position.variant())
    }

    fn choose(&mut self, position: &Position, roll: Roll, best: Play) -> Play {
        let plays = if self.exploring { position.plays(roll) } else { vec![best] };
        plays[self.dice.below(plays.len())]
    }
}

/// The usual start, or now and then one with men missing: mostly from both sides alike, at times
/// from one alone. No piece there can reach a king, whatever is taken away.
pub(super) fn new_game(variant: Variant, dice: &mut Dice) -> Game {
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
