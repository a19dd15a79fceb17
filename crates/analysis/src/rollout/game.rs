//! One game of a rollout: its dice, and its value with their luck taken out.

use aleator_base::host::Instant;
use aleator_engine::playout::{PlayedTurn, Playout, Policy, corrected_values};
use aleator_engine::search::RollValue;
use aleator_rules::{Color, Dice, Game, Outcome, Position, Roll, Variant};

use super::RolloutOptions;

/// In each run of so many games, each side's first roll falls in every way equally often.
pub(super) const STRATUM: u64 = 36;
/// So near a result, what is left to learn is far below any margin that could be asked for.
const DECIDED: f64 = 0.001;

/// What all the games of a rollout have in common.
pub(super) struct Plan<'a> {
    /// Whose expected score is wanted.
    side: Color,
    options: &'a RolloutOptions,
    deadline: Option<Instant>,
    /// The turns over which moves are compared, if not whole games.
    horizon: Option<u32>,
}

impl<'a> Plan<'a> {
    pub fn new(
        position: &Position,
        options: &'a RolloutOptions,
        deadline: Option<Instant>,
    ) -> Self {
        let horizon = options.horizon(position);
        Plan { side: position.turn(), options, deadline, horizon }
    }

    /// The value of the game with this number from each start that is given, or `None` if a limit
    /// cut it short. Past the horizon only the first is played on, and stands for them all.
    pub fn play<'g>(
        &self,
        playout: &mut Playout,
        starts: impl Iterator<Item = Option<&'g Game>>,
        number: u64,
    ) -> Option<Vec<Option<f64>>> {
        let mut later_turns = None;
        let mut value = |start: &Game| {
            let cutoff = later_turns.and(self.horizon).or(self.options.cutoff);
            let mut game = start.clone();
            let mut policy = FairPlay::new(self, game.variant(), number, cutoff);
            let turns = playout.run(&mut game, &mut policy, &self.options.stop);
            let whole = self.value(&turns, game.outcome());
            let early = self.horizon.and_then(|horizon| turns.get(..horizon as usize));
            match later_turns {
                None => later_turns = Some(early.map_or(0.0, |e| whole - self.value(e, None))),
                Some(later) if early.is_some() && game.outcome().is_none() => return whole + later,
                Some(_) => {}
            }
            whole
        };
        let values = starts.map(|start| start.map(&mut value)).collect();
        (!self.is_stopped()).then_some(values)
    }

    fn value(&self, turns: &[PlayedTurn], outcome: Option<Outcome>) -> f64 {
        match corrected_values(turns, outcome, |average, change| average + change).last() {
            Some((turn, value)) if turn.board.turn() == self.side => turn.survival * value,
            Some((turn, value)) => 1.0 - turn.survival * value,
            None => outcome.map_or(0.5, |outcome| outcome.points(self.side)),
        }
    }

    fn is_stopped(&self) -> bool {
        self.options.stop.is_stopped() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// A side's first roll. The outcomes are shuffled for each run of games, so any one game is fair.
fn first_roll(variant: Variant, seed: u64, number: u64, side: usize) -> Roll {
    let mut shuffle = Dice::with_stream(seed, 8 * (number / STRATUM) + 4 + side as u64);
    let mut strata: Vec<u64> = (0..STRATUM).collect();
    let mut left = 0.0;
    for _ in 0..=number % STRATUM {
        let stratum = strata.swap_remove(shuffle.below(strata.len()));
        left = (stratum as f64 + shuffle.fraction()) / STRATUM as f64;
    }
    let reached = |roll: &&Roll| {
        left -= variant.chance(**roll);
        left < 0.0
    };
    *variant.rolls().iter().find(reached).unwrap_or(&variant.rolls()[0])
}

/// Best play, with a stream of dice for each side so that a skip does not swap their rolls.
struct FairPlay<'a> {
    plan: &'a Plan<'a>,
    cutoff: Option<u32>,
    first: [Option<Roll>; 2],
    dice: [Dice; 2],
    /// For throwing again, which leaves the sides' streams in step with other candidates' games.
    spare: Dice,
}

impl<'a> FairPlay<'a> {
    fn new(plan: &'a Plan, variant: Variant, number: u64, cutoff: Option<u32>) -> Self {
        let seed = plan.options.seed;
        let stream = |which: usize| Dice::with_stream(seed, 8 * number + which as u64);
        let first = [0, 1].map(|side| Some(first_roll(variant, seed, number, side)));
        FairPlay { plan, cutoff, first, dice: [0, 1].map(stream), spare: stream(2) }
    }
}

impl Policy for FairPlay<'_> {
    fn begin_turn(&mut self, game: &Game, played: &[PlayedTurn]) -> Option<u32> {
        let (options, turn) = (self.plan.options, played.len() as u32);
        let decided = played.last().is_some_and(|last| (last.average - 0.5).abs() > 0.5 - DECIDED);
        let ends = decided || self.cutoff == Some(turn) || self.plan.is_stopped();
        (!ends).then(|| options.depth_at(game.variant(), turn))
    }

    /// A roll that gives no escape from check is never played: its chance is weighed exactly.
    fn roll(&mut self, position: &Position, values: &[RollValue]) -> Roll {
        let (variant, side) = (position.variant(), position.turn().index());
        let mut roll = self.first[side].take().unwrap_or_else(|| self.dice[side].roll(variant));
        let fails = |roll| variant.index_of(roll).is_ok_and(|index| values[index].0.is_empty());
        while fails(roll) && position.may_forfeit() {
            roll = self.spare.roll(variant);
        }
        roll
    }
}
