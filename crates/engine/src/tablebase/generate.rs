//! Working a table out.
//!
//! Every move either resets the halfmove clock, and so leads to a slice or a table that is already
//! known, or raises it by one. So one sweep for each clock, from the last to 0, is exact, and
//! nothing has to converge.

use std::sync::Arc;

use aleator_rules::{Board, Color, Rules};
use rayon::prelude::*;

use super::graph::{Graph, Successor};
use super::leads::{CLOCKS, Layers, Leads, Stored, store, unstore};
use super::material::{Material, men_of};
use super::table::{Table, TableSet};
use crate::tablebase::odds::PieceOdds;

/// The boards that a thread takes at a time.
const RUN: usize = 1024;

/// Works out each slice of an ending, on the current rayon pool. `needed` holds the tables of its
/// successors. `swept` is told the share of the work that is done, and returns whether to go on.
/// Gives the leads at clock 0, unless `swept` ended the work.
pub(super) fn generate(
    material: Material,
    needed: Vec<Arc<Table>>,
    mut swept: impl FnMut(f64) -> bool,
    mut finished: impl FnMut(usize, &Layers),
) -> Option<Vec<Stored>> {
    let early = [(); 2].map(|()| vec![[0; 2]; material.boards()]);
    let odds = PieceOdds::of(material.variant)?;
    let mut known = Known { material, odds, needed: TableSet(needed), early };
    let (slices, len) = (material.slices_in_order(), material.slice_len());
    for (done, &slice) in slices.iter().enumerate() {
        let graphs = known.graphs(material.variant.rules(), slice);
        let (mut next, mut leads) = (vec![[0.0; 2]; len], vec![[0.0; 2]; len]);
        graphs.iter().zip(next.chunks_mut(RUN)).for_each(|(graph, run)| graph.at_the_limit(run));
        let mut layers = vec![vec![[0; 2]; len]; CLOCKS];
        for (count, layer) in layers.iter_mut().rev().enumerate() {
            let runs = leads.par_chunks_mut(RUN).zip(layer.par_chunks_mut(RUN));
            graphs.par_iter().zip(runs).for_each(|(graph, (leads, stored))| {
                graph.sweep(&next, leads);
                stored
                    .iter_mut()
                    .zip(leads)
                    .for_each(|(stored, leads)| *stored = [store(leads[0]), store(leads[1])]);
            });
            std::mem::swap(&mut next, &mut leads);
            if !swept((done * CLOCKS + count + 1) as f64 / (slices.len() * CLOCKS) as f64) {
                return None;
            }
        }
        drop(graphs);
        for (early, layer) in known.early.iter_mut().zip(&layers) {
            early[slice * len..][..len].copy_from_slice(layer);
        }
        finished(slice, &layers);
    }
    let [first, _] = known.early;
    Some(first)
}

/// What a move that resets the clock can lead to.
struct Known {
    material: Material,
    odds: PieceOdds,
    needed: TableSet,
    /// The finished slices at clocks 0 and 1. The second is for declining an en passant capture.
    early: [Vec<Stored>; 2],
}

impl Known {
    fn graphs(&self, rules: &Rules, slice: usize) -> Vec<Graph> {
        let (material, len) = (self.material, self.material.slice_len());
        let follow = |next: &Board| match next.halfmove_clock {
            0 => Successor::Known(self.leads(rules, next)),
            _ => Successor::Within((material.index(next, false) - slice * len) as u32),
        };
        let graph = |run: usize| {
            let mut graph = Graph::new(self.odds);
            for index in (run * RUN..len.min((run + 1) * RUN)).map(|inner| slice * len + inner) {
                graph.push(rules, Color::ALL.map(|turn| material.board(index, turn)), follow);
            }
            graph
        };
        (0..len.div_ceil(RUN)).into_par_iter().map(graph).collect()
    }

    fn leads(&self, rules: &Rules, board: &Board) -> Leads {
        let mut leads = match Material::new(self.material.variant, men_of(board)) {
            Some((material, _)) if material == self.material => self.early
                [usize::from(board.halfmove_clock)][material.index(board, false)]
            .map(unstore),
            Some(_) => self.needed.leads(board).expect("a successor's table is at hand"),
            None => [0.0; 2],
        };
        if board.en_passant().is_some() {
            let side = board.turn().index();
            let after = |next: &Board| self.leads(rules, next);
            leads[side] = Graph::lead_of(rules, self.odds, board, leads[1 - side], after);
            if board.in_check() {
                leads[1 - side] = leads[side];
            }
        }
        leads
    }
}
