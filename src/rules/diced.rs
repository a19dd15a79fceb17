//! Diced Chess: two dice name the pieces that may move.

use super::batch::Special;
use super::ordinary::Safety;
use super::{Batch, Description, Faces, NoMove, PieceOdds, Roll, RollSet, Rules, RulesCard};
use crate::board::{Board, Move, Piece};

pub(crate) struct Diced;

/// What follows from the two dice: the rolls 11, 21, 22, 31, … 66 and the sets among them.
struct Tables {
    rolls: [Roll; 21],
    weights: [u32; 21],
    /// For each piece, its own double.
    double: [RollSet; 6],
    /// For each piece, the rolls that name it and all the doubles.
    allowing: [RollSet; 6],
}

const TABLES: Tables = {
    let mut tables = Tables {
        rolls: [Roll::CERTAIN; 21],
        weights: [2; 21],
        double: [RollSet::NONE; 6],
        allowing: [RollSet::NONE; 6],
    };
    let (mut index, mut high, mut low) = (0, 0, 0);
    while index < 21 {
        tables.rolls[index] = Roll::of_two(high as u8 + 1, low as u8 + 1);
        let mut piece = 0;
        while piece < 6 {
            if high == low || piece == high || piece == low {
                tables.allowing[piece].0 |= 1 << index;
            }
            piece += 1;
        }
        if high == low {
            tables.weights[index] = 1;
            tables.double[high] = RollSet::only(index);
            (high, low) = (high + 1, 0);
        } else {
            low += 1;
        }
        index += 1;
    }
    tables
};

/// Castling counts as a move of both king and rook.
#[inline(always)]
fn for_mover(sets: &[RollSet; 6], batch: &Batch) -> RollSet {
    let own = sets[batch.piece.index()];
    if batch.special == Special::Castling { own | sets[Piece::Rook.index()] } else { own }
}

impl Rules for Diced {
    const DESCRIPTION: &'static Description = &Description {
        name: "diced",
        title: "Diced",
        full_title: "Diced Chess",
        aliases: &[],
        code: 2,
        summary: "Two dice name the pieces that may move",
        credit: "by Tim Spanton",
        faces: Faces::Pieces,
        card: RulesCard {
            by_face: &[],
            general: &[
                "Roll two dice and move a piece that either one names: 1 pawn, 2 knight, 3 bishop, \
                 4 rook, 5 queen, 6 king. With no such move, your turn passes.",
                "A double lets any piece move. Move the piece that it names, without giving check, \
                 and your opponent skips a turn.",
                "In check you have up to three rolls to find an escape. If all three fail, you \
                 forfeit the game.",
                "Castling needs a rook, a king or a double.",
            ],
        },
        network: Some(crate::host::bundled_file!("networks/diced.net")),
        puzzles: include_str!("../../puzzles/diced.jsonl"),
    };
    const ROLLS: &'static [Roll] = &TABLES.rolls;
    const OUTCOMES: u32 = 36;
    const WEIGHTS: &'static [u32] = &TABLES.weights;
    const PASSES: bool = true;
    const SKIPS: bool = true;
    const TRIES: u8 = 3;
    const PIECE_ODDS: Option<PieceOdds> =
        Some(PieceOdds { allowing: [0, 16, 24, 30], skipping: 1 });

    #[inline(always)]
    fn generate(board: &Board, mut sink: impl FnMut(Batch, RollSet)) {
        Safety::new(board).ordinary_moves(|batch| sink(batch, for_mover(&TABLES.allowing, &batch)));
    }

    #[inline(always)]
    fn skip_rolls(batch: &Batch) -> RollSet {
        for_mover(&TABLES.double, batch)
    }

    #[inline]
    fn no_move(board: &Board, roll: Roll, movable: RollSet) -> NoMove {
        let survives = |piece| board.of(board.turn(), piece).any();
        if board.in_check() {
            NoMove::Retry
        } else if movable.is_empty() && (roll.is_double() || roll.pieces().any(survives)) {
            NoMove::Stalemate
        } else {
            NoMove::Pass
        }
    }

    fn meaning(roll: Roll) -> String {
        let names: Vec<String> = roll.pieces().map(|piece| piece.to_string()).collect();
        if roll.is_double() {
            format!("any piece may move, and a {} move without check earns another turn", names[0])
        } else {
            format!("a {} may move", names.join(" or a "))
        }
    }

    fn brief(roll: Roll) -> String {
        let names: Vec<String> = roll.pieces().map(|piece| piece.to_string()).collect();
        if roll.is_double() { format!("double {}", names[0]) } else { names.join(", ") }
    }

    fn skip_cause(board: &Board, mv: Move) -> String {
        match board.is_castling(mv) {
            true => "castling on its double".to_owned(),
            false => format!("a {} move on its double", board.mover(mv)),
        }
    }

    fn picks_pieces(roll: Roll) -> bool {
        !roll.is_double()
    }
}
