//! The day of a game, however it is written.

use std::fmt;
use std::time::SystemTime;

use jiff::{Timestamp, civil};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// Several times the length of any date.
const MAX_LENGTH: usize = 100;

/// When a game was played, as far as that is known. Dates sort as time runs, and one that says less
/// comes first. It displays as `2026.03.01`, with any time after it, and such texts sort alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    year: i16,
    /// 0 if it is not known, as is the day.
    month: i8,
    day: i8,
    time: Option<civil::Time>,
}

impl Date {
    /// Reads `2026.03.01`, `2026-3-1T18:30:00Z`, `2026.03.??`, `1 March 2026`, `Mar 1, 2026`,
    /// `1.3.2026`, `13/03/2026` and the like. `01/03/2026` may mean either of two days, and so
    /// gives `None`.
    pub fn read(text: &str) -> Option<Date> {
        Date::read_all([Some(text)])[0]
    }

    /// Reads dates that belong together. If some show whether the day or the month is written
    /// first, that settles those which could be read either way.
    pub fn read_all<'a>(texts: impl IntoIterator<Item = Option<&'a str>>) -> Vec<Option<Date>> {
        let both = |text: Option<&str>| [true, false].map(|order| Date::read_as(text?, order));
        let readings: Vec<[Option<Date>; 2]> = texts.into_iter().map(both).collect();
        let day_first = readings.iter().any(|both| matches!(both, [Some(_), None]));
        let month_first = readings.iter().any(|both| matches!(both, [None, Some(_)]));
        let settle = |both: [Option<Date>; 2]| match both {
            [date, None] | [None, date] => date,
            [first, second] if first == second || day_first && !month_first => first,
            [_, second] => second.filter(|_| month_first && !day_first),
        };
        readings.into_iter().map(settle).collect()
    }

    fn read_as(text: &str, day_first: bool) -> Option<Date> {
        let text = Some(text).filter(|text| text.len() <= MAX_LENGTH)?.to_lowercase();
        let (text, time) = split_time(&text);
        let words = || text.split(|c: char| !c.is_alphabetic());
        let named = (1..).zip(MONTHS).find(|month| words().any(|word| word.starts_with(month.1)));
        let mut parts: Vec<&str> = text.split(|c: char| !c.is_ascii_digit() && c != '?').collect();
        parts.retain(|part| !part.is_empty());
        let number = |part: &str| if part.contains('?') { Some(0) } else { part.parse().ok() };
        let is_year = |part: &str| part.len() == 4;
        let is_dotted = text.contains('.');
        let (year, month, day) = match (named.map(|month| month.0), &parts[..]) {
            (Some(month), &[year]) if is_year(year) => (year, month, 0),
            (Some(month), &[year, day]) if is_year(year) => (year, month, number(day)?),
            (Some(month), &[day, year]) => (year, month, number(day)?),
            (None, &[all]) if all.len() == 8 => {
                (&all[..4], number(&all[4..6])?, number(&all[6..])?)
            }
            (None, &[year]) if is_year(year) && words().all(str::is_empty) => (year, 0, 0),
            (None, &[year, month] | &[month, year]) if is_year(year) && text.is_ascii() => {
                // A word may be the month in another language, and the number then the day.
                (year, number(month).filter(|_| words().all(str::is_empty))?, 0)
            }
            (None, &[year, month, day]) if is_year(year) => (year, number(month)?, number(day)?),
            // A year of two digits may also come first, except between slashes.
            (None, &[first, second, year]) if is_year(year) || text.contains('/') => {
                // Those who write dots put the day first.
                let (day, month) =
                    if day_first || is_dotted { (first, second) } else { (second, first) };
                (year, number(month)?, number(day)?)
            }
            _ => return None,
        };
        let year = match year.parse().ok()? {
            year @ ..70 => 2000 + year,
            year @ ..100 => 1900 + year,
            year => year,
        };
        civil::Date::new(year, month.max(1), day.max(1)).ok()?;
        Some(Date { year, month, day, time })
    }
}

/// The text before a time such as `18:30:05` or `6:30 pm`, and that time.
fn split_time(text: &str) -> (&str, Option<civil::Time>) {
    let Some((before, _)) = text.split_once(':') else { return (text, None) };
    let date = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '?');
    let clock = &text[date.len()..];
    let digits = clock.split(|c: char| !c.is_ascii_digit() && c != ':').next().unwrap_or(clock);
    let mut parts = digits.split(':').map_while(|part| part.parse::<i8>().ok());
    let time = parts.next().zip(parts.next()).and_then(|(hour, minute)| {
        let half = [("am", 0), ("pm", 12)].into_iter().find(|half| clock.contains(half.0));
        let hour = half.map_or(hour, |half| hour % 12 + half.1);
        civil::Time::new(hour, minute, parts.next().unwrap_or(0), 0).ok()
    });
    (date, time)
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}.{:02}.{:02}", self.year, self.month, self.day)?;
        self.time.map_or(Ok(()), |time| write!(f, " {time}"))
    }
}

/// The day in UTC, as the `Date` tag has it.
pub fn pgn_date(time: SystemTime) -> String {
    Timestamp::try_from(time)
        .map_or("????.??.??".to_owned(), |time| time.strftime("%Y.%m.%d").to_string())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn dates_are_written_with_dots_and_leading_zeros() {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(951_868_799);
        assert_eq!(pgn_date(time), "2000.02.29");
    }

    #[test]
    fn dates_are_read_as_sites_and_people_write_them() {
        let read = |text| Date::read(text).map_or(String::new(), |date| date.to_string());
        for (texts, due) in [
            ("2026.03.01|2026-03-01|2026/3/1| 2026.3.1 |20260301|2026年3月1日", "2026.03.01"),
            ("1 March 2026|Sunday, March 1st, 2026|01-MAR-26|2026 Mar 1|1.3.2026", "2026.03.01"),
            ("13/03/2026|3/13/2026|3/13/26|13–03–2026", "2026.03.13"),
            ("2026-03-01T18:30:00.5+01:00|Mar 1, 2026 6:30 PM", "2026.03.01 18:30:00"),
            ("2026.03.??|March 2026|03/2026|2026-03", "2026.03.00"),
            ("2026.??.??|2026|2026.??.?? ??:??", "2026.00.00"),
            ("????.??.??|01/03/2026|2026.02.30|26.03.01|soon|3 maggio 2026||:|1:", ""),
        ] {
            texts.split('|').for_each(|text| assert_eq!(read(text), due, "{text}"));
        }
    }

    #[test]
    fn other_dates_show_whether_the_day_comes_first() {
        let first = |texts: &[&str]| Date::read_all(texts.iter().copied().map(Some))[0];
        assert_eq!(first(&["01/03/2026", "25/03/2026"]), Date::read("2026.03.01"));
        assert_eq!(first(&["01/03/2026", "03/25/2026"]), Date::read("2026.01.03"));
        assert_eq!(first(&["01/03/2026", "25/03/2026", "03/25/2026"]), None);
        assert_eq!(first(&["01/03/2026", "2026.03.25"]), None);
    }
}
