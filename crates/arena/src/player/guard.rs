//! Ends an engine and all that it started, even when the manager is killed outright.

use std::process::{Child, Command};

/// A shell that leads the engine's process group and waits on a pipe from the manager. When the
/// pipe closes, by a drop or by the manager's death, the shell kills the group.
///
/// The separate group also keeps a terminal's Ctrl-C from the engine, where it would look like a
/// crash. With no such shell, as on Windows, an engine is left to notice the end of its input.
pub(super) struct Guard(Option<Child>);

impl Guard {
    /// Starts a guard, and arranges that `engine` will run under it.
    #[cfg(unix)]
    pub fn over(engine: &mut Command) -> Guard {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        if let Ok(shell) = &shell {
            engine.process_group(shell.id().cast_signed());
        }
        Guard(shell.ok())
    }

    #[cfg(not(unix))]
    pub fn over(_engine: &mut Command) -> Guard {
        Guard(None)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            // Waiting closes the pipe first.
            let _ = shell.wait();
        }
    }
}
