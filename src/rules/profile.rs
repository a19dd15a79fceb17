//! What can be asked of any game with no position at hand.

use super::{Description, PieceOdds, Roll, Rules};

/// A game's dice, words and kinds of rule. [`Rules`] explains the fields that it shares.
pub(super) struct Profile {
    pub description: &'static Description,
    pub rolls: &'static [Roll],
    pub outcomes: u32,
    pub weights: &'static [u32],
    /// The most moves that one roll pays for.
    pub moves_per_turn: usize,
    pub repetition_draws: bool,
    pub draws_are_claimed: bool,
    pub irreversible_moves: bool,
    pub reserves: bool,
    pub passes: bool,
    pub skips: bool,
    pub tries: u8,
    pub piece_odds: Option<PieceOdds>,
    pub meaning: fn(Roll) -> String,
    pub brief: fn(Roll) -> String,
    pub spell: fn(Roll) -> Option<&'static str>,
    pub picks_pieces: fn(Roll) -> bool,
}

impl Profile {
    /// That of a game with one move a turn.
    pub const fn of<R: Rules>() -> Profile {
        Profile {
            description: R::DESCRIPTION,
            rolls: R::ROLLS,
            outcomes: R::OUTCOMES,
            weights: R::WEIGHTS,
            moves_per_turn: 1,
            repetition_draws: true,
            draws_are_claimed: R::DRAWS_ARE_CLAIMED,
            irreversible_moves: R::IRREVERSIBLE_MOVES,
            reserves: R::RESERVES,
            passes: R::PASSES,
            skips: R::SKIPS,
            tries: R::TRIES,
            piece_odds: R::PIECE_ODDS,
            meaning: R::meaning,
            brief: R::brief,
            spell: R::spell,
            picks_pieces: R::picks_pieces,
        }
    }
}
