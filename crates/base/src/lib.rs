//! What every part of Aleator needs and that has nothing to do with chess.

mod duration;
mod error;
pub mod files;
pub mod host;
mod lines;
mod shard;
mod stop;
mod sync;
mod text;

pub use duration::parse_duration;
pub use error::{Error, ErrorKind, Result, quoted};
pub use lines::{Line, LineEnd, Lines};
pub use shard::Shard;
pub use stop::Stop;
pub use sync::{Idle, lock};
pub use text::{counted, is_unseen, listed, printable};
