//! Clients that stall, and requests that are large.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use aleator::{Dice, Game, Token, Variant};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::client::Server;

#[test]
fn connections_that_never_finish_their_headers_are_closed_and_others_are_served() {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).unwrap();
    // The server has the usual limit, which these connections exceed.
    let mut command = Command::new("sh");
    let script = r#"ulimit -n 1024 && exec "$0" serve --no-open --port 0"#;
    command.args(["-c", script, env!("CARGO_BIN_EXE_aleator")]);
    let server = Server::run(command);
    let began = Instant::now();
    let stall = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\nHost: local").unwrap();
        stream
    };
    let mut stalled: Vec<TcpStream> = (0..1100).map(stall).collect();
    assert_eq!(server.get("/").status, 200);
    stalled[0].set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stalled[0].read_to_end(&mut Vec::new()).expect("the server closes the connection");
    assert!((20..40).contains(&began.elapsed().as_secs()), "{:?}", began.elapsed());
}

/// Ordinary chess that goes on for hundreds of moves, as tokens.
fn long_game() -> String {
    let variant = Variant::Chess;
    let roll = variant.rolls()[0];
    let (mut game, mut dice, mut text) = (Game::new(variant), Dice::new(1), String::new());
    loop {
        let mut moves = game.position().legal_moves(roll);
        let shuffle = (0..4).map(|_| dice.roll(Variant::SixSpells).faces().sum::<u8>());
        let turn = shuffle.fold(0, |sum, face| 6 * sum + usize::from(face)) % moves.len();
        moves.rotate_left(turn);
        // Moving no pawn and taking nothing, for as long as the rules allow, makes it last.
        let is_due = game.steps().len() % 120 == 119;
        moves.sort_by_key(|&mv| {
            game.play(Token { roll, mv: Some(mv) }).unwrap();
            let resets = game.position().to_string().split(' ').nth(4) == Some("0");
            let key = (game.outcome().is_some(), resets != is_due);
            game.undo();
            key
        });
        game.play(Token { roll, mv: Some(moves[0]) }).unwrap();
        if game.outcome().is_some() || game.steps().len() > 4100 {
            return text;
        }
        text += &format!("{} ", moves[0]);
    }
}

#[test]
fn an_import_takes_memory_in_proportion_to_its_size() {
    let game = format!("[Variant \"Chess\"]\n\n{}*\n\n", long_game());
    let file = game.repeat(200);
    assert!(file.len() > 3 << 20, "only {} bytes", file.len());
    let server = Server::start();
    let before = server.peak_memory();
    let answer = server.post("import", file.as_bytes()).text();
    assert_eq!(answer.matches("\"steps\"").count(), 200, "{}", &answer[..300]);
    let used = server.peak_memory() - before;
    println!("{used} bytes for a request of {}", file.len());
    assert!(used < 20 * file.len(), "{used} bytes for a request of {}", file.len());
}
