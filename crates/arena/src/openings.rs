//! Files of starting positions.

use std::io::Read;

use aleator_record::{LineReader, ReadOptions, RecordReader};
use aleator_rules::{Game, Position, Variant, fen_of_epd};
use anyhow::{Context, Result, ensure};

/// How much of a file is looked at to tell positions from games.
const HEAD_BYTES: u64 = 1 << 20;
const MAX_OPENINGS: usize = 1_000_000;

/// Reads a FEN or EPD from each line, or else the last position of each game.
pub fn read_openings(
    mut input: impl Read,
    variant: Variant,
    warn: impl FnMut(String),
) -> Result<Vec<Position>> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let input = head.as_slice().chain(input);
    let openings = match has_positions(&head) {
        true => read_positions(input, variant, warn)?,
        false => read_games(input, variant, warn)?,
    };
    ensure!(!openings.is_empty(), "it has no position: expected a FEN on each line, or games");
    Ok(openings)
}

/// Whether a line with a board comes before any JSON, or any tag but `FEN` in a file of just those.
fn has_positions(head: &[u8]) -> bool {
    let lines = || {
        let mut lines = LineReader::new(head);
        std::iter::from_fn(move || lines.read().ok()?).filter(|line| !line.trim().is_empty())
    };
    let is_fen_tag = |line: String| line.trim_start().starts_with("[FEN ");
    lines().take(100).all(is_fen_tag)
        || lines()
            .take_while(|line| !line.trim_start().starts_with(['[', '{']))
            .any(|line| has_board(&line))
}

/// Whether the line starts with a board, good or bad, or with one after a label or in an address.
fn has_board(line: &str) -> bool {
    starts_with_board(line)
        || line.split_whitespace().take(3).any(|word| word.matches('/').count() >= 7)
}

fn starts_with_board(line: &str) -> bool {
    let is_board =
        |word: &str| word.matches('/').count() >= 4 && !word.contains([':', '%', '_', '.']);
    line.split_whitespace().next().is_some_and(is_board)
}

fn read_positions(
    input: impl Read,
    variant: Variant,
    mut warn: impl FnMut(String),
) -> Result<Vec<Position>> {
    let (mut openings, mut guessed) = (Vec::new(), false);
    let mut lines = LineReader::new(input);
    while let Some(line) = lines.read().with_context(|| format!("line {}", lines.number))? {
        let (line, place) = (line.trim(), format!("line {}", lines.number));
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        if openings.is_empty() && !has_board(line) {
            warn(format!("{place} is no position, and is taken as a title"));
            continue;
        }
        let fen = if starts_with_board(line) { fen_of_epd(line) } else { line.to_owned() };
        let (position, note) = Position::read_fen(variant, &fen).context(place.clone())?;
        if let Some(note) = note.filter(|_| !guessed) {
            guessed = true;
            warn(format!("{place}, and perhaps others: {note}"));
        }
        add(&mut openings, position).context(place)?;
    }
    Ok(openings)
}

fn read_games(
    input: impl Read,
    variant: Variant,
    mut warn: impl FnMut(String),
) -> Result<Vec<Position>> {
    let mut options = ReadOptions::default();
    options.variant = Some(variant);
    options.rolls_optional = true;
    let mut openings = Vec::new();
    for (record, number) in RecordReader::new(input, options).zip(1..) {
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
