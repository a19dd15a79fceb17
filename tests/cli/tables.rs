//! `tables`, and what `analyse` makes of them.

use std::fs;

use crate::{number, run};

const KNIGHTS: &str = "--variant diced --fen '8/8/8/4k3/8/8/8/NN2K3 w - - 60 70'";

#[test]
fn a_table_is_built_used_checked_and_refused_once_damaged() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = format!("--tables '{}'", scratch.path().display());
    let analyse = |more: &str| run(&format!("analyse {KNIGHTS} --depth 2 {folder} {more}"));
    assert!(analyse("").ok().contains("`aleator tables KNNvK` with the same --tables"));
    assert!(analyse("--json").json()["from_tables"].is_null());

    let built = run(&format!("tables kvknn KRvK {folder}"));
    assert!(built.err.contains("KNNvK (1 of 1) built in"), "{}", built.err);
    assert!(built.err.contains("KRvK is built in"), "{}", built.err);
    assert!(run(&format!("tables KNNvK {folder}")).err.contains("is whole"));
    assert!(analyse("").ok().contains("From the endgame tables"));

    // The search is one turn deep over the file's next clock, and so checks the table's own value.
    let found = analyse("--json").json();
    let position =
        aleator::Position::from_fen(aleator::Variant::Diced, found["fen"].as_str().unwrap());
    let stored = aleator::Tablebases::in_folder(scratch.path()).probe(&position.unwrap());
    assert!(found["from_tables"] == true && found["exact"].is_null());
    // Repetition, which no table holds, costs the side that is ahead a little.
    let cost = stored.unwrap().unwrap().expect() - number(&found["expect"]);
    assert!((0.0..0.04).contains(&cost), "{cost}");

    let files: Vec<_> = fs::read_dir(scratch.path()).unwrap().map(|f| f.unwrap().path()).collect();
    let [file] = &files[..] else { panic!("{files:?}") };
    let mut bytes = fs::read(file).unwrap();
    bytes[100_000] ^= 1;
    fs::write(file, &bytes).unwrap();
    analyse("").refused("KNNvK.table': it is damaged");
    run(&format!("tables KNNvK {folder}")).refused("delete it");
    assert_eq!(fs::read(file).unwrap(), bytes);
}

#[test]
fn what_cannot_be_built_is_refused_before_any_work() {
    run("tables KQRvKR").refused("has 5 men");
    run("tables KQvKR --variant threedice").refused("have 3 men");
    run("tables queen").refused("not an ending");
    run("tables KQvKR --tables README.md").refused("cannot write in README.md");
    run(&format!("analyse {KNIGHTS} --tables nowhere")).refused("not a folder of tables");
}
