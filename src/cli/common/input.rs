//! The files that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use aleator_base::printable;
use anyhow::{Context, bail};

/// What messages call the input at `path`.
pub(in crate::cli) fn input_name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        printable(&path.to_string_lossy()).into_owned()
    }
}

/// Opens a file, or standard input for `-`.
pub(in crate::cli) fn open_input(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    aleator_base::files::check_not_stdout(path)?;
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        bail!("cannot read {}: it is a directory", input_name(path));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", input_name(path)))?;
    Ok(Box::new(file))
}
