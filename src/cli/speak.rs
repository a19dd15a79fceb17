//! With no subcommand: the engine on standard input and output.

use std::io::{self, IsTerminal};

use aleator_protocol::{Transport, uci, xboard};

use super::common::note;

pub(super) fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        note("Aleator is listening for UCI commands. Type help, or quit.");
    }
    let transport = Transport::open(io::stdin(), io::stdout())?;
    Ok(if transport.next_is("xboard") { xboard::run(&transport) } else { uci::run(&transport) }?)
}
