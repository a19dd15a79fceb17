//! Lengths of time as people write them.

use std::time::Duration;

use crate::{Result, refuse};

/// The longest time that can be asked for.
const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 3600);

/// Reads a time such as `2s`, `500ms`, `3m` or `1h`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "ms" => Some(0.001),
        "" | "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let Some((number, unit)) = number.trim().parse::<f64>().ok().zip(unit) else {
        refuse!(Syntax, "write a time such as 2s, 1.5s, 500ms, 3m or 1h")
    };
    match Duration::try_from_secs_f64(number * unit) {
        Ok(time) if !time.is_zero() && time <= MAX_DURATION => Ok(time),
        _ => refuse!(Limit, "a time must be more than zero and at most a year"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_read_with_or_without_a_unit() {
        for (text, millis) in [("2s", 2000), ("500ms", 500), ("1.5", 1500), (" 3 Min", 180_000)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "s", "0", "-1s", "nan", "inf", "1e30", "2 days", "1,5s", "9000h"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
