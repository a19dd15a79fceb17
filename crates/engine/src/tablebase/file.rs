//! A table's file. `docs/formats.md` describes the format.
//!
//! A search from outside an ending enters it by a capture or a promotion, at clock 0, so that layer
//! is held in memory. The other clocks are read a small block at a time.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use aleator_base::lock;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use rayon::prelude::*;

use super::leads::{CLOCKS, Layers, Stored};
use super::material::Material;

const MAGIC: &[u8; 8] = b"ALEATTAB";
const VERSION: u16 = 1;
/// Where the header has the ending's name.
const NAME: Range<usize> = 11..16;
/// The summary's place, and the checksum.
const FOOTER_BYTES: u64 = 8;
/// The boards in a block.
const BLOCK: usize = 64;
/// Past clock 0 a stored lead is rounded to a multiple of this, which moves it by 0.012 points.
const STEP: i32 = 16;
/// Stands for a change too large for a byte, which follows in two.
const ESCAPE: i8 = i8::MIN;
/// The most bytes in a block, packed or not.
const MAX_BLOCK_BYTES: usize = 3 * 2 * BLOCK * CLOCKS;
const COMPRESSION: u8 = 1;

/// The rules of a game that is not built in are known by their identity, which follows.
fn header(material: Material) -> Vec<u8> {
    let (name, variant) = (format!("{material:5}"), material.variant);
    let identity =
        Vec::from_iter((!variant.is_built_in()).then(|| variant.identity().to_le_bytes()));
    [MAGIC, &VERSION.to_le_bytes()[..], &[variant.code()], name.as_bytes(), identity.as_flattened()]
        .concat()
}

/// Writes each lead as the change in its slope from clock to clock, which is nearly always tiny.
fn encode(layers: &Layers, first: usize) -> Vec<u8> {
    let mut curves = [[0; CLOCKS - 1]; 2 * BLOCK];
    for (clock, layer) in (1..CLOCKS).map(|clock| layers.at(clock)).enumerate() {
        for (curve, &lead) in curves.iter_mut().zip(layer[first..][..BLOCK].as_flattened()) {
            curve[clock] = (i32::from(lead) + STEP / 2).div_euclid(STEP);
        }
    }
    let mut bytes = Vec::with_capacity(MAX_BLOCK_BYTES);
    for curve in &curves {
        let (mut last, mut slope) = (0, 0);
        for (clock, &lead) in curve.iter().enumerate() {
            let change = lead - last - slope;
            match i8::try_from(change) {
                Ok(small) if small != ESCAPE => bytes.push(small as u8),
                _ => bytes.extend([ESCAPE as u8].into_iter().chain((change as i16).to_le_bytes())),
            }
            (last, slope) = (lead, if clock == 0 { 0 } else { lead - last });
        }
    }
    compress_to_vec_zlib(&bytes, COMPRESSION)
}

/// A block's changes of slope, board by board.
fn unpack(packed: &[u8]) -> Option<Vec<i32>> {
    let mut bytes = decompress_to_vec_zlib_with_limit(packed, MAX_BLOCK_BYTES).ok()?.into_iter();
    let changes = std::iter::from_fn(|| match bytes.next()? as i8 {
        ESCAPE => Some(i16::from_le_bytes([bytes.next()?, bytes.next()?]).into()),
        small => Some(i32::from(small)),
    });
    Some(changes.collect())
}

/// The leads of one of a block's boards, at a clock above 0.
fn decode(changes: &[i32], board: usize, clock: usize) -> Option<Stored> {
    let both = changes.get(2 * board * (CLOCKS - 1)..)?;
    let lead = |side: usize| {
        let (first, later) = both.get(side * (CLOCKS - 1)..)?.get(..clock)?.split_first()?;
        let step = |(lead, slope), change: &i32| (lead + slope + change, slope + change);
        i16::try_from(later.iter().fold((*first, 0), step).0.checked_mul(STEP)?).ok()
    };
    Some([lead(0)?, lead(1)?])
}

/// Packs a table as its slices are finished. The largest is far below the 4 GB that a place can say.
pub(super) struct TableWriter {
    material: Material,
    bytes: Vec<u8>,
    /// Each block's place and length.
    blocks: Vec<[u32; 2]>,
}

impl TableWriter {
    pub fn new(material: Material) -> TableWriter {
        let blocks = vec![[0; 2]; material.boards() / BLOCK];
        TableWriter { material, bytes: header(material), blocks }
    }

    pub fn add_slice(&mut self, slice: usize, layers: &Layers) {
        let count = self.material.slice_len() / BLOCK;
        let packed: Vec<_> =
            (0..count).into_par_iter().map(|n| encode(layers, n * BLOCK)).collect();
        for (span, block) in self.blocks[slice * count..].iter_mut().zip(packed) {
            *span = [self.bytes.len() as u32, block.len() as u32];
            self.bytes.extend(block);
        }
    }

    /// The whole file. `first` is the layer of clock 0.
    pub fn finish(self, first: &[Stored]) -> Vec<u8> {
        let spans = self.blocks.as_flattened().iter().flat_map(|number| number.to_le_bytes());
        let leads = first.as_flattened().iter().flat_map(|lead| lead.to_le_bytes());
        let (place, mut bytes) = (self.bytes.len() as u32, self.bytes);
        bytes.extend(compress_to_vec_zlib(&spans.chain(leads).collect::<Vec<_>>(), COMPRESSION));
        bytes.extend(place.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

pub(super) trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// A table open for reading.
pub(super) struct TableFile {
    source: Mutex<Box<dyn Source>>,
    blocks: Vec<[u32; 2]>,
    first: Vec<Stored>,
    /// The last block that was read, unpacked. It has the weakest man on every square.
    latest: Mutex<Option<(usize, Arc<Vec<i32>>)>>,
    /// Whether the checksum of the whole matches, once that has been looked at.
    whole: OnceLock<bool>,
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged or cut short")
}

fn read_at(source: &mut dyn Source, place: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    source.seek(SeekFrom::Start(place))?;
    source.read_exact(&mut bytes).map(|()| bytes)
}

impl TableFile {
    /// Reads and checks the part that is kept in memory.
    pub fn open(mut source: Box<dyn Source>, material: Material) -> io::Result<TableFile> {
        let end = source.seek(SeekFrom::End(0))?.saturating_sub(FOOTER_BYTES);
        let wanted = header(material);
        let found = read_at(&mut source, 0, wanted.len()).map_err(|_| damaged())?;
        let version = u16::from_le_bytes([found[8], found[9]]);
        let fault = match () {
            _ if !found.starts_with(MAGIC) => Some("it is not an Aleator table".to_owned()),
            _ if version != VERSION => {
                Some(format!("it has format {version}, and this release reads format {VERSION}"))
            }
            _ if found[NAME] != wanted[NAME] => Some("it is for another ending".to_owned()),
            _ => (found != wanted).then(|| "it is for a game with other rules".to_owned()),
        };
        fault.map_or(Ok(()), |fault| Err(io::Error::other(fault)))?;

        let place = u32::from_le_bytes(read_at(&mut source, end, 4)?.as_chunks().0[0]).into();
        let spans = 8 * (material.boards() / BLOCK);
        let size = spans + 4 * material.boards();
        let length = end.checked_sub(place).filter(|&length| length < 2 * size as u64);
        let packed = read_at(&mut source, place, length.ok_or_else(damaged)? as usize)?;
        let summary = decompress_to_vec_zlib_with_limit(&packed, size).ok();
        let summary = summary.filter(|summary| summary.len() == size).ok_or_else(damaged)?;
        let (spans, leads) = summary.split_at(spans);
        let spans = spans.as_chunks().0.as_chunks().0.iter();
        let leads = leads.as_chunks().0.as_chunks().0.iter();
        Ok(TableFile {
            source: Mutex::new(source),
            blocks: spans.map(|span| span.map(u32::from_le_bytes)).collect(),
            first: leads.map(|leads| leads.map(i16::from_le_bytes)).collect(),
            latest: Mutex::default(),
            whole: OnceLock::new(),
        })
    }

    fn with_source<T>(&self, job: impl FnOnce(&mut dyn Source) -> T) -> T {
        job(&mut **lock(&self.source))
    }

    pub fn is_verified(&self) -> bool {
        self.whole.get().is_some()
    }

    /// Checks every byte, the first time that it is called.
    pub fn verify(&self) -> io::Result<()> {
        const CHUNK: u64 = 1 << 20;
        let matches = || -> io::Result<bool> {
            let end = self.with_source(|source| source.seek(SeekFrom::End(-4)))?;
            let read = |place, length| self.with_source(|s| read_at(s, place, length as usize));
            let mut checksum = crc32fast::Hasher::new();
            for place in (0..end).step_by(CHUNK as usize) {
                checksum.update(&read(place, CHUNK.min(end - place))?);
            }
            Ok(read(end, 4)? == checksum.finalize().to_le_bytes())
        };
        self.whole.get_or_init(|| matches().unwrap_or(false)).then_some(()).ok_or_else(damaged)
    }

    /// `None` if the block cannot be read, or fails its own checksum.
    pub fn leads(&self, index: usize, clock: usize) -> Option<Stored> {
        if clock == 0 {
            return Some(self.first[index]);
        }
        let block = index / BLOCK;
        let known = lock(&self.latest).clone().filter(|latest| latest.0 == block);
        let changes = known.map(|latest| latest.1).or_else(|| self.read_block(block))?;
        decode(&changes, index % BLOCK, clock)
    }

    fn read_block(&self, block: usize) -> Option<Arc<Vec<i32>>> {
        let [place, length] = self.blocks[block];
        let length = (length as usize).min(MAX_BLOCK_BYTES);
        let packed = self.with_source(|source| read_at(source, place.into(), length)).ok()?;
        let changes = Arc::new(unpack(&packed)?);
        *lock(&self.latest) = Some((block, changes.clone()));
        Some(changes)
    }
}
