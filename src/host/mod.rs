//! What the core takes from the machine: a clock, a seed, and the files that come with Aleator.
//!
//! WebAssembly has no system behind it, so there the program that embeds us supplies all three.

#[cfg(not(target_arch = "wasm32"))]
mod system;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use system::{BundledFile, Instant, bundled_file, seed};
#[cfg(target_arch = "wasm32")]
pub use wasm::Host;
#[cfg(target_arch = "wasm32")]
pub(crate) use wasm::{BundledFile, Instant, bundled_file, seed};
