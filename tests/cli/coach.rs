//! Reasons, the tutor, the cube and the openings, as the commands show them.

use crate::{each, number, run, run_with};

/// The king walks into the rook's file.
const EXPOSED: &str = "k2r4/8/8/8/8/8/PP3PPP/4K3 w";
const WHY: &str =
    "It leaves White's king to be taken on 91 rolls in 216 (42%), and the better turn";

fn exposed(comment: &str) -> String {
    format!("[Variant \"Three Dice\"]\n[FEN \"{EXPOSED}\"]\n1.(KBN)Kd1! {comment} *")
}

#[test]
fn a_review_begins_with_the_verdict_and_says_why_in_every_format() {
    let review = |to: &str| run_with(&format!("review - --depth 2 --to {to}"), exposed("")).ok();
    let text = review("text");
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    assert!(
        lines[1].starts_with("White was outplayed") && lines[2] == "1.(KBN)Kd1?? (White)",
        "{text}"
    );
    assert!(lines[4].starts_with(WHY) && lines[5].ends_with(") Rxd1."), "{text}");
    let turn = &serde_json::from_str::<serde_json::Value>(&review("json")).unwrap()["turns"][0];
    assert!(turn["kind"] == "exposed king" && turn["why"].as_str().unwrap().starts_with(WHY));
    assert!(turn["threat"]["moves"].to_string().contains("d8d1"), "{turn}");
    let page = review("html");
    assert!(page.find("(in yellow)").unwrap() < page.find("The game").unwrap());
    assert!(page.contains("Kd1! <span class=\"mark"), "the marks must stand apart");
    assert_eq!(
        run_with("stats - --depth 2 --json", exposed("")).lines()[0]["mistakes"][0]["kind"],
        turn["kind"]
    );
}

#[test]
fn a_second_review_replaces_a_reason_unless_someone_has_reworded_it() {
    let annotate = |text: &str| run_with("review - --depth 2 --to pgn", text).ok();
    let once = annotate(&exposed("{It leaves me cold. Why not}"));
    assert!(once.replace('\n', " ").contains(WHY), "{once}");
    assert_eq!(annotate(&once), once);
    let twice = annotate(&once.replace("216", "all")).replace('\n', " ");
    assert!(twice.contains("91 rolls in all") && twice.contains(WHY), "{twice}");
}

#[test]
fn the_tutor_judges_the_whole_turn_and_gives_it_back() {
    let play = format!(
        "play --variant threedice --fen '{EXPOSED}' --two-players --own-dice --tutor --depth 2"
    );
    let text = run_with(&play, "keep\nKBP\nKd1\na3\nfen\nkeep\n").ok();
    let mut rest = text.as_str();
    for part in [
        "holding no turn",
        "plays Kd1.",
        "Kd1 a3 looks costly",
        WHY,
        "The threat is",
        "begins again",
        EXPOSED,
        "1.(KBP)Kd1 a3",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {text}")).1;
    }
    let again = run_with(&play, "KBP\nKd1 a3\na3\nKd1\n").ok();
    assert!(again.matches("costly").count() == 1 && again.contains("1.(KBP)a3 Kd1"), "{again}");
}

#[test]
fn the_cube_is_advised_on_before_the_roll_only() {
    let analyse = |more: &str| run(&format!("analyse --depth 1 {more}"));
    let start = analyse("--variant diced --cube mine --json").json();
    assert!(start["cube"]["action"] == "no-double" && start["cube"]["pass"] == 1.0);
    let centred = analyse("--variant diced --cube Center --json").json();
    assert!(number(&start["cube"]["no_double"]) > number(&centred["cube"]["no_double"]));
    let won = "--variant threedice --fen '4k3/3QRB2/5N2/8/8/8/8/K7 w' --cube centre --rollout 4";
    let text = analyse(won).ok();
    assert!(
        text.contains("(4 games)")
            && text.ends_with("White should double, and Black should pass.\n"),
        "{text}"
    );
    analyse("--variant diced --cube theirs").refused("centre or mine");
    analyse("--variant diced --cube mine --roll 51").refused("--roll");
    analyse("--variant chess --cube mine").refused("no dice");
    analyse("--moves '(QBP)e4' --cube mine").refused("already rolled");
}

#[test]
fn the_cube_is_the_same_on_any_number_of_threads_in_every_game() {
    for variant in ["sixspells", "diced", "twodice", "onedie"] {
        // Black is in check, or may lose the king.
        let position = format!("--variant {variant} --moves 'e4 f6 Qh5'");
        let cube = |threads| {
            run(&format!(
                "analyse {position} --cube centre --depth 2 --rollout 2 --json --threads {threads}"
            ))
            .json()["cube"]
                .clone()
        };
        assert_eq!(cube(1), cube(2));
    }
}

#[test]
fn like_first_rolls_share_a_row_of_the_opening_table() {
    let text = run("openings --variant threedice").ok();
    assert!(text.contains("KKK KKQ KKR KKB") && text.contains("no move"), "{text}");
    let rows = run("openings --variant onedie --games 2 --json --threads 1").lines();
    assert_eq!(rows[0]["rolls"], serde_json::json!(["6", "5", "4", "3"]));
    assert_eq!(each(&rows[1]["turns"], "games"), [2, 2, 2]);
    run("openings --variant chess").refused("no dice");
}

#[test]
fn a_solution_has_letters_percentages_and_no_pointless_try() {
    let solve = |more: &str| run(&format!("solve --tree {more}")).ok();
    assert!(
        !solve("--variant diced --mate 1 --roll QR --fen '6k1/5ppp/8/8/8/8/1Q6/R3K3 w'")
            .contains("Tries")
    );
    let text = solve("--variant threedice --mate 2 --roll KRN --fen '4k3/8/8/8/8/8/8/RN2K3 w'");
    assert!(
        text.contains("(K*) 1... Kd7") && text.contains("25/72 (34.7%) × 17/216 (7.9%)"),
        "{text}"
    );
    assert!(!text.contains("Ra8 Nd2?") && !text.contains("Ra8 Na3?"), "{text}");
    // Some of the rolls that cannot win fail to answer the check.
    let tree =
        run("solve --variant twodice --fen 'R3r2k/6pp/8/8/8/8/8/4K3 w' --mate 1 --tree --json")
            .json();
    let weight = |it: &serde_json::Value| {
        it.as_str()
            .unwrap()
            .split('/')
            .map(|n| n.parse::<f64>().unwrap())
            .reduce(|a, b| a / b)
            .unwrap()
    };
    assert!(
        (each(&tree["tree"]["branches"], "weight").into_iter().map(weight).sum::<f64>() - 1.0)
            .abs()
            < 1e-9
    );
}
