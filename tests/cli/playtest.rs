//! `aleator playtest`, and games from files that have or lack a network of their own.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use aleator::Variant;

use crate::*;

/// White has a rook more, and the fifty moves are near: its games are short.
const ROOK: &str = "base = 'diced'\nstart = '4k3/8/8/8/8/8/8/R3K3 w - - 90 60'\n";

/// A folder to work in, which is the user's cache folder too.
struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Home {
        let home = Home(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(home.path(name), text).unwrap());
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn kept(&self, file: &str, ending: &str) -> PathBuf {
        let rules = Variant::from_toml(file, "any").unwrap().identity();
        self.path(&format!("aleator/games/{rules:016x}.{ending}"))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.current_dir(self.0.path()).env("XDG_CACHE_HOME", self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        feed(self.command(arguments), b"")
    }
}

#[test]
fn a_file_alone_is_compared_with_its_base_and_its_title_stays_text() {
    let file = format!("{ROOK}title = '<script>R & K</script>'");
    let home = Home::with(&[("rook.toml", &file)]);
    let run = home.run("playtest rook.toml --time 1ms --threads 1 --json --out rook.html");
    let [rook, diced] = &run.lines()[..] else { panic!("{}{}", run.out, run.err) };
    assert_eq!([&rook["name"], &diced["name"], &rook["compared_with"]], ["rook", "diced", "diced"]);
    assert_eq!([&rook["rough"], &diced["rough"]], [true, false]);
    assert!(!rook["differs_in"].as_array().unwrap().is_empty(), "{rook}");
    for game in [rook, diced] {
        let shares = game["endings"].as_object().unwrap().values().map(number);
        assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9, "{game}");
        assert!(number(&game["games"]) >= 10.0 && number(&game["white_margin"]) > 0.0, "{game}");
    }
    let page = fs::read_to_string(home.path("rook.html")).unwrap();
    assert!(page.contains("&lt;script&gt;R &amp; K") && !page.contains("<script"));
    assert!(page.contains("A typical game") && !page.contains("NaN"));

    // Nothing is played again, and the page is known for one of its own.
    let again = home.run("playtest rook.toml --time 1ms --threads 1 --json --out rook.html");
    assert_eq!(again.code, Some(0), "{}", again.err);
    assert_eq!(each(&again.lines().into(), "games"), [&rook["games"], &diced["games"]]);
}

#[test]
fn a_broken_game_is_said_to_be_so() {
    let home = Home::with(&[
        ("over.toml", "base = 'diced'\nstart = 'R5k1/5ppp/8/8/8/8/8/K7 b'"),
        (
            "quick.toml",
            "base = 'onedie'\nstart = '4k3/8/8/8/8/8/8/K3R3 w'\nfaces = ['rook', 'rook', 'rook', 'rook', 'rook', 'rook']",
        ),
    ]);
    let text = home.run("playtest over.toml quick.toml --time 1ms --threads 1").ok();
    for warning in [
        "Warning for over: The game is over before the first roll. White mates.",
        "Warning for quick: No roll lets a king move.",
        "Warning for quick: The game is decided at once",
        "Warning for quick: The game is unfair: White scores 100.0%",
    ] {
        assert!(text.contains(warning), "{text}");
    }
}

#[test]
fn what_would_waste_the_time_or_a_file_is_refused_at_once() {
    let home = Home::with(&[("rook.toml", ROOK)]);
    home.run("playtest chess").refused("needs dice");
    home.run("playtest rook.toml --out rook.toml").refused("this command did not make it");
    home.run("playtest rook.toml --out nowhere/rook.html").refused("no such folder");
    fs::create_dir_all(home.path("aleator/games")).unwrap();
    fs::write(home.kept(ROOK, "json"), "{").unwrap();
    home.run("playtest rook.toml").refused("cannot be read");
}

#[test]
fn ctrl_c_keeps_the_games_and_the_next_run_adds_to_them() {
    let home = Home::with(&[]);
    let tally = home.kept("base = 'onedie'", "seed-1.depth-1.json");
    let mut games = Vec::new();
    for _ in 0..2 {
        let before = fs::read(&tally).ok();
        let child =
            ctrl_c::spawn(&mut home.command("playtest onedie --time 1h --threads 1 --json"));
        while fs::read(&tally).ok() == before {
            std::thread::sleep(Duration::from_millis(50));
        }
        ctrl_c::press(&child);
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        let saved: Value = serde_json::from_slice(&fs::read(&tally).unwrap()).unwrap();
        games.push(number(&saved["saved"]["tally"]["trials"]));
    }
    assert!(0.0 < games[0] && games[0] < games[1], "{games:?}");
}

#[test]
fn figures_are_rough_until_the_rules_have_a_network_under_any_name() {
    let rules = data("format-3.toml");
    let home = Home::with(&[
        ("first.toml", &rules),
        ("second.toml", &format!("{rules}\ntitle = 'Other'")),
    ]);
    let line = Variant::from_toml(&rules, "game").unwrap().to_line().replace('"', "\\\"");
    fs::write(home.path("game.pgn"), format!("[Rules \"{line}\"]\n\n1. e4 {{[%roll 541]}} *"))
        .unwrap();
    let says_rough = |file: &str| {
        let talk = format!("setoption name UCI_Variant value {file}\neval\n");
        let shard = home.run(&format!("rollout --variant {file} --games 1 --cutoff 1 --shard 1/1"));
        fs::write(home.path("shard.json"), shard.ok()).unwrap();
        let runs = [
            format!("analyse --variant {file} --depth 1"),
            format!("analyse --variant {file} --depth 1 --json"),
            format!("rollout --variant {file} --games 1 --cutoff 1"),
            format!("rollout --variant {file} --games 1 --cutoff 1 --json"),
            "rollout --combine shard.json".to_owned(),
            "rollout --combine shard.json --json".to_owned(),
            "stats game.pgn --depth 1".to_owned(),
            "stats game.pgn --depth 1 --json".to_owned(),
            "review game.pgn --depth 1".to_owned(),
            "review game.pgn --depth 1 --json".to_owned(),
            "review game.pgn --depth 1 --to html".to_owned(),
            String::new(),
        ];
        runs.map(|arguments| {
            let out = feed(home.command(&arguments), talk.as_bytes()).ok();
            out.contains("figures are rough") || out.contains(r#""rough":true"#)
        })
    };
    assert_eq!(says_rough("first.toml"), [true; 12]);
    fs::create_dir_all(home.path("aleator/games")).unwrap();
    fs::write(home.kept(&rules, "net"), include_bytes!("../data/format-3.net")).unwrap();
    assert_eq!(says_rough("second.toml"), [false; 12]);
    fs::write(home.kept(&rules, "net"), include_bytes!("../data/format-2.net")).unwrap();
    home.run("analyse --variant first.toml --depth 1").refused("delete it");
}
