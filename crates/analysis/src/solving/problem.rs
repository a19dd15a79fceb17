//! A mate problem, and the lines that state one in a file.

use aleator_base::{Result, quoted, refuse};
use aleator_rules::{Color, Position, Roll, Variant, fen_of_epd};
use serde::Deserialize;
use serde_json::Value;

/// The most bytes in a line that states a problem.
const MAX_LINE: usize = 1 << 16;

/// A position, and the mate that is asked for in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The position.
    pub position: Position,
    /// The roll that has fallen, or `None` before the roll.
    pub roll: Option<Roll>,
    /// The attacker.
    pub winner: Color,
    /// The N of "mate in N": a win within 2N turns.
    pub mate: u32,
}

/// What holds for each line of a file that does not say otherwise.
#[derive(Clone, Default)]
pub struct Stipulation {
    pub variant: Option<Variant>,
    pub roll: Option<String>,
    pub mate: Option<u32>,
    pub winner: Option<Color>,
}

#[derive(Deserialize)]
struct ProblemLine {
    fen: String,
    variant: Option<String>,
    #[serde(default)]
    roll: Value,
    #[serde(default)]
    mate: Value,
}

/// A field that may be a string or a number. Spreadsheets write 2 as 2.0.
fn text_of(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => {
            Some(other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()))
        }
    }
}

impl Problem {
    /// The side to move is to mate in `mate`.
    pub fn new(position: Position, roll: Option<Roll>, mate: u32) -> Problem {
        Problem { position, roll, winner: position.turn(), mate }
    }

    /// Reads a FEN, EPD with the operations `dm` or `bm #N`, and `roll`, or JSON such as
    /// `puzzles` writes. Gives a note too if reserves were guessed, and `None` for a remark.
    #[doc(hidden)]
    pub fn read(line: &str, usual: &Stipulation) -> Result<Option<(Problem, Option<String>)>> {
        if line.len() > MAX_LINE {
            refuse!(Limit, "it is longer than the limit of {MAX_LINE} bytes");
        }
        let line = line.trim();
        if line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark)) {
            return Ok(None);
        }
        let stated = if line.starts_with('{') { read_json(line)? } else { read_epd(line)? };
        let named = stated.variant.map(|name| name.parse()).transpose()?;
        let Some(variant) = named.or(usual.variant).or(Position::variant_of_fen(&stated.fen))
        else {
            refuse!(Syntax, "say which game this is, with --variant {}", Variant::names())
        };
        let (position, note) = Position::read_fen(variant, &stated.fen)?;
        let roll = text_of(stated.roll).or(usual.roll.clone());
        let roll = roll.map(|roll| position.parse_roll(&roll)).transpose()?;
        let mate = match (text_of(stated.mate).map(|text| (text.trim().parse(), text)), usual.mate)
        {
            (Some((Ok(mate), _)), _) | (None, Some(mate)) => mate,
            (Some((_, text)), _) => {
                refuse!(
                    Syntax,
                    "the length of the mate must be a number of moves, not {}",
                    quoted(&text)
                )
            }
            (None, None) => refuse!(Syntax, "it names no mate: end it with dm 2; or give --mate"),
        };
        let winner = usual.winner.unwrap_or(position.turn());
        Ok(Some((Problem { position, roll: roll.or(position.fixed_roll()), winner, mate }, note)))
    }
}

fn read_json(line: &str) -> Result<ProblemLine> {
    match serde_json::from_str(line) {
        Ok(stated) => Ok(stated),
        Err(error) => refuse!(Syntax, "this is no problem in JSON: {}", quoted(&error.to_string())),
    }
}

fn read_epd(line: &str) -> Result<ProblemLine> {
    // Every second piece between quotation marks is a string, which may hold anything.
    let unquoted =
        line.split('"').step_by(2).flat_map(|part| part.split([' ', '\t', ';', '\u{a0}']));
    let words: Vec<&str> = unquoted.filter(|word| !word.is_empty()).collect();
    let operand = |opcode: &str| {
        let place = words.iter().position(|word| word.eq_ignore_ascii_case(opcode))?;
        Some(words.get(place + 1).copied().unwrap_or(""))
    };
    // Collections of mates also write `bm #2`, or just `#2`.
    let is_stipulation = |word: &&str| word.starts_with('#') && word.ends_with(char::is_numeric);
    let stipulated = || words.iter().copied().find(is_stipulation).map(|word| &word[1..]);
    let (mate, roll) = (operand("dm").or_else(stipulated), operand("roll"));
    let is_opcode =
        |word: &&str| is_stipulation(word) || ["dm", "bm", "roll"].contains(&&*word.to_lowercase());
    let fen = match words.iter().position(is_opcode) {
        // Composers leave out the fields for castling and en passant, which EPD has.
        Some(fields @ ..4) => words[..fields].join(" "),
        Some(_) => fen_of_epd(line),
        None => line.to_owned(),
    };
    Ok(ProblemLine { fen, variant: None, roll: roll.into(), mate: mate.into() })
}
