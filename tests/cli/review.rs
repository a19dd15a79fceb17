//! `review`.

use aleator::Variant;
use serde_json::Value;

use crate::{data, each, number, run, run_with};

/// White could mate with Ra8, and leaves the rook to be taken.
const MISSED_MATE: &str = "[White \"<script>&\"]\n[FEN \"6k1/5ppp/8/8/7r/8/8/RK6 w - - 0 1\"]\n\
    1.(RP)Ra4! (RP)Rxa4 0-1";

fn review(text: &str) -> Value {
    run_with("review - --json --depth 2", text).json()
}

#[test]
fn luck_and_errors_account_for_the_first_game() {
    let review = run("review tests/data/diced-first-game.txt --json --nodes 20000").json();
    let summary = &review["summary"];
    let mut value = number(&summary["start"]);
    for turn in review["turns"].as_array().unwrap() {
        let (luck, loss) = (number(&turn["luck"]), number(&turn["loss"]));
        assert!(loss >= 0.0);
        // Another move is the best only at a cost that shows.
        let by_move = loss - number(&turn["skip_loss"]);
        assert!(
            if turn["best"] == turn["move"] { by_move == 0.0 } else { by_move > 0.0005 },
            "{turn}"
        );
        value += if turn["side"] == "white" { luck - loss } else { loss - luck };
    }
    let (end, unexplained) = (number(&summary["end"]), number(&summary["unexplained"]));
    assert!(end < 0.2, "White is lost at the end, not at {end}");
    assert!((value + unexplained - end).abs() < 1e-9);
    assert!(unexplained.abs() < 0.3, "{unexplained}");
    let overlooked = &review["turns"][28];
    assert!(overlooked["skip_overlooked"] == true && number(&overlooked["loss"]) > 0.03);
    let skipped = &review["turns"][57];
    assert_eq!((number(&skipped["luck"]), &skipped["unforced"]), (0.0, &Value::Bool(false)));
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let by_default =
        |threads| run_with(&format!("review - --json {threads}"), "1.(QP)e4 (KP)e5").ok();
    assert_eq!(by_default(""), by_default("--threads 1"));
    let whole = |threads| {
        run(&format!(
            "review tests/data/diced-first-game.txt --json --nodes 3000 --threads {threads}"
        ))
        .ok()
    };
    assert_eq!(whole(1), whole(3));
}

#[test]
fn an_overlooked_skip_is_named_as_the_cause() {
    // With its skip, the knight's move might have won the queen.
    let text = "[FEN \"k7/8/8/8/3q4/8/P1P5/NK6 w\"]\n1.(NN)Nb3 1...(QP)Qg1+";
    let pgn = run_with("review - --to pgn --depth 2", text).ok().replace('\n', " ");
    assert!(pgn.contains("overlooking the skip cost") && !pgn.contains("Nb3 was"), "{pgn}");
    assert_eq!(run_with("review - --to pgn --depth 2", &pgn).ok().replace('\n', " "), pgn);
}

#[test]
fn a_rollout_checks_the_marked_moves_and_no_others() {
    // An ending would be searched at every turn, which takes too long.
    let game = MISSED_MATE.replace("8/8/7r/8/8", "3pp3/8/7r/8/2PPPP2");
    let checked = |more: &str| {
        run_with(&format!("review - --depth 2 --rollout --margin 0.05 {more}"), game.as_str()).ok()
    };
    let json = checked("--json --threads 1");
    assert_eq!(checked("--json --threads 2"), json);
    let turns = &serde_json::from_str::<Value>(&json).unwrap()["turns"];
    let check = &turns[0]["rollout"];
    assert_eq!([&check["rival"], &check["gap"]], [&turns[0]["best"], &turns[0]["loss"]]);
    assert!(number(&check["gap"]) > 0.5 && number(&check["margin"]) <= 0.05, "{check}");
    assert!(turns[1]["rollout"].is_null());
    assert!(checked("").contains("blunder, rolled out to ±"));
    let plain = |text: &str| run_with("review - --depth 2 --to pgn", text).ok();
    assert!(checked("--to pgn").contains("[%margin 0.0"));
    assert_eq!(plain(&checked("--to pgn")), plain(&game));
    run_with("review - --rollout --margin 2", MISSED_MATE).refused("a part of a game");
    assert!(run_with("review - --rollout --depth 1", "1. f3 *").err.contains("without dice"));
}

#[test]
fn rolls_are_written_as_pieces_unless_digits_are_asked_for() {
    assert!(run_with("review - --depth 1 --rolls digits", MISSED_MATE).ok().contains("1.     41 "));
    let text = run_with("review - --depth 1", MISSED_MATE).ok();
    assert!(
        text.contains("1.     (RP)         Ra4??") && text.contains("blunder, author's !"),
        "{text}"
    );
    assert!(
        run_with("review - --depth 1 --rolls letters --to html", MISSED_MATE).ok().contains("(RP)")
    );
    assert!(
        run_with("review - --depth 1 --to spanton", MISSED_MATE).ok().contains("1.(RP)Ra4! $4")
    );
}

#[test]
fn luck_averages_to_nothing_over_the_rolls() {
    let variant = Variant::Diced;
    let start = aleator::Position::start(variant);
    let game = |&roll| {
        let mv = start.legal_moves(roll).first().map_or("--".to_owned(), |mv| mv.to_string());
        format!("1.({roll}){mv} *\n")
    };
    let file: String = variant.rolls().iter().map(game).collect();
    let games = run_with("review - --json --depth 2 --hash 1", file).lines();
    let luck: Vec<f64> = games.iter().map(|game| number(&game["turns"][0]["luck"])).collect();
    assert_eq!(luck.len(), 21);
    let mean: f64 =
        luck.iter().zip(variant.rolls()).map(|(luck, &roll)| luck * variant.chance(roll)).sum();
    assert!(mean.abs() < 1e-4 && luck.iter().any(|luck| luck.abs() > 0.005), "{luck:?}");
}

#[test]
fn a_blunder_is_found_and_blamed() {
    let review = review(MISSED_MATE);
    let turn = &review["turns"][0];
    assert_eq!([&turn["best"], &turn["best_san"], &turn["move_mark"]], ["a1a8", "Ra8#", "blunder"]);
    assert!(number(&turn["loss"]) > 0.5 && number(&turn["luck"]) > 0.15, "{turn}");
    assert_eq!(review["summary"]["white"]["blunders"], 1);
    assert!(review["summary"]["verdict"].as_str().unwrap().starts_with("<script>& was outplayed"));
}

#[test]
fn a_forfeit_is_put_down_to_the_dice() {
    let review = review("[FEN \"4k2R/8/8/8/8/8/8/K7 b - - 0 1\"]\n1...(RB)(RN)(NP)--");
    assert_eq!(review["summary"]["end"], 1.0);
    assert_eq!(review["summary"]["black"]["decisions"], 0);
    assert!(number(&review["summary"]["unexplained"]).abs() < 0.03, "{review}");
    assert!(number(&review["turns"][0]["luck"]) < 0.0);
}

#[test]
fn ordinary_chess_has_no_luck() {
    let review = review("1. e4 Z0 2. Qh5 g6 3. Qxh7 *");
    assert!(each(&review["turns"], "luck").iter().all(|luck| number(luck) == 0.0));
    assert_eq!(review["turns"][4]["move_mark"], "blunder");
}

#[test]
fn annotated_pgn_reads_back_and_is_replaced_by_a_second_review() {
    let annotate = |text: &str| run_with("review - --to pgn --depth 2", text).ok();
    let file = data("records/sample.pgn") + MISSED_MATE;
    let annotated = annotate(&file);
    let flowing = annotated.replace('\n', " ");
    assert!(flowing.contains("Ra4 $1 $4 {[%roll 41] [%luck 0."), "{annotated}");
    assert!(flowing.contains("Blunder: Ra8# was") && flowing.contains("Too loose. [%luck"));
    assert_eq!(annotate(&annotated), annotated);
    let ends = |text: &str| {
        run_with("convert - --json", text)
            .lines()
            .iter()
            .map(|game| game["fen"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(ends(&annotated), ends(&file));
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let page =
        run_with("review - --to html --depth 1", format!("{MISSED_MATE}\n{MISSED_MATE}")).ok();
    assert!(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"));
    assert_eq!((page.matches("<section").count(), page.matches("<body>").count()), (2, 1));
    assert!(page.contains("&lt;script&gt;&amp;"));
    let page = page.replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
    assert!(["<script", "src=", "http", "url("].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn the_text_has_a_row_a_turn_and_a_verdict() {
    let text = run_with("review - --depth 2", MISSED_MATE).ok();
    assert!(text.contains("1.     (RP)         Ra4??      Ra8#"), "{text}");
    assert!(text.contains("Cost per decision") && text.contains("was outplayed"), "{text}");
    run_with("review -", "1.(QR)e4").refused("move 1.");
}
