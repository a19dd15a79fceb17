//! Choosing a move at a root that is in an endgame table, which knows neither haste nor repetition.

use std::cmp::Reverse;

use aleator_rules::FIFTY_MOVE_LIMIT;

use super::path::SearchPath;
use super::searcher::Searcher;
use crate::eval::is_certain;
use crate::search::candidate::Candidate;

/// About how often a position that has occurred twice does so again, if the losing side wants it.
const THIRD_TIME: f64 = 0.06;

impl Searcher<'_> {
    /// With time to spare, many moves are as good as won. Their values with the fifty moves nearly
    /// up tell which of them gets on with it, and of equals the search keeps the first.
    pub(super) fn put_quickest_first(&self, root: &SearchPath, list: &mut [Candidate]) {
        list.sort_by_cached_key(|candidate| {
            let mut board = self.child(root, candidate).board;
            board.halfmove_clock = FIFTY_MOVE_LIMIT - 16;
            Reverse(self.config.endgames.value(&board).map_or(0, |value| candidate.orient(value)))
        });
    }

    /// The table's best moves often go round in a circle. So a side that is ahead keeps only the
    /// move that is best once its risk of a repetition is counted.
    pub(super) fn steer_clear_of_repetition(&self, root: &SearchPath, list: &mut Vec<Candidate>) {
        let is_valued = |candidate: &Candidate| {
            let child = self.child(root, candidate);
            candidate.value <= 0 || self.endgame_value(&child.board).is_some()
        };
        if list.iter().any(|candidate| is_certain(candidate.value) || !is_valued(candidate)) {
            return;
        }
        let kept = |c: &&Candidate| Reverse((f64::from(c.value) * self.safety(root, c)) as i32);
        if let Some(&best) = list.iter().filter(|c| c.value > 0).min_by_key(kept) {
            *list = vec![best];
        }
    }

    /// The chance that neither this move nor the reply leads to a draw by repetition.
    fn safety(&self, root: &SearchPath, candidate: &Candidate) -> f64 {
        let risk = |path: &SearchPath| match path.occurrences {
            0 | 1 => 0.0,
            2 => THIRD_TIME,
            _ => 1.0,
        };
        let (child, mut by_reply) = (self.child(root, candidate), 0.0);
        // After a skip the mover goes again, and can see to it then.
        if candidate.again {
            return 1.0 - risk(&child);
        }
        self.rules.for_each_choice(&child.board, |reply| {
            let after = child.child(self.rules, Some(reply.mv), reply.again, &self.played);
            let chance =
                f64::from(self.rules.weight(reply.rolls)) / f64::from(self.rules.outcomes());
            by_reply = f64::max(by_reply, chance * risk(&after));
        });
        (1.0 - risk(&child)) * (1.0 - by_reply)
    }
}
