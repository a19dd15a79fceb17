//! Which of the page's games, players and dates are the same, as the commands would have it.

use aleator_record::{Date, Record, player_key};
use aleator_rules::Color;
use serde::{Deserialize, Serialize};

use super::files::GameRecord;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct IdentifyRequest {
    games: Vec<GameRecord>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct IdentifyAnswer {
    /// One for each game, or none for a game that cannot be replayed.
    games: Vec<Option<Identity>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Identity {
    /// The same for every record of the game.
    key: String,
    /// The same for every spelling of the player's name.
    white: String,
    black: String,
    /// Written with the year first, so that it sorts as text.
    date: Option<String>,
}

impl IdentifyRequest {
    pub fn answer(&self) -> IdentifyAnswer {
        let identify = |game: &GameRecord| game.record().ok().as_ref().map(Identity::of);
        IdentifyAnswer { games: self.games.iter().map(identify).collect() }
    }
}

impl Identity {
    fn of(record: &Record) -> Identity {
        let [white, black] = Color::ALL.map(|side| player_key(record.player(side)));
        let date = record.tags.date().and_then(|text| Date::read(&text));
        let date = date.map(|date| date.to_string());
        Identity { key: record.id().to_string(), white, black, date }
    }
}
