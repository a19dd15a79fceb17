//! `aleator._native`: the library's types for Python. It holds no rules.
//!
//! What a program calls at every move is a class here. The rest gives plain values, which the
//! modules of `python/aleator` dress. `_native.pyi` has the types, and must follow any change.

mod arrays;
mod bot;
mod convert;
mod dice;
mod engine;
mod game;
mod interrupt;
mod record;
mod turn;

#[pyo3::pymodule(name = "_native")]
mod native {
    use aleator_rules::{MAX_GAME_LENGTH, Variant};
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::arrays::planes;
    #[pymodule_export]
    use crate::bot::Bot;
    #[pymodule_export]
    use crate::dice::Dice;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::record::{Reader, write_record};
    #[pymodule_export]
    use crate::turn::Turn;

    #[pymodule_init]
    fn add_constants(module: &Bound<PyModule>) -> PyResult<()> {
        let py = module.py();
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("MAX_GAME_LENGTH", MAX_GAME_LENGTH)?;
        module.add("GAMES", PyTuple::new(py, Variant::ALL.map(|variant| variant.to_string()))?)?;
        module.add("PLANES", PyTuple::new(py, crate::arrays::names())?)
    }
}
