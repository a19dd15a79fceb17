//! Sorting mistakes by how the move played differs from the best.

use std::fmt;

use aleator_rules::{Move, Piece, Position, Roll};
use serde::{Serialize, Serializer};

use crate::review::ReviewedTurn;

/// A kind of mistake. A move is of the first kind that fits. It displays as words, such as
/// `missed capture`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MistakeKind {
    /// Most of the loss came from not taking a skip that the move earned.
    OverlookedSkip,
    /// The best move earns a skip, and this does not.
    MissedSkip,
    /// The best move captures, and this does not.
    MissedCapture,
    /// The best move gives check, and this does not.
    MissedCheck,
    /// This leaves more to be taken than the best does.
    HangingPiece,
    /// The best move is one that ordinary chess would not allow, and this is not.
    MissedSpell,
    /// This captures, and the best is another capture or none.
    WrongCapture,
    /// Any other.
    Positional,
    /// The roll could have taken the king. This kind is looked for first.
    MissedKing,
    /// It lets more rolls take the king than the best turn does, and that explains much of the loss.
    /// This kind is looked for second.
    ExposedKing,
}

/// A player's mistakes of one kind.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct MistakeTotal {
    /// The kind.
    pub kind: MistakeKind,
    /// How many there were.
    pub count: usize,
    /// What they cost in all.
    pub loss: f64,
}

/// What can be seen of a move with no search.
struct Traits {
    skips: bool,
    captures: bool,
    takes_king: bool,
    /// The chance that the opponent's next roll takes the king.
    king_risk: f64,
    checks: bool,
    is_spell: bool,
    /// In pawns, the most that one ordinary capture would then win for the opponent.
    hanging: i32,
}

impl Traits {
    fn of(position: &Position, roll: Option<Roll>, moves: &[Move]) -> Traits {
        let (side, after) = (position.turn(), position.after(roll, moves, false));
        let (board, mv) = (*after.board(), moves[0]);
        // A turn that was left unfinished is judged as it stands.
        let after = if after.dice_left().is_some() { after.passed() } else { after };
        let worth = |square| [1, 3, 3, 5, 9, 20][board.occupant(square).index()];
        let gains = (board.side(side) ^ board.of(side, Piece::King)).into_iter().filter_map(|at| {
            let attacker =
                board.attackers(at, !side, board.occupied()).into_iter().map(worth).min()?;
            let is_guarded = board.attackers(at, side, board.occupied()).any();
            Some(worth(at) - if is_guarded { attacker } else { 0 })
        });
        Traits {
            skips: roll.is_some_and(|roll| position.earns_skip(roll, mv)),
            captures: board.side(!side) != position.board().side(!side),
            takes_king: after.has_lost_king(),
            king_risk: after.king_capture_chance(),
            checks: board.in_check(),
            is_spell: !position.ordinary_moves().contains(&mv),
            hanging: gains.fold(0, i32::max),
        }
    }
}

impl MistakeKind {
    /// The kind of a turn that a review marks.
    pub fn of(reviewed: &ReviewedTurn) -> Option<MistakeKind> {
        reviewed.move_mark()?;
        if 2.0 * reviewed.skip_loss > reviewed.loss {
            return Some(MistakeKind::OverlookedSkip);
        }
        let turn = &reviewed.turn;
        let traits = |moves: &[Move]| {
            (!moves.is_empty()).then(|| Traits::of(&turn.before, turn.roll, moves))
        };
        let (best, played) = (traits(&reviewed.best_moves)?, traits(&turn.moves)?);
        let kinds = [
            (best.takes_king, MistakeKind::MissedKing),
            (2.0 * (played.king_risk - best.king_risk) > reviewed.loss, MistakeKind::ExposedKing),
            (best.skips && !played.skips, MistakeKind::MissedSkip),
            (best.captures && !played.captures, MistakeKind::MissedCapture),
            (best.checks && !played.checks, MistakeKind::MissedCheck),
            (played.hanging > best.hanging, MistakeKind::HangingPiece),
            (best.is_spell && !played.is_spell, MistakeKind::MissedSpell),
            (played.captures, MistakeKind::WrongCapture),
        ];
        Some(kinds.iter().find(|(fits, _)| *fits).map_or(MistakeKind::Positional, |kind| kind.1))
    }
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            MistakeKind::OverlookedSkip => "overlooked skip",
            MistakeKind::MissedSkip => "missed skip",
            MistakeKind::MissedCapture => "missed capture",
            MistakeKind::MissedCheck => "missed check",
            MistakeKind::HangingPiece => "hanging piece",
            MistakeKind::MissedSpell => "missed spell",
            MistakeKind::WrongCapture => "wrong capture",
            MistakeKind::Positional => "positional",
            MistakeKind::MissedKing => "missed king",
            MistakeKind::ExposedKing => "exposed king",
        })
    }
}

impl Serialize for MistakeKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
