//! JSON, notes and signs of progress.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use aleator_base::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// Writes `value` as one line of JSON.
pub(in crate::cli) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}

/// Writes lines on standard error, where a failure could not be reported anyway. No character in
/// them acts on the terminal.
pub(in crate::cli) fn note(message: impl Display) {
    let text: String =
        message.to_string().split('\n').map(|line| printable(line).into_owned() + "\n").collect();
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes a warning on standard error.
pub(in crate::cli) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A line on standard error, drawn only on a terminal, that shows work of unknown length going on.
pub(in crate::cli) fn spinner(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}")
        .expect("the template is well formed");
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(doing);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner.with_finish(ProgressFinish::AndClear)
}

/// A bar on standard error, drawn only on a terminal, that counts `length` of `things` and shows
/// the time left and its message.
pub(in crate::cli) fn progress_bar(length: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left  {msg}")
        .expect("the template is well formed");
    ProgressBar::new(length).with_style(style.progress_chars("=> ")).with_prefix(things)
}

/// An answer in JSON, with `"rough": true` if the engine has said that its figures are.
pub(in crate::cli) fn marked_rough(
    answer: impl Serialize,
    roughness: Option<&str>,
) -> impl Serialize {
    #[derive(Serialize)]
    struct Marked<T> {
        #[serde(flatten)]
        answer: T,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        rough: bool,
    }
    Marked { answer, rough: roughness.is_some() }
}
