//! The fast game loop, for play without people: self-play, rollouts and the finding of problems.
//!
//! Every roll is valued before one is thrown. So each turn gives an exact average over the dice,
//! and shows how wrong the value was that had been given to the move before. [`corrected_values`]
//! adds those corrections up, and no roll's luck enters the sum.

use std::collections::HashMap;

use aleator_base::{Result, Stop};
use aleator_rules::{Board, Color, Game, Odds, Outcome, Play, Position, Roll, Sequel};

use crate::eval::Evaluator;
use crate::search::{
    IdleWorkers, Limits, RollValue, SearchConfig, TranspositionTable, is_ending, roll_values,
    search,
};
use crate::tablebase::TableSet;

/// A game is given up after so many turns. With drops, the fifty moves may never run out.
pub const MAX_TURNS: usize = 1000;
/// In megabytes: enough for the few turns that a playout looks ahead.
const HASH: usize = 8;
/// Later turns come about in too many ways to be worth remembering.
const REMEMBERED_TURNS: usize = 2;

/// What differs between one kind of playout and another.
pub trait Policy {
    /// Is asked before each turn, counted from 0, how many turns deep to search it. `None` ends
    /// the playout.
    fn begin_turn(&mut self, game: &Game, played: &[PlayedTurn]) -> Option<u32>;

    /// May value and play the turn by cheaper means than a search of every roll.
    fn play_unsearched(&mut self, _game: &mut Game) -> Option<PlayedTurn> {
        None
    }

    /// Throws the dice. `values` has each roll's best turn and value, in the variant's order.
    fn roll(&mut self, position: &Position, values: &[RollValue]) -> Roll;

    /// The turn to play, given the best that `roll` allows, which is no pass.
    fn choose(&mut self, _position: &Position, _roll: Roll, best: Play) -> Play {
        best
    }
}

/// What was expected of one turn, by its mover.
pub struct PlayedTurn {
    pub board: Board,
    /// The chance of a roll that takes the king, if such rolls are left out of the average.
    pub capture: f64,
    /// The chance of a roll that neither does that nor loses at once.
    pub survival: f64,
    /// The average value of those rolls.
    pub average: f64,
    /// The value that the roll which fell has in that average, if its best move was played.
    pub chosen: Option<f64>,
    /// What a deeper search of that roll alone added to its value.
    pub gain: f64,
}

/// Plays games with one evaluation, on one thread.
pub struct Playout {
    evaluator: Evaluator,
    idle: IdleWorkers,
    table: TranspositionTable,
    endgames: TableSet,
    /// If the games share their starts, the searches of their first turns by the way there.
    openings: Option<HashMap<Vec<u64>, Vec<RollValue>>>,
    deepens_one_roll: bool,
}

impl Playout {
    /// For policies that search at most `depth` turns deep.
    pub fn new(evaluator: Evaluator, depth: u32) -> Result<Playout> {
        let table =
            if depth > 1 { TranspositionTable::new(HASH)? } else { TranspositionTable::smallest() };
        let (idle, endgames) = Default::default();
        Ok(Playout { evaluator, idle, table, endgames, openings: None, deepens_one_roll: false })
    }

    /// Ends each game as it reaches one of these tables, whose value is final.
    pub fn with_endgames(self, endgames: TableSet) -> Playout {
        Playout { endgames, ..self }
    }

    /// For games that all start at most one turn after the same history, and whose first turns
    /// are always searched alike. Each of those searches is then made once.
    pub fn with_shared_starts(self) -> Playout {
        Playout { openings: Some(HashMap::new()), ..self }
    }

    /// Outside an ending, searches only the roll that falls to the full depth, and the others one turn
    /// deep. The play is as strong at a fraction of the cost, and the values have more noise.
    pub fn deepening_one_roll(self) -> Playout {
        Playout { deepens_one_roll: true, ..self }
    }

    /// Plays until the game is over or in a table, the policy ends it or `stop` is set. The result
    /// does not depend on any game played before.
    pub fn run(
        &mut self,
        game: &mut Game,
        policy: &mut impl Policy,
        stop: &Stop,
    ) -> Vec<PlayedTurn> {
        self.table.clear();
        let mut turns = Vec::<PlayedTurn>::new();
        while !stop.is_stopped()
            && game.outcome().is_none()
            && !turns.last().is_some_and(|last| self.is_settled(game, last))
            && let Some(depth) = policy.begin_turn(game, &turns)
        {
            if let Some(turn) = policy.play_unsearched(game) {
                turns.push(turn);
                continue;
            }
            let (position, board) = (*game.position(), *game.position().board());
            let deepens = self.deepens_one_roll && depth > 1 && !is_ending(&board);
            let values = self.search(game, turns.len(), if deepens { 1 } else { depth }, stop);
            let (survival, average) = (position.survival(), average(&position, &values));
            let deepen = |game: &Game, roll| {
                deepens.then(|| self.search_roll(game, roll, depth, stop)).flatten()
            };
            let (chosen, gain) = play_turn(game, policy, &values, deepen).unwrap_or_default();
            turns.push(PlayedTurn { board, capture: 0.0, survival, average, chosen, gain });
        }
        turns
    }

    /// Only a search from within a table counts what repetition costs there. That takes too long with a
    /// table in a file, and networks learn the tables' own values.
    fn is_settled(&self, game: &Game, last: &PlayedTurn) -> bool {
        let board = game.position().board();
        let is_to_search = self.openings.is_some()
            && game.variant().rules().set.repetition
            && board.occupied().len() <= 3
            && !self.endgames.covers(&last.board);
        self.endgames.value(board).is_some() && !is_to_search
    }

    fn search_roll(&self, game: &Game, roll: Roll, depth: u32, stop: &Stop) -> Option<RollValue> {
        let config =
            SearchConfig::new(&self.table, &self.evaluator).lasting(&self.endgames, &self.idle);
        let limits = Limits::default().with_depth(depth).with_stop(stop);
        let found = search(config, game, Some(roll), &limits, &mut |_| {}).ok()?;
        Some((found.lines.first()?.play(), found.score.expect()))
    }

    fn search(&mut self, game: &Game, turn: usize, depth: u32, stop: &Stop) -> Vec<RollValue> {
        let config =
            SearchConfig::new(&self.table, &self.evaluator).lasting(&self.endgames, &self.idle);
        let search = || roll_values(config, game, depth, stop);
        let Some(openings) = self.openings.as_mut().filter(|_| turn < REMEMBERED_TURNS) else {
            return search();
        };
        let earlier = game.steps().iter().rev().take(turn).map(|step| &step.before);
        let way = earlier.chain([game.position()]).map(Position::table_key);
        let values = openings.entry(way.collect()).or_insert_with(search).clone();
        // Later turns must go the same way whether or not this one was searched just now.
        self.table.clear();
        values
    }
}

/// The average value of the rolls that do not lose at once or fail.
fn average(position: &Position, values: &[RollValue]) -> f64 {
    let (rules, may_forfeit) = (position.rules(), position.may_forfeit());
    let (mut safe, mut sum) = (0.0, 0.0);
    for (roll, &(play, value)) in values.iter().enumerate() {
        if !play.is_empty() || !may_forfeit {
            let chance = Odds::even(rules).chance(rules.ways(roll));
            safe += chance;
            sum += chance * value;
        }
    }
    sum / safe
}

/// Rolls until the turn is over, and gives [`PlayedTurn::chosen`] and [`PlayedTurn::gain`]. `deepen`
/// may know more of a roll than `values` does.
fn play_turn(
    game: &mut Game,
    policy: &mut impl Policy,
    values: &[RollValue],
    deepen: impl Fn(&Game, Roll) -> Option<RollValue>,
) -> Option<(Option<f64>, f64)> {
    loop {
        let roll = policy.roll(game.position(), values);
        let shallow = values[game.variant().index_of(roll).ok()?];
        // Losing to the roll is luck, which the survival chance already counts.
        let fails = shallow.0.is_empty() && game.position().may_forfeit();
        let is_void = shallow.0.is_empty() && game.position().sequel(roll) == Sequel::RollAgain;
        let deeper = (!fails && !is_void).then(|| deepen(game, roll)).flatten();
        let (best, value) = deeper.unwrap_or(shallow);
        let play = if best.is_empty() { best } else { policy.choose(game.position(), roll, best) };
        game.play_moves(roll, &play).ok()?;
        if game.outcome().is_some() || !fails && !is_void {
            return (!fails).then_some(((play == best).then_some(shallow.1), value - shallow.1));
        }
    }
}

/// Each turn's value for a mover who survives the roll, from the last turn to the first: its
/// average, plus the next turn's value less the value given to the move played. `revise` is handed
/// a turn's average and correction, and puts them together.
pub fn corrected_values(
    turns: &[PlayedTurn],
    outcome: Option<Outcome>,
    mut revise: impl FnMut(f64, f64) -> f64,
) -> impl Iterator<Item = (&PlayedTurn, f64)> {
    let mut next = outcome.map(|outcome| (Color::White, outcome.points(Color::White)));
    turns.iter().rev().map(move |turn| {
        let mover = turn.board.turn();
        let found = next.map(|(side, value)| if side == mover { value } else { 1.0 - value });
        let correction =
            found.zip(turn.chosen).map_or(0.0, |(found, chosen)| found - chosen - turn.gain);
        let value = revise(turn.average + turn.gain, correction);
        next = Some((mover, turn.capture + turn.survival * value));
        (turn, value)
    })
}

fn for_white(turn: &PlayedTurn, value: f64) -> f64 {
    turn.board.turn().pick(value, 1.0 - value)
}

/// What White expected before each turn's roll, and then the result if there is one.
pub fn expectations(turns: &[PlayedTurn], outcome: Option<Outcome>) -> impl Iterator<Item = f64> {
    let before = |turn: &PlayedTurn| for_white(turn, turn.capture + turn.survival * turn.average);
    turns.iter().map(before).chain(outcome.map(|outcome| outcome.points(Color::White)))
}

/// A side's result less all its luck, in a game in which any roll could fall. That is what it expected
/// at first, and then by how much each turn played proved better than it had looked. Luck averages to
/// nothing, however wrong the values are, so this has the mean of the plain result and a fraction of its spread.
pub fn score_without_luck(turns: &[PlayedTurn], outcome: Option<Outcome>, side: Color) -> f64 {
    let mut expectations = expectations(turns, outcome);
    let first = expectations.next().unwrap_or(0.5);
    let surprise = |(turn, next): (&PlayedTurn, f64)| Some(next - for_white(turn, turn.chosen?));
    let white = first + turns.iter().zip(expectations).filter_map(surprise).sum::<f64>();
    side.pick(white, 1.0 - white)
}
