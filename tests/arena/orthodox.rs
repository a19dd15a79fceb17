//! Ordinary chess engines at the table. Ours is one too, when it is not told of the dice.

use std::path::Path;

use crate::support::{Folder, SHALLOW};

const OURS: &str = "name=plain proto=orthodox depth=2 option.Hash=1";

/// The lines that the engine named `plain` heard, or said, in a log.
fn logged<'a>(log: &'a str, mark: &str) -> Vec<&'a str> {
    log.lines().filter_map(|line| Some(line.split_once(&format!(" plain {mark} "))?.1)).collect()
}

/// Plays one game as White from `fen`, whose first roll is `roll`, and gives the first move.
fn first_move(folder: &Folder, engine: &str, variant: &str, fen: &str, roll: &str) -> String {
    let game: aleator::Variant = variant.parse().unwrap();
    let seed = (0..).find(|&seed| aleator::Dice::new(seed).roll(game).to_string() == roll).unwrap();
    folder.write("a.fen", fen);
    folder.write("a.pgn", "");
    let line =
        format!("match --variant {variant} --engine {engine} --engine proto=random --games 1");
    let said =
        folder.run(&format!("{line} --seed {seed} --openings a.fen --pgn a.pgn --log a.log"));
    assert!(!said.err.contains("loses"), "{}", said.err);
    let turn = &folder.run("convert a.pgn --to json").json()["turns"][0];
    assert_eq!(turn["rolls"][0], roll);
    turn["san"].as_str().unwrap().to_owned()
}

/// Positions near the fifty moves, so that the games are short, where one move is far the best.
fn finds_the_moves_that_chess_lacks(engine: &str) {
    let folder = Folder::new();
    for (variant, fen, roll, best) in [
        ("sixspells", "6k1/8/8/8/8/1q6/8/R5K1[] w - - 90 60", "2", "Rxb3"),
        ("sixspells", "q5k1/8/8/p7/8/8/8/R5K1[] w - - 90 60", "3", "Rxa8+"),
        ("sixspells", "k3q3/8/8/8/8/8/6PP/6RK[N] w - - 90 60", "4", "N@c7+"),
        // Chess calls this mate, though a king's jump escapes.
        ("sixspells", "6k1/5ppp/8/8/8/8/8/7K[R] w - - 90 60", "4", "R@a8+ R@b8+ R@c8+ R@d8+ R@e8+"),
        // Only the skip lets the rook attack the queen and live.
        ("diced", "5nk1/5ppp/1q6/8/8/8/7K/R7 w - - 90 60", "44", "Ra6 Rb1"),
        ("twodice", "4k3/8/8/7q/8/8/8/K2BR3 w - - 90 60", "43", "Rxe8"),
        // Chess has no such position, but it has the one after the queen is taken.
        ("twodice", "4k3/8/8/7q/8/8/8/K2BR3 w - - 90 60", "32", "Bxh5+"),
        ("onedie", "4k3/8/8/8/7q/8/5B2/K6r w - - 90 60", "3", "Be1 Bg1"),
        // No move of the knight saves the king.
        ("onedie", "4k3/7b/8/7b/8/6N1/8/K2r4 w - - 90 60", "2", "Nxh5"),
    ] {
        let played = first_move(&folder, engine, variant, fen, roll);
        assert!(best.split(' ').any(|best| best == played), "{fen}: {played}");
    }
}

#[test]
fn it_is_asked_about_the_moves_that_it_cannot_name() {
    finds_the_moves_that_chess_lacks(OURS);
}

#[cfg(unix)]
#[test]
fn it_hears_only_ordinary_chess_and_never_loses_on_time() {
    let folder = Folder::new();
    // It dawdles, and plays the last move that it is offered.
    let script = r#"while read -r line; do case $line in
        uci) echo uciok;;
        isready) echo readyok;;
        quit) exit;;
        *h2h3\ g2g3) echo bestmove h2h3;;
        *searchmoves*) [ -e late ] || sleep 0.3; : >late; echo "info score cp 1"; echo "bestmove ${line##* }";;
        go*) echo "info score cp 5"; echo "bestmove a1a1";;
    esac; done"#;
    folder.write("slow.sh", script);
    for variant in ["diced", "sixspells"] {
        let engines = format!(
            "--engine name=plain proto=orthodox cmd=sh arg=slow.sh tc=0.01 timemargin=0 --engine {SHALLOW}"
        );
        let line = format!("match --variant {variant} {engines} --games 2 --seed 1 --log a.log");
        assert!(!folder.run(&format!("{line} --pgn {variant}.pgn")).err.contains("loses"));
    }
    assert!(folder.games("diced.pgn")[0].tag("WhiteSeconds").parse::<f64>().unwrap() >= 0.3);
    let log = folder.read("a.log");
    let heard = logged(&log, "<");
    assert!(heard.contains(&"go depth 5"));
    for line in heard {
        assert!(!line.starts_with("roll") && !line.contains(['[', ':', '@']), "{line}");
        if let Some(position) = line.strip_prefix("position fen ") {
            let (fen, moves) = position.split_once(" moves ").unwrap_or((position, ""));
            let start = aleator::Position::from_fen(aleator::Variant::Chess, fen).unwrap();
            let mut game = aleator::Game::from_position(start);
            moves.split_whitespace().for_each(|mv| game.play_text(mv).unwrap());
        }
    }
}

#[cfg(unix)]
#[test]
fn a_crash_costs_it_the_game_only_in_a_position_of_ordinary_chess() {
    let folder = Folder::new();
    let script = r#"while read -r line; do
        case $line in */P7/PPPPPPPP/*|*/PPPPPPPP/RNB*) exit;; esac; echo "$line"
    done | "$ALEATOR""#;
    folder.write("frail.sh", script);
    let engine = format!("{OURS} cmd=sh arg=frail.sh");
    let nine_pawns = "6k1/8/8/8/1q6/P7/PPPPPPPP/6K1 w - - 0 60";
    assert_eq!(first_move(&folder, &engine, "diced", nine_pawns, "61"), "axb4");
    assert!(logged(&folder.read("a.log"), "#")[0].contains("which chess cannot reach"));

    let line = format!("match --variant chess --engine {engine} --engine proto=random --games 1");
    assert_eq!(
        folder.run(&format!("{line} --pgn b.pgn --json")).json()["endings"]["fault"]["losses"],
        1
    );
}

#[cfg(unix)]
#[test]
fn one_that_ignores_searchmoves_is_found_out_and_asked_about_each_move() {
    let folder = Folder::new();
    let engine = format!("{OURS} cmd=sh arg=deaf.sh");
    // The second passes the test at the start, and strays later.
    for (obeyed, found_out) in [("never", true), ("*h2h3\\ g2g3", false)] {
        let script = format!(
            r#"while read -r line; do
                case $line in {obeyed}) echo "$line";; *) echo "${{line%searchmoves*}}";; esac
            done | "$ALEATOR""#
        );
        folder.write("deaf.sh", script);
        // The pawn would take the queen. The roll leaves the knight to take the rook.
        let fen = "6k1/6pp/8/3q4/r3P3/8/1N4PP/6K1 w - - 90 60";
        assert_eq!(first_move(&folder, &engine, "diced", fen, "62"), "Nxa4");
        let line = format!("match --variant diced --engine {engine} --engine proto=random");
        let said = folder.run(&format!("{line} --games 2 --seed 1 --pgn {found_out}.pgn --json"));
        assert_eq!(said.err.contains("ignores searchmoves"), found_out, "{}", said.err);
        assert!(!said.out.contains("fault"), "{}", said.err);
    }
}

#[cfg(unix)]
#[test]
fn the_stand_in_keeps_to_a_limit_among_any_number_of_queens() {
    let folder = Folder::new();
    let script = r#"while read -r line; do
        case $line in *QQQ*) exit;; esac; echo "$line"
    done | "$ALEATOR""#;
    folder.write("frail.sh", script);
    folder.write("a.epd", "qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ[] w - - 0 1");
    let engine = "name=plain proto=orthodox st=0.02 cmd=sh arg=frail.sh";
    let line = format!("match --variant sixspells --engine {engine} --engine proto=random");
    let child = folder
        .spawn(&format!("{line} --openings a.epd --games 1000 --seed 1 --pgn a.pgn --log a.log"));
    crate::support::wait_until("a game has ended", || !folder.read("a.pgn").is_empty());
    assert!(folder.read("a.log").contains("which chess cannot reach"));
    folder.signal(&child, "TERM");
    assert!(
        !crate::support::Said::from(child.wait_with_output().unwrap(), 130).out.contains("fault")
    );
}

fn stockfish() -> &'static str {
    // Debian keeps it off the superuser's path.
    if Path::new("/usr/games/stockfish").exists() { "/usr/games/stockfish" } else { "stockfish" }
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_gets_its_best_shot() {
    let engine = format!("name=plain cmd={} proto=orthodox depth=5", stockfish());
    finds_the_moves_that_chess_lacks(&engine);
    let folder = Folder::new();
    for variant in ["diced", "sixspells"] {
        let line = format!("match --variant {variant} --engine {engine} --engine proto=random");
        let said = folder.run(&format!("{line} --games 4 --seed 1 --pgn {variant}.pgn --json"));
        assert!(said.number("score") >= 0.75 && !said.out.contains("fault"), "{}", said.out);
    }
    let crowded = "rnbqkbnr/pppppppp/pppppppp/8/8/PPPPPPPP/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    first_move(&folder, &engine, "diced", crowded, "11");

    let unwarned = engine.replace("proto=orthodox", "");
    let line = format!("match --variant diced --engine {unwarned} --engine proto=random");
    folder.refuse(&format!("{line} --games 2 --pgn b.pgn"), "needs proto=orthodox");
}
