//! One game of a rollout: its dice, and its value with their luck taken out.

use aleator_base::Stop;
use aleator_engine::playout::{MAX_TURNS, PlayedTurn, Playout, Policy, corrected_values};
use aleator_engine::search::RollValue;
use aleator_engine::tablebase::TableSet;
use aleator_rules::{Color, Dice, Game, Position, Roll, Variant};

use super::RolloutOptions;
use super::thinning::Thinning;

/// In each run of so many games, each side's first roll falls in every way equally often.
pub(super) const STRATUM: u64 = 36;
/// A middlegame is not played on when it is this near a result.
const DECIDED: f64 = 0.001;
/// With reserves, a few men can chase each other for thousands of turns. Ordinary games end long before this.
const MAX_TURNS_WITH_RESERVES: usize = 250;

/// How far the estimate may be out that ends a game: when it is decided, when another move's later turns
/// stand for its own, at the user's cut-off, and for a certain win by a table that ignores repetition.
const DOUBT_DECIDED: f64 = 0.002;
const DOUBT_HORIZON: f64 = 0.003;
const DOUBT_CUTOFF: f64 = 0.03;
const DOUBT_REPETITION: f64 = 0.007;

/// What one game gave for one start.
#[derive(Clone, Copy)]
pub(super) struct GameValue {
    pub value: f64,
    /// The allowance for whatever was not played out.
    pub doubt: f64,
}

/// One game from each start.
pub(super) struct Played {
    pub values: Vec<Option<GameValue>>,
    /// In an ending, what the first value is above that of the same game with weaker play.
    pub gain: Option<f64>,
    /// The allowance of whichever of the first two starts stopped at the horizon. Each does so in only half
    /// of the games, but the gap between them lacks the later turns in all.
    pub gap_doubt: f64,
}

/// What all the games of a rollout have in common.
pub(super) struct Plan<'a> {
    /// Whose expected score is wanted.
    pub side: Color,
    pub options: &'a RolloutOptions,
    pub endgames: &'a TableSet,
    pub stop: Stop,
    /// The turns over which moves are compared, if not whole games.
    pub horizon: Option<u32>,
    /// How deep every turn is searched, at the least.
    pub strength: u32,
}

impl Plan<'_> {
    /// The game with this number from each start that is given, or `None` if a limit cut it short. Past
    /// the horizon only one is played on, and stands for them all. The first two take turns at that, so that
    /// neither value bears the whole allowance.
    pub fn play(
        &self,
        playout: &mut Playout,
        starts: &[Option<&Game>],
        number: u64,
    ) -> Option<Played> {
        let mut run = |start: &Game, cutoff, strength| {
            let mut game = start.clone();
            let mut policy = FairPlay::new(self, game.variant(), number, cutoff, strength);
            let turns = playout.run(&mut game, &mut policy, &self.stop);
            Course { turns, game, thinning: policy.thinning }
        };
        let mut later_turns = None;
        let mut value = |start: &Game| {
            let cutoff = later_turns.and(self.horizon).or(self.options.cutoff);
            let course = run(start, cutoff, self.strength);
            let at_cutoff = if cutoff == self.horizon { DOUBT_HORIZON } else { DOUBT_CUTOFF };
            let (value, doubt) = (course.value(self.side, None), self.doubt(&course, at_cutoff));
            match later_turns {
                None => later_turns = Some(value - course.value(self.side, self.horizon)),
                Some(later) if self.horizon.is_some() && !course.turns.is_empty() => {
                    return GameValue { value: value + later, doubt };
                }
                Some(_) => {}
            }
            GameValue { value, doubt }
        };
        let is_open = |&row: &usize| starts[row].is_some_and(|start| start.outcome().is_none());
        let mut order = Vec::from_iter(0..starts.len());
        order.sort_by_key(|row| !is_open(row));
        let shares = self.horizon.is_some() && order.get(1).is_some_and(is_open);
        if shares && number % 2 == 1 {
            order.swap(0, 1);
        }
        let mut values = vec![None; starts.len()];
        order.iter().for_each(|&row| values[row] = starts[row].map(&mut value));
        let gap_doubt = shares.then(|| values[order[1]]).flatten().map_or(0.0, |it| it.doubt);
        let first = starts.iter().flatten().zip(values.iter().flatten()).next();
        let gain = first.filter(|_| self.strength > 1).map(|(start, strong)| {
            strong.value - run(start, None, self.strength - 1).value(self.side, None)
        });
        (!self.stop.is_stopped()).then_some(Played { values, gain, gap_doubt })
    }

    fn doubt(&self, Course { turns, game, thinning }: &Course, at_cutoff: f64) -> f64 {
        let Some(last) = turns.last() else { return 0.0 };
        let is_tabled = self.endgames.covers(&last.board)
            || game.outcome().is_none() && self.endgames.covers(game.position().board());
        let doubt = if is_tabled {
            let lead = (2.0 * last.survival * last.average - 1.0).abs();
            if game.variant().rules().set.repetition { DOUBT_REPETITION * lead } else { 0.0 }
        } else if game.outcome().is_some() {
            0.0
        } else if is_decided(last) {
            DOUBT_DECIDED
        } else if is_given_up(game, turns) {
            // This is the estimate's mean error if one side is in truth sure to win.
            survival(turns) * 2.0 * last.average * (1.0 - last.average)
        } else {
            at_cutoff
        };
        doubt * thinning.weight()
    }
}

/// How one game went.
struct Course {
    turns: Vec<PlayedTurn>,
    game: Game,
    thinning: Thinning,
}

impl Course {
    /// What it gave `side`, as far as the `horizon`.
    fn value(&self, side: Color, horizon: Option<u32>) -> f64 {
        let early = horizon.and_then(|horizon| self.turns.get(..horizon as usize));
        let (turns, outcome) =
            early.map_or((&self.turns[..], self.game.outcome()), |it| (it, None));
        let mut nexts = (1..=turns.len()).rev();
        let revise = |average, change| {
            average + change * nexts.next().map_or(1.0, |next| self.thinning.factor_at(next))
        };
        match corrected_values(turns, outcome, revise).last() {
            Some((turn, value)) if turn.board.turn() == side => turn.survival * value,
            Some((turn, value)) => 1.0 - turn.survival * value,
            None => outcome.map_or(0.5, |outcome| outcome.points(side)),
        }
    }
}

fn is_decided(turn: &PlayedTurn) -> bool {
    (turn.average - 0.5).abs() > 0.5 - DECIDED
}

/// The chance that no roll in these turns has lost at once.
fn survival(turns: &[PlayedTurn]) -> f64 {
    turns.iter().map(|turn| turn.survival).product()
}

/// Whether a game will not end, or has all but surely been lost to a roll by now.
fn is_given_up(game: &Game, turns: &[PlayedTurn]) -> bool {
    let has_reserves = game.variant().rules().has_reserves();
    let most = if has_reserves { MAX_TURNS_WITH_RESERVES } else { MAX_TURNS };
    turns.len() >= most || survival(turns) < DECIDED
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
    strength: u32,
    first: [Option<Roll>; 2],
    dice: [Dice; 2],
    /// For throwing again, which leaves the sides' streams in step with other candidates' games.
    spare: Dice,
    thinning: Thinning,
}

impl<'a> FairPlay<'a> {
    fn new(
        plan: &'a Plan,
        variant: Variant,
        number: u64,
        cutoff: Option<u32>,
        strength: u32,
    ) -> Self {
        let seed = plan.options.seed;
        let stream = |which: usize| Dice::with_stream(seed, 8 * number + which as u64);
        let first = [0, 1].map(|side| Some(first_roll(variant, seed, number, side)));
        let (dice, thinning) = ([0, 1].map(stream), Thinning::new(stream(3)));
        FairPlay { plan, cutoff, strength, first, dice, spare: stream(2), thinning }
    }
}

impl Policy for FairPlay<'_> {
    fn begin_turn(&mut self, game: &Game, played: &[PlayedTurn]) -> Option<u32> {
        let (plan, turn) = (self.plan, played.len() as u32);
        // In an ending a great lead may still be hard to turn into a win.
        let decided = plan.strength == 1 && played.last().is_some_and(is_decided);
        // The first searches are shared with the weaker games that check these.
        let least = if turn < plan.options.searched_turns { plan.strength } else { self.strength };
        let ends = decided
            || self.cutoff == Some(turn)
            || is_given_up(game, played)
            || plan.strength == 1 && self.thinning.drops(played);
        (!ends).then(|| plan.options.depth_at(game.variant(), turn).max(least))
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
