//! `aleator serve`.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use anyhow::Context;
use include_dir::{Dir, include_dir};

use super::common::{note, warn};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/src");

/// The browser keeps games under the page's address, so the port should not change between runs.
const DEFAULT_PORT: u16 = 3636;

const EXAMPLES: &str = "\
Examples:
  aleator serve                          Open the board in your browser
  aleator serve --port 8000 --no-open    Only print the address";

/// Play, analyse and review games in the browser
///
/// Serves a board to this machine alone, and prints its address. It needs no internet. Games are
/// kept by the browser, so the server can be stopped with Ctrl-C and started again at any time.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The port to listen on, or 0 for any free one [default: 3636]
    #[arg(long)]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let port = args.port.unwrap_or(DEFAULT_PORT);
    let (listener, has_moved) = match bind(port) {
        Err(error) if args.port.is_none() && error.kind() == ErrorKind::AddrInUse => {
            (bind(0), true)
        }
        bound => (bound, false),
    };
    let listener = listener
        .with_context(|| format!("cannot listen on port {port} (--port chooses another)"))?;

    let url = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "{url}")?;
    if has_moved {
        warn(format_args!(
            "port {port} is in use, perhaps by another aleator serve. The browser keeps games by \
             port: those played here come back only with the same --port"
        ));
    }
    note("The board is ready. Ctrl-C stops the server.");
    if !args.no_open {
        // Some browsers do not return until they are closed.
        thread::spawn(move || {
            if let Err(error) = open::that(&url) {
                warn(format_args!("could not open a browser ({error}): go to {url} yourself"));
            }
        });
    }
    Ok(aleator_web::server::serve(listener, |name| Some(PAGE.get_file(name)?.contents()))?)
}
