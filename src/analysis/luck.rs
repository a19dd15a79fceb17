//! How lucky a roll was.

use crate::engine::built_in;
use crate::eval::Evaluator;
use crate::game::Game;
use crate::rules::{Roll, Variant};
use crate::search::{SearchConfig, Stop, TranspositionTable, roll_values};

/// Values every roll by a fixed search one turn deep, without knowing which fell. Whatever its
/// errors, luck then averages to exactly nothing, so taking it out of a result adds no bias.
pub(crate) struct LuckJudge {
    evaluator: Evaluator,
    name: String,
    /// A search of one turn stores nothing.
    table: TranspositionTable,
}

impl LuckJudge {
    /// The judge that uses a variant's built-in evaluation.
    pub fn new(variant: Variant) -> LuckJudge {
        let network = built_in(variant);
        let name = network.as_ref().map(|network| format!("network-{:08x}", network.checksum()));
        let evaluator = network.map_or(Evaluator::HandMade, Evaluator::with_network);
        LuckJudge {
            evaluator,
            name: name.unwrap_or("handmade".to_owned()),
            table: TranspositionTable::smallest(),
        }
    }

    /// One word that differs between judges that give different figures.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How much `roll` is worth to its thrower above the average roll, in expected score.
    pub fn luck(&self, game: &Game, roll: Roll) -> f64 {
        let variant = game.variant();
        let (Ok(fallen), None) = (variant.index_of(roll), variant.certain_roll()) else {
            return 0.0;
        };
        let values =
            roll_values(SearchConfig::new(&self.table, &self.evaluator), game, 1, &Stop::default());
        let weighted = variant.rolls().iter().zip(&values).map(|(&r, p)| variant.chance(r) * p.1);
        values[fallen].1 - weighted.sum::<f64>()
    }
}
