//! What `aleator.run_bot` speaks the protocol by.

use aleator_protocol::uci::{BotFailure, BotSession};
use aleator_rules::{self as rules, Roll};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::game::Game;
use crate::turn::Turn;

#[pyclass(module = "aleator._native")]
pub struct Bot(BotSession);

#[pymethods]
impl Bot {
    /// The longest command, in bytes.
    #[classattr]
    const MAX_LINE: usize = aleator_protocol::MAX_LINE_BYTES;

    #[new]
    fn new() -> Bot {
        Bot(BotSession::default())
    }

    /// The replies to a line, or None for `quit`. If `choose` raises an exception or gives no legal
    /// turn, `describe` makes a cause and a trace of it.
    fn answer(
        &mut self,
        line: &str,
        choose: &Bound<PyAny>,
        describe: &Bound<PyAny>,
    ) -> PyResult<Option<Vec<String>>> {
        let (py, mut fatal) = (choose.py(), Ok(()));
        let ask = |game: &rules::Game, roll: Roll| {
            let chosen = choose.call1((Game::of(game.clone()), roll.to_string()))?;
            Ok(Turn::whole(game.position(), roll, &chosen)?.play)
        };
        let replies = self.0.answer(line, |game, roll| {
            ask(game, roll).map_err(|error: PyErr| {
                // Ctrl-C and `sys.exit` end the program.
                let described = match error.is_instance_of::<PyException>(py) {
                    true => describe.call1((error.into_value(py),)).and_then(|pair| pair.extract()),
                    false => Err(error),
                };
                let (cause, trace) =
                    described.map_err(|error| fatal = Err(error)).unwrap_or_default();
                BotFailure { cause, trace }
            })
        });
        fatal.map(|()| replies)
    }
}
