//! A tournament in parts.

use crate::support::{Folder, RANDOM};

#[test]
fn rate_notices_missing_and_repeated_games() {
    let folder = Folder::new();
    for index in 1..=3 {
        let line = format!("match --variant diced {RANDOM} --games 12 --seed 4");
        folder.run(&format!("{line} --shard {index}/3 --pgn {index}.pgn"));
    }
    let whole = folder.run("rate --json 1.pgn 2.pgn 3.pgn");
    assert_eq!((whole.number("games"), whole.err.as_str()), (12.0, ""));

    let short = folder.run("rate --json 1.pgn 3.pgn");
    assert!(short.err.contains("4 of 12 games are missing (rounds 3, 4, 9, 10), from shard 2/3"));
    assert_eq!(short.number("games"), 8.0);
    folder.refuse("rate --strict 1.pgn 3.pgn", "missing");

    let twice = folder.run("rate --json 1.pgn 2.pgn 3.pgn 2.pgn");
    assert!(twice.err.contains("4 games are repeated (rounds 3, 4, 9, 10)"), "{}", twice.err);
    assert_eq!(twice.out, whole.out);
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel() {
    let folder = Folder::new();
    let line = "match --variant diced --engine depth=2 --engine depth=1 --each option.Hash=1 --games 12 --seed 1";
    let mut parallel = folder.program("parallel");
    parallel.env("PARALLEL_HOME", folder.path("")).args(["--quote", crate::support::ALEATOR]);
    parallel.args(format!("{line} --shard {{}}/4 --pgn part-{{}}.pgn ::: 1 2 3 4").split(' '));
    crate::support::Said::from(parallel.output().expect("parallel is installed"), 0);

    let parts = ["part-1.pgn", "part-2.pgn", "part-3.pgn", "part-4.pgn"];
    assert_eq!(
        folder.run(&format!("rate --strict --json {}", parts.join(" "))).number("games"),
        12.0
    );
    folder.run(&format!("{line} --pgn whole.pgn"));
    assert_eq!(folder.stories(&parts), folder.stories(&["whole.pgn"]));
}
