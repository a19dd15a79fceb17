//! With no subcommand: the engine on standard input and output.

use std::io::{self, IsTerminal};

use super::common::note;
use crate::protocol::Link;
use crate::{uci, xboard};

pub(super) fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        note("Aleator is listening for UCI commands. Type help, or quit.");
    }
    let link = Link::open(io::stdin(), io::stdout())?;
    Ok(if link.next_is("xboard") { xboard::run(&link) } else { uci::run(&link) }?)
}
