//! Games between weak levels, and the errors in them.

use aleator::{CostlyMove, Dice, Engine, Game, Limits, MistakeKind, Move, Roll, Variant};

/// These levels play like people at a club, by `aleator stats`.
const LEVELS: [u8; 3] = [3, 5, 7];
/// A game is left after so many turns, so that no long ending fills a sample.
const MAX_TURNS: usize = 80;

/// A turn, and the game as it stood before it.
pub struct Played {
    pub game: Game,
    pub roll: Roll,
    pub moves: Vec<Move>,
}

impl Played {
    pub fn after(&self, moves: &[Move]) -> Game {
        let mut game = self.game.clone();
        game.play_moves(self.roll, moves).unwrap();
        game
    }
}

/// The turns with a move in one game.
pub fn turns(variant: Variant, seed: u64, number: u64) -> Vec<Played> {
    let (mut game, mut dice, mut engine) =
        (Game::new(variant), Dice::with_stream(seed, number), Engine::new());
    engine.set_hash(1).unwrap();
    engine.set_skill(LEVELS[number as usize % LEVELS.len()]).unwrap();
    let mut turns = Vec::new();
    while game.outcome().is_none() && turns.len() < MAX_TURNS {
        let roll = dice.roll(variant);
        let moves =
            engine.search(&game, Some(roll), &Limits::default(), |_| {}).unwrap().lines[0].moves();
        let before = game.clone();
        game.play_moves(roll, &moves).unwrap();
        turns.extend((!moves.is_empty()).then_some(Played { game: before, roll, moves }));
    }
    turns
}

pub struct Error {
    pub played: Played,
    pub costly: CostlyMove,
}

impl Error {
    pub fn cost(&self) -> f64 {
        self.costly.best_expect - self.costly.expect
    }

    pub fn has_reason(&self) -> bool {
        self.costly.explanation.kind != MistakeKind::Positional
    }
}

/// The mistakes and blunders of game after game, by a search `depth` turns deep.
pub fn errors(variant: Variant, seed: u64, depth: u32) -> impl Iterator<Item = Error> {
    let (engine, limits) = (Engine::new(), Limits::default().with_depth(depth));
    (0..).flat_map(move |number| turns(variant, seed, number)).filter_map(move |played| {
        let found =
            CostlyMove::find_turn(&played.game, played.roll, &played.moves, &engine, &limits);
        Some(Error { costly: found.unwrap()?, played })
    })
}
