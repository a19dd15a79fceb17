//! The host where there is an operating system.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
pub(crate) use std::time::Instant;

/// A file that is built into the program.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BundledFile(pub &'static [u8]);

impl BundledFile {
    pub fn bytes(self) -> Cow<'static, [u8]> {
        Cow::Borrowed(self.0)
    }
}

/// The [`BundledFile`] at a path from the crate's root.
macro_rules! bundled_file {
    ($path:literal) => {
        $crate::host::BundledFile(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))
    };
}
pub(crate) use bundled_file;

pub(crate) fn seed() -> u64 {
    RandomState::new().hash_one(0u8)
}
