//! Finished tables, and looking a board up in them.

use std::sync::Arc;

use aleator_rules::multi_move::TurnState;
use aleator_rules::{Board, Color, Piece};

use super::file::TableFile;
use super::leads::{CLOCKS, Lanes, Layers, Leads, unstore};
use super::material::{Material, men_of};
use crate::eval::{ONE, Value};

/// The most men that a table has.
const MAX_MEN: u32 = 4;

/// One ending's values.
pub(super) struct Table {
    pub material: Material,
    pub values: Values,
}

pub(super) enum Values {
    /// Each slice's leads, and where a turn has several moves each side's lanes at clock 0.
    Memory(Vec<Layers>, Vec<[Lanes; 2]>),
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

    /// The same where a turn has several moves, before the first of them.
    #[inline(always)]
    pub fn value_of_turn(&self, state: &TurnState) -> Option<Value> {
        let is_near = !self.is_empty() && state.occupied().len() < MAX_MEN;
        if is_near { self.look_up(&state.board()) } else { None }
    }

    /// The endings that it has, by name.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|table| table.material.to_string()).collect()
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
        if board.pieces(Piece::King).len() < 2 {
            return None;
        }
        let (material, swapped) = Material::new(any.material.variant, men_of(board))?;
        Some((self.0.iter().find(|table| table.material == material)?, swapped))
    }

    /// The lanes and the row that value a board at clock 0 for a `mover` who may have dice left.
    pub(super) fn begun(&self, board: &Board, mover: Color) -> Option<(&Lanes, usize)> {
        let (table, swapped) = self.table_for(board)?;
        let Values::Memory(_, begun) = &table.values else { return None };
        let (index, len) = (table.material.index(board, swapped), table.material.slice_len());
        Some((&begun.get(index / len)?[mover.index() ^ usize::from(swapped)], index % len))
    }

    pub(super) fn leads(&self, board: &Board) -> Option<Leads> {
        let (table, swapped) = self.table_for(board)?;
        let clock = Some(usize::from(board.halfmove_clock)).filter(|&clock| clock < CLOCKS)?;
        let index = table.material.index(board, swapped);
        let [white, black] = match &table.values {
            Values::Memory(slices, _) => {
                let len = slices[0].at(clock).len();
                slices[index / len].at(clock)[index % len]
            }
            Values::File(file) => file.leads(index, clock)?,
        }
        .map(unstore);
        Some(if swapped { [-black, -white] } else { [white, black] })
    }
}
