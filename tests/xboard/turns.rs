//! The turns that random games seldom meet.

use aleator::Variant::{Chess, Diced, SixSpells};

use crate::*;

#[test]
fn an_enemy_pawn_lost_to_a_false_en_passant_is_put_back() {
    let mut gui = Gui::at(SixSpells, "k7/3p4/8/1P6/8/8/8/7K[] b", "1 2 6");
    let moves = gui.moves("force; usermove d7d5; playother; usermove b5d6");
    assert!(moves.starts_with("P@d5, @@@@, "), "{moves}");
    assert_eq!(moves.split(", ").count(), 3);
}

#[test]
fn the_movers_own_king_lost_to_a_false_en_passant_is_put_back() {
    let mut gui = Gui::at(SixSpells, "k7/2p5/1P6/2K5/8/8/8/8[] b", "1 1 6");
    let moves = gui.moves("force; usermove c7d5; playother; usermove b6c6");
    assert!(moves.starts_with("@@@@, K@c5, "), "{moves}");
}

#[test]
fn the_engines_false_en_passant_is_mended_too() {
    let mut gui = Gui::at(SixSpells, FORCED_SIDESTEP, "6 1 6");
    assert_eq!(gui.moves("usermove f2f4"), "g3f3, P@f4, @@@@");
    // XBoard takes back the last two plies, which leaves the pawn missing until play goes on.
    assert_says(&gui.ask("remove"), "telluser This is the middle of a turn");
    assert_eq!(gui.moves("usermove h1h2"), "Illegal move (P@f4 comes first): h1h2, P@f4, @@@@");
    assert_says(&gui.ask("remove; remove"), "0 0 0 0 Roll 6");
    assert_eq!(gui.moves("usermove f2f4"), "g3f3, P@f4, @@@@");
}

#[test]
fn a_true_en_passant_and_a_jump_from_the_home_half_need_no_mending() {
    for mv in ["e5d6", "c4d6"] {
        let mut gui = Gui::at(SixSpells, "k7/3p4/8/4P3/2P5/8/8/7K[] b", "1 2 6");
        let moves = gui.moves(&format!("force; usermove d7d5; playother; usermove {mv}"));
        assert_eq!(moves.len(), 4, "{moves}");
    }
}

#[test]
fn a_jump_that_promotes_is_marked_and_played() {
    let mut gui = Gui::at(SixSpells, "kr6/pp6/2P5/8/8/8/8/7K[] w", "2 6");
    assert_says(&gui.ask("lift c6"), "highlight 1M1M4/RRY1Y3/8/Y3Y3/1Y1Y4/8/8/8");
    assert_eq!(gui.moves("usermove c6b8"), "Illegal move (roll 2): c6b8");
    assert_eq!(gui.moves("usermove c6b8q"), "1-0 {White mates: Black rolled 6 and had no move}");
}

#[test]
fn whites_first_roll_with_no_move_waits_to_learn_who_is_white() {
    let (mut gui, said) = Gui::begin(Diced, "54 21 21");
    assert_says(
        &said,
        "telluser White has rolled QR: a queen or a rook may move.\\nThere is no such",
    );
    assert_eq!(moves_in(&said), "");
    assert_says(&gui.ask("lift e2"), "highlight 8/8/TTTTTTTT/");
    let moves = gui.moves("usermove e2e4");
    assert!(moves.starts_with("Illegal move (roll QR): e2e4, @@@@, "), "{moves}");
    assert_eq!(moves.split(", ").count(), 3);

    let said = Gui::begin(Diced, "54 21").0.ask("go");
    assert_eq!(said[..2], ["move @@@@", "tellothers [%roll 54]"]);
    assert_says(&said, "feature myname=\"White rolled QR: no move. Black rolls NP.\"");
}

#[test]
fn two_skips_in_a_row_and_undo_across_them() {
    let mut gui = Gui::begin(Diced, "11 22 51").0;
    assert_eq!(gui.moves("usermove e2e4"), "@@@@");
    let said = gui.ask("usermove g1f3");
    assert_eq!(moves_in(&said), "@@@@");
    assert_says(&said, "feature myname=\"Black skipped. White rolls QP");
    assert_says(&gui.ask("remove"), "0 0 0 0 Roll NN");
    assert_says(&gui.ask("remove"), "0 0 0 0 Roll PP");
    assert_eq!(gui.moves("usermove d2d4"), "@@@@");
}

/// Black has only pawn moves, so each double 1 is a skip.
const PAWN_ONLY: &str = "k7/2Q4p/8/8/8/8/P7/K7 w";

#[test]
fn the_engine_takes_two_skips_in_a_row() {
    let said = Gui::at(Diced, PAWN_ONLY, "61 11 11 21").ask("usermove a2a3");
    let moves = moves_in(&said);
    assert_eq!(
        moves.split(", ").map(|mv| mv == "@@@@").collect::<Vec<_>>(),
        [false, true, false, true, false]
    );
    assert!(said.iter().any(|line| line.matches("White skipped").count() == 2), "{said:#?}");
}

#[test]
fn a_take_back_that_lands_inside_the_engines_double_turn_waits() {
    let mut gui = Gui::at(Diced, PAWN_ONLY, "61 11 21 61");
    assert_eq!(gui.moves("usermove a2a3").split(", ").count(), 3);
    let said = gui.ask("remove");
    assert_says(&said, "telluser This is the middle of a turn");
    assert_eq!(moves_in(&said), "");
    let moves = gui.moves("usermove a3a4");
    assert!(moves.starts_with("Illegal move (@@@@ comes first): a3a4, @@@@, h"), "{moves}");
    assert_says(&gui.ask("remove; remove"), "0 0 0 0 Roll KP");
    assert_eq!(gui.moves("usermove a2a4").split(", ").count(), 3);
}

#[test]
fn a_pass_is_automatic_and_can_be_taken_back() {
    let mut gui = Gui::at(Diced, PAWN_ONLY, "61 32 32 32 61");
    assert_eq!(gui.moves("usermove a2a3"), "@@@@, @@@@, @@@@");
    assert_says(&gui.ask("remove"), "telluser White has rolled BN");
    assert_says(&gui.ask("remove"), "0 0 0 0 Roll KP");
}

#[test]
fn the_pieces_that_can_move_are_marked_when_the_roll_picks_them_out() {
    assert_says(&Gui::begin(Diced, "62").1, "highlight 8/8/8/8/8/8/8/1g4g1");
    assert_says(&Gui::begin(Diced, "22").1, "highlight 8/8/8/8/8/8/8/8");
    let mut gui = Gui::at(SixSpells, "k7/8/8/8/8/8/p7/R6K[] w", "5");
    assert_says(&gui.ask("playother"), "highlight 8/8/8/8/8/8/8/g7");
}

#[test]
fn an_illegal_typed_move_is_refused_and_the_roll_stands() {
    let mut gui = Gui::begin(SixSpells, "6 6").0;
    for mv in ["d1c3", "N@e4", "e7e5", "@@@@"] {
        let said = gui.ask(&format!("usermove {mv}"));
        assert_eq!(moves_in(&said), format!("Illegal move (roll 6): {mv}"));
        assert_says(&said, "0 0 0 0 Roll 6: no capture");
    }
    assert_eq!(gui.moves("usermove e2e4").len(), 4);
}

#[test]
fn either_side_forfeits_after_three_failed_rolls() {
    let result = "1-0 {White wins by forfeit: Black rolled NP, QB, RB and had no move}";
    let mut gui = Gui::at(Diced, "4k3/8/8/8/8/8/8/K6R w", "42 21 53 43");
    assert_eq!(gui.moves("usermove h1e1"), result);
    assert_eq!(gui.moves("usermove a1a2"), "Illegal move (no game in progress): a1a2");
    assert_eq!(gui.moves("force; undo; playother; usermove h1h8"), result);

    let mut gui = Gui::at(Diced, "4k3/8/8/8/8/8/8/K3R3 b", "21 53 43");
    assert_eq!(gui.moves("playother"), result);
}

#[test]
fn a_failed_roll_is_told_and_saved_with_the_move() {
    let mut gui = Gui::at(Diced, "4k3/8/8/8/8/8/8/K3R3 b", "21 61 61 61");
    assert_says(
        &gui.ask("playother"),
        "feature myname=\"Black rolled NP: no escape. Black rolls KP",
    );
    assert_eq!(gui.ask("usermove e8d8")[0], "tellothers [%roll 21 61]");
    assert_says(&gui.ask("force; undo; undo; playother"), "0 0 0 0 Roll KP");
}

#[test]
fn the_palette_drops_only_what_is_truly_in_reserve() {
    let mut gui = Gui::at(SixSpells, "k7/8/8/8/8/8/8/7K[Pn] w", "4 4");
    let said = gui.ask("playother");
    assert_says(&said, "0 0 0 0 Roll 4: put back [P]");
    assert!(said[0].ends_with("Reserves [Pn]\""), "{said:?}");
    assert_says(&gui.ask("lift j1"), &format!("highlight 8/{}8", "YYYYYYYY/".repeat(6)));
    for place in ["j2", "_7", "j9", ""] {
        assert_says(&gui.ask(&format!("lift {place}")), "highlight 8/8/8/8/8/8/8/8");
    }
    gui.ask("force; usermove P@e4; playother");
    assert_says(&gui.ask("lift _7"), "highlight 1YYYYYYY/");
}

#[test]
fn holdings_that_are_the_palette_are_not_taken_for_reserves() {
    let (mut gui, said) = Gui::begin(SixSpells, "4");
    let fen = said[0].split_once("_bughouse ").unwrap().1.replace("RNBQK", "RNB1K");
    assert_says(
        &gui.ask(&format!("force; setboard {fen}; playother")),
        "0 0 0 0 Roll 4: put back [Q]",
    );
}

#[test]
fn a_game_is_replayed_without_dice() {
    let mut gui = Gui::begin(Diced, "").0;
    let replay = "force; usermove f2f3; usermove @@@@; usermove g2g4; e7e5; a2a3; usermove d8h4";
    assert_eq!(gui.ask(replay), ["highlight 8/8/8/8/8/8/8/8", "0-1 {Black mates}"]);
}

#[test]
fn chess_has_no_dice_and_claims_its_draws() {
    let (mut gui, said) = Gui::begin(Chess, "");
    assert_eq!(said, [""; 0]);
    assert_eq!(gui.moves("usermove e2e5"), "Illegal move: e2e5");
    assert_eq!(gui.ask("usermove e2e4").len(), 1);
    let shuffle = "g1f3; g8f6; f3g1; f6g8; ".repeat(2);
    assert_eq!(gui.ask(&format!("new; force; {shuffle}go")), ["1/2-1/2 {Draw by repetition}"]);
}

#[test]
fn a_roll_that_is_taken_back_stays_with_its_side() {
    // The knight's skip gives White the second roll, which the pawn's move must not hand to Black.
    let mut gui = Gui::begin(Diced, "22 61 51").0;
    assert_says(&gui.ask("usermove g1f3"), "0 0 0 0 Roll KP");
    let said = gui.ask("remove; usermove e2e4");
    assert!(said.contains(&"tellothers [%roll 51]".to_owned()), "{said:#?}");
    assert_says(&said, "0 0 0 0 Roll KP");
}

#[test]
fn a_game_is_edited_past_a_draw_that_was_claimed() {
    let mut gui = Gui::begin(Chess, "").0;
    let shuffle = "g1f3; g8f6; f3g1; f6g8; ".repeat(2);
    assert_eq!(gui.moves(&format!("force; {shuffle}go")), "1/2-1/2 {Draw by repetition}");
    assert_eq!(gui.moves("force; usermove e2e4; go").len(), 4);
}

#[test]
fn pondering_changes_neither_the_dice_nor_what_is_said() {
    let said = |mode: &str| {
        // Black's king has one square, whatever the search makes of it.
        let (mut gui, seed) = (Gui::open(), seed_for(Diced, "61 61 21 51"));
        gui.ask(&format!("option Seed={seed}; new; variant diced; st 1; nopost; {mode}"));
        let mut said = gui.ask("setboard k7/8/2K5/8/8/8/6PP/6NR w; usermove c6c7");
        std::thread::sleep(std::time::Duration::from_millis(50));
        said.extend(gui.ask("usermove h2h4"));
        said
    };
    assert_eq!(said("hard"), said("easy"));
    assert_eq!(moves_in(&said("hard")), "a8a7, @@@@");
}
