//! What is taken from the machine: a clock and a seed.
//!
//! WebAssembly has no system behind it, so there the program that embeds us supplies both, and the
//! networks too.

#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(not(target_arch = "wasm32"))]
pub use std::time::Instant;

#[cfg(target_arch = "wasm32")]
pub use wasm::{Host, Instant, file, seed};

/// A number that differs from one run to the next.
#[cfg(not(target_arch = "wasm32"))]
pub fn seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0u8)
}
