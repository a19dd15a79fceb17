//! Engines that misbehave: shell scripts round the real one.

use crate::support::{Folder, Said, wait_until};

/// An engine whose `go` runs `mischief` in the first game, and which is sound from then on.
fn naughty(folder: &Folder, mischief: &str) {
    let script = format!(
        r#"[ -e done ] && exec "$ALEATOR"
        while read -r line; do case $line in
            uci) echo uciok;;
            isready) echo readyok;;
            quit) exit;;
            go*) : >done; {mischief};;
        esac; done"#
    );
    folder.write("naughty.sh", script);
}

fn match_line(limits: &str) -> String {
    let engines =
        format!("--engine name=bad cmd=sh arg=naughty.sh depth=1 {limits} --engine proto=random");
    format!("match --variant sixspells {engines} --games 2 --seed 1 --pgn a.pgn --json")
}

/// Checks that the first game is lost in this way, and that the second is played properly.
fn loses_once(mischief: &str, limits: &str, reason: &str, cause: &str) {
    let folder = Folder::new();
    naughty(&folder, mischief);
    let said = folder.run(&match_line(limits));
    let games = folder.games("a.pgn");
    assert_eq!((games[0].tag("Result"), games[0].tag("Termination")), ("0-1", reason));
    assert!(games[0].tag("TerminationDetails").contains(cause), "{}", games[0].0);
    assert!(said.err.contains("game 1: bad ") && said.err.contains(cause), "{}", said.err);
    assert_eq!(said.json()["endings"][reason]["losses"], 1);
    assert_eq!(games[1].tag("TerminationDetails"), "");
}

#[test]
fn a_crash_loses_one_game() {
    loses_once("echo 'out of cheese' >&2; sleep 1; exit 3", "", "fault", "saying 'out of cheese'");
    loses_once("kill -9 $$", "", "fault", "crashed");
}

#[test]
fn an_illegal_move_loses_one_game() {
    for answer in ["e2e5", "0000", "(none)", ""] {
        let cause = format!("illegal move '{answer}'");
        loses_once(&format!("echo 'bestmove {answer}'"), "", "fault", &cause);
    }
    loses_once(r#"printf 'bestmove \377"]\033\n'"#, "", "fault", "illegal move");
}

#[test]
fn a_hang_loses_one_game() {
    loses_once("sleep 1000", "timeout=3", "fault", "hung: no bestmove within 3.000 s");
}

#[test]
fn endless_chatter_is_a_hang_too() {
    loses_once("while :; do echo info; sleep 0.01; done", "st=1 timemargin=2000", "fault", "hung");
}

#[test]
fn a_late_move_loses_on_time() {
    loses_once(
        "read -r stop; echo bestmove e2e4",
        "tc=2+1 timemargin=1000",
        "time",
        "margin of 1000 ms",
    );
}

#[test]
fn a_move_within_the_margin_counts_and_its_time_is_reported() {
    let folder = Folder::new();
    let delay = r#"while read -r line; do
        case $line in go*) [ -e done ] || sleep 0.5; : >done;; esac; echo "$line"
    done | "$ALEATOR""#;
    folder.write("naughty.sh", delay);
    folder.run(&match_line("st=0.001 timemargin=60000"));
    let game = &folder.games("a.pgn")[0];
    assert_eq!(game.tag("TerminationDetails"), "");
    assert!(game.tag("WhiteSeconds").parse::<f64>().unwrap() >= 0.5);
}

#[test]
fn a_program_that_is_no_engine_is_an_error() {
    let folder = Folder::new();
    for (script, cause) in [("exit 1", "engine 'bad': crashed"), ("cat", "no uciok within 1.000 s")]
    {
        folder.write("naughty.sh", script);
        folder.refuse(&match_line("timeout=1"), cause);
    }
}

#[test]
fn no_process_outlives_the_manager() {
    let folder = Folder::new();
    assert!(folder.program("mkfifo").arg("alive").status().unwrap().success());
    // The engine and its child ignore their input, and hold a pipe open for as long as they live.
    naughty(&folder, "trap '' HUP INT TERM; exec 3>alive; sleep 1000 & : >holding; sleep 1000");
    let mut manager = folder.spawn(&match_line(""));
    let path = folder.path("alive");
    let watcher = std::thread::spawn(move || std::fs::read(path).unwrap());
    wait_until("the engine hangs", || folder.path("holding").exists());
    assert!(!watcher.is_finished());
    manager.kill().unwrap();
    manager.wait().unwrap();
    wait_until("the engine and its child are gone", || watcher.is_finished());
}

#[test]
fn an_engine_that_can_no_longer_be_started_stops_the_match() {
    let folder = Folder::new();
    naughty(&folder, "rm shell; exit");
    std::os::unix::fs::symlink("/bin/sh", folder.path("shell")).unwrap();
    let output = folder.spawn(&match_line("cmd=./shell")).wait_with_output().unwrap();
    assert!(Said::from(output, 2).err.contains("game 2: engine 'bad': cannot be started"));
    assert_eq!(folder.games("a.pgn").len(), 1);
}
