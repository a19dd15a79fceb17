//! How lucky a roll was.

use super::root::Root;
use super::{Limits, Setup, Table};
use crate::error::Result;
use crate::eval::{Evaluator, Score};
use crate::game::Game;
use crate::rules::{Roll, Rules, with_rules};

/// Values every roll by a fixed search one turn deep, without knowing which fell. Whatever its
/// errors, luck then averages to exactly nothing, so taking it out of a result adds no bias.
pub(crate) struct Judge {
    evaluator: Evaluator,
    name: String,
    /// One turn stores nothing, so this is as small as a table can be.
    table: Table,
}

impl Judge {
    pub(crate) fn with(evaluator: Evaluator, name: String) -> Result<Judge> {
        Ok(Judge { evaluator, name, table: Table::new(0)? })
    }

    /// One word that differs between judges that give different figures.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How much `roll` is worth to its thrower above the average roll, in expected score.
    pub fn luck(&self, game: &Game, roll: Roll) -> f64 {
        let variant = game.variant();
        let Ok(fallen) = variant.index_of(roll) else { return 0.0 };
        let values = with_rules!(variant, R => self.values::<R>(game));
        let weighted = variant.rolls().iter().zip(&values).map(|(&r, v)| variant.chance(r) * v);
        values[fallen] - weighted.sum::<f64>()
    }

    fn values<R: Rules>(&self, game: &Game) -> Vec<f64> {
        let (table, evaluator, limits) = (&self.table, &self.evaluator, Limits::default());
        let quiescence = !evaluator.sees_threats() && R::OUTCOMES > 1;
        let setup = Setup { table, evaluator, threads: 1, exact: false, quiescence };
        let mut root = Root::<R>::new(setup, game, None, &limits);
        // With no limits nothing can halt it.
        let _ = root.search_to(1);
        let chance = root.chance();
        (0..R::ROLLS.len()).map(|roll| Score(chance.value_of(roll)).expect()).collect()
    }
}
