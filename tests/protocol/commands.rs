//! What each command and option does, beyond the transcripts in `protocol.md`.

use crate::*;

fn expect(line: &str) -> f64 {
    field(line, "expect").unwrap().parse().unwrap()
}

#[test]
fn every_declared_option_takes_its_default_and_is_in_the_manual() {
    let greeting = run("uci");
    assert_eq!(greeting.last().unwrap(), "uciok");
    let options: Vec<_> = greeting.iter().filter_map(|l| l.strip_prefix("option name ")).collect();
    assert!(options.len() >= 8);
    for option in options {
        let (name, rest) = option.split_once(" type ").unwrap();
        let default = field(rest, "default").unwrap();
        assert_eq!(run(&format!("setoption name {name} value {default}")), [""; 0]);
        assert!(manual::TEXT.contains(&format!("| `{name}` |")), "{name}");
    }
}

#[test]
fn options_outlive_a_new_game() {
    let options = "setoption name MultiPV value 3; setoption name Roll value 2";
    let lines = run(&format!("{SIX_SPELLS}; {options}; ucinewgame; position startpos; go depth 1"));
    let ranks: Vec<_> = lines[..3].iter().map(|line| field(line, "multipv").unwrap()).collect();
    assert_eq!(ranks, ["1", "2", "3"]);
    assert!(lines[..3].is_sorted_by(|a, b| expect(a) >= expect(b)));
    assert_eq!(field(&lines[0], "pv"), field(lines.last().unwrap(), "bestmove"));
}

#[test]
fn the_roll_option_stands_in_for_a_roll_command() {
    let lines = answers(&format!(
        "setoption name Roll value QR; {DICED}; go depth 1; roll 62; legal; position startpos; \
         legal; setoption name Roll value 77; go; setoption name Roll value <empty>; legal"
    ));
    assert_eq!(lines[..3], ["bestmove 0000", "legal b1a3 b1c3 g1f3 g1h3", "legal 0000"]);
    lines[3..5].iter().for_each(|line| assert_error(line, "'77' is not a roll"));
    assert_eq!(lines[5], NO_MOVE);
    assert_error(&lines[6], "no roll is set");
}

#[test]
fn a_roll_that_go_throws_stays_set() {
    let lines = answers(&format!("{SIX_SPELLS}; go depth 1; legal; go depth 1"));
    let roll = lines[0].strip_prefix("info string rolled ").unwrap();
    assert_eq!(lines.len(), 4);
    assert_eq!(lines[2], run(&format!("{SIX_SPELLS}; roll {roll}; legal"))[0]);
    assert_legal_choice(&lines);
}

#[test]
fn only_a_token_ends_a_game() {
    let position = "position fen kr6/ppN5/8/8/8/8/8/4K3[] b - - 0 1";
    let lines = answers(&format!(
        "{SIX_SPELLS}; {position}; roll 6; go depth 1; status; {position} moves 6:0000; status"
    ));
    assert_eq!(lines[0], "bestmove 0000");
    assert!(
        lines[1].starts_with("status * playing") && lines[2].starts_with("status 1-0 checkmate")
    );
}

#[test]
fn eval_is_the_librarys_value_whatever_roll_is_set() {
    let fen = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 b - - 0 1";
    let position = aleator::Position::from_fen(aleator::Variant::Diced, fen).unwrap();
    let value = aleator::Engine::new().evaluate(&position).unwrap().expect();
    let lines = run(&format!("{DICED}; position fen {fen}; eval; roll 11; eval"));
    assert!(lines.len() == 2 && lines[0] == lines[1], "{lines:?}");
    assert!(value < 0.5 && (expect(&lines[0]) - value).abs() < 1e-4, "{lines:?}");
}

#[test]
fn only_a_tables_value_in_a_game_with_no_repetition_is_marked_exact() {
    let (rook, three) =
        ("fen 8/8/8/4k3/8/8/8/R3K3 w", "setoption name UCI_Variant value threedice");
    for (game, position, roll, exact) in
        [(three, rook, 411, Some("1")), (three, "startpos", 211, None), (DICED, rook, 44, None)]
    {
        let lines = run(&format!("{game}; position {position}; roll {roll}; go depth 1"));
        assert_eq!(field(&lines[lines.len() - 2], "exact"), exact, "{lines:?}");
    }
}

#[test]
fn bare_moves_earn_no_skip() {
    let lines = run(&format!("{DICED}; position startpos moves e2e4 0000 d2d4; status"));
    assert_eq!(lines, ["status * playing turn b check 0 tries 1 last move"]);
}

#[test]
fn a_position_means_the_same_whatever_came_before() {
    let tokens = ["", "11:e2e4", "11:e2e4 51:d1h5", "11:e2e4 51:d1h5 54:e7e5", "11:e2e4 51:d1h"];
    let ask = |tokens| format!("position startpos moves {tokens}; fen; status");
    let fresh = tokens.map(|tokens| run(&format!("{DICED}; {}", ask(tokens))));
    for (first, earlier) in tokens.into_iter().zip(&fresh) {
        for (second, later) in tokens.into_iter().zip(&fresh) {
            let lines = run(&format!("{DICED}; {}; {}", ask(first), ask(second)));
            assert_eq!(lines, [earlier.as_slice(), later].concat());
        }
    }
}

#[test]
fn the_rolls_average_to_the_whole() {
    for (option, variant) in
        [(DICED, aleator::Variant::Diced), (SIX_SPELLS, aleator::Variant::SixSpells)]
    {
        let lines =
            run(&format!("{option}; position startpos moves e2e4 d7d5; go preroll depth 2"));
        let [rolls @ .., whole, best] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!(
            (rolls.len(), field(whole, "roll"), &**best),
            (variant.rolls().len(), None, NO_MOVE)
        );
        let chance =
            |line| variant.chance(variant.parse_roll(field(line, "roll").unwrap()).unwrap());
        let mean: f64 = rolls.iter().map(|line| chance(line) * expect(line)).sum();
        assert!((mean - expect(whole)).abs() < 0.001, "{lines:#?}");
    }
}

#[test]
fn centipawns_follow_the_published_formula() {
    let lines = run(&format!("{DICED}; position startpos moves e2e4 f7f5; go preroll depth 2"));
    for line in &lines[..22] {
        let centipawns: f64 = field(line, "cp").unwrap().parse().unwrap();
        assert!(
            (expect(line) - 1.0 / (1.0 + 10f64.powf(-centipawns / 400.0))).abs() < 0.001,
            "{line}"
        );
    }
}

#[test]
fn a_pv_is_the_move_and_then_tokens_that_can_be_played() {
    let lines = run(&format!("{DICED}; roll 21; go depth 3"));
    let pv = lines[lines.len() - 2].split_once(" pv ").unwrap().1;
    assert!(pv.contains(' ') && pv.split(' ').skip(1).all(|token| token.contains(':')), "{pv}");
    assert_eq!(run(&format!("{DICED}; position startpos moves 21:{pv}")), [""; 0]);
}

#[test]
fn score_mate_is_only_for_a_certain_win() {
    let score = |bishop: &str, go: &str| {
        let position = format!("position fen kr6/pp6/8/{bishop}/8/8/8/4K3[N] w");
        let lines = run(&format!("{SIX_SPELLS}; {position}; roll 4; {go}"));
        field(&lines[lines.len() - 2], "mate").map(str::to_owned)
    };
    for go in ["go depth 2", "go mate 1", "go mate 2"] {
        assert_eq!((score("B7", go), score("8", go)), (Some("1".to_owned()), None), "{go}");
    }
}

#[test]
fn searchmoves_keeps_to_the_moves_that_the_roll_allows() {
    let lines = answers(&format!(
        "{DICED}; roll 62; go searchmoves e2e4 g1h3 depth 2; go depth 1 searchmoves e2e4; \
         roll 54; go depth 1 searchmoves 0000"
    ));
    assert_eq!(lines[0], "bestmove g1h3");
    assert_error(&lines[1], "no move that the roll allows");
    assert_eq!(lines[2..], [NO_MOVE, "bestmove 0000"]);
}

#[test]
fn chess_plays_on_past_a_draw_that_could_be_claimed() {
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(2);
    let lines = answers(&format!("position startpos moves {moves}; status; legal; go depth 2"));
    assert!(lines[0].starts_with("status * playing") && lines[0].ends_with(" claim repetition"));
    assert_legal_choice(&lines);
}
