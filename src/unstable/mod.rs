//! Internals for this repository's benchmarks and fuzzing. Any release may change them.

pub mod bench;
pub mod fuzz;
