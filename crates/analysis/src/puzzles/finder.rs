//! Looking through games for puzzles: people's games, or the engine's own.

use std::collections::{HashMap, HashSet};

use aleator_base::{Result, Stop, quoted, refuse};
use aleator_engine::built_in;
use aleator_engine::eval::Evaluator;
use aleator_engine::playout::{PlayedTurn, Playout, Policy};
use aleator_engine::search::{RollValue, turn_cost};
use aleator_rules::rule_set::Spell;
use aleator_rules::{Dice, FIFTY_MOVE_LIMIT, Game, Play, Position, Roll, Step, Variant};

use super::Puzzle;
use super::judge::Judge;

/// The longest mate that is looked for. Each further move multiplies the work by a hundred.
const MAX_PUZZLE_MATE: u32 = 3;
/// After this many games in a row with nothing wanted in them, there is taken to be nothing.
const PATIENCE: u64 = 2000;
/// A game of self-play is given up after this many turns.
const MAX_TURNS: usize = 300;
/// One move in so many is played at random, which varies the games and leaves things to find.
const RANDOM_MOVE: usize = 16;
/// How near to the end of a game of self-play longer mates and rare ones are looked for, in steps.
const LAST_STEPS: usize = 8;
const SHORTEST: PuzzleKind = PuzzleKind::Mate(1);

/// A kind of [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// A mate in so many moves, from 1 to 3, with one key. It is checked exactly. Where the king is
    /// taken, the last move takes it; with three dice there is only the one way to do so in this turn.
    Mate(u32),
    /// One clearly best move, which a deeper search confirms.
    BestMove,
}

/// Finds puzzles, and never the same position twice.
///
/// ```
/// # mod aleator { pub use {aleator_analysis::*, aleator_base::*, aleator_rules::*}; }
/// use aleator::{PuzzleFinder, PuzzleKind, Stop, Variant};
/// let mut finder = PuzzleFinder::new(Some(PuzzleKind::Mate(1)), None)?;
/// let mut puzzles = Vec::new();
/// finder.in_self_play(Variant::Diced, 7, 2, &Stop::default(), |puzzle| puzzles.push(puzzle))?;
/// assert!(puzzles.len() == 2 && puzzles[0].san().ends_with('#'));
/// # Ok::<(), aleator_base::Error>(())
/// ```
pub struct PuzzleFinder {
    kinds: Vec<PuzzleKind>,
    theme: Option<String>,
    judge: Judge,
    /// The boards of the puzzles found.
    seen: HashSet<u64>,
    /// How many have been found of each kind with each list of themes.
    counts: HashMap<(PuzzleKind, Vec<String>), usize>,
}

impl PuzzleFinder {
    /// Looks for one kind, or else for mates in 1 and 2 and best moves alike; with a `theme`, only
    /// for puzzles that have it.
    pub fn new(kind: Option<PuzzleKind>, theme: Option<&str>) -> Result<PuzzleFinder> {
        if let Some(PuzzleKind::Mate(mate @ (0 | 4..))) = kind {
            refuse!(Limit, "a puzzle's mate must be in 1 to {MAX_PUZZLE_MATE} moves, not {mate}");
        }
        let usual = vec![PuzzleKind::Mate(1), PuzzleKind::Mate(2), PuzzleKind::BestMove];
        Ok(PuzzleFinder {
            kinds: kind.map_or(usual, |kind| vec![kind]),
            theme: theme.map(str::to_lowercase),
            judge: Judge::new()?,
            seen: HashSet::new(),
            counts: HashMap::new(),
        })
    }

    /// The built-in puzzles of the kind and theme that are looked for.
    pub fn built_in(&self, variant: Variant) -> Result<Vec<Puzzle>> {
        self.check_theme(variant)?;
        let (mut puzzles, kinds) = (Puzzle::built_in(variant), self.kinds_of(variant)?);
        puzzles.retain(|puzzle| kinds.contains(&puzzle.kind()) && self.is_wanted(puzzle));
        Ok(puzzles)
    }

    /// The puzzle as it is judged today, if it still is one and has the same key.
    #[doc(hidden)]
    pub fn recheck(&mut self, puzzle: &Puzzle, stop: &Stop) -> Result<Option<Puzzle>> {
        let Puzzle { position, roll, ref moves, .. } = *puzzle;
        let found = match puzzle.kind() {
            // A mate is exact, and only its difficulty rests on the network.
            PuzzleKind::Mate(_) => Some(Puzzle { difficulty: 1, ..puzzle.clone() }),
            PuzzleKind::BestMove => self.judge.best_move(&position, roll, |_| true, stop)?,
        };
        let same = found.filter(|found| position.is_same_turn(roll, &found.moves, moves));
        same.map(|found| self.accept(found)).transpose()
    }

    #[doc(hidden)]
    pub fn check_theme(&self, variant: Variant) -> Result<()> {
        let possible = Puzzle::themes_of(variant);
        if let Some(theme) = self.theme.as_deref().filter(|theme| !possible.contains(theme)) {
            let (title, possible) = (variant.title(), possible.join(", "));
            refuse!(Syntax, "{title} has no theme {}, only: {possible}", quoted(theme));
        }
        Ok(())
    }

    /// The kinds that are looked for and that `variant` has. Refuses if there are none.
    fn kinds_of(&self, variant: Variant) -> Result<Vec<PuzzleKind>> {
        let mut kinds = self.kinds.clone();
        // A longer attack hardly ever has one key, among a hundred turns.
        kinds.retain(|kind| !(turn_cost(variant) > 1 && matches!(kind, PuzzleKind::Mate(2..))));
        // To take the king with one move is too easy, unless it is asked for.
        if kinds.len() > 1 && variant.rules().takes_king() && variant.moves_per_turn() == 1 {
            kinds.retain(|&kind| kind != SHORTEST);
        }
        if kinds.is_empty() {
            refuse!(
                Limit,
                "a puzzle of {} can only ask to take the king in 1 turn",
                variant.title()
            );
        }
        Ok(kinds)
    }

    fn is_wanted(&self, puzzle: &Puzzle) -> bool {
        self.theme.as_deref().is_none_or(|theme| puzzle.has_theme(theme))
    }

    /// The puzzles that the players of `game` had before them, with the rolls that they had. A key
    /// that stays there to be played for several turns counts once.
    pub fn in_game(&mut self, game: &Game, stop: &Stop) -> Result<Vec<Puzzle>> {
        let (mut puzzles, kinds) = (Vec::<Puzzle>::new(), self.kinds_of(game.variant())?);
        for step in game.steps() {
            let Some(roll) = step.roll else { continue };
            for &kind in &kinds {
                let mut found =
                    self.candidates(kind, &step.before, Some(roll), Some(roll), stop)?;
                found.retain(|puzzle| puzzles.iter().all(|earlier| earlier.moves != puzzle.moves));
                if let Some(puzzle) = found.pop() {
                    puzzles.push(self.accept(puzzle)?);
                }
            }
        }
        Ok(puzzles)
    }

    /// Plays games, and hands one puzzle from each that has any to `found`, until there are `count`.
    /// The kinds come in equal shares, and every spell has its turn where the count allows. Gives
    /// how many it found, which is fewer if `stop` is set or game after game yields nothing.
    pub fn in_self_play(
        &mut self,
        variant: Variant,
        seed: u64,
        count: usize,
        stop: &Stop,
        mut found: impl FnMut(Puzzle),
    ) -> Result<usize> {
        self.check_theme(variant)?;
        let kinds = self.kinds_of(variant)?;
        let evaluator = built_in(variant).map_or(Evaluator::HandMade, Evaluator::with_network);
        let mut playout = Playout::new(evaluator, 1)?;
        let mut missing: Vec<&str> = variant
            .rolls()
            .iter()
            .filter_map(|&r| variant.rules().spell(r))
            .map(Spell::name)
            .collect();
        // Mates in 1 are the only kind that is quick enough to sift for a rare spell.
        if self.theme.is_some() || count < 10 * missing.len() || !kinds.contains(&SHORTEST) {
            missing.clear();
        }
        let (mut total, mut barren) = (0, 0);
        for number in 0.. {
            if total == count || stop.is_stopped() || barren == PATIENCE && missing.is_empty() {
                break;
            }
            if barren == PATIENCE {
                (missing, barren) = (Vec::new(), 0);
            }
            let mut policy = Carefree(Dice::with_stream(seed, number));
            let mut game = Game::new(variant);
            playout.run(&mut game, &mut policy, stop);

            // The last places are kept for the spells that have not come up.
            let required = if count - total <= missing.len() { &missing[..] } else { &[] };
            // A theme may be rare in one kind, or impossible.
            let turn = if self.theme.is_some() { number as usize } else { total };
            let kind = if required.is_empty() { kinds[turn % kinds.len()] } else { SHORTEST };
            barren += 1;
            if let Some(puzzle) = self.pick(&game, kind, required, &mut policy.0, stop)? {
                missing.retain(|spell| !puzzle.has_theme(spell));
                found(self.accept(puzzle)?);
                (total, barren) = (total + 1, 0);
            }
        }
        Ok(total)
    }

    /// A puzzle from a game of self-play, with one of the `required` themes if there are any. Of
    /// several mates it takes the one whose themes have been seen least.
    fn pick(
        &mut self,
        game: &Game,
        kind: PuzzleKind,
        required: &[&str],
        dice: &mut Dice,
        stop: &Stop,
    ) -> Result<Option<Puzzle>> {
        let steps = game.steps();
        let near_end = steps.len().saturating_sub(LAST_STEPS);
        let first = match kind {
            SHORTEST => 0,
            PuzzleKind::Mate(_) => near_end,
            PuzzleKind::BestMove => dice.below(steps.len().max(1)),
        };
        let fits = |p: &Puzzle| required.is_empty() || required.iter().any(|t| p.has_theme(t));
        let mut found = Vec::new();
        for step in &steps[first..] {
            found.extend(self.candidates(kind, &step.before, step.roll, None, stop)?);
            if kind == PuzzleKind::BestMove && !found.is_empty() {
                break;
            }
        }
        found.retain(fits);
        if found.is_empty() && kind == SHORTEST && (self.theme.is_some() || !required.is_empty()) {
            // A rare mate turns up sooner one move off the game's path than in further games.
            for Step { before, .. } in
                steps[near_end..].iter().filter(|step| !step.before.rules().takes_king())
            {
                for choice in before.rules().choices(before.board()) {
                    let after = before.after_move(None, choice.mv, choice.again);
                    found.extend(self.candidates(kind, &after, None, None, stop)?);
                }
            }
            found.retain(fits);
        }
        // Otherwise the lowest roll would always be the one.
        let skipped = dice.below(found.len().max(1));
        found.rotate_left(skipped);
        Ok(found.into_iter().min_by_key(|p| self.counts.get(&(kind, p.themes.clone())).copied()))
    }

    /// The puzzles in a position: mates with the `only` roll or else any, or the best move with `roll`.
    fn candidates(
        &mut self,
        kind: PuzzleKind,
        position: &Position,
        roll: Option<Roll>,
        only: Option<Roll>,
        stop: &Stop,
    ) -> Result<Vec<Puzzle>> {
        if self.seen.contains(&position.board().key()) || !stands_alone(position) {
            return Ok(Vec::new());
        }
        let theme = self.theme.as_deref();
        let is_wanted = |puzzle: &Puzzle| theme.is_none_or(|theme| puzzle.has_theme(theme));
        let mut found = match (kind, roll) {
            (PuzzleKind::Mate(mate), _) => self.judge.mates(position, only, mate, stop)?,
            (PuzzleKind::BestMove, None) => Vec::new(),
            (PuzzleKind::BestMove, Some(roll)) => {
                self.judge.best_move(position, roll, is_wanted, stop)?.into_iter().collect()
            }
        };
        found.retain(is_wanted);
        Ok(found)
    }

    fn accept(&mut self, mut puzzle: Puzzle) -> Result<Puzzle> {
        self.judge.grade(&mut puzzle)?;
        self.seen.insert(puzzle.position.board().key());
        *self.counts.entry((puzzle.kind(), puzzle.themes.clone())).or_default() += 1;
        Ok(puzzle)
    }
}

/// Whether a diagram and a roll say all that matters: no roll has failed, no die is spent, no draw is near, and the
/// game is not one that its players went on with after its end.
fn stands_alone(position: &Position) -> bool {
    position.board().failed_rolls == 0
        && position.dice_left().is_none()
        && position.board().halfmove_clock < FIFTY_MOVE_LIMIT / 2
        && Game::from_position(*position).outcome().is_none()
}

/// Looks one turn ahead, and now and then not at all.
struct Carefree(Dice);

impl Policy for Carefree {
    fn begin_turn(&mut self, _: &Game, played: &[PlayedTurn]) -> Option<u32> {
        (played.len() < MAX_TURNS).then_some(1)
    }

    fn roll(&mut self, position: &Position, _: &[RollValue]) -> Roll {
        self.0.roll(position.variant())
    }

    fn choose(&mut self, position: &Position, roll: Roll, best: Play) -> Play {
        if self.0.below(RANDOM_MOVE) > 0 {
            return best;
        }
        let plays = position.plays(roll);
        plays[self.0.below(plays.len())]
    }
}
