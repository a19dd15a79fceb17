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
    let termination = if reason == "time" { "time forfeit" } else { "rules infraction" };
    assert_eq!((games[0].tag("Result"), games[0].tag("Termination")), ("0-1", termination));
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
fn a_crash_is_no_hang_even_if_a_child_holds_the_pipes() {
    loses_once(
        "exec 3<&0; sleep 1000 <&3 & exit 3",
        "timeout=1000",
        "fault",
        "crashed (exit status: 3)",
    );
    loses_once("exec 3<&0; sleep 1000 <&3 & exit 0", "timeout=3", "fault", "crashed");
}

#[test]
fn a_flood_fills_the_log_only_so_far_and_none_of_it_steers_a_terminal() {
    let folder = Folder::new();
    let flood = r#"printf 'info \033[2J\n'; printf '\033]0;x\a\n' >&2; sleep 0.2;
        yes "info string $(printf %0200d 0)" | head -n 100000; printf 'bestmove \033[2J\n'"#;
    naughty(&folder, flood);
    let said = folder.run(&format!("{} --log a.log", match_line("")));
    let log = folder.read("a.log");
    assert!(log.len() < 5 << 20 && log.contains("past 4 MiB"), "{} bytes", log.len());
    assert!(log.contains(r"> info \u{1b}[2J") && log.contains(r"! \u{1b}]0;x"));
    assert!(log.split("game 2").nth(1).unwrap().contains("bad > bestmove"));
    for text in [log, said.out, said.err, folder.read("a.pgn")] {
        assert!(!text.contains(['\x1b', '\x07']));
    }
}

#[test]
fn a_flag_that_falls_against_too_little_to_win_with_is_a_draw() {
    let folder = Folder::new();
    for (variant, board, result) in [
        ("chess", "4k3/8/8/8/8/8/8/Q3K3", "1/2-1/2"),
        ("chess", "4kn2/8/8/8/8/8/8/Q3K3", "1/2-1/2"),
        ("chess", "4kb2/8/8/8/8/8/8/R3K3", "1/2-1/2"),
        ("chess", "4kn2/8/8/8/8/8/8/R3K3", "0-1"),
        ("chess", "4kb2/8/8/8/8/8/P7/4K3", "0-1"),
        ("sixspells", "4k3/8/8/8/8/8/8/Q3K3[]", "1/2-1/2"),
        ("sixspells", "4k3/8/8/8/8/8/8/Q3K3[p]", "0-1"),
    ] {
        naughty(&folder, "rm done; read -r stop; echo bestmove e1e2");
        folder.write("a.fen", format!("{board} w - - 0 1"));
        folder.write("a.pgn", "");
        let line = match_line("st=0.001 timemargin=0").replace("sixspells", variant);
        let said = folder.run(&(line.replace("--games 2", "--games 1") + " --openings a.fen"));
        assert_eq!(folder.games("a.pgn")[0].tag("Result"), result, "{board}");
        assert!(said.json()["endings"]["time"].is_object(), "{}", said.out);
    }
}

#[test]
fn options_are_held_to_what_the_engine_declares() {
    let folder = Folder::new();
    let script = r#"while read -r line; do case $line in
        uci) echo 'option name Limit type check default false'
            echo 'option name Skill Level type spin default 20 min 0 max 20'
            echo 'option name Style type combo default Solid var Solid var Very Risky'
            echo 'option name Clear Hash type button'
            echo 'option name UCI_Variant type combo default chess var chess var sixspells'
            echo uciok;;
        isready) echo readyok;;
        go*) echo bestmove 0000;;
    esac; done"#;
    folder.write("naughty.sh", script);
    for (option, cause) in [
        ("'option.Skill Level=-1'", "from 0 to 20, not '-1'"),
        ("'option.skill level=2.5'", "from 0 to 20"),
        ("option.Limit=1", "false or true"),
        ("option.Style=Risky", "Solid or Very Risky"),
    ] {
        folder.refuse(&match_line(option), cause);
    }
    folder.refuse(&match_line("").replace("sixspells", "diced"), "chess or sixspells, not 'diced'");

    let options = "option.Limit=True 'option.Style=very risky' 'option.Clear Hash='";
    folder.run(&format!("{} --log a.log", match_line(options)));
    for sent in ["Limit value true\n", "Style value Very Risky\n", "name Clear Hash\n"] {
        assert!(folder.read("a.log").contains(sent), "{sent}");
    }
}

#[test]
fn only_an_engine_that_says_so_may_go_without_a_limit() {
    let folder = Folder::new();
    folder.write("own.sh", r#"exec "$ALEATOR""#);
    folder.write(
        "bot.sh",
        r#"while read -r line; do case $line in
            uci) echo 'option name UsesLimits type check default false'; echo uciok;;
            isready) echo readyok;;
            go) echo 'info string trace:   line 7'; echo 'info string error: oops'; echo bestmove;;
        esac; done"#,
    );
    let line = "match --variant chess --games 2 --pgn a.pgn --engine proto=random --engine cmd=sh";
    folder.refuse(&format!("{line} arg=own.sh"), "it has no limit");
    let said = folder.run(&format!("{line} arg=bot.sh")).err;
    assert!(said.contains("failed, saying 'oops', and so loses\n  line 7\n"), "{said}");
    assert_eq!((said.matches("oops").count(), said.matches("line 7").count()), (2, 1));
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
