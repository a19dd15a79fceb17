//! Working a table out.
//!
//! Every move either resets the halfmove clock, and so leads to a slice or a table that is already
//! known, or raises it by one. So one sweep for each clock, from the last to 0, is exact. Only with
//! spells can a reset lead back into its own slice, and then the sweeps are repeated until they
//! give the values at clock 0 that they were given.

use std::sync::Arc;

use aleator_rules::{Board, Color, Rules};
use aleator_sweep::{Columns, Graph, RUN, are_within};
use rayon::prelude::*;

use super::graph::{Successor, lead_of, list_turns};
use super::leads::{CLOCKS, Lanes, Layers, Leads, Stored, unstore};
use super::material::{Material, men_of};
use super::table::{Table, TableSet};
use super::turn::Rest;

/// No sweep changes the leads by more than the one before. So once one changes them by less than this,
/// all the others together would move no score by 0.01 points, and are left out.
const STILL: f32 = 2e-6;
/// How close the leads at clock 0 must come to those that they rest on.
const CONSISTENT: f32 = 5e-5;

/// What a move from a larger ending needs to know of this one, at clock 0.
pub(super) struct Entries {
    pub first: Vec<Stored>,
    /// Each slice's lanes, where a turn has several moves.
    pub begun: Vec<[Lanes; 2]>,
}

/// Works out each slice of an ending, on the current rayon pool. `needed` holds the tables of its
/// successors. `swept` is told the share of the work that is done, and returns whether to go on.
pub(super) fn generate(
    material: Material,
    needed: Vec<Arc<Table>>,
    mut swept: impl FnMut(f64) -> bool,
    mut finished: impl FnMut(usize, Layers),
) -> Option<Entries> {
    let (slices, mut known) = (material.slices_in_order(), Known::new(material, TableSet(needed)));
    for (done, &slice) in slices.iter().enumerate() {
        let mut sweeper = known.sweeper(slice);
        let layers =
            sweeper.solve(&mut |share| swept((done as f64 + share) / slices.len() as f64))?;
        known.add(slice, sweeper, &layers);
        finished(slice, layers);
    }
    Some(known.entries())
}

/// One slice in the making.
pub(super) struct Sweeper {
    pub graphs: Vec<Graph>,
    /// Each side's values at the clock last swept, and at the one before. In a `cyclic` slice as many
    /// rows again follow, with what is taken to be the values at clock 0.
    pub lanes: [Lanes; 2],
    pub former: [Lanes; 2],
    pub len: usize,
    cyclic: bool,
    moves_per_turn: usize,
}

impl Sweeper {
    fn solve(&mut self, swept: &mut dyn FnMut(f64) -> bool) -> Option<Layers> {
        // With no fifty-move rule at all the values are nearly those of clock 0.
        for _ in 0..if self.cyclic { 10 * CLOCKS } else { 0 } {
            self.sweep(false);
            self.take_as_first();
            if self.is_still() {
                break;
            }
        }
        loop {
            let layers = self.sweep_clocks(swept)?;
            let is_consistent = |lanes: &Lanes| {
                let (found, given) = lanes.values.split_at(self.len * lanes.width());
                are_within(found, given, CONSISTENT)
            };
            if self.lanes.iter().all(is_consistent) {
                return Some(layers);
            }
            self.take_as_first();
        }
    }

    fn sweep_clocks(&mut self, swept: &mut dyn FnMut(f64) -> bool) -> Option<Layers> {
        // A turn that has begun is played to its end, and may yet reset the clock.
        (0..self.moves_per_turn).for_each(|_| drop(self.sweep(true)));
        let mut layers = Vec::new();
        while layers.is_empty() || layers.len() < CLOCKS && !self.is_still() {
            layers.push(self.sweep(false));
            swept(layers.len() as f64 / CLOCKS as f64).then_some(())?;
        }
        Some(Layers(layers))
    }

    /// Goes one clock down, to one at which the fifty moves may be `up`.
    fn sweep(&mut self, up: bool) -> Vec<Stored> {
        std::mem::swap(&mut self.lanes, &mut self.former);
        let mut leads = vec![[0; 2]; self.len];
        let [white, black] = self.lanes.each_mut().map(|lanes| {
            let width = lanes.width();
            lanes.values[..self.len * width].par_chunks_mut(RUN * width)
        });
        let runs = self.graphs.par_iter().zip(white).zip(black).zip(leads.par_chunks_mut(RUN));
        runs.for_each_init(Columns::default, |columns, (((graph, white), black), leads)| {
            graph.sweep(
                self.former.each_ref().map(|lanes| &lanes.values[..]),
                up,
                columns,
                [white, black],
                leads,
            );
        });
        leads
    }

    fn is_still(&self) -> bool {
        let mut sides = self.lanes.iter().zip(&self.former);
        sides.all(|(lanes, former)| are_within(&lanes.values, &former.values, STILL))
    }

    fn take_as_first(&mut self) {
        for (lanes, former) in self.lanes.iter_mut().zip(&mut self.former) {
            let half = lanes.values.len() / 2;
            lanes.values.copy_within(..half, half);
            former.values[half..].copy_from_slice(&lanes.values[half..]);
        }
    }
}

/// What a move that resets the clock can lead to.
pub(super) struct Known {
    material: Material,
    rules: &'static Rules,
    needed: TableSet,
    /// The finished slices at clocks 0 and 1. The second is for declining an en passant capture.
    early: [Vec<Stored>; 2],
    begun: Vec<Option<[Lanes; 2]>>,
}

impl Known {
    pub fn new(material: Material, needed: TableSet) -> Known {
        let early = [(); 2].map(|()| vec![[0; 2]; material.boards()]);
        let begun = vec![None; material.slices_in_order().len()];
        Known { material, rules: material.variant.rules(), needed, early, begun }
    }

    /// Takes in a slice that has been swept down to clock 0.
    pub fn add(&mut self, slice: usize, Sweeper { lanes, len, .. }: Sweeper, layers: &Layers) {
        self.begun[slice] = self.rules.set.move_per_die.then_some(lanes);
        for (clock, early) in self.early.iter_mut().enumerate() {
            early[slice * len..][..len].copy_from_slice(layers.at(clock));
        }
    }

    pub fn entries(self) -> Entries {
        let [first, _] = self.early;
        Entries { first, begun: self.begun.into_iter().flatten().collect() }
    }

    pub fn sweeper(&self, slice: usize) -> Sweeper {
        let (material, rules, len) = (self.material, self.rules, self.material.slice_len());
        let (start, cyclic) = (slice * len, !rules.has_irreversible_moves());
        let any = (start..start + len).find_map(|index| material.board(index, Color::Black));
        let lanes = Color::ALL.map(|side| {
            let rests = Rest::all(rules, &any.expect("a slice has legal boards"), side);
            Lanes::new(rests, if cyclic { 2 * len } else { len })
        });
        let row = |next: &Board| material.index(next, false) - start;
        let follow = |next: &Board| match next.halfmove_clock {
            0 if cyclic && self.is_own(next) => Successor::Within((len + row(next)) as u32),
            0 if rules.set.move_per_die => self.begun(next),
            0 => Successor::Known(self.leads(next)),
            _ => Successor::Within(row(next) as u32),
        };
        let graph = |run: usize| {
            let indices = start + run * RUN..start + len.min((run + 1) * RUN);
            let boards = |turn| Vec::from_iter(indices.clone().map(|n| material.board(n, turn)));
            Graph::new(
                Color::ALL.map(|side| {
                    list_turns(rules, &boards(side), &lanes[side.index()].rests, &follow)
                }),
            )
        };
        let graphs = (0..len.div_ceil(RUN)).into_par_iter().map(graph).collect();
        let moves_per_turn = material.variant.moves_per_turn();
        Sweeper { graphs, former: lanes.clone(), lanes, len, cyclic, moves_per_turn }
    }

    fn is_own(&self, board: &Board) -> bool {
        Material::new(self.material.variant, men_of(board)) == Some((self.material, false))
    }

    fn begun(&self, board: &Board) -> Successor<'_> {
        let (mover, len) = (!board.turn(), self.material.slice_len());
        let found = if self.is_own(board) {
            let index = self.material.index(board, false);
            self.begun[index / len].as_ref().map(|lanes| (&lanes[mover.index()], index % len))
        } else {
            self.needed.begun(board, mover)
        };
        let (lanes, row) = found.expect("a successor's table is at hand");
        Successor::Begun(lanes, row)
    }

    fn leads(&self, board: &Board) -> Leads {
        let mut leads = if self.is_own(board) {
            let early = &self.early[usize::from(board.halfmove_clock)];
            early[self.material.index(board, false)].map(unstore)
        } else if self.rules.is_dead(board) {
            [0.0; 2]
        } else {
            self.needed.leads(board).expect("a successor's table is at hand")
        };
        if board.en_passant().is_some() {
            let side = board.turn().index();
            let after = |next: &Board| self.leads(next);
            leads[side] = lead_of(self.rules, board, leads[1 - side], after);
        }
        leads
    }
}
