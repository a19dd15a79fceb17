//! With no subcommand: the engine on standard input and output.

use std::io::{self, IsTerminal, Write};

use crate::protocol::Link;
use crate::uci;

pub(super) fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        let greeting = "Aleator is listening for UCI commands. Type help, or quit.";
        // The protocol works without its greeting.
        let _ = writeln!(io::stderr(), "{greeting}");
    }
    let link = Link::open(io::stdin(), io::stdout())?;
    Ok(uci::run(&link)?)
}
