//! Whether a position is a puzzle, and how hard.

use aleator_base::{Result, Stop};
use aleator_engine::search::{MateSolver, Precision};
use aleator_engine::{Engine, Fraction, Limits, MAX_SKILL};
use aleator_rules::{Game, Move, Position, Roll, RollSet};

use super::{Goal, Puzzle, king_capture, themes};
use crate::solving::needs_spell;

/// The fewest moves that a puzzle leaves to choose from.
const LEAST_CHOICE: usize = 3;
/// How far the chance of a mate's key is above that of any other move, and of any quicker mate.
const MATE_GAP: f64 = 0.166;
/// How far a best move's expected score is above any other's.
const BEST_MOVE_GAP: f64 = 0.1;
/// A best move leaves at least this, so that the puzzle is not about how to lose.
const LEAST_SCORE: f64 = 0.4;
/// The searches that a best move has to pass in turn, by their nodes. The first is one turn deep.
const SEARCHES: [u64; 3] = [0, 10_000, 200_000];
/// In megabytes. The table is cleared often, so that no verdict depends on an earlier one.
const HASH: usize = 2;

/// The least chance for which a mate in so many moves is a puzzle.
fn least_chance(mate: u32) -> f64 {
    if mate == 1 { 0.83 } else { 0.5 }
}

/// The least chance before the roll, if one of `rolls` gives a mate in 1 that is a puzzle.
fn least_average(position: &Position, rolls: RollSet) -> f64 {
    let variant = position.variant();
    let rarest = rolls.iter().map(|roll| variant.chance(variant.rolls()[roll])).fold(1.0, f64::min);
    rarest * least_chance(1)
}

pub(super) struct Judge {
    engine: Engine,
}

impl Judge {
    pub fn new() -> Result<Judge> {
        let mut engine = Engine::new();
        engine.set_hash(HASH)?;
        Ok(Judge { engine })
    }

    /// The mates with one key that the `only` roll gives, or else any roll, their difficulty not yet set.
    pub fn mates(
        &self,
        position: &Position,
        only: Option<Roll>,
        mate: u32,
        stop: &Stop,
    ) -> Result<Vec<Puzzle>> {
        let variant = position.variant();
        if variant.moves_per_turn() > 1 {
            let puzzle = |roll| {
                let goal = Goal::Mate { mate, fraction: Fraction::one().to_string() };
                Some(ungraded(position, roll, king_capture::only_win(position, roll)?, goal, false))
            };
            let rolls = only.map_or_else(|| position.rolls(), |roll| vec![roll]);
            return Ok(rolls.into_iter().filter_map(puzzle).collect());
        }
        let only = only.map(|roll| variant.index_of(roll)).transpose()?;
        let mut rolls = only.map_or(variant.rules().all_rolls(), RollSet::only);
        if !variant.rules().takes_king() {
            // Taking a king that was left in check is no mate, and no puzzle.
            rolls = rolls & !position.king_captures();
        }
        let limits = Limits::default().with_stop(stop);
        let mut solver = MateSolver::new(position.variant(), position.turn(), mate, &limits)?;
        let (turns, mut puzzles) = (solver.turns(), Vec::new());
        // Before the roll only checks are tried for a mate in 1, so this soon rules most out.
        if mate == 1 && solver.chance(position, turns).to_f64() < least_average(position, rolls) {
            return Ok(puzzles);
        }
        let valued = solver.value(position, turns, rolls, Precision::Best);
        for index in rolls.iter() {
            let (roll, only) = (position.variant().rolls()[index], RollSet::only(index));
            let allowed = || valued.iter().filter(|m| m.rolls.contains(index));
            let Some(key) = allowed().max_by_key(|m| &m.chance) else { continue };
            let chance = key.chance.to_f64();
            if chance < least_chance(mate)
                || allowed().count() < LEAST_CHOICE
                || allowed().filter(|m| m.chance == key.chance).count() > 1
            {
                continue;
            }
            let is_near = |other: &Fraction| other.to_f64() > chance - MATE_GAP;
            let is_quicker = mate > 1
                && (solver.value(position, turns - 2, only, Precision::Best).iter())
                    .any(|m| is_near(&m.chance) || m.chance.to_f64() >= least_chance(mate - 1));
            let mut rivals = || {
                let exact = solver.value(position, turns, only, Precision::All);
                exact.iter().any(|m| m.play != key.play && is_near(&m.chance))
            };
            if !is_quicker && !rivals() {
                let needs = position.rules().spell(roll).is_some()
                    && needs_spell(&mut solver, position, roll, key.play[0], &key.chance);
                let goal = Goal::Mate { mate, fraction: key.chance.to_string() };
                puzzles.push(ungraded(position, roll, key.play.to_vec(), goal, needs));
            }
        }
        Ok(if solver.is_halted() { Vec::new() } else { puzzles })
    }

    /// The puzzle, if `roll` has one clearly best move that is neither obvious nor a mate and that
    /// `is_wanted`. Its difficulty is not yet set.
    pub fn best_move(
        &mut self,
        position: &Position,
        roll: Roll,
        is_wanted: impl Fn(&Puzzle) -> bool,
        stop: &Stop,
    ) -> Result<Option<Puzzle>> {
        if position.plays(roll).len() < LEAST_CHOICE {
            return Ok(None);
        }
        let (game, mut found) = (Game::from_position(*position), None::<Puzzle>);
        self.engine.set_skill(MAX_SKILL)?;
        for nodes in SEARCHES {
            self.engine.new_game();
            let (depth, nodes) = if nodes == 0 { (Some(1), None) } else { (None, Some(nodes)) };
            let limits =
                Limits::default().with_depth(depth).with_nodes(nodes).with_lines(2).with_stop(stop);
            let lines = self.engine.search(&game, Some(roll), &limits, |_| {})?.lines;
            let [first, second] = &lines[..] else { return Ok(None) };
            let (best, next, moves) = (first.score.expect(), second.score.expect(), first.moves());
            // The first search may be wrong about which move it is, but no later one.
            let is_settled = nodes <= Some(SEARCHES[1])
                || found
                    .as_ref()
                    .is_some_and(|puzzle| position.is_same_turn(roll, &puzzle.moves, &moves));
            let Some(key) = first.mv.filter(|_| is_settled) else { return Ok(None) };
            let goal = Goal::BestMove { gap: (1000.0 * (best - next)).round() / 1000.0 };
            let is_spell = !position.ordinary_moves().contains(&key);
            let puzzle = ungraded(position, roll, moves, goal, is_spell);
            let is_obvious = || match position.variant().moves_per_turn() > 1 {
                true => king_capture::is_obvious(position, roll, &puzzle.moves),
                false => themes::is_obvious(position, roll, key),
            };
            if best - next < BEST_MOVE_GAP
                || best < LEAST_SCORE
                || lines[0].score.mate().is_some()
                || is_obvious()
                || !is_wanted(&puzzle)
                || stop.is_stopped()
            {
                return Ok(None);
            }
            found = Some(puzzle);
        }
        Ok(found)
    }

    /// Sets the difficulty: one more than the highest level that plays another move.
    pub fn grade(&mut self, puzzle: &mut Puzzle) -> Result<()> {
        let game = Game::from_position(puzzle.position);
        // Below full strength a level limits its own depth.
        for level in (1..MAX_SKILL).rev() {
            self.engine.new_game();
            self.engine.set_skill(level)?;
            let played =
                self.engine.search(&game, Some(puzzle.roll), &Limits::default(), |_| {})?;
            if !puzzle.position.is_same_turn(puzzle.roll, &played.lines[0].moves(), &puzzle.moves) {
                puzzle.difficulty = level + 1;
                break;
            }
        }
        Ok(())
    }
}

/// `moves` are not empty.
fn ungraded(
    position: &Position,
    roll: Roll,
    moves: Vec<Move>,
    goal: Goal,
    needs_spell: bool,
) -> Puzzle {
    let key = moves[0];
    let themes = match position.variant().moves_per_turn() > 1 {
        true => king_capture::themes(position, roll, &moves),
        false => themes::of(position, roll, key, needs_spell),
    };
    Puzzle { position: *position, roll, key, moves, goal, themes, difficulty: 1 }
}
