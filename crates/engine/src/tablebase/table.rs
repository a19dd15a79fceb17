//! Finished tables, and looking a board up in them.

use std::sync::Arc;

use aleator_rules::Board;

use super::file::TableFile;
use super::leads::{CLOCKS, Layers, Leads, unstore};
use super::material::{Material, men_of};
use crate::eval::{ONE, Value};

/// The most men that a table has.
pub(super) const MAX_MEN: u32 = 4;

/// One ending's values.
pub(super) struct Table {
    pub material: Material,
    pub values: Values,
}

pub(super) enum Values {
    Memory(Layers),
    File(TableFile),
}

/// The tables that one search looks positions up in. They are all of one variant.
#[derive(Clone, Default)]
pub struct TableSet(pub(super) Vec<Arc<Table>>);

impl TableSet {
    pub const NONE: &'static TableSet = &TableSet(Vec::new());

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the other set may value some position differently.
    pub fn differs_from(&self, other: &TableSet) -> bool {
        !self.0.iter().map(Arc::as_ptr).eq(other.0.iter().map(Arc::as_ptr))
    }

    /// Whether one of the tables is for the men on this board.
    pub fn covers(&self, board: &Board) -> bool {
        self.table_for(board).is_some()
    }

    /// The mover's exact value before the roll. Tables do not hold positions with a right to
    /// castle or to capture en passant, or after a failed roll: a search one turn deep gives those.
    #[inline(always)]
    pub fn value(&self, board: &Board) -> Option<Value> {
        if self.is_empty() { None } else { self.look_up(board) }
    }

    #[inline(never)]
    fn look_up(&self, board: &Board) -> Option<Value> {
        if board.castling() != 0 || board.en_passant().is_some() || board.failed_rolls > 0 {
            return None;
        }
        let [white, black] = self.leads(board)?;
        Some((board.turn().pick(white, -black) * ONE as f32) as Value)
    }

    fn table_for(&self, board: &Board) -> Option<(&Table, bool)> {
        let any = self.0.first().filter(|_| board.occupied().len() <= MAX_MEN)?;
        let (material, swapped) = Material::new(any.material.variant, men_of(board))?;
        Some((self.0.iter().find(|table| table.material == material)?, swapped))
    }

    pub(super) fn leads(&self, board: &Board) -> Option<Leads> {
        let (table, swapped) = self.table_for(board)?;
        let clock = Some(usize::from(board.halfmove_clock)).filter(|&clock| clock < CLOCKS)?;
        let index = table.material.index(board, swapped);
        let [white, black] = match &table.values {
            Values::Memory(layers) => layers[clock][index],
            Values::File(file) => file.leads(index, clock)?,
        }
        .map(unstore);
        Some(if swapped { [-black, -white] } else { [white, black] })
    }
}
