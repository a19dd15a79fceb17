//! The solver's turns, where each is one move.

use std::cmp::Reverse;

use aleator_rules::{Board, Checks, Color, Odds, Play, Position, RollSet, Sequel};

use super::Precision;
use super::counter::{Lister, Node};
use crate::eval::handmade::gain;
use crate::search::candidate::Candidate;
use crate::search::limits::Budget;
use crate::search::one_move::put_leaders_first;

#[derive(Default)]
pub(super) struct Moves {
    board: Option<Board>,
    /// The last comes first.
    list: Vec<Candidate>,
}

impl Lister for Moves {
    type State = Board;

    fn state(position: &Position) -> Board {
        *position.board()
    }

    fn mover(board: &Board) -> Color {
        board.turn()
    }

    fn key(board: &Board) -> u64 {
        board.table_key()
    }

    /// In the last turn, a defender can lose only to the roll in check, and an attacker can win only
    /// by taking the king.
    fn counted(board: &Board, Node { rules, attacking, turns }: Node) -> Option<(u64, u64)> {
        match turns {
            _ if board.has_lost_king() => Some((u64::from(!attacking), 1)),
            2.. => None,
            1 if !attacking && board.in_check() => {
                let odds = rules.odds(board, rules.movable(board));
                Some((if odds.passes { 0 } else { odds.forfeit }, odds.total))
            }
            1 if attacking && rules.king_can_be_taken() && board.exposes_king() => {
                let (movable, winning) = rules.movable_and_winning(board);
                let odds = rules.odds(board, movable);
                Some((u64::from(rules.weight(winning)) * odds.scale, odds.total))
            }
            _ => Some((0, 1)),
        }
    }

    fn plays(
        position: &Position,
        node: Node,
        rolls: RollSet,
        _: Precision,
        _: &Budget,
    ) -> Option<Vec<(Play, RollSet, bool)>> {
        let mut list = Vec::new();
        list_all(position.board(), node, &mut list);
        list.retain(|candidate| !(candidate.rolls & rolls).is_empty());
        Some(list.iter().map(|c| (Play::from_iter(c.mv), c.rolls & rolls, c.again)).collect())
    }

    fn start(&mut self, board: &Board, node: Node, _: bool) -> (Odds, RollSet) {
        let (rules, list, mut movable) = (node.rules, &mut self.list, RollSet::NONE);
        list.clear();
        if node.attacking && node.turns == 2 && !rules.king_can_be_taken() {
            // With just the defender's turn to follow, only a check can win.
            let checks = Checks::new(board);
            rules.generate(board, |batch, rolls| {
                movable |= rolls;
                checks.split(batch, |part, gives_check| {
                    if gives_check {
                        part.for_each(|mv| list.push(Candidate::new(Some(mv), rolls, false)));
                    }
                });
            });
        } else {
            list_all(board, node, list);
            list.iter().for_each(|candidate| movable |= candidate.rolls);
        }
        let idle = |sequel| {
            let rolls = (rules.all_rolls() & !movable).iter();
            rolls.filter(|&roll| rules.sequel(board, roll, movable) == sequel).collect::<RollSet>()
        };
        list.reverse();
        let odds = rules.odds(board, movable);
        let passing = if odds.passes { odds.failing } else { idle(Sequel::Pass) };
        list.push(Candidate::new(None, passing, false));
        self.board = Some(*board);
        (odds, idle(Sequel::Stalemate))
    }

    fn next(&mut self, node: Node, open: RollSet) -> Option<(RollSet, Board)> {
        let Candidate { mv, rolls, again, .. } =
            std::iter::from_fn(|| self.list.pop()).find(|c| !(c.rolls & open).is_empty())?;
        let board = self.board.as_ref()?;
        Some((
            rolls,
            mv.map_or_else(|| node.rules.pass(board), |mv| node.rules.play(board, mv, again)),
        ))
    }
}

/// Every move, with the likeliest to be best first.
fn list_all(board: &Board, Node { rules, attacking, .. }: Node, list: &mut Vec<Candidate>) {
    let checks = Checks::new(board);
    rules.generate_turns(board, |batch, rolls, again| {
        checks.split(batch, |part, gives_check| {
            let bonus = if gives_check { if attacking { 1000 } else { 300 } } else { 0 };
            part.for_each(|mv| {
                let value = bonus + gain(board, mv) + 1000 * i32::from(again);
                list.push(Candidate { value, ..Candidate::new(Some(mv), rolls, again) });
            });
        });
    });
    put_leaders_first(rules, list);
    if attacking {
        list.sort_by_key(|candidate| Reverse(candidate.value >= 1000));
    }
}
