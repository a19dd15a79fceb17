//! The score sheet of a game that has just ended.

use std::time::SystemTime;

use anyhow::{Context, Result};

use super::entry::{Entry, Luck};
use super::referee::Bout;
use super::settings::Plan;
use crate::board::Color;
use crate::record::{Note, ReadOptions, Reader, Record};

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
        tags.set("Date", date(SystemTime::now()));
        plan.place(number).write(tags);
        for side in Color::ALL {
            tags.set(&side.to_string(), names[side.index()]);
            bout.efforts[side.index()].write(tags, side);
        }
        if plan.settings.variant.certain_roll().is_none() {
            Luck { for_white: bout.luck, judge: judge.to_owned() }.write(tags);
        }
        mishap.iter().for_each(|mishap| tags.set("TerminationDetails", mishap));
        record.notes.extend(bout.expectations.iter().zip(1..).filter_map(|(&expect, steps)| {
            Some((steps, Note { comment: format!("expect={:.4}", expect?), ..Note::default() }))
        }));

        let pgn = record.to_pgn();
        let entry = read_back(&pgn).with_context(|| format!("game {number} cannot be recorded"))?;
        let mishap = mishap.map(|mishap| format!("game {number}: {mishap}, and so loses"));
        Ok(Sheet { pgn, entry, mishap })
    }
}

fn read_back(pgn: &str) -> Result<Entry> {
    let record = Reader::new(pgn.as_bytes(), ReadOptions::default()).next();
    Entry::of(&record.ok_or_else(Record::none_found)??)?.context("it has no result")
}

/// The day in UTC, as PGN writes it.
fn date(time: SystemTime) -> String {
    let mut days = time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |t| t.as_secs() / 86_400);
    let (mut year, mut month) = (1970, 0);
    loop {
        let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days < length {
            return format!("{year}.{:02}.{:02}", month + 1, days + 1);
        }
        days -= length;
        month = (month + 1) % 12;
        year += u32::from(month == 0);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn dates_allow_for_leap_years() {
        let at = |seconds| date(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds));
        assert_eq!(at(951_868_799), "2000.02.29");
        assert_eq!(at(1_735_689_600), "2025.01.01");
    }
}
