//! One turn ahead: where each roll leads with its best play, and a guess at the equities there.

use aleator_base::host::Instant;
use aleator_base::{Result, Stop};
use aleator_engine::Engine;
use aleator_engine::eval::Evaluator;
use aleator_engine::search::{SearchConfig, TranspositionTable, roll_values};
use aleator_engine::tablebase::TableSet;
use aleator_rules::{Dice, Game, Play, Position, Roll};

use super::Equities;

/// With more men, no look-ahead reaches an endgame table often enough to repay loading them.
const MEN_NEAR_TABLES: u32 = 5;

/// One way for a turn to go.
pub struct Branch {
    pub chance: f64,
    roll: Roll,
    play: Play,
    /// `None` if the game is then over.
    pub next: Option<Position>,
    /// For the player whose turn it was.
    pub equities: Equities,
}

impl Branch {
    /// Plays it, with every further roll that it needs.
    pub fn play(&self, game: &mut Game) -> Result<()> {
        game.play_moves(self.roll, &self.play)?;
        while game.outcome().is_none() && game.position().board().failed_rolls > 0 {
            game.play_moves(self.roll, &self.play)?;
        }
        Ok(())
    }
}

/// All the ways for a turn to go.
pub struct Forecast(pub Vec<Branch>);

impl Forecast {
    /// The equities of rolling without doubling.
    pub fn equities(&self) -> Equities {
        self.0.iter().fold(Equities::default(), |sum, branch| sum + branch.equities * branch.chance)
    }

    pub fn throw(&self, dice: &mut Dice) -> &Branch {
        let mut left = dice.fraction();
        let fell = self.0.iter().find(|branch| {
            left -= branch.chance;
            left < 0.0
        });
        fell.unwrap_or(&self.0[0])
    }
}

/// Makes forecasts, each of which depends on its game alone.
pub struct Forecaster {
    evaluator: Evaluator,
    endgames: TableSet,
}

impl Forecaster {
    /// For `position` and those that follow it.
    pub fn new(
        engine: &Engine,
        position: &Position,
        deadline: Option<Instant>,
        stop: &Stop,
    ) -> Result<Forecaster> {
        let endgames = match position.board().occupied().len() {
            ..=MEN_NEAR_TABLES => engine.tablebases().for_playouts(position, deadline, stop)?,
            _ => TableSet::default(),
        };
        Ok(Forecaster { evaluator: engine.evaluator(position.variant())?, endgames })
    }

    /// The turns are chosen by a search `depth` turns deep that takes no notice of the cube.
    pub fn forecast(&self, game: &Game, depth: u32) -> Result<Forecast> {
        let table =
            if depth > 1 { TranspositionTable::new(1)? } else { TranspositionTable::smallest() };
        let config =
            SearchConfig { endgames: &self.endgames, ..SearchConfig::new(&table, &self.evaluator) };
        let (position, variant) = (game.position(), game.variant());
        let (values, odds) = (roll_values(config, game, depth, &Stop::default()), position.odds());
        let (mut branches, mut game) = (Vec::<Branch>::new(), game.clone());
        let mut add = |chance: f64, roll: Roll, play: Play, expect: f64| -> Result<()> {
            let (mut branch, steps) = (
                Branch { chance, roll, play, next: None, equities: Equities::default() },
                game.steps().len(),
            );
            branch.play(&mut game)?;
            let next = *game.position();
            branch.next = game.outcome().is_none().then_some(next);
            branch.equities = match game.outcome() {
                Some(outcome) => Equities::of_result(outcome.points(position.turn())),
                None if next.turn() == position.turn() => {
                    Equities::estimate(&next, expect).with_option()
                }
                None => Equities::estimate(&next, 1.0 - expect).with_option().opposed(),
            };
            while game.steps().len() > steps {
                game.undo();
            }
            branches.push(branch);
            Ok(())
        };
        // What the rolls that fail are worth is what the others leave of the whole.
        let mut rest = 0.0;
        for (index, (&roll, &(play, expect))) in variant.rolls().iter().zip(&values).enumerate() {
            rest += variant.chance(roll) * expect;
            if !odds.failing.contains(index) {
                let chance = odds.chance(variant.ways(roll));
                rest -= chance * expect;
                add(chance, roll, play, expect)?;
            }
        }
        if let Some(index) = odds.failing.iter().next().filter(|_| odds.forfeit > 0) {
            let chance = odds.forfeit as f64 / odds.total as f64;
            add(chance, variant.rolls()[index], Play::PASS, (rest / chance).clamp(0.0, 1.0))?;
        }
        Ok(Forecast(branches))
    }
}
