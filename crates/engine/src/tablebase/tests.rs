use std::io::{self, Cursor};
use std::sync::Arc;

use aleator_rules::{
    Board, Color, Dice, Game, Piece, Play, Position, Roll, Sequel, Variant, scattered,
};

use super::file::{TableFile, TableWriter};
use super::generate::generate;
use super::graph::lead_of;
use super::leads::CLOCKS;
use super::table::{Table, Values};
use super::*;

/// King and queen against king in the first file format, which every release must read alike.
const FORMAT_1: &[u8] = include_bytes!("../../../../tests/data/format-1.table");

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

fn position(fen: &str) -> Position {
    Position::from_fen(Variant::Diced, fen).unwrap()
}

fn three_men(variant: Variant) -> TableSet {
    Tablebases::built_in().for_playouts(&Position::start(variant), None, &Stop::default()).unwrap()
}

/// White's expected score, from the referee's result or else the tables.
fn stored(tables: &TableSet, game: &Game) -> Option<f64> {
    let board = game.position().board();
    let value = || Some(Score(board.turn().pick(1, -1) * tables.value(board)?).expect());
    game.outcome().map(|outcome| outcome.points(Color::White)).or_else(value)
}

/// The same, by playing every roll and whole turn through the referee.
fn by_successors(tables: &TableSet, game: &Game) -> f64 {
    let (position, variant) = (game.position(), game.variant());
    let after = |roll, play: &Play| {
        let mut game = game.clone();
        game.play_moves(roll, play).unwrap();
        stored(tables, &game).unwrap_or_else(|| by_successors(tables, &game))
    };
    let best = |&roll| {
        let values = position.plays(roll).into_iter().map(|play| after(roll, &play));
        let best = values.reduce(position.turn().pick::<fn(_, _) -> _>(f64::max, f64::min));
        variant.chance(roll) * best.unwrap()
    };
    let counts = |roll: &&Roll| {
        !position.legal_moves(**roll).is_empty() || position.sequel(**roll) != Sequel::RollAgain
    };
    let rolls = variant.rolls().iter().filter(counts);
    rolls.clone().map(best).sum::<f64>() / rolls.map(|&roll| variant.chance(roll)).sum::<f64>()
}

/// Any squares will do, and where a king can be taken so will a position with one about to be.
fn agree_with_their_successors(variant: Variant, tables: &TableSet, count: usize) {
    let slack =
        if variant.rules().has_spells() { f64::from(turn::RISK_OF_REPETITION) / 2.0 } else { 0.0 };
    let (mut dice, mut checked) = (Dice::new(12), 0);
    while checked < count {
        let material = tables.0[dice.below(tables.len())].material;
        // Among the last boards are those with a man in reserve.
        let back = dice.below(if checked % 8 == 0 { 400 } else { material.boards() });
        let Some(mut board) = material.board(material.boards() - 1 - back, dice.color()) else {
            continue;
        };
        board.halfmove_clock = dice.below(CLOCKS + 20).min(CLOCKS - 1 - dice.below(3)) as u16;
        let game = Game::from_position(Position::new(variant, board));
        if game.outcome().is_none() {
            let (stored, found) = (stored(tables, &game).unwrap(), by_successors(tables, &game));
            assert!(
                (stored - found).abs() < 6e-5 + slack,
                "{}: {stored} against {found}",
                game.position()
            );
            checked += 1;
        }
    }
}

#[test]
fn every_value_agrees_with_its_successors_in_diced_chess() {
    agree_with_their_successors(Variant::Diced, &three_men(Variant::Diced), 1000);
}

#[test]
fn every_value_agrees_with_its_successors_with_three_dice() {
    agree_with_their_successors(Variant::ThreeDice, &three_men(Variant::ThreeDice), 150);
}

#[test]
fn every_value_agrees_with_its_successors_with_spells() {
    agree_with_their_successors(Variant::SixSpells, &three_men(Variant::SixSpells), 1000);
}

#[test]
fn every_value_agrees_with_its_successors_in_other_games() {
    for game in [
        "onedie",
        "twodice",
        r#"{ base = "diced", in_check = "pass", check_rolls = 2 }"#,
        r#"{ base = "diced", in_check = "free", no_move = "stalemate" }"#,
        r#"{ base = "diced", king = "capture" }"#,
    ] {
        let variant: Variant = game.parse().unwrap();
        let rook = Position::from_fen(variant, "8/8/8/4k3/8/8/8/R3K3 w").unwrap();
        let tables = Tablebases::built_in().for_search(&rook, None, &Stop::default()).unwrap();
        agree_with_their_successors(variant, &tables, 300);
    }
}

/// The only four-men case with code of its own. Any leads will do to compare the two methods.
#[test]
fn an_en_passant_capture_counts_among_the_pawns_moves() {
    let passant = position("8/8/8/8/3Pp3/8/k7/7K b - d3 0 1");
    let leads = |board: &Board| [if board.occupied().len() == 3 { -0.9 } else { 0.1 }; 2];
    let lead = lead_of(Variant::Diced.rules(), passant.board(), 0.5, leads);
    assert!((lead - (16.0 * -0.9 + 8.0 * 0.1 + 12.0 * 0.5) / 36.0).abs() < 1e-6, "{lead}");
}

#[test]
fn every_position_is_numbered_as_one_of_its_mirror_images() {
    let mut dice = Dice::new(4);
    for _ in 0..20_000 {
        let board = *scattered(Variant::Diced, 2, &Piece::RESERVE, &mut dice).board();
        let (material, swapped) = Material::new(Variant::Diced, men_of(&board)).unwrap();
        let turn = if swapped { !board.turn() } else { board.turn() };
        let image = material.board(material.index(&board, swapped), turn).unwrap();
        let moves = |board| Position::new(Variant::Diced, board).perft(2).unwrap();
        assert_eq!(moves(image), moves(board), "{board:?}");
    }
}

#[test]
fn endings_are_read_as_people_write_them_and_built_in_order() {
    for name in ["KQvKR", "krvkq", "KQ vs KR", "KQ-KR", "KRKQ"] {
        assert_eq!(material(name).to_string(), "KQvKR");
    }
    for name in ["", "KvK", "KQRvKR", "KKvK", "QvK", "KXvK", "KQv"] {
        assert!(name.parse::<Material>().is_err(), "{name}");
    }
    let order = Material::in_building_order([material("KPvKR")]);
    assert_eq!(order, ["KQvKR", "KRvKR", "KRvKB", "KRvKN", "KRvKP"].map(material));
    assert_eq!(Material::all().len(), 5 + 30);
}

fn open(bytes: Vec<u8>, name: &str) -> io::Result<TableSet> {
    let file = TableFile::open(Box::new(Cursor::new(bytes)), material(name))?;
    file.verify()?;
    Ok(TableSet(vec![Arc::new(Table { material: material(name), values: Values::File(file) })]))
}

#[test]
fn a_file_keeps_every_value_in_this_format_and_the_first() {
    let mut writer = TableWriter::new(material("KQvK"));
    let add = |slice, layers| writer.add_slice(slice, &layers);
    let first = generate(material("KQvK"), Vec::new(), |_| true, add).unwrap().first;
    let written = writer.finish(&first);
    let (exact, mut dice) = (three_men(Variant::Diced), Dice::new(3));
    for file in [written, FORMAT_1.to_vec()].map(|bytes| open(bytes, "KQvK").unwrap()) {
        for _ in 0..2000 {
            let mut board = *scattered(Variant::Diced, 1, &[Piece::Queen], &mut dice).board();
            board.halfmove_clock = dice.below(CLOCKS) as u16;
            let [kept, exact] =
                [&file, &exact].map(|set| Score(set.value(&board).unwrap()).expect());
            assert!((kept - exact).abs() < 0.00013, "{kept} against {exact}");
        }
    }
}

#[test]
fn a_file_is_refused_by_a_game_with_other_rules() {
    let [two, one] = [2, 1].map(|rolls| {
        let variant = format!(r#"{{ base = "diced", check_rolls = {rolls} }}"#).parse().unwrap();
        material("KQvK").in_game(variant).unwrap()
    });
    let bytes = TableWriter::new(two).finish(&vec![[0; 2]; two.boards()]);
    let open = |material| TableFile::open(Box::new(Cursor::new(bytes.clone())), material);
    assert!(open(two).is_ok());
    for other in [one, material("KQvK")] {
        assert!(open(other).err().unwrap().to_string().contains("other rules"));
    }
}

#[test]
fn damaged_files_are_refused() {
    let changed = |at: usize| {
        let mut bytes = FORMAT_1.to_vec();
        bytes[at] ^= 2;
        bytes
    };
    let end = FORMAT_1.len();
    for (bytes, cause) in [
        (Vec::new(), "cut short"),
        (FORMAT_1[..end / 2].to_vec(), "cut short"),
        (changed(0), "not an Aleator table"),
        (changed(8), "format 3"),
        (changed(10), "other rules"),
        (changed(12), "another ending"),
        (changed(5000), "damaged"),
        (changed(end - 500), "damaged"),
        (changed(end - 6), "damaged"),
        (changed(end - 1), "damaged"),
    ] {
        let error = open(bytes, "KQvK").err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
