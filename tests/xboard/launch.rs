//! `aleator xboard`, where there is no XBoard.

use std::process::Command;

#[test]
fn says_how_to_install_xboard() {
    let empty = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    let output = command.args(["xboard", "--variant", "diced"]).env("PATH", empty.path()).output();
    let output = output.unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("apt install xboard"));
}
