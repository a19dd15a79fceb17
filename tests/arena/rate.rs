//! Rating files whose right figures are known.

use crate::support::{Folder, RANDOM};

/// A game of a tournament between A and B, which somebody resigned or both agreed to draw.
fn game(round: u32, result: &str, luck: f64) -> String {
    let [white, black] = if round % 2 == 1 { ["A", "B"] } else { ["B", "A"] };
    format!(
        "[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\
         [Variant \"Diced\"]\n[MatchSettings \"0\"]\n[Seed \"1\"]\n\
         [MatchSchedule \"pairings=1 games=6 shard=1/1\"]\n[Luck \"{luck}\"]\n[LuckJudge \"j\"]\n\
         [WhiteMoves \"2\"]\n[WhiteSeconds \"0.00{round}\"]\n\n1. e4 {{[%roll 51]}} {result}\n\n"
    )
}

/// A scores 1, ½ and ¾ in the pairs; less luck, 0.6, 0.5 and 0.7.
fn three_pairs() -> String {
    let games = [
        (6, "1/2-1/2", 0.0),
        (1, "1-0", 0.5),
        (2, "0-1", -0.3),
        (4, "1-0", 0.4),
        (3, "1-0", 0.4),
        (5, "1-0", 0.1),
    ];
    games.map(|(round, result, luck)| game(round, result, luck)).concat()
}

#[test]
fn the_figures_are_those_worked_out_on_paper() {
    let folder = Folder::new();
    folder.write("a.pgn", three_pairs());
    let said = folder.run("rate --strict --json a.pgn");
    assert_eq!((&said.json()["first"], &said.json()["second"]), (&"A".into(), &"B".into()));
    let t = 4.302_653 / 3f64.sqrt();
    for (field, right) in [
        ("games", 6.0),
        ("wins", 4.0),
        ("draws", 1.0),
        ("losses", 1.0),
        ("score", 0.75),
        ("margin", 0.25 * t),
        ("adjusted_score", 0.6),
        ("adjusted_margin", 0.1 * t),
        ("elo", 400.0 * 3f64.log10()),
        ("adjusted_elo", 400.0 * 1.5f64.log10()),
        ("white_score", 0.75),
        ("adjusted_white_score", (4.5 - 1.1) / 6.0),
        ("variance", 0.175),
        ("paired_variance", 0.125),
        ("adjusted_variance", 0.02),
        ("first_ms_per_move", 1.5),
        ("second_ms_per_move", 2.0),
    ] {
        assert!((said.number(field) - right).abs() < 1e-5, "{field}: {}", said.out);
    }
    assert!(said.json()["elo_margin"].is_null(), "the interval reaches a score of 1");
    let table = folder.run("rate a.pgn").out;
    for part in ["A v B: Diced, 6 games, +4 =1 -1", "60.0% ± 24.8", "resignation +4 =0 -1"] {
        assert!(table.contains(part), "{table}");
    }
}

#[test]
fn a_saved_tournament_keeps_its_figures() {
    let folder = Folder::new();
    folder.write("a.pgn", include_str!("saved.pgn").replace('\n', "\r\n"));
    let said = folder.run("rate --strict --json a.pgn");
    let luck: Vec<f64> =
        folder.games("a.pgn").iter().map(|g| g.tag("Luck").parse().unwrap()).collect();
    assert_eq!((said.number("games"), said.number("score")), (3.0, 1.0));
    assert!(
        (said.number("adjusted_score") - (3.0 - luck[0] + luck[1] - luck[2]) / 3.0).abs() < 1e-5
    );
}

#[test]
fn a_game_that_is_still_being_written_does_not_count() {
    let folder = Folder::new();
    let text = include_str!("saved.pgn");
    let last = text.rfind("[Event").unwrap();
    let ends = text.match_indices('\n').map(|found| found.0).filter(|&end| end > last);
    for cut in ends.filter(|&end| end + 100 < text.len()) {
        folder.write("a.pgn", &text[..cut]);
        let said = folder.run("rate --json a.pgn");
        assert_eq!(said.number("games"), 2.0, "cut at {cut}");
        assert!(said.err.contains("1 of 3 games are missing"), "cut at {cut}: {}", said.err);
    }
}

#[test]
fn games_from_elsewhere_count_one_by_one() {
    let folder = Folder::new();
    let game = |white, black, result| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 {result}\n\n")
    };
    let games =
        [game("Z", "Y", "1-0"), game("Y", "Z", "0-1"), game("Y", "Z", "1-0"), game("Y", "Z", "*")];
    folder.write("a.pgn", games.concat());
    let said = folder.run("rate --json a.pgn");
    assert_eq!(
        (&said.json()["first"], said.number("wins"), said.number("losses")),
        (&"Z".into(), 2.0, 1.0)
    );
    assert_eq!(said.number("adjusted_score"), said.number("score"));
    assert!(said.err.contains("no result are left out: 1"), "{}", said.err);
}

#[test]
fn other_managers_endings_keep_their_meaning() {
    let folder = Folder::new();
    for (termination, result, ending, counted) in [
        ("adjudication", "1-0", "adjudication", "wins"),
        ("adjudication", "1/2-1/2", "adjudication", "draws"),
        ("stalled connection", "0-1", "fault", "losses"),
        ("abandoned", "0-1", "abandonment", "losses"),
        ("time forfeit", "1/2-1/2", "time", "draws"),
    ] {
        let tags = format!("[Result \"{result}\"]\n[Termination \"{termination}\"]");
        folder.write("a.pgn", format!("{tags}\n\n1. e4 {{+0.3/10 0.1s}} e5 {result}\n"));
        let json = folder.run("rate --strict --json a.pgn").json();
        assert_eq!(json["endings"][ending][counted], 1, "{termination}: {json}");
    }
}

#[test]
fn a_bad_byte_costs_only_its_own_game() {
    let folder = Folder::new();
    folder.write(
        "a.pgn",
        three_pairs().replacen("e4 {[%roll 51]} 1-0", "e\x004 {[%roll 51]} 1-0", 1),
    );
    let said = folder.run("rate --json a.pgn");
    assert!(said.number("games") == 5.0 && said.err.contains("game 2"), "{}", said.err);
}

#[test]
fn tournaments_between_the_same_names_are_pooled() {
    let folder = Folder::new();
    let line = format!("match --variant diced {RANDOM} --games 6 --json");
    let ab = folder.run(&format!("{line} --seed 1 --pgn a.pgn"));
    let swapped = line.replace("name=a --engine name=b", "name=b --engine name=a");
    let ba = folder.run(&format!("{swapped} --seed 2 --pgn b.pgn"));
    let both = folder.run("rate --strict --json a.pgn b.pgn");
    let expected = (ab.number("score") + 1.0 - ba.number("score")) / 2.0;
    assert!((both.number("score") - expected).abs() < 1e-5);

    folder.write("c.pgn", folder.read("b.pgn").replace("proto=random", "proto=uci depth=1"));
    assert!(folder.run("rate a.pgn c.pgn").err.contains("different settings are named 'a'"));
}

#[test]
fn a_damaged_game_is_named_and_left_out() {
    let folder = Folder::new();
    for (good, bad, cause) in [
        ("[Luck \"0.5\"]", "[Luck \"0,5\"]", "game 2: the Luck tag, '0,5', is not a number"),
        ("[Luck \"0.5\"]", "[Luck \"NaN\"]", "game 2: the Luck tag is out of range"),
        ("[Round \"1\"]", "[Round \"0\"]", "game 2: the Round tag"),
        ("[Round \"1\"]", "[Round \"18446744073709551615\"]", "game 2: the Round tag"),
        ("pairings=1", "pairings=0", "game 1: the MatchSchedule tag"),
        ("0.001", "-1", "game 2: the WhiteSeconds tag"),
        ("e4", "e5", "game 1"),
    ] {
        folder.write("a.pgn", three_pairs().replacen(good, bad, 1));
        let said = folder.run("rate --json a.pgn");
        assert!(said.err.contains(cause) && said.err.contains("1 of 6 games"), "{}", said.err);
        assert_eq!(said.number("games"), 5.0);
    }
    folder.write("empty.pgn", "");
    folder.refuse("rate empty.pgn", "no finished game");
    folder.refuse("rate absent.pgn", "cannot read absent.pgn");
}

#[test]
fn an_interval_that_is_open_at_one_end_is_given_by_the_other() {
    let folder = Folder::new();
    // Twelve like results leave a margin of 32%, and 68% is 130.8 Elo.
    for (result, games, elo) in
        [("1-0", 12, "over +130.8"), ("0-1", 12, "under -130.8"), ("1-0", 1, "unknown")]
    {
        folder.write("a.pgn", format!("1. e4 {result}\n\n").repeat(games));
        let table = folder.run("rate a.pgn").out;
        assert!(table.contains(elo) && !table.contains("inf"), "{table}");
    }
}
