//! The text protocol's messages, parsed and printed, and the transport that carries lines of text.
//!
//! Nothing here knows the engine. `protocol.md` is the reference.

mod command;
mod declaration;
mod engine_line;
mod go;
mod reply;
mod transport;

pub(crate) use command::{
    Command, PositionCommand, Setting, SplitCommand, Verb, first_word, split_command,
};
pub(crate) use declaration::Declaration;
pub(crate) use engine_line::{EngineLine, MainLine, UciScore};
pub(crate) use go::{Go, MAX_DEPTH_ASKED, Task};
pub(crate) use reply::{BEST_MOVE, Info, InfoScore, READY_OK, Reply, RolloutInfo, UCI_OK};
pub(crate) use transport::{InputLine, Reaction, Transport};
