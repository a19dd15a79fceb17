//! What is counted in a whole game.

use aleator_record::{Record, Turn};
use aleator_rules::Color;

use super::Played;
use super::self_play::RollSums;

/// Stands for the ending of a game that was given up.
pub(crate) const UNFINISHED: &str = "unfinished";

pub(crate) struct GameSummary {
    /// The number of its trial.
    pub number: u64,
    /// White's score, with the luck taken out.
    pub white: f64,
    pub is_drawn: bool,
    /// The reason, in the word that it has everywhere.
    pub ending: String,
    /// The turns of both sides, the passed and the skipped among them.
    pub turns: u32,
    pub passes: u32,
    pub skips: u32,
    /// The turns that could be played in just one way.
    pub forced: u32,
    /// The ways to play, over all turns that had any, and the number of those turns.
    pub choices: (u32, u32),
    pub rolls: RollSums,
}

impl GameSummary {
    pub(super) fn of(number: u64, played: Played) -> GameSummary {
        let (white, outcome) = (played.score(Color::White), played.game.outcome());
        let turns = Record::new(played.game).turns();
        let ways = |turn: &Turn| Some(turn.before.plays(turn.mv.and(turn.roll)?).len() as u32);
        let ways: Vec<u32> = turns.iter().filter_map(ways).collect();
        let is_pass = |turn: &&Turn| {
            turn.mv.is_none() && !turn.is_skip() && turn.after.turn() != turn.before.turn()
        };
        GameSummary {
            number,
            white,
            is_drawn: outcome.is_some_and(|outcome| outcome.winner.is_none()),
            ending: outcome.map_or(UNFINISHED.to_owned(), |outcome| outcome.reason.to_string()),
            turns: turns.len() as u32,
            passes: turns.iter().filter(is_pass).count() as u32,
            skips: turns.iter().filter(|turn| turn.is_skip()).count() as u32,
            forced: ways.iter().filter(|&&ways| ways == 1).count() as u32,
            choices: (ways.iter().sum(), ways.len() as u32),
            rolls: played.rolls,
        }
    }
}
