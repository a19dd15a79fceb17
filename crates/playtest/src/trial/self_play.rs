//! A game of best play with fair dice, and its result with their luck taken out.

use aleator_base::Stop;
use aleator_engine::playout::{PlayedTurn, Playout, Policy};
use aleator_engine::search::RollValue;
use aleator_rules::{Color, Dice, Game, Position, Roll};

/// A game is given up after so many turns. With drops, the fifty moves may never run out.
pub(crate) const MAX_TURNS: usize = 1000;
/// A position is level if neither side expects more than this.
const LEVEL: f64 = 0.7;

pub(super) fn is_level(expect: f64) -> bool {
    expect.max(1.0 - expect) < LEVEL
}

pub(crate) struct SelfPlay {
    pub(super) dice: Dice,
    depth: u32,
    pub(super) most_turns: usize,
    /// The one side whose turns are played, where each has its own network.
    side: Option<Color>,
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
        SelfPlay { dice, depth, most_turns: MAX_TURNS, side: None, is_first_throw: true, rolls }
    }

    pub fn play(&mut self, mut game: Game, playout: &mut Playout, stop: &Stop) -> Played {
        let turns = playout.run(&mut game, self, stop);
        Played { game, turns, rolls: std::mem::take(&mut self.rolls) }
    }

    /// The same between two players, of whom the first is White.
    pub fn duel(mut self, mut game: Game, players: [&mut Playout; 2], stop: &Stop) -> Played {
        let mut turns = Vec::new();
        while game.outcome().is_none() && turns.len() < MAX_TURNS && !stop.is_stopped() {
            let side = *self.side.insert(game.position().turn());
            turns.extend(players[side.index()].run(&mut game, &mut self, stop));
        }
        Played { game, turns, rolls: self.rolls }
    }
}

impl Policy for SelfPlay {
    fn begin_turn(&mut self, game: &Game, played: &[PlayedTurn]) -> Option<u32> {
        self.is_first_throw = true;
        let is_own = self.side.is_none_or(|side| side == game.position().turn());
        (is_own && played.len() < self.most_turns).then_some(self.depth)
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

fn for_white(turn: &PlayedTurn, value: f64) -> f64 {
    turn.board.turn().pick(value, 1.0 - value)
}

impl Played {
    /// What White expected before each turn's roll, and then the result if there is one.
    pub fn expectations(&self) -> impl Iterator<Item = f64> {
        let before =
            |turn: &PlayedTurn| for_white(turn, turn.capture + turn.survival * turn.average);
        let result = self.game.outcome().map(|outcome| outcome.points(Color::White));
        self.turns.iter().map(before).chain(result)
    }

    /// A side's result less all its luck. That is what it expected at first, and then by how much each
    /// turn played proved better than it had looked. Luck averages to nothing, however wrong the
    /// values are, so this has the mean of the plain result and a fraction of its spread.
    pub fn score(&self, side: Color) -> f64 {
        let mut expectations = self.expectations();
        let first = expectations.next().unwrap_or(0.5);
        let surprise =
            |(turn, next): (&PlayedTurn, f64)| Some(next - for_white(turn, turn.chosen?));
        let white = first + self.turns.iter().zip(expectations).filter_map(surprise).sum::<f64>();
        side.pick(white, 1.0 - white)
    }
}
