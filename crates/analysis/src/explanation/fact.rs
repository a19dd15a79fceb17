//! The things that can be counted over the rolls of a position, and the words for them.

use aleator_base::listed;
use aleator_rules::{Bitboard, Piece, Position, Square};

use super::MistakeKind;
use super::aftermath::{Aftermath, Deeds, Reply, is_threatened, worth};

/// A piece is worth at most so much of a game for each pawn of its worth. So a pawn that happens to
/// fall is not blamed for a lost game.
const PAWN: f64 = 0.06;
/// With fewer men on the board, a pawn may well decide.
const ENDING: u32 = 10;

/// Something that is true of some of a player's rolls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    /// They can take one of these men,
    Takes(Bitboard),
    /// or do so at a profit, even if the man that captures is then taken.
    Wins(Bitboard),
    /// They can give a check that the dice answer in so many ways at most. With none it is mate.
    Checks(u32),
    Promotes,
    /// They can threaten one of these men.
    Threatens(Bitboard),
    /// They allow no answer to a check.
    NoEscape,
    /// They leave one of these men under threat, however they are played.
    CannotSave(Bitboard),
    /// They cannot win this much more material than they can after the other turn.
    CannotGain(u32),
    /// They allow at most so many moves.
    Idle(usize),
}

impl Fact {
    /// Those worth counting in a position: what the search's replies do, and what they cannot.
    pub fn candidates(after: &Aftermath) -> Vec<Fact> {
        let (position, board) = (&after.position, after.position.board());
        let done = || after.replies.iter().map(|reply| reply.done);
        let all = |men: fn(Deeds) -> Bitboard| done().map(men).fold(Bitboard::EMPTY, |a, b| a | b);
        let threatened = |at: &Square| is_threatened(position, *at);
        let own = board.side(position.turn()).into_iter().filter(threatened);
        let mut own = own.fold(Bitboard::EMPTY, |set, at| set | at.bit());
        let mut targets = all(|deeds| deeds.threatens) & !board.pieces(Piece::Pawn);
        if !position.rules().takes_king() {
            // Checks are counted as such.
            targets &= !board.pieces(Piece::King);
            own &= !board.pieces(Piece::King);
        }
        let mut escapes: Vec<u32> = done().filter_map(|deeds| deeds.escapes).collect();
        escapes.extend((!escapes.is_empty()).then_some(after.position.rules().outcomes()));
        escapes.sort_unstable();
        escapes.dedup();
        let targets = targets.into_iter().filter(|at| !threatened(at));
        (few_of(all(|deeds| deeds.taken)).map(Fact::Takes))
            .chain(few_of(all(|deeds| deeds.won)).map(Fact::Wins))
            .chain(escapes.into_iter().map(Fact::Checks))
            .chain([Fact::Promotes, Fact::NoEscape])
            .chain(targets.map(|at| Fact::Threatens(at.bit())))
            .chain(
                (0..position.variant().moves_per_turn())
                    .filter(|_| !position.in_check())
                    .map(Fact::Idle),
            )
            .chain(few_of(own).map(Fact::CannotSave))
            .collect()
    }

    /// Whether it is good for the player who rolls.
    pub fn is_opportunity(self) -> bool {
        !matches!(self, Fact::NoEscape | Fact::CannotSave(_) | Fact::CannotGain(_) | Fact::Idle(_))
    }

    /// Whether a turn shows it to be true.
    pub fn is_shown_by(self, deeds: &Deeds) -> bool {
        match self {
            Fact::Takes(men) => (deeds.taken & men).any(),
            Fact::Wins(men) => (deeds.won & men).any(),
            Fact::Checks(most) => deeds.escapes.is_some_and(|escapes| escapes <= most),
            Fact::Promotes => deeds.promotes,
            Fact::Threatens(men) => (deeds.threatens & men).any(),
            Fact::NoEscape => true,
            Fact::CannotSave(men) => (deeds.threatened & men).any(),
            Fact::CannotGain(pawns) => deeds.gain < pawns,
            Fact::Idle(most) => deeds.moves <= most,
        }
    }

    pub fn holds(self, reply: &Reply) -> bool {
        match self {
            Fact::NoEscape => reply.fails,
            Fact::CannotGain(lead) => {
                let whole = Fact::CannotGain(lead + reply.gain_elsewhere);
                reply.possible.iter().all(|deeds| whole.is_shown_by(deeds))
            }
            _ if self.is_opportunity() => {
                reply.possible.iter().any(|deeds| self.is_shown_by(deeds))
            }
            _ => reply.possible.iter().all(|deeds| self.is_shown_by(deeds)),
        }
    }

    /// In how many of their ways the dice make it true.
    pub fn count(self, after: &Aftermath) -> u32 {
        after.replies.iter().filter(|reply| self.holds(reply)).map(|reply| reply.ways).sum()
    }

    pub fn men(self) -> Bitboard {
        use Fact::{CannotSave, Takes, Threatens, Wins};
        match self {
            Takes(men) | Wins(men) | Threatens(men) | CannotSave(men) => men,
            _ => Bitboard::EMPTY,
        }
    }

    /// The same fact about those men where they stand in another position, if they are there.
    pub fn moved(self, there: impl Fn(Square) -> Option<Square>) -> Fact {
        let men = self.men().into_iter().filter_map(there);
        let men = men.fold(Bitboard::EMPTY, |set, at| set | at.bit());
        match self {
            Fact::Takes(_) => Fact::Takes(men),
            Fact::Wins(_) => Fact::Wins(men),
            Fact::Threatens(_) => Fact::Threatens(men),
            Fact::CannotSave(_) => Fact::CannotSave(men),
            other => other,
        }
    }

    /// The most of a game that it can explain on any one roll.
    pub fn stake(self, position: &Position) -> f64 {
        let board = position.board();
        let pawns = match self {
            Fact::CannotGain(pawns) => Some(pawns),
            Fact::Checks(most) => {
                return PAWN + 1.0 - f64::from(most) / f64::from(position.rules().outcomes());
            }
            _ => self.men().into_iter().map(|at| worth(board.occupant(at))).max(),
        };
        pawns.filter(|_| board.occupied().len() > ENDING).map_or(1.0, |n| PAWN * f64::from(n))
    }

    /// Plainer facts have lower ranks, and are preferred.
    pub fn rank(self, position: &Position) -> u32 {
        let (men, kings) = (self.men(), position.board().pieces(Piece::King));
        match self {
            Fact::Takes(_) if (men & !kings).is_empty() => 0,
            Fact::Checks(0) | Fact::NoEscape => 0,
            Fact::Takes(_) if !men.several() => 1,
            Fact::Wins(_) if !men.several() => 2,
            Fact::CannotGain(_) | Fact::Promotes => 3,
            Fact::Takes(_) | Fact::Wins(_) => 2 + men.len(),
            Fact::Checks(_) => 5,
            Fact::CannotSave(_) => 4 + men.len(),
            Fact::Threatens(_) => 7,
            Fact::Idle(_) => 8,
        }
    }

    /// The kind of mistake that it is to allow an opportunity, or not to cause a difficulty.
    pub fn kind(self, position: &Position) -> MistakeKind {
        let has_king = (self.men() & position.board().pieces(Piece::King)).any();
        match self {
            Fact::NoEscape => MistakeKind::MissedCheck,
            Fact::CannotSave(_) => MistakeKind::MissedThreat,
            Fact::CannotGain(_) => MistakeKind::MissedCapture,
            Fact::Idle(_) => MistakeKind::IdleDice,
            Fact::Checks(_) => MistakeKind::ExposedKing,
            _ if has_king => MistakeKind::ExposedKing,
            Fact::Takes(_) | Fact::Wins(_) => MistakeKind::HangingPiece,
            Fact::Promotes | Fact::Threatens(_) => MistakeKind::AllowedThreat,
        }
    }

    /// What follows the name of the player who rolls: `can take the d4 queen`.
    pub fn phrase(self, position: &Position) -> String {
        let men = |link| named(position, self.men(), link);
        match self {
            Fact::Takes(_) => format!("take the {}", men("or")),
            Fact::Wins(_) => format!("win the {}", men("or")),
            Fact::Checks(0) => "mate".to_owned(),
            Fact::Checks(most) if most == position.rules().outcomes() => "give check".to_owned(),
            Fact::Checks(1) => "give a check that at most 1 roll answers".to_owned(),
            Fact::Checks(most) => format!("give a check that at most {most} rolls answer"),
            Fact::Promotes => "promote".to_owned(),
            Fact::Threatens(_) => format!("threaten the {}", men("or")),
            Fact::NoEscape => "has no answer to a check".to_owned(),
            Fact::CannotSave(_) => format!("is left with the {} in danger", men("or")),
            Fact::CannotGain(_) => "cannot make up the difference".to_owned(),
            Fact::Idle(0) => "has no move".to_owned(),
            Fact::Idle(1) => "has at most one move".to_owned(),
            Fact::Idle(_) => "has fewer than three moves".to_owned(),
        }
    }
}

/// Each set of one, two or three of `men`.
fn few_of(men: Bitboard) -> impl Iterator<Item = Bitboard> {
    let mut sets = vec![Bitboard::EMPTY];
    for man in men {
        let grown: Vec<_> =
            sets.iter().filter(|set| set.len() < 3).map(|&set| set | man.bit()).collect();
        sets.extend(grown);
    }
    sets.into_iter().skip(1)
}

/// `king, d1 queen or f3 knight`
pub(super) fn named(position: &Position, men: Bitboard, link: &str) -> String {
    let mut men: Vec<_> = men.into_iter().map(|at| (position.board().occupant(at), at)).collect();
    men.sort_by_key(|man| std::cmp::Reverse(man.0.index()));
    let name = |(piece, at): (Piece, Square)| {
        if piece == Piece::King { piece.to_string() } else { format!("{at} {piece}") }
    };
    listed(men.into_iter().map(name), link)
}
