//! Files of starting positions.

use std::io::Read;

use anyhow::{Context, Result, ensure};

use crate::game::Game;
use crate::record::{ReadOptions, Reader};
use crate::rules::{Position, Variant};

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_OPENINGS: usize = 1_000_000;

/// Reads a FEN or EPD from each line, or else the last position of each game.
pub(crate) fn read_openings(
    input: impl Read,
    variant: Variant,
    warn: impl FnMut(String),
) -> Result<Vec<Position>> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "the limit is {} MiB", MAX_FILE_BYTES >> 20);
    // A byte-order mark may choose UTF-16 instead.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let openings =
        match lines(&text).take_while(|line| !line.starts_with(['[', '{'])).any(has_board) {
            true => read_positions(&text, variant, warn)?,
            false => read_games(&bytes, variant, warn)?,
        };
    ensure!(!openings.is_empty(), "it has no position: expected a FEN on each line, or games");
    Ok(openings)
}

/// Lines that end in LF, CR or both.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .flat_map(|line| line.split('\r'))
        .map(|line| line.trim_start_matches('\u{feff}').trim())
}

fn has_board(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.matches('/').count() >= 4)
}

fn read_positions(
    text: &str,
    variant: Variant,
    mut warn: impl FnMut(String),
) -> Result<Vec<Position>> {
    let (mut openings, mut guessed) = (Vec::new(), false);
    for (line, number) in lines(text).zip(1..) {
        let place = format!("line {number}");
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        if openings.is_empty() && !has_board(line) {
            warn(format!("{place} is no position, and is taken as a title"));
            continue;
        }
        let (position, note) = Position::read_fen(variant, &fen_of(line)).context(place.clone())?;
        if let Some(note) = note.filter(|_| !guessed) {
            guessed = true;
            warn(format!("{place}, and perhaps others: {note}"));
        }
        add(&mut openings, position).context(place)?;
    }
    Ok(openings)
}

/// A line less the operations that EPD has in place of the counters, or after them.
fn fen_of(line: &str) -> String {
    let fields: Vec<_> = line.split(';').next().unwrap_or(line).split_whitespace().collect();
    let fixed = 4 + usize::from(fields.get(1).is_some_and(|field| field.starts_with('[')));
    let is_operation = |field: &&str| field.starts_with(char::is_alphabetic);
    let counters = fields.iter().skip(fixed).position(is_operation);
    fields[..counters.map_or(fields.len(), |counters| fixed + counters)].join(" ")
}

fn read_games(
    bytes: &[u8],
    variant: Variant,
    mut warn: impl FnMut(String),
) -> Result<Vec<Position>> {
    let options = ReadOptions { variant: Some(variant), ..ReadOptions::default() };
    let mut openings = Vec::new();
    for (record, number) in Reader::new(bytes, options).zip(1..) {
        let record = record?;
        record.warnings.iter().for_each(|warning| warn(format!("game {number}: {warning}")));
        add(&mut openings, *record.game.position()).with_context(|| format!("game {number}"))?;
    }
    Ok(openings)
}

fn add(openings: &mut Vec<Position>, position: Position) -> Result<()> {
    Game::from_position(position).check_open()?;
    ensure!(openings.len() < MAX_OPENINGS, "the limit is {MAX_OPENINGS} openings");
    openings.push(position);
    Ok(())
}
