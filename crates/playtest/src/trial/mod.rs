//! The games that a playtest is made of. Each is a numbered trial, which follows from its number and
//! the seed alone, so trials can be played on any thread and taken up again in a later run.

mod first_turns;
mod ladder;
mod pieces;
mod self_play;
mod summary;

use std::sync::Arc;

use aleator_base::{Result, Stop};
use aleator_engine::eval::Evaluator;
use aleator_engine::eval::network::Network;
use aleator_engine::playout::Playout;
use aleator_engine::search::TranspositionTable;
use aleator_rules::{Dice, Game, Piece, Variant};

pub(crate) use self::first_turns::FirstTurn;
pub(crate) use self::ladder::RANDOM_TURNS;
pub(crate) use self::self_play::{Played, SelfPlay};
pub(crate) use self::summary::{GameSummary, UNFINISHED};

/// Of each seven trials, three are whole games, two weigh a piece, and one each goes to the ladder and
/// to a first turn.
const CYCLE: [Kind; 7] = {
    use Kind::{FirstTurn, Ladder, Piece, Whole};
    [Whole, Ladder, Piece, Whole, FirstTurn, Piece, Whole]
};

#[derive(Clone, Copy)]
enum Kind {
    Whole,
    Piece,
    Ladder,
    FirstTurn,
}

/// What one trial has shown. Each `usize` is a place in a list: of [`Piece::RESERVE`], of the steps
/// between [`RANDOM_TURNS`], or of [`Trials::first_turns`].
pub(crate) enum Observation {
    Game(GameSummary),
    Piece(usize, f64),
    Ladder(usize, f64),
    FirstTurn(usize, f64),
    /// The game gave no occasion for what was to be tried.
    Nothing,
}

/// What the trials of one game have in common.
pub(crate) struct Trials {
    pub variant: Variant,
    pub evaluator: Evaluator,
    pub depth: u32,
    pub seed: u64,
    pub first_turns: Vec<FirstTurn>,
}

impl Trials {
    pub fn new(variant: Variant, network: Arc<Network>, depth: u32, seed: u64) -> Result<Trials> {
        let evaluator = Evaluator::with_network(network);
        let first_turns = FirstTurn::likeliest(variant, &evaluator)?;
        Ok(Trials { variant, evaluator, depth, seed, first_turns })
    }

    /// What plays them on one thread.
    pub fn tester(&self) -> Result<Tester<'_>> {
        let playout = Playout::new(self.evaluator.clone(), self.depth)?;
        let table = if self.depth > 1 {
            TranspositionTable::new(1)?
        } else {
            TranspositionTable::smallest()
        };
        Ok(Tester { trials: self, playout, table })
    }
}

pub(crate) struct Tester<'a> {
    trials: &'a Trials,
    playout: Playout,
    /// For the ladder, which searches only the roll that has fallen.
    table: TranspositionTable,
}

impl Tester<'_> {
    /// Plays a trial. If `stop` is set meanwhile, what it gives means nothing.
    pub fn play(&mut self, number: u64, stop: &Stop) -> Result<Observation> {
        let cycle = (number / CYCLE.len() as u64) as usize;
        let dice = Dice::with_stream(self.trials.seed, number);
        Ok(match CYCLE[(number % CYCLE.len() as u64) as usize] {
            Kind::Whole => {
                Observation::Game(GameSummary::of(number, self.whole_game(number, stop)))
            }
            Kind::Piece => {
                let kind = cycle % Piece::RESERVE.len();
                let worth = self.worth_of(Piece::RESERVE[kind], dice, stop);
                worth.map_or(Observation::Nothing, |worth| Observation::Piece(kind, worth))
            }
            Kind::Ladder => {
                let steps = RANDOM_TURNS.len() - 1;
                let (step, is_white) = (cycle % steps, (cycle / steps).is_multiple_of(2));
                Observation::Ladder(step, self.climb(step, is_white, dice, stop)?)
            }
            Kind::FirstTurn => match cycle.checked_rem(self.trials.first_turns.len()) {
                None => Observation::Nothing,
                Some(place) => {
                    let game = self.trials.first_turns[place].game.clone();
                    let mover = game.start().turn();
                    let played = self.play_out(game, dice, stop);
                    Observation::FirstTurn(place, played.score(mover))
                }
            },
        })
    }

    /// The game from the start that the trial with this number is.
    pub fn whole_game(&mut self, number: u64, stop: &Stop) -> Played {
        let dice = Dice::with_stream(self.trials.seed, number);
        self.play_out(Game::new(self.trials.variant), dice, stop)
    }

    fn play_out(&mut self, game: Game, dice: Dice, stop: &Stop) -> Played {
        SelfPlay::new(dice, self.trials.depth).play(game, &mut self.playout, stop)
    }
}

#[cfg(test)]
mod tests;
