//! Python's arguments as the library's values, and the library's refusals as exceptions.

use std::ffi::CString;
use std::path::Path;

use aleator_base::quoted;
use aleator_rules::{Color, Outcome, Position, Roll, Variant};
use pyo3::exceptions::{PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

pub trait OrRaise<T> {
    /// Makes a refusal a `ValueError`.
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for aleator_base::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

/// The `TypeError` for a `value` that is not what is `wanted`.
pub fn wrong_type(wanted: &str, value: &Bound<PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{wanted}, not {name}")),
        Err(error) => error,
    }
}

pub fn warn(py: Python, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)
}

/// A game by its name, its rules on one line, or the path of its file.
pub fn variant(py: Python, name: &Path) -> PyResult<Variant> {
    Variant::open(&name.to_string_lossy()).or_raise().or_else(|refusal| {
        if name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            // A file that cannot be opened raises Python's own error, with its name.
            let open = py.import("builtins")?.getattr("open")?;
            open.call1((name.as_os_str(), "rb"))?.call_method0("close")?;
        }
        Err(refusal)
    })
}

/// A roll that `position` can have, given as `"51"`, `"QP"` or `51`.
pub fn roll(position: &Position, value: &Bound<PyAny>) -> PyResult<Roll> {
    let roll = if let Ok(text) = value.cast::<PyString>() {
        position.parse_roll(text.to_str()?)
    } else if let Ok(number) = value.extract::<i64>() {
        position.parse_roll(&number.to_string())
    } else {
        return Err(wrong_type("a roll must be a str or an int", value));
    };
    roll.and_then(|roll| position.check_roll(roll).map(|()| roll)).or_raise()
}

pub fn optional_roll(position: &Position, value: Option<&Bound<PyAny>>) -> PyResult<Option<Roll>> {
    value.map(|value| roll(position, value)).transpose()
}

/// The text of a turn that is no `Turn`.
pub fn turn_text<'a>(value: &'a Bound<PyAny>) -> PyResult<&'a str> {
    let text = value.cast::<PyString>();
    text.map_err(|_| wrong_type("a turn must be a Turn or a str", value))?.to_str()
}

pub fn side(word: &str) -> PyResult<Color> {
    let named = Color::ALL.into_iter().find(|&color| side_name(color) == word);
    named.ok_or_else(|| {
        PyValueError::new_err(format!("a side is 'white' or 'black', not {}", quoted(word)))
    })
}

pub fn side_name(color: Color) -> &'static str {
    color.pick("white", "black")
}

pub fn result(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("*", Outcome::result)
}
