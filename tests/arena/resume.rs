//! Stopping and going on, and files that must not be touched.

use crate::support::{Folder, RANDOM, SHALLOW, Said, wait_until};

#[test]
fn the_same_games_come_of_one_run_a_killed_run_any_concurrency_and_shards() {
    let folder = Folder::new();
    for (variant, first) in [("diced", "depth=2"), ("sixspells", "'option.Skill Level=2'")] {
        let engines = format!("--engine {first} --engine --each {SHALLOW}");
        let line = format!("match --variant {variant} {engines} --games 8 --seed 7 --json --pgn");
        let file = |name: &str| format!("{variant}-{name}");
        let whole = folder.run(&format!("{line} {}", file("whole")));
        let expected = folder.stories(&[&file("whole")]);
        assert_eq!(expected.len(), 8);

        let mut doomed = folder.spawn(&format!("{line} {}", file("killed")));
        wait_until("there are games", || folder.read(&file("killed")).contains("[Round \"3\"]"));
        doomed.kill().unwrap();
        doomed.wait().unwrap();
        folder.run(&format!("{line} {}", file("killed")));
        assert_eq!(folder.stories(&[&file("killed")]), expected);

        folder.run(&format!("{line} {} --concurrency 3", file("many")));
        assert_eq!(folder.stories(&[&file("many")]), expected);

        let shards = ["4", "2", "1", "3"].map(|index| {
            folder.run(&format!("{line} {} --shard {index}/4", file(index)));
            file(index)
        });
        assert_eq!(folder.stories(&shards.each_ref().map(String::as_str)), expected);
        let joined = folder.run(&format!("rate --strict --json {}", shards.join(" ")));
        for field in ["games", "score", "margin", "adjusted_score", "adjusted_margin"] {
            assert_eq!(joined.number(field), whole.number(field), "{field}");
        }
    }
}

#[test]
fn a_file_cut_at_any_point_resumes_with_each_game_once() {
    let folder = Folder::new();
    folder.write("short.fen", "4k3/8/8/8/8/8/R6Q/4K3 w - - 92 60");
    let line =
        format!("match --variant diced {RANDOM} --openings short.fen --games 4 --json --pgn");
    let whole = folder.run(&format!("{line} whole.pgn"));
    let text = folder.read("whole.pgn");
    let starts: Vec<_> = text.match_indices("[Event").map(|found| found.0).collect();
    // The middle of a pair, every byte round the joint, and a spread of others.
    let joint = starts[3] - 12..starts[3] + 12;
    for cut in joint.chain((starts[1]..text.len()).step_by(61)) {
        for padding in ["", "\0\0\0"].into_iter().take(1 + usize::from(cut % 4 == 0)) {
            folder.write("cut.pgn", format!("{}{padding}", &text[..cut]));
            assert_eq!(folder.run(&format!("{line} cut.pgn")).out, whole.out, "cut at {cut}");
            assert_eq!(
                folder.stories(&["cut.pgn"]),
                folder.stories(&["whole.pgn"]),
                "cut at {cut}"
            );
        }
    }
    folder.write("cut.pgn", &text[..starts[1] - 20]);
    assert!(folder.run(&format!("{line} cut.pgn")).err.contains("cut short"));
    assert_eq!(folder.run("rate --strict --json cut.pgn").json()["games"], 4);
}

#[test]
fn a_finished_match_can_be_made_longer() {
    let folder = Folder::new();
    let line = format!("match --variant diced {RANDOM} --engine name=c");
    folder.run(&format!("{line} --games 1 --seed 9 --pgn a.pgn"));
    let said = folder.run(&format!("{line} --games 4 --pgn a.pgn"));
    assert!(said.err.contains("Resuming after 3 games, with seed 9"), "{}", said.err);
    folder.run(&format!("{line} --games 4 --seed 9 --pgn b.pgn"));
    assert_eq!(folder.stories(&["a.pgn"]), folder.stories(&["b.pgn"]));
}

#[test]
fn a_file_from_other_settings_is_left_alone() {
    let folder = Folder::new();
    let ours = format!("--variant diced {RANDOM} --seed 1");
    folder.run(&format!("match {ours} --games 2 --pgn a.pgn"));
    folder.write("a.fen", "4k3/pp6/8/8/8/8/6PP/4K3 w");
    let text = folder.read("a.pgn");
    let torn = &text[..text.len() - 30];
    let torn_first = &text[..text.find("\n\n").unwrap()];
    for (contents, settings, cause) in [
        (torn, ours.replace("diced", "sixspells"), "its variant is 'diced', not 'sixspells'"),
        (torn, ours.replace("--seed 1", "--seed 2"), "its seed is '1', not '2'"),
        (torn, ours.replace("name=b", "name=c"), "its engine 2 is 'b', not 'c'"),
        (torn, ours.replace("name=b", "name=b proto=uci depth=1"), "not 'proto=uci depth=1'"),
        (torn, format!("{ours} --engine name=c"), "number of pairings"),
        (torn, format!("{ours} --shard 1/2"), "its shard is '1/1', not '1/2'"),
        (torn, format!("{ours} --openings a.fen"), "other openings"),
        (torn_first, ours.replace("name=b", "name=c"), "other than games with these settings"),
        ("[White \"Me\"]\n\n1. e4 1-0\n", ours.clone(), "not played by `aleator match`"),
        ("Shopping list\n", ours.clone(), "from byte 0 on"),
        ("We won 1-0\n", ours.clone(), "left as it was"),
        (&format!("{text}My notes\n"), ours.clone(), "other than games"),
        (&text.chars().flat_map(|c| [c, '\0']).collect::<String>(), ours.clone(), "UTF-16"),
    ] {
        folder.write("b.pgn", contents);
        folder.refuse(&format!("match {settings} --games 4 --pgn b.pgn"), cause);
        assert_eq!(folder.read("b.pgn"), contents, "{cause}");
    }
}

#[test]
fn a_file_saved_by_an_earlier_release_resumes() {
    let folder = Folder::new();
    folder.write("a.pgn", include_str!("saved.pgn"));
    let engines = "--engine name=Aleator depth=1 st=60 option.Hash=1 --engine proto=random";
    let said = folder.run(&format!("match --variant sixspells {engines} --games 4 --pgn a.pgn"));
    assert!(said.err.contains("Resuming after 3 games"), "{}", said.err);
    assert_eq!(folder.games("a.pgn").len(), 4);
}

#[test]
fn a_tournament_begun_with_one_judge_of_luck_goes_on_with_another() {
    let folder = Folder::new();
    let line = format!("match --variant diced {RANDOM} --seed 1 --pgn a.pgn --games");
    folder.run(&format!("{line} 3"));
    let judge = folder.games("a.pgn")[0].tag("LuckJudge").to_owned();
    folder.write("a.pgn", folder.read("a.pgn").replace(&judge, "network-00000000"));
    let said = folder.run(&format!("{line} 6"));
    assert!(said.err.contains("another network judged"), "{}", said.err);
    assert!(
        said.out.contains("6 games") && said.out.contains(&format!("network-00000000, {judge}"))
    );
    assert_eq!(folder.run("rate --strict a.pgn").out, said.out);
}

#[test]
fn two_matches_cannot_share_a_file() {
    let folder = Folder::new();
    let line = format!("match --variant diced {RANDOM} --games 1000000 --pgn a.pgn");
    let mut first = folder.spawn(&line);
    wait_until("there is a game", || !folder.read("a.pgn").is_empty());
    let second = folder.spawn(&line.replace("1000000", "2")).wait_with_output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(Said::from(second, 2).err.contains("another match is writing a.pgn"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let folder = Folder::new();
    let line = format!("match --variant diced {RANDOM} --games 20 --seed 1 --pgn");
    // A limit on the size of files makes a write stop half way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 32; exec \"$ALEATOR\" {line} a.pgn");
    let full = Said::from(folder.program("sh").args(["-c", &script]).output().unwrap(), 2);
    assert!(
        full.err.contains("cannot write a.pgn") && full.err.contains("resumes"),
        "{}",
        full.err
    );
    assert!(folder.read("a.pgn").ends_with("\n\n") && folder.games("a.pgn").len() < 20);
    folder.run(&format!("{line} a.pgn"));
    folder.run(&format!("{line} b.pgn"));
    assert_eq!(folder.stories(&["a.pgn"]), folder.stories(&["b.pgn"]));
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_results_so_far_and_blames_no_engine() {
    let folder = Folder::new();
    let engines = "--engine depth=1 option.Hash=1 --engine proto=random";
    let child =
        folder.spawn(&format!("match --variant diced {engines} --games 100000 --pgn a.pgn --json"));
    wait_until("there is a game", || !folder.read("a.pgn").is_empty());
    folder.signal(&child, "TERM");
    let said = Said::from(child.wait_with_output().unwrap(), 130);
    assert_eq!(said.json()["games"], folder.games("a.pgn").len());
    assert!(!folder.read("a.pgn").contains("fault"));
}

#[test]
fn games_of_another_network_are_not_mixed_in() {
    let folder = Folder::new();
    let engines = "--engine depth=1 option.EvalFile=a.net --engine proto=random --pgn a.pgn";
    folder.write("a.net", include_bytes!("../data/format-1.net"));
    folder.refuse(
        &format!("match --variant diced {engines} --games 1"),
        "is for sixspells, not diced",
    );
    folder.run(&format!("match --variant sixspells {engines} --games 1"));
    folder.write("a.net", include_bytes!("../../networks/sixspells.net"));
    folder.refuse(&format!("match --variant sixspells {engines} --games 2"), "another network");
}
