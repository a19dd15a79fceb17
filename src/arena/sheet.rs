//! The score sheet of a game that has just ended.

use std::time::SystemTime;

use anyhow::{Context, Result};

use super::entry::{Entry, Luck};
use super::referee::Bout;
use super::settings::Plan;
use crate::board::Color;
use crate::record::{Annotation, ReadOptions, Record, RecordReader, pgn_date};

pub(super) struct Sheet {
    pub pgn: String,
    /// Read back from the PGN, so that a game counts now exactly as it will from the file.
    pub entry: Entry,
    /// How the game was lost, if by a fault or on time.
    pub mishap: Option<String>,
}

impl Sheet {
    pub fn new(bout: Bout, plan: &Plan, number: u64, judge: &str) -> Result<Sheet> {
        let names = plan.seats(number).map(|seat| &plan.settings.engines[seat].name);
        let mishap = bout.mishap.map(|(side, cause)| format!("{} {cause}", names[side.index()]));
        let mut record = Record::new(bout.game);
        let tags = &mut record.tags;
        tags.set("Date", pgn_date(SystemTime::now()));
        plan.place(number).write(tags);
        for side in Color::ALL {
            tags.set(&side.to_string(), names[side.index()]);
            bout.efforts[side.index()].write(tags, side);
        }
        if plan.settings.variant.certain_roll().is_none() {
            Luck { for_white: bout.luck, judge: judge.to_owned() }.write(tags);
        }
        mishap.iter().for_each(|mishap| tags.set("TerminationDetails", mishap));
        record.annotations.extend(bout.expectations.iter().zip(1..).filter_map(
            |(&expect, steps)| {
                Some((
                    steps,
                    Annotation {
                        comment: format!("expect={:.4}", expect?),
                        ..Annotation::default()
                    },
                ))
            },
        ));

        let pgn = record.to_pgn();
        let entry = read_back(&pgn).with_context(|| format!("game {number} cannot be recorded"))?;
        let mishap = mishap.map(|mishap| format!("game {number}: {mishap}, and so loses"));
        Ok(Sheet { pgn, entry, mishap })
    }
}

fn read_back(pgn: &str) -> Result<Entry> {
    let record = RecordReader::new(pgn.as_bytes(), ReadOptions::default()).next();
    Entry::of(&record.ok_or_else(Record::none_found)??)?.context("it has no result")
}
