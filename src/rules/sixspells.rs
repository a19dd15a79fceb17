//! Six Spells Chess: one die changes the rules for a turn.

use arrayvec::ArrayVec;

use super::batch::Origin;
use super::ordinary::Safety;
use super::{Batch, Checks, Description, Faces, Roll, RollSet, Rules, RulesCard};
use crate::board::{Bitboard, Board, Move, Piece, attacks};

pub(crate) struct SixSpells;

const SIDESTEP: RollSet = RollSet::only(0);
const JUMP: RollSet = RollSet::only(1);
const CANNON: RollSet = RollSet::only(2);
const DROP: RollSet = RollSet::only(3);
const MUST_CAPTURE: RollSet = RollSet::only(4);
const NO_CAPTURE: RollSet = RollSet::only(5);

/// One batch for each of at most 32 men, and a few more for pawns and castling.
const MAX_ORDINARY_BATCHES: usize = 48;

impl Rules for SixSpells {
    const DESCRIPTION: &'static Description = &Description {
        name: "sixspells",
        title: "Six Spells",
        full_title: "Six Spells Chess",
        aliases: &[],
        code: 1,
        summary: "One die bends the rules for a turn",
        credit: "from the lichess blog post of that name",
        faces: Faces::Pips,
        card: RulesCard {
            by_face: &[
                "A pawn may step one square sideways.",
                "Any piece may move or capture like a knight.",
                "A queen, rook or bishop may capture over exactly one piece.",
                "You may put one of your captured pieces back, on any empty square.",
                "You must capture, if you can.",
                "You may not capture.",
            ],
            general: &[
                "Roll one die before each move. If it leaves you no move, you are mated or \
                 stalemated.",
            ],
        },
        network: Some(crate::host::bundled_file!("networks/sixspells.net")),
        puzzles: include_str!("../../puzzles/sixspells.jsonl"),
    };
    const ROLLS: &'static [Roll] = &[
        Roll::of_one(1),
        Roll::of_one(2),
        Roll::of_one(3),
        Roll::of_one(4),
        Roll::of_one(5),
        Roll::of_one(6),
    ];
    const OUTCOMES: u32 = 6;
    const WEIGHTS: &'static [u32] = &[1; 6];
    const RESERVES: bool = true;
    // Pieces are put back, and pawns step sideways and jump backwards.
    const IRREVERSIBLE_MOVES: bool = false;

    #[inline(always)]
    fn generate(board: &Board, mut sink: impl FnMut(Batch, RollSet)) {
        let safety = Safety::new(board);
        let enemies = board.side(!board.turn());

        // The rolls of a quiet move are not known until every capture has been looked for.
        let mut quiet = ArrayVec::<Batch, MAX_ORDINARY_BATCHES>::new();
        let mut quiet_rolls = Self::ALL_ROLLS;
        safety.ordinary_moves(|batch| {
            let captures = batch.captures(enemies);
            if captures.targets.any() {
                quiet_rolls = Self::ALL_ROLLS & !MUST_CAPTURE;
                sink(captures, Self::ALL_ROLLS & !NO_CAPTURE);
            }
            batch.within(!captures.targets).emit(&mut |rest| quiet.push(rest));
        });
        for &batch in &quiet {
            sink(batch, quiet_rolls);
        }
        sidesteps(board, &safety, &mut |batch| sink(batch, SIDESTEP));
        jumps(board, &safety, &mut |batch| sink(batch, JUMP));
        cannons(board, &safety, &mut |batch| sink(batch, CANNON));
        drops(board, &safety, &mut |batch| sink(batch, DROP));
    }

    /// Most of a turn's two hundred moves are quiet drops and jumps that one roll in six allows.
    /// This leaves out the poorest of them.
    fn likely_moves(board: &Board, mut sink: impl FnMut(Move, RollSet)) -> RollSet {
        let (us, checks) = (board.turn(), Checks::new(board));
        let (enemies, safe) = (board.side(!us), !board.attacked_by(!us));
        // A queen outdoes any other quiet drop. Without one, the best two kinds are tried.
        let mut held = Piece::RESERVE.into_iter().filter(|&piece| board.reserve(us, piece) > 0);
        let least = held
            .next()
            .map(|best| if best == Piece::Queen { best } else { held.next().unwrap_or(best) });
        let mut movable = RollSet::NONE;
        Self::generate(board, |batch, rolls| {
            let mut keep = |mv| {
                movable |= rolls;
                sink(mv, rolls);
            };
            let quiet = match batch.piece {
                _ if rolls.len() > 1 || batch.promotes() => return batch.for_each(keep),
                Piece::Pawn if !batch.drops() => return batch.for_each(keep),
                Piece::Pawn if Some(Piece::Pawn) < least => safe & Bitboard::rank_of(us, 6),
                piece if batch.drops() && Some(piece) < least => Bitboard::EMPTY,
                _ => safe | enemies,
            };
            checks.split(batch, |part, gives_check| {
                if gives_check { part } else { part.within(quiet) }.for_each(&mut keep);
            });
        });
        movable
    }

    #[inline(always)]
    fn weight(rolls: RollSet) -> u32 {
        rolls.len()
    }

    fn meaning(roll: Roll) -> String {
        let meaning = match roll.faces().next() {
            Some(1) => "a pawn may step one square sideways",
            Some(2) => "any piece may jump like a knight",
            Some(3) => "a queen, rook or bishop may capture over one piece",
            Some(4) => "a captured piece may be put back",
            Some(5) => "a capture is compulsory, if there is one",
            _ => "no capture is allowed",
        };
        meaning.to_owned()
    }

    fn spell(roll: Roll) -> Option<&'static str> {
        const NAMES: [&str; 6] =
            ["sidestep", "jump", "cannon", "drop", "must-capture", "no-capture"];
        roll.faces().next().map(|face| NAMES[usize::from(face) - 1])
    }

    fn brief(roll: Roll) -> String {
        const SPELLS: [&str; 6] =
            ["pawn sidestep", "knight jump", "cannon", "put back", "must capture", "no capture"];
        roll.faces().map(|face| SPELLS[usize::from(face) - 1]).collect()
    }
}

#[inline(always)]
fn sidesteps(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    // A pawn pinned along its rank stays between its king and the pinner.
    let kings_rank = Bitboard(0xff << (8 * safety.king.rank()));
    let pawns = board.of(board.turn(), Piece::Pawn) & (!safety.pinned | kings_rank);
    let open = safety.allowed & !board.occupied();
    Batch::new(Piece::Pawn, Origin::Behind(-1), pawns.west() & open).emit(sink);
    Batch::new(Piece::Pawn, Origin::Behind(1), pawns.east() & open).emit(sink);
}

#[inline(always)]
fn jumps(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    let us = board.turn();
    // A jump leaves every line, so no pinned piece has one. A knight's own are ordinary moves.
    let jumpers = board.side(us) & !safety.pinned & !board.pieces(Piece::Knight);
    for from in jumpers & !safety.king.bit() {
        let targets = attacks::knight(from) & safety.allowed;
        let batch = Batch::new(board.occupant(from), Origin::Square(from), targets);
        if batch.piece == Piece::Pawn {
            batch.within(!Bitboard::rank_of(us, 0)).emit_promoting(sink);
        } else {
            batch.emit(sink);
        }
    }
    let targets = safety.king_targets(attacks::knight(safety.king));
    Batch::new(Piece::King, Origin::Square(safety.king), targets).emit(sink);
}

#[inline(always)]
fn cannons(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    let us = board.turn();
    let victims = board.side(!us) & safety.allowed;
    for piece in [Piece::Bishop, Piece::Rook, Piece::Queen] {
        for from in board.of(us, piece) {
            let mut targets = attacks::cannon(piece, from, board.occupied()) & victims;
            if safety.pinned.contains(from) {
                // Keeping to the line is not enough: the cannon may jump the pinner or its own king.
                for to in targets.into_iter().filter(|&to| !board.capture_is_safe(from, to, to)) {
                    targets ^= to.bit();
                }
            }
            Batch::new(piece, Origin::Square(from), targets).emit(sink);
        }
    }
}

#[inline(always)]
fn drops(board: &Board, safety: &Safety, sink: &mut impl FnMut(Batch)) {
    let open = safety.allowed & !board.occupied();
    for piece in Piece::RESERVE {
        if board.reserve(board.turn(), piece) > 0 {
            let targets = if piece == Piece::Pawn { open & !Bitboard::END_RANKS } else { open };
            Batch::new(piece, Origin::Reserve, targets).emit(sink);
        }
    }
}
