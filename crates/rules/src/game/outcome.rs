//! How a game ends.

use std::fmt;

use crate::board::Color;

/// Why a game ended. It displays as one word, such as `checkmate` or `fifty-moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// A player in check had no move.
    Checkmate,
    /// A player in check found no escape in the two or three rolls that the game allows.
    Forfeit,
    /// A player not in check had no move.
    Stalemate,
    /// There was too little material to win with.
    Material,
    /// A position came about for the third time.
    Repetition,
    /// A hundred moves went by with no capture, pawn move or drop.
    FiftyMoves,
    /// A player gave up.
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    /// A player's time ran out.
    Time,
    /// An engine crashed, hung or made an illegal move.
    Fault,
    /// An arbiter or a tournament manager gave the result.
    Adjudication,
    /// A player left the game, or was disconnected.
    Abandonment,
    /// A king was taken, in a game that has no check or lets a player pass in check.
    KingCaptured,
}

#[doc(hidden)]
impl Reason {
    const WORDS: [(Reason, &'static str); 13] = [
        (Reason::Checkmate, "checkmate"),
        (Reason::Forfeit, "forfeit"),
        (Reason::Stalemate, "stalemate"),
        (Reason::Material, "material"),
        (Reason::Repetition, "repetition"),
        (Reason::FiftyMoves, "fifty-moves"),
        (Reason::Resignation, "resignation"),
        (Reason::Agreement, "agreement"),
        (Reason::Time, "time"),
        (Reason::Fault, "fault"),
        (Reason::Adjudication, "adjudication"),
        (Reason::Abandonment, "abandonment"),
        (Reason::KingCaptured, "king-captured"),
    ];

    /// Reads the word that a reason displays as, in any letter case.
    pub fn from_word(word: &str) -> Option<Reason> {
        Reason::WORDS.iter().find(|entry| entry.1.eq_ignore_ascii_case(word)).map(|entry| entry.0)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Reason::WORDS[*self as usize].1)
    }
}

/// The end of a game. It displays as the result and the reason: `1-0 checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Color>,
    /// Why the game ended.
    pub reason: Reason,
}

#[doc(hidden)]
impl Outcome {
    pub fn loss(loser: Color, reason: Reason) -> Outcome {
        Outcome { winner: Some(!loser), reason }
    }

    pub fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }

    /// The points that `color` gets: 1, ½ or 0.
    pub fn points(self, color: Color) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(u8::from(winner == color)))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.result(), self.reason)
    }
}
