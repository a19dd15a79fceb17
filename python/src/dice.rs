//! `aleator.Dice`.

use aleator_rules as rules;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::game::Game;

/// Fair dice. A seed gives the same rolls on every machine and in every release.
#[pyclass(module = "aleator")]
pub struct Dice {
    dice: rules::Dice,
    /// The number that the rolls follow from. The system chooses it if none is given.
    #[pyo3(get)]
    seed: u64,
    /// How many single dice have fallen, which with the seed is the whole state.
    thrown: u64,
}

#[pymethods]
impl Dice {
    #[new]
    #[pyo3(signature = (seed=None))]
    fn new(seed: Option<&Bound<PyAny>>) -> PyResult<Dice> {
        let read = |seed: &Bound<PyAny>| {
            seed.extract::<u64>().map_err(|error| {
                match error.is_instance_of::<PyOverflowError>(seed.py()) {
                    true => PyValueError::new_err("a seed must be from 0 to 2**64 - 1"),
                    false => error,
                }
            })
        };
        let seed = seed.map(read).transpose()?.unwrap_or_else(rules::Dice::system_seed);
        Ok(Dice { dice: rules::Dice::new(seed), seed, thrown: 0 })
    }

    /// Throws the dice of a game. In mid-turn it throws nothing, and gives the dice that are left.
    fn roll(&mut self, game: &Game) -> String {
        let position = game.inner.position();
        let roll = position.dice_left().unwrap_or_else(|| {
            self.thrown += position.variant().dice() as u64;
            self.dice.roll(position.variant())
        });
        roll.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<aleator.Dice with seed {}, after {} dice>", self.seed, self.thrown)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,), u64) {
        (py.get_type::<Dice>(), (self.seed,), self.thrown)
    }

    fn __setstate__(&mut self, thrown: u64) {
        (self.dice, self.thrown) = (rules::Dice::new(self.seed), thrown);
        for _ in 0..self.thrown {
            self.dice.below(6);
        }
    }
}
