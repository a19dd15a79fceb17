//! Building tables into their folder.

use std::path::Path;

use aleator_base::{Error, ErrorKind, Result, Stop, files, refuse};
use anyhow::Context;

use super::cache::{Request, file_name};
use super::file::TableWriter;
use super::generate::generate;
use super::{Material, Tablebases};

impl Tablebases {
    /// Builds an ending's table, after the smaller ones that it needs, on the current rayon pool.
    /// Those that exist are checked and kept. `progress` hears the share of each that is done.
    /// Returns false if `stop` was set first; the tables finished by then stay.
    ///
    /// ```no_run
    /// # mod aleator { pub use {aleator_base::*, aleator_engine::*, aleator_engine::tablebase::*}; }
    /// use aleator::{Engine, Stop, Tablebases};
    ///
    /// let tables = Tablebases::in_folder("tables");
    /// tables.build("KQvKR".parse()?, &Stop::default(), |_, _| {})?;
    /// Engine::new().set_tablebases(tables);
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn build(
        &self,
        material: Material,
        stop: &Stop,
        mut progress: impl FnMut(Material, f64),
    ) -> Result<bool> {
        let Some(folder) = self.folder() else {
            refuse!(Table, "there is no folder to build tables in: name one with --tables")
        };
        for material in Material::in_building_order([material]) {
            match Request::new(material, Some(folder)) {
                _ if stop.is_stopped() => return Ok(false),
                Some(request) => drop(request.load(true)?),
                None => write(material, folder, stop, &mut progress)
                    .map_err(|error| Error::new(ErrorKind::Table, format!("{error:#}")))?,
            }
        }
        Ok(self.has(material))
    }
}

/// An upper bound in bytes: a slice's hundred layers and its moves, the file as it grows, and what the
/// allocator sets aside for each thread.
fn memory_to_build(material: Material) -> usize {
    700 * material.slice_len() + 100 * material.boards() + (64 << 20) * rayon::current_num_threads()
}

/// Leaves no file if it is stopped.
fn write(
    material: Material,
    folder: &Path,
    stop: &Stop,
    progress: &mut dyn FnMut(Material, f64),
) -> anyhow::Result<()> {
    let path = folder.join(file_name(material));
    // What would spoil the work is found out before it.
    let writable = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    writable.with_context(|| format!("cannot write in {}", folder.display()))?;
    files::check_free(&path)?;
    let load = |needed| {
        let request = Request::new(needed, Some(folder));
        Ok(request.with_context(|| format!("the table of {needed} has gone"))?.load(false)?)
    };
    let needed = material.successors().into_iter().map(load).collect::<anyhow::Result<_>>()?;

    let megabytes = memory_to_build(material).div_ceil(1 << 20);
    // Memory that fails later, in the middle of the work, would abort the program.
    let room = Vec::<u8>::new().try_reserve_exact(megabytes << 20).ok();
    room.with_context(|| {
        format!("{material} needs about {megabytes} MB of memory to build, which cannot be had")
    })?;

    let mut writer = TableWriter::new(material);
    let swept = |share| {
        progress(material, share);
        !stop.is_stopped()
    };
    match generate(material, needed, swept, |slice, layers| writer.add_slice(slice, &layers)) {
        Some(entries) => files::create(&path, &writer.finish(&entries.first)),
        None => Ok(()),
    }
}
