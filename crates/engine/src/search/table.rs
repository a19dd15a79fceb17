//! The transposition table, which all threads share without locks.
//!
//! A slot holds a node's value and its best candidates, so that a node is expanded once and then
//! only revisited. Its first word is the key XORed with a checksum of the others: a slot torn by two
//! writers fails the check and reads as a miss.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use aleator_base::{Result, refuse};
use aleator_rules::{Move, RollSet};

use crate::eval::{Value, is_certain};
use crate::search::candidate::Candidate;

const SLOT_WORDS: usize = 32;
/// How many candidates a slot holds.
pub(super) const KEPT: usize = SLOT_WORDS - 2;
/// The slots in which a key may be.
const WAYS: usize = 2;

/// The buckets in a page of memory.
const PAGE: usize = 8;

type Slot = [AtomicU64; SLOT_WORDS];

/// How a stored value stands to the node's true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    Lower,
    Upper,
}

/// What is stored of a node besides its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableEntry {
    pub value: Value,
    pub bound: Bound,
    /// Turns for the exact search, a fractional depth for the selective one.
    pub depth: u8,
    /// Whether the candidates are all that the node has.
    pub complete: bool,
}

pub struct TranspositionTable {
    buckets: Box<[[Slot; WAYS]]>,
    /// A bit for each page that has been written in this epoch. The others are never read: that would
    /// have the system hand out a fresh page twice, and interrupt every other thread to do so.
    written: Box<[AtomicU64]>,
    /// Slots of another epoch count as empty, so that clearing takes no time.
    epoch: u16,
    /// Counts searches, so that old slots are replaced first.
    age: u8,
}

fn field(word: u64, shift: u32, bits: u32) -> u64 {
    word >> shift & ((1 << bits) - 1)
}

/// Values fill a word's top 19 bits. A certain one is stored by its distance from the node.
fn pack_value(value: Value, ply: i32) -> u64 {
    (i64::from(if is_certain(value) { value + ply * value.signum() } else { value }) << 45) as u64
}

fn unpack_value(word: u64, ply: i32) -> Value {
    let value = (word as i64 >> 45) as Value;
    if is_certain(value) { value - ply * value.signum() } else { value }
}

fn pack_candidate(candidate: &Candidate, ply: i32) -> u64 {
    u64::from(Move::code(candidate.mv))
        | candidate.rolls.0 << 15
        | u64::from(candidate.again) << 36
        | u64::from(candidate.depth) << 37
        | pack_value(candidate.value, ply)
}

fn unpack_candidate(word: u64, ply: i32) -> Candidate {
    Candidate {
        mv: Move::from_code(field(word, 0, 15) as u16),
        rolls: RollSet(field(word, 15, 21)),
        again: field(word, 36, 1) != 0,
        depth: field(word, 37, 8) as u8,
        value: unpack_value(word, ply),
    }
}

/// The second word of a slot.
#[derive(Clone, Copy)]
struct Header(u64);

impl Header {
    fn new(table: &TranspositionTable, entry: TableEntry, count: usize, ply: i32) -> Header {
        Header(
            u64::from(table.epoch)
                | u64::from(table.age) << 16
                | u64::from(entry.depth) << 24
                | (count as u64) << 32
                | (entry.bound as u64) << 37
                | u64::from(entry.complete) << 39
                | pack_value(entry.value, ply),
        )
    }

    fn epoch(self) -> u16 {
        self.0 as u16
    }

    fn age(self) -> u8 {
        (self.0 >> 16) as u8
    }

    fn count(self) -> usize {
        KEPT.min(field(self.0, 32, 5) as usize)
    }

    fn entry(self, ply: i32) -> TableEntry {
        let bound = match field(self.0, 37, 2) {
            0 => Bound::Exact,
            1 => Bound::Lower,
            _ => Bound::Upper,
        };
        let (depth, complete) = ((self.0 >> 24) as u8, field(self.0, 39, 1) != 0);
        TableEntry { value: unpack_value(self.0, ply), bound, depth, complete }
    }
}

fn mix(sum: u64, word: u64) -> u64 {
    (sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The checksum leaves the key's low bits alone, so most misses show in the first word.
const TAG_BITS: u32 = 16;

fn seal(key: u64, checksum: u64) -> u64 {
    key ^ checksum >> TAG_BITS << TAG_BITS
}

impl TranspositionTable {
    /// The system gives the memory page by page, as it is first used.
    pub fn new(megabytes: usize) -> Result<TranspositionTable> {
        let buckets = megabytes.saturating_mul((1 << 20) / size_of::<[Slot; WAYS]>()).max(1);
        let written = bytemuck::try_zeroed_slice_box(buckets.div_ceil(64 * PAGE));
        match (bytemuck::try_zeroed_slice_box(buckets), written) {
            (Ok(buckets), Ok(written)) => {
                Ok(TranspositionTable { buckets, written, epoch: 1, age: 0 })
            }
            _ => refuse!(Limit, "{megabytes} MB could not be allocated for the hash table"),
        }
    }

    /// A table for searches that store nothing.
    pub fn smallest() -> TranspositionTable {
        let (buckets, written) = (bytemuck::zeroed_slice_box(1), bytemuck::zeroed_slice_box(1));
        TranspositionTable { buckets, written, epoch: 1, age: 0 }
    }

    /// After this, searches go exactly as they would with a new table.
    pub fn clear(&mut self) {
        self.age = 0;
        self.written.iter_mut().for_each(|bits| *bits.get_mut() = 0);
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.buckets.iter_mut().flatten().for_each(|slot| *slot[1].get_mut() = 0);
            1
        });
    }

    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn index_of(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    /// The word and the bit that say whether a bucket's page has been written.
    fn mark_of(&self, index: usize) -> (&AtomicU64, u64) {
        (&self.written[index / PAGE / 64], 1 << (index / PAGE % 64))
    }

    /// The slots in which a key may be, unless they are known to be empty.
    fn bucket(&self, key: u64) -> Option<&[Slot; WAYS]> {
        let index = self.index_of(key);
        let (marks, mark) = self.mark_of(index);
        (marks.load(Relaxed) & mark != 0).then(|| &self.buckets[index])
    }

    fn header_if_tagged(&self, slot: &Slot, key: u64) -> Option<Header> {
        let header = Header(slot[1].load(Relaxed));
        let tagged = field(slot[0].load(Relaxed) ^ key, 0, TAG_BITS) == 0;
        (tagged && header.epoch() == self.epoch).then_some(header)
    }

    /// Looks up the node `ply` turns from the root, filling the empty list `candidates` on a hit.
    pub(super) fn load(
        &self,
        key: u64,
        ply: i32,
        candidates: &mut Vec<Candidate>,
    ) -> Option<TableEntry> {
        self.bucket(key)?.iter().find_map(|slot| {
            let header = self.header_if_tagged(slot, key)?;
            let mut checksum = mix(0, header.0);
            candidates.extend(slot[2..][..header.count()].iter().map(|word| {
                let word = word.load(Relaxed);
                checksum = mix(checksum, word);
                unpack_candidate(word, ply)
            }));
            if slot[0].load(Relaxed) != seal(key, checksum) {
                candidates.clear();
                return None;
            }
            Some(header.entry(ply))
        })
    }

    /// Stores a node with at most [`KEPT`] candidates.
    pub(super) fn store(&self, key: u64, ply: i32, entry: TableEntry, candidates: &[Candidate]) {
        let worth = |slot: &&Slot| {
            let header = Header(slot[1].load(Relaxed));
            let taken = header.epoch() == self.epoch;
            let other = self.header_if_tagged(slot, key).is_none();
            (other, taken.then(|| (header.age() == self.age, header.entry(0).depth)))
        };
        let slot = self.bucket(key).and_then(|bucket| bucket.iter().min_by_key(worth));
        let slot = slot.unwrap_or_else(|| {
            let index = self.index_of(key);
            let (marks, mark) = self.mark_of(index);
            marks.fetch_or(mark, Relaxed);
            &self.buckets[index][0]
        });
        let header = Header::new(self, entry, candidates.len(), ply);
        let mut checksum = mix(0, header.0);
        for (cell, candidate) in slot[2..].iter().zip(candidates) {
            let word = pack_candidate(candidate, ply);
            checksum = mix(checksum, word);
            cell.store(word, Relaxed);
        }
        slot[1].store(header.0, Relaxed);
        slot[0].store(seal(key, checksum), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::WIN;

    const ENTRY: TableEntry =
        TableEntry { value: WIN - 7, bound: Bound::Lower, depth: 200, complete: true };

    #[test]
    fn a_node_comes_back_with_its_wins_counted_from_the_new_root() {
        let table = TranspositionTable::new(1).unwrap();
        let drop = Candidate::new("N@c7".parse().ok(), RollSet(0x1f_ffff), true);
        let pass = Candidate::new(None, RollSet(1), false);
        let stored =
            [Candidate { value: -5, depth: 255, ..drop }, Candidate { value: 9 - WIN, ..pass }];
        table.store(42, 4, ENTRY, &stored);
        let mut loaded = Vec::new();
        assert_eq!(table.load(42, 1, &mut loaded), Some(TableEntry { value: WIN - 4, ..ENTRY }));
        assert_eq!(loaded, [stored[0], Candidate { value: 6 - WIN, ..pass }]);
    }

    #[test]
    fn torn_and_cleared_slots_are_misses() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store(42, 0, ENTRY, &[Candidate::new(None, RollSet(1), false)]);
        table.bucket(42).unwrap()[0][2].fetch_xor(1 << 50, Relaxed);
        assert_eq!(table.load(42, 0, &mut Vec::new()), None);
        table.store(42, 0, ENTRY, &[]);
        for _ in 0..=u16::MAX {
            table.clear();
            assert_eq!(table.load(42, 0, &mut Vec::new()), None);
        }
    }
}
