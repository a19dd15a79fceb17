//! The fuzzer's way into the reader of table files.

use std::io::Cursor;

use super::file::TableFile;
use super::leads::CLOCKS;

/// A file for king and queen against king either opens and can be looked into, or is refused.
pub fn table(bytes: &[u8]) -> bool {
    let material = "KQvK".parse().expect("that is an ending");
    let Ok(file) = TableFile::open(Box::new(Cursor::new(bytes.to_vec())), material) else {
        return false;
    };
    let readable = (0..material.boards())
        .step_by(61)
        .filter(|&index| file.leads(index, index % CLOCKS).is_some());
    // The first layer is in memory, whatever has happened to the blocks.
    assert!(readable.count() > 0);
    let (body, checksum) = bytes.split_last_chunk().expect("it has a footer");
    assert_eq!(file.verify().is_ok(), crc32fast::hash(body).to_le_bytes() == *checksum);
    true
}
