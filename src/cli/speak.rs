//! With no subcommand: the engine on standard input and output.

use std::io::{self, IsTerminal};

use super::common::note;
use crate::protocol::Transport;
use crate::{uci, xboard};

pub(super) fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        note("Aleator is listening for UCI commands. Type help, or quit.");
    }
    let transport = Transport::open(io::stdin(), io::stdout())?;
    Ok(if transport.next_is("xboard") { xboard::run(&transport) } else { uci::run(&transport) }?)
}
