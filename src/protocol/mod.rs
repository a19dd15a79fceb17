//! The text protocol's messages, parsed and printed, and the link that carries lines of text.
//!
//! Nothing here knows the engine. `protocol.md` is the reference.

mod command;
mod go;
mod link;
mod reply;

pub(crate) use command::{Setting, Setup, Verb, first_word};
pub(crate) use go::{Go, Task};
pub(crate) use link::{Line, Link, Reaction, Watching};
pub(crate) use reply::{Info, Reply, Verdict};
