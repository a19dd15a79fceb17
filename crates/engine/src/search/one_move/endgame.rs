//! A root that is in an endgame table, which knows nothing of repetition.
//!
//! A repetition that is close is searched for, with the game's history. Further off it is a small risk
//! at every move, which costs the side ahead in proportion to how long its win takes. So the values
//! are what can be had, and the best of them also get on with the game.

use std::cmp::Reverse;

use aleator_rules::rule_set::{Face, NoMove};
use aleator_rules::{Board, Color, FIFTY_MOVE_LIMIT, Roll};

use super::chance;
use super::path::SearchPath;
use super::searcher::{Searcher, Worker};
use super::selective::SETTLED;
use crate::eval::{INFINITE, Value, is_certain};
use crate::search::candidate::Candidate;
use crate::search::limits::Searched;

/// A line is followed until it is this unlikely, taking no move to be likelier than [`LIKELIEST`].
const LEAST_REACH: f64 = 0.003;
const LIKELIEST: f64 = 0.45;
/// The clocks between two looks at a table, in finding how long a win takes.
const STRIDE: u16 = 12;
/// The terms of [`Searcher::risk`], fitted to the engine's games with rook against king.
const LEAST_RISK: f64 = 0.0001;
const TO_AND_FRO: f64 = 1.25;

impl Searcher<'_> {
    /// Takes from each value in `list` what repetition costs. If only the `best` move is wanted, those
    /// that cannot be it are dropped.
    pub(super) fn heed_repetition(
        &self,
        worker: &mut Worker,
        root: &SearchPath,
        list: &mut Vec<Candidate>,
        best: bool,
    ) -> Searched<()> {
        let is_tabled = |c: &Candidate| c.depth == SETTLED && !is_certain(c.value);
        let cost = |candidate: &Candidate| {
            self.check_limits(worker)?;
            Ok((*candidate, if is_tabled(candidate) { self.delay(root, candidate) } else { 0 }))
        };
        let mut costed = list.iter().map(cost).collect::<Searched<Vec<_>>>()?;
        costed.sort_by_key(|(candidate, cost)| Reverse(candidate.value - cost));
        *list = Vec::from_iter(
            costed.iter().map(|&(c, cost)| Candidate { value: c.value - cost, ..c }),
        );
        let mut bar = -INFINITE;
        for (index, (candidate, cost)) in costed.iter().enumerate() {
            // Repetition can only lower a lead.
            if best && bar >= list[index].value.max(0) {
                list.truncate(index);
                break;
            }
            if is_tabled(candidate)
                && self.played.can_matter()
                && let Some(value) =
                    self.above_tables(worker, &self.child(root, candidate), 1.0, true)?
            {
                list[index].value = candidate.orient(value) - cost;
            }
            bar = bar.max(list[index].value);
        }
        Ok(())
    }

    /// What a move loses to the risk at each later one. How much of its value is still lacking with
    /// fewer moves left tells how many there will be.
    fn delay(&self, root: &SearchPath, candidate: &Candidate) -> Value {
        let child = self.child(root, candidate);
        // Where any move can be undone, the table has counted the risk itself.
        if child.is_drawn(self.rules, &self.played) || !self.rules.has_irreversible_moves() {
            return 0;
        }
        let lack = |halfmove_clock| {
            let mut board = child.board;
            board.halfmove_clock = halfmove_clock;
            self.config.endgames.value(&board).map_or(0, |v| candidate.value - candidate.orient(v))
        };
        let clocks = (child.board.halfmove_clock..FIFTY_MOVE_LIMIT - STRIDE / 2).rev();
        let lacking = f64::from(clocks.step_by(STRIDE.into()).map(lack).sum::<Value>());
        let leader = if lacking > 0.0 { root.board.turn() } else { !root.board.turn() };
        (self.risk(&child.board, leader) * f64::from(STRIDE) * lacking) as Value
    }

    /// The chance of a repetition at each move. While the `leader` has to pass, the other side can step
    /// to and fro, and four such steps in a row draw.
    fn risk(&self, board: &Board, leader: Color) -> f64 {
        let rules = self.rules;
        let moves = |side| {
            let has =
                |face| !matches!(face, Face::Piece(piece) if board.of(side, piece).is_empty());
            let allows =
                |roll: Roll| !rules.picks_pieces(roll) || rules.set.faces_of(roll).any(has);
            let rolls = rules.all_rolls().iter().filter(|&roll| allows(rules.rolls()[roll]));
            f64::from(rules.weight(rolls.collect())) / f64::from(rules.outcomes())
        };
        let passes = if rules.set.no_move == NoMove::Pass { 1.0 - moves(leader) } else { 0.0 };
        let step = passes * moves(!leader) / (1.0 - passes * (1.0 - moves(!leader))).max(0.01);
        (LEAST_RISK + TO_AND_FRO * step * step * step * step).min(0.01)
    }

    /// The value of a position in a table, if the history changes it. The search follows only what
    /// leads towards a repetition: a pass, a move to a position that has occurred, and if one has
    /// occurred twice a `detour` by the side that is behind, which can step away and back.
    fn above_tables(
        &self,
        worker: &mut Worker,
        path: &SearchPath,
        reach: f64,
        detour: bool,
    ) -> Searched<Option<Value>> {
        if path.is_drawn(self.rules, &self.played) {
            return Ok(Some(0));
        }
        let Some(own) = (reach > LEAST_REACH).then(|| self.endgame_value(&path.board)).flatten()
        else {
            return Ok(None);
        };
        self.visit(worker)?;
        let may_detour = detour && own < 0 && path.is_near_repetition();
        worker.with_list(|worker, list| {
            let chance = chance::list(self.rules, &path.board, path.ply, list);
            for candidate in list.iter_mut() {
                let child = self.child(path, candidate);
                let is_new = child.occurrences == 1;
                if !is_new || may_detour {
                    let reach = reach * chance.chance_of(candidate.rolls).min(LIKELIEST);
                    let found = self.above_tables(worker, &child, reach, detour && !is_new)?;
                    candidate.value = found.map_or(-INFINITE, |value| candidate.orient(value));
                }
            }
            if list.iter().all(|candidate| candidate.value == -INFINITE) {
                return Ok(None);
            }
            for candidate in list.iter_mut().filter(|candidate| candidate.value == -INFINITE) {
                self.evaluate_statically(worker, path, candidate);
            }
            Ok(Some(chance.record_all(list).value()))
        })
    }
}
