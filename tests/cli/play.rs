//! `play`, with the player's lines piped in.

use crate::{command, feed, run, run_with};

const TWO: &str = "play --two-players --own-dice --variant";

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in {text}")).1;
    }
}

#[test]
fn skips_passes_and_a_forfeit_are_explained() {
    let text = run_with(&format!("{TWO} diced"), "11\ne4\n51\nf2f3\n54\n54\n").ok();
    assert_in_order(
        &text,
        &["plays e4, a pawn move on its double: Black skips a turn", "plays f3", "the turn passes"],
    );
    let text = run_with(&format!("{TWO} diced --moves 'f3 e5 a3 Qh4'"), "QR\n32\n43\ne4\n").ok();
    let parts =
        ["rolls again", "in check on try 2 of 3", "rolls again", "0-1 forfeit", "the game is over"];
    assert_in_order(&text, &parts);
    // Moves with no rolls are written so that they read back.
    let record = text.split_once("not saved:").unwrap().1;
    assert_eq!(run_with("convert - --json", record).json()["reason"], "forfeit");
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let text = run_with(
        &format!("{TWO} sixspells"),
        b"7\nhint\n1\nQc3\n\xff\nundo\n2\nmoves\nhint\nQc3\n",
    )
    .ok();
    let parts = [
        "not a roll",
        "roll first",
        "does not allow",
        "not a move",
        "Taken back",
        "Qc3 Qe3",
        "Hint: ",
        "plays Qc3",
    ];
    assert_in_order(&text, &parts);
    run("play --game -").refused("standard input");
    run("play --variant diced --eval-file networks/sixspells.net").refused("is for sixspells");
}

#[test]
fn the_same_rolls_come_again_after_undo() {
    let play = |lines: &str| {
        let text = run_with("play --variant sixspells --seed 5 --two-players", lines).ok();
        text.split_once("not saved:").unwrap().1.to_owned()
    };
    let straight = play("a3\na6\nh3\n");
    assert!(straight.contains("2.("), "{straight}");
    assert_eq!(play("Nf3\nNc6\nundo\nundo\nundo\na3\na6\nresign\nundo\nh3\n"), straight);
}

#[test]
fn the_engine_plays_either_side_to_the_end() {
    let mate = "play --variant diced --fen '6k1/5ppp/8/8/8/8/8/R3K3 w' --own-dice --depth 1";
    assert_in_order(
        &run_with(&format!("{mate} --color black"), "41\n").ok(),
        &["plays Ra8#", "1-0 checkmate"],
    );
    assert_in_order(
        &run_with(&format!("{mate} --level 1"), "41\nRa2\n61\nresign\n").ok(),
        &["Black rolls KP", "0-1 resignation"],
    );
}

#[test]
fn a_saved_game_goes_on_and_no_other_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let play = |arguments: &str, lines: &str| {
        let mut command = command(arguments);
        command.current_dir(&folder);
        feed(command, lines.as_bytes()).ok()
    };
    let text = play(&format!("{TWO} diced"), "51\ne4\nsave my game.pgn\n51\ne5\nsave\nquit\n");
    assert!(!text.contains("not saved"));
    let saved = || std::fs::read_to_string(folder.path().join("my game.pgn")).unwrap();
    let before = saved();
    assert!(before.contains("1. e4 {[%roll 51]} e5 {[%roll 51]} *"));

    let text =
        play("play --game 'my game.pgn' --two-players --own-dice", "21\nNf3\nsave my game.pgn\n");
    assert_in_order(&text, &["exists already", "1.(QP)e4 (QP)e5 2.(NP)Nf3"]);
    assert_eq!(saved(), before);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_saved_game_goes_on_with_its_side_and_its_level() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let saved = "[White \"Aleator level 3\"]\n[Black \"Ada\"]\n\n1. e4 {[%roll 51]} *";
    std::fs::write(&file, saved).unwrap();
    let players = |arguments: &str| {
        let play = format!("play --game {} --own-dice {arguments}", file.path().display());
        run_with(&play, "pgn\n").ok()
    };
    assert_in_order(&players(""), &["[White \"Aleator level 3\"]", "[Black \"Ada\"]"]);
    assert_in_order(&players("--level 5"), &["[White \"Aleator level 5\"]", "[Black \"Ada\"]"]);
    assert!(players("--color white").contains("[Black \"Aleator level 3\"]"));
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_game_goes_on() {
    for (length, refusals) in [(4096, 0), (4097, 1), (4098, 1), (100_000, 1)] {
        for end in ["\n", "\r\n"] {
            let lines =
                ["\u{feff}51", &format!("fen{}", " ".repeat(length - 3)), "e4", ""].join(end);
            let text = run_with(&format!("{TWO} diced"), lines).ok();
            assert_eq!(text.matches("Sorry").count(), refusals, "{length}: {text}");
            assert_eq!(text.matches("limit of 4096 bytes").count(), refusals);
            assert!(text.contains("plays e4"));
        }
    }
}

#[test]
fn a_game_has_its_players_and_its_date() {
    let pgn = |arguments: &str, lines: &str| {
        let mut command = command(&format!("play --variant diced --own-dice {arguments}"));
        command.env("USER", "ada");
        feed(command, lines.as_bytes()).ok()
    };
    let text = pgn("--level 2", "pgn\nnew black\npgn\n");
    let parts = ["[Date \"2", "[White \"ada\"]", "[Black \"Aleator level 2\"]", "A new game"];
    assert_in_order(&text, &parts);
    assert_in_order(&text, &["A new game", "[White \"Aleator level 2\"]", "[Black \"ada\"]"]);
    let text = pgn("--two-players --name 'A \"B\"' --name C", "pgn\n");
    assert_in_order(&text, &[r#"[White "A \"B\""]"#, "[Black \"C\"]"]);
    run("play --variant diced --name A --name B").refused("--name once");
}

#[test]
fn the_tutor_warns_once_of_a_costly_move() {
    let game = format!("{TWO} diced --fen '4k3/8/8/3q4/4P3/8/8/4K3 w' --depth 2");
    let text = run_with(&format!("{game} --tutor"), "21\ne5\ne5\n").ok();
    assert_in_order(&text, &["e5 looks costly", "plays e5"]);
    assert_eq!(text.matches("costly").count(), 1);
    assert!(!run_with(&format!("{game} --tutor"), "21\nexd5\n").ok().contains("costly"));
    assert!(!run_with(&game, "21\ne5\n").ok().contains("costly"));
    assert!(run_with(&game, "tutor\n21\ne5\n").ok().contains("costly"));
}

#[test]
fn a_draw_needs_both_sides_and_either_may_resign() {
    let lines = "accept\ndraw\n51\ne4\naccept\ndraw\naccept\nundo\nresign white\nreview\n";
    let text = run_with(&format!("{TWO} diced --depth 1"), lines).ok();
    let parts = [
        "no draw is on offer",
        "White offers",
        "no draw is on offer",
        "Black offers",
        "1/2-1/2 agreement",
        "Taken back",
        "0-1 resignation",
        "Cost per decision",
    ];
    assert_in_order(&text, &parts);
    let ahead = "play --variant diced --fen '4k3/8/8/8/8/8/8/Q3K3 w' --own-dice --depth 2";
    assert_in_order(&run_with(ahead, "resign black\ndraw\n").ok(), &["the engine", "agreement"]);
    assert!(run_with(&format!("{ahead} --color black"), "draw\n").ok().contains("White declines"));
}

#[test]
fn a_new_game_loses_neither_the_last_one_nor_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&format!("{TWO} diced"));
    command.current_dir(&folder);
    let lines = "51\ne4\nsave a.pgn\n51\ne5\nnew\n51\nd4\nsave\nsave ./a.pgn\n";
    let parts = ["1.(QP)e4 (QP)e5", "A new game", "name a file", "exists already", "1.(QP)d4"];
    assert_in_order(&feed(command, lines.as_bytes()).ok(), &parts);
    assert!(std::fs::read_to_string(folder.path().join("a.pgn")).unwrap().contains("1. e4"));
}

#[test]
fn a_game_goes_on_from_a_recorded_move_with_its_roll() {
    let text =
        run("play --game tests/data/diced-first-game.txt --at 1. --two-players --seed 1").ok();
    let recorded = run("analyse --game tests/data/diced-first-game.txt --at 1. --depth 1 --json");
    let variant = aleator::Variant::Diced;
    let roll =
        variant.write_roll(variant.parse_roll(recorded.json()["roll"].as_str().unwrap()).unwrap());
    assert!(text.contains(&format!("White has rolled {roll}")), "{text}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_game_that_would_be_lost() {
    use std::io::{BufRead, BufReader};

    let mut child = crate::ctrl_c::spawn(&mut command(&format!("{TWO} diced --moves 51:e4")));
    let (_input, mut out) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
    out.skip_until(b'>').unwrap();
    crate::ctrl_c::press(&child);
    let said = child.wait_with_output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("1.(QP)e4 *"));
}
