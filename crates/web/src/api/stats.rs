//! Each player's record, from the reviews that the page has kept.

use aleator_analysis::stats::{PlayerStats, Statistics};
use aleator_base::Result;
use serde::{Deserialize, Serialize};

use super::review::ReviewedGame;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StatsRequest {
    /// The earliest first.
    games: Vec<ReviewedGame>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StatsAnswer {
    players: Vec<PlayerRecord>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayerRecord {
    player: String,
    /// What `aleator stats` says, as headings and their texts.
    rows: Vec<(&'static str, String)>,
    history: Vec<GameFigures>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameFigures {
    date: Option<String>,
    decisions: usize,
    loss: f64,
}

impl StatsRequest {
    pub fn answer(&self) -> Result<StatsAnswer> {
        let mut statistics = Statistics::default();
        for (index, game) in self.games.iter().enumerate() {
            let place = format!("game {}", index + 1);
            statistics.add(&game.restore().map_err(|error| error.at(place))?);
        }
        Ok(StatsAnswer { players: statistics.players().into_iter().map(describe).collect() })
    }
}

fn describe(stats: PlayerStats) -> PlayerRecord {
    let rows = stats.rows();
    let history = stats.history.into_iter().map(|game| GameFigures {
        date: game.date,
        decisions: game.decisions,
        loss: game.loss,
    });
    PlayerRecord { player: stats.player, rows, history: history.collect() }
}
