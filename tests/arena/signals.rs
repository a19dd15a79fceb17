//! Signals, which every long command handles in the same way.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Folder, RANDOM, wait_until};

/// Starts the program by way of a shell that first runs `prelude`.
fn start(folder: &Folder, prelude: &str, line: &str) -> Child {
    let script = format!("{prelude}; exec \"$ALEATOR\" {line} 2>err");
    let mut shell = folder.program("sh");
    shell.args(["-c", &script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// Waits until the program has taken over SIGTERM, or where that cannot be seen, long enough.
fn wait_for_handler(child: &Child) {
    if !cfg!(target_os = "linux") {
        return sleep(Duration::from_secs(3));
    }
    wait_until("it catches SIGTERM", || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 1 << 14 != 0
    });
}

#[test]
fn an_ignored_signal_stays_ignored_and_the_others_are_still_heeded() {
    let tournament = format!("match --variant diced {RANDOM} --games 1000000 --pgn a.pgn");
    for (line, code) in [
        (tournament.as_str(), 130),
        ("train --variant diced --out a.net", 130),
        ("play --variant chess", 130),
        ("analyse --variant diced --roll 51 --time 1h --threads 1", 0),
    ] {
        let folder = Folder::new();
        let mut child = start(&folder, "trap '' HUP INT", line);
        wait_for_handler(&child);
        folder.signal(&child, "HUP");
        folder.signal(&child, "INT");
        sleep(Duration::from_millis(300));
        assert_eq!(child.try_wait().unwrap(), None, "{line}");
        let _input = child.stdin.take();
        folder.signal(&child, "TERM");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(code), "{line}");
    }
}

#[test]
fn a_second_signal_ends_a_program_that_the_first_could_not() {
    let folder = Folder::new();
    // Nobody reads this pipe, so the match blocks in writing its games.
    let line = format!("match --variant diced {RANDOM} --games 1000000 --pgn full");
    let mut child =
        start(&folder, "mkfifo full; exec 3<>full; yes >full & sleep 1; kill $!", &line);
    wait_for_handler(&child);
    sleep(Duration::from_secs(2));
    folder.signal(&child, "TERM");
    sleep(Duration::from_millis(300));
    assert_eq!(child.try_wait().unwrap(), None);
    folder.signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
