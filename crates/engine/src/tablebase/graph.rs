//! The moves of a run of boards, listed once so that every halfmove clock can be swept through them.

use aleator_rules::{Board, Piece, RollSet, Rules};
use aleator_sweep::{KING_TAKEN, NOTHING, RUN, Turns};

use super::leads::{Lanes, Leads};
use super::turn::{Idle, Kind, Rest};

/// Where a move leads.
pub(super) enum Successor<'a> {
    /// To this row of the lanes that are swept.
    Within(u32),
    Known(Leads),
    /// To this row of the mover's lanes in a finished slice, where the turn may go on.
    Begun(&'a Lanes, usize),
}

/// A kind of move, with a column from `first` on for each of `rests`.
struct Group {
    kind: Kind,
    first: usize,
    rests: Vec<Rest>,
}

/// Lists the turns of `boards`, which all have one side to move, and of which some may not be legal.
pub(super) fn list_turns<'a>(
    rules: &Rules,
    boards: &[Option<Board>],
    lanes: &[Rest],
    follow: &impl Fn(&Board) -> Successor<'a>,
) -> Turns {
    let (mut groups, mut columns) = (Vec::<Group>::new(), 0);
    let (mut bundles, mut listed) = (Vec::new(), Vec::new());
    let (mut within, mut best) = (Vec::<(usize, u32)>::new(), Vec::new());
    let (mut known, mut mated) = (Vec::new(), Vec::new());
    let (mut idle, mut idles) = ([Idle::ILLEGAL; RUN], Vec::<((RollSet, bool), Idle)>::new());
    for (row, board) in boards.iter().enumerate() {
        let Some(board) = board else { continue };
        let (mut movable, side) = (RollSet::NONE, board.turn());
        Kind::for_each_move(rules, board, |kind, mv| {
            let index = groups.iter().position(|group| group.kind == kind).unwrap_or_else(|| {
                let rests = kind.own_rests(board).unwrap_or_else(|| lanes.to_vec());
                groups.push(Group { kind, first: columns, rests });
                columns += groups[groups.len() - 1].rests.len();
                best.resize(columns, NOTHING);
                groups.len() - 1
            });
            let Group { first, rests, .. } = &groups[index];
            movable |= kind.rolls();
            let mut record = |value: &dyn Fn(Rest) -> f32| {
                for (best, &rest) in best[*first..].iter_mut().zip(rests) {
                    *best = best.max(value(rest));
                }
            };
            if board.pieces(Piece::King).contains(mv.to()) {
                return record(&|_| KING_TAKEN);
            }
            let next = rules.play(board, mv, false);
            match follow(&next) {
                Successor::Within(row) => within.push((*first, row)),
                Successor::Known(leads) => record(&|rest| {
                    let roller = if rest == Rest::Again { side } else { !side };
                    side.pick(1.0, -1.0) * leads[roller.index()]
                }),
                Successor::Begun(lanes, row) => {
                    record(&|rest| lanes.value(row, rest.on(&next, side)));
                }
            }
        });
        within.sort_by_key(|successor| successor.0);
        for bundle in within.chunk_by(|a, b| a.0 == b.0) {
            bundles.push((bundle.len(), (bundle[0].0 * RUN + row) as u16, listed.len()));
            listed.extend(bundle.iter().map(|successor| successor.1));
        }
        within.clear();
        for (column, best) in best.iter_mut().enumerate().filter(|best| *best.1 > NOTHING) {
            known.push(((column * RUN + row) as u16, std::mem::replace(best, NOTHING)));
        }
        let case = (movable, board.in_check());
        idle[row] = idles.iter().find(|met| met.0 == case).map(|met| met.1).unwrap_or_else(|| {
            idles.push((case, Idle::of(rules, board, movable)));
            idles[idles.len() - 1].1
        });
        mated.extend((movable.is_empty() && board.in_check()).then_some(row));
    }
    bundles.sort_by_key(|bundle| bundle.0);
    let mut successors = Vec::with_capacity(listed.len());
    bundles.iter().for_each(|&(len, _, start)| successors.extend(&listed[start..][..len]));
    known.shrink_to_fit();
    let (rolls, lanes) = choices(rules, boards.iter().flatten().next(), lanes, &groups);
    Turns {
        lengths: bundles.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.len())).collect(),
        places: bundles.iter().map(|bundle| bundle.1).collect(),
        successors,
        known,
        columns,
        rolls,
        lanes,
        scale: idle.map(|idle| idle.scale),
        loss: idle.map(|idle| idle.loss),
        pass: idle.map(|idle| idle.pass),
        mated,
    }
}

/// [`Turns::rolls`] and [`Turns::lanes`].
type Choices = (Vec<(Vec<usize>, f32)>, Vec<Option<Vec<usize>>>);

/// Any one of the boards will do.
fn choices(rules: &Rules, board: Option<&Board>, lanes: &[Rest], groups: &[Group]) -> Choices {
    let choice = |after: &dyn Fn(Kind, &Board) -> Option<Rest>| -> Vec<usize> {
        let column = |group: &Group| {
            let rest = after(group.kind, board?)?;
            Some(group.first + group.rests.iter().position(|&own| own == rest)?)
        };
        groups.iter().filter_map(column).collect()
    };
    let mut rolls = Vec::<(Vec<usize>, f32)>::new();
    for roll in rules.all_rolls().iter() {
        let own = choice(&|kind, board| kind.after_roll(board, roll));
        match rolls.iter_mut().find(|other| other.0 == own) {
            Some(alike) => alike.1 += rules.ways(roll) as f32,
            None if own.is_empty() => {}
            None => rolls.push((own, rules.ways(roll) as f32)),
        }
    }
    let lane =
        |&rest| (rest != Rest::Again).then(|| choice(&|kind, board| kind.after_rest(board, rest)));
    (rolls, lanes.iter().map(lane).collect())
}

/// White's lead before one turn of one move, given the leads after each move and after a pass.
pub(super) fn lead_of(
    rules: &Rules,
    board: &Board,
    after_pass: f32,
    leads_after: impl Fn(&Board) -> Leads,
) -> f32 {
    let (lanes, mut columns) = (Rest::all(rules, board, board.turn()), Vec::new());
    let follow = |next: &Board| Successor::Known(leads_after(next));
    let turns = list_turns(rules, &[Some(*board)], &lanes, &follow);
    turns.find_best(&[], &mut columns);
    board.turn().pick(1.0, -1.0) * turns.moving(&columns)[0] + turns.pass[0] * after_pass
}
