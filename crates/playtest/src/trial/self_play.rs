//! A game of best play with fair dice, and its result with their luck taken out.

use aleator_base::Stop;
use aleator_engine::playout::{MAX_TURNS, PlayedTurn, Playout, Policy, score_without_luck};
use aleator_engine::search::RollValue;
use aleator_rules::{Color, Dice, Game, Position, Roll};

/// A position is level if neither side expects more than this.
const LEVEL: f64 = 0.7;

pub(super) fn is_level(expect: f64) -> bool {
    expect.max(1.0 - expect) < LEVEL
}

pub(crate) struct SelfPlay {
    pub(super) dice: Dice,
    depth: u32,
    pub(super) most_turns: usize,
    is_first_throw: bool,
    rolls: RollSums,
}

/// Over the level positions of a game, how far each roll's value stood above the average.
#[derive(Default)]
pub(crate) struct RollSums {
    pub leads: Vec<f64>,
    pub positions: f64,
}

pub(crate) struct Played {
    pub game: Game,
    pub turns: Vec<PlayedTurn>,
    pub rolls: RollSums,
}

impl SelfPlay {
    pub fn new(dice: Dice, depth: u32) -> SelfPlay {
        let rolls = RollSums::default();
        SelfPlay { dice, depth, most_turns: MAX_TURNS, is_first_throw: true, rolls }
    }

    pub fn play(&mut self, mut game: Game, playout: &mut Playout, stop: &Stop) -> Played {
        let turns = playout.run(&mut game, self, stop);
        Played { game, turns, rolls: std::mem::take(&mut self.rolls) }
    }
}

impl Policy for SelfPlay {
    fn begin_turn(&mut self, _: &Game, played: &[PlayedTurn]) -> Option<u32> {
        self.is_first_throw = true;
        (played.len() < self.most_turns).then_some(self.depth)
    }

    fn roll(&mut self, position: &Position, values: &[RollValue]) -> Roll {
        let variant = position.variant();
        if std::mem::take(&mut self.is_first_throw) && !position.in_check() {
            let weighted = |(&roll, value): (&Roll, &RollValue)| variant.chance(roll) * value.1;
            let average: f64 = variant.rolls().iter().zip(values).map(weighted).sum();
            if is_level(average) {
                let RollSums { leads, positions } = &mut self.rolls;
                leads.resize(values.len(), 0.0);
                leads.iter_mut().zip(values).for_each(|(lead, value)| *lead += value.1 - average);
                *positions += 1.0;
            }
        }
        self.dice.roll(variant)
    }
}

impl Played {
    /// A side's result less all its luck.
    pub fn score(&self, side: Color) -> f64 {
        score_without_luck(&self.turns, self.game.outcome(), side)
    }
}
