//! The best play of both sides through every roll, with equal branches merged.

use aleator_base::{Result, refuse};
use aleator_engine::Fraction;
use aleator_engine::search::{MateSolver, Precision, ValuedPlay};
use aleator_rules::{Color, Move, MovesJson, Odds, Position, Roll, RollSet, Sequel, Variant};
use serde::Serialize;

use super::{as_text, each_as_text};

/// The most turns that are worked out for one tree.
const MAX_NODES: usize = 100_000;

/// One turn of a solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TreeNode {
    /// Whose turn it is.
    #[serde(serialize_with = "in_small_letters")]
    pub side: Color,
    /// The number of the move, from 1 at the problem's position.
    pub number: u32,
    /// The attacker's chance: the sum of each branch's weight times its fraction.
    pub fraction: Fraction,
    /// Each roll is in exactly one of these.
    pub branches: Vec<Branch>,
    /// Further keys, or further first defences, which are as good as those in `branches` and lead
    /// to other play. Their weights are 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Branch>,
}

/// What is played with some of a turn's rolls.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// The rolls.
    #[serde(serialize_with = "each_as_text")]
    pub rolls: Vec<Roll>,
    /// The chance that the turn ends with one of them, further tries in check included.
    pub weight: Fraction,
    /// The attacker's chance if it does.
    pub fraction: Fraction,
    /// What happens.
    pub kind: BranchKind,
    /// The best moves. Each leads to `next`, unless it is a dual.
    pub moves: Vec<TreeMove>,
    /// The turn that follows, unless the matter is decided.
    pub next: Option<TreeNode>,
}

/// What comes of a [`Branch`]'s rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BranchKind {
    /// A move is made.
    Move,
    /// No move is allowed, and the turn passes.
    Pass,
    /// The roll allows no move, and the player rolls again.
    Reroll,
    /// The player is mated.
    Checkmate,
    /// Every try at escaping from check fails.
    Forfeit,
    /// The game is drawn.
    Stalemate,
    /// The attacker cannot win in time.
    NoWin,
}

/// A move in a [`Branch`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TreeMove {
    /// The move.
    #[serde(rename = "move", serialize_with = "as_text")]
    pub mv: Move,
    /// The same in SAN.
    pub san: String,
    /// The whole turn, which begins with it.
    #[serde(skip)]
    pub moves: Vec<Move>,
    #[serde(flatten)]
    pub(super) whole: Option<MovesJson>,
    /// The rolls for which it is a best move.
    #[serde(serialize_with = "each_as_text")]
    pub rolls: Vec<Roll>,
    /// Whether it makes the opponent skip a turn.
    pub skip: bool,
    /// Whether it is the attacker's second way to the same chance, in as few turns.
    pub dual: bool,
}

fn in_small_letters<S: serde::Serializer>(side: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(side.pick("white", "black"))
}

/// How much of a turn is worked out.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Every best move, with what follows it.
    Every,
    /// One best move for each roll, with what follows it.
    One,
    /// Every best move, and nothing after.
    Bare,
}

/// A turn that is being worked out.
struct Context<'a> {
    position: &'a Position,
    turns: u32,
    /// Whether the defender has yet to have a turn.
    is_before_defence: bool,
    detail: Detail,
}

/// Moves with the same sequel, each with the rolls for which it is best.
struct Group {
    moves: Vec<(ValuedPlay, bool)>,
    rolls: RollSet,
    next: Option<TreeNode>,
}

pub(super) struct TreeBuilder<'a, 'b> {
    solver: &'a mut MateSolver<'b>,
    first_number: u32,
    nodes: usize,
}

impl<'a, 'b> TreeBuilder<'a, 'b> {
    pub fn new(solver: &'a mut MateSolver<'b>, start: &Position) -> Self {
        TreeBuilder { solver, first_number: start.board().move_number, nodes: 0 }
    }

    /// The first turn, whose moves have been valued.
    pub fn root(
        &mut self,
        position: &Position,
        roll: Option<Roll>,
        valued: &[ValuedPlay],
    ) -> Result<TreeNode> {
        let is_plain = roll.is_none() && self.solver.is_attacking(position);
        let detail = if is_plain { Detail::One } else { Detail::Every };
        let turns = self.solver.turns();
        self.node(&Context { position, turns, is_before_defence: true, detail }, roll, valued)
    }

    /// The best defences to a first move that has led to `position`, if the defender rolls next.
    pub fn defences(&mut self, position: &Position) -> Result<Vec<Branch>> {
        if self.solver.is_attacking(position) {
            return Ok(Vec::new());
        }
        let turns = self.solver.turns() - 1;
        let context = Context { position, turns, is_before_defence: true, detail: Detail::Bare };
        Ok(self.before_roll(&context)?.branches)
    }

    fn before_roll(&mut self, context: &Context) -> Result<TreeNode> {
        let Context { position, turns, .. } = *context;
        let valued = self.solver.value(position, turns, position.all_rolls(), Precision::Enough);
        self.node(context, None, &valued)
    }

    /// The turn in `position` that follows `parent`'s, if there is more to say.
    fn sequel(
        &mut self,
        parent: &Context,
        position: &Position,
        turns: u32,
        chance: &Fraction,
    ) -> Result<Option<TreeNode>> {
        let is_decided = chance.is_zero() || position.ends_unrolled();
        if is_decided || parent.detail == Detail::Bare || self.solver.is_halted() {
            return Ok(None);
        }
        let is_reroll = position.board().failed_rolls > 0;
        let is_before_defence =
            parent.is_before_defence && (is_reroll || self.solver.is_attacking(parent.position));
        let is_first_defence = is_before_defence && !self.solver.is_attacking(position);
        let detail = if is_first_defence { Detail::Every } else { Detail::One };
        self.before_roll(&Context { position, turns, is_before_defence, detail }).map(Some)
    }

    fn node(
        &mut self,
        context: &Context,
        fallen: Option<Roll>,
        valued: &[ValuedPlay],
    ) -> Result<TreeNode> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            refuse!(Limit, "the tree has more than the limit of {MAX_NODES} turns");
        }
        let position = context.position;
        let wanted = match fallen {
            Some(roll) => RollSet::only(position.index_of(roll)?),
            None => position.all_rolls(),
        };
        let (best, hopeless) = self.best_moves(context, wanted, valued);
        let mut groups = self.groups(context, best)?;

        let (mut branches, mut left) = (Vec::new(), wanted);
        while let Some(index) = widest(groups.iter().map(|group| group.rolls), left) {
            let group = groups.remove(index);
            let rolls = group.rolls & left;
            branches.push(moving(position, group, rolls));
            left = left & !rolls;
        }
        let variations = groups.into_iter().map(|group| {
            let rolls = group.rolls;
            moving(position, group, rolls)
        });
        let variations = variations.collect();
        self.add_the_rest(context, fallen.is_some(), left, hopeless, &mut branches)?;

        let odds = position.odds();
        for branch in &mut branches {
            branch.weight = match fallen {
                Some(_) => Fraction::one(),
                None => weight(position.variant(), &odds, branch),
            };
        }
        Ok(TreeNode {
            side: position.turn(),
            number: position.board().move_number.saturating_sub(self.first_number) + 1,
            fraction: branches.iter().map(|branch| &branch.weight * &branch.fraction).sum(),
            branches,
            variations,
        })
    }

    /// Each move with the rolls for which it is best, and the rolls that leave the attacker none.
    fn best_moves(
        &self,
        context: &Context,
        wanted: RollSet,
        valued: &[ValuedPlay],
    ) -> (Vec<ValuedPlay>, RollSet) {
        let mut best: Vec<_> =
            valued.iter().map(|m| ValuedPlay { rolls: RollSet::NONE, ..m.clone() }).collect();
        let mut hopeless = RollSet::NONE;
        for roll in wanted.iter() {
            let allowed = valued.iter().filter(|m| m.rolls.contains(roll));
            let Some(&top) = self.solver.ranked(context.position, allowed).first() else {
                continue;
            };
            if top.chance.is_zero() && self.solver.is_attacking(context.position) {
                hopeless |= RollSet::only(roll);
                continue;
            }
            for (kept, valued) in best.iter_mut().zip(valued) {
                let is_shown = shows_ties(context) || valued.play == top.play;
                if valued.rolls.contains(roll) && valued.chance == top.chance && is_shown {
                    kept.rolls |= RollSet::only(roll);
                }
            }
        }
        best.retain(|m| !m.rolls.is_empty());
        (best, hopeless)
    }

    /// The fewest turns after one of the attacker's moves that give it its whole chance.
    fn turns_needed(&mut self, context: &Context, m: &ValuedPlay) -> u32 {
        let most = context.turns - 1;
        (1..most).find(|&turns| self.solver.chance(&m.after, turns) == m.chance).unwrap_or(most)
    }

    fn groups(&mut self, context: &Context, mut best: Vec<ValuedPlay>) -> Result<Vec<Group>> {
        let attacking = self.solver.is_attacking(context.position);
        let mut turns: Vec<u32> = match attacking {
            true => best.iter().map(|m| self.turns_needed(context, m)).collect(),
            false => vec![context.turns - 1; best.len()],
        };
        if attacking && context.detail == Detail::One {
            // A slower way to the same chance is no dual.
            let quicker = |than: u32| {
                let moves = best.iter().zip(&turns).filter(|entry| *entry.1 < than);
                moves.fold(RollSet::NONE, |rolls, entry| rolls | entry.0.rolls)
            };
            let beaten: Vec<RollSet> = turns.iter().map(|&own| quicker(own)).collect();
            best.iter_mut().zip(beaten).for_each(|(m, beaten)| m.rolls = m.rolls & !beaten);
        }

        // The moves that serve the most rolls come first, so that few lines cover them all.
        let (mut groups, mut left) = (Vec::<Group>::new(), context.position.rules().all_rolls());
        loop {
            let leader = widest(best.iter().map(|m| m.rolls), left);
            let rest = (context.detail != Detail::One && !best.is_empty()).then_some(0);
            let Some(index) = leader.or(rest) else { return Ok(groups) };
            let (mut chosen, turns_left) = (best.remove(index), turns.remove(index));
            if context.detail == Detail::One {
                chosen.rolls = chosen.rolls & left;
            }
            let (rolls, after) = (chosen.rolls, chosen.after);
            left = left & !rolls;
            let next = self.sequel(context, &after, turns_left, &chosen.chance)?;
            let is_same =
                |group: &&mut Group| group.moves[0].0.chance == chosen.chance && group.next == next;
            match groups.iter_mut().find(is_same).filter(|_| !attacking && shows_ties(context)) {
                Some(group) => {
                    group.rolls |= rolls;
                    group.moves.push((chosen, false));
                }
                None => {
                    let duals = best.iter().filter(|_| attacking && context.detail == Detail::One);
                    let duals =
                        duals.map(|m| (ValuedPlay { rolls: m.rolls & rolls, ..m.clone() }, true));
                    let duals = duals.filter(|dual| !dual.0.rolls.is_empty());
                    let moves = [(chosen, false)].into_iter().chain(duals).collect();
                    groups.push(Group { moves, rolls, next });
                }
            }
        }
    }

    fn is_hopeless_pass(&mut self, position: &Position, turns: u32) -> bool {
        self.solver.is_attacking(position)
            && self.solver.chance(&position.passed(), turns - 1).is_zero()
    }

    /// Adds a branch for each thing that can come of the rolls that are `left`.
    fn add_the_rest(
        &mut self,
        context: &Context,
        has_fallen: bool,
        left: RollSet,
        hopeless: RollSet,
        branches: &mut Vec<Branch>,
    ) -> Result<()> {
        let Context { position, turns, .. } = *context;
        for index in left.iter() {
            let roll = position.rolls()[index];
            // Before the roll, all the tries in check count as one.
            let passes = !has_fallen && position.in_check() && !position.may_forfeit();
            let kind = match if passes { Sequel::Pass } else { position.sequel(roll) } {
                _ if hopeless.contains(index) => BranchKind::NoWin,
                Sequel::Pass if self.is_hopeless_pass(position, turns) => BranchKind::NoWin,
                Sequel::Pass => BranchKind::Pass,
                Sequel::RollAgain => BranchKind::Reroll,
                Sequel::Stalemate => BranchKind::Stalemate,
                Sequel::Retry if position.is_checkmate() => BranchKind::Checkmate,
                Sequel::Retry if has_fallen && position.tries_left() > 1 => BranchKind::Reroll,
                Sequel::Retry => BranchKind::Forfeit,
                Sequel::Checkmate => BranchKind::Checkmate,
            };
            if let Some(branch) = branches.iter_mut().find(|branch| branch.kind == kind) {
                branch.rolls.push(roll);
                continue;
            }
            let (mut fraction, mut next) = (Fraction::zero(), None);
            match (
                kind,
                if passes { Some(position.passed()) } else { position.after_no_move(roll) },
            ) {
                (BranchKind::Reroll, _) if !has_fallen => {}
                (BranchKind::Pass | BranchKind::Reroll, Some(after)) => {
                    let turns = turns - u32::from(kind == BranchKind::Pass);
                    fraction = self.solver.chance(&after, turns);
                    next = self.sequel(context, &after, turns, &fraction)?;
                }
                (BranchKind::Checkmate | BranchKind::Forfeit, _)
                    if !self.solver.is_attacking(position) =>
                {
                    fraction = Fraction::one();
                }
                _ => {}
            }
            let (rolls, weight) = (vec![roll], Fraction::zero());
            branches.push(Branch { rolls, weight, fraction, kind, moves: Vec::new(), next });
        }
        Ok(())
    }
}

/// Whether equally good turns share a line. Those of several moves tie in dozens of ways, which
/// nobody would read.
fn shows_ties(context: &Context) -> bool {
    context.position.variant().moves_per_turn() == 1
}

/// The place of the first set that has the most of `left`, if any has some.
fn widest(sets: impl Iterator<Item = RollSet>, left: RollSet) -> Option<usize> {
    let sizes = sets.map(|rolls| (rolls & left).len()).enumerate().filter(|entry| entry.1 > 0);
    sizes.min_by_key(|entry| std::cmp::Reverse(entry.1)).map(|entry| entry.0)
}

fn moving(position: &Position, group: Group, rolls: RollSet) -> Branch {
    let each_roll = position.rolls();
    let listed =
        |rolls: RollSet| -> Vec<Roll> { rolls.iter().map(|index| each_roll[index]).collect() };
    let written = |(m, dual): &(ValuedPlay, bool)| {
        let rolls = listed(m.rolls);
        let (roll, mv) = (rolls.first().copied(), m.play[0]);
        TreeMove {
            mv,
            san: position.write_san(roll, Some(mv)),
            moves: m.play.to_vec(),
            whole: MovesJson::of(position, roll, &m.play),
            rolls,
            skip: m.again,
            dual: *dual,
        }
    };
    Branch {
        rolls: listed(rolls),
        weight: Fraction::zero(),
        fraction: group.moves[0].0.chance.clone(),
        kind: BranchKind::Move,
        moves: group.moves.iter().map(written).collect(),
        next: group.next,
    }
}

fn weight(variant: Variant, odds: &Odds, branch: &Branch) -> Fraction {
    let fails = |roll| variant.index_of(roll).is_ok_and(|index| odds.failing.contains(index));
    let (failing, others): (Vec<Roll>, Vec<Roll>) =
        branch.rolls.iter().partition(|&&roll| fails(roll));
    let ways: u32 = others.into_iter().map(|roll| variant.ways(roll)).sum();
    let forfeit = if failing.is_empty() { 0 } else { odds.forfeit };
    Fraction::new(forfeit + u64::from(ways) * odds.scale, odds.total)
}
