//! The engine's side of the board in the browser: its requests, and a server for them.

mod api;
#[cfg(feature = "server")]
pub mod server;

pub use api::*;
