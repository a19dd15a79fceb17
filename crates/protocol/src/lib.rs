//! Speaking to other programs: UCI with dice, and the XBoard protocol. Neither holds a rule.

mod message;
mod transport;
pub mod uci;
pub mod xboard;

pub use message::*;
pub use transport::{MAX_LINE_BYTES, Transport};
