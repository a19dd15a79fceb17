//! Clients written in Python.

use std::process::Command;

/// Runs a script of this project with the engine's path as its argument.
fn python(script: &str) -> String {
    let mut command = Command::new("python3");
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-W", "error", script]);
    let output = command.arg(env!("CARGO_BIN_EXE_aleator")).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{complaints}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_plays_a_game_with_no_warning() {
    let result = python("tests/protocol/python_chess.py");
    assert!(["1-0", "0-1", "1/2-1/2"].contains(&result.trim()), "{result}");
}
