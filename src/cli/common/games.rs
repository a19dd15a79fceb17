//! The arguments that name files of games.

use std::path::{Path, PathBuf};

use aleator_record::{ReadOptions, Record, RecordReader, SeenGames};
use aleator_rules::Variant;

use super::{input_name, note, open_input, warn};

/// Files of games, and how to read them.
#[derive(clap::Args)]
pub(in crate::cli) struct GamesArgs {
    /// Games in PGN, the inventor's notation or JSON; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only this game of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game_number: Option<u64>,
    #[arg(long, value_parser = Variant::open, help = format!("The variant of games that do not show theirs: {}", Variant::names()))]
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
    pub fn for_each(&self, handle: impl FnMut(Record) -> anyhow::Result<()>) -> anyhow::Result<()> {
        self.read_files(None, handle)
    }

    /// The same, but a game that is given again is left out, with a note.
    pub fn for_each_once(
        &self,
        handle: impl FnMut(Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.read_files(Some(SeenGames::default()), handle)
    }

    fn read_files(
        &self,
        mut seen: Option<SeenGames>,
        mut handle: impl FnMut(Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        // The last refusal is held back, to be the error of the whole.
        let mut refusal = None;
        let mut refuse = |error| {
            if let Some(earlier) = refusal.replace(error) {
                note(format_args!("error: {earlier:#}"));
            }
        };
        for path in &self.files {
            seen.iter_mut().for_each(SeenGames::start_file);
            let mut handle = |record: Record| {
                let is_new = seen.as_mut().is_none_or(|seen| seen.is_new(&record));
                if is_new { handle(record) } else { Ok(()) }
            };
            self.read_file(path, &mut handle, &mut refuse)?;
        }
        if let Some(repeats) = seen.and_then(|seen| seen.note()) {
            note(format_args!("note: {repeats}"));
        }
        refusal.map_or(Ok(()), Err)
    }

    fn read_file(
        &self,
        path: &Path,
        handle: &mut impl FnMut(Record) -> anyhow::Result<()>,
        refuse: &mut impl FnMut(anyhow::Error),
    ) -> anyhow::Result<()> {
        let name = input_name(path);
        let mut options = ReadOptions::default();
        options.variant = self.variant;
        options.strict = self.strict;
        let mut reader = match open_input(path) {
            Ok(input) => RecordReader::new(input, options),
            Err(error) => {
                refuse(error);
                return Ok(());
            }
        };
        let mut next = Some(match self.game_number {
            Some(number) => reader.game(number),
            None => reader.next().unwrap_or_else(|| Err(Record::none_found())),
        });
        while let Some(read) = next {
            match read {
                Ok(record) => {
                    for warning in &record.warnings {
                        warn(format_args!("{name}: game {}: {warning}", reader.games()));
                    }
                    handle(record)?;
                }
                Err(error) => refuse(error.at(&name).into()),
            }
            next = self.game_number.is_none().then(|| reader.next()).flatten();
        }
        Ok(())
    }
}
