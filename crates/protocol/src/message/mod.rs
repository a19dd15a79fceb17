//! The text protocol's messages, parsed and printed.
//!
//! Nothing here runs the engine. `protocol.md` is the reference.

mod command;
mod declaration;
mod engine_line;
mod go;
mod reply;

pub use command::{Command, PositionCommand, Setting, first_word};
pub(crate) use command::{SplitCommand, Verb, split_command};
pub use declaration::{Declaration, USES_LIMITS};
pub use engine_line::{EngineLine, MainLine, UciScore};
pub use go::{Go, MAX_DEPTH_ASKED, Task};
pub use reply::{BEST_MOVE, READY_OK, UCI_OK};
pub(crate) use reply::{Info, InfoScore, Reply, RolloutInfo};
