//! Training harms no file but its own, and its own survive a run that dies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{GENERATE, folder, refusal, train};

/// One round, from saved positions.
const FIT: &str = "--variant sixspells --width 128 --positions 1 --reuse 1 --data format-1.data";
/// The run that made the sample of each format.
const SAMPLE: &str = "--variant sixspells --width 128 --positions 100k --reuse 3 --rate 0.002";

fn contents(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

fn assert_refused(dir: &Path, args: &str, cause: &str) {
    let before = contents(dir);
    let message = refusal(dir, args);
    assert!(message.contains(cause), "{args}: {message}");
    assert!(contents(dir) == before, "{args} changed a file");
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn edit_state(path: &Path, edit: impl FnOnce(&mut Value)) {
    let mut state = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    edit(&mut state);
    fs::write(path, state.to_string()).unwrap();
}

#[test]
fn the_outputs_neighbours_are_left_alone() {
    let dir = folder();
    let dir = dir.path();
    for name in ["Cargo.lock", "Cargo.part", "Cargo.json.part", "package.json"] {
        fs::write(dir.join(name), "{}").unwrap();
    }
    let before = contents(dir);
    train(dir, &format!("{FIT} --out Cargo")).unwrap();
    let mut after = contents(dir);
    for made in ["Cargo", "Cargo.json"] {
        after.remove(&dir.join(made)).unwrap();
    }
    assert!(after == before);
    assert_refused(dir, &format!("{FIT} --out package"), "not a training checkpoint");
    assert_refused(dir, &format!("{GENERATE} --out Cargo.lock"), "not Aleator training data");
}

#[test]
fn an_input_is_never_the_output_however_it_is_spelled() {
    let dir = folder();
    let dir = dir.path();
    fs::create_dir(dir.join("sub")).unwrap();
    fs::hard_link(dir.join("format-1.data"), dir.join("hard")).unwrap();
    fs::hard_link(dir.join("format-1.data"), dir.join("state.json")).unwrap();
    for out in ["./format-1.data", "sub/../format-1.data", "hard", "state"] {
        assert_refused(dir, &format!("{FIT} --out {out}"), "is an input");
    }
    assert_refused(dir, &format!("{GENERATE} --out ./format-1.net"), "is an input");
    #[cfg(unix)]
    for (link, target, cause) in [("a", "format-1.data", "is an input"), ("b", "none", "exists")] {
        std::os::unix::fs::symlink(target, dir.join(link)).unwrap();
        assert_refused(dir, &format!("{FIT} --out {link}"), cause);
    }
}

#[test]
fn a_run_that_trained_nothing_binds_nobody_and_owns_nothing() {
    let dir = folder();
    let dir = dir.path();
    let data = fs::read_to_string(dir.join("format-1.data")).unwrap();
    fs::write(dir.join("bad.data"), data.replacen(" w ", " x ", 1)).unwrap();
    assert_refused(dir, &FIT.replace("format-1.data", "bad.data --out n.net"), "line 2");

    // Format 1 was written before the first round.
    let state = dir.join("format-1.net.json");
    edit_state(&state, |state| state["progress"]["rounds"] = 0.into());
    assert_refused(dir, &format!("{SAMPLE} --out format-1.net"), "is not the network");
    fs::remove_file(dir.join("format-1.net")).unwrap();
    train(dir, &format!("{FIT} --out format-1.net")).unwrap();
}

#[test]
fn a_network_put_in_place_of_a_runs_own_is_refused() {
    let dir = folder();
    let dir = dir.path();
    let run = format!("{FIT} --out n.net");
    train(dir, &run).unwrap();
    for other in [dir.join("format-1.net"), in_repository("networks/diced.net")] {
        fs::copy(other, dir.join("n.net")).unwrap();
        assert_refused(dir, &run, "is not the network");
    }
    fs::copy(dir.join("n.net"), dir.join("format-1.net")).unwrap();
    assert_refused(dir, &format!("{SAMPLE} --out format-1.net"), "is not the network");
}

#[test]
fn a_released_checkpoint_is_trained_on_and_a_torn_save_goes_back_to_the_one_before() {
    let dir = folder();
    let dir = dir.path();
    let (network, state) = (dir.join("format-1.net"), dir.join("format-1.net.json"));
    let run = format!("{SAMPLE} --out format-1.net");
    edit_state(&state, |state| state["progress"]["positions"] = 99_999.into());
    let released = fs::read(&network).unwrap();
    train(dir, &run).unwrap();
    let finished = contents(dir);
    assert!(finished[&network] != released);

    fs::write(&network, released).unwrap();
    train(dir, &run).unwrap();
    assert!(contents(dir) == finished);
    fs::remove_file(&network).unwrap();
    assert_refused(dir, &run, "has gone");
}

#[test]
fn the_sample_of_format_2_resumes() {
    let dir = folder();
    let dir = dir.path();
    fs::copy(in_repository("tests/data/format-2.net.json"), dir.join("format-1.net.json")).unwrap();
    let before = contents(dir);
    train(dir, &format!("{SAMPLE} --out format-1.net")).unwrap();
    assert!(contents(dir) == before);
}

#[test]
fn the_sample_of_format_3_resumes_under_any_name_of_its_rules() {
    let dir = folder();
    let dir = dir.path();
    for (sample, name) in [("net", "n.net"), ("net.json", "n.net.json"), ("toml", "renamed.toml")] {
        fs::copy(in_repository(&format!("tests/data/format-3.{sample}")), dir.join(name)).unwrap();
    }
    let (run, before) = ("--width 128 --positions 1 --reuse 8 --out n.net", contents(dir));
    assert_refused(dir, &format!("--variant threedice {run}"), "was trained with");
    train(dir, &format!("--variant renamed.toml {run}")).unwrap();
    assert!(contents(dir) == before);
}

#[test]
fn games_that_were_cut_off_in_their_header_resume() {
    let dir = folder();
    let dir = dir.path();
    train(dir, &format!("{GENERATE} --out all")).unwrap();
    let whole = fs::read(dir.join("all")).unwrap();
    let header = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for length in [0, 1, 30, header, header + 1] {
        fs::write(dir.join("cut"), &whole[..length]).unwrap();
        train(dir, &format!("{GENERATE} --out cut")).unwrap();
        assert!(fs::read(dir.join("cut")).unwrap() == whole, "cut at {length}");
    }
}
