//! The arguments that give a position.

use serde_json::{Value, json};

use crate::run;

const GAME: &str = "--game tests/data/diced-first-game.txt";

fn analysed(position: &str) -> Value {
    run(&format!("analyse {position} --depth 1 --json")).json()
}

#[test]
fn at_gives_the_position_before_a_move_with_its_roll() {
    for (at, same, roll) in [
        ("19.", "--ply 36", json!("32")),
        ("19", "--ply 36", json!("32")),
        ("48...", "--ply 95", json!("66")),
        ("'48. …' --roll 21", "--ply 95", json!("21")),
        ("48... --before-roll", "--ply 95", json!(null)),
        ("19. --moves 32:Bd3", "--ply 37", json!(null)),
        ("45.", "--ply 88 --moves 54:--", json!("61")),
        ("59.", "", json!(null)),
    ] {
        let found = analysed(&format!("{GAME} --at {at}"));
        assert_eq!(
            [&found["fen"], &found["roll"]],
            [&analysed(&format!("{GAME} {same}"))["fen"], &roll],
            "{at}"
        );
    }
    assert!(run(&format!("solve {GAME} --at 48... --mate 1")).ok().contains("Black has rolled KK"));
    let count = |position: &str| run(&format!("perft 1 {position} --json")).json()["nodes"].clone();
    assert_eq!(count(&format!("{GAME} --at 1.")), count("--variant diced"));
}

#[test]
fn a_move_that_the_game_does_not_have_is_refused() {
    for (at, cause) in [
        ("70.", "it runs from 1. to 58..."),
        ("29...", "was skipped"),
        ("Bd3", "19. for White's"),
        ("0", "19. for White's"),
        ("19. --ply 3", "cannot be used with"),
        ("19. --roll 51 --before-roll", "not both"),
    ] {
        run(&format!("analyse {GAME} --at {at}")).refused(cause);
    }
    run("analyse --variant diced --at 1.").refused("--game");
}

#[test]
fn a_fen_is_read_as_it_was_pasted() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w Q - 7 9";
    for pasted in [
        "FEN: 4k3/8/8/8/8/8/8/R3K3%20w%20Q%20-%207%209".to_owned(),
        format!("[FEN \"{fen}\"]"),
        format!("[fen “{fen}”]"),
        format!("**FEN:** `{fen}`."),
        format!(" \"{fen}\"\r\n"),
        format!("position fen {fen}"),
        format!("https://example.org/analysis/standard/{}?color=white", fen.replace(' ', "_")),
        format!("example.org/board?flip=1&fen={}&tab=2", fen.replace(' ', "+").replace('/', "%2F")),
        "4k3/8/8/8/8/8/8/R3K3 w Q - c0 \"a; hmvc 1;\"; fmvn 9; hmvc 7;".to_owned(),
    ] {
        assert_eq!(analysed(&format!("--variant diced --fen '{pasted}'"))["fen"], fen, "{pasted}");
    }
    let spells = analysed("--fen 'https://example.org/4k3/8/8/8/8/8/8/R3K3%5BN%5D_w'");
    assert_eq!(
        [&spells["variant"], &spells["fen"]],
        ["sixspells", "4k3/8/8/8/8/8/8/R3K3[N] w - - 0 1"]
    );
    run(&format!("analyse --fen '[FEN \"{fen}\"]'")).refused("say which game");
    run(&format!("analyse --variant diced --fen 'FEN: {fen} junk'")).refused("'junk'");
    let answer = crate::run_with("", format!("position fen [FEN \"{fen}\"]\nfen\n")).ok();
    assert!(answer.contains(fen) && !answer.contains("error"), "{answer}");
}
