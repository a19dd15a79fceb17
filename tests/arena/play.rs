//! Tournaments in which nothing goes wrong.

use serde_json::Value;

use crate::support::{Folder, RANDOM, SHALLOW};

/// White's and Black's rolls in each game of a file, in the order of the file.
fn rolls(folder: &Folder, file: &str) -> Vec<[Vec<Value>; 2]> {
    let of_game = |game: &Value| {
        ["white", "black"].map(|side| {
            let turns =
                game["turns"].as_array().unwrap().iter().filter(|turn| turn["side"] == side);
            turns.filter_map(|turn| turn["rolls"].as_array()).flatten().cloned().collect()
        })
    };
    folder.run(&format!("convert {file} --to json")).lines().iter().map(of_game).collect()
}

fn begin_alike(a: &[Value], b: &[Value]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}

#[test]
fn a_pair_has_the_same_dice_with_the_colours_swapped() {
    let folder = Folder::new();
    folder.run(&format!("match --variant diced {RANDOM} --games 4 --seed 1 --pgn a.pgn"));
    let whites: Vec<_> = folder.games("a.pgn").iter().map(|g| g.tag("White").to_owned()).collect();
    assert_eq!(whites, ["a", "b", "a", "b"]);
    let games = rolls(&folder, "a.pgn");
    let alike =
        |a: usize, b: usize| [0, 1].map(|side| begin_alike(&games[a][side], &games[b][side]));
    assert!(games.iter().flatten().all(|rolls| rolls.len() > 5));
    assert_eq!([alike(0, 1), alike(2, 3), alike(0, 2)], [[true; 2], [true; 2], [false; 2]]);
    assert!(!begin_alike(&games[0][0], &games[0][1]));

    let others = format!("--engine {SHALLOW} --engine proto=random --engine proto=random");
    folder.run(&format!("match --variant diced {others} --games 2 --seed 1 --pgn b.pgn"));
    assert!(
        begin_alike(&rolls(&folder, "b.pgn")[2][0], &games[2][0]),
        "only seed and number count"
    );
}

#[test]
fn the_engine_beats_a_random_mover_in_every_game_that_it_knows() {
    let folder = Folder::new();
    for variant in ["diced", "sixspells", "chess"] {
        let engines = "--engine name=us depth=2 option.Hash=1 --engine proto=random";
        let line = format!("match --variant {variant} {engines} --games 8 --seed 2 --json");
        let said = folder.run(&format!("{line} --pgn {variant}.pgn"));
        let json = said.json();
        assert_eq!((&json["first"], &json["second"]), (&"us".into(), &"random".into()));
        assert!(json["games"] == 8 && said.number("score") >= 0.75, "{json}");
        assert!(said.number("first_ms_per_move") > 0.0);
        assert_eq!(folder.run(&format!("rate --strict --json {variant}.pgn")).out, said.out);
        let game = &folder.games(&format!("{variant}.pgn"))[0];
        assert!(game.0.contains("expect=0."));
        assert_eq!(game.tag("LuckJudge").is_empty(), variant == "chess");
    }
}

#[test]
fn copies_of_the_engine_carry_nothing_from_game_to_game() {
    let folder = Folder::new();
    let engines = "--engine name=a --engine name=b --each nodes=1500 option.Hash=1";
    let said = folder.run(&format!("match --variant diced {engines} --games 4 --pgn a.pgn --json"));
    for pair in folder.games("a.pgn").chunks(2) {
        assert_eq!(pair[0].0.split("\n\n").nth(1), pair[1].0.split("\n\n").nth(1));
    }
    assert_eq!((said.number("score"), said.number("adjusted_score")), (0.5, 0.5));
    assert_eq!(said.number("identical_pairs"), 2.0);
    for said in [said, folder.run("rate --strict a.pgn")] {
        assert!(
            said.err.contains("every pair are the same") && said.err.contains("aleator rollout")
        );
    }
}

#[test]
fn pairs_that_recur_for_want_of_dice_or_openings_are_pointed_out() {
    let folder = Folder::new();
    let line =
        format!("match --variant chess --engine depth=2 --engine --each {SHALLOW} --pgn a.pgn");
    assert!(!folder.run(&format!("{line} --games 2")).err.contains("note:"));
    assert!(folder.run(&format!("{line} --games 4")).err.contains("margins are too narrow"));
}

#[test]
fn the_first_move_has_its_increment_which_may_be_all_the_time_there_is() {
    for (clock, go) in [
        ("100+50", "go wtime 150000 btime 150000 winc 50000"),
        ("0+50", "go wtime 50000 "),
        ("+50", "go wtime 50000 "),
    ] {
        let folder = Folder::new();
        let engines = format!("--engine tc={clock} {SHALLOW} --engine proto=random");
        folder
            .run(&format!("match --variant sixspells {engines} --games 1 --pgn a.pgn --log a.log"));
        let log = folder.read("a.log");
        assert!(log[log.find("go wtime").unwrap()..].starts_with(go), "{log}");
    }
}

#[test]
fn luck_that_weak_players_waste_does_not_blur_their_result() {
    let folder = Folder::new();
    let engines = "--engine proto=random --engine depth=1 option.Hash=1 'option.Skill Level=1'";
    let line = format!("match --variant diced {engines} --sprt 0,50 --games 60 --seed 1 --json");
    let said = folder.run(&format!("{line} --pgn a.pgn"));
    assert_eq!(said.json()["sprt"]["accepted"], "H0", "{}", said.out);
    assert!(said.number("adjusted_variance") <= said.number("paired_variance"), "{}", said.out);
}

#[test]
fn each_pairing_of_a_gauntlet_has_its_own_sequential_test() {
    let folder = Folder::new();
    let engines =
        format!("--engine name=a --engine name=b proto=random --engine name=c --each {SHALLOW}");
    let line = format!(
        "match --variant diced {engines} --gauntlet --sprt 0,100 --seed 1 --json --pgn a.pgn"
    );
    let cut_short = folder.run(&format!("{line} --games 2")).lines();
    assert!(cut_short.iter().all(|pairing| pairing["sprt"]["accepted"].is_null()));
    let said = folder.run(&line);
    let pairings = said.lines();
    assert_eq!([&pairings[0]["sprt"]["accepted"], &pairings[1]["sprt"]["accepted"]], ["H1", "H0"]);
    assert_eq!(folder.run(&line).out, said.out);
    assert_eq!(folder.run("rate --strict --sprt 0,100 --json a.pgn").out, said.out);

    let first = folder.read("a.pgn");
    folder.write("b.pgn", &first[first[1..].find("[Event").unwrap()..]);
    assert!(folder.run("rate b.pgn").err.contains("are missing (rounds 1)"));
}

#[test]
fn an_engine_named_as_pgn_names_nobody_is_still_one_engine() {
    for names in ["--engine name=? --engine name=b", "--engine name=? --engine name=..."] {
        let folder = Folder::new();
        let line = format!("match --variant diced {names} --each proto=random --json --pgn a.pgn");
        for games in [2, 4] {
            let json = folder.run(&format!("{line} --games {games}")).json();
            assert_eq!((&json["first"], &json["games"]), (&"?".into(), &games.into()));
        }
    }
}

#[test]
fn luck_averages_to_nothing_between_equal_and_unequal_players() {
    let folder = Folder::new();
    // Material and mates change hands freely here, so there is plenty of luck in few moves.
    folder.write("sharp.epd", "r3k2r/8/2q5/8/8/5Q2/8/R3K2R w - -\n");
    for (file, second) in [("equal", ""), ("unequal", "proto=random")] {
        let engines = format!("--engine --engine {second} --each {SHALLOW} --openings sharp.epd");
        let line = format!("match --variant diced {engines} --games 160 --seed 3 --json");
        let said = folder.run(&format!("{line} --pgn {file}"));
        for colour in 0..2 {
            let games = folder.games(file).into_iter().skip(colour).step_by(2);
            let luck: Vec<f64> = games.map(|game| game.tag("Luck").parse().unwrap()).collect();
            let (sum, squares) =
                (luck.iter().sum::<f64>(), luck.iter().map(|l| l * l).sum::<f64>());
            assert!(sum.abs() < 4.0 * squares.sqrt(), "{file}: {sum} of {squares}");
        }
        // Between equals the luck also explains much of the result.
        let shrunk = said.number("adjusted_white_margin") / said.number("white_margin");
        assert!(file == "unequal" || shrunk < 0.85, "{}", said.out);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_flat_from_a_thousand_games_to_ten_thousand() {
    let folder = Folder::new();
    folder.write("late.fen", "4k3/r7/8/8/8/8/7R/4K3 w - - 99 70\n");
    let line = format!("match --variant chess {RANDOM} --openings late.fen --pgn a.pgn --games");
    folder.run(&format!("{line} 1"));
    let size = || folder.path("a.pgn").metadata().unwrap().len();
    let one_game = size();
    let mut manager = folder.spawn(&format!("{line} 1000000"));
    let peaks = [1000, 11_000].map(|games| {
        crate::support::wait_until("the games are played", || size() > games * one_game);
        let status = std::fs::read_to_string(format!("/proc/{}/status", manager.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    });
    manager.kill().unwrap();
    manager.wait().unwrap();
    assert!(peaks[1] < peaks[0] + 512, "{peaks:?} kB");
}

#[test]
fn all_play_all_unless_it_is_a_gauntlet() {
    let folder = Folder::new();
    let line = format!("match --variant diced {RANDOM} --engine name=c --games 3 --concurrency 2");
    let pairings = |more: &str| {
        let lines = folder.run(&format!("{line} --json {more}")).lines();
        lines
            .iter()
            .map(|l| format!("{}{}{}", l["first"], l["second"], l["games"]))
            .collect::<String>()
    };
    assert_eq!(pairings("--pgn all.pgn").replace('"', ""), "ab3ac3bc3");
    assert_eq!(pairings("--pgn one.pgn --gauntlet").replace('"', ""), "ab3ac3");
    assert!(folder.run("rate --strict all.pgn").out.contains("Diced standings"));
}

#[test]
fn the_manager_claims_the_draws_of_chess() {
    let folder = Folder::new();
    folder.write("late.fen", "4k3/r7/8/8/8/8/7R/4K3 w - - 98 70\n");
    let line = format!("match --variant chess {RANDOM} --openings late.fen --games 2 --seed 1");
    let said = folder.run(&format!("{line} --pgn a.pgn --json"));
    assert_eq!(said.json()["endings"]["fifty-moves"]["draws"], 2);
    assert!(folder.games("a.pgn").iter().all(|game| !game.0.contains("71.")));
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let folder = Folder::new();
    let fens = ["4k3/pp6/8/8/8/8/6PP/4K3 w - - 0 1", "4k3/pp6/8/8/8/8/6PP/R3K3 b Q - 3 9"];
    let epd = "\u{feff}# Endings\r\n4k3/pp6/8/8/8/8/6PP/4K3 w - - id \"one\";\r\n\r\n";
    folder.write("a.epd", format!("{epd}{} c0 x;", fens[1]));
    folder.write("b.pgn", "[Variant \"Diced\"]\n\n1. e4 {[%roll 51]} *\n");
    let line = format!("match --variant diced {RANDOM} --games 6");
    folder.run(&format!("{line} --openings a.epd --pgn a.out"));
    let starts: Vec<_> = folder.games("a.out").iter().map(|g| g.tag("FEN").to_owned()).collect();
    assert_eq!(starts, [0, 0, 1, 1, 0, 0].map(|index| fens[index]));
    folder.run(&format!("{line} --openings b.pgn --pgn b.out"));
    assert!(folder.games("b.out")[5].tag("FEN").contains("/4P3/8/PPPP1PPP/RNBQKBNR b"));

    for (text, cause) in [
        (format!("{}\n8/8/8/8/8/8/8/K7 w - -", fens[0]), "line 2: FEN"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -".to_owned(), "line 1: the game is over"),
        (String::new(), "no position"),
    ] {
        folder.write("bad.epd", text);
        folder.refuse(&format!("{line} --openings bad.epd --pgn c.out"), cause);
    }
}

#[test]
fn openings_are_read_as_people_have_them() {
    let folder = Folder::new();
    let start = |variant: &str, text: &str| {
        folder.write("book", text);
        folder.write("a.pgn", "");
        folder.run(&format!(
            "match --variant {variant} {RANDOM} --games 3 --openings book --pgn a.pgn"
        ));
        folder.games("a.pgn")[2].tag("FEN").to_owned()
    };
    let book = "[Result \"*\"]\n\n1. e4 d5 2. exd5 Nf6 *\n";
    let board = "rnbqkb1r/ppp1pppp/5n2/3P4/8/8/PPPP1PPP/RNBQKBNR";
    assert_eq!(start("diced", book), format!("{board} w KQkq - 1 3"));
    assert_eq!(start("sixspells", book), format!("{board}[p] w KQkq - 1 3"));

    let (first, fen) = ("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", "4k3/8/8/8/8/8/8/R3K3 b - - 90 47");
    for text in [
        format!("{first}\n4k3/8/8/8/8/8/8/R3K3 b - - hmvc 90; fmvn 47;"),
        format!("FEN: {first}\nFEN: {}", fen.replace(' ', "%20")),
        format!("[FEN \"{first}\"]\n[FEN \"{fen}\"]"),
        format!("{first}\nhttps://example.org/analysis/{}", fen.replace(' ', "_")),
    ] {
        assert_eq!(start("diced", &text), fen, "{text}");
    }
}

#[test]
fn a_guest_hears_only_rolls_that_allow_a_move_and_its_clock_moves_only_then() {
    let folder = Folder::new();
    let engines = format!("--engine name=us tc=1000+100 {SHALLOW} --engine proto=random");
    folder.run(&format!(
        "match --variant diced {engines} --games 1 --seed 5 --pgn a.pgn --log a.log"
    ));
    let log = folder.read("a.log");
    let heard: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(" us < ")?.1)).collect();
    let needed = ["uci", "isready", "setoption", "ucinewgame", "position", "roll", "go", "quit"];
    assert!(heard.iter().all(|line| needed.contains(&line.split(' ').next().unwrap())), "{log}");
    assert!(log.contains(" us > bestmove ") && !log.contains("bestmove 0000"));

    let game = folder.run("convert a.pgn --to json").json();
    let whites = game["turns"].as_array().unwrap().iter().filter(|turn| turn["side"] == "white");
    let (passes, moves): (Vec<_>, Vec<_>) = whites.partition(|turn| turn["move"] == "0000");
    let clocks = heard.iter().filter_map(|line| line.strip_prefix("go wtime ")?.split(' ').next());
    let increments: Vec<_> =
        clocks.map(|ms| (ms.parse::<usize>().unwrap() - 1_050_000) / 100_000).collect();
    assert!(!passes.is_empty());
    assert_eq!(increments, Vec::from_iter(0..moves.len()));
}

#[test]
fn a_sequential_test_stops_when_it_knows_and_stays_stopped() {
    let folder = Folder::new();
    let (us, random) = (format!("--engine {SHALLOW}"), "--engine proto=random");
    let line = format!("match --variant diced {us} {random} --sprt -100,100 --seed 1 --json");
    let test = folder.run(&format!("{line} --pgn a.pgn")).json()["sprt"].clone();
    assert_eq!(test["accepted"], "H1");
    assert_eq!(folder.run(&format!("{line} --pgn b.pgn --concurrency 3")).json()["sprt"], test);
    let before = folder.read("a.pgn");
    assert_eq!(folder.run(&format!("{line} --pgn a.pgn")).json()["sprt"], test);
    assert_eq!(folder.read("a.pgn"), before);
    assert_eq!(folder.run("rate --strict --sprt -100,100 --json a.pgn").json()["sprt"], test);

    let line = format!("match --variant diced {random} {us} --sprt 0,200 --pgn c.pgn");
    assert!(folder.run(&line).out.contains("H0 accepted"));
}

#[test]
fn a_name_stays_text_in_the_file() {
    let folder = Folder::new();
    let name = r#"<b>"] \ é [Result "1-0"#;
    let engines = format!("--engine 'name={name}' --engine name=1-0 --each proto=random");
    for games in [1, 2] {
        folder.run(&format!("match --variant diced {engines} --games {games} --pgn a.pgn"));
    }
    assert_eq!(folder.run("rate --strict --json a.pgn").json()["first"], name);
}

#[test]
fn bad_settings_are_refused_before_a_file_is_made() {
    let folder = Folder::new();
    for (more, cause) in [
        ("", "two engines or more"),
        ("--engine name=x", "engine 2: it has no limit"),
        ("--engine depth=1 cmd=./absent", "cannot be started"),
        ("--engine depth=1 dir=absent", "no directory absent"),
        ("--engine depth=1 option.Hashh=1", "refused its settings"),
        ("--engine depth=1 'option.Skill Level=99'", "Skill Level"),
        ("--engine proto=random --shard 0/4", "I from 1 to N"),
        ("--engine proto=random --shard 1/4", "--shard needs --seed"),
        ("--engine proto=random --shard 1/4 --seed 1 --sprt 0,5", "cannot run an SPRT"),
        ("--engine proto=random --sprt 5,0", "less than"),
        ("--engine proto=random --sprt nan,1", "limit"),
        ("--engine proto=random --concurrency 0", "--concurrency"),
        ("--engine proto=random --log absent/a.log", "cannot open the log"),
        ("--engine proto=random --log ./a.pgn", "cannot share"),
    ] {
        let line =
            format!("match --variant diced --games 2 --pgn a.pgn --engine proto=random {more}");
        folder.refuse(&line, cause);
        assert!(!folder.path("a.pgn").exists(), "{more}");
    }
}
