//! What the subcommands share: arguments, input, output, warnings and Ctrl-C.

mod games;
mod screen;
mod side;
mod thinking;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use aleator_base::printable;
pub(super) use aleator_engine::play::narration::situation;
use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

pub(super) use self::games::GamesArgs;
pub(super) use self::screen::Screen;
pub(super) use self::side::Side;
pub(super) use self::thinking::{KnowledgeArgs, ThinkingArgs};
pub(super) use super::signals::{INTERRUPTED, on_interrupt};

/// The longest time that can be asked for.
const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 3600);

/// Reads a time such as `2s`, `500ms`, `3m` or `1h`. A bare number is seconds.
pub(super) fn parse_duration(text: &str) -> Result<Duration, String> {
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
        return Err("write a time such as 2s, 1.5s, 500ms, 3m or 1h".to_owned());
    };
    match Duration::try_from_secs_f64(number * unit) {
        Ok(time) if !time.is_zero() && time <= MAX_DURATION => Ok(time),
        _ => Err("a time must be more than zero and at most a year".to_owned()),
    }
}

/// What messages call the input at `path`.
pub(super) fn input_name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        printable(&path.to_string_lossy()).into_owned()
    }
}

/// Opens a file, or standard input for `-`.
pub(super) fn open_input(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    aleator_base::files::check_not_stdout(path)?;
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        bail!("cannot read {}: it is a directory", input_name(path));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", input_name(path)))?;
    Ok(Box::new(file))
}

/// Writes `value` as one line of JSON.
pub(super) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}

/// Writes lines on standard error, where a failure could not be reported anyway. No character in
/// them acts on the terminal.
pub(super) fn note(message: impl Display) {
    let text: String =
        message.to_string().split('\n').map(|line| printable(line).into_owned() + "\n").collect();
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes a warning on standard error.
pub(super) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A line on standard error, drawn only on a terminal, that shows work of unknown length going on.
pub(super) fn spinner(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}")
        .expect("the template is well formed");
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(doing);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner.with_finish(ProgressFinish::AndClear)
}

/// A bar on standard error, drawn only on a terminal, that counts `length` of `things` and shows
/// the time left and its message.
pub(super) fn progress_bar(length: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left  {msg}")
        .expect("the template is well formed");
    ProgressBar::new(length).with_style(style.progress_chars("=> ")).with_prefix(things)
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
