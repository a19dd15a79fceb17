//! The rest of the protocol: features, options, thinking, interruptions and errors.

use aleator::Variant::{Diced, SixSpells};

use crate::*;

#[test]
fn features_end_with_done() {
    let said = Gui::open().ask("protover 2; accepted ping; rejected smp; random; hard; draw");
    assert!(said.iter().all(|line| line.starts_with("feature ")));
    assert_eq!(said.last().unwrap(), "feature done=1");
    assert!(said.concat().contains("variants=\"normal,sixspells,diced\""));
}

#[test]
fn options_take_effect() {
    let game = |options: &str| {
        let mut gui = Gui::open();
        gui.ask(&format!("memory 4; cores 2; cores 1; {options}; new; variant sixspells; sd 2"));
        (0..8).map(|_| gui.moves("go")).collect::<Vec<_>>()
    };
    let seeded = game("option Seed=5");
    assert!(!seeded.concat().contains("Error"));
    assert_eq!(seeded, game("option Seed=5"));
    assert_ne!(seeded, game("option Seed=6"));
    assert_ne!(seeded, game("option Seed=5; option Skill Level=1"));
}

#[test]
fn thinking_is_shown_on_request_up_to_the_depth() {
    let thoughts = |post: &str| {
        let mut said = Gui::begin(Diced, "21 21").0.ask(&format!("{post}; sd 2; go"));
        said.retain(|line| line.starts_with(['1', '2', '3']));
        said
    };
    let lines = thoughts("post");
    assert_eq!(lines.len(), 2);
    let words: Vec<_> = lines[1].split(' ').collect();
    assert!(
        words[..4].iter().all(|word| word.parse::<i64>().is_ok()) && words[4].starts_with("(NP)")
    );
    assert_eq!(thoughts("post; nopost"), [""; 0]);
}

#[test]
fn a_certain_mate_has_the_protocols_score() {
    let said = Gui::open().ask("setboard 6k1/5ppp/8/8/8/8/8/R3K3 w; post; sd 2; go");
    assert!(
        said.iter().any(|line| line.contains(" 100001 ") && line.ends_with(" Ra8#")),
        "{said:?}"
    );
    assert_eq!(moves_in(&said), "a1a8, 1-0 {White mates}");
}

#[test]
fn a_short_clock_or_move_time_ends_the_search() {
    for control in ["level 0 600 0; time 20; otim 20", "level 40 0:01 0", "st 0.05", "time -3"] {
        assert_eq!(Gui::open().moves(&format!("new; {control}; go")).len(), 4, "{control}");
    }
}

#[test]
fn a_search_is_hurried_or_called_off() {
    for (command, moves) in [("?", 1), ("force", 0), ("new", 0), ("result * {unfinished}", 0)] {
        let mut gui = Gui::open();
        gui.0.send("new; post; st 9999; go");
        gui.0.until("2 ");
        assert_eq!(gui.ask(command).iter().filter(|l| l.starts_with("move ")).count(), moves);
    }
    let mut gui = Gui::open();
    gui.0.send("new; st 9999; go; quit");
    assert_eq!(gui.0.finish(), [""; 0]);
}

#[test]
fn a_hint_fits_the_roll() {
    let mut gui = Gui::begin(Diced, "62").0;
    let said = gui.ask("hint");
    assert!(said[0].starts_with("Hint: b1") || said[0].starts_with("Hint: g1"), "{said:?}");
}

#[test]
fn analysis_covers_every_roll_and_follows_the_moves() {
    let mut gui = Gui::begin(SixSpells, "").0;
    gui.ask("force");
    gui.0.send("post; analyze");
    let table: Vec<_> = (0..7).map(|_| gui.0.line().unwrap()).collect();
    assert!((1..=6).all(|roll| table[roll - 1].contains(&format!(" ({roll})"))), "{table:#?}");
    assert!(table[6].contains("before the roll"));
    gui.0.send(".; usermove e2e4; lift e7");
    assert_eq!(gui.0.until("highlight").pop().unwrap(), "highlight 8/8/2Y1Y1Y1/3YYY2/8/8/8/8");
    gui.ask("exit");
    assert_eq!(gui.ask("undo; usermove d2d4"), [""; 0]);
    gui.0.send("analyze");
    gui.0.finish();
}

#[test]
fn nothing_is_played_from_a_position_that_xboard_does_not_have() {
    for (cause, message) in [
        ("setboard 8/8/8/8/8/8/8/8 w - - 0 1", "tellusererror Illegal position: FEN"),
        ("variant atomic", "tellusererror unknown variant"),
        ("remove", "tellusererror Aleator was given no earlier move"),
    ] {
        let mut gui = Gui::open();
        assert_says(&gui.ask(&format!("new; sd 1; {cause}")), message);
        assert_eq!(gui.moves("usermove e2e4"), "Illegal move (no game in progress): e2e4");
        assert!(gui.moves("go").starts_with("Error ("));
        assert_eq!(gui.moves("new; sd 1; go").len(), 4);
    }
}

#[test]
fn bad_commands_are_named() {
    let mut gui = Gui::open();
    assert_eq!(gui.ask("xyzzy 1"), ["Error (unknown command): xyzzy"]);
    for command in
        ["level 40", "st soon", "sd -1", "time 1e9", "memory 0", "option Seed=x", "option X"]
    {
        let said = gui.ask(command);
        let word = command.split(' ').next().unwrap();
        assert!(
            said[0].starts_with("Error (") && said[0].ends_with(&format!("): {word}")),
            "{said:?}"
        );
    }
}

#[test]
fn a_low_level_weakens_neither_hints_nor_analysis() {
    // Only a search of three turns finds the rook's sacrifice, and level 1 looks at one.
    let mut gui = Gui::open();
    let morphy = "setboard kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
    gui.ask("option Skill Level=1; new; sd 1; go");
    assert_eq!(gui.ask(&format!("new; force; {morphy}; hint")), ["Hint: a1a6"]);
    gui.0.send("post; analyze");
    assert!(gui.0.until("3 ").last().unwrap().contains(" Ra6"));
}

#[test]
fn a_draw_is_taken_only_by_an_engine_that_stands_worse() {
    let offer = |fen| Gui::open().ask(&format!("new; force; setboard {fen}; playother; draw"));
    assert_eq!(offer("4k3/8/8/8/8/8/8/Q3K3 w"), ["offer draw"]);
    assert_eq!(offer("q3k3/8/8/8/8/8/8/4K3 w"), [""; 0]);
}

#[test]
fn a_fen_is_read_as_it_was_copied() {
    let mut gui = Gui::open();
    let tag = "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]";
    assert_eq!(gui.moves(&format!("new; setboard {tag}; sd 2; go")), "a1a8, 1-0 {White mates}");
    let (mut gui, said) = Gui::begin(SixSpells, "4");
    let fen = said[0].split_once("_bughouse ").unwrap().1.replace("RNBQK", "RNB1K");
    let said = gui.ask(&format!("force; setboard [FEN \"{fen}\"]; playother"));
    assert_says(&said, "0 0 0 0 Roll 4: put back [Q]");
}
