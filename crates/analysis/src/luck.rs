//! How lucky a roll was.

use aleator_base::Stop;
use aleator_engine::eval::Evaluator;
use aleator_engine::search::{SearchConfig, TranspositionTable, roll_values};
use aleator_engine::{Analysis, built_in};
use aleator_rules::{Game, Roll, Variant};

/// Values every roll by a fixed search one turn deep, without knowing which fell. Whatever its
/// errors, luck then averages to exactly nothing, so taking it out of a result adds no bias.
pub struct LuckJudge {
    evaluator: Evaluator,
    name: String,
    /// A search of one turn stores nothing.
    table: TranspositionTable,
}

impl LuckJudge {
    /// The judge that uses a variant's built-in evaluation.
    pub fn new(variant: Variant) -> LuckJudge {
        let evaluator = built_in(variant).map_or(Evaluator::HandMade, Evaluator::with_network);
        LuckJudge { name: evaluator.name(), evaluator, table: TranspositionTable::smallest() }
    }

    /// One word that differs between judges that give different figures.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How much `roll` is worth to its thrower above the average roll, in expected score. Dice
    /// that were thrown earlier in the turn have had their luck.
    pub fn luck(&self, game: &Game, roll: Roll) -> f64 {
        if game.position().fixed_roll().is_some() {
            return 0.0;
        }
        let config = SearchConfig::new(&self.table, &self.evaluator);
        let values = roll_values(config, game, 1, &Stop::default());
        luck(game.variant(), values.iter().map(|value| value.1), roll)
    }
}

/// The luck of `roll` by a search made before the roll. Dice that a position comes with have none.
pub fn luck_in(variant: Variant, before_roll: &Analysis, roll: Roll) -> f64 {
    if before_roll.lines.len() != variant.rolls().len() {
        return 0.0;
    }
    luck(variant, before_roll.lines.iter().map(|line| line.score.expect()), roll)
}

/// How far `roll` stands above the average, given the value of each roll in order. A roll of
/// another variant has no luck.
fn luck(variant: Variant, values: impl Iterator<Item = f64> + Clone, roll: Roll) -> f64 {
    let mut valued = variant.rolls().iter().zip(values);
    let average: f64 = valued.clone().map(|(&roll, value)| variant.chance(roll) * value).sum();
    valued.find(|entry| *entry.0 == roll).map_or(0.0, |(_, value)| value - average)
}
