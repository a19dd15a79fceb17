//! Mate problems and their whole solutions.
//!
//! `problem` states and reads one, `tree` follows the best play through every roll, and `text`
//! sets it all out as a composer would.

mod problem;
mod text;
mod tree;

use std::fmt::Display;

use aleator_base::Result;
use aleator_engine::search::{MateSolver, Precision, ValuedPlay};
use aleator_engine::{Fraction, Limits, Solution};
use aleator_rules::{Game, Move, MovesJson, Play, Position, Roll, RollSet};
pub use problem::{Problem, Stipulation};
use serde::{Serialize, Serializer};
use tree::TreeBuilder;
pub use tree::{Branch, BranchKind, TreeMove, TreeNode};

/// How many tries are given with their refutations.
const MAX_TRIES: usize = 6;

/// All that there is to say of a [`Problem`]. It displays as a solution to print, and is
/// serialised as `aleator solve --tree --json` has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolutionTree {
    /// What was solved.
    #[serde(skip)]
    pub problem: Problem,
    /// The chance and the keys.
    #[serde(skip)]
    pub solution: Solution,
    /// Before the roll, what each roll is worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolls: Option<Vec<SolvedRoll>>,
    /// With a roll, what each of its moves is worth, best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<SolvedMove>>,
    /// The attacker's nearest misses, best first.
    pub tries: Vec<Try>,
    /// The best play of both sides.
    pub tree: TreeNode,
}

/// A roll, once it has fallen.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolvedRoll {
    /// The roll.
    #[serde(serialize_with = "as_text")]
    pub roll: Roll,
    /// The attacker's chance.
    pub fraction: Fraction,
    /// The mover's best moves. An attacker with no chance has none.
    #[serde(serialize_with = "each_as_text")]
    pub keys: Vec<Move>,
    /// Where a turn has several moves, the whole turns that begin with those.
    #[serde(serialize_with = "each_turn_as_text", skip_serializing_if = "Option::is_none")]
    pub turns: Option<Vec<Vec<Move>>>,
}

/// A first move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolvedMove {
    /// The move.
    #[serde(rename = "move", serialize_with = "as_text")]
    pub mv: Move,
    /// The same in SAN.
    pub san: String,
    /// The whole turn, which begins with it.
    #[serde(skip)]
    pub moves: Vec<Move>,
    #[serde(flatten)]
    whole: Option<MovesJson>,
    /// The attacker's chance after it.
    pub fraction: Fraction,
    /// For a key in a game with spells: whether it is no ordinary move, or else is the key only
    /// because the roll forbids an ordinary move that is at least as good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs_spell: Option<bool>,
}

/// A first move that falls short of the key, yet keeps half its chance, or fails with most rolls to
/// a single defence. One that only repeats the idea of a key or of a better try is left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Try {
    /// The move and its chance.
    #[serde(flatten)]
    pub first: SolvedMove,
    /// The defender's rolls and moves that leave the attacker less than the key does.
    pub refutations: Vec<Branch>,
}

impl Problem {
    /// Finds the whole solution, or `None` if `limits` end the work first. `progress` hears how
    /// many first moves are done, and how many there are.
    ///
    /// ```
    /// # mod aleator { pub use {aleator_analysis::*, aleator_engine::*, aleator_rules::*}; }
    /// use aleator::{Fraction, Limits, Position, Problem, Variant};
    /// let morphy = Position::from_fen(Variant::SixSpells, "kbK5/pp6/1P6/8/8/8/8/R7[] w")?;
    /// let problem = Problem::new(morphy, Some(Variant::SixSpells.parse_roll("6")?), 2);
    /// let solved = problem.solve_tree(&Limits::default(), |_, _| {})?.expect("it has no limit");
    /// let defences = &solved.tree.branches[0].next.as_ref().expect("Black rolls next").branches;
    /// let sum: Fraction = defences.iter().map(|branch| &branch.weight * &branch.fraction).sum();
    /// assert_eq!(sum.to_string(), "125/216");
    /// println!("{solved}");
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn solve_tree(
        &self,
        limits: &Limits,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Option<SolutionTree>> {
        let Problem { position, winner, mate, .. } = self;
        if position.has_lost_king() {
            Game::from_position(*position).check_open()?;
        }
        let variant = position.variant();
        let roll = self.roll.or(position.fixed_roll());
        let mut solver = MateSolver::new(variant, *winner, *mate, limits)?;
        let turns = solver.turns();
        let (wanted, precision) = match roll {
            Some(roll) => (RollSet::only(position.index_of(roll)?), Precision::All),
            None => (position.all_rolls(), Precision::Best),
        };
        let valued = solver.value_some(position, turns, wanted, &[], precision, &mut progress);

        let mut builder = TreeBuilder::new(&mut solver, position);
        let tree = builder.root(position, roll, &valued)?;
        let (mut solution, rolls, moves, mut tries);
        if let Some(roll) = roll {
            solution = Solution::with_roll(&mut solver, position, roll, &valued);
            let listed = solved_moves(&mut solver, position, roll, &solution);
            tries = Vec::new();
            if solver.is_attacking(position) {
                tries = find_tries(&mut solver, position, roll, &listed, solution.exact_chance())?;
            }
            (rolls, moves) = (None, Some(listed));
        } else {
            let row = |(index, &roll)| solved_roll(&mut solver, position, index, roll, &valued);
            rolls = Some(variant.rolls().iter().enumerate().map(row).collect());
            (solution, moves, tries) =
                (Solution::before_roll(tree.fraction.clone(), 0), None, vec![]);
        }
        solution.nodes = solver.nodes();
        let problem = Problem { roll, ..*self };
        let whole = SolutionTree { problem, solution, rolls, moves, tries, tree };
        Ok(solver.conclude()?.then_some(whole))
    }
}

fn solved_roll(
    solver: &mut MateSolver,
    position: &Position,
    index: usize,
    roll: Roll,
    valued: &[ValuedPlay],
) -> SolvedRoll {
    let allowed = valued.iter().filter(|valued| valued.rolls.contains(index));
    let (fraction, best) = solver.best(position, roll, allowed);
    let mut keys = Vec::new();
    best.iter().for_each(|key| keys.extend(Some(key.play[0]).filter(|mv| !keys.contains(mv))));
    let whole = || best.iter().map(|key| key.play.to_vec()).collect();
    SolvedRoll {
        roll,
        keys,
        turns: (position.variant().moves_per_turn() > 1).then(whole),
        fraction,
    }
}

fn solved_moves(
    solver: &mut MateSolver,
    position: &Position,
    roll: Roll,
    solution: &Solution,
) -> Vec<SolvedMove> {
    let has_spell = position.rules().spell(roll).is_some();
    let solved = |(play, fraction): &(Play, Fraction)| {
        (!solver.is_halted()).then(|| SolvedMove {
            mv: play[0],
            san: position.write_san(Some(roll), Some(play[0])),
            moves: play.to_vec(),
            whole: MovesJson::of(position, Some(roll), play),
            fraction: fraction.clone(),
            needs_spell: (has_spell && solution.keys.iter().any(|key| key.mv == play[0]))
                .then(|| needs_spell(solver, position, roll, play[0], fraction)),
        })
    };
    solution.ranked().iter().map_while(solved).collect()
}

/// See [`SolvedMove::needs_spell`].
pub(super) fn needs_spell(
    solver: &mut MateSolver,
    position: &Position,
    roll: Roll,
    key: Move,
    chance: &Fraction,
) -> bool {
    let (ordinary, allowed) = (position.ordinary_moves(), position.legal_moves(roll));
    let turns = solver.turns() - 1;
    let mut is_as_good = |&mv: &Move| {
        let other = solver.chance(&position.after_move(None, mv, false), turns);
        solver.order(position, &other, chance).is_le()
    };
    !ordinary.contains(&key) || ordinary.iter().any(|mv| !allowed.contains(mv) && is_as_good(mv))
}

impl SolvedMove {
    /// Whether it has the very chance of `other`, or is that turn with one of several moves changed.
    fn repeats(&self, other: &SolvedMove) -> bool {
        let shared =
            self.moves.iter().filter(|mv| other.moves.iter().any(|own| own.to() == mv.to()));
        self.fraction == other.fraction && !self.fraction.is_zero()
            || self.moves.len() > 1 && shared.count() + 1 >= self.moves.len()
    }
}

fn find_tries(
    solver: &mut MateSolver,
    position: &Position,
    roll: Roll,
    moves: &[SolvedMove],
    best: &Fraction,
) -> Result<Vec<Try>> {
    let (mut tries, half) = (Vec::<Try>::new(), best * &Fraction::new(1u8, 2u8));
    let keys = moves.iter().take_while(|first| first.fraction == *best);
    for first in moves.iter().filter(|first| first.fraction < *best) {
        let is_told = keys.clone().any(|key| first.repeats(key))
            || tries.iter().any(|attempt| first.repeats(&attempt.first));
        if tries.len() == MAX_TRIES || is_told {
            continue;
        }
        let after = position.after(Some(roll), &first.moves, position.earns_skip(roll, first.mv));
        if first.fraction >= half || first.fraction.is_zero() && has_one_defence(solver, &after) {
            let mut refutations = TreeBuilder::new(solver, position).defences(&after)?;
            refutations.retain(|branch| branch.fraction < *best);
            if position.variant().dice() > 2 {
                // Too many to show them all, so the best come first.
                refutations.sort_by(|a, b| a.fraction.cmp(&b.fraction));
            }
            tries.push(Try { first: first.clone(), refutations });
        }
    }
    Ok(tries)
}

/// Whether most of the defender's rolls leave just one move that stops the mate for certain, and
/// some move fails to.
fn has_one_defence(solver: &mut MateSolver, position: &Position) -> bool {
    if solver.is_attacking(position) || solver.turns() <= 2 || position.rules().takes_king() {
        return false;
    }
    let (variant, turns) = (position.variant(), solver.turns() - 2);
    let is_most = |rolls| {
        2 * variant.rules().weight(rolls) > variant.rules().weight(variant.rules().all_rolls())
    };
    let (mut once, mut twice, mut failed) = (RollSet::NONE, RollSet::NONE, false);
    for choice in position.rules().choices(position.board()) {
        if !is_most(variant.rules().all_rolls() & !twice) {
            return false;
        }
        if solver.chance(&position.after_move(None, choice.mv, choice.again), turns).is_zero() {
            twice |= once & choice.rolls;
            once |= choice.rolls;
        } else {
            failed = true;
        }
    }
    failed && is_most(once & !twice)
}

/// A fraction with its percentage, as in `5/6 (83.3%)`. A whole number needs none.
pub fn with_percent(fraction: &str) -> String {
    let ratio = |(above, below): (&str, &str)| {
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
    };
    match fraction.split_once('/').and_then(ratio).map(|chance| 100.0 * chance) {
        Some(..0.05) => format!("{fraction} (under 0.1%)"),
        Some(99.95..) => format!("{fraction} (over 99.9%)"),
        Some(percent) => format!("{fraction} ({percent:.1}%)"),
        None => fraction.to_owned(),
    }
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn each_as_text<S: Serializer>(values: &[impl Display], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.iter().map(ToString::to_string))
}

fn each_turn_as_text<S: Serializer>(
    turns: &Option<Vec<Vec<Move>>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let words = |moves: &Vec<Move>| moves.iter().map(Move::to_string).collect::<Vec<_>>();
    serializer.collect_seq(turns.iter().flatten().map(words))
}

/// A turn in SAN, given its first move's and the `whole` if it has several.
fn written(san: &str, whole: &Option<MovesJson>) -> String {
    whole.as_ref().map_or_else(|| san.to_owned(), |whole| whole.sans.join(" "))
}
