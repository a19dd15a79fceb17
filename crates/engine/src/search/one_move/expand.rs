//! Giving a node its moves, and those their values at the horizon.
//!
//! Evaluating is most of a search's time, and most moves are never played. So a node starts with
//! the moves that the policy network favours, and takes in more as it is given more depth.

use aleator_rules::{Board, Choice};

use super::chance;
use super::chance::Chance;
use super::leaf::static_value;
use super::path::SearchPath;
use super::searcher::{Searcher, Worker};
use super::selective::{Node, SETTLED};
use crate::eval::INFINITE;
use crate::search::candidate::Candidate;
use crate::search::limits::Searched;

/// With no more men than this, moves differ too little for a policy network to tell which make progress.
const FEW_MEN: u32 = 7;

impl Searcher<'_> {
    /// Lists the moves worth a look with some depth. Also says whether that is all of them.
    pub(super) fn list_for(
        &self,
        worker: &mut Worker,
        board: &Board,
        ply: i32,
        depth: i32,
        list: &mut Vec<Candidate>,
    ) -> (Chance, bool) {
        let tuning = &self.config.tuning;
        if depth >= tuning.widening_depth || board.men_in_play() <= FEW_MEN {
            return (chance::list(self.rules, board, ply, list), true);
        }
        let (empty, complete) = chance::list_likely(self.rules, board, ply, list);
        let may_win = self.rules.king_can_be_taken() && board.exposes_king();
        if !worker.evaluator.has_policy() || list.len() <= 3 || may_win {
            return (empty, complete);
        }
        let Worker { evaluator, choices, scores, ranks, .. } = worker;
        choices.clear();
        let choice = |c: &Candidate| Some(Choice { mv: c.mv?, rolls: c.rolls, again: c.again });
        choices.extend(list.iter().filter_map(choice));
        evaluator.rank(board, choices, scores);
        // A pass comes last, and has its rolls to itself.
        scores.resize(list.len(), 0.0);
        ranks.by_score(scores, list, &empty);
        let breadth = tuning.first_breadth + tuning.growth * (depth / tuning.stage);
        let mut kept = 0;
        for (index, &cost) in ranks.costs.iter().enumerate() {
            list[kept] = list[index];
            kept += usize::from(cost <= breadth);
        }
        list.truncate(kept);
        (empty, complete && kept == ranks.costs.len())
    }

    /// Whether a node that was listed for one depth may lack moves that a greater one calls for.
    pub(super) fn widens(&self, reached: i32, depth: i32) -> bool {
        let tuning = &self.config.tuning;
        depth >= tuning.widening_depth || depth / tuning.stage > reached / tuning.stage
    }

    /// Adds the moves that `depth` calls for and the node lacks.
    pub(super) fn widen(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        node: &mut Node,
        depth: i32,
    ) -> Searched<()> {
        worker.with_list(|worker, known| {
            std::mem::swap(known, node.list);
            (node.empty, node.complete) =
                self.list_for(worker, &path.board, path.ply, depth, node.list);
            for candidate in node.list.iter_mut() {
                match known.iter().position(|other| other.same_play(candidate)) {
                    Some(index) => *candidate = known.swap_remove(index),
                    None => node.private |= self.evaluate_quiescent(worker, path, candidate)?,
                }
            }
            // These came in when the node was wider.
            node.list.append(known);
            Ok(())
        })
    }

    /// Gives a candidate its value at the horizon, and says whether that is private.
    #[inline(always)]
    pub(super) fn evaluate_quiescent(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        candidate: &mut Candidate,
    ) -> Searched<bool> {
        let drawn = self.evaluate_statically(worker, path, candidate);
        if self.config.quiescence && candidate.depth != SETTLED {
            let child = self.child(path, candidate);
            let value = self.leaf(worker, &child.board, child.ply, (-INFINITE, INFINITE))?;
            candidate.value = candidate.orient(value);
        }
        Ok(drawn)
    }

    /// Gives a candidate its static value, and says whether it draws by repetition or the fifty
    /// moves. No limit stops this.
    #[inline(always)]
    pub(super) fn evaluate_statically(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        candidate: &mut Candidate,
    ) -> bool {
        worker.count_node();
        let child = self.child(path, candidate);
        let drawn = child.is_drawn(self.rules, &self.played);
        if drawn || self.rules.is_dead(&child.board) {
            (candidate.value, candidate.depth) = (0, SETTLED);
        } else if let Some(value) = self.endgame_value(&child.board) {
            (candidate.value, candidate.depth) = (candidate.orient(value), SETTLED);
        } else {
            let value = static_value(self.rules, &mut worker.evaluator, &child.board, child.ply);
            candidate.value = candidate.orient(value);
        }
        drawn
    }
}
