//! The tables that this process has worked out or opened, which all its engines share.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::SystemTime;

use aleator_base::{Error, ErrorKind, Result, lock, quoted};

use super::file::TableFile;
use super::generate::generate;
use super::leads::Layers;
use super::material::Material;
use super::table::{Table, Values};

/// Where a table comes from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Request {
    material: Material,
    /// With its length and date, so that a file that has been replaced is opened again.
    file: Option<(PathBuf, u64, Option<SystemTime>)>,
}

fn loaded() -> MutexGuard<'static, HashMap<Request, Result<Arc<Table>>>> {
    static LOADED: LazyLock<Mutex<HashMap<Request, Result<Arc<Table>>>>> =
        LazyLock::new(Mutex::default);
    lock(&LOADED)
}

/// A game from a file may change and keep its name, so its tables are named for its rules.
pub(super) fn file_name(material: Material) -> String {
    match material.variant {
        variant if variant.is_built_in() => format!("{variant}-{material}.table"),
        variant => format!("{:016x}-{material}.table", variant.identity()),
    }
}

impl Request {
    /// `None` if the table needs a file and the folder has none.
    pub fn new(material: Material, folder: Option<&Path>) -> Option<Request> {
        if material.is_built_in() {
            return Some(Request { material, file: None });
        }
        let path = folder?.join(file_name(material));
        // Opening a pipe would wait for ever.
        let facts = path.metadata().ok().filter(|facts| facts.is_file())?;
        Some(Request { material, file: Some((path, facts.len(), facts.modified().ok())) })
    }

    /// The table, if it can be had at once. One that is to be used `whole`, at every halfmove
    /// clock, has had all of its file checked.
    pub fn ready(&self, whole: bool) -> Option<Result<Arc<Table>>> {
        let table = loaded().get(self)?.clone();
        match table.as_deref().map(|table| &table.values) {
            Ok(Values::File(file)) if whole && !file.is_verified() => None,
            _ => Some(self.checked(table, whole)),
        }
    }

    /// As [`Request::ready`], taking the time to make it so.
    pub fn load(&self, whole: bool) -> Result<Arc<Table>> {
        let known = loaded().get(self).cloned();
        let table = known.unwrap_or_else(|| {
            let table = self.values().map(|values| Table { material: self.material, values });
            let mut loaded = loaded();
            loaded.retain(|other, _| other.path().is_none_or(|path| Some(path) != self.path()));
            loaded.entry(self.clone()).or_insert(table.map(Arc::new)).clone()
        });
        self.checked(table, whole)
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.0.as_path())
    }

    fn checked(&self, table: Result<Arc<Table>>, whole: bool) -> Result<Arc<Table>> {
        if let (Ok(Values::File(file)), true) = (table.as_deref().map(|t| &t.values), whole) {
            file.verify().map_err(|error| self.refusal(&error))?;
        }
        table
    }

    fn values(&self) -> Result<Values> {
        let material = self.material;
        if let Some(path) = self.path() {
            let file = File::open(path).and_then(|file| TableFile::open(Box::new(file), material));
            return file.map(Values::File).map_err(|error| self.refusal(&error));
        }
        let load = |material| Request { material, file: None }.load(false);
        let needed = material.successors().into_iter().map(load).collect::<Result<_>>()?;
        let mut slices =
            Vec::from_iter(material.slices_in_order().iter().map(|_| Layers::default()));
        let entries = generate(material, needed, |_| true, |slice, layers| slices[slice] = layers);
        Ok(Values::Memory(slices, entries.map(|entries| entries.begun).unwrap_or_default()))
    }

    fn refusal(&self, error: &io::Error) -> Error {
        let path = quoted(&self.path().unwrap_or(Path::new("")).to_string_lossy());
        let cure = format!("delete it, and `{}` builds it again", self.material.command());
        Error::new(ErrorKind::Table, format!("table {path}: {error}; {cure}"))
    }
}
