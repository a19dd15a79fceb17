//! Three-dice chess, a token at a time.

use serde_json::Value;

use crate::*;

const THREE_DICE: &str = "setoption name UCI_Variant value threedice";

fn cases(file: &str) -> impl Iterator<Item = Value> {
    file.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn reference_positions_have_their_moves_and_their_chance_of_taking_the_king() {
    let mut pipe = Pipe::open();
    pipe.send(THREE_DICE);
    for case in cases(include_str!("../data/threedice-positions.jsonl")) {
        pipe.send(&format!("position fen {}; go mate 1", case["fen"].as_str().unwrap()));
        let chance: f64 = field(&pipe.until("bestmove")[0], "winchance").unwrap().parse().unwrap();
        assert_eq!((216.0 * chance).round(), case["king_capture"].as_f64().unwrap(), "{case}");
        for (roll, moves) in case["legal"].as_object().unwrap() {
            pipe.send(&format!("roll {roll}; legal"));
            let moves = moves.as_str().filter(|moves| !moves.is_empty()).unwrap_or("0000");
            assert_eq!(pipe.line().unwrap(), format!("legal {moves}"));
        }
    }
}

#[test]
fn reference_games_end_as_they_should() {
    let mut pipe = Pipe::open();
    pipe.send(THREE_DICE);
    for case in cases(include_str!("../data/threedice-games.jsonl")) {
        let [start, tokens, fen, status] =
            ["start", "tokens", "fen", "status"].map(|name| case[name].as_str().unwrap());
        pipe.send(&format!("position fen {start} moves {tokens}; fen; status"));
        assert_eq!(pipe.line().unwrap(), format!("fen {fen}"));
        assert!(pipe.line().unwrap().starts_with(&format!("status {status} ")), "{case}");
    }
}

#[test]
fn in_mid_turn_the_dice_left_are_the_only_roll() {
    let begun =
        format!("{THREE_DICE}; setoption name Roll value 222; position startpos moves 531:e2e4");
    assert_legal_choice(&answers(&format!("{begun}; legal; go depth 1")));
    let said = answers(&format!("{begun}; roll 531; go depth 1; roll BQ; roll"));
    assert_error(&said[0], "has QB still to play");
    assert_eq!(said[2..], [NO_MOVE, "rolled 53"]);
    let table = run(&format!("{begun}; setoption name MultiPV value 3; go preroll depth 1"));
    assert_eq!((table.len(), field(&table[0], "roll")), (3, Some("53")), "{table:?}");
    assert_error(&run(&format!("{THREE_DICE}; roll 53"))[0], "has three dice");
}

#[test]
fn dice_in_a_fen_are_the_roll_and_each_search_shows_the_whole_turn() {
    let fen = "4k3/8/8/8/4N3/8/8/K7 w - - 0 1 NNQ";
    for go in ["go depth 1", "go mate 1", "go rollout games 1"] {
        let said = run(&format!("{THREE_DICE}; position fen {fen}; {go}"));
        let wins =
            |line: &String| line.contains(" pv e4d6 52:d6e8") || line.contains(" pv e4f6 52:f6e8");
        assert!(said.iter().any(wins), "{go}: {said:?}");
    }
}
