//! Endings of three men solved with the doubling cube, in games won by taking the king.
//!
//! There is a table for each place of the cube. Each is swept like any other, but all three go down the
//! clock together, since a double leads from one into another. They are made for one question, and keep
//! only the clocks that it needs.

use std::sync::Arc;

use aleator_base::Stop;
use aleator_rules::Position;
use aleator_sweep::{Columns, RUN};

use super::generate::{Known, Sweeper};
use super::leads::{CLOCKS, Layers};
use super::material::{Material, men_of};
use super::table::{Table, TableSet, Values};

/// The equities of the turns from one position, in stakes.
pub struct CubeTables {
    /// With the cube in the centre, with the side that has the third man, and with the other.
    tables: [TableSet; 3],
    /// Whether that side is Black.
    swapped: bool,
}

impl CubeTables {
    /// `None` if the position has no such tables, or `stop` is set.
    pub fn after(position: &Position, stop: &Stop) -> Option<CubeTables> {
        let (variant, board) = (position.variant(), position.board());
        let (own, swapped) = Material::new(variant, men_of(board))?;
        if !own.is_built_in() || !position.rules().takes_king() {
            return None;
        }
        let moves = variant.moves_per_turn();
        let is_wanted = |clock: usize| {
            [0, board.halfmove_clock.into()]
                .iter()
                .any(|&from| (from..=from + moves).contains(&clock))
        };
        let mut tables: [TableSet; 3] = Default::default();
        for material in own.with_all_needed() {
            let solved = solve(material, &tables, &is_wanted, stop)?;
            tables.iter_mut().zip(solved).for_each(|(set, table)| set.0.push(Arc::new(table)));
        }
        Some(CubeTables { tables, swapped })
    }

    /// White's equities with the cube in the centre, with White and with Black, in a position that one
    /// turn has led to. Its player may still double. `None` if there is a right to castle.
    pub fn equities(&self, position: &Position) -> Option<[f64; 3]> {
        let board = Some(position.board()).filter(|board| board.castling() == 0)?;
        // Bare kings are never swapped, whoever had the third man.
        let swapped = self.swapped && men_of(board).next().is_some();
        let lead =
            |place: usize| Some(f64::from(self.tables[place].leads(board)?[board.turn().index()]));
        let [white, black] = if swapped { [2, 1] } else { [1, 2] };
        Some([lead(0)?, lead(white)?, lead(black)?])
    }
}

fn solve(
    material: Material,
    needed: &[TableSet; 3],
    is_wanted: &dyn Fn(usize) -> bool,
    stop: &Stop,
) -> Option<[Table; 3]> {
    let mut known = needed.clone().map(|needed| Known::new(material, needed));
    let order = material.slices_in_order();
    let mut slices = [(); 3].map(|()| Vec::from_iter(order.iter().map(|_| Layers::default())));
    for slice in order {
        let mut sweepers = known.each_ref().map(|known| known.sweeper(slice));
        let mut layers: [Layers; 3] = Default::default();
        // A turn that has begun is played to its end, and may yet reset the clock.
        for clock in (0..CLOCKS + material.variant.moves_per_turn()).rev() {
            (!stop.is_stopped()).then_some(())?;
            let leads = sweep(&mut sweepers, clock >= CLOCKS);
            for (layers, leads) in layers.iter_mut().zip(leads).filter(|_| clock < CLOCKS) {
                layers.0.push(if is_wanted(clock) { leads } else { Vec::new() });
            }
        }
        for (place, (sweeper, layers)) in sweepers.into_iter().zip(layers).enumerate() {
            known[place].add(slice, sweeper, &layers);
            slices[place][slice] = layers;
        }
    }
    let mut slices = slices.into_iter();
    Some(known.map(|known| {
        let values = Values::Memory(slices.next().unwrap_or_default(), known.entries().begun);
        Table { material, values }
    }))
}

/// Goes one clock down, to one at which the fifty moves may be `up`, and gives the leads there.
fn sweep(sweepers: &mut [Sweeper; 3], up: bool) -> [Vec<[i16; 2]>; 3] {
    let (len, mut columns) = (sweepers[0].len, <[Columns; 3]>::default());
    let mut leads = [(); 3].map(|()| vec![[0; 2]; len]);
    sweepers.iter_mut().for_each(|it| std::mem::swap(&mut it.lanes, &mut it.former));
    for (run, start) in (0..len).step_by(RUN).enumerate() {
        let moving = [0, 1, 2].map(|place| {
            let Sweeper { graphs, former, .. } = &sweepers[place];
            graphs[run]
                .moving(former.each_ref().map(|lanes| &lanes.values[..]), &mut columns[place])
        });
        let (values, end) = (sweepers[0].graphs[run].with_cube(&moving), len.min(start + RUN));
        for (place, Sweeper { graphs, lanes, .. }) in sweepers.iter_mut().enumerate() {
            let rows = lanes.each_mut().map(|lanes| {
                let width = lanes.width();
                &mut lanes.values[start * width..end * width]
            });
            graphs[run].finish(
                values[place],
                up,
                &columns[place],
                rows,
                &mut leads[place][start..end],
            );
        }
    }
    leads
}
