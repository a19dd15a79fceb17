//! `rollout`, and `--candidates`.

use crate::{each, number, run, run_with};

const QUICK: &str = "rollout --variant diced --moves '21:e4 21:d5' --cutoff 2";

#[test]
fn candidates_are_ranked_with_margins_and_a_verdict() {
    let command = format!("{QUICK} --roll 51 --candidates 'Qg4, exd5 e4d5' --games 80");
    let found = run(&format!("{command} --json")).json();
    assert_eq!(each(&found["moves"], "san"), ["exd5", "Qg4"]);
    let (best, worse) = (&found["moves"][0], &found["moves"][1]);
    assert_eq!((&found["games"], &found["expect"]), (&80.into(), &best["expect"]));
    assert!(number(&worse["behind"]) > number(&worse["behind_margin"]));
    assert!(number(&found["margin"]) > 0.0 && number(&best["behind"]) == 0.0);
    assert!(run(&command).ok().contains("exd5 is established as the best"));
    assert_ne!(run(&format!("{command} --json --seed 2")).json()["expect"], found["expect"]);
}

#[test]
fn it_stops_at_the_margin_and_takes_rolls_with_no_move() {
    let found = run(&format!("{QUICK} --margin 0.031 --json")).json();
    assert!(number(&found["margin"]) <= 0.031 && found["moves"].is_null());
    assert!(run(&format!("{QUICK} --roll 42 --games 2")).ok().contains("leads, but"));
    assert!(run("rollout --variant diced --roll 54 --games 2").ok().contains("allows no move"));
}

#[test]
fn shards_combine_however_they_were_saved() {
    let command = format!("{QUICK} --roll 51 --candidates 'Qh5 exd5' --games 100");
    let [one, two] = [1, 2].map(|part| run(&format!("{command} --shard {part}/2")).ok());
    let combine = |bytes: Vec<u8>| run_with("rollout --combine - --json", bytes);
    let text = format!("\u{feff}{two}\r\n{one}");
    let whole = run(&format!("{command} --json")).json();
    assert_eq!(combine(text.encode_utf16().flat_map(u16::to_le_bytes).collect()).json(), whole);
    assert_eq!(combine(text.into()).json(), whole);
    assert!(
        combine(one.clone().into()).err.contains("36 games are missing: no file has shard 2/2")
    );
    combine(format!("{one}{one}").into()).refused("it is shard 1/2, and so is");
    combine(whole.to_string().into()).refused("not a rollout's shard");
}

#[test]
fn bad_requests_are_refused() {
    for (arguments, cause) in [
        ("rollout --variant chess", "has no dice"),
        ("rollout --variant diced --games 0", "from 1 to 10000000 games"),
        ("rollout --variant diced --margin 2", "a part of a game"),
        ("rollout --variant diced --margin nan", "a part of a game"),
        ("rollout --variant diced --depth 7", "from 1 to 6"),
        ("rollout --variant diced --candidates e4", "needs the roll"),
        ("rollout --variant diced --moves '21:f3 21:e5 21:g4 55:Qh4'", "the game is over"),
        ("analyse --variant diced --roll 51 --candidates 'e4 Nf3'", "--candidates: roll QP"),
        ("analyse --variant diced --roll 51 --candidates ,", "names no move"),
    ] {
        run(arguments).refused(cause);
    }
}

#[test]
fn analyse_ranks_only_the_candidates() {
    let found = run("analyse --variant diced --roll 21 --candidates 'f3 e4' --depth 2 --json");
    assert_eq!(each(&found.json()["moves"], "san"), ["e4", "f3"]);
}
