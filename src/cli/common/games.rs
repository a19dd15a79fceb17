//! The arguments that name a file of games.

use std::path::{Path, PathBuf};

use super::{input_name, note, open_input, warn};
use crate::record::{ReadOptions, Record, RecordReader};
use crate::rules::Variant;

/// A file of games, and how to read it.
#[derive(clap::Args)]
pub(in crate::cli) struct GamesArgs {
    /// Games in PGN, the inventor's notation or JSON; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[arg(long, help = format!("The variant of games that do not show theirs: {}", Variant::names()))]
    variant: Option<Variant>,
    /// Refuse a game that would get a warning, such as one with an overlooked skip
    #[arg(long)]
    strict: bool,
}

impl GamesArgs {
    pub fn names_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn variant(&self) -> Option<Variant> {
        self.variant
    }

    /// Hands over each game that can be read. The others are reported, and make the whole fail.
    pub fn for_each(
        &self,
        mut handle: impl FnMut(Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.files.iter().try_for_each(|file| self.read(file, &mut handle))
    }

    fn read(
        &self,
        file: &Path,
        handle: &mut impl FnMut(Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let name = input_name(file);
        let options = ReadOptions { variant: self.variant, strict: self.strict };
        let mut reader = RecordReader::new(open_input(file)?, options);
        // The last refusal is held back, to be the error of the whole.
        let mut refusal = None;
        while let Some(read) = reader.next() {
            match read {
                Ok(record) => {
                    for warning in &record.warnings {
                        warn(format_args!("{name}: game {}: {warning}", reader.games()));
                    }
                    handle(record)?;
                }
                Err(error) => {
                    if let Some(earlier) = refusal.replace(error) {
                        note(format_args!("error: {name}: {earlier}"));
                    }
                }
            }
        }
        match refusal.or_else(|| (reader.games() == 0).then(Record::none_found)) {
            Some(error) => Err(error.at(name).into()),
            None => Ok(()),
        }
    }
}
