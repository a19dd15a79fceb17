//! What `aleator.Engine` calls. Its answers are dicts with the fields of that module's classes.

use std::time::Duration;

use aleator_analysis::review::Review;
use aleator_analysis::rollout::{RolloutOptions, rollout};
use aleator_base::Result;
use aleator_engine::{Limits, Line};
use aleator_rules::{Move, Position, Roll, Token};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::View;
use crate::convert::{self, OrRaise};
use crate::game::Game;
use crate::interrupt::interruptibly;
use crate::record::RecordFields;
use crate::turn::Turn;

/// How many positions a thread evaluates at a time.
const BATCH: usize = 64;

/// Builds a dict from `name = value` pairs.
macro_rules! fields {
    ($py:expr, $($name:ident = $value:expr),* $(,)?) => {{
        let dict = PyDict::new($py);
        $(dict.set_item(stringify!($name), $value)?;)*
        PyResult::Ok(dict)
    }};
}

/// The depth, the nodes and the seconds.
type GivenLimits = (Option<u32>, Option<u64>, Option<f64>);

/// With no limit given, a search is as long as a review's.
fn limits(given: GivenLimits) -> PyResult<Limits> {
    let (depth, nodes, seconds) = given;
    Ok(match given {
        (None, None, None) => Review::default_limits(),
        _ => Limits::default().with_depth(depth).with_nodes(nodes).with_time(duration(seconds)?),
    })
}

fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let time = seconds.map(Duration::try_from_secs_f64).transpose();
    time.map_err(|_| PyValueError::new_err("the time is too long"))
}

/// The roll, if it is given or there can be only one, and the turns that are to be compared.
fn choice(
    position: &Position,
    roll: Option<&Bound<PyAny>>,
    turns: &[Bound<PyAny>],
) -> PyResult<(Option<Roll>, Vec<Vec<Move>>)> {
    let roll = convert::optional_roll(position, roll)?.or(position.fixed_roll());
    let read = |turn| {
        let roll = roll.ok_or_else(|| PyValueError::new_err("turns need their roll"))?;
        let play = Turn::start_of(position, roll, turn)?;
        // A pass is legal only as the one turn that there is.
        if play.is_empty() {
            Turn::whole(position, roll, turn).map(|_| None)
        } else {
            Ok(Some(play.to_vec()))
        }
    };
    Ok((roll, turns.iter().map(read).filter_map(Result::transpose).collect::<PyResult<_>>()?))
}

/// For one caller at a time.
#[pyclass(module = "aleator._native")]
pub struct Engine(aleator_engine::Engine);

#[pymethods]
impl Engine {
    /// Takes the text protocol's options, by name and value.
    #[new]
    fn new(options: Vec<(String, String)>) -> PyResult<Engine> {
        let mut engine = aleator_engine::Engine::new();
        options.iter().try_for_each(|(name, value)| engine.set_option(name, value)).or_raise()?;
        Ok(Engine(engine))
    }

    fn new_game(&mut self, py: Python) {
        py.detach(|| self.0.new_game());
    }

    fn analyse<'py>(
        &mut self,
        game: &Bound<'py, Game>,
        roll: Option<&Bound<PyAny>>,
        turns: Vec<Bound<PyAny>>,
        limits: GivenLimits,
        lines: usize,
    ) -> PyResult<Bound<'py, PyDict>> {
        // Other threads may play on in the game meanwhile.
        let (py, game) = (game.py(), game.try_borrow()?.inner.clone());
        let (roll, turns) = choice(game.position(), roll, &turns)?;
        let limits = self::limits(limits)?.with_lines(lines).among(turns);
        let search = |stop: &_| self.0.search(&game, roll, &limits.with_stop(stop), |_| {});
        let found = interruptibly(py, search)?.or_raise()?;
        let line = |line: &Line| {
            fields!(
                py,
                turn = Turn::of(game.position(), line.roll, line.play()),
                expect = line.score.expect(),
                mate = line.score.mate(),
                pv = Vec::from_iter(line.pv.iter().map(Token::to_string)).join(" "),
            )
        };
        fields!(
            py,
            expect = found.score.expect(),
            lines = found.lines.iter().map(line).collect::<PyResult<Vec<_>>>()?,
            depth = found.depth,
            nodes = found.nodes,
            time = found.time.as_secs_f64(),
            from_tables = found.from_tables,
            exact = found.exact,
            roughness = self.0.roughness(game.variant()).filter(|_| !found.from_tables),
        )
    }

    fn evaluate(&self, positions: &Bound<PyAny>) -> PyResult<Vec<f64>> {
        let value = |view: &View| match view.outcome {
            Some(outcome) => Ok(outcome.points(view.player)),
            None => self.0.evaluate(&view.position).map(|score| {
                if view.position.turn() == view.player {
                    score.expect()
                } else {
                    1.0 - score.expect()
                }
            }),
        };
        let views = View::of_each(positions)?;
        let batches = Vec::from_iter(views.chunks(BATCH));
        let values = interruptibly(positions.py(), |stop| {
            let values = |batch: &&[View]| -> Vec<Result<f64>> {
                batch.iter().take_while(|_| !stop.is_stopped()).map(value).collect()
            };
            self.0.map(&batches, values)
        })?;
        values.into_iter().flatten().collect::<Result<_>>().or_raise()
    }

    /// `limits` are the games, the margin, the seconds and the cutoff.
    fn rollout<'py>(
        &self,
        game: &Bound<'py, Game>,
        roll: Option<&Bound<PyAny>>,
        turns: Vec<Bound<PyAny>>,
        limits: (Option<u64>, Option<f64>, Option<f64>, Option<u32>),
        seed: u64,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (py, game) = (game.py(), game.try_borrow()?.inner.clone());
        let (roll, turns) = choice(game.position(), roll, &turns)?;
        let mut options = RolloutOptions::default();
        (options.games, options.margin, options.cutoff) = (limits.0, limits.1, limits.3);
        (options.time, options.turns, options.seed) = (duration(limits.2)?, turns, seed);
        let found = interruptibly(py, |stop| {
            options.stop = stop.clone();
            rollout(&self.0, &game, roll, &options, |_| {})
        })?
        .or_raise()?;
        let lines =
            found.moves.iter().filter_map(|line| Some((roll?, line))).map(|(roll, line)| {
                fields!(
                    py,
                    turn = Turn::of(game.position(), roll, line.moves.iter().copied().collect()),
                    expect = line.expect,
                    margin = line.margin,
                    behind = line.behind,
                    behind_margin = line.behind_margin,
                    games = line.games,
                )
            });
        fields!(
            py,
            expect = found.expect,
            margin = found.margin,
            games = found.games,
            lines = lines.collect::<PyResult<Vec<_>>>()?,
            established = !found.moves.is_empty() && found.is_established(),
            roughness = self.0.roughness(game.variant()),
        )
    }

    fn review<'py>(
        &self,
        py: Python<'py>,
        record: RecordFields,
        limits: GivenLimits,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (record, limits) = (record.into_record()?, self::limits(limits)?);
        let review = |stop: &_| Review::new(&record, &self.0, &limits.with_stop(stop), |_, _| {});
        let review = interruptibly(py, review)?.or_raise()?;
        let review = review.ok_or_else(|| PyKeyboardInterrupt::new_err(()))?;
        fields!(
            py,
            json = review.to_json(),
            text = review.to_text(),
            pgn = review.to_pgn(),
            html = review.to_html(),
        )
    }
}
