//! The options: the engine's own, and those of this front end.

use std::time::Duration;

use super::Session;
use crate::engine::{self, EngineOption, OptionKind};
use crate::error::{Result, quoted, refuse};
use crate::rules::Variant;

/// Over the 532 moves of the most crowded position known.
const MAX_LINES: u64 = 1024;
const DEFAULT_OVERHEAD: u64 = 10;
const MAX_OVERHEAD: u64 = 5000;

/// The options that shape a `go`.
pub(super) struct Options {
    pub lines: usize,
    /// What a move costs on the clock beyond the search.
    pub overhead: Duration,
}

impl Default for Options {
    fn default() -> Options {
        Options { lines: 1, overhead: Duration::from_millis(DEFAULT_OVERHEAD) }
    }
}

/// The reply to `uci`.
pub(super) fn greeting() -> String {
    let variants: String = Variant::ALL.map(|variant| format!(" var {variant}")).concat();
    let mut lines = vec![
        format!("id name Aleator {}", env!("CARGO_PKG_VERSION")),
        "id author the Aleator project".to_owned(),
        format!("option name UCI_Variant type combo default chess{variants}"),
        format!("option name MultiPV type spin default 1 min 1 max {MAX_LINES}"),
        format!(
            "option name Move Overhead type spin default {DEFAULT_OVERHEAD} min 0 max {MAX_OVERHEAD}"
        ),
        // GUIs keep a spin in 32 bits. Larger seeds are accepted all the same.
        format!("option name Seed type spin default 0 min 0 max {}", i32::MAX),
        "option name Roll type string default <empty>".to_owned(),
    ];
    lines.extend(engine::OPTIONS.iter().map(declare));
    lines.push("uciok".to_owned());
    lines.join("\n")
}

fn declare(option: &EngineOption) -> String {
    let kind = match option.kind {
        OptionKind::Spin { default, min, max } => {
            format!("spin default {default} min {min} max {max}")
        }
        OptionKind::Check { default } => format!("check default {default}"),
        OptionKind::Combo { default, choices } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        OptionKind::Text => "string default <empty>".to_owned(),
    };
    format!("option name {} type {kind}", option.name)
}

fn spin(name: &str, value: &str, least: u64, most: u64) -> Result<u64> {
    match value.parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => refuse!(Limit, "{name} takes a number from {least} to {most}, not {}", quoted(value)),
    }
}

impl Session<'_> {
    /// `value` is a refusal if it could not be read.
    pub(super) fn set_option(&mut self, name: &str, value: Result<&str>) -> Result<()> {
        match name.to_ascii_lowercase().as_str() {
            "uci_variant" => self.table.set_variant(value)?,
            "roll" => self.table.set_standing_roll(value)?,
            "seed" => self.table.set_seed(spin("Seed", value?, 0, u64::MAX)?),
            "multipv" => self.options.lines = spin("MultiPV", value?, 1, MAX_LINES)? as usize,
            "move overhead" => {
                let millis = spin("Move Overhead", value?, 0, MAX_OVERHEAD)?;
                self.options.overhead = Duration::from_millis(millis);
            }
            _ => self.engine.set_option(name, value?)?,
        }
        Ok(())
    }
}
