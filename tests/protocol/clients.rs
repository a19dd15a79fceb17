//! Clients written in Python.

use std::process::Command;

/// Runs a script of this project with the engine's path as its first argument.
fn python(script: &str, arguments: &[&str]) -> String {
    let mut command = Command::new("python3");
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-W", "error", script]);
    let output = command.arg(env!("CARGO_BIN_EXE_aleator")).args(arguments).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{complaints}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Python"]
fn the_example_client_plays_whole_games() {
    for variant in ["sixspells", "diced", "threedice"] {
        for seed in ["1", "2", "3"] {
            let output = python("examples/client.py", &[variant, seed]);
            let (tokens, result) = output.trim().split_once('\n').unwrap();
            let mut game = aleator::Game::new(variant.parse().unwrap());
            tokens.split_whitespace().for_each(|token| game.play_text(token).unwrap());
            assert_eq!(game.outcome().unwrap().to_string(), result);
        }
    }
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_plays_a_game_with_no_warning() {
    let result = python("tests/protocol/python_chess.py", &[]);
    assert!(["1-0", "0-1", "1/2-1/2"].contains(&result.trim()), "{result}");
}
