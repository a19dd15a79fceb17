//! Closer looks at a position, and reviews that were kept.

use serde_json::{Value, json};

use crate::client::Server;
use crate::routes::{items, line};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7[] w";

#[test]
fn a_mate_has_its_fraction_and_a_diagram_its_arrow() {
    let server = Server::start();
    let mut request = json!({ "line": line("sixspells", Some(MORPHY), ""), "roll": "6" });
    let diagram = |request: &Value| server.call("diagram", request)["svg"].to_string();
    (request["bottom"], request["arrows"]) = (json!("black"), json!([]));
    let plain = diagram(&request);
    request["arrows"] = json!(["a1a6"]);
    assert!(plain.contains("<svg") && diagram(&request).len() > plain.len());

    let mate = line("diced", Some("6k1/5ppp/8/8/8/8/8/R3K3 w"), "");
    let found = server.call("mate", &json!({ "line": mate, "roll": "41" }));
    let certain = json!([{ "within": 1, "fraction": "1", "chance": 1.0, "keys": ["Ra8#"] }]);
    assert_eq!(found["mates"], certain);
}

#[test]
fn a_game_is_known_by_any_spelling_of_its_start_players_and_date() {
    let game = |fen, white, date, moves| {
        let (line, tags) = (line("diced", fen, moves), [["Date", date]]);
        json!({ "line": line, "white": white, "black": "Ben", "tags": tags })
    };
    let start = Some("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    let games = [
        game(None, "Ann", "2026.03.01", "21:e2e4"),
        game(start, " ann", "2026-3-1", "21:e2e4"),
        game(None, "Ann", "2026.03.01", "31:e2e4"),
        game(None, "Ann", "2026.03.01", "21:e2e5"),
    ];
    let found = Server::start().call("identify", &json!({ "games": games }))["games"].take();
    assert_eq!((&found[0], &found[0]["date"]), (&found[1], &json!("2026.03.01")));
    assert_ne!(found[0]["key"], found[2]["key"]);
    assert_eq!(found[3], Value::Null);
}

#[test]
fn a_search_says_what_a_check_or_a_pass_comes_to() {
    let server = Server::start();
    let remarks = |variant, fen, roll: Option<&str>| {
        let request = json!({ "line": line(variant, fen, ""), "roll": roll, "ms": 20 });
        let answer = server.call("search", &request);
        items(&answer["lines"]).iter().map(|line| line["remark"].clone()).collect::<Vec<_>>()
    };
    assert!(remarks("diced", None, None).contains(&json!("no move")));
    // Only a jump gets the king out.
    let back_rank = remarks("sixspells", Some("7k/6pp/8/8/8/8/PP6/K2R4[] w"), Some("6"));
    assert!(back_rank.contains(&json!("wins on 5 rolls of 6")), "{back_rank:?}");
}

#[test]
fn a_search_that_resumes_gets_further_with_the_same_nodes() {
    let server = Server::start();
    let start = line("diced", None, "");
    let request =
        json!({ "line": start, "roll": "21", "ms": 30_000, "nodes": 20_000, "resume": true });
    let depths = [(); 8].map(|()| server.call("search", &request)["depth"].as_u64().unwrap());
    assert!(depths[7] > depths[0], "{depths:?}");
}

#[test]
fn a_kept_review_gives_the_same_report_and_a_players_record() {
    let server = Server::start();
    let played = line("diced", None, "11:e2e4 21:f2f3 21:e7e5 54:d1e2");
    let record = json!({ "line": played, "white": "You", "black": "Ben" });
    let review = server.call("review", &record);
    let kept = json!({ "start": review["summary"]["start"], "turns": review["turns"] });
    let mut game = json!({ "record": record, "review": kept });
    let report = server.call("report", &game);
    assert_eq!((&report["html"], &report["pgn"]), (&review["html"], &review["pgn"]));

    let players = server.call("stats", &json!({ "games": [game, game] }))["players"].take();
    assert_eq!((&players[0]["player"], items(&players[0]["history"]).len()), (&json!("You"), 2));
    assert_eq!(players[0]["rows"][0][0], "Cost per decision");

    game["review"]["turns"][0]["white"] = json!(7);
    assert!(server.refusal("report", &game).contains("the review of 1.: 7 is not between"));
    game["review"]["turns"] = json!([]);
    assert!(server.refusal("report", &game).contains("0 turns, and its game 4"));
}
