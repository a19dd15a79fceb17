//! `aleator train`, as a user runs it.

#[cfg(unix)]
#[path = "../cli/ctrl_c.rs"]
mod ctrl_c;
mod safety;

use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs `aleator train` in `dir`. An error is its message.
fn train(dir: &Path, args: &str) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    let output = command.current_dir(dir).arg("train").args(args.split(' ')).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(()),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

fn refusal(dir: &Path, args: &str) -> String {
    train(dir, args).unwrap_err()
}

/// A folder holding the samples of each file format.
fn folder() -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    for name in ["format-1.net", "format-1.net.json", "format-1.data"] {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
        fs::copy(data.join(name), dir.path().join(name)).unwrap();
    }
    dir
}

const GENERATE: &str = "--variant sixspells --from format-1.net --generate 6";

fn games(path: &Path) -> Vec<String> {
    fs::read_to_string(path).unwrap().lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn shards_and_resumed_runs_play_the_same_games() {
    let dir = folder();
    let dir = dir.path();
    train(dir, &format!("{GENERATE} --out all")).unwrap();
    let whole = fs::read(dir.join("all")).unwrap();

    fs::write(dir.join("cut"), &whole[..whole.len() / 2]).unwrap();
    train(dir, &format!("{GENERATE} --threads 2 --out cut")).unwrap();
    assert_eq!(fs::read(dir.join("cut")).unwrap(), whole);

    let mut sharded = Vec::new();
    for shard in 1..=4 {
        train(dir, &format!("{GENERATE} --shard {shard}/4 --out {shard}")).unwrap();
        sharded.extend(games(&dir.join(shard.to_string())));
    }
    sharded.sort();
    assert_eq!((sharded.len(), sharded), (6, games(&dir.join("all"))));

    assert!(refusal(dir, &format!("{GENERATE} --seed 2 --out all")).contains("other settings"));
    assert_eq!(fs::read(dir.join("all")).unwrap(), whole);
}

#[test]
fn a_saved_run_is_resumed_and_never_overwritten() {
    let dir = folder();
    let dir = dir.path();
    let before = fs::read(dir.join("format-1.net")).unwrap();
    let sample = "--variant sixspells --width 128 --positions 100k --reuse 3 --rate 0.002 --out format-1.net";
    train(dir, sample).unwrap();
    assert!(refusal(dir, &format!("{sample} --seed 2")).contains("--seed 1, not 2"));
    let rival = fs::File::create(dir.join("format-1.net.lock")).unwrap();
    rival.lock().unwrap();
    assert!(refusal(dir, sample).contains("another run"));
    rival.unlock().unwrap();
    fs::remove_file(dir.join("format-1.net.json")).unwrap();
    assert!(refusal(dir, sample).contains("has no checkpoint"));
    assert_eq!(fs::read(dir.join("format-1.net")).unwrap(), before);
}

#[test]
fn a_run_begun_with_an_earlier_releases_built_in_network_resumes() {
    let dir = folder();
    let (dir, state) = (dir.path(), dir.path().join("format-1.net.json"));
    let saved = fs::read_to_string(&state).unwrap();
    let run = "--variant sixspells --from built-in --positions 100k --reuse 3 --rate 0.002 --out format-1.net";
    let begun_with = |name: &str| saved.replace("\"from\":null", &format!("\"from\":\"{name}\""));
    assert!(refusal(dir, run).contains("was trained with"));
    fs::write(&state, begun_with("1e5ecbbf")).unwrap();
    train(dir, run).unwrap();
    assert!(refusal(dir, &format!("{run} --seed 2")).contains("--seed 1, not 2"));
}

#[test]
fn a_network_is_fitted_to_saved_positions() {
    let dir = folder();
    let dir = dir.path();
    let fit = "--variant sixspells --width 128 --positions 1 --reuse 1";
    let text = fs::read_to_string(dir.join("format-1.data")).unwrap();
    fs::write(dir.join("windows"), format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"))).unwrap();
    train(dir, &format!("{fit} --data format-1.data --out a")).unwrap();
    train(dir, &format!("{fit} --data windows --out b")).unwrap();
    assert_eq!(fs::read(dir.join("a")).unwrap(), fs::read(dir.join("b")).unwrap());
    train(dir, "--variant sixspells --from a --generate 1 --out games").unwrap();

    fs::write(dir.join("windows"), text.replacen("0.52208", "0.52209", 1)).unwrap();
    assert!(refusal(dir, &format!("{fit} --data windows --out b")).contains("windows has changed"));
    fs::write(dir.join("cut"), &text[..text.len() - 3]).unwrap();
    assert!(refusal(dir, &format!("{fit} --data cut --out c")).contains("middle of a line"));
    fs::write(dir.join("bad"), text.replacen(" w ", " x ", 1)).unwrap();
    assert!(refusal(dir, &format!("{fit} --data bad --out c")).contains("bad, line 2: FEN"));
}

/// What the engine says of a position after so many turns, with a network.
fn analysed(network: &Path, depth: u32) -> (f64, u64) {
    let (mut engine, mut limits) = (aleator::Engine::new(), aleator::Limits::default());
    engine.load_network(network).unwrap();
    limits.depth = Some(depth);
    let game = aleator::Game::new(aleator::Variant::SixSpells);
    let analysis = engine.search(&game, None, &limits, |_| {}).unwrap();
    (analysis.score.expect(), analysis.nodes)
}

#[test]
fn a_network_grows_without_forgetting_and_gains_a_policy() {
    let dir = folder();
    let dir = dir.path();
    let fit = "--variant sixspells --data format-1.data --positions 1 --reuse 1 --rate 1e-9";
    train(dir, &format!("{fit} --from format-1.net --width 256 --out grown")).unwrap();
    train(dir, &format!("{fit} --from grown --ranker --out ranked")).unwrap();
    train(dir, &format!("{fit} --from ranked --out further")).unwrap();
    let [old, grown, ranked] = ["format-1.net", "grown", "ranked"].map(|name| dir.join(name));
    assert_eq!(analysed(&grown, 3), analysed(&old, 3));
    assert_eq!(analysed(&ranked, 1), analysed(&old, 1));
    assert_ne!(analysed(&ranked, 3).1, analysed(&old, 3).1);
    assert_eq!(analysed(&dir.join("further"), 3), analysed(&ranked, 3));
    assert!(refusal(dir, &format!("{fit} --from grown --width 128 --out less")).contains("256"));
}

#[test]
fn self_play_gives_one_network_with_any_number_of_threads() {
    let dir = folder();
    let dir = dir.path();
    let run = "--variant diced --from built-in --positions 1 --reuse 1";
    train(dir, &format!("{run} --out a")).unwrap();
    train(dir, &format!("{run} --threads 2 --out b")).unwrap();
    assert_eq!(fs::read(dir.join("a")).unwrap(), fs::read(dir.join("b")).unwrap());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_run_that_can_be_resumed() {
    let dir = folder();
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command.current_dir(&dir).stderr(std::process::Stdio::piped());
    // One round at this depth would take days.
    command.args("train --variant diced --from built-in --depth 8 --out deep".split(' '));
    for _ in 0..2 {
        let mut child = ctrl_c::spawn(&mut command);
        while !dir.path().join("deep.lock").exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        std::thread::sleep(std::time::Duration::from_millis(200));
        ctrl_c::press(&child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stderr).contains("the same command resumes"));
    }
}

#[test]
fn bad_settings_are_refused() {
    let dir = folder();
    for (args, cause) in [
        ("--variant chess", "dice games"),
        ("--variant diced --width 100", "multiple of 128"),
        ("--variant diced --rate nan", "--rate"),
        ("--variant diced --from format-1.net", "is for sixspells, not diced"),
        ("--variant diced --from format-1.data", "not an Aleator network"),
        ("--variant diced --from .", "not a file"),
        ("--variant diced --data format-1.data", "not data for diced"),
        ("--variant diced --data format-1.net", "format-1.net"),
    ] {
        let message = refusal(dir.path(), &format!("{args} --out new"));
        assert!(message.contains(cause), "{args}: {message}");
    }
}

#[test]
fn a_game_of_ones_own_starts_from_the_nearest_network_and_keeps_to_its_rules() {
    let dir = folder();
    let dir = dir.path();
    let rules = "base = \"onedie\"\nstart = \"k7/pp6/8/8/8/8/1R6/4K2Q w\"\n";
    fs::write(dir.join("own.toml"), rules).unwrap();
    train(dir, "--variant own.toml --from built-in --generate 20 --out data").unwrap();
    let fit = "--from built-in --data data --positions 1 --reuse 1";
    train(dir, &format!("--variant own.toml {fit} --out net")).unwrap();
    train(dir, "--variant own.toml --from net --generate 1 --out more").unwrap();
    assert!(refusal(dir, &format!("--variant onedie {fit} --out x")).contains("not data for"));
    assert!(refusal(dir, "--variant onedie --from net --out x").contains("other rules"));
}

#[test]
fn three_dice_games_are_played_and_learned_from() {
    let dir = folder();
    let (dir, game) = (dir.path(), "--variant threedice");
    train(dir, &format!("{game} --from built-in --generate 4 --out data")).unwrap();
    assert_eq!(games(&dir.join("data")).len(), 4);
    train(dir, &format!("{game} --data data --width 128 --reuse 1 --positions 1 --out net"))
        .unwrap();
    train(dir, &format!("{game} --from net --generate 1 --out more")).unwrap();
    assert!(refusal(dir, &format!("{game} --ranker --from net --out x")).contains("one move"));
    assert!(refusal(dir, "--variant diced --from net --out x").contains("threedice"));
}

/// A game that is soon over, so that a round of training is quick.
const SHORT_GAME: &str = "base = 'onedie'\nstart = 'k7/8/1Q6/8/8/6q1/8/7K w'";

#[test]
fn generations_keep_the_better_network_and_go_on_where_they_stopped() {
    let dir = folder();
    let (dir, work) = (dir.path(), dir.path().join("best.generations"));
    fs::write(dir.join("own.toml"), SHORT_GAME).unwrap();
    let run = "--variant own.toml --width 128 --positions 1 --reuse 2 --rate 0.1 --test-games 40";
    train(dir, &format!("{run} --generations 1 --out best")).unwrap();
    let first = fs::read(work.join("1.net")).unwrap();
    assert_eq!(fs::read(dir.join("best")).unwrap(), first);

    train(dir, &format!("{run} --generations 2 --out best")).unwrap();
    let verdict = |name: &&str| work.join(format!("2.{name}")).exists();
    let verdict = ["kept", "level", "dropped"].into_iter().find(verdict).unwrap();
    let said = fs::read_to_string(work.join(format!("2.{verdict}"))).unwrap();
    assert!(said.contains("Elo in 40 games"), "{said}");
    let second = fs::read(work.join("2.net")).unwrap();
    assert_ne!(second, first);
    let mut name = verdict;
    for (verdict, best) in [("kept", &second), ("level", &first), ("dropped", &first)] {
        let old = work.join(format!("2.{}", std::mem::replace(&mut name, verdict)));
        fs::rename(old, work.join(format!("2.{verdict}"))).unwrap();
        train(dir, &format!("{run} --generations 2 --out best")).unwrap();
        assert!(fs::read(dir.join("best")).unwrap() == *best, "{verdict}");
    }

    let other = format!("{run} --generations 3 --from built-in --out best");
    assert!(refusal(dir, &other).contains("another --from"));
    let foreign = format!("{run} --generations 1 --out format-1.net");
    assert!(refusal(dir, &foreign).contains("none of this run's generations"));
}
