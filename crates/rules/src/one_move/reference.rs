//! A slow generator written straight from the rules, and properties tested over random games.

use std::collections::{BTreeSet, HashMap};

use crate::board::{CASTLES, Color, Move, Piece, Square};
use crate::game::random_positions;
use crate::{Dice, Position, Roll, Variant};

type Grid = [Option<(Color, Piece)>; 64];

fn delta(from: Square, to: Square) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

fn is_jump(from: Square, to: Square) -> bool {
    let (files, ranks) = delta(from, to);
    (files * ranks).abs() == 2
}

/// How many pieces stand in the way, if `piece` slides along the line from `from` to `to`.
fn screens(grid: &Grid, piece: Piece, from: Square, to: Square) -> Option<usize> {
    let (files, ranks) = delta(from, to);
    let straight = (files == 0 || ranks == 0) && matches!(piece, Piece::Rook | Piece::Queen);
    let diagonal = files.abs() == ranks.abs() && matches!(piece, Piece::Bishop | Piece::Queen);
    let path = (1..files.abs().max(ranks.abs()))
        .filter_map(|n| from.step(n * files.signum(), n * ranks.signum()));
    (from != to && (straight || diagonal))
        .then(|| path.filter(|s| grid[s.index()].is_some()).count())
}

fn attacks(grid: &Grid, from: Square, to: Square) -> bool {
    let (files, ranks) = delta(from, to);
    match grid[from.index()].unwrap() {
        (color, Piece::Pawn) => files.abs() == 1 && ranks == color.pick(1, -1),
        (_, Piece::Knight) => is_jump(from, to),
        (_, Piece::King) => files.abs().max(ranks.abs()) == 1,
        (_, slider) => screens(grid, slider, from, to) == Some(0),
    }
}

fn attacked(grid: &Grid, square: Square, by: Color) -> bool {
    Square::all().any(|s| grid[s.index()].is_some_and(|m| m.0 == by) && attacks(grid, s, square))
}

fn in_check(grid: &Grid, color: Color) -> bool {
    let king = Square::all().find(|s| grid[s.index()] == Some((color, Piece::King))).unwrap();
    attacked(grid, king, !color)
}

struct Candidate {
    mv: Move,
    movers: Vec<Piece>,
    /// The face of the Six Spells die that it needs.
    spell: Option<u8>,
    captures: bool,
    after: Grid,
}

/// Every move that some spell or none allows, whether or not it leaves the king in check.
fn candidates(position: &Position) -> Vec<Candidate> {
    let grid: Grid = std::array::from_fn(|i| position.piece_at(Square::new(i as u8)));
    let us = position.turn();
    let (up, home) = (us.pick(1, -1), us.pick(0, 7));
    let mut all = Vec::new();
    for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
        let Some((_, piece)) = grid[from.index()].filter(|man| man.0 == us) else { continue };
        let target = grid[to.index()];
        if target.is_some_and(|(color, piece)| color == us || piece == Piece::King) {
            continue;
        }
        let (pawn, step, empty) = (piece == Piece::Pawn, delta(from, to), target.is_none());
        let en_passant =
            pawn && position.board.en_passant() == Some(to) && attacks(&grid, from, to);
        let double = step == (0, 2 * up)
            && from.rank().abs_diff(home) == 1
            && grid[from.step(0, up).unwrap().index()].is_none();
        let spell = if attacks(&grid, from, to) && (!pawn || !empty || en_passant)
            || pawn && empty && (step == (0, up) || double)
        {
            None
        } else if pawn && empty && matches!(step, (-1 | 1, 0)) {
            Some(1)
        } else if is_jump(from, to) && !(pawn && to.rank() == home) {
            Some(2)
        } else if !empty && screens(&grid, piece, from, to) == Some(1) {
            Some(3)
        } else {
            continue;
        };
        let promotes = pawn && to.rank() == 7 - home;
        for &becomes in if promotes { &Piece::PROMOTIONS[..] } else { std::slice::from_ref(&piece) }
        {
            let mut after = grid;
            (after[from.index()], after[to.index()]) = (None, Some((us, becomes)));
            if en_passant {
                after[Square::at(to.file(), from.rank()).index()] = None;
            }
            let mv =
                if promotes { Move::promoting(from, to, becomes) } else { Move::new(from, to) };
            let captures = !empty || en_passant;
            all.push(Candidate { mv, movers: vec![piece], spell, captures, after });
        }
    }
    for castle in
        CASTLES.iter().filter(|c| c.color == us && position.board.castling() & c.right != 0)
    {
        let crossed = Square::at((castle.king.file() + castle.king_to.file()) / 2, home);
        if screens(&grid, Piece::Rook, castle.rook, castle.king) == Some(0)
            && ![castle.king, crossed].iter().any(|&square| attacked(&grid, square, !us))
        {
            let mut after = grid;
            after.swap(castle.king.index(), castle.king_to.index());
            after.swap(castle.rook.index(), crossed.index());
            let (mv, movers) =
                (Move::new(castle.king, castle.king_to), vec![Piece::King, Piece::Rook]);
            all.push(Candidate { mv, movers, spell: None, captures: false, after });
        }
    }
    for piece in Piece::ALL.into_iter().filter(|&piece| position.reserve(us, piece) > 0) {
        for to in Square::all().filter(|to| grid[to.index()].is_none()) {
            if piece != Piece::Pawn || to.rank() % 7 != 0 {
                let mut after = grid;
                after[to.index()] = Some((us, piece));
                let mv = Move::dropping(piece, to);
                all.push(Candidate {
                    mv,
                    movers: vec![piece],
                    spell: Some(4),
                    captures: false,
                    after,
                });
            }
        }
    }
    all
}

/// Each move that `roll` allows, and whether it earns a skip.
fn allowed(position: &Position, legal: &[Candidate], roll: Roll) -> BTreeSet<(String, bool)> {
    let can_capture = legal.iter().any(|c| c.spell.is_none() && c.captures);
    let named = |c: &Candidate| roll.pieces().any(|piece| c.movers.contains(&piece));
    let allows = |c: &&Candidate| match (position.variant, roll.faces().next()) {
        (Variant::SixSpells, face) if c.spell.is_some() => c.spell == face,
        (Variant::SixSpells, Some(5)) => c.captures || !can_capture,
        (Variant::SixSpells, Some(6)) => !c.captures,
        (Variant::Diced, _) => c.spell.is_none() && (roll.is_double() || named(c)),
        _ => c.spell.is_none(),
    };
    let skips =
        |c: &Candidate| roll.is_double() && named(c) && !in_check(&c.after, !position.turn());
    legal.iter().filter(allows).map(|c| (c.mv.to_string(), skips(c))).collect()
}

#[test]
fn the_generator_equals_the_obvious_one() {
    for position in random_positions(25) {
        let mut legal = candidates(&position);
        legal.retain(|candidate| !in_check(&candidate.after, position.turn()));
        let choices = position.rules().choices(position.board());
        for (index, &roll) in position.variant.rolls().iter().enumerate() {
            let mut fast: Vec<_> = (choices.iter().filter(|c| c.rolls.contains(index)))
                .map(|c| (c.mv.to_string(), c.again))
                .collect();
            fast.sort();
            assert_eq!(fast, Vec::from_iter(allowed(&position, &legal, roll)), "{position} {roll}");
        }
        for candidate in legal.iter().filter(|c| choices.iter().any(|choice| choice.mv == c.mv)) {
            let next = position.after_move(None, candidate.mv, false);
            assert!(Square::all().all(|s| next.piece_at(s) == candidate.after[s.index()]));
            assert_eq!(next.in_check(), in_check(&candidate.after, next.turn()), "{next}");
        }
    }
}

#[test]
fn fens_and_keys_round_trip() {
    let mut seen = HashMap::new();
    for position in random_positions(100) {
        let fen = position.to_string();
        // Equality covers the key, which play keeps up by increments and the reader builds anew.
        assert_eq!(Position::from_fen(position.variant, &fen), Ok(position), "{fen}");
        let identity = fen.replace("[]", "").split(' ').take(4).collect::<String>();
        assert_eq!(*seen.entry(position.board.key()).or_insert(identity.clone()), identity);
    }
}

#[test]
fn san_and_coordinates_round_trip() {
    let mut dice = Dice::new(1);
    for position in random_positions(8) {
        for roll in [Some(dice.roll(position.variant)), None] {
            for mv in position.moves_for(roll) {
                let san = position.write_san(roll, Some(mv));
                assert_eq!(position.read_move(roll, &san), Ok(mv), "{position} {san}");
                assert_eq!(position.read_move(roll, &mv.to_string()), Ok(mv), "{position}");
                assert_eq!(mv.to_string().parse(), Ok(mv));
            }
        }
    }
}
