//! Boards, rolls and bars, in colour on a terminal that has it and in plain ASCII elsewhere.

use std::env;
use std::io::{self, IsTerminal};

use crate::board::{Color, Move, Square};
use crate::rules::Position;

const RESET: &str = "\x1b[0m";

/// What standard output can show.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Screen {
    rich: bool,
}

impl Screen {
    pub fn detect() -> Screen {
        let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default();
        let unix =
            set("TERM").is_some_and(|term| term != "dumb") && locale.to_lowercase().contains("utf");
        // Windows Terminal sets neither a locale nor TERM.
        let able = unix || set("WT_SESSION").is_some();
        Screen { rich: able && io::stdout().is_terminal() && set("NO_COLOR").is_none() }
    }

    /// The board with `bottom`'s side nearest and the `last` move marked, then any reserves.
    pub fn board(self, position: &Position, bottom: Color, last: Option<Move>) -> String {
        let plain = position.diagram(bottom);
        if !self.rich {
            return plain;
        }
        let seen = |index: u8| bottom.pick(index, 7 - index);
        let mut text = String::new();
        for rank in (0..8).rev().map(seen) {
            text += &format!(" {} ", rank + 1);
            text.extend((0..8).map(|file| cell(position, Square::at(seen(file), rank), last)));
            text.extend([RESET, "\n"]);
        }
        text += "  ";
        text.extend((0..8).map(|file| format!("  {}", Square::at(seen(file), 0).file_char())));
        text.push('\n');
        text.extend(plain.split_inclusive('\n').filter(|line| line.contains("reserve")));
        text
    }

    /// A bar of `width` characters, filled to a `share` from 0 to 1.
    pub fn bar(self, share: f64, width: usize) -> String {
        if !self.rich {
            return format!("{:.<width$}", "#".repeat((share * width as f64).round() as usize));
        }
        let eighths = (share * 8.0 * width as f64).round() as usize;
        let part = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("\x1b[38;5;252;48;5;239m{:width$}{RESET}", "█".repeat(eighths / 8) + part)
    }

    /// A bar that grows from its middle, by up to `reach` characters, for a `share` from -1 to 1.
    pub fn balance(self, share: f64, reach: usize) -> String {
        let length = (share.abs() * reach as f64).round() as usize;
        let (sign, color) = if share < 0.0 { ("-", 31) } else { ("+", 32) };
        let run = if self.rich { "■" } else { sign }.repeat(length);
        let (left, right) = if share < 0.0 { (run.as_str(), "") } else { ("", run.as_str()) };
        match self.rich {
            true => {
                format!("\x1b[{color}m{left:>reach$}{RESET}│\x1b[{color}m{right:reach$}{RESET}")
            }
            false => format!("{left:>reach$}|{right:reach$}"),
        }
    }

    pub fn bold(self, text: &str) -> String {
        if self.rich { format!("\x1b[1m{text}{RESET}") } else { text.to_owned() }
    }
}

/// One square, in the colours of a 256-colour terminal.
fn cell(position: &Position, square: Square, last: Option<Move>) -> String {
    let is_dark = (square.file() + square.rank()).is_multiple_of(2);
    let [light, dark] = if position.in_check() && square == position.board.king(position.turn()) {
        [167, 167]
    } else if last.is_some_and(|mv| mv.to() == square || mv.from() == Some(square)) {
        [143, 100]
    } else {
        [137, 94]
    };
    let ground = format!("\x1b[48;5;{}m", if is_dark { dark } else { light });
    match position.piece_at(square) {
        Some((color, piece)) => {
            let sign = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.index()];
            format!("{ground}\x1b[38;5;{}m {sign} ", color.pick(231, 16))
        }
        None => ground + "   ",
    }
}
