//! Three-dice chess: each of three dice pays for a move, and taking the king wins.

use super::profile::Profile;
use super::{Description, Faces, Roll, RulesCard};
use crate::board::Piece;
use crate::text::listed;

/// The rolls 111, 211, 221, 222, 311, … 666, and in how many ways each can fall.
const ROLLS: ([Roll; 56], [u32; 56]) = {
    let (mut rolls, mut weights) = ([Roll::CERTAIN; 56], [0; 56]);
    let (mut index, mut high, mut middle, mut low) = (0, 1, 1, 1);
    while index < rolls.len() {
        rolls[index] = Roll::of_three(high, middle, low);
        weights[index] = [6, 3, 1][(high == middle) as usize + (middle == low) as usize];
        (high, middle, low) = if low < middle {
            (high, middle, low + 1)
        } else if middle < high {
            (high, middle + 1, 1)
        } else {
            (high + 1, 1, 1)
        };
        index += 1;
    }
    (rolls, weights)
};

pub(super) const PROFILE: Profile = Profile {
    description: &Description {
        name: "threedice",
        title: "Three Dice",
        full_title: "Three-Dice Chess",
        aliases: &["dicechess", "3dice", "3dicechess"],
        code: 3,
        summary: "Three dice pay for three moves, and taking the king wins",
        credit: "the game that is played online as Dice Chess",
        faces: Faces::Pieces,
        card: RulesCard {
            by_face: &[],
            general: &[
                "Roll three dice. Each pays for one move by the piece that it names, in any \
                 order: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king.",
                "You must spend as many dice as you can, even if that means freeing a piece \
                 first. If you can spend none, your turn passes.",
                "There is no check. Capture the king and you win.",
                "Castling spends a king and a rook.",
            ],
        },
        network: Some(crate::host::bundled_file!("networks/threedice.net")),
        puzzles: include_str!("../../puzzles/threedice.jsonl"),
    },
    rolls: &ROLLS.0,
    outcomes: 216,
    weights: &ROLLS.1,
    moves_per_turn: 3,
    repetition_draws: false,
    draws_are_claimed: false,
    irreversible_moves: true,
    reserves: false,
    passes: true,
    skips: false,
    tries: 1,
    piece_odds: None,
    meaning,
    brief,
    spell: |_| None,
    picks_pieces: |_| true,
};

/// Each kind of piece that the dice show, with how many show it.
fn kinds(roll: Roll) -> Vec<(Piece, usize)> {
    let pieces: Vec<Piece> = roll.pieces().collect();
    pieces.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

fn meaning(roll: Roll) -> String {
    let moves = kinds(roll).into_iter().map(|(piece, count)| match count {
        1 => format!("a {piece} move"),
        2 => format!("two {piece} moves"),
        _ => format!("three {piece} moves"),
    });
    let subject = if roll.dice() == 1 { "the die pays" } else { "the dice pay" };
    format!("{subject} for {}", listed(moves, "and"))
}

fn brief(roll: Roll) -> String {
    let names = kinds(roll).into_iter().map(|(piece, count)| match count {
        1 => piece.to_string(),
        _ => format!("{count} {piece}s"),
    });
    names.collect::<Vec<_>>().join(", ")
}
