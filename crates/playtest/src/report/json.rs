//! The report for programs. Scores and shares run from 0 to 1, and each has a twin that ends in `_margin`.

use serde_json::{Map, Value, json};

use super::Report;
use crate::comparison::Topic;
use crate::figure::Figure;

impl Report {
    /// An object for each game.
    pub fn to_json(&self) -> Vec<Value> {
        (0..self.games.len()).map(|column| self.game_json(column).into()).collect()
    }

    fn game_json(&self, column: usize) -> Map<String, Value> {
        let (game, mut object) = (&self.games[column], Map::new());
        let variant = game.variant;
        let mut put = |key: &str, value: Value| drop(object.insert(key.to_owned(), value));
        put("name", variant.to_string().into());
        put("title", variant.full_title().into());
        put("rules", variant.to_line().into());
        put("games", (game.tally.games() as u64).into());
        put("depth", game.depth.into());
        put("seed", game.seed.into());
        for row in self.rows.iter().filter(|row| matches!(row.topic, Topic::Results | Topic::Turns))
        {
            put(&row.key, row.figures[column].map(|it| it.value).into());
            put(&format!("{}_margin", row.key), row.figures[column].map(|it| it.margin).into());
        }
        let on = |topic| -> Vec<(String, Figure)> {
            let rows = self.rows.iter().filter(|row| row.topic == topic);
            rows.filter_map(|row| Some((row.key.clone(), row.figures[column]?))).collect()
        };
        let mut endings = on(Topic::Endings);
        endings.retain(|ending| ending.1.value > 0.0);
        let rolls =
            game.rolls().into_iter().map(|(roll, worth)| (roll.to_string(), worth)).collect();
        for (key, figures) in
            [("endings", endings), ("pieces", on(Topic::Pieces)), ("rolls", rolls)]
        {
            put(key, figures.iter().map(|(name, it)| (name.clone(), it.value)).collect());
            put(
                &format!("{key}_margin"),
                figures.iter().map(|(name, it)| (name.clone(), it.margin)).collect(),
            );
        }
        let first_turns = game.first_turns.iter().map(|it| {
            let rolls: Vec<String> = it.rolls.iter().map(ToString::to_string).collect();
            json!({ "san": it.moves, "skip": it.skips, "rolls": rolls, "expect": it.score.value, "expect_margin": it.score.margin })
        });
        put("first_turns", first_turns.collect());
        let learned = game.learned.as_ref().map(|it| {
            json!({ "positions": it.positions, "gain": it.gain.map(|it| it.value), "gain_margin": it.gain.map(|it| it.margin) })
        });
        put("learned", learned.into());
        put("rough", game.lender.is_some().into());
        if column != self.reference {
            put("compared_with", self.games[self.reference].variant.to_string().into());
            let real = self.differences(column).filter(|it| it.is_real());
            put("differs_in", real.map(|it| it.row.key.clone()).collect());
        }
        put("warnings", game.warnings().into());
        object
    }
}
