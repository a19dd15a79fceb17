//! The text protocol's messages, parsed and printed, and the transport that carries lines of text.
//!
//! Nothing here knows the engine. `protocol.md` is the reference.

mod command;
mod declaration;
mod go;
mod reply;
mod transport;

pub(crate) use command::{PositionArgs, Setting, Verb, first_word};
pub(crate) use declaration::Declaration;
pub(crate) use go::{Go, Task};
pub(crate) use reply::{Info, InfoScore, Reply};
pub(crate) use transport::{InputLine, Reaction, Transport, Watching};
