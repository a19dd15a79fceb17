//! The text protocol's messages, parsed and printed.
//!
//! Nothing here knows the engine. `protocol.md` is the reference.

mod command;
mod declaration;
mod engine_line;
mod go;
mod reply;

pub(crate) use command::split_command;
pub use command::{Command, PositionCommand, Setting, SplitCommand, Verb, first_word};
pub use declaration::{Declaration, USES_LIMITS};
pub use engine_line::{EngineLine, MainLine, UciScore};
pub use go::{Go, MAX_DEPTH_ASKED, Task};
pub use reply::{BEST_MOVE, Info, InfoScore, READY_OK, Reply, RolloutInfo, UCI_OK};
