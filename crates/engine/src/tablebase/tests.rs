use std::io::{self, Cursor};
use std::sync::Arc;

use aleator_rules::{Board, Color, Dice, Game, Piece, Token, Variant, scattered};

use super::file::{TableFile, TableWriter};
use super::generate::generate;
use super::graph::Graph;
use super::leads::CLOCKS;
use super::table::{Table, Values};
use super::*;
use crate::tablebase::odds::PieceOdds;

/// King and queen against king in the first file format, which every release must read alike.
const FORMAT_1: &[u8] = include_bytes!("../../../../tests/data/format-1.table");

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

fn position(fen: &str) -> Position {
    Position::from_fen(Variant::Diced, fen).unwrap()
}

fn three_men() -> TableSet {
    let start = Position::start(Variant::Diced);
    Tablebases::built_in().for_playouts(&start, None, &Stop::default()).unwrap()
}

/// White's expected score, by playing every roll and move through the referee into the tables.
fn by_successors(tables: &TableSet, game: &Game) -> f64 {
    let after = |token: Token| {
        let mut game = game.clone();
        game.play(token).unwrap();
        let board = game.position().board();
        match (game.outcome(), tables.value(board)) {
            (Some(outcome), _) => outcome.points(Color::White),
            (None, Some(value)) => Score(board.turn().pick(value, -value)).expect(),
            (None, None) => by_successors(tables, &game),
        }
    };
    let best = |&roll| {
        let moves = game.position().legal_moves(roll);
        let values = moves.into_iter().map(|mv| after(Token { roll, mv: Some(mv) }));
        let best = values.reduce(game.position().turn().pick::<fn(_, _) -> _>(f64::max, f64::min));
        Variant::Diced.chance(roll) * best.unwrap_or_else(|| after(Token { roll, mv: None }))
    };
    Variant::Diced.rolls().iter().map(best).sum()
}

#[test]
fn every_value_agrees_with_its_successors() {
    let (tables, mut dice) = (three_men(), Dice::new(12));
    for _ in 0..1500 {
        let mut position = scattered(Variant::Diced, 1, &Piece::RESERVE, &mut dice);
        position.board_mut().halfmove_clock = dice.below(CLOCKS + 10).min(CLOCKS - 1) as u16;
        let (game, value) =
            (Game::from_position(position), tables.value(position.board()).unwrap());
        let stored = Score(position.turn().pick(value, -value)).expect();
        let found = game
            .outcome()
            .map_or_else(|| by_successors(&tables, &game), |o| o.points(Color::White));
        assert!((stored - found).abs() < 5e-5, "{position}: {stored} against {found}");
    }
}

/// The only four-men case with code of its own. Any leads will do to compare the two methods.
#[test]
fn an_en_passant_capture_counts_among_the_pawns_moves() {
    let passant = position("8/8/8/8/3Pp3/8/k7/7K b - d3 0 1");
    let leads = |board: &Board| [if board.occupied().len() == 3 { -0.9 } else { 0.1 }; 2];
    let odds = PieceOdds::of(Variant::Diced).unwrap();
    let lead = Graph::lead_of(Variant::Diced.rules(), odds, passant.board(), 0.5, leads);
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
    let add = |slice, layers: &_| writer.add_slice(slice, layers);
    let first = generate(material("KQvK"), Vec::new(), |_| true, add).unwrap();
    let written = writer.finish(&first);
    let (exact, mut dice) = (three_men(), Dice::new(3));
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
