//! What is said and shown of a game, apart from its rules.

use crate::host::BundledFile;

/// A game's names and words, and the network that plays it.
#[derive(Debug)]
pub(crate) struct Description {
    /// For programs and flags: `sixspells`.
    pub name: &'static str,
    /// For people, and the value of PGN's `Variant` tag: `Six Spells`.
    pub title: &'static str,
    /// For headings: `Six Spells Chess`.
    pub full_title: &'static str,
    /// Further names that are read, in small letters with no spaces.
    pub aliases: &'static [&'static str],
    /// The number that stands for the game in binary files.
    pub code: u8,
    /// The game in one line, with no full stop.
    pub summary: &'static str,
    /// Where it comes from, to follow its title: `by Tim Spanton`.
    pub credit: &'static str,
    pub faces: Faces,
    pub card: RulesCard,
    /// The file of the built-in network. Without one the hand-made evaluation plays.
    pub network: Option<BundledFile>,
    /// The built-in puzzles, as `aleator puzzles --json` writes them.
    pub puzzles: &'static str,
}

/// What the faces of the dice show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Faces {
    Pips,
    /// From 1 for a pawn to 6 for a king. Such a roll may also be typed as letters.
    Pieces,
}

/// How the game differs from ordinary chess, in a few sentences for a new player.
#[derive(Debug)]
pub(crate) struct RulesCard {
    /// What each face of the die does, from 1 up, if the faces have rules of their own.
    pub by_face: &'static [&'static str],
    pub general: &'static [&'static str],
}
