//! A first layer, updated by differences.
//!
//! It keeps the inputs and sums of the last position that it saw from each view. The next is usually
//! a sibling, so adding and taking away the rows that differ is a small part of the work, and the
//! search need not tell it of moves.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u16x32, u64x4};

use super::inputs::{Inputs, MAX_PLANES, Planes, View};
use super::{BLOCK, Block, LANE, SUM_ONE};

/// A block's products, two to a number, so that one broadcast feeds a multiply-and-add of pairs.
pub(super) type Products = [[i32; LANE / 2]; 2];

/// More than a position has active inputs.
const MAX_ROWS: usize = 1024;

/// The rows that a position adds to the last one, or takes from it.
#[derive(Clone)]
struct Rows {
    rows: [u16; MAX_ROWS],
    len: usize,
}

impl Rows {
    /// A plane seldom changes in more than two inputs, and a branch for each would be mispredicted.
    /// So two are always written, and `len` says how many count.
    #[inline(always)]
    fn extend(rows: &mut [u16; MAX_ROWS], len: &mut usize, origin: u16, mut bits: u64) {
        let mut place = *len;
        *len += bits.count_ones() as usize;
        loop {
            for _ in 0..2 {
                rows[place % MAX_ROWS] = origin ^ bits.trailing_zeros() as u16;
                (place, bits) = (place + 1, bits & bits.wrapping_sub(1));
            }
            if bits == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.len].iter().map(|&row| usize::from(row))
    }
}

#[derive(Clone)]
struct Seen {
    planes: Planes,
    origins: [u16; MAX_PLANES],
    sums: Vec<Block>,
}

#[derive(Clone)]
pub(super) struct Accumulator {
    seen: Vec<Seen>,
    changes: Box<[Rows; 2]>,
    products: Vec<Products>,
}

impl Accumulator {
    /// Each of `columns` has one block of every row, and last of the biases.
    pub fn new(inputs: Inputs, columns: &[Vec<Block>]) -> Accumulator {
        let nothing = |view: View| Seen {
            planes: Planes::default(),
            origins: std::array::from_fn(|plane| view.origin(plane) as u16),
            sums: columns.iter().map(|column| column[inputs.count()]).collect(),
        };
        Accumulator {
            seen: inputs.views().map(nothing).collect(),
            changes: Box::new([(); 2].map(|()| Rows { rows: [0; MAX_ROWS], len: 0 })),
            products: vec![Products::default(); columns.len()],
        }
    }

    /// Lists the rows that differ from the last position with the same view.
    #[inline(always)]
    pub fn compare<S: Simd>(&mut self, simd: S, view: View, planes: &Planes) {
        let seen = &mut self.seen[view.number()];
        let (new, old) = (planes.as_flattened(), seen.planes.as_flattened_mut());
        let mut same = 0;
        for (index, (new, old)) in new.as_chunks().0.iter().zip(old.as_chunks().0).enumerate() {
            let (new, old) = (u64x4::load_array_ref(simd, new), u64x4::load_array_ref(simd, old));
            same |= new.simd_eq(old).to_bitmask() << (4 * index);
        }
        let mut differing = same ^ (!0 >> (64 - MAX_PLANES));
        let ([added, removed], mut lens) = (&mut *self.changes, [0; 2]);
        while differing != 0 {
            let plane = differing.trailing_zeros() as usize;
            differing &= differing - 1;
            let (new, origin) = (new[plane], seen.origins[plane]);
            let old = std::mem::replace(&mut old[plane], new);
            Rows::extend(&mut added.rows, &mut lens[0], origin, new & !old);
            Rows::extend(&mut removed.rows, &mut lens[1], origin, old & !new);
        }
        [added.len, removed.len] = lens;
    }

    /// Brings the sums up to date after [`Accumulator::compare`], clips them and multiplies them in
    /// pairs. Sums wrap, so a network with absurd weights plays badly but the same on every kernel.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, view: View, columns: &[Vec<Block>]) -> &[Products] {
        let (sums, last_sums) = self.seen[view.number()].sums.as_chunks_mut::<2>();
        let (products, last_products) = self.products.as_chunks_mut();
        let (columns, last_column) = columns.as_chunks();
        // Two blocks fill AVX2's registers, and their rows' cache misses overlap.
        for ((sums, products), columns) in sums.iter_mut().zip(products).zip(columns) {
            update_blocks(simd, &self.changes, columns, sums, products);
        }
        if let (Some(sums), Some(products), Some(column)) = (
            last_sums.first_chunk_mut::<1>(),
            last_products.first_chunk_mut(),
            last_column.first_chunk(),
        ) {
            update_blocks(simd, &self.changes, column, sums, products);
        }
        &self.products
    }
}

#[inline(always)]
fn update_blocks<S: Simd, const N: usize>(
    simd: S,
    [added, removed]: &[Rows; 2],
    columns: &[Vec<Block>; N],
    sums: &mut [Block; N],
    products: &mut [Products; N],
) {
    let mut lanes = [[i16x32::splat(simd, 0); BLOCK / LANE]; N];
    let columns = columns.each_ref().map(|column| &column[..columns[0].len()]);
    for (lane, stored) in lanes.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *lane = i16x32::load_array_ref(simd, &stored.0);
    }
    for row in added.iter() {
        for (lanes, column) in lanes.iter_mut().zip(columns) {
            for (lane, change) in lanes.iter_mut().zip(&column[row]) {
                *lane += i16x32::load_array_ref(simd, &change.0);
            }
        }
    }
    for row in removed.iter() {
        for (lanes, column) in lanes.iter_mut().zip(columns) {
            for (lane, change) in lanes.iter_mut().zip(&column[row]) {
                *lane -= i16x32::load_array_ref(simd, &change.0);
            }
        }
    }
    for (lane, stored) in lanes.as_flattened().iter().zip(sums.as_flattened_mut()) {
        lane.store_array(&mut stored.0);
    }
    for (lanes, products) in lanes.iter_mut().zip(products) {
        // A closure here is not always inlined, and then loses the vector instructions.
        for lane in lanes.iter_mut() {
            *lane = (*lane).max(0).min(SUM_ONE) >> 2;
        }
        for (half, pairs) in products.iter_mut().enumerate() {
            let product: u16x32<S> = (lanes[half] * lanes[half + 2]).bitcast();
            ((product + 32) >> 6).bitcast::<i32x16<S>>().store_array(pairs);
        }
    }
}
