//! `aleator diagram`, judged by the pixels that come out.

use std::fs;

use resvg::tiny_skia::Pixmap;

use crate::{command, feed, run};

const MORPHY: &str = "--fen 'kbK5/pp6/1P6/8/8/8/8/R7[QNNp] w'";
/// Where the board begins in a picture of 880 pixels, without and with reserves or dice.
const PLAIN: (u32, u32) = (40, 40);
const WITH_STRIPS: (u32, u32) = (40, 108);

fn picture(arguments: &str) -> Pixmap {
    let output = command(&format!("diagram --to png {arguments}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Pixmap::decode_png(&output.stdout).unwrap()
}

/// The colour at a point, given in hundredths of a square from the board's corner.
fn shade(picture: &Pixmap, board: (u32, u32), x: u32, y: i32) -> &'static str {
    let pixel = picture.pixel(board.0 + x, board.1.wrapping_add_signed(y)).unwrap();
    match (pixel.red(), pixel.green(), pixel.blue()) {
        (0xfd, 0xfa, 0xf2) => "white",
        (0x30, 0x36, 0x3d) => "black",
        (0xef, 0xe6, 0xd0) => "light",
        (0x7b, 0xa3, 0x9c) => "dark",
        (0xf8, 0xf5, 0xee) => "paper",
        (..=90, _, 190..) => "blue",
        (190.., ..=120, ..=110) => "red",
        (190.., 170.., ..=140) => "yellow",
        _ => "other",
    }
}

#[test]
fn the_board_is_seen_from_either_side() {
    for (bottom, near, far) in [("white", "white", "black"), ("black", "black", "white")] {
        let picture = picture(&format!("--variant diced --side {bottom}"));
        assert_eq!((picture.width(), picture.height()), (880, 880));
        let at = |x, y| shade(&picture, PLAIN, x, y);
        assert_eq!(
            [at(50, 760), at(50, 60), at(5, 795), at(795, 795)],
            [near, far, "dark", "light"]
        );
        // The mark of the side to move.
        assert_eq!(at(820, if bottom == "white" { 780 } else { 20 }), "white");
    }
}

#[test]
fn dice_reserves_and_arrows_are_drawn() {
    let six = picture(&format!("{MORPHY} --roll 6 --arrow 'Ra6 h1h4:red' --arrow N@e4,@d8:red"));
    let at = |x, y| shade(&six, WITH_STRIPS, x, y);
    assert_eq!(
        [at(50, 500), at(750, 600), at(450, 412), at(350, 5)],
        ["blue", "red", "blue", "red"]
    );
    // White's queen and knights, and Black's pawn.
    assert_eq!([at(40, 906), at(140, 906), at(240, 906)], ["white", "white", "paper"]);
    assert_eq!([at(40, -28), at(140, -28)], ["black", "paper"]);
    // A 6 has no pip in the middle, and a 5 has.
    assert_eq!([at(760, 880), at(741, 880)], ["white", "black"]);
    let five = picture(&format!("{MORPHY} --roll 5"));
    assert_eq!([760, 741].map(|x| shade(&five, WITH_STRIPS, x, 880)), ["black", "white"]);
}

#[test]
fn a_position_of_a_game_has_its_roll_and_its_last_move() {
    let arguments = "--game tests/data/diced-first-game.txt --at 1...";
    let svg = run(&format!("diagram {arguments}")).ok();
    assert!(svg.contains("/4P3/8/PPPP1PPP/RNBQKBNR b") && svg.contains(", roll "), "{svg}");
    let picture = picture(arguments);
    assert_eq!(shade(&picture, WITH_STRIPS, 450, 650), "yellow");
}

#[test]
fn dice_show_the_pieces_of_their_player() {
    for (turn, y, colour) in [("w", 888, "white"), ("b", -46, "black")] {
        let picture = picture(&format!("--fen '4k3/8/8/8/8/8/8/4K3 {turn}' --roll RR"));
        assert_eq!([666, 760].map(|x| shade(&picture, WITH_STRIPS, x, y - 4)), [colour; 2]);
    }
}

#[test]
fn any_board_is_drawn_with_its_marks() {
    for fen in ["8/8/8/8/3Q4/8/8/8", "KK2P3/8/8/8/3Q4/8/8/7p b", "4k3/8/8/8/3Q4/8/8/4K3"] {
        let picture = picture(&format!("--fen '{fen}' --arrow d4h4"));
        assert_eq!(
            [shade(&picture, PLAIN, 350, 468), shade(&picture, PLAIN, 550, 450)],
            ["white", "blue"]
        );
    }
    run("diagram --fen 8/8/8/8/3Q4/8/8/8 --arrow Qh4").refused("write both squares");
    run("diagram --fen 8/8/8/8/3Q5/8/8/8").refused("rank 4 has 9 squares");

    let game = "1. e4 {[%cal Rd7d5,Bh1h4][%csl Ra4]} e5 *";
    let svg = |at: &str| crate::run_with(&format!("diagram --game - {at}"), game).ok();
    let drawn = run("diagram --variant chess --moves e4 --arrow 'd7d5:red h1h4 @a4:red'").ok();
    assert_eq!(svg("--at 1..."), drawn);
    assert!(!svg("").contains("#d8342c"));
}

#[test]
fn only_an_earlier_diagram_is_replaced() {
    let dir = tempfile::tempdir().unwrap();
    let draw = |more: &str| {
        let mut command = command(&format!("diagram --variant diced {more}"));
        command.current_dir(&dir);
        feed(command, b"")
    };
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG")] {
        draw(&format!("--out {name} --width 64")).ok();
        let first = fs::read(dir.path().join(name)).unwrap();
        draw(&format!("--out {name} --width 100 --no-coordinates")).ok();
        assert!(first.starts_with(start) && first != fs::read(dir.path().join(name)).unwrap());
    }
    for (name, text) in [("art.svg", "<svg/>"), ("game.svg", "1.(QP)e4 *")] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    draw("--out art.svg").refused("did not make it");
    draw("--game game.svg --out ./game.svg").refused("did not make it");
    assert_eq!(fs::read_to_string(dir.path().join("art.svg")).unwrap(), "<svg/>");
    for (more, cause) in [
        ("--out a.jpg", "neither .svg nor .png"),
        ("--out absent/a.svg", "cannot write absent/a.svg"),
        ("--arrow Ke5", "--arrow 'Ke5'"),
        ("--arrow é2e4", "--arrow 'é2e4'"),
        ("--arrow e4:pink", "not a colour"),
        ("--width 100000", "4096"),
        ("--roll 7", "not a roll"),
    ] {
        draw(more).refused(cause);
    }
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 4);
}
