//! What `aleator.Record` is read and written by.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use aleator_base::{lock, quoted};
use aleator_record::{MAX_TAGS, ReadOptions, Record, RecordReader};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::{self, OrRaise};
use crate::game::Game;

pub fn set_tags(record: &mut Record, tags: &Bound<PyDict>) -> PyResult<()> {
    for (name, value) in tags {
        record.tags.set(name.extract()?, value.str()?);
        if record.tags.are_too_many() {
            return Err(PyValueError::new_err(format!("the limit is {MAX_TAGS} tags")));
        }
    }
    Ok(())
}

/// The attributes of an `aleator.Record`.
#[derive(FromPyObject)]
pub struct RecordFields<'py> {
    game: Bound<'py, Game>,
    tags: Bound<'py, PyDict>,
    warnings: Vec<String>,
    /// The record as it was read, in JSON, if it has comments or variations.
    _annotated: Option<String>,
}

impl RecordFields<'_> {
    /// What was said stays with the moves that still stand.
    pub fn into_record(self) -> PyResult<Record> {
        let mut record = Record::new(self.game.try_borrow()?.inner.clone());
        set_tags(&mut record, &self.tags)?;
        record.warnings = self.warnings;
        let read = self._annotated.map(|json| json.parse::<Record>()).transpose().or_raise()?;
        if let Some(read) = read.filter(|read| read.game.start() == record.game.start()) {
            let steps = read.game.steps().iter().zip(record.game.steps());
            let shared = steps.take_while(|(then, now)| then == now).count();
            record.annotations = read.annotations;
            record.annotations.retain(|&steps, _| steps <= shared);
        }
        Ok(record)
    }
}

#[pyfunction]
pub fn write_record(record: RecordFields, format: &str) -> PyResult<String> {
    let record = record.into_record()?;
    match format {
        "pgn" => Ok(record.to_pgn()),
        "spanton" => Ok(record.to_spanton()),
        "json" => Ok(record.to_json()),
        _ => Err(PyValueError::new_err(format!("unknown format {}", quoted(format)))),
    }
}

/// The bytes that a Python function gives, a piece at each call.
struct Source {
    next_piece: Py<PyAny>,
    piece: Cursor<Vec<u8>>,
    /// What the function raised, for the reader's caller.
    failure: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let piece = Python::attach(|py| self.next_piece.call0(py)?.extract(py));
            self.piece = Cursor::new(piece.map_err(|error| {
                lock(&self.failure).get_or_insert(error);
                io::Error::other("it could not be read")
            })?);
        }
        self.piece.read(buffer)
    }
}

/// An iterator over the games of a file.
#[pyclass(module = "aleator._native")]
pub struct Reader {
    /// The lock only makes it `Sync`.
    records: Mutex<RecordReader<Source>>,
    failure: Arc<Mutex<Option<PyErr>>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        py: Python,
        next_piece: Py<PyAny>,
        variant: Option<PathBuf>,
        strict: bool,
    ) -> PyResult<Reader> {
        let mut options = ReadOptions::default();
        options.variant = variant.map(|name| convert::variant(py, &name)).transpose()?;
        options.strict = strict;
        let failure = Arc::default();
        let source = Source { next_piece, piece: Cursor::default(), failure: Arc::clone(&failure) };
        Ok(Reader { records: Mutex::new(RecordReader::new(source, options)), failure })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    /// Gives a record's game, tags, warnings and `_annotated`, or why it was refused.
    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let next = py.detach(|| lock(&self.records).next());
        if let Some(failure) = lock(&self.failure).take() {
            return Err(failure);
        }
        let entry = |read: aleator_base::Result<Record>| match read {
            Err(refusal) => refusal.to_string().into_bound_py_any(py),
            Ok(record) => {
                let annotated = (!record.annotations.is_empty()).then(|| record.to_json());
                let tags = record.tags.iter().into_py_dict(py)?;
                (Game::of(record.game), tags, record.warnings, annotated).into_bound_py_any(py)
            }
        };
        next.map(entry).transpose()
    }
}
